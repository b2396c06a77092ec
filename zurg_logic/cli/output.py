"""Where a command's result goes: lines of text, or one JSON object written as it grows."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ..bridge.puzzle import Puzzle
from ..logic.budget import tick
from ..logic.errors import CutOff
from ..logic.numbers import exact
from ..views.terminal import plain, printable

T = TypeVar("T")


def complain(message: str) -> None:
    print(f"zurg: {printable(message)}", file=sys.stderr)


class Output:
    def __init__(self, puzzle: Puzzle, as_json: bool = False) -> None:
        self.as_json = as_json
        self.fields: dict[str, Any] = {"limit": exact(puzzle.limit)}  # of the JSON object
        self._stdout = sys.stdout
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._colour = wanted and self._stdout.isatty()
        self._progress_shown = False
        self.streaming = False  # a JSON list is open
        if as_json:
            from ..views.as_json import Writer

            self._json = Writer(puzzle).text

    def lines(self, lines: Iterable[str]) -> None:
        for line in () if self.as_json else lines:
            self._write(f"{line if self._colour else plain(line)}\n")

    def result(self, result: Any, lines: Iterable[str]) -> None:
        if self.as_json:
            from ..views.as_json import members

            self.fields |= members(result)
        self.lines(lines)

    def answer(self, ask: Callable[[], T], as_lines: Callable[[T], Iterable[str]]) -> T:
        """Show a question's result or, if it is cut off, the part that was found."""
        try:
            result = ask()
        except CutOff as cut:
            for part in cut.found:
                self.result(part, as_lines(part))
            raise
        self.result(result, as_lines(result))
        return result

    def stream(
        self, key: str, items: Iterable[T], as_lines: Callable[[Iterator[T]], Iterable[str]]
    ) -> int:
        """Show each item as it is found, and return how many there were."""
        count = 0

        def counting() -> Iterator[T]:
            nonlocal count
            for item in items:
                count += 1
                yield item
                tick()

        if not self.as_json:
            self.lines(as_lines(counting()))
            return count
        self.fields[key] = []
        for item in counting():
            self._write((", " if self.streaming else f'{{"{key}": [') + self._json(item))
            self.fields.pop(key, None)
            self.streaming = True
        return count

    def finish(self, status: str, reason: str | None = None) -> None:
        self.clear_progress()
        if self.as_json:
            rest = self._json(
                {"status": status} | self.fields | ({"reason": reason} if reason else {})
            )
            self._write(f"], {rest[1:]}\n" if self.streaming else f"{rest}\n")
        elif reason:
            complain(f"the search was cut off, so anything shown is partial: {reason}")

    def progress(self, steps: int) -> None:
        if sys.stderr.isatty():
            self._progress_shown = True
            print(f"\rsearching: {steps:,} steps", end="", file=sys.stderr, flush=True)

    def clear_progress(self) -> None:
        if self._progress_shown:
            self._progress_shown = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _write(self, text: str) -> None:
        self.clear_progress()
        self._stdout.write(text)
        self._stdout.flush()

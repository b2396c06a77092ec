"""Where a command's result goes: lines of text, or one JSON object written as it grows."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TypeVar, cast

from ..logic import CutOff, exact, tick
from ..logic.store.text_warning import TextInArithmetic
from ..planning.paths import Paths
from ..views.text.terminal import plain, printable
from .deadline import in_overtime, uninterrupted

T = TypeVar("T")


def complain(message: str) -> None:
    if sys.stderr:
        print(f"zurg: {printable(message)}", file=sys.stderr)


class Output:
    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.fields: dict[str, Any] = {"limit": None}  # of the JSON object
        self.timed = True  # costs are minutes
        self._json: Callable[[Any], str] = json.dumps
        self._stdout = sys.stdout
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._colour = wanted and self._stdout.isatty()
        self._progress_shown = 0  # characters
        self.streaming = False  # a JSON list is open
        self.unwritten: Path | None = None  # the file of --svg or --html, until it is saved

    def about(self, paths: Paths) -> None:
        self.fields["limit"] = exact(paths.asked_limit)
        self.timed = paths.wording.is_timed
        if self.as_json:
            from ..views.json_writer import Writer

            self._json = Writer(paths).text

    def lines(self, lines: Iterable[str]) -> None:
        if self.as_json:
            return
        for line in lines:
            if self._colour:
                self._write_in_colour(line)
            else:
                self._write(f"{plain(line)}\n")

    def data(self, batches: Iterable[list[str]]) -> int:
        """Write UTF-8 for another program, unchanged but at a terminal, and count its records."""
        is_terminal, count = self._stdout.isatty(), 0
        if isinstance(self._stdout, TextIOWrapper) and not is_terminal:
            self._stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        write = self._write if is_terminal else self._stdout.write  # `progress` flushes that
        try:
            for records in batches:
                write("\n".join(map(printable, records) if is_terminal else records) + "\n")
                count += len(records)
        finally:
            self._stdout.flush()
        return count

    def result(self, result: Any, lines: Iterable[str], without: Container[str] = ()) -> None:
        if self.as_json:
            from ..views.json_writer import members

            self.fields |= {k: v for k, v in members(result).items() if k not in without}
        self.lines(lines)

    def answer(self, ask: Callable[[], T], as_lines: Callable[[T], Iterable[str]]) -> T:
        """Show a question's result or, if it is cut off, the part that was found."""
        try:
            result = ask()
        except CutOff as cut:
            for part in cut.found:
                in_overtime(partial(self.result, part, as_lines(part)))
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
            before = ", " if self.streaming else f'{{"{key}": ['
            text = before + self._json(item)
            with uninterrupted():  # half an item would not be JSON
                self._write(text)
                self.fields.pop(key, None)
                self.streaming = True
        return count

    def finish(self, status: str, reason: str | None = None) -> None:
        self.clear_progress()
        if self.as_json:
            fields = {"status": status} | self.fields
            if reason:
                fields["reason"] = reason
            text = self._json(fields)
            if self.streaming:  # the object is open already, and so is its first list
                text = "], " + text.removeprefix("{")
            self._write(f"{text}\n")
        elif reason:
            complain(f"the search was cut off, so anything shown is partial: {reason}")
        if reason and self.unwritten:
            complain(f"nothing was written to {self.unwritten}")

    @contextmanager
    def showing_warnings(self) -> Iterator[None]:
        """Our own warning is one line, once, however many searches a command makes."""
        has_warned = False

        def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
            nonlocal has_warned
            if category is not TextInArithmetic:
                as_python_does(message, category, *place)
            elif not has_warned:
                has_warned = True
                self.clear_progress()
                complain(f"warning: {message}")

        with warnings.catch_warnings():
            as_python_does, warnings.showwarning = warnings.showwarning, cast(Any, show)
            warnings.simplefilter("always", TextInArithmetic)
            yield

    def progress(self, ticks: int) -> None:
        self._stdout.flush()
        if sys.stderr and sys.stderr.isatty():
            text = f"searching: {ticks:,} ticks"
            self._progress_shown = len(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def clear_progress(self) -> None:
        if self._progress_shown:
            print(f"\r{' ' * self._progress_shown}\r", end="", file=sys.stderr, flush=True)
            self._progress_shown = 0

    def _write_in_colour(self, line: str) -> None:
        """By way of Rich, which knows the consoles that do not read escape codes."""
        from rich import get_console
        from rich.text import Text

        self.clear_progress()
        console = get_console()
        console.file = self._stdout
        console.print(Text.from_ansi(line), soft_wrap=True)

    def _write(self, text: str) -> None:
        self.clear_progress()
        self._stdout.write(text)
        self._stdout.flush()

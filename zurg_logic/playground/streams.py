"""What a program has in place of a terminal."""

import io
from collections.abc import Callable
from typing import NoReturn

_MOST_PRINTED = 20_000  # characters for each request


class NoInput(io.StringIO):
    def readline(self, size: int | None = -1) -> NoReturn:
        raise OSError("there is no input here: write the value into the program")

    read = readline

    def close(self) -> None:
        """`exit()` closes the input, but this Python goes on to the next request."""


class Printed(io.StringIO):
    """Shows what is printed, up to a limit, or a printing loop would swamp the page."""

    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show, self._room = show, _MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            shown = text[: self._room]
            if len(text) > self._room:
                shown += "\n(The rest of what is printed is left out.)"
            self._show(shown)
            self._room -= len(text)
        return len(text)

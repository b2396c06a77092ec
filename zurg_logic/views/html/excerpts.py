"""The source of the rules that a trace ran. Only those functions are read out of their files."""

import ast
import linecache
from functools import cache
from itertools import groupby
from os.path import expanduser
from pathlib import Path
from typing import NamedTuple

from ...logic.terms.labels import Line
from ..text.terminal import printable, shortened

_AROUND, _LONGEST = 100, 400  # lines on each side of a goal, and characters in a line


class Excerpt(NamedTuple):
    file: str  # without its folder
    first: int
    lines: tuple[str, ...]


class Mark(NamedTuple):
    """Where a goal stands in an excerpt.

    It begins on line `first`. Each of its lines is in three `pieces`: before, within and after it.
    """

    excerpt: int
    first: int
    pieces: tuple[tuple[str, str, str], ...]


class Excerpts:
    def __init__(self) -> None:
        self.found: dict[Excerpt, int] = {}
        self._read, self._mark = cache(_read), cache(self._find)

    def mark(self, line: Line) -> Mark | None:
        """None if there is no source, as for a rule that was typed at Python's prompt."""
        return self._mark(line, line.span)

    def _find(self, line: Line, *_cache_key: object) -> Mark | None:
        lines, functions = self._read(line.file)
        around = [span for span in functions if line.number in span]
        if not around:
            return None
        span = min(around, key=len)
        span = range(max(span[0], line.number - _AROUND), min(span.stop, line.number + _AROUND))
        shown = tuple(_shown(lines[n - 1]) for n in span)
        excerpt = Excerpt(printable(Path(line.file).name), span[0], shown)
        last, start, end = line.span
        last, pieces = last or line.number, []
        for n in range(line.number, min(last + 1, span.stop)):
            text = lines[n - 1].encode()  # Python counts columns in bytes
            a = start if n == line.number and start else len(text) - len(text.lstrip())
            b = end if n == last and end else len(text)
            before, goal, after = (
                _shown(part.decode(errors="ignore")) for part in (text[:a], text[a:b], text[b:])
            )
            pieces.append((before, goal, after))
        return Mark(self.found.setdefault(excerpt, len(self.found)), line.number, tuple(pieces))


def _read(file: str) -> tuple[list[str], list[range]]:
    """A file's lines, and which of them each function takes, with its decorators."""
    file = expanduser(file)
    linecache.checkcache(file)
    lines = linecache.getlines(file)
    if file.lower().endswith(".zurg"):
        return [line.rstrip("\n") for line in lines], _paragraphs(lines)
    try:
        nodes = ast.walk(ast.parse("".join(lines)))
    except SyntaxError:  # it has been edited since it ran
        return [], []
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
    return [line.rstrip("\n") for line in lines], list(map(_lines_of, functions))


def _paragraphs(lines: list[str]) -> list[range]:
    """In a clause file, what stands between blank lines is shown together."""
    runs = groupby(range(1, len(lines) + 1), key=lambda n: lines[n - 1].isspace())
    numbers = (list(run) for is_blank, run in runs if not is_blank)
    return [range(run[0], run[-1] + 1) for run in numbers]


def _lines_of(function: ast.FunctionDef | ast.Lambda) -> range:
    decorators = getattr(function, "decorator_list", [])
    first = decorators[0] if decorators else function
    return range(first.lineno, (function.end_lineno or function.lineno) + 1)


def _shown(text: str) -> str:
    return printable(shortened(text.replace("\t", "    "), _LONGEST))

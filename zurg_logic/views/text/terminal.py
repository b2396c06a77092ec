"""Colour and columns, and text that is safe to print."""

import re
from collections.abc import Container, Iterator, Sequence

# Not Rich's styles and tables, whose import would slow every start, piped or not, by a tenth.
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_DEEPEST_INDENT = 40
_PAINT = re.compile(r"\x1b\[\d+m")


def paint(text: str, style: str) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def plain(text: str) -> str:
    return _PAINT.sub("", text)


def printable(text: str) -> str:
    """Text from outside, on one line and with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def table(rows: Sequence[Sequence[str]], numeric: Container[int] = ()) -> Iterator[str]:
    """The first row is the heading. The `numeric` columns are set to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for n, row in enumerate(rows):
        cells = []
        for column, cell in enumerate(row):
            gap = " " * (widths[column] - _width(cell))
            cells.append(gap + cell if column in numeric else cell + gap)
        line = "  ".join(cells).rstrip()
        yield paint(line, "dim") if n == 0 else line


def _width(cell: str) -> int:
    if cell.isascii():
        return len(plain(cell))
    from rich.cells import cell_len

    return cell_len(plain(cell))


def indent(level: int) -> str:
    """For a line of a tree. Past some depth, a number says how deep it is."""
    deep = f"[{level}] " if level > _DEEPEST_INDENT else ""
    return paint("| " * min(level, _DEEPEST_INDENT) + deep, "dim") if level else ""


def shortened(text: str, room: int) -> str:
    """The middle goes, because the end of a line says what came of it."""
    return text if len(text) <= room else f"{text[: room // 2]}…{text[-room // 2 + 1 :]}"

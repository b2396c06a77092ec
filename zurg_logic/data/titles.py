"""Telling a title from a header. A title is narrower than its table, and a header follows it."""

import re
from collections.abc import Sequence

from ..logic import InputError
from ..logic.terms.spellings import spells_amount, spells_date
from .cells import MISSING
from .csv_records import Record, Sheet, usual_width

_SAMPLE_ROWS = 50
_YEAR = re.compile(r"(19|20)\d\d")
_FIGURE = re.compile(r"\W*\d(?:[\W\d_TZ]|[eE][-+]?\d)*")  # a number, a date or a time


def header_place(sheet: Sheet) -> int:
    """How many records stand above the header."""
    rows = [tuple(map(str.strip, record)) for record in sheet.records[:_SAMPLE_ROWS]]
    width, _ = usual_width(rows)
    fullest = max(_filled(row) for row in rows if len(row) == width)

    def is_narrow(row: Record) -> bool:
        """A spreadsheet pads a title with empty cells."""
        return _filled(row) < fullest if len(row) < width else 2 * _filled(row) <= fullest

    place = next((n for n, row in enumerate(rows) if not is_narrow(row)), 0)
    titles, header, below = rows[:place], rows[place], rows[place + 1 :]
    if not titles or any(_shape(cell) == "figure" for cell in header):
        return 0
    if any(_heads_figures(cell, below, n) for n, cell in enumerate(header)):
        return place
    if any(_filled(title) > 1 for title in titles):
        return 0
    if any(spells_date(cell) and _shapes(below, n) <= {"date"} for n, cell in enumerate(header)):
        return 0
    if len(titles[0]) < width or fullest > 2:
        return place
    if titles[0][0] and not any(map(is_figure, header)):
        raise InputError(
            f"line {sheet.line_of(0)} may be a title, or a header with a blank name. "
            "Delete the title, or name the column"
        )
    return 0


def is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def _filled(row: Record) -> int:
    return sum(map(bool, row))


def _shape(cell: str) -> str:
    """A header may have years or dates in it, but no other figure."""
    if cell in MISSING:
        return "missing"
    if _YEAR.fullmatch(cell):
        return "year"
    if spells_date(cell):
        return "date"
    return "figure" if is_figure(cell) else "amount" if spells_amount(cell) else "word"


def _shapes(rows: Sequence[Record], column: int) -> set[str]:
    return {_shape(row[column]) for row in rows if column < len(row)} - {"missing"}


def _heads_figures(cell: str, below: Sequence[Record], column: int) -> bool:
    shapes = _shapes(below, column)
    is_name = _shape(cell) in ("word", "year", "date") and _shape(cell) not in shapes
    return is_name and bool(shapes) and "word" not in shapes

"""A table from CSV text, as people type it or a spreadsheet saves it."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from ..logic import InputError, Term, brief, plural
from ..logic.goals.columns import distinct_names
from ..logic.rules.members import Row
from .cells import MISSING, BadCell, columns_of
from .csv_records import Record, Sheet
from .titles import header_place, is_figure

_TOTAL = re.compile(
    r"\b((sub)?tota(l|ls|le|al|ux)|sum(me|ma)?|(ins)?gesamt\w*|overall|razem|итого)\b"
    r"|[合总]计|合計|^all( \w+)?\W*$",
    re.IGNORECASE,
)
_FOOTER_ROWS = 4  # a mean or a note may follow the total
_ROUNDING = 1_000  # a total may be out by one part in so many


def read_table(
    text: str, delimiters: str, kinds_in: Callable[[Sequence[str]], dict[str, str]]
) -> tuple[list[Row], list[str]]:
    """The rows, and the names in the header. Spaces round a cell and blank rows are dropped."""
    sheet = Sheet(text, delimiters)
    if not sheet.records:
        raise InputError("it is empty: it needs a header, which names its columns")
    top = header_place(sheet)
    header, body = sheet.records[top], sheet.records[top + 1 :]

    def refusal(row: int, fault: str) -> InputError:
        """For a row of the body, or -1 for the header."""
        return InputError(f"line {sheet.line_of(top + 1 + row)}: {fault}")

    if (ragged := _ragged_row(header, body)) is not None:
        raise refusal(ragged, _raggedness(header, body[ragged], sheet.delimiter, ragged == 0))
    cells = _named_cells(header, body)
    names = [name for name in map(str.strip, header) if name not in MISSING]
    if names and all(map(is_figure, names)) and "index" not in cells:
        raise refusal(-1, "this row is all numbers. Put a header above it, to name the columns")
    if header in body and any(map(is_figure, body[0])):
        raise refusal(body.index(header), "the header stands here again. Delete this line")
    try:
        columns = columns_of(cells, kinds_in(list(cells)), sheet.delimiter)
    except BadCell as error:
        raise refusal(cells[error.column].index(error.cell), str(error)) from None
    for row in range(len(body))[-_FOOTER_ROWS:]:
        filled = list(filter(None, map(str.strip, body[row])))
        label = next(filter(_TOTAL.search, filled if row == len(body) - 1 else filled[:1]), None)
        if label and any(_ends_in_its_sum(column[: row + 1]) for column in columns):
            fault = "adds up the rows above it, which would count twice. Delete this line"
            raise refusal(row, f"{brief(label)} {fault}")
    return list(zip(*columns, strict=True)), list(cells)


def _ragged_row(header: Record, body: list[Record]) -> int | None:
    """Some programs end every row with a delimiter, and not the header, or the other way round."""
    widths = set(map(len, body))
    if widths <= {len(header)}:
        return None
    if len(widths) == 1:
        shared = min(len(header), *widths)
        if not any("".join(record[shared:]).strip() for record in (header, *body)):
            return None
    return next(n for n, record in enumerate(body) if len(record) != len(header))


def _raggedness(header: Record, record: Record, delimiter: str, is_first: bool) -> str:
    return (
        f"the header has {len(header)} {plural('cell', len(header))}, and this row has "
        f"{len(record)}. A cell with {delimiter!r} in it needs quotes, and an empty one its "
        f"{delimiter!r}. Delete {'a title above the header' if is_first else 'any note'}"
    )


def _named_cells(header: Record, body: list[Record]) -> dict[str, list[str]]:
    names, columns = [], []
    for place, name in enumerate(map(str.strip, header[: len(body[0]) if body else None])):
        column = list(map(str.strip, map(itemgetter(place), body)))
        if name or any(column):  # a spreadsheet saves columns that were once used
            names.append(name)
            columns.append(column)
    if not names:
        raise InputError("all its cells are empty: it needs a header, which names its columns")
    if not names[0] and all(names[1:]):
        names[0] = "row" if "index" in names else "index"  # pandas and R leave it with no name
    return dict(zip(distinct_names(names), columns, strict=True))


def _ends_in_its_sum(column: list[Term]) -> bool:
    *others, last = column
    if not last or isinstance(last, str) or column == [1, 2, 3]:  # which only numbers the rows
        return False
    return bool(abs(sum(filter(None, others)) - last) * _ROUNDING <= abs(last))

"""From a column's cells to its values: as `--type` says, or else numbers if all are."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import product
from typing import NamedTuple

from ..logic import Term, brief, exact, written
from ..logic.goals.columns import as_identifier
from ..logic.terms.origins import type_option
from ..logic.terms.spellings import spells_date
from .column_types import MARKS
from .numerals import are_codes, decimal_marks, digits_and_unit, has_mark, numbers_in

# In any letter case. A set of every spelling is quicker than lowering each cell.
MISSING = frozenset(
    "".join(letters)
    for word in ("", "na", "n/a", "#n/a", "null", "nan", "none", "-")
    for letters in product(*zip(word, word.upper(), strict=True))
)
_SCALE = re.compile(r"\W*([kmb]|[mb]n|thousand|[mb]illion)", re.I)  # 5k is not 5 beside 800
_TIME_OF_DAY = re.compile("%[HIMSXc]")


class BadCell(Exception):
    """The reader that catches it knows where the cell stands."""

    def __init__(self, column: str, cell: str, fault: str) -> None:
        super().__init__(f"{brief(cell)} under {brief(column)} {fault}")
        self.column, self.cell = column, cell


class _Numerals(NamedTuple):
    cells: list[str]
    digits: list[str]  # of each cell, with no unit
    marks: str  # the decimal marks that they fit


def columns_of(
    cells: dict[str, list[str]], kinds: dict[str, str], delimiter: str = ","
) -> list[list[Term]]:
    """Each distinct text of a column is read once, and equal cells share one value."""
    distinct = {name: list(dict.fromkeys(column)) for name, column in cells.items()}
    numerals = {name: _numerals(name, distinct[name], kinds.get(name)) for name in cells}
    marks = {each.marks for each in numerals.values() if each and has_mark(each.digits)}
    prefers_comma = "," in marks or (delimiter == ";" and "." not in marks)
    columns = []
    for name, column in cells.items():
        kind, texts = kinds.get(name), distinct[name]
        value_of: dict[str, Term]
        if found := numerals[name]:
            mark = _mark(name, found, prefers_comma, kind == "number" and delimiter == ",")
            value_of = dict(zip(found.cells, numbers_in(found.digits, mark), strict=True))
        elif kind and kind != "text":
            value_of = {text: _date(name, text, kind) for text in texts if text not in MISSING}
        else:
            empty = MISSING if not kind and _are_dates(texts) else {""}
            value_of = {text: text for text in texts if text not in empty}
        columns.append(list(map(value_of.get, column)))
    return columns


def column_of_values(name: str, values: Sequence[Term], kind: str | None) -> Sequence[Term]:
    """For JSON and SQLite, whose values have types already. Their text stays text unless told."""
    if kind is None:
        return _without_missing(values)
    if kind not in MARKS:
        values = [written(exact(value)) if _is_number(value) else value for value in values]  # type: ignore[arg-type]
    texts = [value for value in values if type(value) is str]
    [read] = columns_of(
        {name: texts if kind == "text" else [t.strip() for t in texts]}, {name: kind}
    )
    value_of = dict(zip(texts, read, strict=True))
    return [value_of[value] if type(value) is str else value for value in values]


def _without_missing(values: Sequence[Term]) -> Sequence[Term]:
    texts = {value for value in values if type(value) is str}
    are_numbers = texts and texts <= MISSING and any(map(_is_number, values))
    if are_numbers or _are_dates(texts):
        return [None if type(value) is str and value in MISSING else value for value in values]
    return values


def _are_dates(texts: Iterable[str]) -> bool:
    """Among dates, N/A would be the latest."""
    filled = [text for text in texts if text not in MISSING]
    return bool(filled) and all(map(spells_date, filled))


def _is_number(value: Term) -> bool:
    return type(value) is not str and exact(value) is not None


def _numerals(name: str, texts: list[str], kind: str | None) -> _Numerals | None:
    """None if the column is not numbers."""
    if kind and kind not in MARKS:
        return None
    cells = [text for text in texts if text not in MISSING]
    digits = _without_unit(name, cells) if kind else cells
    marks, allowed = decimal_marks(digits), MARKS[kind or "number"]
    if not kind and (marks is None or not cells or are_codes(cells)):
        return None
    if marks is None:
        stray = next(n for n, text in enumerate(digits) if decimal_marks([text]) is None)
        raise BadCell(name, cells[stray], "is not a number. Mend it, or empty the cell")
    marks = "".join(mark for mark in marks if mark in allowed) if has_mark(digits) else "."
    if not marks:
        fits = (decimal_marks([text]) if has_mark([text]) else allowed for text in digits)
        stray = next(n for n, each in enumerate(fits) if allowed[0] not in (each or ""))
        fault = "has another decimal mark than its column. Mend it, or give"
        raise BadCell(name, cells[stray], f"{fault} {_option(name, 'text')}")
    return _Numerals(cells, digits, marks)


def _without_unit(name: str, cells: list[str]) -> list[str]:
    """Dropping two different units would add grams to kilograms."""
    parts = list(map(digits_and_unit, cells))
    examples = {_singular(unit): cell for cell, (_, unit) in zip(cells, parts, strict=True)}
    if not any(map(_SCALE.fullmatch, examples)):
        examples.pop("", None)
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise BadCell(name, second, f"is not in the unit of {brief(first)}. Write them in one unit")
    return [digits for digits, _ in parts]


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > 3 else unit


def _mark(name: str, numerals: _Numerals, prefers_comma: bool, prefers_point: bool) -> str:
    """1,234 fits both marks. So does 1.234, but that is in doubt only if commas are likely."""
    cells, digits, marks = numerals
    if len(marks) == 1:
        return marks
    if not prefers_comma and (prefers_point or "," not in "".join(digits)):
        return "."
    unclear = next(n for n, text in enumerate(digits) if has_mark([text]))
    by_point, by_comma = (written(*numbers_in([digits[unclear]], mark)) for mark in ".,")
    raise BadCell(
        name,
        cells[unclear],
        f"may have a decimal comma or a thousands separator. If it is {by_point}, give "
        f"{_option(name, 'number:point')}, and if it is {by_comma}, number:comma",
    )


def _date(name: str, text: str, form: str) -> str:
    """As text that is in order. A time with a zone is given in UTC, for the same reason."""
    try:
        moment = datetime.strptime(text, form)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise BadCell(name, text, f"is not a date of the form {form}") from None
    return str(moment if _TIME_OF_DAY.search(form) else moment.date())


def _option(name: str, kind: str) -> str:
    return type_option(as_identifier(name), kind)

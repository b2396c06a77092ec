"""A query's answers as CSV records, in which no text is a formula."""

import csv
from collections.abc import Iterable, Iterator
from datetime import date, time
from io import StringIO

from ..language.answers import Answer
from ..language.vocabulary import Vocabulary
from ..logic import InputError, Term, exact, is_var, written
from ..logic.printer import decimal_places

_FORMULA_SIGNS = "=", "+", "-", "@"


def csv_header(names: list[str]) -> str:
    if not names:
        raise InputError("CSV needs a variable to show, and the query has none")
    return _record(names)


def csv_rows(words: Vocabulary, answers: Iterable[Answer]) -> Iterator[str]:
    for answer in answers:
        if answer.pending:
            raise InputError(
                f"CSV has no place for an answer that holds only if {answer.pending[0]:.200}: "
                "bind its variables, or ask for JSON"
            )
        yield _record([_cell(words, value) for value in answer.values.values()])


def _cell(words: Vocabulary, value: Term) -> str:
    if value is None:
        return ""
    if is_var(value):
        return "_"
    if (number := exact(value)) is not None:
        is_endless = decimal_places(number) is None  # a spreadsheet would take 1/3 for a date
        return repr(float(number)) if is_endless else written(number)
    text = str(value) if isinstance(value, str | date | time) else words.printer()(value)
    is_formula = text.lstrip().startswith(_FORMULA_SIGNS) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text


def _record(cells: list[str]) -> str:
    """Without its line end."""
    buffer = StringIO()
    csv.writer(buffer).writerow(cells)
    return buffer.getvalue().removesuffix("\r\n")

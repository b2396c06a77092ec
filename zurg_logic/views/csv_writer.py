"""A query's answers as CSV records, in which no text is a formula."""

from collections.abc import Iterable, Iterator
from datetime import date, time
from fractions import Fraction
from functools import lru_cache

from ..language.answers import Answer
from ..language.vocabulary import Vocabulary
from ..logic import InputError, Term, exact, is_var, written
from ..logic.printer import decimal_places
from .spreadsheet import csv_records, safe_text


def csv_header(names: list[str]) -> str:
    if not names:
        raise InputError("CSV needs a variable to show, and the query has none")
    return next(csv_records([names]))


def csv_rows(words: Vocabulary, answers: Iterable[Answer]) -> Iterator[str]:
    def cell(value: Term) -> str | int | None:
        if type(value) is str:
            return safe_text(value)
        if type(value) is int or value is None:
            return value
        if (number := value if type(value) is Fraction else exact(value)) is not None:
            return _decimal(*number.as_integer_ratio())
        if is_var(value):
            return "_"
        is_text = isinstance(value, str | date | time)
        return safe_text(str(value) if is_text else words.printer()(value))

    def cells(answer: Answer) -> Iterator[str | int | None]:
        if answer.pending:
            raise InputError(
                f"CSV has no place for an answer that holds only if {answer.pending[0]:.200}: "
                "bind its variables, or ask for JSON"
            )
        return map(cell, answer.for_people().values.values())

    return csv_records(map(cells, answers))


@lru_cache(maxsize=2**16)
def _decimal(numerator: int, denominator: int) -> str:
    number = Fraction(numerator, denominator)
    is_endless = decimal_places(number) is None  # a spreadsheet would take 1/3 for a date
    return repr(float(number)) if is_endless else written(number)

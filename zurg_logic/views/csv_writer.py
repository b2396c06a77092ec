"""A query's answers as CSV records, in which no text is a formula."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from types import NoneType

from ..language.answers import Answer, Batch
from ..language.vocabulary import Vocabulary
from ..logic import InputError, Term, exact, is_var, written
from .spreadsheet import Cell, csv_records, safe_text, safe_texts


def csv_header(names: list[str]) -> list[str]:
    if not names:
        raise InputError("CSV needs a variable to show, and the query has none")
    return csv_records([names])


def csv_batches(words: Vocabulary, found: Iterable[Answer | Batch]) -> Iterator[list[str]]:
    """The records for each answer, or batch of answers, as it is found."""

    def cell(value: Term) -> Cell:
        if type(value) is int or value is None:
            return value
        if (number := value if type(value) is Fraction else exact(value)) is not None:
            return _decimal(*number.as_integer_ratio())
        if is_var(value):
            return "_"
        is_text = isinstance(value, str | date | time)
        return safe_text(str(value) if is_text else words.printer()(value))

    def cells(column: Sequence[Term]) -> Iterable[Cell]:
        """Most columns of a long table need no look at each value."""
        kinds = set(map(type, column))
        if kinds <= {int, NoneType}:
            return column
        if kinds <= {int, Fraction}:
            return starmap(_decimal, [number.as_integer_ratio() for number in column])
        return safe_texts(column) if kinds == {str} else map(cell, column)

    for each in found:
        rows = [_row(each)] if isinstance(each, Answer) else each
        yield csv_records(zip(*map(cells, zip(*rows, strict=True)), strict=True))


def _row(answer: Answer) -> tuple[Term, ...]:
    if answer.pending:
        raise InputError(
            f"CSV has no place for an answer that holds only if {answer.pending[0]:.200}: "
            "bind its variables, or ask for JSON"
        )
    return tuple(answer.for_people().values.values())


@lru_cache(maxsize=2**16)
def _decimal(numerator: int, denominator: int) -> str:
    if pow(10, denominator.bit_length(), denominator):  # its digits never end
        return repr(numerator / denominator)  # a spreadsheet would take 1/3 for a date
    return written(Fraction(numerator, denominator))

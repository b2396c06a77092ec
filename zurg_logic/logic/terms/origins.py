"""The files that rows came from, and the errors for a column that is read as the wrong kind.

A cell is a plain value, which does not know its file. So an error looks for it in every file that
is loaded, and a query that has no error pays nothing.
"""

from collections.abc import Sequence, Set
from decimal import Decimal
from fractions import Fraction
from shlex import quote
from weakref import WeakSet

from ..core.errors import InputError
from ..core.terms import Term
from .spellings import date_formats, spells_amount, spells_unordered_date

_NUMBERS = frozenset({int, float, Fraction, Decimal})
_LOADED: WeakSet["Origin"] = WeakSet()


class Origin:
    """A file's rows. `kinds` holds the types in each column."""

    def __init__(
        self, file: str, columns: Sequence[str], rows: Sequence[Term], kinds: Sequence[Set[type]]
    ) -> None:
        self._file, self._columns, self._rows, self._kinds = file, columns, rows, kinds
        self._amounts: dict[int, str | None] = {}
        _LOADED.add(self)

    def may_mistake(self, column: int, kinds: Set[type]) -> bool:
        """Whether looking up a value of one of these types could compare a number with text."""
        own = self._kinds[column]
        return bool((str in kinds and own & _NUMBERS) or (str in own and kinds & _NUMBERS))

    def is_of_one_kind(self, column: int) -> bool:
        """Whether it has rows, and does not mix numbers with text."""
        return bool(self._rows) and not self.may_mistake(column, self._kinds[column])

    def refuse_mistaken(self, column: int, value: Term) -> None:
        """For a value that was looked up and not found, as 20002 is not among '20002'."""
        if not self.may_mistake(column, {type(value)}):
            return
        name = self._columns[column]
        if spells_amount(value):
            raise InputError(
                f"the text {value!r:.60}{whence(value)} is looked up in column {name} of "
                f"{self._file}, which holds numbers. Make both text or both numbers, "
                f"as with {type_option(name, 'text')}"
            )
        if type(value) is not str and (amount := self.amount_in(column)):
            number = float(value) if type(value) is Fraction else value
            raise InputError(
                f"the number {number} is looked up in column {name} of {self._file}, which holds "
                f"text such as {amount!r:.60}. Make both text or both numbers, "
                f"as with {type_option(name, 'number')}"
            )

    def places_of(self, text: str) -> list[tuple[str, str]]:
        """The column and file, wherever this very object is a cell."""
        return [
            (name, self._file)
            for n, name in enumerate(self._columns)
            if any(row[n] is text for row in self._rows)
        ]

    def amount_in(self, column: int) -> str | None:
        """Some text in it that spells an amount."""
        if str in self._kinds[column] and column not in self._amounts:
            cells = (row[column] for row in self._rows)
            self._amounts[column] = next(filter(spells_amount, cells), None)
        return self._amounts.get(column)


def has_loaded_files() -> bool:
    return bool(_LOADED)


def refuse_amount(value: Term, user: str) -> None:
    """The `user`, such as "pluso" or "max", needs a number."""
    if spells_amount(value):
        option = type_option(_column_of(value), "number")
        advice = f"Read its column as numbers, with {option}"
        if not _places(value):
            advice = f"Write it with no quotes or unit or, if it is from a file, give {option}"
        raise InputError(
            f"{user} needs a number, and {value!r:.60}{whence(value)} is text. {advice}"
        )


def refuse_unordered_date(value: Term) -> None:
    """For a value that is about to be put in order."""
    if spells_unordered_date(value):
        first, *others = date_formats(value) or ["%d/%m/%Y"]
        option = type_option(_column_of(value), first) + (f", or {others[0]}" if others else "")
        raise InputError(
            f"the date {value!r:.60}{whence(value)} is not written as 2025-03-01 is, so as text "
            f"it is out of order. Say how it is written, as with {option}"
        )


def whence(value: Term) -> str:
    """Words to follow the value in a message, if it is text from a file."""
    places = _places(value)[:3] if type(value) is str else []
    named = " or ".join(f"column {column} of {file}" for column, file in places)
    return f" (in {named})" if named else ""


def type_option(column: str, kind: str) -> str:
    """What to type, in a shell and in Python."""
    return f"--type {quote(f'{column}={kind}')} (in Python, types={ {column: kind} })"


def _places(text: str) -> list[tuple[str, str]]:
    return sorted({place for origin in list(_LOADED) for place in origin.places_of(text)})


def _column_of(text: str) -> str:
    return next((column for column, _ in _places(text)), "COLUMN")

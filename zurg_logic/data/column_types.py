"""What a user says that columns are: `--type COLUMN=KIND`, or `types={...}`."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from ..logic import InputError, brief, listed
from ..logic.goals.columns import as_identifier

MARKS = {"number": ".,", "number:point": ".", "number:comma": ","}  # the decimal marks allowed


class Types:
    """A column's name goes for every relation that has it, and RELATION.COLUMN for one."""

    def __init__(self, given: Mapping[str, str]) -> None:
        if not (isinstance(given, Mapping) and all(isinstance(name, str) for name in given)):
            raise InputError(f'types is a dict, such as {{"zip": "text"}}, not {given!r:.80}')
        self._kinds = {name: _checked(kind) for name, kind in given.items()}
        self._unused = set(given)
        self._columns: dict[str, None] = {}  # all that have been met

    def kinds_in(self, relation: str, columns: Sequence[str]) -> dict[str, str]:
        self._columns |= dict.fromkeys(map(as_identifier, columns))
        kinds = {}
        for prefix in "", f"{relation.casefold()}.":  # the second has the last word
            for name, kind in self._kinds.items():
                if name.casefold().startswith(prefix):
                    for column in _columns_called(name[len(prefix) :], columns):
                        kinds[column] = kind
                        self._unused.discard(name)
        return kinds

    def refuse_unused(self) -> None:
        for name in sorted(self._unused):
            known = f"the columns are {listed(self._columns, 20)}" if self._columns else "none is"
            raise InputError(f"a type is given for {brief(name)}, which is no column: {known}")


def _columns_called(name: str, columns: Sequence[str]) -> list[str]:
    if name in columns:
        return [name]
    keyword = as_identifier(name).casefold()
    return [column for column in columns if as_identifier(column).casefold() == keyword]


def _checked(kind: object) -> str:
    if isinstance(kind, str) and kind.lower() in ("text", *MARKS):
        return kind.lower()
    if isinstance(kind, str) and re.search("%[YyGcx]", kind):
        try:
            datetime.strptime(datetime(2025, 3, 1, tzinfo=UTC).strftime(kind), kind)
        except (ValueError, re.error) as error:
            raise InputError(f"{brief(kind)} is not a date format: {error}") from None
        return kind
    raise InputError(
        f"a column's type is text, number, or a date format with a year, such as %d/%m/%Y, "
        f"not {brief(kind)}"
    )

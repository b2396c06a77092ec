"""The names of a table's columns: where they come from, and how a call writes them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from keyword import iskeyword
from typing import Any
from unicodedata import normalize

from ..core.errors import InputError
from ..core.objects import field_names
from ..core.unify import refuse_goal
from ..rules.members import Row

_MOST_SHOWN = 12  # names, in a message


class Columns:
    """`Unit price` is written `Unit_price` in a call, in any letter case."""

    def __init__(self, relation: str, names: Sequence[str]) -> None:
        self._relation = relation
        self.keywords = [as_identifier(name) for name in names]
        self._places: dict[str, list[int]] = {}
        for place, keyword in enumerate(self.keywords):
            self._places.setdefault(keyword.casefold(), []).append(place)
        for place, name in enumerate(names):  # a name as it stands is never in doubt
            self._places[name] = [place]

    def place(self, keyword: str) -> int:
        places = self._places.get(keyword) or self._places.get(as_identifier(keyword).casefold())
        if not self.keywords:
            raise InputError(
                f"the columns of {self._relation} have no names: "
                "give its arguments in order, or make it with columns=[...]"
            )
        if not places:
            raise InputError(f"{self._relation} has no column {keyword!r:.60}: it has {self}")
        if len(places) > 1:
            raise InputError(f"{self._relation} has several columns that {keyword} could mean")
        return places[0]

    def check_call(self, in_order: int, keywords: Iterable[str]) -> None:
        """For a call with so many arguments in order, and then some by name."""
        given = set(range(in_order))
        for keyword in keywords:
            if self.place(keyword) in given:
                raise InputError(f"{self._relation} is given its column {keyword} twice")
            given.add(self.place(keyword))

    def advice(self) -> str:
        if not self.keywords:
            return ""
        return f". Give all of {self}, or name some, as in {self._relation}({self.keywords[0]}=x)"

    def __str__(self) -> str:
        more = ", ..." if len(self.keywords) > _MOST_SHOWN else ""
        return ", ".join(self.keywords[:_MOST_SHOWN]) + more


def as_identifier(name: str) -> str:
    """As near to the name as Python's syntax allows: `unit_price`, `from_`, `_2024`."""
    name = normalize("NFKC", name)
    if not name.isidentifier():
        allowed = "".join(c if f"_{c}".isidentifier() else " " for c in name)
        name = re.sub(" +", "_", allowed.strip())
    if iskeyword(name):
        return f"{name}_"
    return name if name.isidentifier() else f"_{name}"


def distinct_names(names: Sequence[str]) -> list[str]:
    """A blank name gets its place, and a repeated one a number.

    >>> distinct_names(["n", "", "n", "n"])
    ['n', 'column_2', 'n_2', 'n_3']
    """
    taken, found = set(names), dict[str, None]()
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for place, given in enumerate(names, 1):
        name = stem = given or f"column_{place}"
        while name in found or (name in taken and name != given):
            name = f"{stem}_{next(numbers[stem])}"
        found[name] = None
    return list(found)


def rows_and_names(
    relation: str, given: Iterable[Any], columns: Sequence[str] | None
) -> tuple[list[Row], list[str]]:
    """The rows as tuples of one length, and the names of their columns, if they have any."""
    rows, fields = _rows_and_fields(relation, given)
    names = None if columns is None else _checked(relation, columns)
    records = [_as_record(row) for row in rows]
    if all(record is not None for record in records) and rows:
        return _from_records(relation, records, names)
    if any(record is not None for record in records):
        raise InputError(f"some rows of {relation} have named columns, and some have none")

    tuples = list(map(_as_tuple, rows))
    for row in tuples:
        if len(row) != len(tuples[0]):
            raise InputError(f"the rows of {relation} differ in length: {tuples[0]} and {row}")
    fields = distinct_names(fields) or _shared_fields(rows)
    if names and set(names) <= set(fields):
        places = [fields.index(name) for name in names]
        return [tuple(row[place] for place in places) for row in tuples], names
    if names is not None and tuples and len(names) != len(tuples[0]):
        raise InputError(f"{relation} has {len(names)} columns, but its first row is {tuples[0]}")
    return tuples, names or fields


def _rows_and_fields(relation: str, given: Any) -> tuple[list[Any], list[str]]:
    """A pandas frame and a DB-API cursor name their columns. They are known by what they can do."""
    if hasattr(given, "itertuples"):
        labels = [name for name in given.index.names if name is not None]  # as groupby leaves them
        frame = given.reset_index(labels, allow_duplicates=True) if labels else given
        frame = frame.astype(object).where(frame.notna(), None)
        return list(frame.itertuples(index=False, name=None)), list(map(str, frame.columns))
    if hasattr(given, "fetchall") and hasattr(given, "description"):
        if given.description is None:
            raise InputError(f"the cursor for {relation} has no rows: execute a SELECT on it first")
        return list(given.fetchall()), [column[0] for column in given.description]
    if not isinstance(given, Iterable):
        raise InputError(f"the rows of {relation} go in a list, and it was given {given!r:.80}")
    return list(given), []


def _checked(relation: str, columns: Sequence[str]) -> list[str]:
    names = list(columns) if isinstance(columns, Iterable) else [columns]
    if isinstance(columns, str) or not all(isinstance(name, str) for name in names):
        raise InputError(f'columns is a list of names, such as ["town"], not {columns!r:.80}')
    if len(set(names)) < len(names):
        raise InputError(f"two columns of {relation} have the same name")
    return names


def _as_record(row: Any) -> Any:
    """A dict, for a row whose values have names and no order. Otherwise None."""
    if type(row) is tuple:
        return None
    if hasattr(row, "keys") and not isinstance(row, tuple):
        return dict(row)
    if field_names(row.__class__) and not isinstance(row, Iterable):
        return {name: getattr(row, name) for name in field_names(row.__class__)}
    return None


def _from_records(
    relation: str, records: list[Any], names: list[str] | None
) -> tuple[list[Row], list[str]]:
    found = dict.fromkeys(key for record in records for key in record)
    for name in names or ():
        if name not in found:
            raise InputError(f"no row of {relation} has the column {name!r:.60}")
    keys = list(found) if names is None else names
    return [tuple(map(record.get, keys)) for record in records], list(map(str, keys))


def _as_tuple(row: Any) -> Row:
    if isinstance(row, str) or not isinstance(row, Iterable):
        refuse_goal(row)
        raise InputError(f"each row of facts is a tuple, even with one column: write ({row!r},)")
    return tuple(row)


def _shared_fields(rows: list[Any]) -> list[str]:
    """The fields of named tuples, if all the rows have the same."""
    kinds = {getattr(kind, "_fields", ()) for kind in set(map(type, rows))}
    return list(kinds.pop()) if len(kinds) == 1 else []

"""The values that loops can hold: atoms, and tuples and named tuples of them."""

from collections.abc import Hashable
from datetime import date, datetime
from enum import Enum, IntEnum
from math import isfinite

from ..core.terms import Term
from ..members import Rows

_DEEPEST = 24  # Python's own hash and == call themselves
_EXACT_ATOMS = frozenset({str, int, type(None), bytes, date})
_ATOMS = _EXACT_ATOMS | {bool, datetime}

IDLE = object()  # what loops yield from time to time, so that others can have a turn


class GiveUp(Exception):
    """The loops cannot go on, and the search must take over."""


class Plainness(IntEnum):
    NONE = 0  # loops cannot hold it
    LOOSE = 1  # an equal value may have another type, as 1.0 and 1 do, or two named tuples
    EXACT = 2


def plainness(value: Term, room: int = _DEEPEST) -> Plainness:
    kind: type = type(value)
    if kind in _EXACT_ATOMS or (kind is tuple and _EXACT_ATOMS.issuperset(map(type, value))):
        return Plainness.EXACT
    if kind in _ATOMS or (kind is float and isfinite(value)):
        return Plainness.LOOSE
    if isinstance(value, Enum) and _equality(kind) is _equality(object):
        return Plainness.EXACT
    if not room or not (kind is tuple or is_record(kind)):
        return Plainness.NONE
    own = Plainness.EXACT if kind is tuple else Plainness.LOOSE
    if _EXACT_ATOMS.issuperset(map(type, value)):
        return own
    return min(own, *(plainness(part, room - 1) for part in value))


def plainness_of_rows(rows: Rows) -> Plainness:
    odd = [n for n, kinds in enumerate(rows.kinds) if not kinds <= _EXACT_ATOMS]
    return min((plainness(row[n]) for n in odd for row in rows.rows), default=Plainness.EXACT)


def is_record(kind: type) -> bool:
    """Whether it is a named tuple that compares as a tuple does."""
    return hasattr(kind, "_fields") and _equality(kind) is _equality(tuple)


def are_alike(a: Term, b: Term) -> bool:
    """Whether two values that are `==` also unify. Two kinds of named tuple do not."""
    if not isinstance(a, tuple):
        return True
    is_one_kind = type(a) is type(b) or type(a) is tuple or type(b) is tuple
    return is_one_kind and all(map(are_alike, a, b))


def typed(value: Term) -> Hashable:
    """A key that is equal only for equal values of the same types."""
    kind: type = type(value)
    if isinstance(value, tuple) and not _EXACT_ATOMS.issuperset(map(type, value)):
        return kind, *map(typed, value)
    return kind, value


def shallow(value: Term) -> Term:
    """For a term that a recursion builds, which could grow deeper each time."""
    if not plainness(value):
        raise GiveUp
    return value


def _equality(kind: type) -> object:
    return kind.__eq__

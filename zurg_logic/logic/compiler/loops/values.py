"""The values that loops can hold: atoms, with either tuples of them or groups of names.

Never both, since a group unifies with a tuple of its members, which `==` does not see.
"""

from collections.abc import Hashable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum, IntEnum
from fractions import Fraction
from functools import reduce
from itertools import islice

from ...core.errors import InputError
from ...core.terms import Compound, Term
from ...core.unify import GoalTerm
from ...goals.subsets import Roster, Split, splits
from ...rules.members import Rows
from ...terms.groups import Group
from ...terms.origins import Origin

_MOST_PARTS = 256  # Python's own hash and == call themselves, and go through shared parts twice
_SPLITS_PER_BATCH = 64
_WHOLE_FLOATS = 2**53  # past this, Python and the search compare a float with an int differently
_EXACT_ATOMS = frozenset({str, int, type(None), bytes, date})
_LOOSE_ATOMS = frozenset({bool, datetime, time})
_NUMBERS = frozenset({float, Fraction, Decimal})

IDLE = object()  # what loops yield from time to time, so that others can have a turn


class GiveUp(Exception):
    """The loops cannot go on, and the search must take over."""


class Plainness(IntEnum):
    NONE = 0  # loops cannot hold it
    LOOSE = 1  # an equal value may have another type, as 1.0 and 1 do, or two named tuples
    EXACT = 2  # tuples of atoms
    GROUPED = 3  # groups of names, and compounds, such as a state, of them and of atoms
    ATOM = 4


def together(a: Plainness, b: Plainness) -> Plainness:
    if a is b or Plainness.ATOM in (a, b) or Plainness.GROUPED not in (a, b):
        return min(a, b)
    return Plainness.NONE


def plainness(value: Term) -> Plainness:
    if type(value) is tuple and _EXACT_ATOMS.issuperset(map(type, value)):
        return Plainness.EXACT
    least, parts = Plainness.ATOM, [value]
    for part in parts:
        if type(part) in _EXACT_ATOMS:
            continue
        least = together(least, own_plainness(part))
        if not least or len(parts) > _MOST_PARTS:
            return Plainness.NONE
        if isinstance(part, tuple) and not _EXACT_ATOMS.issuperset(map(type, part)):
            parts += part
        elif is_compound(part):
            parts += part.args
    return least


def own_plainness(value: Term) -> Plainness:
    """Whatever its parts are."""
    kind: type = type(value)
    if kind is tuple:
        return Plainness.EXACT
    if is_compound(value) or (isinstance(value, Group) and value.is_names):
        return Plainness.GROUPED
    if kind in _EXACT_ATOMS or (isinstance(value, Enum) and _equality(kind) is _equality(object)):
        return Plainness.ATOM
    if isinstance(value, Enum) and _equality(kind) in (_equality(int), _equality(str)):
        return Plainness.LOOSE
    if kind in _LOOSE_ATOMS or is_record(kind) or (kind is float and abs(value) < _WHOLE_FLOATS):
        return Plainness.LOOSE
    return Plainness.NONE


def plainness_of_column(rows: Rows, column: int, is_only_shown: bool = False) -> Plainness:
    """A number that loops cannot compare may still pass through them, from a row to an answer."""
    if rows.kinds[column] <= _EXACT_ATOMS:
        return Plainness.ATOM
    if is_only_shown and rows.kinds[column] <= _EXACT_ATOMS | _NUMBERS:
        return Plainness.LOOSE
    return reduce(together, {plainness(row[column]) for row in rows.rows})


def is_compound(term: Term) -> bool:
    """Whether it unifies with another of its class part by part, as a move or a state does."""
    return isinstance(term, Compound) and not isinstance(term, (Group, GoalTerm))


def is_record(kind: type) -> bool:
    """Whether it is a named tuple that compares as a tuple does."""
    return hasattr(kind, "_fields") and _equality(kind) is _equality(tuple)


def are_alike(a: Term, b: Term) -> bool:
    """Whether two values that are `==` also unify. Two kinds of named tuple do not."""
    if not isinstance(a, tuple):
        return True
    is_one_kind = type(a) is type(b) or type(a) is tuple or type(b) is tuple
    return is_one_kind and all(map(are_alike, a, b))


def not_found(origin: Origin, column: int, value: Term) -> tuple[()]:
    """No rows, unless a number was taken for text or the reverse, which the search will say."""
    try:
        origin.refuse_mistaken(column, value)
    except InputError:
        raise GiveUp from None
    return ()


def splits_of_size(roster: Roster, size: Term, *groups: Term) -> Iterator[list[Split]]:
    """In batches, since there can be very many."""
    if type(size) is not int:
        raise GiveUp
    found = splits(roster, range(max(size, 0), size + 1), *groups)
    while batch := list(islice(found, _SPLITS_PER_BATCH)):
        yield batch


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

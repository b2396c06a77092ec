"""Keys for terms. Two terms are variants if they differ only in the names of their variables.

>>> from ..core.terms import fresh
>>> x, y = fresh(2)
>>> variant([x, 1])[0] == variant([y, 1])[0] != variant((y, 1))[0]
True
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable
from decimal import Decimal
from typing import Any

from cons.core import ConsPair
from unification import unify

from ..core.goals import Call
from ..core.numbers import exact
from ..core.objects import compared, field_names, has_parts_for_kanren
from ..core.terms import Compound, Items, Seq, Term, fold, is_var
from .groups import Group

_PLAIN: dict[type, type] = {Seq: tuple, Items: list, frozenset: set}
_COLLECTIONS = tuple, list, set, frozenset, dict, deque
OWN_KEYS = frozenset({str, int})  # two of these unify just when they are equal as keys of a dict
_FINISHED = OWN_KEYS | {tuple}  # a tuple here is the number of a part that is already listed


def by_value(atom: Term) -> Any:
    """1, 1.0 and True unify, so they get one key."""
    if type(atom) is float and not atom.is_integer():
        return exact(atom) or atom
    return atom


def by_type(atom: Term) -> Hashable:
    """A rule can tell 1, 1.0 and True apart, so they get three keys."""
    return atom if isinstance(atom, Group) else (type(atom), atom)  # type: ignore[return-value]


def variant(
    term: Term, atom_key: Callable[[Term], Hashable] = by_value
) -> tuple[Hashable, list[Term]]:
    """A key that all variants of a resolved term share, and its variables in the key's order.

    The key is flat, with each distinct part listed once, so it is cheap to hash at any depth.
    """
    if type(term) is tuple and OWN_KEYS.issuperset(map(type, term)):
        return ((tuple, *term), (0,)), []  # what the rest would give
    if isinstance(term, Compound) and _is_flat(term):
        entry: Any = type(term), *term.args
        return (entry, (0,)), []
    unknowns: dict[Term, Hashable] = {}
    listed: dict[Hashable, tuple[int]] = {}

    def key_of(part: Term) -> Hashable:
        if is_var(part):
            return unknowns.setdefault(part, (~len(unknowns),))
        return atom_key(part)

    def join(whole: Term, parts: list[Any]) -> Hashable:
        kind = type(whole)
        if kind is Group and whole.is_names:
            return whole  # type: ignore[no-any-return]  # equal to a Subset, which is an atom
        keys = [part if type(part) in _FINISHED else key_of(part) for part in parts]
        if kind is tuple or kind is list:
            entry: Any = kind, *keys
        else:
            entry = _entry(whole, keys, is_strict=atom_key is not by_value)
        return listed.setdefault(entry, (len(listed),))

    top = fold(term, {}, join)
    return (*listed, top if type(top) in _FINISHED else key_of(top)), list(unknowns)


def frozen(term: Term) -> Hashable:
    """A key that is equal for equal terms, down to their variables."""
    key, unknowns = variant(term)
    return (None, key, *unknowns) if unknowns else key


def _is_flat(record: Compound) -> bool:
    """Whether each of its parts is its own key, as in a move or a state of the bridge."""
    for part in record.args:
        if type(part) not in OWN_KEYS and not (isinstance(part, Group) and part.is_names):
            return False
    return not isinstance(record, Group | Call)


def _entry(whole: Term, keys: list[Any], is_strict: bool) -> Hashable:
    """If `is_strict`, it keeps what unification overlooks and a rule could still see."""
    kind: Any = type(whole)
    if kind is Group:
        return kind, frozenset(Counter(keys[:-1]).items()), keys[-1]
    if isinstance(whole, Compound):
        return whole.action if isinstance(whole, Call) else kind, *keys
    if isinstance(whole, dict) and not is_strict:
        return dict, frozenset(zip(keys[::2], keys[1::2], strict=True))
    if isinstance(whole, _COLLECTIONS) or kind is ConsPair or field_names(kind):
        if is_strict and kind not in (Seq, Items):  # those come out as a tuple and a list
            return kind, *keys
        return _PLAIN.get(kind, kind), *compared(whole, keys)
    if is_strict and kind is Decimal:
        return kind, str(whole)
    if isinstance(whole, Hashable) and not has_parts_for_kanren(kind):
        return kind, whole, *keys
    return kind, _Unhashable(whole), *keys


class _Unhashable:
    def __init__(self, term: Term) -> None:
        self.term = term

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: Any) -> bool:
        return self.term is other.term or unify(self.term, other.term) == {}

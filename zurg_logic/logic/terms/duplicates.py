"""Finding the terms that are equal as `eq` has it, without comparing each with each.

No key can decide that, since a named tuple equals a plain one, yet two kinds of named tuple differ.
So a rough hash, which equal terms share, only says which terms to hand to unification.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from ..core.objects import compared, has_parts_for_kanren
from ..core.terms import Compound, Term, fold, is_var
from ..core.world import World
from .groups import Group, are_equal
from .variants import by_type, by_value, variant


def without_duplicates(terms: Sequence[Term], world: World) -> list[Term]:
    """The resolved terms, less each that is already equal to an earlier one."""
    firsts = first_equal(terms, world)
    return [term for place, term in enumerate(terms) if firsts[place] == place]


def first_equal(terms: Sequence[Term], world: World) -> list[int]:
    """For each of the resolved terms, the place of the first that it is equal to."""
    lists_have_order = not has_loose_group(terms)
    firsts: list[int] = []
    alike: dict[int, list[int]] = {}
    for place, term in enumerate(terms):
        earlier = alike.setdefault(rough_hash(term, lists_have_order), [])
        firsts.append(next((n for n in earlier if are_equal(term, terms[n], world)), place))
        if firsts[-1] == place:
            earlier.append(place)
    return firsts


def has_loose_group(terms: Sequence[Term]) -> bool:
    """A group equals a list of its members in any order. Inside a move, no list can stand."""
    found = False

    def look(whole: Term, parts: list[Term]) -> Term:
        nonlocal found
        if not isinstance(whole, Compound):
            found = found or any(isinstance(part, Group) for part in parts)
        return whole

    fold(terms, {}, look)
    return found


class _Hash(int):
    """The hash of a part, to tell it from a part that is a number."""


def rough_hash(term: Term, lists_have_order: bool = True) -> int:
    """Terms that are equal share it, unless lists have an order and one has a loose group."""
    if type(term) is str or type(term) is int:
        return hash(term)

    def join(whole: Term, parts: list[Term]) -> _Hash:
        kind: type = type(whole)
        if has_parts_for_kanren(kind) and not isinstance(whole, _SEEN_INTO):
            return _Hash()
        if not parts and not isinstance(whole, _SEEN_INTO):
            return _Hash(hash(whole) if isinstance(whole, Hashable) else 0)
        hashes = [_hash_of_part(part) for part in compared(whole, parts)]
        if isinstance(whole, Group):
            hashes = sorted(hashes[:-1])
        elif isinstance(whole, set | frozenset | dict) or not lists_have_order:
            hashes.sort()
        return _Hash(hash(tuple(hashes)))

    return _hash_of_part(fold(term, {}, join))


def _hash_of_part(part: Term) -> int:
    if type(part) is _Hash:
        return int(part)
    if isinstance(part, Group):  # one that `fold` takes for an atom
        return hash(tuple(sorted(map(hash, part.members))))
    return id(part) if is_var(part) else hash(by_value(part))


_SEEN_INTO = list, tuple, set, frozenset, dict, Compound


class Given:
    """The answers that one way of finding them gave, for another to leave out."""

    def __init__(self, answers: Iterable[Term]) -> None:
        self._left = Counter(variant(answer, by_type)[0] for answer in answers)

    def has(self, answer: Term) -> bool:
        """It is true as many times as the answer was given."""
        if not self._left:
            return False
        key, _ = variant(answer, by_type)
        if key not in self._left:
            return False
        self._left[key] -= 1
        if not self._left[key]:
            del self._left[key]
        return True

    def others(self, answers: list[Term]) -> list[Term]:
        return [answer for answer in answers if not self.has(answer)] if self._left else answers

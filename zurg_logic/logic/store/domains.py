"""Domains: the numbers that an unbound variable may still be."""

from collections.abc import Iterable
from datetime import date, time, timedelta
from math import ceil, floor, inf
from typing import NamedTuple

from ..core.errors import Inconsistent, InputError
from ..core.numbers import Bound, exact
from ..core.terms import Term, is_var, walk
from ..core.unify import refuse_goal
from ..core.world import World

ORDERED = str, tuple, list, date, time, timedelta  # `<` compares these, and arithmetic does not


class MetText(Inconsistent):
    """A string, or another of the `ORDERED` values, stands where a number must."""


class Domain(NamedTuple):
    """The numbers from `low` to `high`, both included, or only the whole ones among them."""

    low: Bound = -inf
    high: Bound = inf
    whole: bool = False
    excluded: frozenset[Bound] = frozenset()

    @property
    def is_bounded(self) -> bool:
        return -inf < self.low and self.high < inf


ANY_NUMBER = Domain()
_NONE_EXCLUDED = ANY_NUMBER.excluded
_new = tuple.__new__  # twice as quick as a named tuple's own constructor


def domain_of(term: Term, world: World) -> Domain:
    """A number is a domain of one value. Anything else is inconsistent with being a number."""
    term = walk(term, world.bindings)
    if type(term) is int:
        return _new(Domain, (term, term, True, _NONE_EXCLUDED))
    if is_var(term):
        return world.domains.get(term, ANY_NUMBER)  # type: ignore[no-any-return]
    number = exact(term)
    if number is None:
        refuse_goal(term)
        if isinstance(term, float):
            raise InputError(f"arithmetic needs finite numbers, not {term}: leave the bound out")
        raise MetText if isinstance(term, ORDERED) else Inconsistent
    return Domain(number, number, type(number) is int)


def intersection(
    domain: Domain, low: Bound, high: Bound, whole: bool, more_excluded: Iterable[Bound]
) -> Domain:
    old_low, old_high, was_whole, excluded = domain
    low = old_low if old_low >= low else low
    high = old_high if old_high <= high else high
    whole = whole or was_whole
    if whole and type(low) is not int and low != -inf:
        low = ceil(low)
    if whole and type(high) is not int and high != inf:
        high = floor(high)
    if more_excluded:
        excluded = excluded.union(more_excluded)
    if excluded:
        while whole and low in excluded:
            low += 1
        while whole and high in excluded:
            high -= 1
        excluded = frozenset([number for number in excluded if low <= number <= high])
    if low > high or (excluded and low == high):
        raise Inconsistent
    return _new(Domain, (low, high, whole, excluded))


def bounded(world: World) -> list[Term]:
    """The variables that have both a lower and an upper bound."""
    return [x for x, domain in world.domains.items() if domain.is_bounded]

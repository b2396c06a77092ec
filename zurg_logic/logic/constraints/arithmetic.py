"""Comparisons, sums, minima and maxima: each narrows the domain of every argument from the others.

>>> from kanren import run, var
>>> x = var()
>>> run(0, x, pluso(x, 2, 5))
(3,)
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor, inf
from typing import Any

from ..core.errors import Inconsistent
from ..core.goals import Call, Todo, before, lall
from ..core.numbers import Bound
from ..core.terms import Term, is_var, variables, walk
from ..core.unify import bind, refuse_goal
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..nested.nesting import notice_order_sensitive_goal
from ..store.domains import Domain, domain_of
from ..store.labelling import SOLVABLE, depth_first, label
from ..store.propagation import Difference, Propagator, equate, narrow
from ..terms.sequences import laid_out


@goal_builder
def leo(a: Term, b: Term) -> Call:
    """a <= b."""
    return AT_MOST.of(a, b)


@goal_builder
def lto(a: Term, b: Term) -> Call:
    """a < b."""
    return LESS.of(a, b)


@goal_builder
def pluso(a: Term, b: Term, sum: Term) -> Call:
    """a + b = sum."""
    return SUM.of(a, b, sum)


@goal_builder
def maxo(a: Term, b: Term, larger: Term) -> Call:
    """The larger of a and b is `larger`."""
    return LARGER.of(a, b, larger)


@goal_builder
def mino(a: Term, b: Term, smaller: Term) -> Call:
    """The smaller of a and b is `smaller`."""
    return SMALLER.of(a, b, smaller)


@goal_builder
def betweeno(low: Term, high: Term, x: Term) -> Call:
    """low <= x <= high."""
    return lall(leo(low, x), leo(x, high))


@goal_builder
def labelo(*xs: Term) -> Call:
    """Give each unknown every whole value that belongs to a solution, smallest domain first.

    It needs a lower and an upper bound, so it comes after the goals that set them.
    In a solution, the other bounded unknowns are whole too, unless a sum fixes them.
    """
    return Call(_label, tuple(map(laid_out, xs)), "labelo")


def same(a: Term, b: Term, world: World) -> bool:
    """Whether the two are one unbound variable."""
    a, b = walk(a, world.bindings), walk(b, world.bindings)
    return is_var(a) and a is b


def _label(world: World, xs: Any, rest: Todo, depth: int) -> Todo:
    for x in xs:
        refuse_goal(walk(x, world.bindings))
    if variables(xs, world.bindings):
        notice_order_sensitive_goal(world)
    elif not world.waiting:
        return rest
    return before(depth_first(lall(label(xs, smallest_first=True), SOLVABLE)), rest, depth, world)


def _add(a: Bound, b: Bound) -> Bound:
    """A huge int would overflow on its way to meet an infinite float."""
    if type(a) is float:
        return a
    return b if type(b) is float else a + b


def _revise_at_most(world: World, a: Term, b: Term) -> bool:
    x, y = domain_of(a, world), domain_of(b, world)
    if x.low == x.high <= y.low == y.high:
        return True
    narrow(a, world, high=y.high)
    narrow(b, world, low=x.low)
    return domain_of(a, world).high <= domain_of(b, world).low or same(a, b, world)


def _revise_less(world: World, a: Term, b: Term) -> bool:
    x, y = domain_of(a, world), domain_of(b, world)
    if x.low == x.high < y.low == y.high:
        return True
    if x.low >= y.high or same(a, b, world):
        raise Inconsistent
    narrow(a, world, high=ceil(y.high) - 1 if x.whole and y.high < inf else y.high)
    narrow(b, world, low=floor(x.low) + 1 if y.whole and x.low > -inf else x.low)
    return domain_of(a, world).high < domain_of(b, world).low


def _revise_sum(world: World, a: Term, b: Term, sum: Term) -> bool:
    a, b, sum = walk(a, world.bindings), walk(b, world.bindings), walk(sum, world.bindings)
    for one, other, third, sign in (a, b, sum, 1), (sum, b, a, -1), (sum, a, b, -1):
        if type(one) is int and type(other) is int and is_var(third):  # the usual case, quickly
            return bind(third, one + sign * other, world)
    x, y, z = domain_of(a, world), domain_of(b, world), domain_of(sum, world)
    if a is b and is_var(a) and z.low == z.high:
        half = Fraction(z.low) / 2
        if z.low % 2 == 1:  # left open, so that whole numbers in give whole numbers out
            narrow(a, world, floor(half), ceil(half))
        else:
            narrow(a, world, half, half)
    for part, other in (a, b), (b, a):
        if part is sum and is_var(part):
            narrow(other, world, 0, 0)
            narrow(part, world)  # it must still be a number
            return True
    for result, p, q, sign in (sum, x, y, 1), (a, z, y, -1), (b, z, x, -1):
        low, high = (q.low, q.high) if sign == 1 else (-q.high, -q.low)
        excluded = []
        if low == high:
            excluded += [number + low for number in p.excluded]
        if p.low == p.high:
            excluded += [p.low + sign * number for number in q.excluded]
        narrow(result, world, _add(p.low, low), _add(p.high, high), p.whole and q.whole, excluded)
    return x.low == x.high and y.low == y.high and z.low == z.high


def _revise_difference(world: World, a: Term, b: Term, difference: Term) -> bool:
    return _revise_sum(world, difference, b, a)


def _revise_extreme(sign: int, world: World, a: Term, b: Term, extreme: Term) -> bool:
    """For the larger of a and b. With a sign of -1 all is seen in a mirror, for the smaller."""

    def seen(term: Term) -> Domain:
        low, high, whole, _ = domain_of(term, world)
        return Domain(low, high, whole) if sign == 1 else Domain(-high, -low, whole)

    def limit(term: Term, low: Bound, high: Bound, whole: bool = False) -> None:
        low, high = sorted([sign * low, sign * high])
        narrow(term, world, low, high, whole)

    x, y = seen(a), seen(b)
    limit(extreme, max(x.low, y.low), max(x.high, y.high), x.whole and y.whole)
    if x.low == x.high and y.low == y.high:
        return True
    z = seen(extreme)
    limit(a, -inf, z.high)
    limit(b, -inf, z.high)
    for winner, theirs, loser in (a, x, y), (b, y, x):
        if loser.high <= theirs.low or loser.high < z.low or same(a, b, world):
            if is_var(walk(winner, world.bindings)) or is_var(walk(extreme, world.bindings)):
                equate(winner, extreme, world)
            return True
    return False


def _sum_differences(world: World, a: Term, b: Term, sum: Term) -> Iterator[Difference]:
    for part, other in (a, b), (b, a):
        yield part, sum, -domain_of(other, world).low, False
        yield sum, part, domain_of(other, world).high, False


def _larger_differences(world: World, a: Term, b: Term, larger: Term) -> list[Difference]:
    return [(a, larger, 0, False), (b, larger, 0, False)]


def _smaller_differences(world: World, a: Term, b: Term, smaller: Term) -> list[Difference]:
    return [(smaller, a, 0, False), (smaller, b, 0, False)]


AT_MOST = Propagator("leo", _revise_at_most, lambda _, a, b: [(a, b, 0, False)])
LESS = Propagator("lto", _revise_less, lambda _, a, b: [(a, b, 0, True)])
SUM = Propagator("pluso", _revise_sum, _sum_differences, is_arithmetic=True)
LARGER = Propagator("maxo", partial(_revise_extreme, 1), _larger_differences, is_arithmetic=True)
SMALLER = Propagator("mino", partial(_revise_extreme, -1), _smaller_differences, is_arithmetic=True)
# The notation's a - b. It is a sum, but has its result last, as labelling and printing expect.
DIFFERENCE = Propagator(
    "minuso",
    _revise_difference,
    lambda world, a, b, difference: _sum_differences(world, difference, b, a),
    is_arithmetic=True,
)

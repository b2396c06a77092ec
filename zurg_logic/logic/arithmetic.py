"""Arithmetic as constraints: each narrows the range of every argument from the others.

>>> from kanren import run, var
>>> x = var()
>>> run(0, x, pluso(x, 2, 5))
(3,)
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, floor, inf

from .goals import given, lall
from .groups import Group, as_group
from .numbers import Bound
from .store import Conflict, Constraint, Solver, constraint
from .terms import Goal, Term, fresh, is_var, walk


def leo(a: Term, b: Term) -> Goal:
    """a <= b."""
    return constraint("leo", _revise_at_most, a, b)


def lto(a: Term, b: Term) -> Goal:
    """a < b."""
    return constraint("lto", _revise_less, a, b)


def pluso(a: Term, b: Term, sum: Term) -> Goal:
    """a + b = sum."""
    return constraint("pluso", _revise_sum, a, b, sum)


def maxo(a: Term, b: Term, larger: Term) -> Goal:
    """The larger of a and b is `larger`."""
    return constraint("maxo", _revise_larger, a, b, larger)


def betweeno(low: Term, high: Term, x: Term) -> Goal:
    """low <= x <= high."""
    return lall(leo(low, x), leo(x, high))


def largesto(measureo: Callable[[Term, Term], Goal], group: Term, largest: Term) -> Goal:
    """Of the measures of a group's members, known by then, this is the largest."""

    def compare(known: Group) -> Goal:
        measures, running = fresh(known.size), [*fresh(known.size - 1), largest]
        before = [measures[0], *running]
        return lall(*map(measureo, known.members, measures), *map(maxo, before, measures, running))

    return given(group, lambda known: compare(as_group(known) or Group()))


def wholeo(low: Term, high: Term, x: Term) -> Goal:
    """x is a whole number between two known bounds, which may be infinite."""
    return constraint("wholeo", revise_range, x, low, high, True)


def revise_range(solver: Solver, x: Term, low: Term, high: Term, whole: bool) -> bool:
    solver.narrow(x, walk(low, solver.s), walk(high, solver.s), whole)
    return True


def _revise_at_most(solver: Solver, a: Term, b: Term) -> bool:
    solver.narrow(a, high=solver.range(b).high)
    solver.narrow(b, low=solver.range(a).low)
    solver.audit = _reject_cycles
    return solver.range(a).high <= solver.range(b).low or _same(solver, a, b)


def _revise_less(solver: Solver, a: Term, b: Term) -> bool:
    x, y = solver.range(a), solver.range(b)
    if x.low >= y.high or _same(solver, a, b):
        raise Conflict
    solver.narrow(a, high=ceil(y.high) - 1 if x.whole and y.high < inf else y.high)
    solver.narrow(b, low=floor(x.low) + 1 if y.whole and x.low > -inf else x.low)
    solver.audit = _reject_cycles
    return solver.range(a).high < solver.range(b).low


def _revise_sum(solver: Solver, a: Term, b: Term, sum: Term) -> bool:
    x, y, z = solver.range(a), solver.range(b), solver.range(sum)
    # Half of an odd number is left open, so that whole numbers in give whole numbers out.
    if _same(solver, a, b) and z.low == z.high and (z.low % 2 != 1 or x.whole):
        solver.narrow(a, half := Fraction(z.low) / 2, half)
    for part, other in (a, b), (b, a):
        if _same(solver, part, sum):
            solver.narrow(other, 0, 0)
            solver.narrow(part)  # it must still be a number
            return True
    solver.narrow(sum, _add(x.low, y.low), _add(x.high, y.high), x.whole and y.whole)
    solver.narrow(a, _add(z.low, -y.high), _add(z.high, -y.low), z.whole and y.whole)
    solver.narrow(b, _add(z.low, -x.high), _add(z.high, -x.low), z.whole and x.whole)
    solver.audit = _reject_cycles
    return all(r.low == r.high for r in (x, y, z))


def _revise_larger(solver: Solver, a: Term, b: Term, larger: Term) -> bool:
    x, y = solver.range(a), solver.range(b)
    solver.narrow(larger, max(x.low, y.low), max(x.high, y.high), x.whole and y.whole)
    z = solver.range(larger)
    solver.narrow(a, high=z.high)
    solver.narrow(b, high=z.high)
    for winner, theirs, loser in (a, x, y), (b, y, x):
        if loser.high <= theirs.low or loser.high < z.low or _same(solver, a, b):
            if is_var(walk(winner, solver.s)) or is_var(walk(larger, solver.s)):
                solver.equate(winner, larger)
            return True
    solver.audit = _reject_cycles
    return False


def _add(a: Bound, b: Bound) -> Bound:
    # Adding a huge int to infinity would overflow on its way to a float.
    return a if type(a) is float else b if type(b) is float else a + b


def _same(solver: Solver, a: Term, b: Term) -> bool:
    return is_var(a := walk(a, solver.s)) and a is walk(b, solver.s)


def _reject_cycles(solver: Solver) -> None:
    """Fail on a cycle such as x < y < x, which narrowing would wear down one unit at a time.

    Each constraint caps some differences u - v. Bellman-Ford looks for a loop of caps that sums
    to less than zero, or to zero with a strict one among them.
    """
    caps = [
        (u, v, cap, strict)
        for waiting in solver.waiting
        for u, v, cap, strict in _differences(solver, waiting)
        if cap < inf and is_var(u) and is_var(v)
    ]
    reach: dict[Term, tuple[Bound, int]] = {x: (0, 0) for u, v, *_ in caps for x in (u, v)}
    for _ in range(len(reach) + 1):
        before = reach.copy()
        for u, v, cap, strict in caps:
            reach[u] = min(reach[u], (reach[v][0] + cap, reach[v][1] - strict))
        if reach == before:
            return
        caps.reverse()  # a chain then settles in two rounds, whichever way it was written
    raise Conflict


def _differences(solver: Solver, waiting: Constraint) -> Iterator[tuple[Term, Term, Bound, bool]]:
    """(u, v, cap, strict) for each u - v <= cap that the constraint implies."""
    args = [walk(arg, solver.s) for arg in waiting.args]
    if waiting.name in ("leo", "lto"):
        yield args[0], args[1], 0, waiting.name == "lto"
    elif waiting.name == "maxo":
        yield args[0], args[2], 0, False
        yield args[1], args[2], 0, False
    elif waiting.name == "pluso":
        for part, other in args[:2], args[1::-1]:
            yield part, args[2], -solver.range(other).low, False
            yield args[2], part, solver.range(other).high, False

"""From ranges to values."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

from .budget import tick
from .errors import InputError
from .store import STORE, Conflict, Range, Solver, primitive, settle
from .terms import Goal, Subst, Term, is_var, variables, walk


def labelo(*xs: Term) -> Goal:
    """Give each unknown every whole value that belongs to a solution, in ascending order.

    It needs a lower and an upper bound, so it comes after the goals that set them.
    In a solution, the other bounded unknowns are whole too, unless a sum fixes them.
    """

    @primitive
    def goal(s: Subst) -> Iterator[Subst]:
        if settled := settle(s):
            yield from (after for after in label(settled, variables(xs, s)) if completed(after))

    return goal


def label(s: Subst, unknowns: Sequence[Term], *, descending: bool = False) -> Iterator[Subst]:
    """Halving a range, rather than stepping through it, skips an empty half at once."""
    ranges = s[STORE].ranges
    if has_fractions(s):
        # Choose the numbers that must be whole first: a sum that follows from them need not be.
        whole = [x for x in bounded(s) if ranges[x].whole]
        needed = any(x not in whole for x in unknowns)
        unknowns = [*whole, *unknowns] if needed else unknowns
        todo = [s]
    else:
        todo = list(_narrowed(s, unknowns, Range(whole=True)))
    while todo:
        tick()
        s = todo.pop()
        ranges = s[STORE].ranges
        left = [x for x in (walk(x, s) for x in unknowns) if is_var(x)]
        if not left:
            yield s
            continue
        x = next((x for x in left if _is_finite(ranges.get(x, Range()))), left[0])
        low, high, _ = ranges.get(x, Range())
        if low == -inf or high == inf:
            side, fix = ("lower", "leo(0, x)") if low == -inf else ("upper", "leo(x, 100)")
            raise InputError(f"labelo needs a bound: an unknown has no {side} one. Add, say, {fix}")
        middle = (low + high) // 2
        halves = [Range(middle + 1, high, True), Range(low, middle, True)]
        for half in reversed(halves) if descending else halves:
            todo += _narrowed(s, [x], half)


def completed(s: Subst) -> Subst | None:
    """One labelling of the bounded unknowns that constraints still wait on, if there is any."""
    watched = set(variables([waiting.args for waiting in s[STORE].waiting], s))
    others = [x for x in bounded(s) if x in watched]
    return next(label(s, others), None) if others else s


def bounded(s: Subst) -> list[Term]:
    return [x for x, span in s[STORE].ranges.items() if _is_finite(span)]


def _is_finite(span: Range) -> bool:
    return -inf < span.low and span.high < inf


def has_fractions(s: Subst) -> bool:
    sums = (waiting for waiting in s[STORE].waiting if waiting.name in ("pluso", "maxo"))
    return any(isinstance(walk(arg, s), Fraction | float) for each in sums for arg in each.args)


def _narrowed(s: Subst, unknowns: Sequence[Term], span: Range) -> Iterator[Subst]:
    solver = Solver(s)
    try:
        for x in unknowns:
            solver.narrow(x, *span)
        yield solver.settled()
    except Conflict:
        return

"""Labelling: from domains to values, by trying whole numbers."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any

from ..core.errors import Inconsistent, Unbounded
from ..core.goals import SUCCEED, Call, Stream, Todo, lall, streaming
from ..core.search import first
from ..core.terms import Term, is_var, parts, variables, walk
from ..core.world import World
from ..search.scheduler import depth_first_search, fair_search
from .domains import ANY_NUMBER, Domain, bounded
from .propagation import narrow, reject_cycles, unstall

_FEW = 16  # values, which are tried one by one. A larger domain is halved


def label(unknowns: Sequence[Term], smallest_first: bool = False) -> Call:
    """Each choice of whole values, in ascending order of the first, or of the smallest domain."""
    return depth_first(Call(_begin, (smallest_first, *unknowns)))


def label_bounded() -> Call:
    """`label`, for whatever has both bounds by then."""
    return Call(_label_bounded, ())


def label_among(term: Term) -> Call:
    """`label`, for those of a term's unknowns that have both bounds by then."""
    return Call(_label_among, (term,))


def label_watched(spared: Sequence[Term] = ()) -> Call:
    """`label`, for the bounded unknowns that constraints wait on, until there are none."""
    return Call(_label_watched, tuple(spared))


def depth_first(goal: Call) -> Call:
    """The same goal, with its answers in order. It must have an end."""
    return Call(_depth_first, (goal,))


def possibly(goal: Call) -> Call:
    """It holds, once, if the goal has an answer. It binds nothing."""
    return Call(_possibly, (goal,))


def has_fractions(world: World) -> bool:
    """Whether a constraint computes with a number that is not whole."""
    for constraint in world.waiting:
        if constraint.propagator.gives_fractions:
            return True
        if constraint.propagator.is_arithmetic:
            for arg in constraint.args:
                arg = walk(arg, world.bindings)
                numbers = [walk(n, world.bindings) for n in parts(arg, world.bindings) or [arg]]
                if any(isinstance(number, Fraction | float) for number in numbers):
                    return True
    return False


def results_last(unknowns: list[Term], world: World) -> list[Term]:
    """With fractions about, the order of labelling decides which unknowns are whole."""
    results = _results(world) if has_fractions(world) else set()
    return sorted(unknowns, key=lambda x: x in results)


def _results(world: World) -> set[Term]:
    """The unknowns that are worked out from others, and so need not be whole."""
    results = [each.args[-1] for each in world.waiting if each.propagator.is_arithmetic]
    return set(variables(results, world.bindings))


@streaming
def _depth_first(world: World, goal: Call) -> Stream:
    return depth_first_search(world, goal)


@streaming
def _possibly(world: World, goal: Call) -> Stream:
    mark = world.trail
    if (yield from first(fair_search(world, goal))):
        world.go_to(mark)
        yield SUCCEED


def _label_bounded(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    goal = label(results_last(bounded(world), world))
    return goal.action, goal.args, rest, depth


def _label_among(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    if not world.domains:
        return rest
    finite = set(bounded(world))
    unknowns = [x for x in variables(args, world.bindings) if x in finite]
    if not unknowns:
        return rest
    goal = lall(label(results_last(unknowns, world)), label_among(args))
    return goal.action, goal.args, rest, depth


def _label_watched(world: World, spared: Any, rest: Todo, depth: int) -> Todo:
    watched = set(variables([each.args for each in world.waiting], world.bindings))
    watched.difference_update(variables(spared, world.bindings))
    numbers = [x for x in world.domains if x in watched]

    results = _results(world)
    operands = [x for x in numbers if x not in results]
    unknowns = [x for x in operands if world.domains[x].is_bounded]
    if len(unknowns) == len(operands):
        unknowns += [x for x in numbers if x in results and world.domains[x].is_bounded]
    if unknowns:
        goal = depth_first(lall(CONSISTENT, Call(_begin, (True, *unknowns)), label_watched(spared)))
    else:
        goal = CONSISTENT
    return goal.action, goal.args, rest, depth


def _begin(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    smallest_first, unknowns = args[0], variables(args[1:], world.bindings)
    if has_fractions(world):
        # Choose the numbers that must be whole first: a sum that follows from them need not be.
        whole = [x for x in bounded(world) if world.domains[x].whole]
        if any(x not in whole for x in unknowns):
            unknowns = whole + unknowns
        return _choose, (False, unknowns), rest, depth
    todo: Todo = _choose, (smallest_first, unknowns), rest, depth
    return _restrict(world, (unknowns, -inf, inf), todo, depth)


def _choose(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """Halving a domain, rather than stepping through it, skips an empty half at once."""
    world.context.ticks += 1
    if world.notes.stalled:
        return unstall(world, (), (_choose, args, rest, depth), depth)
    smallest_first, unknowns = args
    left = [x for x in (walk(x, world.bindings) for x in unknowns) if is_var(x)]
    if not left:
        return rest
    sizes = [_size(world.domains.get(x, ANY_NUMBER)) for x in left]
    size = min(sizes) if smallest_first else next((size for size in sizes if size < inf), inf)
    x = left[sizes.index(size)]
    low, high, whole, excluded = world.domains.get(x, ANY_NUMBER)
    if size == inf:
        side, fix = ("lower", "leo(0, x)") if low == -inf else ("upper", "leo(x, 100)")
        raise Unbounded(f"labelo needs a bound: an unknown has no {side} one. Add, say, {fix}")
    if whole and size <= _FEW:
        pieces = [(n, n) for n in range(low, high + 1) if n not in excluded]
    else:
        middle = (low + high) // 2
        pieces = [(low, middle), (middle + 1, high)]
    then: Todo = _choose, (smallest_first, left), rest, depth
    for piece in reversed(pieces[1:]):
        world.choices.append((world.trail, (_restrict, ([x], *piece), then, depth)))
    return _restrict(world, ([x], *pieces[0]), then, depth)


def _restrict(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    unknowns, low, high = args
    try:
        for x in unknowns:
            narrow(x, world, low, high, whole=True)
    except Inconsistent:
        return None
    return rest


def _size(domain: Domain) -> Any:
    if not domain.is_bounded:
        return inf
    return domain.high - domain.low + 1 - len(domain.excluded)


def _consistent(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    try:
        reject_cycles(world)
    except Inconsistent:
        if world.context.tracer:
            in_cycle = [each for each in world.waiting if each.propagator.differences]
            world.context.tracer.reject(world, max(in_cycle, key=lambda each: each.age).goal)
        return None
    return unstall(world, args, rest, depth)


def _solvable(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    return _possibly(world, (label_watched(),), rest, depth) if world.waiting else rest


CONSISTENT = Call(_consistent, ())  # the checks that are too slow to make after each action
SOLVABLE = Call(_solvable, ())  # the bounded unknowns that constraints wait on have whole values

"""The end of a branch: deciding the constraints that were waiting for nothing else to be left."""

from collections.abc import Callable
from math import floor
from typing import Any, NamedTuple

from ..core.goals import Call, Todo, all_of, lall
from ..core.terms import Term, variables
from ..core.world import ABSENT, World
from .contents import is_constrained, linked
from .domains import Domain
from .labelling import CONSISTENT, label_watched, possibly
from .propagation import Constraint


class Ending(NamedTuple):
    """`is_shown(variable)`: the answer shows it. If not `is_final`, other goals may yet bind it."""

    is_shown: Callable[[Term], bool]
    is_final: bool


def finish(
    shown: Term, *, is_final: bool = True, also: Callable[[Term], bool] | None = None
) -> Call:
    """Decide what still waits. The answer shows the variables in `shown`, and those of `also`."""
    return Call(_finish, (shown, is_final, also))


def conclude(
    shown: Term, *, is_final: bool = True, also: Callable[[Term], bool] | None = None
) -> Call:
    """The last goal of a query: `finish`, and the bounded unknowns must have some whole values."""
    args = shown, is_final, also
    return lall(Call(_finish, args), Call(_has_whole_values, args))


def _has_whole_values(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    if not (world.waiting and world.domains):
        return rest
    ending = _ending(world, *args)
    shown = [x for x in [*world.domains, *world.watchers] if ending.is_shown(x)]
    if ending.is_final:  # one that can only be a fraction, as from 0.2 to 0.8, stays open
        shown = [x for x in shown if x in world.domains and _is_fraction(world.domains[x])]
    spared, _ = linked(shown, world)
    some_values = lall(label_watched(spared), Call(_finish, args))
    return all_of(world, [possibly(some_values)], rest, depth)


def _is_fraction(domain: Domain) -> bool:
    return domain.is_bounded and floor(domain.high) < domain.low


def _ending(world: World, shown: Term, is_final: bool, also: Any) -> Ending:
    seen = set(variables(shown, world.bindings))
    return Ending(lambda x: x in seen or (also is not None and also(x)), is_final)


def _finish(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    if not world.waiting:
        return rest
    due = [each for each in world.waiting if each.propagator.last_resort]
    if not due:
        return CONSISTENT.action(world, (), rest, depth)
    ending = _ending(world, *args)

    # A negation binds nothing, so it goes last.
    for constraint in sorted(due, key=lambda each: (each.propagator.is_negation, each.age)):
        goal = constraint.propagator.last_resort(world, constraint.goal, ending)
        if goal is not None:
            world.context.ticks += 1
            world.put(world.waiting, constraint, ABSENT)
            return all_of(world, [goal, Call(_finish, args)], rest, depth)

    negations = [each for each in due if each.propagator.is_negation]
    if ending.is_final and any(_is_false(each, ending, world) for each in negations):
        return None
    world.note(ending=ending)
    return CONSISTENT.action(world, (), rest, depth)


def is_out_of_sight(unknowns: list[Term], ending: Ending, world: World) -> bool:
    """Whether the answer shows none of them, and none that a constraint ties to them."""
    return not any(map(ending.is_shown, linked(unknowns, world)[0]))


def means_any(variable: Term, ending: Ending, world: World) -> bool:
    """Whether a negation is to hold for every value of the variable, as nothing else needs one."""
    return not ending.is_shown(variable) and not is_constrained(variable, world)


def _is_false(negation: Constraint, ending: Ending, world: World) -> bool:
    is_false = negation.propagator.is_false
    if not (is_false and is_false(world, negation.goal, ending)):
        return False
    if world.context.tracer:
        world.context.tracer.reject(world, negation.goal)
    return True

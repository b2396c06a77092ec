"""The end of a branch: deciding the constraints that were waiting for nothing else to be left."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.goals import Call, Todo, all_of, lall
from ..core.terms import Term, variables
from ..core.world import ABSENT, World
from .contents import is_constrained, linked
from .labelling import CONSISTENT, label, possibly
from .propagation import Constraint


class Ending(NamedTuple):
    """`is_shown(variable)`: the answer shows it. If not `is_final`, other goals may yet bind it."""

    is_shown: Callable[[Term], bool]
    is_final: bool


def finish(
    shown: Term, *, is_final: bool = True, also: Callable[[Term], bool] | None = None
) -> Call:
    """The last goal of a query. The answer shows the variables in `shown`, and those of `also`."""
    return Call(_finish, (shown, is_final, also))


def _finish(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    if not world.waiting:
        return rest
    due = [each for each in world.waiting if each.propagator.last_resort]
    if not due:
        return CONSISTENT.step(world, (), rest, depth)
    shown, is_final, also = args
    seen = set(variables(shown, world.bindings))
    ending = Ending(lambda x: x in seen or (also is not None and also(x)), is_final)

    # A negation binds nothing, so it goes last.
    for constraint in sorted(due, key=lambda each: (each.propagator.is_negation, each.age)):
        goal = constraint.propagator.last_resort(world, constraint.goal, ending)
        if goal is not None:
            world.context.steps += 1
            world.put(world.waiting, constraint, ABSENT)
            return all_of(world, [goal, Call(_finish, args)], rest, depth)

    negations = [each for each in due if each.propagator.is_negation]
    if is_final and any(_is_false(each, ending, world) for each in negations):
        return None
    hidden = _hidden_numbers(negations, ending, world)
    if not hidden:
        world.note(ending=ending)
        return CONSISTENT.step(world, (), rest, depth)
    some_values = lall(CONSISTENT, label(hidden, smallest_first=True), Call(_finish, args))
    return all_of(world, [possibly(some_values)], rest, depth)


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


def _hidden_numbers(negations: list[Constraint], ending: Ending, world: World) -> list[Term]:
    """The bounded unknowns that negations wait for, where nothing else will ever label them."""
    found: dict[Term, None] = {}
    for negation in negations:
        unknowns, _ = linked(variables(negation.args, world.bindings), world)
        if not any(map(ending.is_shown, unknowns)):
            numbers = (x for x in unknowns if x in world.domains)
            found |= {x: None for x in numbers if world.domains[x].is_bounded}
    return list(found)

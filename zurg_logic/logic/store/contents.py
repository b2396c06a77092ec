"""Reading the store: what it says about some variables, as goals that say the same elsewhere."""

from collections.abc import Iterable

from ..core.errors import Inconsistent
from ..core.goals import Call
from ..core.terms import Term, variables
from ..core.world import World
from .propagation import IN_DOMAIN, Constraint, Propagator, watching


def linked(unknowns: Iterable[Term], world: World) -> tuple[list[Term], list[Constraint]]:
    """These variables with all that constraints tie to them, and those constraints."""
    reached: dict[Term, None] = {}
    found: set[Constraint] = set()
    todo = list(unknowns)
    while todo:
        variable = todo.pop()
        if variable in reached:
            continue
        reached[variable] = None
        for constraint in watching(variable, world):
            if constraint not in found:
                found.add(constraint)
                todo += variables(constraint.args, world.bindings)
    return list(reached), sorted(found, key=_age)


def constraints_on(unknowns: Iterable[Term], world: World) -> list[Call]:
    """The constraints that bear on these variables, even by way of others."""
    return as_goals(*linked(unknowns, world), world) if world.propagate else []


def all_constraints(world: World) -> list[Call]:
    return as_goals(world.domains, sorted(world.waiting, key=_age), world)


def as_goals(unknowns: Iterable[Term], constraints: list[Constraint], world: World) -> list[Call]:
    """The constraints, and the domains of the variables."""
    domains = [IN_DOMAIN.of(x, *world.domains[x]) for x in unknowns if x in world.domains]
    return [constraint.goal for constraint in constraints] + domains


def is_watched(variable: Term, world: World) -> bool:
    """Whether the store says anything at all about it."""
    return variable in world.domains or any(watching(variable, world))


def is_constrained(variable: Term, world: World) -> bool:
    """Whether a goal other than a negation limits what it may be."""
    if variable in world.domains:
        return True
    return any(not each.propagator.is_negation for each in watching(variable, world))


def as_written(failed: Call, world: World) -> Call:
    """For a number outside its domain, a goal of the user's that rules it out, if one waits."""
    if failed.action is not IN_DOMAIN:
        return failed
    waiting = [constraint.goal for constraint in watching(failed.args[0], world)]
    return next((goal for goal in waiting if fail([goal], world)), failed)


def fail(goals: list[Call], world: World) -> bool:
    """Whether the constraints among them, taken in turn, cannot hold now. It changes nothing."""
    mark = world.trail
    try:
        for goal in goals:
            if isinstance(goal.action, Propagator):
                goal.action.revise(world, *goal.args)
        return False
    except Inconsistent:
        return True
    finally:
        world.go_to(mark)


def _age(constraint: Constraint) -> int:
    return constraint.age

"""The conditions of an answer: the constraints that still wait, and that matter.

Those that the answer's variables cannot reach matter only if they might have no solution. To show
that they have one, a short search looks for an example.
"""

from collections.abc import Hashable
from math import inf
from typing import Any, NamedTuple

from ..core.errors import InputError, Outgrown
from ..core.goals import Call, Todo, all_of, eq, lany
from ..core.terms import Items, Term, resolve, variables
from ..core.world import World
from ..search.scheduler import answers
from ..terms.variants import by_type, by_value, variant
from .contents import as_goals, is_constrained, is_watched, linked
from .finishing import finish
from .labelling import CONSISTENT, label
from .propagation import IN_DOMAIN, Constraint

_EXAMPLE_TICKS = 20_000
_REACH = 1_000  # how far past its one bound, or from zero, a number is looked for


def conditions_of(value: Term, world: World) -> list[Call]:
    """The goals on which an answer with this value depends."""
    if not world.propagate:
        return []
    unknowns, constraints = linked(variables(value, world.bindings), world)
    for more_unknowns, more_constraints in doubtful(world, besides=constraints):
        unknowns += more_unknowns
        constraints += more_constraints
    return as_goals(unknowns, sorted(constraints, key=lambda each: each.age), world)


def doubtful(world: World, besides: list[Constraint]) -> list[tuple[list[Term], list[Constraint]]]:
    """The other sets of linked constraints for which no example is found, with their variables."""
    found, done = [], set(besides)
    for constraint in list(world.waiting):
        if constraint not in done:
            unknowns, constraints = linked(variables(constraint.args, world.bindings), world)
            done.update(constraints)
            if not _has_example(unknowns, constraints, world):
                found.append((unknowns, constraints))
    return found


class Summary(NamedTuple):
    """An answer's value and conditions, as keys that do not depend on its variables' names."""

    value: Hashable
    conditions: frozenset[Hashable]


def summary(value: Term, conditions: list[Call]) -> Summary:
    """Both are resolved already."""
    key, unknowns = variant(value, _answer_key)
    if not conditions:
        return Summary(key, frozenset())
    unknowns = variables([unknowns, conditions], {})
    keys: list[Any] = [variant((unknowns, goal))[0] for goal in conditions]
    return Summary(key, frozenset(each[1:] for each in keys))  # less the list of all unknowns


def summary_in(world: World, term: Term) -> Summary:
    return summary(*resolve((term, conditions_of(term, world)), world.bindings))


def _answer_key(atom: Term) -> Hashable:
    """0.3 and the exact sum of 0.1 and 0.2 are one answer. 1, 1.0 and True keep their types."""
    return by_type(by_value(atom))


def _has_example(unknowns: list[Term], constraints: list[Constraint], world: World) -> bool:
    if any(each.propagator.is_opaque for each in constraints):
        return False  # a user's function is never tried on values that we make up
    ours = set(constraints)
    others = [each.args for each in world.waiting if each not in ours]
    mark, choices, turn_ends = world.trail, world.choices, world.context.turn_ends
    try:
        world.note(frame=None)  # it is no part of a trace
        found = answers(world, Call(_example, (unknowns, others, 0)), _EXAMPLE_TICKS)
        return next(found, None) is not None
    except (InputError, Outgrown):
        return False
    finally:
        world.go_to(mark)
        world.choices, world.context.turn_ends = choices, turn_ends


def _example(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """Give each constrained unknown a value: numbers first, and then the others."""
    unknowns, others, made = args
    left = [x for x in variables(unknowns, world.bindings) if _needs_value(x, world)]
    if not left:
        return all_of(world, [finish(others, is_final=False)], rest, depth)
    numbers = [x for x in left if x in world.domains]
    unbounded = [x for x in numbers if not world.domains[x].is_bounded]
    if unbounded:
        goals = [_within_reach(unbounded[0], world)]
    elif numbers:
        goals = [CONSISTENT, label(numbers, smallest_first=True)]
    else:
        world.context.ticks += 1
        unheard_of = f"\0{made}"
        goals = [lany(*(eq(left[0], value) for value in (unheard_of, Items(), made)))]
    return all_of(world, [*goals, Call(_example, (unknowns, others, made + 1))], rest, depth)


def _needs_value(variable: Term, world: World) -> bool:
    ending = world.notes.ending
    is_shown = ending is not None and ending.is_final and ending.is_shown(variable)
    return is_constrained(variable, world) or (is_shown and is_watched(variable, world))


def _within_reach(x: Term, world: World) -> Call:
    low, high, _, _ = world.domains[x]
    if low > -inf:
        return IN_DOMAIN.of(x, low, low + _REACH)
    if high < inf:
        return IN_DOMAIN.of(x, high - _REACH, high)
    return IN_DOMAIN.of(x, -_REACH, _REACH)

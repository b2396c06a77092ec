"""A row that passes both tests of `amount > 50 or urgent(id)` is still one row of a total."""

from collections.abc import Collection, Sequence
from typing import Any

from kanren import conde

from ..core.goals import Call, Todo, all_of, any_of, equal, lall, lany
from ..core.terms import Goal, Term, variables
from ..core.world import World
from ..kanren_adapter.builders import for_kanren, goal_builder
from ..kanren_adapter.closures import as_data
from ..printer import Unwritten
from ..rules.members import members, members_so_far
from ..store.propagation import Propagator
from ..terms.labels import Label, labelled
from .negation import awaited, noto

_COUNTERS = ("aggregateo", "findallo")


@goal_builder
def eithero(*branches: Sequence[Goal], own: Sequence[Term] = ()) -> Call:
    """As `conde`, but a total counts a row once if it passes a branch that is a comparison.

    Each of its `own` variables stands in one branch, and nowhere else.
    """
    return lany(*counted_once(as_data(conde(*branches)).args, set(own)))


def counted_once(branches: Sequence[Call], own: Collection[Term]) -> list[Call]:
    """Where answers are counted, a comparison that holds rules out other branches of its `or`.

    Those are the later comparisons, and all branches that call relations. The latter do not rule
    out one another: each of their rows counts.
    """
    comparisons = {place: each for place, each in enumerate(branches) if is_comparison(each)}
    may_wait = len(comparisons) == len(branches)
    guards = {place: _guard(each, own, may_wait) for place, each in comparisons.items()}
    guarded = []
    for place, branch in enumerate(branches):
        if place in comparisons:
            first = [guard for other, guard in guards.items() if other < place]
        else:
            first = list(guards.values())
        whole = labelled(lall(*first, branch), "and", Label.of(branch).line)
        guarded.append(whole if first else branch)
    return guarded


def _guard(comparison: Call, own: Collection[Term], may_wait: bool) -> Call:
    """A goal that fails if answers are being counted and the comparison holds."""
    its_own = [x for x in variables(comparison, {}) if x in own]
    negation = noto(for_kanren(comparison), own=its_own)
    return Unwritten(rule_out, (negation, may_wait))


def is_comparison(goal: Call) -> bool:
    """Whether it is made only of `eq`, `membero` and constraints, and so has no rows of its own."""
    if goal.action in (all_of, any_of):
        return all(map(is_comparison, goal.args))
    if goal.action is rule_out:  # the guard of an inner `or`
        return True
    return goal.action in (equal, members, members_so_far) or isinstance(goal.action, Propagator)


def rule_out(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """Beside a relation, `x == 5` is a test only if x is known. Otherwise it gives one more row."""
    negation, may_wait = args
    is_counting = world.notes.within and world.notes.within.asker() in _COUNTERS
    if is_counting and (may_wait or not awaited(negation.args, world.bindings)):
        return negation.action, negation.args, rest, depth
    return rest

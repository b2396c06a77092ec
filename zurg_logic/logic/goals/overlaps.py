"""A row that passes both tests of `amount > 50 or urgent(id)` is still one row of a total."""

from collections.abc import Mapping
from typing import Any

from ..core.goals import Call, Todo, lall
from ..core.world import World
from ..printer import Unwritten
from ..terms.labels import Label, labelled
from .negation import awaited

_COUNTERS = ("aggregateo", "findallo")


def counted_once(branches: list[Call], negations: Mapping[int, Call]) -> list[Call]:
    """The branches of an `or`. `negations` has, by their places, those of the comparisons.

    Where answers are counted, a comparison that holds rules out the later ones, and all branches
    that call relations. Those do not rule out one another: each of their rows counts.
    """
    are_all_tests = len(negations) == len(branches)
    guards = {n: Unwritten(rule_out, (each, are_all_tests)) for n, each in negations.items()}
    guarded = []
    for place, branch in enumerate(branches):
        first = [guard for n, guard in guards.items() if n < place or place not in guards]
        whole = labelled(lall(*first, branch), "and", Label.of(branch).line)
        guarded.append(whole if first else branch)
    return guarded


def rule_out(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """Beside a relation, `x == 5` is a test only if x is known. Otherwise it gives one more row."""
    negation, may_wait = args
    is_counting = world.notes.within and world.notes.within.asker() in _COUNTERS
    if is_counting and (may_wait or not awaited(negation.args, world.bindings)):
        return negation.action, negation.args, rest, depth
    return rest

"""The constraint behind `puzzle.combineo`, which waits until it knows who is in the group."""

from collections.abc import Callable
from typing import Any

from ..logic import Call, Fresh, Term, World, known_items, lall
from ..logic.core.errors import Inconsistent
from ..logic.store.propagation import Propagator


def _revise_combined(
    world: World,
    puzzle: Any,
    combineo: Callable[..., Any],
    timeo: Callable[..., Any],
    group: Term,
    minutes: Term,
) -> bool | Call:
    toys, more = known_items(group, world)
    if more is not None:
        return False
    if not toys:
        raise Inconsistent
    so_far = minutes if len(toys) == 1 else Fresh()
    goals = [timeo(puzzle, toys[0], so_far)]
    for n, toy in enumerate(toys[1:], 2):
        time = Fresh()
        combined = minutes if n == len(toys) else Fresh()
        goals += timeo(puzzle, toy, time), combineo(so_far, time, combined)
        so_far = combined
    return lall(*goals)


COMBINED = Propagator("combineo", _revise_combined)

"""The steps behind `puzzle.chooseo` and `puzzle.combineo`, which the rules are written with."""

from collections.abc import Callable
from typing import Any

from ..logic.core.goals import Call, Stream, lall, streaming
from ..logic.core.terms import Fresh, Term
from ..logic.core.world import World
from ..logic.sequences import known_items
from ..logic.store.domains import Inconsistent
from ..logic.store.propagation import Propagator
from ..logic.subsets import each_split_of_size


@streaming
def choose(world: World, puzzle: Any, n: Term, *groups: Term) -> Stream:
    return each_split_of_size(world, puzzle.roster, n, *groups)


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

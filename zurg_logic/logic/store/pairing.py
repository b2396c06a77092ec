"""Making two groups equal. If there are several ways, each is a branch."""

from collections.abc import Iterator

from ..core.goals import SUCCEED, Call, Stream, streaming
from ..core.terms import Fresh, Term
from ..core.unify import Equation, bind
from ..core.world import World
from ..terms.groups import pairings, unifiers
from .propagation import Propagator, wait


def pair_up(
    u: Term, v: Term, world: World, undecided: list[Equation] | None
) -> Iterator[Equation] | None:
    """What unification is to solve in their place. None if they cannot be equal."""
    if u == v:
        return iter(())
    ways = pairings(u, v, world)
    if len(ways) < 2:
        return reversed(ways[0]) if ways else None
    if undecided is not None:
        undecided.append((u, v))
    else:
        # Unification cannot branch, so it leaves a constraint that wakes straight after it.
        alarm = Fresh()
        wait(_PAIRING, (u, v, alarm), world)
        bind(alarm, True, world)
    return iter(())


@streaming
def _each_way(world: World, u: Term, v: Term) -> Stream:
    for _ in unifiers([(u, v)], world):
        yield SUCCEED


_PAIRING = Propagator("eq", lambda world, u, v, alarm: Call(_each_way, (u, v), "eq"))

"""Of patterns that mirror one another, as those of toys with equal times do, one stands for all."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ..logic import Term, frozen, tick
from .hints import Hints, Moves
from .step_table import Path


class Mirror(NamedTuple):
    number: int  # of a pattern that was asked about
    turn: Callable[[Moves], Moves] = lambda moves: moves  # swaps the things that are alike

    def of(self, path: Path | None) -> Path | None:
        """From a path for the pattern that stood in, the path for this one."""
        tick()
        return path and Path(self.turn(path.moves), path.total)


class StandIn(NamedTuple):
    pattern: Term
    mirrors: list[Mirror]


def stand_ins(patterns: Sequence[Term], hints: Hints | None) -> list[list[StandIn]]:
    """In one list for each table: a table must tell apart the tied toys that its patterns name."""
    if not (hints and hints.symmetry):
        return [[StandIn(p, [Mirror(n)]) for n, p in enumerate(patterns)]] if patterns else []
    by_table: dict[Hashable, dict[Hashable, StandIn]] = {}
    for n, asked in enumerate(patterns):
        pattern, turn_back = hints.symmetry.representative(asked)
        same_table = by_table.setdefault(hints.alike_in(pattern), {})
        stand_in = same_table.setdefault(frozen(pattern), StandIn(pattern, []))
        stand_in.mirrors.append(Mirror(n, turn_back))
    return [list(same_table.values()) for same_table in by_table.values()]

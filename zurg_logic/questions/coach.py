"""Where a plan stands after some moves: what can come next, and when it was lost.

>>> from zurg_logic import ZURG, forward
>>> from .subject import as_paths
>>> coach = Coach(as_paths(ZURG), [forward("Buzz", "Rex")])
>>> coach.lost_at(), [(way.plans, way.best) for way in coach.ways_on()]
(1, [(0, 65), (0, 80)])
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf

from ..logic import (
    Bound,
    Number,
    Term,
    exact,
    fresh,
    if_cheap,
    resolve,
    solutions,
    variables,
)
from ..planning.census import Census
from ..planning.paths import Paths, Sought
from ..planning.shortest_path import quickest
from ..planning.step_table import Edge, Place
from ..planning.tally import Count
from ..planning.walks import walk_through


@dataclass(frozen=True)
class WayOn:
    """A legal move, and how many `plans` within the limit go on that way.

    `best` is the least total of a whole plan that does, whatever the limit. None if there is none.
    """

    move: Term
    plans: Count
    best: Number | None


class Coach:
    """It follows the moves as far as they go: to the end, to a refusal, or to one past the limit.

    Each method searches only for what it is asked, so a game can show the moves of a puzzle that
    is too large to solve.
    """

    def __init__(self, paths: Paths, moves: Sequence[Term]) -> None:
        self._paths, self._table = paths, paths.table
        self.walk = walk_through(paths.table, moves, inf if paths.limit is None else paths.limit)
        if self.walk.move:
            moves = moves[: self.walk.move if self.walk.fault == "limit" else self.walk.move - 1]
        edges = paths.table.edges_along(moves)
        self._places = [paths.table.start, *(edge.to for edge in edges)]
        self._clocks: list[Number] = [0, *accumulate(edge.cost for edge in edges)]

    def legal_moves(self) -> Iterator[Edge]:
        """One at a time, as there may be millions. A move that passes the limit is among them."""
        place, seen = self._places[-1], set()
        if self.walk.fault == "limit" or self._table.is_goal(place):
            return
        move, after = fresh(2)
        for world in solutions(self._table.rules.stepo(place.state, move, after)):
            edge = self._table.follow(place, resolve(move, world.bindings))
            if edge and id(edge) not in seen:  # the table keeps one edge for each move
                seen.add(id(edge))
                yield edge

    def ways_on(self) -> Iterator[WayOn]:
        for move, cost, to in self.legal_moves():
            clock = self._clocks[-1] + cost
            best = self._best_from(to, clock, inf)
            fits = best is not None and best <= self._paths.most
            plans = Census(self._table, self._paths.most - clock, to).count if fits else 0
            yield WayOn(move, plans, best)

    def lost_at(self) -> int | None:
        """The first move after which no plan within the limit was left: 0 if none ever was."""

        def is_lost(made: int) -> bool:
            return self.best_after(made, self._paths.most) is None

        last = len(self._places) - 1
        return bisect_left(range(last), True, key=is_lost) if is_lost(last) else None

    def best_after(self, made: int, limit: Bound = inf) -> Number | None:
        """The least total of a plan that begins with so many of the moves."""
        return self._best_from(self._places[made], self._clocks[made], limit)

    def _best_from(self, place: Place, clock: Number, limit: Bound) -> Number | None:
        rest = quickest(self._table, place, limit - clock)
        return None if rest is None else exact(clock + rest.total)


def losing_move(sought: Sought) -> int | None:
    """For a remark on a plan that is all known: its `lost_at`. None if that takes long."""
    if sought.unknowns or type(sought.plan) is not list or variables(sought.plan, {}):
        return None
    return if_cheap(lambda: Coach(sought.paths, sought.plan).lost_at())

"""Paths over any step relation: the best, the list, the count, and all of it as a goal.

>>> from zurg_logic import Facts
>>> from kanren import eq
>>> roado = Facts("roado", [("a", "ab", "b"), ("b", "bc", "c"), ("a", "ac", "c")])
>>> trips = Paths(roado, "a", lambda town: eq(town, "c"), limit=None)
>>> [plan.moves for plan in trips.plans()], trips.tally("ab").verdict
([('ac',), ('ab', 'bc')], 'may')
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from typing import Literal

from .completing import complete, match
from .counting import Census, Tally
from .errors import InputError
from .graph import CostRelation, Graph, Path, StepRelation
from .numbers import Bound, Number, exact
from .searching import quickest
from .store import primitive
from .terms import Goal, Term
from .unify import unifiable


class Paths:
    """The paths from `start` to the first state where `goal(state)` holds.

    step(before, move, after): a goal that gives known moves and states for a known `before`.
        From one state, a move leads to one state.
    cost(move, amount): a goal that gives each move one cost above zero. By default it is 1.
        A move with no cost cannot be made.
    limit: the most that a path may cost in all; "best" for the least that any does; or None.
    bound(state): a number never above the true cost from there to a goal. It only saves work.

    The table of steps lives as long as this object. Use each object from one thread.
    """

    def __init__(
        self,
        step: StepRelation,
        start: Term,
        goal: Callable[[Term], Goal],
        *,
        cost: CostRelation | None = None,
        limit: Bound | Literal["best"] | None = "best",
        bound: Callable[[Term], Bound] | None = None,
    ) -> None:
        if limit not in ("best", None, inf) and exact(limit) is None:
            raise InputError(f"the limit must be a number, 'best' or None, not {limit!r}")
        if not callable(goal):
            raise InputError(f"goal must be a function, as in lambda state: eq(state, {goal!r})")
        self._graph = Graph(step, goal, cost, bound)
        self._start, self._asked_limit = start, limit

    @cached_property
    def _limit(self) -> Bound:
        if self._asked_limit == "best":
            return -1 if (best := self.best()) is None else best  # -1: nothing fits
        return inf if (limit := exact(self._asked_limit)) is None else limit

    @cached_property
    def _census(self) -> Census:
        return Census(self._graph, self._graph.place(self._start), self._limit)

    def best(self) -> Number | None:
        """The least cost of any path, whatever the limit. None if there is no path."""
        best = quickest(self._graph, self._graph.place(self._start), inf)
        return best.total if best else None

    def plans(self) -> Iterator[Path]:
        """The paths, quickest first, each as `moves` and `total`."""
        return complete(self._graph, self._start, [], True, self._limit, None)

    def count(self) -> int:
        return self._census.count if self._limit >= 0 else 0

    def tally(self, move: Term) -> Tally:
        """How many paths hold a move. Give a move, a pattern with variables, or a function."""
        if not self.count():
            return Tally(0, 0, None, None)
        return self._census.tally(move if callable(move) else lambda m: unifiable(m, move))

    def patho(self, plan: Term, total: Term) -> Goal:
        """The goal: `plan`, which may be partly known, is a path, and it costs `total`."""
        return primitive(lambda s: match(self._graph, self._start, self._limit, plan, total, s))

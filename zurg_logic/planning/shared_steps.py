"""Steps that many puzzles have in common, as when only their costs differ, are asked for once."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from math import inf
from typing import TypeVar

from ..logic import Bound, CutOff, Term
from ..logic.trace.tracer import Frame
from .hints import Hints
from .rules import Rules, costs_one
from .step_table import Edge, Place, Price, StepTable

T = TypeVar("T")


class SharedSteps:
    """`rules` are given only what the puzzles have in common. `wanted_more` says if they missed it.

    Once they have, or have failed in any way, each table goes back to asking its own rules.
    """

    def __init__(self, rules: Rules, wanted_more: Callable[[], bool]) -> None:
        self._table = StepTable(replace(rules, costo=costs_one, bound=None))
        self._wanted_more = wanted_more
        self._is_sure = True
        self.prices: dict[Hashable, Price | None] = {}  # by the hints' `cost_key`

    def edges(self, state: Term) -> list[Edge] | None:
        return self._look_up(self._table.edges, state)

    def is_goal(self, state: Term) -> bool | None:
        return self._look_up(self._table.is_goal, state)

    def _look_up(self, question: Callable[[Place], T], state: Term) -> T | None:
        if not self._is_sure:
            return None
        try:
            answer = question(self._table.place(state))
        except CutOff:
            raise
        except Exception:  # a real fault is met again, and reported, with the whole puzzle
            self._is_sure = False
            return None
        self._is_sure = not (self._wanted_more() or self._table.is_order_sensitive)
        return answer if self._is_sure else None


class BorrowingTable(StepTable):
    """It asks its own rules only what a move costs, and not even that if the hints allow."""

    def __init__(self, rules: Rules, hints: Hints | None, shared: SharedSteps) -> None:
        super().__init__(rules, hints)
        self._shared = shared

    def test_goals(self, places: list[Place]) -> None:
        for place in places:
            place.is_goal = self._shared.is_goal(place.state)
        super().test_goals([place for place in places if place.is_goal is None])

    def edges(self, place: Place, frame: Frame | None = None, within: Bound = inf) -> list[Edge]:
        if place.edges is None and not (frame or self.symmetry):
            steps = self._shared.edges(place.state)
            if steps is not None:
                priced = ((self.price(move), self.place(to.state)) for move, _, to in steps)
                place.edges = self._edges(place.state, priced)
        return super().edges(place, frame, within)

    def _price(self, move: Term, frame: Frame | None) -> Price | None:
        """The first puzzle to need a price asks its `costo`, and the others reuse the answer."""
        if frame or not self.hints or self.rules.unknowns:
            return super()._price(move, frame)
        key, prices = self.hints.cost_key(move), self._shared.prices
        if key not in prices:
            prices[key] = super()._price(move, frame)
        price = prices[key]
        if price is None:
            return None
        return price._replace(move=move)  # an equal move may list its members in another order

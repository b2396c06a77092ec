"""The table of steps again, with each state paired with what a filter has seen on the way.

Its paths are those for which the filter holds, so every search and count works on it as it is.
"""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from ..logic import Bound, Frame, Number, Term, check_table
from .filters import Filter
from .hints import Moves
from .marks import Marker
from .step_table import Edge, Path, Place, StepTable


class _Past(NamedTuple):
    place: Place  # in the plain table
    marks: int  # of the filter's tests, by the moves so far
    spent: Number  # 0 if the filter cannot see it
    sample: Moves  # enough moves to give those marks


class ProductTable(StepTable):
    def __init__(self, table: StepTable, where: Filter) -> None:
        super().__init__(table.rules, table.hints)
        self._table, self._where = table, where
        self._past: dict[Place, _Past] = {}
        self._made_from: dict[Place, list[Edge]] = {}
        self._verdicts: dict[Hashable, bool] = {}
        self._marker = Marker(where.matcher)
        self._marks: dict[tuple[int, int], int] = {}  # by a move's id, and the marks before it

    @property
    def start(self) -> Place:
        return self._place(_Past(self._table.start, 0, 0, ()))

    @property
    def is_uniform(self) -> bool:
        return False  # the filter gives bounds

    def is_goal(self, place: Place) -> bool:
        if place.is_goal is None:
            inner, marks, spent, sample = self._past[place]
            if self._table.is_goal(inner) and (marks, spent) not in self._verdicts:
                self._verdicts[marks, spent] = self._where.holds_of(Path(sample, spent))
            place.is_goal = self._table.is_goal(inner) and self._verdicts[marks, spent]
        return place.is_goal

    def bound(self, place: Place, frame: Frame | None = None) -> Bound:
        if place.bound is None:
            inner, marks, *_ = self._past[place]
            place.bound = inf if marks & self._marker.fatal else self._table.bound(inner)
        return place.bound

    def edges(self, place: Place, frame: Frame | None = None, within: Bound = inf) -> list[Edge]:
        inner = self._past[place].place
        if self._table.is_goal(inner):
            return []  # the plan ends here, though the filter does not hold
        plain = self._table.edges(inner, frame, within)
        if self._made_from.get(place) is not plain or place.edges is None:
            place.edges, place.omitted = [self._onward(place, e) for e in plain], inner.omitted
            self._made_from[place] = plain
            self.size += len(plain)
            check_table(self._table.size + self.size)
        return place.edges

    def follow(self, place: Place, move: Term) -> Edge | None:
        edge = self._table.follow(self._past[place].place, move)
        return edge and self._onward(place, edge)

    def _onward(self, place: Place, edge: Edge) -> Edge:
        _, marks, spent, sample = self._past[place]
        move, cost, to = edge
        key = id(move), marks
        if key not in self._marks:
            self._marks[key] = self._marker.after(move, marks)
        new = self._marks[key]
        if self._where.sees_total:
            spent += cost
        if new != marks:
            sample += (move,)
        return Edge(move, cost, self._place(_Past(to, new, spent, sample)))

    def _place(self, past: _Past) -> Place:
        key = past.place, past.marks, past.spent
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = Place(past.place.state)
            self._past[place] = past
        return place

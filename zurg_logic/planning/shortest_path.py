"""One quickest path through the table of steps, by A* or breadth first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from ..logic import Bound, Number, Term, tick
from .step_table import Edge, Path, Place, StepsInto, StepTable


def quickest(table: StepTable, start: Place, limit: Bound) -> Path | None:
    """One quickest path, if it is within the limit. What the search learns raises the bounds."""
    if not start.quickest and table.bound(start) <= limit and table.bound(start) < inf:
        search = _breadth_first if table.is_uniform and not table.size else _a_star
        start.quickest = _proposed(table, start) or search(table, start, limit)
        if start.quickest:
            start.bound = start.quickest.total
    return start.quickest if start.quickest and start.quickest.total <= limit else None


def _proposed(table: StepTable, start: Place) -> Path | None:
    moves = table.hints.proposal() if table.hints and start is table.start else None
    edges = confirmed(table, moves) if moves else None
    return path_along(edges) if edges else None


def confirmed(table: StepTable, moves: Sequence[Term]) -> list[Edge] | None:
    """The steps of a plan, once the rules have accepted each move and its end."""
    edges = table.edges_along(moves)
    return edges if len(edges) == len(moves) and table.is_goal(edges[-1].to) else None


def path_along(edges: Sequence[Edge]) -> Path:
    return Path(tuple(edge.move for edge in edges), sum(edge.cost for edge in edges))


def unlinked(pairs: Any) -> list[Any]:
    """The items of a linked list."""
    items = []
    while pairs:
        item, pairs = pairs
        items.append(item)
    return items


class AStar:
    """The places that can be reached from a start, the most promising first.

    With `allows`, only the moves that pass that test are made.
    """

    def __init__(
        self, table: StepTable, start: Place, allows: Callable[[Term], bool] | None = None
    ) -> None:
        self._table, self._start, self._allows = table, start, allows
        self._came_from: dict[Place, tuple[Place, Edge]] = {}
        self.spent: dict[Place, Number] = {start: 0}  # on the quickest way there so far
        self.need = table.bound(start)  # a path that costs less lies in the places given so far

    def places(self, limit: Bound) -> Iterator[Place]:
        """It ends on any finite graph. A place comes again if a quicker way to it is found."""
        table, least, allows, age = self._table, self.spent, self._allows, count()
        # Among equally promising places, the one furthest along comes first.
        heap: list[tuple[Bound, Number, int, Place]] = [(self.need, 0, next(age), self._start)]
        while True:
            tick()
            self.need = max(self.need, heap[0][0]) if heap else inf
            if self.need > limit or self.need == inf:
                return
            _, negated, _, place = heappop(heap)
            spent = -negated
            if spent > least[place]:
                continue
            yield place
            for edge in table.exits(place):
                then = spent + edge.cost
                if then < least.get(edge.to, inf) and (allows is None or allows(edge.move)):
                    least[edge.to], self._came_from[edge.to] = then, (place, edge)
                    heappush(heap, (then + table.bound(edge.to), -then, next(age), edge.to))

    def first_path(self, limit: Bound) -> Path | None:
        goal = next(filter(self._table.is_goal, self.places(limit)), None)
        return path_along(self.edges_to(goal)) if goal else None

    def edges_to(self, place: Place) -> list[Edge]:
        edges = []
        while place in self._came_from:
            place, edge = self._came_from[place]
            edges.append(edge)
        return edges[::-1]


def backwards(
    goals: Iterable[Place], into: StepsInto
) -> tuple[dict[Place, Number], dict[Place, Edge]]:
    """By Dijkstra's method: the least cost from each place to a goal, and the step to take."""
    left: dict[Place, Number] = dict.fromkeys(goals, 0)
    onward: dict[Place, Edge] = {}
    age = count()
    heap: list[tuple[Number, int, Place]] = [(0, next(age), goal) for goal in left]
    while heap:
        tick()
        still, _, to = heappop(heap)
        if still > left[to]:
            continue
        for place, edge in into[to]:
            if edge.cost + still < left.get(place, inf):
                left[place], onward[place] = edge.cost + still, edge
                heappush(heap, (left[place], next(age), place))
    return left, onward


def _a_star(table: StepTable, start: Place, limit: Bound) -> Path | None:
    search = AStar(table, start)
    found = search.first_path(limit)
    need = found.total if found else search.need
    for place, spent in search.spent.items():  # a quicker way on would be one from the start
        place.bound = inf if need == inf else max(table.bound(place), need - spent)
    return found


def _breadth_first(table: StepTable, start: Place, limit: Bound) -> Path | None:
    """What A* finds where all costs are one and no bound is known yet, with no heap."""
    layers, seen = [[start]], {start}
    while layers[-1] and len(layers) - 1 <= limit:
        table.test_goals(layers[-1])
        if any(place.is_goal for place in layers[-1]):
            return _path_through(layers)
        table.expand(layers[-1])
        reached = (edge.to for place in layers[-1] for edge in place.edges or ())
        layers.append([place for place in dict.fromkeys(reached) if place not in seen])
        seen.update(layers[-1])
    need = len(layers) - 1 if layers[-1] else inf
    for spent, layer in enumerate(layers):
        for place in layer:
            place.bound = need - spent
    return None


def _path_through(layers: list[list[Place]]) -> Path:
    """The first path to a goal in the last layer. A place on no such path needs one move more."""
    onward: dict[Place, Any] = {}  # for a place on such a path, its first as a linked list of edges
    for left, layer in enumerate(reversed(layers)):
        nearer, onward = onward, {}
        for place in layer:
            if place.is_goal:
                onward[place] = None
            for edge in place.edges or ():
                if edge.to in nearer:
                    onward[place] = edge, nearer[edge.to]
                    break
            place.bound = left if place in onward else left + 1
    return path_along(unlinked(onward[layers[0][0]]))

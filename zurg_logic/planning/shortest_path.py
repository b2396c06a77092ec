"""One quickest path through the table of steps, by A*."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from ..logic.budget import tick
from ..logic.core.numbers import Bound, Number
from ..logic.core.terms import Term
from .step_table import Edge, Path, Place, StepTable


def quickest(table: StepTable, start: Place, limit: Bound) -> Path | None:
    """One quickest path, if it is within the limit. What the search learns raises the bounds."""
    if not start.quickest and table.bound(start) <= limit and table.bound(start) < inf:
        start.quickest = _proposed(table, start) or _a_star(table, start, limit)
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


def _a_star(table: StepTable, start: Place, limit: Bound) -> Path | None:
    """It ends on any finite graph."""
    least: dict[Place, Number] = {start: 0}
    came_from: dict[Place, tuple[Place, Edge]] = {}
    age, found = count(), None
    need = table.bound(start)  # no path from the start costs less
    # Among equally promising places, the one furthest along comes first.
    heap: list[tuple[Bound, Number, int, Place]] = [(need, 0, next(age), start)]
    while True:
        tick()
        need = max(need, heap[0][0]) if heap else inf
        if need > limit or need == inf:
            break
        _, negated, _, place = heappop(heap)
        spent = -negated
        if spent > least[place]:
            continue
        if table.is_goal(place):
            found, need = _path_to(place, came_from), spent
            break
        for edge in table.edges(place):
            then = spent + edge.cost
            if then < least.get(edge.to, inf):
                least[edge.to], came_from[edge.to] = then, (place, edge)
                heappush(heap, (then + table.bound(edge.to), -then, next(age), edge.to))
    for place, spent in least.items():  # a quicker way on from there would be one from the start
        place.bound = inf if need == inf else max(table.bound(place), need - spent)
    return found


def _path_to(place: Place, came_from: dict[Place, tuple[Place, Edge]]) -> Path:
    edges = []
    while place in came_from:
        place, edge = came_from[place]
        edges.append(edge)
    return path_along(edges[::-1])

"""When nothing will look at a plan, only its total matters, and a few paths stand for all."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, repeat
from math import inf
from operator import add, le

from .budget import check_table
from .graph import Graph, Path, Place
from .numbers import Bound, Number

UNSEEN = object()  # in a state: the variables whose values nothing will look at

Profile = tuple[Number, ...]  # a sum of `Graph.profile` over some moves


def representatives(graph: Graph, start: Place, limit: Bound, cheapest: bool) -> Iterator[Path]:
    """One path for each profile, quickest first. If `cheapest`, none that another undercuts."""
    profile = cache(lambda move: graph.profile(move, limit))
    reached: dict[Place, set[Profile]] = {}
    age = count(1)
    heap: list[tuple[Bound, int, Place, Path, Profile]] = [(0, 0, start, Path((), 0), ())]
    while heap:
        *_, place, path, spent = heappop(heap)
        others = reached.setdefault(place, set())
        if spent in others or (cheapest and any(all(map(le, other, spent)) for other in others)):
            continue
        others.add(spent)
        if graph.is_goal(place):
            yield path
            continue
        for move, cost, to in graph.edges(place):
            if (least := path.total + cost + graph.bound(to)) <= limit and least < inf:
                longer = Path((*path.moves, move), path.total + cost)
                then = tuple(map(add, profile(move), spent or repeat(0)))
                heappush(heap, (least, -(size := next(age)), to, longer, then))
                check_table(graph.size + size * (1 + len(then) / 20))

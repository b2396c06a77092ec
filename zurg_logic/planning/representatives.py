"""When nothing will look at a plan, only its total matters, and a few paths stand for all."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count, repeat
from math import inf
from operator import add, le

from ..logic.budget import check_table
from ..logic.core.numbers import Bound, Number
from .step_table import Edge, Path, Place, StepTable

Profile = tuple[Number, ...]  # what some moves cost, in each of several cases


def representatives(
    table: StepTable, limit: Bound, cheapest: bool, profile: Callable[[Edge], Profile]
) -> Iterator[Path]:
    """One path for each profile, quickest first. If `cheapest`, none that another undercuts."""
    found = beginnings(table, limit, cheapest, profile)
    return (path for place, path in found if table.is_goal(place))


def beginnings(
    table: StepTable, limit: Bound, cheapest: bool, profile: Callable[[Edge], Profile]
) -> Iterator[tuple[Place, Path]]:
    """The same for the paths from the start to each place."""
    start = table.start
    reached: dict[Place, set[Profile]] = {}
    age = count(1)
    heap: list[tuple[Bound, int, Place, Path, Profile]] = [(0, 0, start, Path((), 0), ())]
    while heap:
        *_, place, path, spent = heappop(heap)
        others = reached.setdefault(place, set())
        if spent in others or (cheapest and any(all(map(le, other, spent)) for other in others)):
            continue
        others.add(spent)
        yield place, path
        for edge in () if table.is_goal(place) else table.edges(place):
            move, cost, to = edge
            least = path.total + cost + table.bound(to)
            if least <= limit and least < inf:
                longer = Path((*path.moves, move), path.total + cost)
                then = tuple(map(add, profile(edge), spent or repeat(0)))
                size = next(age)
                heappush(heap, (least, -size, to, longer, then))
                check_table(table.size + size * (1 + len(then) / 20))

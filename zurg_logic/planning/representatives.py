"""When nothing will look at a plan, only its total matters, and a few paths stand for all."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, repeat
from math import inf
from operator import add, le

from ..logic import Bound, Number, check_table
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
    age = count(1)
    heap: list[tuple[Bound, int, Place, Profile]] = [(0, 0, table.start, ())]
    found: dict[Place, dict[Profile, Path]] = {table.start: {(): Path((), 0)}}
    while heap:
        *_, place, spent = heappop(heap)
        if cheapest and _is_undercut(spent, found[place]):
            continue
        path = found[place][spent]
        yield place, path
        for edge in table.exits(place):
            move, cost, to = edge
            least = path.total + cost + table.bound(to)
            if least > limit or least == inf:
                continue
            then = tuple(map(add, profile(edge), spent or repeat(0)))
            others = found.setdefault(to, {})
            if then in others or (cheapest and _is_undercut(then, others)):
                continue
            others[then] = Path((*path.moves, move), path.total + cost)
            size = next(age)
            heappush(heap, (least, -size, to, then))
            check_table(table.size + size * (1 + len(then) / 20))


def _is_undercut(profile: Profile, others: Iterable[Profile]) -> bool:
    return any(other != profile and all(map(le, other, profile)) for other in others)

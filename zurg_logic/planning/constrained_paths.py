"""The quickest plan of some kind, whatever the limit: with a move, without it, or by any goals.

Each function is given several kinds. It yields the number of a kind and its plan, or None if no
plan of any length is of that kind, as soon as that is certain. So a cut-off loses only the rest.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from math import inf
from operator import itemgetter

from ..logic import Bound, Term, check_table, unifiable
from .filters import Filter
from .paths import Paths
from .product_table import ProductTable
from .shortest_path import AStar, backwards, path_along, quickest
from .step_table import Edge, Path, Place, StepTable

Found = Iterator[tuple[int, Path | None]]

_LISTED_WEIGHT = 20  # trying one plan counts as so many entries of a table, so that listing ends


def quickest_where(paths: Paths, filters: Sequence[Filter]) -> Found:
    listed = {}
    for n, where in enumerate(filters):
        if paths.must_list or not where.can_be_counted:
            listed[n] = where
            continue
        table = ProductTable(paths.telling_apart(where.named_in({})).searched, where)
        yield n, quickest(table, table.start, min(paths.ceiling, where.greatest_total))
    if listed:
        most = max(where.greatest_total for where in listed.values())
        tests = {n: where.holds_of for n, where in listed.items()}
        yield from first_to_pass(paths.plans_within(most), tests)


def quickest_without(paths: Paths, patterns: Sequence[Term]) -> Found:
    if paths.must_list:
        tests = {n: partial(_lacks, pattern) for n, pattern in enumerate(patterns)}
        yield from first_to_pass(paths.plans_within(inf), tests)
        return
    table = paths.searched
    for n, pattern in enumerate(patterns):
        yield n, AStar(table, table.start, _all_but(pattern)).first_path(paths.ceiling)


def quickest_with(paths: Paths, patterns: Sequence[Term]) -> Found:
    """The quickest plan through a step is the quickest way to it, and the quickest way on from it.

    So one pass forwards and one backwards serve all the patterns.
    """
    if paths.must_list:
        tests = {n: partial(_has, pattern) for n, pattern in enumerate(patterns)}
        yield from first_to_pass(paths.plans_within(inf), tests)
        return
    table, open_kinds = paths.searched, dict(enumerate(patterns))
    forwards = AStar(table, table.start)
    for places, is_all in _growing(forwards.places(paths.ceiling)):
        through = _quickest_through_each_move(table, forwards, places)
        for n, pattern in list(open_kinds.items()):
            path = next((path for move, path in through if unifiable(pattern, move)), None)
            # Any plan that costs less than `need` lies in the places that have been seen.
            if is_all or (path and path.total <= forwards.need):
                del open_kinds[n]
                yield n, path
        if not open_kinds:
            return


def first_to_pass(plans: Iterable[Path], kinds: Mapping[int, Callable[[Path], bool]]) -> Found:
    """For the kinds that no table can hold: each plan is tried in turn."""
    tests, tried = dict(kinds), count()
    for path in plans:
        for n, passes in list(tests.items()):
            check_table(next(tried) * _LISTED_WEIGHT)
            if passes(path):
                del tests[n]
                yield n, path
        if not tests:
            return
    for n in tests:
        yield n, None


def _growing(places: Iterator[Place]) -> Iterator[tuple[list[Place], bool]]:
    """The places so far, each time that they have doubled. A table may have no end."""
    seen: dict[Place, None] = {}
    enough = 64
    for place in places:
        if len(seen) >= enough:
            yield list(seen), False
            enough *= 2
        seen[place] = None
    yield list(seen), True


def _quickest_through_each_move(
    table: StepTable, forwards: AStar, places: list[Place]
) -> list[tuple[Term, Path]]:
    """Among those places, and quickest first."""
    into = table.steps_into(places)
    left, onward = backwards(filter(table.is_goal, places), into)

    best: dict[int, tuple[Bound, Place, Edge]] = {}  # by id, as a table has one object for a move
    for to, still in left.items():
        for place, edge in into[to]:
            total = forwards.spent[place] + edge.cost + still
            if id(edge.move) not in best or total < best[id(edge.move)][0]:
                best[id(edge.move)] = total, place, edge

    found = []
    for _, place, edge in sorted(best.values(), key=itemgetter(0)):
        edges = [*forwards.edges_to(place), edge]
        while edges[-1].to in onward:
            edges.append(onward[edges[-1].to])
        found.append((edge.move, path_along(edges)))
    return found


def _all_but(pattern: Term) -> Callable[[Term], bool]:
    allowed: dict[int, bool] = {}  # by id, again

    def allows(move: Term) -> bool:
        if id(move) not in allowed:
            allowed[id(move)] = not unifiable(pattern, move)
        return allowed[id(move)]

    return allows


def _has(pattern: Term, path: Path) -> bool:
    return any(unifiable(pattern, move) for move in path.moves)


def _lacks(pattern: Term, path: Path) -> bool:
    return not _has(pattern, path)

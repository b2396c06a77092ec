"""The plans that begin in some way, quickest first."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from ..logic import Bound, Frame, Number, Term, check_table, tick, variables
from .enumeration import blind, quickest_first, record_pruned, record_visit
from .hints import Moves
from .shortest_path import quickest, unlinked
from .step_table import Edge, Path, Place, StepTable


def paths_like(
    table: StepTable, first: list[Term], is_open: bool, limit: Bound, frame: Frame | None = None
) -> Iterator[Path]:
    """The paths that begin with moves like `first`, and go on after them only if `is_open`.

    A heap holds beginnings, by the least they can come to, and the next path of each whole one.
    """
    asked: dict[tuple[Place, int], list[Edge]] = {}
    age = count()
    heap: list[Any] = [(0, 0, next(age), (table.start, 0, None, frame))]
    while heap:
        check_table(table.size + len(heap))
        least, negated, _, entry = heappop(heap)
        if type(entry[0]) is Path:
            yield entry[0]
            rest: Iterator[Path] = entry[1]
        else:
            place, spent, made, frame = entry  # `made` is a linked list of moves, latest first
            n = -negated  # moves so far: among equals, the longest beginning comes first
            last_move = made[:1] if made else ()
            rest = iter(())
            if n == len(first) and is_open:
                frame = record_visit(frame, "visit", last_move, place, spent) if n else frame
                rest = _onward(table, place, _unlinked(made), spent, limit, frame)
            elif table.is_goal(place):
                if n == len(first):
                    record_visit(frame, "arrived", last_move, place, spent)
                    rest = iter([Path(_unlinked(made), spent)])
            elif n < len(first):
                frame = record_visit(frame, "visit", last_move, place, spent)
                if (place, n) not in asked:
                    asked[place, n] = _steps_like(table, place, first[n], frame)
                choices = asked[place, n]
                for move, cost, to in choices:
                    # With no choice to make, a bound would only cost time.
                    ahead = table.bound(to, frame) if len(choices) > 1 else 0
                    then = spent + cost
                    if then + ahead > limit:
                        record_pruned(frame, move, to, then, ahead, limit)
                    else:
                        longer = to, then, (move, made), frame
                        heappush(heap, (max(least, then + ahead), -n - 1, next(age), longer))
        if not heap:  # nothing is left to compare with, so look for no path before it is wanted
            yield from rest
        elif path := next(rest, None):
            heappush(heap, (path.total, -len(first) - 1, next(age), (path, rest)))


def _steps_like(table: StepTable, place: Place, move: Term, frame: Frame | None) -> list[Edge]:
    if frame or variables(move, {}):
        return table.ask(place.state, move, frame)
    edge = table.follow(place, move)
    return [edge] if edge else []


def _unlinked(made: Any) -> Moves:
    return tuple(reversed(unlinked(made)))


def _onward(
    table: StepTable, place: Place, made: Moves, spent: Number, limit: Bound, frame: Frame | None
) -> Iterator[Path]:
    """The quickest is at hand once the best time is known. A trace shows the search instead."""
    given = None
    if not frame:
        best = quickest(table, place, limit - spent)
        if best is None:
            return
        yield Path((*made, *best.moves), spent + best.total)
        given = best.moves
    if frame and frame.tracer.order != "quickest":
        paths = blind(table, place, spent, limit, frame)
    else:
        paths = quickest_first(table, place, spent, limit, frame)
    for moves, total in paths:
        for mirror in table.symmetry.mirrors(place.state, moves) if table.symmetry else [moves]:
            tick()
            if mirror == given and table.key(mirror) == table.key(given):
                given = None
            else:
                yield Path((*made, *mirror), total)

"""Walking through a given plan, to see how far it gets."""

from collections.abc import Sequence
from math import inf
from typing import Literal, NamedTuple

from ..logic.budget import Budget, tick
from ..logic.core.errors import CutOff
from ..logic.core.numbers import Bound, Number, exact
from ..logic.core.terms import Term, variables
from ..logic.printer import Printer, written
from ..logic.trace.events import Event
from .prefix_search import paths_like
from .step_table import StepTable

_MOST_STEPS = 200_000  # of a search with no limit, which may have no end


class Walk(NamedTuple):
    fault: Literal["ended", "rules", "limit", "unfinished"] | None
    total: Number
    move: int | None  # the number of the move at fault
    state: Term  # from which that move is made, or in which the plan ends


def walk_through(table: StepTable, moves: Sequence[Term], limit: Bound = inf) -> Walk:
    place = table.start
    total: Number = 0
    for number, move in enumerate(moves, 1):
        if table.is_goal(place):
            return Walk("ended", total, number, place.state)
        edge = table.follow(place, move)
        if edge is None:
            return Walk("rules", total, number, place.state)
        total = exact(total + edge.cost) or 0
        if total > limit:
            return Walk("limit", total, number, place.state)
        place = edge.to
    return Walk(None if table.is_goal(place) else "unfinished", total, None, place.state)


def why_no_path(
    table: StepTable, first: list[Term], is_open: bool, limit: Bound, most: Bound
) -> Event:
    """Why no more paths begin with moves like `first`. An event with no note blames the limit.

    `most` is the most that the total may be.
    """
    known = next((n for n, move in enumerate(first) if variables(move, {})), len(first))
    walk = walk_through(table, first[:known])
    if walk.fault == "rules":
        return Event("verdict", note=f"the rules refuse move {walk.move}", progress=walk.move or 0)
    if walk.fault == "ended" or (walk.fault is None and known < len(first)):
        return Event("verdict", note=f"the end is reached before move {walk.move or known + 1}")
    if walk.fault == "unfinished" and known == len(first) and not is_open:
        return Event("verdict", note=f"the plan stops at {Printer()(walk.state)}, short of the end")
    try:
        with Budget(steps=_MOST_STEPS):
            best = next(paths_like(table, first, is_open, inf), None)
    except CutOff:
        tick(0)  # unless it was the caller's budget that ran out
        return Event("verdict", note=f"no such plan has a total within {written(min(limit, most))}")
    if best is None:
        return Event("verdict", note="the rules allow no such plan, whatever the limit")
    if best.total > limit:
        return Event("verdict", least=best.total, limit=limit)
    return Event("verdict", note=f"no such plan has that total. The least is {written(best.total)}")

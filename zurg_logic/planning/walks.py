"""Walking through a given plan, to see how far it gets."""

from collections.abc import Sequence
from math import inf
from typing import Literal, NamedTuple

from ..logic import Bound, Event, Number, Printer, Term, exact, is_var, unroll, variables
from .step_table import StepTable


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


def fault_in(table: StepTable, plan: Term) -> Event | None:
    """What is wrong with the known moves with which a plan begins, whatever they cost."""
    first, tail = unroll(plan, {})
    if not (is_var(tail) or isinstance(tail, list | tuple)):
        return Event("verdict", note="a plan is a list of moves")
    known = next((n for n, move in enumerate(first) if variables(move, {})), len(first))
    walk = walk_through(table, first[:known])
    if walk.fault == "rules":
        return Event("verdict", note=f"the rules refuse move {walk.move}", progress=walk.move or 0)
    if walk.fault == "ended" or (walk.fault is None and known < len(first)):
        return Event("verdict", note=f"the end is reached before move {walk.move or known + 1}")
    if walk.fault == "unfinished" and known == len(first) and not is_var(tail):
        return Event("verdict", note=f"the plan stops at {Printer()(walk.state)}, short of the end")
    return None

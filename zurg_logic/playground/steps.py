"""A plan's moves and states as data, which the page lays out to fit its width."""

from itertools import accumulate
from typing import Any

from ..logic import Term, listed, written
from ..planning.paths import Paths
from ..planning.results import Plan
from ..views.text.plans import state_lines

_MOST_NAMED = 10  # toys on a bank


def steps_of(plan: Plan, paths: Paths) -> list[dict[str, Any]]:
    """The start, and then each move with the state that it leads to."""
    moves = ["start", *map(paths.wording.printer(), plan.moves)]
    costs = ["", *map(written, plan.times)]
    totals = map(written, accumulate(plan.times, initial=0))
    return [
        {"move": move, "cost": cost, "total": total, "state": _state(plan, state)}
        for move, cost, total, state in zip(moves, costs, totals, plan.states, strict=True)
    ]


def _state(plan: Plan, state: Term) -> str:
    if not plan.puzzle:
        return "\n".join(state_lines(state, plan.draw or plan.printer()))
    on_left = set(state.left)
    left = [toy for toy in plan.puzzle.toys if toy in on_left]
    right = [toy for toy in plan.puzzle.toys if toy not in on_left]
    return " | ".join(listed(bank or ["nobody"], _MOST_NAMED) for bank in (left, right))

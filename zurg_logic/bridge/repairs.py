"""Why there is no plan, and the least single changes that give one.

>>> [repair.description for repair in why_not(ZURG.replace(limit=59)).repairs][:2]
['a battery of 60, 1 more', 'Buzz at 4, faster by 1']
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from ..logic.errors import gather
from ..logic.numbers import written
from .margins import slowest_times, with_time
from .puzzle import ZURG, Puzzle
from .results import Plan, Repair, WhyNot
from .solving import solve
from .spelling import listed, spell_pattern

_MOST_TERMS = 15  # of a sum that is written out


def why_not(puzzle: Puzzle = ZURG) -> WhyNot:
    """What the best plan needs, and each repair with the plan that confirms it."""
    puzzle.require_known_times("why-not")
    best = _first_plan(puzzle.replace(limit="best"))
    if best is None:
        limit = None if puzzle.limit == "best" else puzzle.limit
        return WhyNot(False, None, None, _impasse(puzzle), tuple(_looser_rules(puzzle)), limit)
    limit = best.total if puzzle.limit == "best" else puzzle.limit
    if limit is None or best.total <= limit:
        reason = f"A plan exists: the best takes {written(best.total)}."
        return WhyNot(True, best.total, best, reason, (), limit)
    short = written(best.total - limit)
    reason = (
        f"The best plan needs {written(best.total)}, which is {short} over the limit of "
        f"{written(limit)}: {_sum(best)}."
    )
    battery = f"a battery of {written(best.total)}, {short} more"
    longer = Repair("limit", None, best.total, battery, best)
    result = partial(WhyNot, False, best.total, best, reason, limit=limit)
    repairs = chain([longer], _faster_toys(puzzle), _looser_rules(puzzle))
    return result(gather(repairs, keep=lambda some: (result(some),)))


def _first_plan(puzzle: Puzzle) -> Plan | None:
    return next(solve(puzzle), None)


def _sum(plan: Plan) -> str:
    terms = [
        f"{written(time)} ({listed(move.toys)} {move.direction})"
        for move, time in zip(plan.moves, plan.times, strict=True)
    ]
    if len(terms) > _MOST_TERMS:
        rest = written(sum(plan.times[_MOST_TERMS:]))
        terms[_MOST_TERMS:] = [f"{rest} ({len(terms) - _MOST_TERMS:,} more moves)"]
    return f"{' + '.join(terms)} = {written(plan.total)}"


def _impasse(puzzle: Puzzle) -> str:
    if puzzle.capacity == 1 and len(puzzle.toys) > 1:
        cause = "the bridge holds one, so whoever crosses must bring the flashlight back"
    else:
        cause = "every way across needs a forbidden move"
    return f"No battery is enough: {cause}."


def _faster_toys(puzzle: Puzzle) -> Iterator[Repair]:
    for toy, time in slowest_times(puzzle):
        if time and (plan := _first_plan(with_time(puzzle, toy, time))):
            text = f"{toy} at {written(time)}, faster by {written(puzzle.toys[toy] - time)}"
            yield Repair("time", toy, time, text, plan)


def _looser_rules(puzzle: Puzzle) -> Iterator[Repair]:
    def plan_with(**change: Any) -> Plan | None:
        # The best plan is enough, and free moves need some limit.
        return _first_plan(puzzle.replace(limit=limit, **change))

    limit = "best" if puzzle.limit is None else puzzle.limit
    wider = range(puzzle.capacity + 1, len(puzzle.toys) + 1)
    if wider and plan_with(capacity=wider[-1]):
        capacity, plan = next((c, p) for c in wider if (p := plan_with(capacity=c)))
        yield Repair("capacity", None, capacity, f"a bridge that holds {capacity}", plan)
    for i, pattern in enumerate(puzzle.forbid):
        if freed := plan_with(forbid=puzzle.forbid[:i] + puzzle.forbid[i + 1 :]):
            text = spell_pattern(puzzle, pattern)
            yield Repair("forbid", None, text, f"allowing {text}", freed)
    if puzzle.forbid and puzzle.moves == "classic" and (freed := plan_with(moves="free")):
        yield Repair("moves", None, "free", "free moves", freed)

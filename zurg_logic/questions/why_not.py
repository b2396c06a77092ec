"""Why is there no plan, and what is the least change that gives one?

>>> [repair.description for repair in why_not(ZURG.replace(limit=59)).repairs][:2]
['a battery of 60, 1 more', 'Buzz at 4, faster by 1']
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from ..bridge.puzzle import ZURG
from ..bridge.slowest_times import is_sampled
from ..language import Relations, Where
from ..logic import Number, gather, written
from ..planning.paths import Paths
from ..planning.results import Plan
from .selection import selected
from .subject import Subject, with_known_costs

_MOST_TERMS = 15  # of a sum that is written out


@dataclass(frozen=True)
class Repair:
    """One change that allows `plan`. `value` is the new setting, or the pattern to drop."""

    kind: str  # limit, time, capacity, moves, forbid or avoid
    toy: str | None
    value: Number | str
    description: str
    plan: Plan


@dataclass(frozen=True)
class WhyNot:
    """`plan` is a best plan, whether or not it fits. If it is `possible`, nothing needs repair.

    If `sampled`, not every time was tried, so a repair of a time may be missing.
    """

    possible: bool
    best: Number | None
    plan: Plan | None
    reason: str
    repairs: tuple[Repair, ...]
    limit: Number | None
    sampled: bool = field(default=False, repr=False)


def why_not(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> WhyNot:
    """What the best plan needs, and each repair with the plan that confirms it."""
    paths = selected(with_known_costs(puzzle, "why-not"), where, relations)
    best, limit = _first_plan(paths.replace(limit="best")), paths.limit
    sampled = is_sampled(paths)
    if best is None:
        repairs = tuple(_repairs(paths, has_any_plan=False))
        reason = _impasse(paths, repairs)
        return WhyNot(False, None, None, reason, repairs, limit, sampled)
    such = " that passes the filter" if paths.where else ""
    if limit is None or best.total <= limit:
        reason = f"A plan{such} exists: the best takes {written(best.total)}."
        return WhyNot(True, best.total, best, reason, (), limit)
    short = written(best.total - limit)
    reason = (
        f"The best plan{such} needs {written(best.total)}, which is {short} over the limit of "
        f"{written(limit)}: {_sum(paths, best)}."
    )
    more = f"a {paths.wording.limit_name} of {written(best.total)}, {short} more"
    longer = Repair("limit", None, best.total, more, best)
    result = partial(WhyNot, False, best.total, best, reason, limit=limit, sampled=sampled)
    found = chain([longer], _repairs(paths, has_any_plan=True))
    return result(gather(found, keep=lambda some: (result(some),)))


def _repairs(paths: Paths, has_any_plan: bool) -> Iterator[Repair]:
    for change in paths.variations.repairs(paths, has_any_plan):
        plan = _first_plan(change.paths)
        if plan:
            yield Repair(change.kind, change.toy, change.value, change.description, plan)


def _first_plan(paths: Paths) -> Plan | None:
    return next(map(paths.timed, paths.plans()), None)


def _sum(paths: Paths, plan: Plan) -> str:
    shown = zip(plan.moves[:_MOST_TERMS], plan.times, strict=False)
    terms = [f"{written(time)} ({paths.wording.move(move, plan)})" for move, time in shown]
    rest = plan.times[_MOST_TERMS:]
    if rest:
        terms.append(f"{written(sum(rest))} ({len(rest):,} more moves)")
    return f"{' + '.join(terms)} = {written(plan.total)}"


def _impasse(paths: Paths, repairs: tuple[Repair, ...]) -> str:
    """The rules say which it is: there is a way once nothing is forbidden, or there is none."""
    way = "way that passes the filter" if paths.where else "way across"
    needs = []
    if paths.restrictions.forbid:
        needs.append("a forbidden move")
    if paths.restrictions.avoid:
        needs.append("a state to be avoided")
    is_freed = any(repair.kind in ("forbid", "avoid") for repair in repairs)
    if is_freed or (needs and paths.replace(forbid=[], avoid=[]).best() is not None):
        cause = f"every {way} needs {' or '.join(needs)}"
    elif paths.where and paths.with_parts(where=None).best() is not None:
        cause = "no plan of any length passes the filter"
    else:
        cause = paths.wording.impasse()
    return f"No {paths.wording.limit_name} is enough: {cause}."

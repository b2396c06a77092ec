"""In how many ways?

>>> count(ZURG), [group.count for group in count_by(ZURG.replace(limit=65), "total").groups]
(2, [2, 6])
"""

from collections.abc import Sequence

from ..bridge.puzzle import ZURG
from ..language import Relations, Where
from ..logic import InputError
from ..planning.answer_counts import answer_counts
from ..planning.results import GroupCount, Groups
from ..planning.tally import Count
from .selection import selected
from .subject import Subject, with_known_costs


def count(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> Count:
    """How many plans fit the limit. They are counted, not listed, where the goals allow it.

    It is `math.inf` if there is no end to them.
    """
    return selected(with_known_costs(puzzle, "count"), where, relations).count()


def count_by(
    puzzle: Subject,
    by: str | Sequence[str],
    *,
    where: Where = None,
    relations: Relations | None = None,
) -> Groups:
    """A count for each value of "total", or of variables in `where`. A plan can be in several."""
    # A plain count starts sooner without the query language.
    from ..language.plan_goals import read_filter
    from .vocabulary import vocabulary

    paths = with_known_costs(puzzle, "count")
    names = by.replace(",", " ").split() if isinstance(by, str) else by
    if not names:
        raise InputError("name what to count by: total, or a variable of the filter")
    asked = read_filter(vocabulary(paths, relations), where, names).over(paths.moves)
    chosen = paths.selecting(asked.for_any_answer())
    if not chosen.count():
        return Groups(0, (), chosen.limit)
    rows = answer_counts(paths.with_parts(limit=chosen.reach), asked)
    groups = (GroupCount(dict(zip(asked.shown, row, strict=True)), t.plans) for row, t in rows)
    return Groups(chosen.count(), tuple(groups), chosen.limit)

"""How do they cross?

>>> next(solve(ZURG)).total, best_time(ZURG.replace(capacity=3))
(60, 40)
"""

from collections.abc import Iterator

from ..bridge.puzzle import ZURG
from ..language import Relations, Where
from ..logic import Number, exact
from ..planning.results import Plan
from .selection import selected
from .subject import Subject, with_known_costs


def solve(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> Iterator[Plan]:
    """The plans within the limit, quickest first. Each is found when it is asked for.

    `where` keeps only those for which some goals about `plan` and `total` hold.
    """
    paths = selected(with_known_costs(puzzle, "solve"), where, relations)
    return map(paths.timed, paths.plans())


def best_time(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> Number | None:
    """The least cost of any plan, whatever the limit. None if there is no plan."""
    return exact(selected(with_known_costs(puzzle, "the best time"), where, relations).best())

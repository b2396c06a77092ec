"""The forward questions.

>>> next(solve(ZURG)).total, count(ZURG), best_time(ZURG.replace(capacity=3))
(60, 2, 40)
"""

from collections.abc import Iterator

from ..logic.numbers import Number, exact
from .puzzle import ZURG, Puzzle
from .results import Plan
from .rules import escapes


def solve(puzzle: Puzzle = ZURG) -> Iterator[Plan]:
    """The plans within the limit, quickest first. Each is found when it is asked for."""
    puzzle.require_known_times("solve")
    paths = escapes(puzzle)
    return map(paths.timed, paths.plans())


def count(puzzle: Puzzle = ZURG) -> int:
    """How many plans fit the limit. They are counted, not listed."""
    puzzle.require_known_times("count")
    return escapes(puzzle).count()


def best_time(puzzle: Puzzle = ZURG) -> Number | None:
    """The least time in which all can cross, whatever the limit. None if they cannot."""
    puzzle.require_known_times("the best time")
    return exact(escapes(puzzle).best())


def with_best_resolved(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a number in place of the limit "best", where there is such a number."""
    best = best_time(puzzle) if puzzle.limit == "best" and not puzzle.unknown else None
    return puzzle if best is None else puzzle.replace(limit=best)

"""One question for each value of the times that are given as ranges.

>>> from zurg_logic import ZURG, count
>>> slower = ZURG.replace(toys={**ZURG.toys, "Hamm": range(25, 27)})
>>> [(times, count(case)) for times, case in cases(slower)]
[({'Hamm': 25}, 2), ({'Hamm': 26}, 0)]
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import TypeVar

from ..bridge.puzzle import Puzzle
from ..logic.core.errors import InputError
from ..planning.paths import Paths
from .subject import as_paths

MAX_CASES = 10_000
S = TypeVar("S", Puzzle, Paths)


def cases(puzzle: S) -> Iterator[tuple[dict[str, int], S]]:
    """Each choice of those times, and the puzzle with them. The last toy's changes fastest."""
    paths = as_paths(puzzle)
    ranges = paths.variations.ranges()
    if prod(each.stop - each.start for each in ranges.values()) > MAX_CASES:
        raise InputError(
            f"the ranges give more cases than the limit of {MAX_CASES:,}: narrow them, "
            "or ask `zurg query` or `zurg slack` for the time"
        )

    def case(times: dict[str, int]) -> S:
        return puzzle.replace(toys={**paths.puzzle.toys, **times}) if times else puzzle

    choices = (dict(zip(ranges, times, strict=True)) for times in product(*ranges.values()))
    return ((times, case(times)) for times in choices)

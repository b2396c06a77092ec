"""One question for each value of the times, limits and capacities that are given as ranges.

>>> from zurg_logic import ZURG, count
>>> slower = ZURG.replace(toys={**ZURG.toys, "Hamm": range(25, 27)})
>>> [(times, count(case)) for times, case in cases(slower)]
[({'Hamm': 25}, 2), ({'Hamm': 26}, 0)]
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, TypeVar

from ..bridge.puzzle import Puzzle
from ..logic.core.errors import InputError
from ..planning.paths import Paths
from .subject import as_paths

MAX_CASES = 10_000
S = TypeVar("S", Puzzle, Paths)


def has_cases(paths: Paths) -> bool:
    return bool(paths.ranges or paths.variations.ranges())


def cases(
    puzzle: S, *, limit: range | None = None, capacity: range | None = None
) -> Iterator[tuple[dict[str, int], S]]:
    """Each choice of those times, and the puzzle with them.

    The last toy's time changes faster than the others', then the capacity, and the limit fastest.
    """
    paths = as_paths(puzzle)
    ranges: dict[str, range] = paths.variations.ranges()
    settings: dict[str, range] = {}
    for name, values in ("capacity", capacity), ("limit", limit):
        if values is not None and not isinstance(values, range):
            raise InputError(f"{name} must be a range, not {values!r:.80}")
        if values is not None or name in paths.ranges:
            settings[name] = paths.ranges[name] if values is None else values
    if "capacity" in settings and paths.puzzle is None:
        raise InputError("a capacity is about toys, and these rules have none")
    every = [*ranges.values(), *settings.values()]
    if prod(len(each[: MAX_CASES + 1]) for each in every) > MAX_CASES:
        advice = ", or ask `zurg query` or `zurg slack` for the time" if ranges else ""
        raise InputError(
            f"the ranges give more cases than the limit of {MAX_CASES:,}: narrow them{advice}"
        )
    plain: Any = paths.with_parts(ranges={}) if paths.ranges else puzzle

    def case(values: tuple[int, ...]) -> tuple[dict[str, int], S]:
        times = dict(zip(ranges, values, strict=False))
        changes: dict[str, Any] = dict(zip(settings, values[len(ranges) :], strict=True))
        if times:
            changes["toys"] = {**paths.puzzle.toys, **times}
        changed = plain.replace(**changes) if changes else plain
        return times, paths.variations.sharing_steps(changed) if type(changed) is Paths else changed

    return map(case, product(*every))

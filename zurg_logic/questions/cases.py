"""One question for each value of the times, limits and capacities that are given as ranges.

>>> from zurg_logic import ZURG, count
>>> slower = ZURG.replace(toys={**ZURG.toys, "Hamm": range(25, 27)})
>>> [(times, count(case)) for times, case in cases(slower)]
[({'Hamm': 25}, 2), ({'Hamm': 26}, 0)]
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, TypeVar, cast

from ..bridge.puzzle import Puzzle
from ..logic import InputError
from ..planning.paths import Paths
from .subject import as_paths

MAX_CASES = 10_000
S = TypeVar("S", Puzzle, Paths)
Ranges = dict[str, range]  # by the name of a toy or a setting


def has_cases(paths: Paths) -> bool:
    return bool(paths.ranges or paths.variations.ranges())


def first_case(paths: Paths) -> Paths:
    """To read text against: that may run the rules, which must not get a range as a time."""
    times = {toy: values[0] for toy, values in paths.variations.ranges().items()}
    return paths.replace(toys=paths.puzzle.toys | times) if times else paths


def cases(
    puzzle: S, *, limit: range | None = None, capacity: range | None = None
) -> Iterator[tuple[dict[str, int], S]]:
    """Each choice of those times, and the puzzle with them.

    The last toy's time changes faster than the others', then the capacity, and the limit fastest.
    """
    paths = as_paths(puzzle)
    time_ranges = paths.variations.ranges()
    settings = _setting_ranges(paths, limit, capacity)
    _refuse_too_many(time_ranges, settings)
    plain: Any = paths.with_parts(ranges={}) if paths.ranges else puzzle

    def case(times: dict[str, int], changes: dict[str, Any]) -> S:
        if times:
            changes["toys"] = {**paths.puzzle.toys, **times}
        return cast(S, plain.replace(**changes) if changes else plain)

    return (
        (times, case(times, changes))
        for times in _choices(time_ranges)
        for changes in _choices(settings)
    )


def _setting_ranges(paths: Paths, limit: range | None, capacity: range | None) -> Ranges:
    """A range that is given wins over one from the options."""
    ranges = {}
    for name, values in ("capacity", capacity), ("limit", limit):
        if values is None:
            values = paths.ranges.get(name)
        elif not isinstance(values, range):
            raise InputError(f"{name} must be a range, not {values!r:.80}")
        if values is not None:
            ranges[name] = values
    if "capacity" in ranges and paths.puzzle is None:
        raise InputError("a capacity is about toys, and these rules have none")
    return ranges


def _refuse_too_many(times: Ranges, settings: Ranges) -> None:
    # A range is cut short first, since Python cannot take the length of a huge one.
    lengths = (len(each[: MAX_CASES + 1]) for each in [*times.values(), *settings.values()])
    if prod(lengths) > MAX_CASES:
        advice = ", or ask `zurg query` or `zurg slack` for the time" if times else ""
        raise InputError(
            f"the ranges give more cases than the limit of {MAX_CASES:,}: narrow them{advice}"
        )


def _choices(ranges: Ranges) -> Iterator[dict[str, int]]:
    """Each way to take one value from every range."""
    for values in product(*ranges.values()):
        yield dict(zip(ranges, values, strict=True))

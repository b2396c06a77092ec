"""How slow one toy may be, with the others unchanged. Times are tried in whole units.

The unit is the last decimal place that the puzzle uses.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import inf, lcm
from typing import Any

from ..logic import Bound, Number, decimal_places, exact
from ..planning.paths import Paths

_MOST_TRIED = 200  # times for one toy. With more, some are tried, and the rest is by halves
_SAMPLES = 16
_FAR = 2**20  # times the limit: a toy that may be this slow is taken to have no slowest time

Fits = Callable[[int], bool]


def slowest(paths: Paths, toy: str, below: Bound = inf) -> Bound | None:
    """The greatest time for the toy with which there is a plan, of those below some time."""
    limit, times, scale = paths.limit or 0, paths.puzzle.toys, units_per_minute(paths)
    hints: Any = paths.hints  # the bridge's, if any
    fits = partial(_fits, paths, toy, scale)

    if slower_never_helps(paths) and not paths.puzzle.start:  # and all must cross
        others = [int(time * scale) for name, time in times.items() if name != toy]
        top = hints.slowest_possible(others, int(limit * scale))
        units = top if not top or fits(top) else _last_to_fit(fits, 0, top)
        return exact(Fraction(units, scale)) or None

    known = [int(time * scale) for time in times.values()]
    top = _most_units(paths) + 1 if below == inf else int(below * scale) - 1
    if below == inf and fits(top):
        if fits(top * _FAR):
            return inf
        units = _last_to_fit(fits, top, top * _FAR)
    else:
        units = _from_the_top(fits, top, known)
    return exact(Fraction(units, scale)) or None


def nearest_slower(paths: Paths, toy: str, below: Bound) -> Number | None:
    """The least time above the toy's own with which there is a plan, of those below some time."""
    scale = units_per_minute(paths)
    most = min(below * scale - 1, _most_units(paths) + 1)
    slower = range(int(paths.puzzle.toys[toy] * scale) + 1, int(most) + 1)
    for units in slower[:: _stride(len(slower))]:
        if _fits(paths, toy, scale, units):
            return exact(Fraction(units, scale))
    return None


def slower_never_helps(paths: Paths) -> bool:
    """It is so by the standard rules, unless a filter looks at the times."""
    return paths.hints is not None and (paths.where is None or paths.where.sees_only_moves)


def is_sampled(paths: Paths) -> bool:
    """Whether there are too many times to try each, where that is the only way to be sure."""
    if paths.puzzle is None or slower_never_helps(paths):
        return False
    return _most_units(paths) >= _MOST_TRIED


def with_time(paths: Paths, toy: str, time: object) -> Paths:
    limit = paths.asked_limit if paths.limit is None else paths.limit
    changed = paths.replace(toys={**paths.puzzle.toys, toy: time}, limit=limit)
    hints: Any = changed.hints
    if hints:
        hints.borrow_steps(changed.table, paths.table, toy)
    return changed


def units_per_minute(paths: Paths) -> int:
    numbers = [paths.limit or 0, *paths.puzzle.toys.values()]
    return lcm(*(lcm(10 ** (decimal_places(n) or 0), n.denominator) for n in numbers))


def _fits(paths: Paths, toy: str, scale: int, units: int) -> bool:
    """Whether there is a plan if the toy takes so many units, of which `scale` make a minute."""
    return next(with_time(paths, toy, Fraction(units, scale)).plans(), None) is not None


def _most_units(paths: Paths) -> int:
    """The limit or the slowest toy's time, whichever is more."""
    return int(max(paths.limit or 0, *paths.puzzle.toys.values()) * units_per_minute(paths))


def _stride(times: int) -> int:
    """From one time that is tried to the next, if there are so many."""
    return 1 if times <= _MOST_TRIED else times // _SAMPLES


def _from_the_top(fits: Fits, top: int, known: list[int]) -> int:
    """Edited rules may let a slower toy help, so a time that fails says nothing of the others."""
    tried = {n for n in (*range(top, 0, -_stride(top)), 1, *known) if n <= top}
    too_high = top + 1
    for units in sorted(tried, reverse=True):
        if fits(units):
            return _last_to_fit(fits, units, too_high)
        too_high = units
    return 0


def _last_to_fit(fits: Fits, low: int, too_high: int) -> int:
    while too_high - low > 1:
        middle = (low + too_high) // 2
        if fits(middle):
            low = middle
        else:
            too_high = middle
    return low

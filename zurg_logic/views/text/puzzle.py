"""A puzzle's settings as lines."""

from collections.abc import Iterator

from ...logic import written
from ...planning.paths import Paths
from .terminal import printable


def puzzle_lines(paths: Paths) -> Iterator[str]:
    if paths.asked_limit is None:
        limit = "none"
    elif isinstance(paths.asked_limit, str):
        limit = paths.asked_limit
    else:
        limit = written(paths.asked_limit)
    yield from map(printable, paths.wording.summary(paths.rules, limit))
    for name, values in paths.ranges.items():
        yield f"and then each {name} up to {values[-1]}"
    spell = paths.wording.printer()
    forbid, avoid, start, end = paths.restrictions
    if start is not None:
        yield printable(f"from {spell.pattern(start)}")
    if end is not None:
        yield printable(f"to {spell.pattern(end)}")
    for move in forbid:
        yield printable(f"forbid {spell.pattern(move)}")
    for state in avoid:
        yield printable(f"avoid {spell.pattern(state)}")

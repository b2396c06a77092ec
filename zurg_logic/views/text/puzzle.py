"""A puzzle's settings as lines."""

from collections.abc import Iterator

from ...bridge.crossings import Crossings
from ...logic.numbers import written
from ...logic.wording import Speller, listed
from ...planning.paths import Paths
from .plans import MOST_NAMED
from .terminal import printable


def puzzle_lines(paths: Paths) -> Iterator[str]:
    if paths.asked_limit is None:
        limit = "none"
    elif isinstance(paths.asked_limit, str):
        limit = paths.asked_limit
    else:
        limit = written(paths.asked_limit)
    if isinstance(paths, Crossings):
        puzzle = paths.puzzle
        spell = Speller(puzzle.roster.position, dict.fromkeys(puzzle.logic_variables, "?"))
        yield listed((f"{toy}={spell(time)}" for toy, time in puzzle.toys.items()), MOST_NAMED)
        yield f"limit {limit}, capacity {puzzle.capacity}, {puzzle.moves} moves"
    else:
        spell = Speller()
        yield printable(f"{paths.rules.file}, limit {limit}")
    forbid, avoid, start = paths.restrictions
    if start is not None:
        yield printable(f"from {spell.pattern(start)}")
    for move in forbid:
        yield printable(f"forbid {spell.pattern(move)}")
    for state in avoid:
        yield printable(f"avoid {spell.pattern(state)}")

"""How slow each toy may be.

>>> [(row.toy, row.max) for row in slack(ZURG).toys]
[('Buzz', 5), ('Woody', 10), ('Rex', 25), ('Hamm', 25)]
"""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from ..logic.errors import InputError, gather
from ..logic.labelling import label
from ..logic.numbers import Number, decimal_places, exact
from ..logic.running import solutions
from ..logic.terms import fresh, walk
from .puzzle import ZURG, Puzzle
from .results import Plan, Slack, ToySlack
from .rules import escapeo
from .solving import best_time, solve


def slack(puzzle: Puzzle = ZURG) -> Slack:
    """The slowest each toy may be with the others unchanged, and the smallest battery."""
    puzzle.require_known_times("slack")
    if puzzle.limit is None:
        raise InputError("with no limit a toy may be as slow as it likes: add one (--limit 60)")
    best = best_time(puzzle)
    limit = best if puzzle.limit == "best" else puzzle.limit
    most = (
        slowest_times(puzzle.replace(limit=limit)) if best else dict.fromkeys(puzzle.toys).items()
    )
    rows = (ToySlack(toy, puzzle.toys[toy], time) for toy, time in most)
    return Slack(best, gather(rows, keep=lambda some: (Slack(best, some, limit),)), limit)


def slowest_times(puzzle: Puzzle) -> Iterator[tuple[str, Number | None]]:
    """For a puzzle with a number as its limit, to the last decimal place that the puzzle uses."""
    limit = exact(puzzle.limit) or 0
    numbers = [limit, *puzzle.toys.values()]
    scale = lcm(*(lcm(10 ** (decimal_places(n) or 0), n.denominator) for n in numbers))
    # An unknown time is a whole number, so count in units of that last place.
    scaled = puzzle.replace(toys=_times(puzzle, scale), limit=limit * scale)
    first_of_tie = {toy: tie[0] for tie in puzzle.ties() for toy in tie}
    plan = next(solve(scaled), None)
    most: dict[str, Number | None] = {}
    for toy in puzzle.toys:
        if (twin := first_of_tie.get(toy, toy)) in most:
            most[toy] = most[twin]
        else:
            most[toy] = exact(Fraction(_slowest(scaled, toy, plan), scale)) or None
        yield toy, most[toy]


def with_time(puzzle: Puzzle, toy: str, time: object) -> Puzzle:
    return puzzle.replace(toys={**puzzle.toys, toy: time})


def _times(puzzle: Puzzle, scale: int) -> dict[str, Number]:
    return {toy: time * scale for toy, time in puzzle.toys.items()}


def _slowest(puzzle: Puzzle, toy: str, plan: Plan | None) -> int:
    """Take the most that one plan allows, then look for a plan that allows more. 0 for none."""
    most = 0
    while plan := plan or next(solve(with_time(puzzle, toy, most + 1)), None):
        time, total = fresh(2)
        fitting = solutions(escapeo(with_time(puzzle, toy, time), plan.moves, total))
        values = (walk(time, s) for state in fitting for s in label(state, [time], descending=True))
        most, plan = next(values, most), None
    return most

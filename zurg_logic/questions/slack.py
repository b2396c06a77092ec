"""How slow may each toy be?

>>> [(row.toy, row.max) for row in slack(ZURG).toys]
[('Buzz', 5), ('Woody', 10), ('Rex', 25), ('Hamm', 25)]
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ..bridge.puzzle import ZURG
from ..bridge.slowest_times import is_sampled, slower_never_helps, slowest
from ..language import Relations, Where
from ..logic import Bound, InputError, Number, exact, gather
from ..planning.paths import Paths
from .selection import selected
from .subject import Subject, with_toys


@dataclass(frozen=True)
class ToySlack:
    """`max` is the slowest that the toy may be. None if no time of its own allows an escape.

    With other rules it can be infinity, as when the toy need not cross.
    """

    toy: str
    time: Number
    max: Bound | None


@dataclass(frozen=True)
class Slack:
    """`best` is the smallest battery that works, if any does.

    If `sampled`, not every time was tried, and with a user's rules or goals a `max` may be too low.
    """

    best: Number | None
    toys: tuple[ToySlack, ...]
    limit: Number | None
    sampled: bool = field(default=False, repr=False)


def slack(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> Slack:
    """The slowest each toy may be with the others unchanged, and the smallest battery."""
    paths = selected(with_toys(puzzle, "slack"), where, relations)
    times = paths.puzzle.toys
    if paths.asked_limit is None:
        raise InputError("with no limit a toy may be as slow as it likes: add one (--limit 60)")
    best, limit = exact(paths.best()), paths.limit
    result = partial(Slack, best, limit=limit, sampled=is_sampled(paths))
    if limit is None or (best is None and slower_never_helps(paths)):  # then no time can help
        return result(tuple(ToySlack(toy, time, None) for toy, time in times.items()))
    return result(gather(_rows(paths), keep=lambda some: (result(some),)))


def _rows(paths: Paths) -> Iterator[ToySlack]:
    """Of toys that are tied, only the first is searched for."""
    ties = getattr(paths.hints, "ties", [])
    if paths.must_list or not slower_never_helps(paths):  # the filter may tell them apart
        ties = []
    first_of_tie = {toy: tie[0] for tie in ties for toy in tie}
    most: dict[str, Bound | None] = {}
    for toy, time in paths.puzzle.toys.items():
        twin = first_of_tie.get(toy, toy)
        most[toy] = most[twin] if twin in most else slowest(paths, toy)
        yield ToySlack(toy, time, most[toy])

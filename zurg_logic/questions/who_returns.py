"""Which toy must return?

>>> [(row.bindings["who"], row.verdict) for row in who_returns(ZURG).answers]
[('Buzz', 'must'), ('Woody', 'must'), ('Rex', 'never'), ('Hamm', 'never')]
"""

from typing import Literal, overload

from ..bridge.moves import back
from ..bridge.puzzle import ZURG
from ..language import Relations, Where
from ..logic import Fresh, named
from ..planning.results import Verdicts
from .any_times import ASKER, AnyTimes, refuse_options, verdicts_for_any_times
from .selection import selected
from .subject import Subject, with_toys
from .verdicts import verdicts_on_move


@overload
def who_returns(puzzle: Subject = ZURG, *, any_times: Literal[True]) -> AnyTimes: ...
@overload
def who_returns(
    puzzle: Subject = ZURG,
    *,
    where: Where = None,
    relations: Relations | None = None,
    evidence: bool = False,
) -> Verdicts: ...
def who_returns(
    puzzle: Subject = ZURG,
    *,
    where: Where = None,
    relations: Relations | None = None,
    evidence: bool = False,
    any_times: bool = False,
) -> Verdicts | AnyTimes:
    """Which toys walk back. The options are those of `ask`."""
    paths = with_toys(puzzle, ASKER if any_times else "who-returns")
    if any_times:
        refuse_options(where, evidence)
    pattern = paths.dialect.checked_move(back(named("who"), others=Fresh()), "who-returns")
    if any_times:
        return verdicts_for_any_times(paths, pattern)
    return verdicts_on_move(selected(paths, where, relations), pattern, evidence)

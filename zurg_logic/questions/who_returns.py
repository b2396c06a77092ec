"""Which toy must return?

>>> [(row.bindings["who"], row.verdict) for row in who_returns(ZURG).answers]
[('Buzz', 'must'), ('Woody', 'must'), ('Rex', 'never'), ('Hamm', 'never')]
"""

from ..bridge.moves import back
from ..bridge.puzzle import ZURG
from ..language import Relations, Where
from ..logic.core.terms import Fresh, named
from ..planning.results import Verdicts
from .selection import selected
from .subject import Subject, with_toys
from .verdicts import verdicts_on_move


def who_returns(
    puzzle: Subject = ZURG, *, where: Where = None, relations: Relations | None = None
) -> Verdicts:
    """Which toys walk back."""
    paths = selected(with_toys(puzzle, "who-returns"), "who-returns", where, relations)
    pattern = paths.dialect.checked_move(back(named("who"), others=Fresh()), "who-returns")
    return verdicts_on_move(paths, pattern)

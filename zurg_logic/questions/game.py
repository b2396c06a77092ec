"""A puzzle played one move at a time. It holds no rule: `check` and its coach judge each move.

>>> from zurg_logic import ZURG
>>> game = Game(ZURG)
>>> game.play("buzz woody"); game.play("1")
>>> game.plan.moves, game.plan.total, game.outcome
((forward('Buzz', 'Woody'), back('Buzz')), 15, None)
"""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from ..logic import InputError, Term
from ..planning.paths import Paths
from ..planning.step_table import Path
from .check import check
from .coach import Coach
from .subject import Subject, with_known_costs
from .typed_moves import read_move

MOST_MOVES = 12  # that are listed


class Game:
    """`plan` is the game so far. `choices` are its first `most` legal moves, each with a `cost`."""

    def __init__(self, puzzle: Subject, most: int = MOST_MOVES) -> None:
        self.paths = with_known_costs(puzzle, "play")
        self._most = most
        self._go(())

    def play(self, typed: str) -> None:
        """Make a move. If it cannot be made, an `InputError` says why and nothing changes."""
        if self.outcome:
            raise InputError("the game is over")
        choices = [edge.move for edge in self.choices]
        self._go((*self.plan.moves, read_move(self.paths, self.plan.states[-1], choices, typed)))

    def undo(self) -> None:
        if not self.plan.moves:
            raise InputError("there is no move to undo")
        self._go(self.plan.moves[:-1])

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        """It is lost only when that is plain to see: past the limit, or with no move left."""
        if self.walk.fault is None:
            return "won"
        return None if self.choices else "lost"

    def to_search(self) -> Paths:
        """The puzzle with a table of its own, so that the game goes on if a search outgrows it."""
        return self.paths.with_parts(limit=self.paths.limit)

    def _go(self, moves: Sequence[Term]) -> None:
        coach = Coach(self.paths, moves)
        if coach.walk.fault == "rules":
            raise InputError(check(self.paths, moves).reason)
        legal = list(islice(coach.legal_moves(), self._most + 1))
        self.plan = self.paths.timed(Path(tuple(moves), coach.walk.total))
        self.walk = coach.walk
        self.choices, self.has_more = legal[: self._most], len(legal) > self._most

"""The toys together with the rules that they cross by."""

from dataclasses import dataclass
from functools import cached_property

from ..logic import InputError, Number, Term, named
from ..planning.rules import Restrictions, Rules
from ..planning.step_table import StepTable
from .moves import BACK, FORWARD, Move, State
from .puzzle import Puzzle


@dataclass(frozen=True, eq=False)
class Bridge:
    """If `is_standard`, the rules are the bridge's own. An edited copy may do anything."""

    puzzle: Puzzle
    rules: Rules
    restrictions: Restrictions
    is_standard: bool

    @cached_property
    def has_toy_moves(self) -> bool:
        """Whether the moves are forward(...) and back(...), to judge by the first ones."""
        if self.is_standard:
            return True
        start = self.rules.under(self.restrictions).start
        first = self.moves_from(start)
        return any(type(move) is Move for move in first) if first else type(start) is State

    def require_toy_moves(self, asker: str) -> None:
        if not self.has_toy_moves:
            raise InputError(
                f"{asker} is about forward(...) and back(...), and these rules make other moves: "
                "write a move as the rules do, in ask or moveo"
            )

    def pace(self, toy: str) -> Number | None:
        """How long the rules say that the toy takes alone, if that is the same both ways."""
        table = StepTable(self.rules)
        prices = (table.price(Move(way, [toy])) for way in (FORWARD, BACK))
        costs = {price.cost for price in prices if price}
        return costs.pop() if len(costs) == 1 else None

    def moves_from(self, state: Term) -> list[Term]:
        """All that the rules allow, whatever is forbidden."""
        return [edge.move for edge in StepTable(self.rules).ask(state, named("move"))]

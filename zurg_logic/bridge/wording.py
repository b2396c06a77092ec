"""The bridge in words. The rules decide what is wrong with a plan, and this only says it kindly."""

from collections.abc import Callable
from dataclasses import replace

from ..logic import Group, Number, Printer, Term, holds, listed, plural, written
from ..planning.results import Plan
from ..planning.rules import Rules
from ..planning.theme import Wording
from .bridge import Bridge
from .moves import BACK, FORWARD, LEFT, RIGHT, Move, State, states_along

_MOST_NAMED = 10  # toys


class ToyWording(Wording):
    is_timed = True
    limit_name = "battery"

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._puzzle = bridge.puzzle
        self.bare = bridge.puzzle.roster.position

    def summary(self, rules: Rules, limit: str) -> list[str]:
        puzzle = self._puzzle
        spell = Printer(self.bare, dict.fromkeys(puzzle.logic_variables, "?"))
        toys = listed((f"{toy}={spell(time)}" for toy, time in puzzle.toys.items()), _MOST_NAMED)
        return [toys, f"limit {limit}, capacity {puzzle.capacity}, {puzzle.moves} moves"]

    def dressed(self, plan: Plan) -> Plan:
        """The plan has the puzzle if all that its moves do is take their toys across."""
        moves = tuple(map(self._in_order, plan.moves))
        is_crossing = self._bridge.is_standard or (
            plan.states == states_along(self._puzzle.roster, plan.states[0], moves)
            and not plan.draw
        )
        pace = None if self._bridge.is_standard else self._bridge.pace
        puzzle = self._puzzle if is_crossing else None
        return replace(plan, moves=moves, puzzle=puzzle, own_pace=pace)

    def move(self, move: Term, plan: Plan) -> str:
        return f"{listed(move.toys)} {move.direction}" if plan.puzzle else self.printer()(move)

    def arrival(self, state: Term, total: Number) -> str:
        if _on_the_left(state) != ():
            return super().arrival(state, total)
        return f"everyone is across in {written(total)} {plural('minute', total)}"

    def over_limit(self, total: Number, limit: Number, is_best: bool) -> str:
        return (
            f"the battery runs out at minute {written(limit)}, "
            f"and this move would end at {written(total)}"
        )

    def after_the_end(self, state: Term) -> str:
        if _on_the_left(state) == ():
            return "everyone is already across"
        return super().after_the_end(state)

    def short_of_the_end(self, state: Term) -> str:
        left = _on_the_left(state)
        rules = self._bridge.rules.ending_at(self._bridge.restrictions.end)
        if left and holds(rules.endo(State(RIGHT, []))):
            return f"the plan ends with {listed(left)} on the left"
        return super().short_of_the_end(state)

    def refusal(self, state: Term, move: Term) -> str | None:
        """A reason is given only if the rules refuse every move from here of which it is true."""
        left = _on_the_left(state)
        if left is None or not _is_of_names(move, Move):
            return None
        is_standard = self._bridge.is_standard
        others = [] if is_standard else self._bridge.moves_from(state)
        allowed = [other for other in others if _is_of_names(other, Move)]
        for reason, is_true_of in self._reasons(state.side, set(left), move):
            if is_true_of(move) and not any(map(is_true_of, allowed)):
                return reason
        return None

    def impasse(self) -> str:
        if self._bridge.is_standard and self._puzzle.capacity == 1 and not self._puzzle.end:
            return "the bridge holds one, so whoever crosses must bring the flashlight back"
        return super().impasse()

    def _reasons(
        self, side: str, left: set[str], move: Move
    ) -> list[tuple[str, Callable[[Move], bool]]]:
        """What may be wrong with the move, each with a test of whether it is true of a move."""
        capacity = self._puzzle.capacity
        wrong_way = BACK if side == LEFT else FORWARD
        reasons: list[tuple[str, Callable[[Move], bool]]] = [
            (f"the flashlight is on the {side}", lambda m: m.direction == wrong_way),
            ("somebody must carry the flashlight", lambda m: not m.toys),
        ]
        for toy in move.toys:
            reasons += _reasons_about(toy, toy in left)
        reasons.append((f"the bridge holds only {capacity}", lambda m: len(m.toys) > capacity))
        if self._puzzle.moves == "classic":
            free = " (--moves free allows this)" if self._bridge.is_standard else ""
            alone = f"with classic moves, a toy goes forward alone only if it is the last{free}"
            several = f"with classic moves, only one toy comes back{free}"
            reasons += [
                (alone, lambda m: m.direction == FORWARD and len(m.toys) == 1 < len(left)),
                (several, lambda m: m.direction == BACK and len(m.toys) > 1),
            ]
        return reasons

    def _in_order(self, move: Term) -> Term:
        mask = self._puzzle.roster.mask(move.args[1]) if type(move) is Move else None
        return move if mask is None else Move(move.direction, self._puzzle.roster.group(mask))


def _reasons_about(toy: str, is_on_left: bool) -> list[tuple[str, Callable[[Move], bool]]]:
    side, toward_it = (LEFT, BACK) if is_on_left else (RIGHT, FORWARD)
    return [
        (f"{toy} is named twice", lambda m: m.toys.count(toy) > 1),
        (f"{toy} is already on the {side}", lambda m: m.direction == toward_it and toy in m.toys),
    ]


def _on_the_left(state: Term) -> tuple[str, ...] | None:
    """None for a state that is not two banks of toys."""
    return state.left if _is_of_names(state, State) else None


def _is_of_names(term: Term, kind: type[Move | State]) -> bool:
    return type(term) is kind and isinstance(term.args[1], Group) and term.args[1].is_names

"""Results as JSON. Numbers are written exactly, which `json.dumps` cannot do for 0.1 + 0.2."""

import json
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from cons.core import ConsPair

from ..bridge.moves import Move, State
from ..bridge.puzzle import Puzzle
from ..bridge.results import Answer, Plan
from ..bridge.rules import costo
from ..bridge.spelling import Speller
from ..logic.groups import Group
from ..logic.numbers import decimal_places, exact, written
from ..logic.running import solutions
from ..logic.terms import Fresh, Term, is_var, unroll, variables, walk


def members(result: Any) -> dict[str, Any]:
    """The fields of a result, as keys."""
    return {field.name: getattr(result, field.name) for field in fields(result)}


class Writer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._spell = puzzle, Speller(puzzle)
        self._times: dict[Move, Term] = {}

    def text(self, value: Any) -> str:
        if value is None or isinstance(value, str | int):
            return json.dumps(value)
        if isinstance(number := exact(value), int | Fraction):
            return repr(float(number)) if decimal_places(number) is None else written(number)
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.text, value))}]"
        if isinstance(value, dict):
            pairs = (f"{json.dumps(str(key))}: {self.text(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        return self.text(self._simpler(value))

    def _simpler(self, value: Term) -> Any:
        match value:
            case _ if is_var(value):
                return {"var": self._spell(value)}
            case Plan(moves, times):
                return {"total": value.total, "moves": list(map(_move, moves, times))}
            case Answer(values, pending):
                self._spell = Speller(self._puzzle)  # each answer numbers its own unknowns
                return values | ({"_pending": pending} if pending else {})
            case Move():
                return _move(value, self._time(value))
            case State():
                return {"side": value.side, "left": value.args[1]}
            case Group():
                return _open(self._spell.in_order(value.members), value.rest)
            case _ if type(value) is ConsPair:
                return _open(*unroll(value, {}))
        return members(value) if is_dataclass(value) else self._spell(value)

    def _time(self, move: Move) -> Term:
        """None unless the move and its toys' times are all known."""
        if variables(move, {}):
            return None
        if move not in self._times:
            time = Fresh()
            s = next(solutions(costo(self._puzzle, move, time)), None)
            self._times[move] = exact(walk(time, s)) if s else None
        return self._times[move]


def _move(move: Move, time: Term) -> dict[str, Term]:
    return {"direction": move.direction, "toys": move.args[1], "time": time}


def _open(items: list[Term], rest: Term) -> Any:
    return items if rest is None else {"items": items, "rest": rest}

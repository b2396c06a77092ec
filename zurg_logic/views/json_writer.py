"""Results as JSON. Numbers are written exactly, which `json.dumps` cannot do for 0.1 + 0.2."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from cons.core import ConsPair

from ..bridge.moves import Move, State
from ..language.answers import Answer
from ..logic import (
    Fresh,
    Group,
    Printer,
    Term,
    decimal_places,
    exact,
    is_var,
    solutions,
    tick,
    unroll,
    variables,
    walk,
    written,
)
from ..logic.core.objects import in_order
from ..planning.paths import Paths
from ..planning.results import Plan, Verdict

_LONG = 100_000  # pieces of text. A shorter result is written even after the timeout


def members(result: Any) -> dict[str, Any]:
    """The fields of a result, as keys."""
    return {field.name: getattr(result, field.name) for field in fields(result)}


class _Written(str):
    """A piece of JSON text, as opposed to a string that has yet to be quoted."""


class Writer:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._order = paths.wording.bare
        self._spell = Printer(self._order)
        self._times: dict[Move, Term] = {}

    def text(self, value: Any) -> str:
        pieces: list[str] = []
        todo = [value]  # a stack in place of recursion, since a term can be very deep
        while todo:
            value = todo.pop()
            if type(value) is _Written:
                pieces.append(value)
            elif value is None or type(value) in (str, int, bool):
                pieces.append(json.dumps(value))
            elif (number := exact(value)) is not None:
                is_endless = decimal_places(number) is None  # as a third is
                pieces.append(repr(float(number)) if is_endless else written(number))
            elif isinstance(value, list | tuple | dict):
                if len(pieces) > _LONG:
                    tick(0)
                todo += reversed(_punctuated(value))
            else:
                todo.append(self._simpler(value))
        return "".join(pieces)

    def _simpler(self, value: Term) -> Any:
        match value:
            case _ if is_var(value):
                return {"var": self._spell(value)}
            case Plan(moves, times):
                steps = zip(moves, times, value.states[1:] or moves, strict=True)
                return {"total": value.total, "moves": [_step(*step) for step in steps]}
            case Answer(values, pending):
                self._spell = Printer(self._order)  # each answer numbers its own unknowns
                return values | ({"_pending": pending} if pending else {})
            case Verdict():
                return _verdict(value)
            case Move():
                return _step(value, self._time(value), None)
            case State():
                return {"side": value.side, "left": value.args[1]}
            case Group():
                return _open(self._spell.in_order(value.members), value.rest)
            case set() | frozenset():
                return in_order(value)
            case _ if type(value) is ConsPair:
                return _open(*unroll(value, {}))
        is_record = is_dataclass(value) and not isinstance(value, type)
        return members(value) if is_record else self._spell(value)

    def _time(self, move: Move) -> Term:
        """None unless the move and its toys' times are all known."""
        if variables(move, {}):
            return None
        if move not in self._times:
            time = Fresh()
            world = next(solutions(self._paths.restricted_rules.costo(move, time)), None)
            self._times[move] = exact(walk(time, world.bindings)) if world else None
        return self._times[move]


def _punctuated(container: list[Any] | tuple[Any, ...] | dict[Any, Any]) -> list[Any]:
    """Its items, with the brackets, commas and keys that go around them."""
    if isinstance(container, dict):
        opening, closing = "{", "}"
        labelled = [(f"{json.dumps(str(key))}: ", item) for key, item in container.items()]
    else:
        opening, closing = "[", "]"
        labelled = [("", item) for item in container]
    parts: list[Any] = [_Written(opening)]
    comma = ""
    for label, item in labelled:
        parts += [_Written(comma + label), item]
        comma = ", "
    parts.append(_Written(closing))
    return parts


def _verdict(row: Verdict) -> dict[str, Any]:
    """A null `otherwise` says that no plan breaks the verdict, so it is left out unless known."""
    keys = members(row)
    if not row.otherwise_known:
        del keys["otherwise"]
    if row.otherwise_known is None:
        del keys["otherwise_known"]
    return keys


def _step(move: Term, time: Term, state: Term) -> dict[str, Term]:
    if isinstance(move, Move):
        return {"direction": move.direction, "toys": move.args[1], "time": time}
    return {"move": move, "time": time, "state": state}


def _open(items: list[Term], rest: Term) -> Any:
    return items if rest is None else {"items": items, "rest": rest}

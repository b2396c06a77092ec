"""How a goal that the engine cannot read was written: kanren's `appendo`, or a user's own.

Such a goal is a function of a state, made inside another function. That one gives it its name, and
its arguments are in the goal's cells.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from inspect import Parameter
from types import FunctionType
from typing import Any

from ..core.goals import Call
from ..core.terms import Atom, Term
from ..kanren_adapter.states import call_opaque
from ..signatures import signature_of


class _Unseen(Atom):
    """In place of arguments that the goal has not kept."""

    def __repr__(self) -> str:
        return "..."


def is_foreign(call: Call) -> bool:
    return call.step is call_opaque


def with_name(call: Call, name: str) -> Call:
    """A call of a kanren `Relation`, which need not have a name of its own."""
    return type(call)(call.step, call.args, call.name or name, call.is_relation)


def as_called(call: Call) -> Call:
    """A foreign goal with its name and arguments. It is for showing, and cannot be run."""
    (goal,) = call.args
    if isinstance(goal, partial):
        return Call(call_opaque, goal.args, getattr(goal.func, "__name__", "goal"))
    if type(goal) is not FunctionType:
        return Call(call_opaque, (_Unseen(),), getattr(goal, "__name__", type(goal).__name__))
    outer, _, own_name = goal.__code__.co_qualname.rpartition(".<locals>.")
    if not outer:
        return Call(call_opaque, (), own_name)
    cells = {}
    for name, cell in zip(goal.__code__.co_freevars, goal.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            cells[name] = cell.cell_contents
    args = _arguments(goal.__globals__.get(outer), cells)
    return Call(call_opaque, args, outer.rpartition(".")[2])


def _arguments(maker: Any, cells: Mapping[str, Any]) -> tuple[Term, ...]:
    """Those that the maker needs. If it is out of reach, the order of its arguments is unknown."""
    if not callable(maker):
        return (_Unseen(),)
    args: list[Term] = []
    for name, parameter in signature_of(maker).parameters.items():
        if parameter.kind is Parameter.VAR_POSITIONAL and type(cells.get(name)) is tuple:
            args += cells[name]
        elif parameter.default is Parameter.empty and parameter.kind is not Parameter.VAR_KEYWORD:
            args.append(cells.get(name, _Unseen()))
    return tuple(args)

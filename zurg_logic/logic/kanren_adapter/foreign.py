"""How a goal that the engine cannot read was written: kanren's `appendo`, or a user's own.

Such a goal is a function of a state, made inside another function. That one gives it its name, and
its arguments are in the goal's cells.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from inspect import Parameter
from types import FunctionType
from typing import Any

from ..core.goals import Call, Todo
from ..core.terms import Atom, Term, variables
from ..core.unify import is_goal, unify
from ..core.world import World
from ..terms.signatures import signature_of
from .states import call_opaque


class _Unseen(Atom):
    """In place of arguments that the goal has not kept."""

    def __repr__(self) -> str:
        return "..."


@dataclass(eq=False)
class _RunAgain:
    """The action of a goal as it is shown, which `why` runs to explain a `noto` around it.

    By then the call's arguments have their values, while the goal's cells still hold variables.
    """

    goal: Any
    written: tuple[Term, ...]

    def __call__(self, world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
        for written, value in zip(self.written, args, strict=True):
            is_open = not is_goal(written) and variables(written, {})
            if is_open and not unify(written, value, world):
                return None
        return call_opaque, (self.goal,), rest, depth


def is_foreign(call: Call) -> bool:
    return call.action is call_opaque or isinstance(call.action, _RunAgain)


def with_name(call: Call, name: str) -> Call:
    """A call of a kanren `Relation`, which need not have a name of its own."""
    return type(call)(call.action, call.args, call.name or name, call.is_relation)


def as_called(call: Call) -> Call:
    """A foreign goal with its name and arguments. Any other goal stays as it is."""
    if call.action is not call_opaque:
        return call
    (goal,) = call.args
    name, args = _name_and_arguments(goal)
    return Call(_RunAgain(goal, args), args, name)


def _name_and_arguments(goal: Any) -> tuple[str, tuple[Term, ...]]:
    if isinstance(goal, partial):
        return getattr(goal.func, "__name__", "goal"), goal.args
    if type(goal) is not FunctionType:
        return getattr(goal, "__name__", type(goal).__name__), (_Unseen(),)
    outer, _, own_name = goal.__code__.co_qualname.rpartition(".<locals>.")
    if not outer:
        return own_name, ()
    cells = {}
    for name, cell in zip(goal.__code__.co_freevars, goal.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            cells[name] = cell.cell_contents
    args = _arguments(goal.__globals__.get(outer), cells)
    return outer.rpartition(".")[2], args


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

"""Reading kanren's own goals as data. No other file knows how they are built.

A goal of kanren's is a closure. It is recognised by its code, and its arguments are in its cells.
Whatever is not recognised is called as kanren would call it, which is right, only slower.
"""

from collections.abc import Callable, Iterator
from itertools import tee
from types import CodeType, FunctionType, GeneratorType
from typing import Any

import kanren
from kanren.constraints import neq
from kanren.core import Zzz, fail, succeed

from ..core.errors import InputError
from ..core.goals import Call, Todo, all_of, any_of, any_of_lazily, equal
from ..core.objects import in_order
from ..core.terms import Bindings
from ..core.world import Context, World
from ..printer import spell_goal
from ..rules.calls import call_rule
from ..rules.members import Rows, members
from ..rules.slips import Kind, Slip, not_a_goal
from ..rules.trust import is_our_builder
from ..store.disequality import DIFFERENT
from ..store.pairing import pair_up
from ..terms.goal_trees import expanded
from ..terms.signatures import Keywords
from .states import call_opaque, states

_MOST_BRANCHES = 1_000_000  # from an iterator, where all are needed at once


class KanrenGoal(Call):
    """A goal that kanren can run as well as we can, since it is also a function of a state."""

    __slots__ = ()

    def __call__(self, state: Bindings) -> Iterator[Bindings]:
        return states(self, state, new_context)

    def __repr__(self) -> str:
        return f"<goal {spell_goal(self, repr)}>"


def new_context() -> Context:
    return Context(read, pair_up)


def read(goal: Any) -> Call:
    """The goal as data. The goals inside it are read when the search reaches them."""
    if isinstance(goal, Call):
        return goal
    if type(goal) is FunctionType and goal.__code__ in _READERS:
        return _READERS[goal.__code__](*goal.__closure__ or ())
    if not callable(goal):
        raise not_a_goal(goal)
    if is_our_builder(goal) or isinstance(goal, kanren.Relation):
        name = getattr(goal, "__name__", None) or goal.name
        raise InputError(f"{name} is not a goal until it is given arguments: write {name}(...)")
    return KanrenGoal(call_opaque, (goal,))


def as_data(goal: Any) -> Call:
    """The goal with all that is inside it read too, so that it shows its variables."""
    return expanded(goal, read, _MOST_BRANCHES)


# Each reader takes the cells of a closure.


def _eq(u: Any, v: Any) -> Call:
    return KanrenGoal(equal, (u.cell_contents, v.cell_contents), "eq")


def _neq(u: Any, v: Any) -> Call:
    return KanrenGoal(DIFFERENT, (u.cell_contents, v.cell_contents), DIFFERENT.name)


def _lall(goals: Any) -> Call:
    goals.cell_contents = tuple(goals.cell_contents)  # an iterator is good only once
    return KanrenGoal(all_of, goals.cell_contents, "lall")


def _lany(goals: Any) -> Call:
    is_conde = getattr(goals.cell_contents, "gi_code", None) is _CLAUSES
    if is_conde and type(goals.cell_contents) is GeneratorType:
        try:
            goals.cell_contents = tuple(goals.cell_contents)
        except AssertionError:
            goals.cell_contents = (KanrenGoal(_no_brackets, ()),)
    if isinstance(goals.cell_contents, Iterator):
        goals.cell_contents, ours = tee(goals.cell_contents)  # as kanren does
        return KanrenGoal(any_of_lazily, (ours,), "lany")
    return KanrenGoal(any_of, tuple(goals.cell_contents), "lany")


def _delay(args: Any, rule: Any, named: Any) -> Call:
    given = [rule.cell_contents, *args.cell_contents]
    if named.cell_contents:
        given.append(Keywords(named.cell_contents))
    return KanrenGoal(call_rule, tuple(given), is_relation=True)


def _membero(items: Any, item: Any) -> Call:
    if isinstance(items.cell_contents, Iterator):
        items.cell_contents, _ = tee(items.cell_contents)  # which can be copied for each use
    return KanrenGoal(members, (item.cell_contents, items.cell_contents), "membero")


def _relation(args: Any, relation: Any) -> Call:
    name = str(relation.cell_contents.name)
    if name.strip("_").isdigit():  # kanren made it up
        name = ""
    given = relation.cell_contents, *args.cell_contents
    return KanrenGoal(_look_up, given, name, is_relation=True)


def _look_up(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """In a fixed order, where kanren's is that of a set."""
    memo, key = world.context.memo, (args[0], len(args[0].facts))
    if key not in memo:
        memo[key] = Rows(in_order(args[0].facts))
    return memo[key].match(world, args[1:], rest, depth)  # type: ignore[no-any-return]


def _no_brackets(*_: Any) -> None:
    raise Slip(Kind.BRACKETS)


# A sample of each goal, the names of its cells, and its reader. If another version of kanren has
# other cells, the goal is not read.
_KNOWN: list[tuple[Any, tuple[str, ...], Callable[..., Call]]] = [
    (succeed, (), lambda: KanrenGoal(all_of, (), "lall")),
    (fail, (), lambda: KanrenGoal(any_of, (), "lany")),
    (kanren.eq(0, 0), ("u", "v"), _eq),
    (neq(0, 0), ("u", "v"), _neq),
    (kanren.lall(fail), ("goals",), _lall),
    (kanren.lany(fail), ("goals",), _lany),
    (Zzz(fail), ("args", "gctor", "kwargs"), _delay),
    (kanren.membero(0, 0), ("ls", "x"), _membero),
    (kanren.Relation("sample")(), ("args", "self"), _relation),
]
_READERS: dict[CodeType, Callable[..., Call]] = {
    sample.__code__: reader
    for sample, cells, reader in _KNOWN
    if sample.__code__.co_freevars == cells
}
_CLAUSES = getattr(kanren.conde([]).__closure__[0].cell_contents, "gi_code", None)

"""`towns(zip=z), z == 20002` is a look-up too, with its goals in the other order.

Unification does not know where a value came from. So these are found by reading the goals before
they run, which costs the search nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ..core.goals import Call, all_of, any_of, equal
from ..core.terms import Term, is_var
from ..kanren_adapter.closures import read
from ..rules.members import members, members_so_far
from ..store.disequality import DIFFERENT
from ..terms.origins import Origin, has_loaded_files
from .facts import look_up, look_up_by_name, with_every_column

Cells = dict[Term, tuple[Origin, int]]  # the file and column that give a variable its values


def refuse_mistaken_tests(goals: Sequence[Any]) -> None:
    """If one compares a column of numerals with a number, or the reverse."""
    scopes: list[tuple[Sequence[Any], Cells]] = [(goals, {})] if has_loaded_files() else []
    for inner, outer in scopes:
        calls = _conjuncts(inner)
        cells = outer | {x: place for call in calls for x, place in _cells(call)}
        for call in calls:
            for a, b in _compared(call) if cells else ():
                _check(a, b, cells)
                _check(b, a, cells)
            held = [arg for arg in call.args if call.action is any_of or isinstance(arg, Call)]
            scopes += [([goal], cells) for goal in held]


def _conjuncts(goals: Sequence[Any]) -> list[Call]:
    calls = list(map(read, goals))
    for call in calls:
        if call.action is all_of:
            calls += map(read, call.args)
    return [call for call in calls if call.action is not all_of]


def _cells(call: Call) -> Iterator[tuple[Term, tuple[Origin, int]]]:
    if call.action in (look_up, look_up_by_name) and (origin := call.args[0].table.origin):
        for column, arg in enumerate(with_every_column(call).args[1:]):
            if is_var(arg) and origin.is_of_one_kind(column):
                yield arg, (origin, column)


def _compared(call: Call) -> list[tuple[Term, Term]]:
    if call.action in (equal, DIFFERENT):
        return [(call.args[0], call.args[1])]
    if call.action in (members, members_so_far) and isinstance(call.args[1], list | tuple):
        return [(call.args[0], item) for item in call.args[1]]
    return []


def _check(x: Term, other: Term, cells: Cells) -> None:
    if is_var(x) and x in cells:
        if is_var(other) and other in cells:
            other = cells[other][0].amount_in(cells[other][1])
        origin, column = cells[x]
        origin.refuse_mistaken(column, other)

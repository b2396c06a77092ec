"""Counts, sums, minima and maxima for groups of answers, as SQL's GROUP BY has them.

>>> from kanren import membero, run, var
>>> town, n, total = var(), var(), var()
>>> sales = membero((town, n), [("Ur", 3), ("Kish", 1), ("Ur", 3)])
>>> run(0, (town, total), aggregateo("sum", n, sales, total, by=[town]))
(('Ur', 6), ('Kish', 1))
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import inf, isnan
from typing import NamedTuple

from ..constraints.order import comes_before
from ..core.errors import InputError
from ..core.goals import Call, Stream, eq, equal, lall, streaming
from ..core.numbers import exact
from ..core.search import PAUSE
from ..core.terms import ATOMS, Goal, Term, resolve, variables
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..kanren_adapter.closures import as_data
from ..nested.inner_search import InnerWorld, next_answer
from ..printer import Printer
from ..rules.calls import is_long
from ..search.budget import check_table
from ..store.contents import constraints_on
from ..store.text_warning import WHY_TEXT, spells_number, warn_about_order
from ..terms.duplicates import first_equal
from ..terms.goal_trees import calls_in
from ..terms.groups import are_equal
from ..terms.sequences import laid_out
from ..terms.variants import OWN_KEYS, frozen
from .collecting import refuse_conditions, searched
from .facts import Facts, keywords_of
from .negation import outside_negations


@goal_builder
def aggregateo(kind: str, value: Term, goal: Goal, result: Term, by: Term = ()) -> Call:
    """The "count", "sum", "min" or "max" of a value over the goal's answers, for each `by`.

    Every answer counts, even one that comes twice. A sum, min or max skips a value that is None.
    """
    call, by = as_data(goal), laid_out(by)
    _refuse_column_names(call, by if isinstance(by, list | tuple) else [by])
    return Call(_aggregate, (kind, value, call, result, by), "aggregateo")


def _refuse_column_names(goal: Call, by: Sequence[Term]) -> None:
    """Text is a value like any other, so by=["town"] would put every row in one group."""
    names = {name for name in by if type(name) is str}
    for call in calls_in(goal) if names else ():
        facts = call.args[0] if call.is_relation else None
        if isinstance(facts, Facts) and (column := min(names & {*keywords_of(facts)}, default="")):
            raise InputError(
                f"by takes variables, not the names of columns: write {column}=x in the goal, "
                "and by=[x]"
            )


class _Kind(NamedTuple):
    combine: Callable[[Term, Term], Term]  # the total so far with one more value
    of_nothing: Term


def _add(total: Term, value: Term) -> Term:
    number = exact(value)
    if number is None:
        cause = f"text. {WHY_TEXT}" if spells_number(value) else "not a number"
        raise InputError(f"aggregateo cannot add {Printer()(value):.80}, which is {cause}")
    return total + number


def _lesser(least: Term, value: Term) -> Term:
    _refuse_nan(value)
    return value if least is None or comes_before(value, least) else least


def _greater(most: Term, value: Term) -> Term:
    _refuse_nan(value)
    return value if most is None or comes_before(most, value) else most


def _refuse_nan(value: Term) -> None:
    if isinstance(value, float) and isnan(value):
        raise InputError("aggregateo cannot put nan in order: use None for a missing value")


_KINDS = {
    "count": _Kind(_add, 0),  # of a 1 for each answer
    "sum": _Kind(_add, 0),
    "min": _Kind(_lesser, None),
    "max": _Kind(_greater, None),
}


class _Totals:
    """A running total for each group, in the order in which they are first met."""

    def __init__(self, kind: _Kind) -> None:
        self._kind = kind
        self._by_key: dict[Hashable, list[Term]] = {}  # a group, and its total
        self._are_atoms = True  # the values in the groups

    def add(self, group: tuple[Term, ...], value: Term) -> None:
        """Most groups are of strings and ints, which are their own keys."""
        key = group if OWN_KEYS.issuperset(map(type, group)) else frozen(group)
        if key not in self._by_key:
            if not ATOMS.issuperset(map(type, group)):
                _require_known(group, "a variable in by")
                self._are_atoms = False
            self._by_key[key] = [group, self._kind.of_nothing]
            check_table(len(self._by_key))
        if type(value) not in ATOMS:
            _require_known(value, "its value")
        if value is not None:
            entry = self._by_key[key]
            entry[1] = self._kind.combine(entry[1], value)

    def rows(self, world: World) -> list[list[Term]]:
        """Two keys can stand for equal groups, as with a named tuple and a plain one."""
        entries = list(self._by_key.values())
        if self._are_atoms:
            return entries
        merged: dict[int, list[Term]] = {}
        firsts = first_equal([group for group, _ in entries], world)
        for first, (group, total) in zip(firsts, entries, strict=True):
            entry = merged.setdefault(first, [group, self._kind.of_nothing])
            if total is not None:
                entry[1] = self._kind.combine(entry[1], total)
        return list(merged.values())


def _require_known(term: Term, what: str) -> None:
    if variables(term, {}):
        raise InputError(
            f"an answer inside aggregateo leaves {what} unknown: its goal must bind it"
        )


@streaming
def _aggregate(world: World, *args: Term) -> Stream:
    asker = resolve(Call(_aggregate, args, "aggregateo"), world.bindings)
    name, value, goal, result, by = asker.args
    if not (isinstance(name, str) and name in _KINDS):
        raise InputError(
            f"aggregateo takes 'count', 'sum', 'min' or 'max' first, not {Printer()(name):.80}"
        )
    kind, group = _KINDS[name], tuple(by) if isinstance(by, list | tuple) else (by,)
    wanted = group, 1 if name == "count" else value  # of each answer
    may_use_loops = not constraints_on(variables(goal, {}), world)  # which loops would not see
    add_up = partial(_totals, kind, goal, wanted, may_use_loops)
    totals = yield from searched(world, asker, goal, add_up, inf)
    rows = totals.rows(World(world.context))
    if not (rows or group) and kind.of_nothing is not None:
        rows = [[(), kind.of_nothing]]
    if any(spells_number(total) for _, total in rows):
        warn_about_order("aggregateo", world)
    mark = world.trail
    for values, total in rows:
        if name == "sum":
            total = exact(total)
        if world.context.tracer and are_equal(result, total, world) is False:
            yield lall(Call(equal, (group, values)), eq(result, total))  # to show the true total
        else:
            yield Call(equal, ((group, result), (values, total)))
        world.go_to(mark)


def _totals(
    kind: _Kind, goal: Call, wanted: Term, may_use_loops: bool, inner: InnerWorld, stream: Stream
) -> Stream:
    """The search's answers are added up. If it proves long, loops start afresh, where they fit."""
    totals, began = _Totals(kind), inner.context.steps
    while (yield from next_answer(inner, stream, partial(refuse_conditions, inner))):
        totals.add(*resolve(wanted, inner.bindings))
        if may_use_loops and is_long(inner.context, since=began):
            may_use_loops = False
            if found := (yield from _totals_in_loops(kind, goal, wanted, inner)):
                return found
    return totals


def _totals_in_loops(kind: _Kind, goal: Call, wanted: Term, inner: World) -> Stream:
    """None if they cannot give them. An unknown that the search would refuse does not fit."""
    answer = *wanted, tuple(outside_negations(goal))
    loops = inner.context.compiler.loops_for(inner.context, [goal], answer, wants_all=True)
    totals = _Totals(kind)
    for batch in loops.batches() if loops else [None]:
        if batch is None:
            return None
        if not batch:
            yield PAUSE
        for group, value, _ in batch:
            totals.add(group, value)
    return totals

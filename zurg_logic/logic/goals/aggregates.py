"""Counts, sums, means and the like for groups of answers, as SQL's GROUP BY has them.

>>> from kanren import membero, run, var
>>> town, n, total = var(), var(), var()
>>> sales = membero((town, n), [("Ur", 3), ("Kish", 1), ("Ur", 3)])
>>> run(0, (town, total), aggregateo("sum", n, sales, total, by=[town]))
(('Ur', 6), ('Kish', 1))
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import inf, isnan
from operator import add
from typing import NamedTuple

from ..constraints.order import comes_before
from ..core.errors import InputError
from ..core.goals import Call, Stream, eq, equal, lall, streaming
from ..core.numbers import Number, exact
from ..core.search import PAUSE
from ..core.terms import ATOMS, Goal, Items, Term, fold, resolve, variables
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..kanren_adapter.closures import as_data
from ..nested.inner_search import InnerWorld, next_answer
from ..printer import Printer
from ..rules.calls import is_long
from ..search.budget import check_table
from ..store.contents import constraints_on
from ..terms.duplicates import first_equal
from ..terms.goal_trees import calls_in
from ..terms.groups import are_equal
from ..terms.origins import refuse_amount, whence
from ..terms.sequences import laid_out
from ..terms.variants import OWN_KEYS, frozen
from .collecting import count_all, find_all, refuse_conditions, searched
from .facts import Facts, keywords_of
from .negation import outside_negations


@goal_builder
def aggregateo(kind: str, value: Term, goal: Goal, result: Term, by: Term = ()) -> Call:
    """The "count", "sum", "mean", "min", "max" or "list" of a value in the goal, for each `by`.

    Every answer counts, even one that comes twice. All but a count and a list skip None.
    """
    call, by = as_data(goal), laid_out(by)
    _refuse_column_names(call, by if isinstance(by, list | tuple) else [by])
    return Call(_aggregate, (kind, value, call, result, by), "aggregateo")


def outside_aggregates(goals: Term) -> list[Term]:
    """The variables of some goals, less an aggregate's own, which it never binds."""

    def outer_parts(whole: Term, parts: list[Term]) -> list[Term]:
        action = whole.action if isinstance(whole, Call) else None
        if action is _aggregate:
            return parts[3:]
        return parts[2:] if action in (find_all, count_all) else parts

    return variables(fold(goals, {}, outer_parts), {})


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
    of_one: Callable[[Term], Term]  # the total of one value
    combine: Callable[[Term, Term], Term]  # of two totals
    result: Callable[[Term], Term] = lambda total: total
    of_nothing: Term = None


def _number(value: Term) -> Number:
    number = exact(value)
    if number is None:
        refuse_amount(value, "aggregateo")
        spelled = f"{Printer()(value):.80}{whence(value)}"
        raise InputError(f"aggregateo cannot add {spelled}, which is not a number")
    return number


def _in_an_order(value: Term) -> Term:
    if isinstance(value, float) and isnan(value):
        raise InputError("aggregateo cannot put nan in order: use None for a missing value")
    refuse_amount(value, "aggregateo")
    return value


def _extended(items: list[Term], more: list[Term]) -> list[Term]:
    items += more
    check_table(len(items))
    return items


_KINDS = {
    "count": _Kind(int, add, of_nothing=0),  # of a 1 for each answer
    "sum": _Kind(_number, add, exact, of_nothing=0),
    "mean": _Kind(
        of_one=lambda value: (_number(value), 1),
        combine=lambda a, b: (a[0] + b[0], a[1] + b[1]),
        result=lambda total: exact(Fraction(*total)),
    ),
    "min": _Kind(_in_an_order, lambda a, b: b if comes_before(b, a) else a),
    "max": _Kind(_in_an_order, lambda a, b: b if comes_before(a, b) else a),
    "list": _Kind(lambda value: [value], _extended, Items, of_nothing=Items()),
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
            self._by_key[key] = [group, None]
            check_table(len(self._by_key))
        if type(value) not in ATOMS:
            _require_known(value, "its value")
        if value is not None or self._kind is _KINDS["list"]:
            entry, total = self._by_key[key], self._kind.of_one(value)
            entry[1] = total if entry[1] is None else self._kind.combine(entry[1], total)

    def rows(self, world: World) -> list[list[Term]]:
        """Two keys can stand for equal groups, as with a named tuple and a plain one."""
        entries = list(self._by_key.values())
        if self._are_atoms:
            return entries
        merged: dict[int, list[Term]] = {}
        firsts = first_equal([group for group, _ in entries], world)
        for first, (group, total) in zip(firsts, entries, strict=True):
            entry = merged.setdefault(first, [group, None])
            if total is not None:
                entry[1] = total if entry[1] is None else self._kind.combine(entry[1], total)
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
        kinds = ", ".join(map(repr, _KINDS))
        raise InputError(f"aggregateo takes one of {kinds} first, not {Printer()(name):.80}")
    kind, group = _KINDS[name], tuple(by) if isinstance(by, list | tuple) else (by,)
    wanted = group, 1 if name == "count" else value  # of each answer
    # Loops would not see the constraints, and may give answers in another order.
    may_use_loops = name != "list" and not constraints_on(variables(goal, {}), world)
    add_up = partial(_totals, kind, goal, wanted, may_use_loops)
    totals = yield from searched(world, asker, goal, add_up, inf)
    rows = totals.rows(World(world.context))
    if not (rows or group) and kind.of_nothing is not None:
        rows = [[(), None]]
    mark = world.trail
    for values, total in rows:
        total = kind.of_nothing if total is None else kind.result(total)
        if world.context.tracer and are_equal(result, total, world) is False:
            yield lall(Call(equal, (group, values)), eq(result, total))  # to show the true total
        else:
            yield Call(equal, ((group, result), (values, total)))
        world.go_to(mark)


def _totals(
    kind: _Kind, goal: Call, wanted: Term, may_use_loops: bool, inner: InnerWorld, stream: Stream
) -> Stream:
    """The search's answers are added up. If it proves long, loops start afresh, where they fit."""
    totals, began = _Totals(kind), inner.context.ticks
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
    context = inner.context
    loops = context.compiler.loops_for(context, [goal], answer, wants_all=True, counts_rows=True)
    totals = _Totals(kind)
    for batch in loops.batches() if loops else [None]:
        if batch is None:
            return None
        if not batch:
            yield PAUSE
        for group, value, _ in batch:
            totals.add(group, value)
    return totals

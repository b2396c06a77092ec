"""Goals about the answers of another goal. They run where they stand.

>>> from kanren import membero, run, var
>>> x, items, n = var(), var(), var()
>>> run(0, (items, n), findallo(x, membero(x, "abba"), items), counto(x, membero(x, "abba"), n))
((['a', 'b'], 2),)
"""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf

from ..core.errors import InputError
from ..core.goals import Call, Stream, equal, lall, streaming
from ..core.terms import Fresh, Goal, Items, Term, is_var, resolve, variables, walk
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..kanren_adapter.closures import as_data
from ..nested.inner_search import InnerWorld, next_answer
from ..nested.nesting import OuterVariable, notice_order_sensitive_goal
from ..printer import Printer
from ..search.budget import check_table
from ..search.scheduler import fair_search
from ..store.contents import constraints_on, is_watched
from ..store.finishing import finish
from ..store.labelling import label_among
from ..terms.duplicates import without_duplicates
from ..terms.variants import variant
from .facts import with_every_column
from .negation import outside_negations

_ONCE_PATIENCE = 5_000  # ticks, for which onceo looks for the answer that findallo would list first


@goal_builder
def findallo(template: Term, goal: Goal, items: Term) -> Call:
    """The items list the template, once for each distinct answer of the goal."""
    return Call(find_all, (template, as_data(goal), items), "findallo")


@goal_builder
def counto(template: Term, goal: Goal, n: Term) -> Call:
    """Among the goal's answers, the template takes n distinct values."""
    return Call(count_all, (template, as_data(goal), n), "counto")


@goal_builder
def onceo(goal: Goal) -> Call:
    """The goal's first answer, and no other."""
    return Call(first_only, (as_data(goal),), "onceo")


@streaming
def find_all(world: World, template: Term, goal: Call, items: Term) -> Stream:
    asker = resolve(Call(find_all, (template, goal, items), "findallo"), world.bindings)
    template, goal = asker.args[0], with_every_column(asker.args[1])
    written = variables([goal, template], {})
    found = yield from searched(world, asker, goal, partial(_distinct, (template, written)), inf)
    yield Call(equal, (items, Items(value for value, _ in found)))


@streaming
def count_all(world: World, template: Term, goal: Call, n: Term) -> Stream:
    asker = resolve(Call(count_all, (template, goal, n), "counto"), world.bindings)
    template, goal, _ = asker.args
    found = yield from searched(world, asker, goal, partial(_distinct, template), inf)
    yield Call(equal, (n, len(found)))


@streaming
def first_only(world: World, goal: Call) -> Stream:
    asker = resolve(Call(first_only, (goal,), "onceo"), world.bindings)
    answer = yield from searched(world, asker, asker.args[0], _first, _ONCE_PATIENCE)
    if answer:
        yield Call(equal, answer)


def searched(
    world: World, asker: Call, goal: Call, use: Callable[..., Stream], patience: float
) -> Stream:
    """What `use(inner world, its search)` returns. The search has the caller's constraints.

    An unknown to which only the goal gives bounds takes each whole value. If the search runs into
    an outer variable with constraints that it was not given, it starts again.
    """
    world.context.is_order_sensitive = True
    notice_order_sensitive_goal(world)
    unknowns = variables(goal, {})
    while True:
        given = resolve(constraints_on(unknowns, world), world.bindings)
        borrowed = variables([unknowns, given], {})
        inner = InnerWorld(world, asker, borrowed, lambda x: not is_watched(x, world))
        constrained = set(variables(given, {}))
        labelling = label_among([x for x in unknowns if x not in constrained])
        whole = lall(*given, goal, labelling, finish(outside_negations(asker)))
        stream = fair_search(inner, whole, patience)
        try:
            return (yield from use(inner, stream))
        except OuterVariable as error:
            if not inner.has_raised(error):
                raise
            unknowns.append(error.variable)


def _first(inner: InnerWorld, stream: Stream) -> Stream:
    """The outer variables and their values in the first answer, or None."""
    if not (yield from next_answer(inner, stream, partial(refuse_conditions, inner))):
        return None
    outer = list(inner.bindings.borrowed)
    return outer, resolve(outer, inner.bindings)


def _distinct(wanted: Term, inner: InnerWorld, stream: Stream) -> Stream:
    """The different values of a term. An unbound variable in one is outer, or else new."""
    found: dict[Hashable, Term] = {}
    while (yield from next_answer(inner, stream, partial(refuse_conditions, inner))):
        value = resolve(wanted, inner.bindings)
        key, unknowns = variant(value)
        if unknowns:
            outer = _outer_names(inner)
            key = key, *map(outer.get, unknowns)
            names = {x: outer.get(x) or Fresh() for x in unknowns}
            value = resolve(value, {x: name for x, name in names.items() if name is not x})
        found.setdefault(key, value)
        check_table(len(found))
    return without_duplicates(list(found.values()), World(inner.context))


def _outer_names(inner: InnerWorld) -> dict[Term, Term]:
    """For each unbound variable that stands for outer ones, the last of those.

    So it does not matter which of two equal variables was bound to the other.
    """
    ends = [(walk(x, inner.bindings), x) for x in list(inner.bindings.borrowed)]
    return {end: x for end, x in ends if is_var(end)}


def refuse_conditions(inner: InnerWorld) -> None:
    if not inner.propagate:
        return
    waiting = constraints_on(variables(list(inner.bindings.borrowed), inner.bindings), inner)
    if waiting:
        name = inner.notes.within.goal.name
        condition = Printer().conditions(resolve(waiting, inner.bindings))[0]
        raise InputError(
            f"an answer inside {name} holds only if {condition}, which is not decided yet. Move "
            f"the goal that binds its variables before {name}, or into it: for numbers, that is "
            "labelo"
        )

"""Running goals."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from .checker.checking import check_call_of_run
from .core.errors import CutOff, InputError
from .core.goals import Call, lall
from .core.terms import Term, fold, is_var
from .core.unify import refuse_goal
from .core.world import Context, Notes, World
from .goals.column_tests import refuse_mistaken_tests
from .kanren_adapter.closures import new_context
from .kanren_adapter.foreign import as_called
from .optimum import Optimum
from .printer import Printer, name_of
from .rules.assumptions import has_assumed, recheck
from .rules.calls import is_long
from .search.budget import Budget, gather
from .search.scheduler import turns
from .store.conditions import conditions_of
from .store.finishing import conclude
from .store.labelling import label_among
from .tabling.unfinished import keeping_best_so_far
from .terms.duplicates import Given
from .terms.goal_trees import map_calls
from .terms.groups import are_equal
from .terms.sequences import plain_value


def run(
    n: int | None,
    x: Term,
    *goals: Any,
    results_filter: Callable[[Iterator[Any]], Any] | None = None,
    conditions: bool = False,
    timeout: float | None = None,
    steps: int | None = None,
    min: Term = None,
    max: Term = None,
) -> Any:
    """Like `kanren.run`: a tuple of n values of x, all of them for 0, an iterator for None.

    With `conditions`, each is a pair: the value, and the goals that still wait, as text.
    Past a budget in seconds or ticks it raises `CutOff`, whose `found` holds the answers so far.
    `min` or `max` is a variable, and keeps only the answers in which it is least or greatest.
    """
    if n is not None and not (hasattr(n, "__index__") and n >= 0):
        raise InputError(f"run takes the number of answers first, as in run(0, x, goal), not {n!r}")
    check_call_of_run(sys._getframe(1))
    fold(x, {}, lambda whole, _: refuse_goal(whole))
    refuse_mistaken_tests(goals)
    budget = Budget(timeout=timeout, steps=steps)
    if min is None and max is None:
        search = partial(_answers, x, goals, conditions, None if results_filter else n)
        results = keeping_best_so_far(search, new_context())
    else:
        results = _best_answers(x, goals, conditions, min, max)
    if n == 0 and results_filter is None:
        with budget:
            return gather(results, keep=tuple)
    results = _within(budget, results)
    if results_filter is not None:
        results = results_filter(results)
    return results if n is None else gather(islice(results, n or None), keep=tuple)


def _within(budget: Budget, answers: Iterator[Any]) -> Iterator[Any]:
    """The budget is entered anew for each, since the caller's code runs between them."""
    while True:
        with budget:
            found = list(islice(answers, 1))
        if not found:
            return
        yield found[0]


def _answers(
    x: Term, goals: Any, conditions: bool, n: int | None, context: Context
) -> Iterator[Any]:
    context.exhaustive = n == 0
    for found in search_or_loops(goals, conclude(x), x, context, is_lazy=n is None):
        if isinstance(found, World):
            yield _answer(x, conditions, found)
        elif conditions:
            yield from ((value, ()) for value in found)
        else:
            yield from found


def _best_answers(x: Term, goals: Any, conditions: bool, least: Term, most: Term) -> Iterator[Any]:
    """As in query text, the bounded unknowns that are shown are labelled."""
    cost = most if least is None else least
    if not is_var(cost) or (least is not None and most is not None):
        raise InputError("give run either min= or max=, and a variable for it, as in min=cost")
    shown = cost, x

    def candidates(goals: list[Any], context: Context) -> Iterator[tuple[Term, Any]]:
        for world in solutions(*goals, label_among(shown), shown=shown, context=context):
            yield plain_value(cost, world), _answer(x, conditions, world)

    def listed(goals: list[Any], context: Context) -> Iterator[Any]:
        return (answer for _, answer in candidates(goals, context))

    return Optimum(
        cost, name_of(cost) or "the cost", least is None, goals, shown, candidates
    ).answers(listed)


def _answer(x: Term, conditions: bool, world: World) -> Any:
    value = plain_value(x, world)
    return (value, _conditions(value, world)) if conditions else value


def solutions(
    *goals: Any, shown: Term = (), context: Context | None = None, frame: Any = None
) -> Iterator[World]:
    """The world at each answer. It is one object, which changes when the next is asked for.

    With the `frame` of a trace, the search is recorded there.
    """
    if frame:
        context = frame.tracer.new_context(like=context)
    return filter(None, _turns([*goals, conclude(shown)], context or new_context(), frame))


def search_or_loops(
    goals: Sequence[Any], ending: Call, shown: Term, context: Context, is_lazy: bool
) -> Iterator[World | list[Term]]:
    """The world at each answer or, once the search has proved long, lists of values from loops.

    The goal `ending` is for answers that leave something unknown, which loops never do.
    Between the answers of a lazy query its caller runs, and may change what a rule reads.
    """
    search, searched = _turns([*goals, ending], context, None), []
    while not is_long(context):
        world = next(search, False)
        if world is False:
            return
        if isinstance(world, World):
            searched.append(plain_value(shown, world))
            yield world
    loops = context.compiler.loops_for(context, goals, shown, wants_all=context.exhaustive)
    looped: list[Term] = []
    if loops and not (is_lazy and has_assumed(context)):
        given = Given(searched)
        for batch in loops.batches():
            if batch is None:
                break
            batch = given.others(batch)
            looped += batch
            yield batch
        else:
            return
    given = Given(looped)
    for world in filter(None, search):
        if not (looped and given.has(plain_value(shown, world))):
            yield world


def _turns(goals: Any, context: Context, frame: Any) -> Iterator[World | None]:
    recheck(context)
    try:
        for world in turns(World(context, Notes(frame=frame)), lall(*goals)):
            yield world
            if world:
                recheck(context)
    except RecursionError:
        raise CutOff(
            "Python's stack ran out. A rule that calls itself needs @relation or @tabled; "
            "kanren's appendo, rembero and goals written as functions of a state cannot go deep"
        ) from None


def holds(*goals: Any, shown: Term = (), context: Context | None = None) -> bool:
    return next(solutions(*goals, shown=shown, context=context), None) is not None


def visit_all(goal: Any, visit: Callable[[World], None], context: Context, frame: Any) -> None:
    """Call a function of ours at each answer. That is quicker than leaving the search for each."""

    def visit_and_fail(world: World, *_: Any) -> None:
        visit(world)

    goals = goal, conclude(()), Call(visit_and_fail, ())
    next(solutions(*goals, context=context, frame=frame), None)


def unifiable(u: Term, v: Term) -> bool:
    return are_equal(u, v, World(new_context())) is not False


def _conditions(value: Term, world: World) -> tuple[str, ...]:
    spell = Printer()
    spell.number(value)
    conditions = map_calls(conditions_of(value, world), as_called)
    return spell.conditions(plain_value(conditions, world))

"""Running goals."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from .assumptions import recheck
from .budget import Budget, gather
from .calls import is_long
from .core.errors import CutOff, InputError
from .core.goals import Call, lall
from .core.terms import Items, Seq, Term, fold, rebuilt
from .core.unify import refuse_goal
from .core.world import Context, Notes, World
from .groups import are_equal
from .kanren_adapter.closures import new_context
from .loops.answers import Given, call_in_loops, goals_in_loops, query_answers
from .loops.values import GiveUp
from .printer import Printer
from .scheduler import turns
from .store.conditions import conditions_of
from .store.finishing import finish


def run(
    n: int | None,
    x: Term,
    *goals: Any,
    results_filter: Callable[[Iterator[Any]], Any] | None = None,
    conditions: bool = False,
    timeout: float | None = None,
    steps: int | None = None,
) -> Any:
    """Like `kanren.run`: a tuple of n values of x, all of them for 0, an iterator for None.

    With `conditions`, each is a pair: the value, and the goals that still wait, as text.
    Past a budget in seconds or steps it raises `CutOff`, whose `found` holds the answers so far.
    """
    if n is not None and not (hasattr(n, "__index__") and n >= 0):
        raise InputError(f"run takes the number of answers first, as in run(0, x, goal), not {n!r}")
    fold(x, {}, lambda whole, _: refuse_goal(whole))
    budget = Budget(timeout=timeout, steps=steps)
    if n == 0 and results_filter is None:
        with budget:
            return gather(_answers(x, goals, conditions, n), keep=tuple)
    results = _within(budget, _answers(x, goals, conditions, None if results_filter else n))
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


def _answers(x: Term, goals: Any, conditions: bool, n: int | None) -> Iterator[Any]:
    """From the search and, once that has proved long, from loops if the goals fit them."""

    def answer(world: World) -> Any:
        value = plain_value(x, world)
        return (value, _conditions(value, world)) if conditions else value

    context = new_context()
    context.exhaustive = n == 0
    search, given = _turns(goals, x, context, None), []
    while not is_long(context):
        world = next(search, False)
        if world is False:
            return
        if isinstance(world, World):
            given.append(answer(world))
            yield given[-1]
    in_loops = query_answers(context, goals, (x, ()) if conditions else x, is_lazy=n is None)
    if in_loops is None:
        yield from map(answer, filter(None, search))
        return
    try:
        for value in Given(given).others(in_loops):
            given.append(value)
            yield value
    except GiveUp:
        yield from Given(given).others(map(answer, solutions(*goals, shown=x, context=context)))


def solutions(
    *goals: Any, shown: Term = (), context: Context | None = None, frame: Any = None
) -> Iterator[World]:
    """The world at each answer. It is one object, which changes when the next is asked for.

    With the `frame` of a trace, the search is recorded there.
    """
    if frame:
        context = frame.tracer.new_context(like=context)
    return filter(None, _turns(goals, shown, context or new_context(), frame))


def solutions_with_repeats(
    goals: Sequence[Any], ending: Sequence[Call], shown: Term, context: Context
) -> Iterator[World]:
    """A long search for all answers starts again in loops, if the goals fit them."""
    search = _turns([*goals, *ending], shown, context, None)
    for world in search:
        if world:
            yield world
        if context.exhaustive and is_long(context):
            in_loops = goals_in_loops(context, goals, shown)
            if in_loops:
                search = _turns([in_loops, *ending], shown, context, None)
            break
    yield from filter(None, search)


def _turns(goals: Any, shown: Term, context: Context, frame: Any) -> Iterator[World | None]:
    context.call_in_loops = call_in_loops
    recheck(context)
    try:
        for world in turns(World(context, Notes(frame=frame)), lall(*goals, finish(shown))):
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


def unifiable(u: Term, v: Term) -> bool:
    return are_equal(u, v, World(new_context())) is not False


def plain_value(term: Term, world: World) -> Term:
    """The term's value, in Python's own types."""

    def join(whole: Term, parts: list[Term]) -> Term:
        value = rebuilt(whole, parts)
        if type(value) is Seq:
            return tuple(value)
        return list(value) if type(value) is Items else value

    return fold(term, world.bindings, join)


def _conditions(value: Term, world: World) -> tuple[str, ...]:
    spell = Printer()
    spell.number(value)
    return spell.conditions(plain_value(conditions_of(value, world), world))

"""Running goals."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from .budget import Budget, gather
from .calls import recheck
from .core.errors import CutOff, InputError
from .core.goals import lall
from .core.terms import Items, Seq, Term, fold, rebuilt
from .core.unify import refuse_goal
from .core.world import Context, Notes, World
from .groups import are_equal
from .kanren_adapter.closures import new_context
from .printer import Printer
from .scheduler import answers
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
    budget, context = Budget(timeout=timeout, steps=steps), new_context()
    context.exhaustive = n == 0 and results_filter is None

    def values() -> Iterator[Term]:
        worlds = solutions(*goals, shown=x, context=context)
        while True:
            with budget:  # entered anew each time: the caller's code runs between answers
                world = next(worlds, None)
                if world is None:
                    return
                value = plain_value(x, world)
                answer = (value, _conditions(value, world)) if conditions else value
            yield answer

    results = values() if results_filter is None else results_filter(values())
    return results if n is None else gather(islice(results, n or None), keep=tuple)


def solutions(
    *goals: Any, shown: Term = (), context: Context | None = None, frame: Any = None
) -> Iterator[World]:
    """The world at each answer. It is one object, which changes when the next is asked for.

    With the `frame` of a trace, the search is recorded there.
    """
    if frame:
        context = frame.tracer.new_context(like=context)
    world = World(context or new_context(), Notes(frame=frame))
    recheck(world.context)
    try:
        for _ in answers(world, lall(*goals, finish(shown))):
            yield world
            recheck(world.context)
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

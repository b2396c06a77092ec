"""Where our search meets kanren's states: its goals inside our search, and ours under its `run`.

A kanren state is only a dict of bindings, so constraints travel on the variables. Each variable
that a constraint waits on is bound to a `Watched` one, and binding that runs the constraints.
Entries are only ever added, so no goal of kanren's can lose one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.goals import FAIL, SUCCEED, Call, Stream, Todo, eq, lall, streaming
from ..core.terms import Bindings, Fresh, Term, is_var, variables
from ..core.world import ABSENT, Context, Notes, World
from ..nested.nesting import InnerBindings, Moment, Within, own_keys
from ..rules.assumptions import recheck
from ..search.scheduler import answers
from ..store.contents import all_constraints
from ..store.finishing import conclude
from ..terms.signatures import signature_of
from .stores import goals_for_stores, without_stores

_caller: ContextVar[World | None] = ContextVar("caller", default=None)  # of a goal of kanren's


class Waiting(NamedTuple):
    """The constraints of a state.

    Later goals may bind the variables in `shown`, and any that were made before `began`.
    """

    goals: list[Call]
    shown: Term
    began: Moment


class Watched(Fresh):
    """It stands for `original`, and carries the constraints of its state."""

    __slots__ = ("original", "waiting")

    def __new__(cls, *_: Any) -> "Watched":
        return object.__new__(cls)

    def __init__(self, variable: Term, waiting: Waiting) -> None:
        super().__init__()
        self.original = original(variable)
        self.waiting = waiting


def original(variable: Term) -> Term:
    return variable.original if type(variable) is Watched else variable


def states(goal: Call, state: Any, new_context: Callable[[], Context]) -> Iterator[Bindings]:
    """Run our goal on a state of kanren's."""
    caller = _caller.get()
    if caller:
        within = Within(None, caller.notes.within)
        world = World(caller.context, Notes(within, caller.notes.frame))
    else:
        world = World(new_context())
    is_inner = isinstance(state, InnerBindings)
    world.bindings = state.copy() if is_inner else dict(without_stores(state))
    waiting, shown, began = waiting_in(state)
    shown = [*shown, *variables(goal, world.bindings)]
    for _ in answers(world, lall(*waiting, goal, Call(_finish_for_now, (shown, began)))):
        yield with_waiting(world.bindings, Waiting(all_constraints(world), shown, began))


def _finish_for_now(world: World, args: tuple[Term, Moment], rest: Todo, depth: int) -> Todo:
    """kanren does not say which goal is its last, so only what our goals made is decided."""
    shown, began = args

    def is_older(variable: Term) -> bool:
        return is_var(variable) and not began.saw_made(original(variable))

    if not world.waiting:
        return rest
    older = filter(is_older, own_keys(world.bindings))
    ending = conclude([shown, *older], is_final=False, also=is_older)
    return ending.action, ending.args, rest, depth


@streaming
def call_opaque(world: World, goal: Any) -> Stream:
    """Run a goal that we cannot read, on a copy of the state."""
    context, mark, ours = world.context, world.trail, all_constraints(world)
    context.is_order_sensitive = True  # for all we know
    given = with_waiting(world.bindings, Waiting(ours, ours, Moment()))
    size, results = len(given), _results(goal, given)
    while True:
        token, turn_ends = _caller.set(world), context.turn_ends
        try:
            state = next(results, None)
        finally:
            _caller.reset(token)
            context.turn_ends = turn_ends
        recheck(context)
        if state is None:
            return
        if state is False:
            yield FAIL
        elif not isinstance(state, Mapping):
            raise InputError(f"{_name(goal)} is not a goal: it gave {state!r:.80}, not a state")
        else:
            yield SUCCEED if state is given and len(state) == size else _adopted(state, world)
            world.go_to(mark)


def with_waiting(bindings: Bindings, waiting: Waiting) -> Bindings:
    """A copy of the bindings, with these constraints in place of any others."""
    state = bindings.copy()
    for variable in variables([waiting.goals, _watched(bindings)], bindings):
        state[variable] = Watched(variable, waiting)
    return state


def waiting_in(state: Any) -> Waiting:
    """The state's constraints, kanren's own too."""
    carriers = _watched(state)
    goals, shown, began = carriers[0].waiting if carriers else ([], [], Moment())
    return Waiting([*goals, *goals_for_stores(state)], variables(shown, state), began)


def _results(goal: Any, state: Bindings) -> Iterator[Any]:
    advice = f"{_name(goal)} is not a goal until it is given arguments: write {_name(goal)}(...)"
    try:
        results = goal(state)
    except TypeError:
        try:
            signature_of(goal).bind(state)
        except TypeError:
            raise InputError(advice) from None
        raise
    if callable(results) or not hasattr(results, "__iter__"):
        raise InputError(advice)
    yield from results


def _name(goal: Any) -> str:
    return str(getattr(goal, "__name__", type(goal).__name__))


def _adopted(state: Any, world: World) -> Call:
    """The goal that takes the world to a state that came from it."""
    for store in world.waiting, world.domains:
        for key in list(store):
            world.put(store, key, ABSENT)  # the state's own constraints take their place
    entries, equations = without_stores(state), []
    for key in [key for key in own_keys(entries) if not dict.__contains__(world.bindings, key)]:
        value = entries[key]
        if not is_var(key):
            world.put(world.bindings, key, value)
        elif type(value) is Watched and value.original is original(key):
            world.put(world.bindings, value, value.original)  # so that no answer shows it
        else:
            equations.append(eq(key, value))
    return lall(*equations, *waiting_in(state).goals)


def _watched(state: Any) -> list[Watched]:
    """The unbound ones that carry constraints."""
    if Watched not in map(type, state.values()):
        return []
    return [x for x in state.values() if type(x) is Watched and x.waiting.goals and x not in state]

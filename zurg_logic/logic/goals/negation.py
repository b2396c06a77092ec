"""Negation as failure, which waits for its variables.

>>> from kanren import eq, membero, run, var
>>> x = var()
>>> run(0, x, noto(eq(x, 2)), membero(x, (1, 2, 3)))
(1, 3)

It waits for those written in its goals, and for any other outer one that its search runs into.
"""

from collections.abc import Sequence
from typing import Any

from ..core.errors import CutOff
from ..core.goals import SUCCEED, Call, Stream, Todo, lall, streaming
from ..core.terms import Atom, Bindings, Goal, Term, fold, is_var, resolve, variables
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..kanren_adapter.closures import as_data
from ..nested.inner_search import InnerWorld, next_answer
from ..nested.nesting import Moment, OuterVariable, own_keys
from ..printer import Unwritten
from ..search.scheduler import answers, fair_search
from ..store.conditions import summary_in
from ..store.contents import constraints_on
from ..store.finishing import Ending, finish, means_any
from ..store.propagation import Propagator

_TICKS_TO_REFUTE = 1_000  # a negation that would otherwise stay as a condition


@goal_builder
def noto(*goals: Goal, own: Sequence[Term] = ()) -> Call:
    """The goals have no answer.

    It is decided once its variables are bound, or else when nothing else is left to run. An
    unbound variable then means "any", unless the answer shows it or another goal constrains it.
    It does not wait for its `own` variables, which no other goal may hold.
    """
    owned = [Unwritten(owns, tuple(own))] if own else []
    return NEGATION.of(*map(as_data, goals), *owned)


def outside_negations(goals: Term) -> list[Term]:
    """The variables of some goals, less those that stand only under a negation."""

    def positive_parts(whole: Term, parts: list[Term]) -> list[Term]:
        return [] if isinstance(whole, Call) and whole.action is NEGATION else parts

    return variables(fold(goals, {}, positive_parts), {})


def _revise(world: World, *goals: Call) -> bool | Call:
    return False if awaited(goals, world.bindings) else Call(_decide, (None, *goals))


def _last_resort(world: World, negation: Call, ending: Ending) -> Call | None:
    if all(means_any(x, ending, world) for x in awaited(negation.args, world.bindings)):
        return Call(_decide, (ending, *negation.args))
    return None


@streaming
def _decide(world: World, ending: Ending | None, *goals: Call) -> Stream:
    negation = NEGATION.of(*goals)
    inner, goal = _inner_world(world, negation, ending, is_traced=True)
    try:
        has_answer = yield from next_answer(inner, fair_search(inner, lall(goal, finish(()))))
    except OuterVariable as error:
        if not inner.has_raised(error):
            raise
        yield NEGATION.of(*goals, Unwritten(_awaits, (error.variable,)))
        return
    if not has_answer:
        yield SUCCEED
    elif world.context.tracer:
        world.context.tracer.reject(world, negation)


def _is_false(world: World, negation: Call, ending: Ending) -> bool:
    """Whether its goals have an answer that asks nothing new of the variables that it waits for."""
    context = world.context
    inner, goal = _inner_world(world, negation, ending, is_traced=False)
    kept = [x for x in inner.bindings.borrowed if not means_any(x, ending, world)]
    given = [each for each in constraints_on(kept, world) if each.action is not NEGATION]
    given = resolve(given, world.bindings)
    kept = variables([kept, given], {})
    inner.bindings.borrowed |= dict.fromkeys(kept)
    was_sensitive, context.is_order_sensitive = context.is_order_sensitive, False
    try:
        next(answers(inner, lall(*given)))
        at_first = summary_in(inner, kept)
        found = answers(inner, lall(goal, finish(kept, is_final=False)), _TICKS_TO_REFUTE)
        is_refuted = any(summary_in(inner, kept) == at_first for _ in found)
        return is_refuted and not context.is_order_sensitive
    except (Exception, OuterVariable) as error:
        is_ours = isinstance(error, OuterVariable) and inner.has_raised(error)
        if type(error) is CutOff or (isinstance(error, OuterVariable) and not is_ours):
            raise
        return False  # its goals cannot run yet
    finally:
        context.is_order_sensitive = was_sensitive


def _inner_world(
    world: World, negation: Call, ending: Ending | None, is_traced: bool
) -> tuple[InnerWorld, Call]:
    def may_borrow(variable: Term) -> bool:
        return ending is not None and means_any(variable, ending, world)

    asker = resolve(negation, world.bindings)
    borrowed = [*awaited(asker.args, world.bindings), *_own(asker.args)]
    inner = InnerWorld(world, asker, borrowed, may_borrow, is_traced)
    for goal in asker.args:
        if goal.action is _keeps:
            originals, values = goal.args
            inner.bindings.update(zip(originals.variables, values, strict=True))
    return inner, lall(*asker.args)


def awaited(goals: tuple[Call, ...], bindings: Bindings) -> list[Term]:
    unknowns = variables([goal for goal in goals if goal.action is not _keeps], bindings)
    own = set(_own(goals))
    return [x for x in unknowns if x not in own]


def _own(goals: tuple[Call, ...]) -> list[Term]:
    return [x for goal in goals if goal.action is owns for x in goal.args if is_var(x)]


def owns(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """Among a negation's goals, it only holds the variables that are the negation's own."""
    return rest


def _awaits(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """Among a negation's goals, it only holds a variable that the search ran into."""
    return rest


# A table's answer takes its waiting negations to other worlds. If one holds a function that was
# made while the table was filled, it has to take along the values of what that function may read.


def portable(negation: Call, unknowns: list[Term], world: World, call: Call, began: Moment) -> Call:
    """For a condition of an answer to a tabled call, whose table `began` then."""
    if negation.action is not NEGATION:
        return negation
    # Its functions come from its goals or, if it has left another table, from that table's call.
    kept = [goal.args[0] for goal in negation.args if goal.action is _keeps]
    sources = kept[-1].sources if kept else _opaque_parts(negation, world)
    if any(each.began is began for each in kept) or all(map(began.follows_definition_of, sources)):
        return negation
    bound = [*filter(is_var, own_keys(world.bindings)), *unknowns]
    originals = _Originals(bound, began, _opaque_parts(call, world))
    return NEGATION.of(*negation.args, Unwritten(_keeps, (originals, bound)))


class _Originals(Atom):
    """Variables that a copy of the goal does not rename. Keys see only their values."""

    def __init__(self, unknowns: list[Term], began: Moment, sources: list[Any]) -> None:
        self.variables = unknowns
        self.began = began
        self.sources = sources

    def __eq__(self, other: object) -> bool:
        return type(other) is _Originals

    def __hash__(self) -> int:
        return 0


def _keeps(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """Among a negation's goals, it only holds some original variables and their values."""
    return rest


def _opaque_parts(goal: Call, world: World) -> list[Any]:
    """Its functions, and the objects that we cannot see into."""
    found = []

    def look(whole: Term, parts: list[Term]) -> None:
        if not parts and not isinstance(whole, list | tuple | dict | set | frozenset | Call):
            found.append(whole)

    fold(goal, world.bindings, look)
    return found


NEGATION = Propagator(
    "noto", _revise, last_resort=_last_resort, is_false=_is_false, is_negation=True
)

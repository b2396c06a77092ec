"""Getting answers from loops: for a whole query, or for one call in a search."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...core.goals import FAIL, SUCCEED, Call, Step, Stream, Todo, lall, streaming
from ...core.terms import Fresh, Term, is_var, resolve, variables
from ...core.unify import unify
from ...core.world import Context, World
from ...rules.assumptions import has_assumed, has_failed
from ...search.budget import has_step_limit, tick
from ...terms.variants import by_type, variant
from .expressions import DoesNotFit
from .values import IDLE, GiveUp, Plainness, plainness
from .writer import Writer

STEPS_PER_PAUSE = 256  # that a pause of the loops counts for
_PATIENCE = 1_000  # pauses with no answer, after which a fair search may find one sooner


class Loops(NamedTuple):
    function: Any
    has_choice: bool
    is_exact: bool
    size: int  # the number of loops


def loops_for(
    context: Context,
    key: Hashable,
    goals: Sequence[Any],
    inputs: list[Term],
    answer: Term,
    found: Plainness = Plainness.EXACT,
    is_unfair: bool = False,
) -> Loops | None:
    """None if the goals do not fit. They are kept under the key, for as long as compiled rules."""
    if found is Plainness.NONE or context.tracer or has_step_limit() or has_failed(context):
        return None
    key = Loops, key, found
    if key not in context.rules:
        writer = Writer(context, found)
        try:
            function = writer.function(goals, inputs, answer)
            context.rules[key] = Loops(function, writer.has_choice, writer.is_exact, writer.loops)
        except DoesNotFit:
            context.rules[key] = None
    loops: Loops | None = context.rules[key]
    # Loops try one clause after another, which is fair enough only if all answers are wanted.
    return None if loops and loops.has_choice and not (context.exhaustive or is_unfair) else loops


def each_answer(context: Context, loops: Loops, inputs: Sequence[Term] = ()) -> Iterator[Term]:
    """Their answers, and IDLE. It raises GiveUp if the search has to take over."""
    pauses = 0
    for answer in loops.function(*inputs):
        yield answer
        pauses = pauses + 1 if answer is IDLE else 0
        if pauses > _PATIENCE and not context.exhaustive:
            raise GiveUp


def query_answers(
    context: Context, goals: Sequence[Any], shown: Term, is_lazy: bool
) -> Iterator[Term] | None:
    """The values of a term for a whole query, if it fits. It may raise GiveUp.

    Between the answers of a lazy query its caller runs, and may change what a rule reads.
    """
    loops = loops_for(context, "query", goals, [], shown)
    if loops is None or (is_lazy and has_assumed(context)):
        return None
    return _unpaused(loops.function() if context.exhaustive else each_answer(context, loops))


def all_answers(context: Context, goal: Any, answer: Term) -> Iterator[Term]:
    """The values of a term, and IDLE, for a goal that is asked once. It may raise GiveUp."""
    key = object()
    loops = loops_for(context, key, [goal], [], answer, is_unfair=True)
    context.rules.pop((Loops, key, Plainness.EXACT), None)
    if loops is None:
        raise GiveUp
    return loops.function()  # type: ignore[no-any-return]


def _unpaused(answers: Iterator[Term]) -> Iterator[Term]:
    for answer in answers:
        if answer is IDLE:
            tick(STEPS_PER_PAUSE)
        else:
            yield answer


class Given:
    """The answers that one way of finding them gave, for another to leave out."""

    def __init__(self, answers: Iterable[Term]) -> None:
        self._left = Counter(variant(answer, by_type)[0] for answer in answers)

    def has(self, answer: Term) -> bool:
        """It is true as many times as the answer was given."""
        if not self._left:
            return False
        key, _ = variant(answer, by_type)
        if key not in self._left:
            return False
        self._left[key] -= 1
        if not self._left[key]:
            del self._left[key]
        return True

    def others(self, answers: Iterator[Term]) -> Iterator[Term]:
        while self._left:
            answer = next(answers, IDLE)
            if answer is IDLE:
                return
            if not self.has(answer):
                yield answer
        yield from answers


def goals_in_loops(context: Context, goals: Sequence[Any], shown: Term) -> Call | None:
    """A goal that binds the variables in `shown` as the goals do, if they fit."""
    outputs = tuple(variables(shown, {}))
    loops = loops_for(context, "query", goals, [], outputs)
    return loops and Call(_each_in_loops, (loops, "query", (), outputs, lall(*goals), []))


def call_in_loops(
    world: World, step: Step, args: Any, otherwise: Call, given: Iterable[Term] = ()
) -> Call | None:
    """A goal for the call of a rule, if that fits and joins something. Else None.

    `otherwise` is the call as the search makes it. `given` holds values of the call's variables.
    """
    values = resolve(args[1:], world.bindings)
    inputs = tuple(value for value in values if not is_var(value))
    outputs = tuple(filter(is_var, values))
    key = step, args[0], tuple(map(is_var, values))
    if len(set(outputs)) < len(outputs) or (GiveUp, key) in world.context.rules:
        return None
    standing_in = [Fresh() for _ in values]
    known = [x for x, value in zip(standing_in, values, strict=True) if not is_var(value)]
    answer = tuple(x for x in standing_in if x not in known)
    call = Call(step, (args[0], *standing_in), is_relation=True)
    loops = loops_for(world.context, key, [call], known, answer, plainness(inputs))
    if loops is None or loops.size < 2:
        return None
    return Call(_each_in_loops, (loops, key, inputs, outputs, otherwise, list(given)))


@streaming
def _each_in_loops(
    world: World,
    loops: Loops,
    key: Hashable,
    inputs: Term,
    outputs: Term,
    otherwise: Call,
    given: list[Term],
) -> Stream:
    context, mark, earlier = world.context, world.trail, Given(given)
    try:
        for answer in each_answer(context, loops, inputs):
            if answer is IDLE:
                context.steps += STEPS_PER_PAUSE
                yield FAIL
            elif not earlier.has(answer):
                given.append(answer)
                yield SUCCEED if unify(outputs, answer, world) else FAIL
                world.go_to(mark)
    except GiveUp:
        context.rules[GiveUp, key] = True
        yield lall(otherwise, Call(_unless_given, (Given(given), outputs)))


def _unless_given(world: World, args: tuple[Given, Term], rest: Todo, depth: int) -> Todo | None:
    given, outputs = args
    return None if given.has(resolve(outputs, world.bindings)) else rest

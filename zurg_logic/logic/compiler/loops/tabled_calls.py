"""Loops for one tabled call in a search, whose other goals may not fit."""

from collections.abc import Hashable, Iterable
from typing import Any

from ...core.goals import FAIL, SUCCEED, Call, Stream, Todo, lall, streaming
from ...core.terms import Fresh, Term, is_var, resolve
from ...core.unify import unify
from ...core.world import World
from ...tabling.tabled import call_tabled
from ...terms.duplicates import Given
from .answers import loops_for, may_use_loops
from .values import plainness


def tabled_call_in_loops(world: World, args: Any, given: Iterable[Term] = ()) -> Call | None:
    """A goal for the call, if it fits. `given` holds values that its variables have had already."""
    context, values = world.context, resolve(args[1:], world.bindings)
    inputs = tuple(value for value in values if not is_var(value))
    outputs = tuple(filter(is_var, values))
    if len(set(outputs)) < len(outputs) or not may_use_loops(context):
        return None
    key = call_tabled, args[0], tuple(map(is_var, values)), plainness(inputs)
    if key not in context.rules:
        standing_in = [Fresh() for _ in values]
        known = [x for x, value in zip(standing_in, values, strict=True) if not is_var(value)]
        answer = tuple(x for x in standing_in if x not in known)
        call = Call(call_tabled, (args[0], *standing_in), is_relation=True)
        context.rules[key] = loops_for(context, [call], answer, context.exhaustive, known, key[-1])
    if context.rules[key] is None:
        return None
    return Call(_each_answer, (key, inputs, outputs, args, list(given)))


@streaming
def _each_answer(
    world: World, key: Hashable, inputs: Term, outputs: Term, args: Any, given: list[Term]
) -> Stream:
    rules, mark, earlier = world.context.rules, world.trail, Given(given)
    loops = rules.get(key)
    for batch in loops.batches(*inputs) if loops else [None]:
        if batch is None:
            rules[key] = None
            yield lall(Call(call_tabled, args), Call(_unless_given, (Given(given), outputs)))
            return
        if not batch:
            yield FAIL
        for answer in earlier.others(batch):
            given.append(answer)
            yield SUCCEED if unify(outputs, answer, world) else FAIL
            world.go_to(mark)


def _unless_given(world: World, args: tuple[Given, Term], rest: Todo, depth: int) -> Todo | None:
    given, outputs = args
    return None if given.has(resolve(outputs, world.bindings)) else rest

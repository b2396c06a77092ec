"""Calling a rule: by running its function or, once it is busy, code that is made from it."""

import re
from collections.abc import Callable
from typing import Any

from ..core.goals import Action, Call, Todo, before
from ..core.terms import Term
from ..core.world import Context, World
from ..terms.signatures import Keywords
from .assumptions import recheck
from .runaways import WATCHED_DEPTH, watch_for_loop
from .slips import not_a_goal

LONG = 300  # ticks, after which a run is worth compiling into loops

VARIABLE_AS_VALUE = (
    "A rule is given variables, not their values. To run Python on a value, "
    "use computeo(function, [x], result) or guardo(function, x)"
)


def call_rule(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """The action of a call. Its first argument is the rule's function."""
    context = world.context
    context.ticks += 1
    if depth >= WATCHED_DEPTH:
        watch_for_loop(world, args, depth)
    action: Action = context.rules.get(args[0]) or context.compiler.count_call
    return action(world, args, rest, depth + 1)


def goal_of(rule: Callable[..., Any], *args: Term) -> Any:
    """What the rule's function returns."""
    has_keywords = bool(args) and type(args[-1]) is Keywords
    try:
        goal = rule(*args[:-1], **args[-1]) if has_keywords else rule(*args)
    except (AttributeError, TypeError) as error:
        if is_about_variable(error):
            error.add_note(VARIABLE_AS_VALUE)
        raise
    if not (callable(goal) or isinstance(goal, Call)):
        raise not_a_goal(goal, rule)
    return goal


def is_about_variable(error: BaseException) -> bool:
    """Python names the type of the value at fault only in its words."""
    return bool(re.search(r"\b(Var|Fresh)\b", str(error)))


def interpret(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """The action that runs the rule's function."""
    tracer = world.context.tracer
    goal = tracer.goal_of(world, *args) if tracer else goal_of(*args)
    recheck(world.context)
    return before(goal, rest, depth, world)


def is_long(context: Context, since: int = 0) -> bool:
    return context.ticks - since >= LONG

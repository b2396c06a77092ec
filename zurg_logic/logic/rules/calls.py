"""Calling a rule: at first by running its function, and once it is busy, by code made from it."""

import re
from collections.abc import Callable, Hashable
from functools import partial
from inspect import CO_VARARGS, unwrap
from typing import Any

from ..compiler.bodies import Body, body_of
from ..compiler.steps import compiled
from ..core.errors import InputError
from ..core.goals import Call, Step, Todo, before
from ..core.terms import Term
from ..core.world import Context, World
from ..terms.goal_trees import calls_in
from ..terms.settings import Setting
from ..terms.signatures import Keywords
from .assumptions import assume, recheck
from .runaways import WATCHED_DEPTH, watch_for_loop

BUSY = 32  # calls in one run, after which a rule is worth compiling
LONG = 300  # steps, after which a run is worth compiling into loops
_MOST_RULES = 10_000  # that a run remembers: a rule can define rules

VARIABLE_AS_VALUE = (
    "A rule is given variables, not their values. To run Python on a value, "
    "use computeo(function, [x], result) or guardo(function, x)"
)


def call_rule(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """The step of a call. Its first argument is the rule's function."""
    context = world.context
    context.steps += 1
    if depth >= WATCHED_DEPTH:
        watch_for_loop(world, args, depth)
    step: Step = context.rules.get(args[0], _count_call)
    return step(world, args, rest, depth + 1)


def goal_of(rule: Callable[..., Any], *args: Term) -> Any:
    """What the rule's function returns."""
    has_keywords = bool(args) and type(args[-1]) is Keywords
    try:
        goal = rule(*args[:-1], **args[-1]) if has_keywords else rule(*args)
    except (AttributeError, TypeError) as error:
        if re.search(r"\b(Var|Fresh)\b", str(error)):
            error.add_note(VARIABLE_AS_VALUE)
        raise
    if not (callable(goal) or isinstance(goal, Call)):
        raise InputError(_no_goal(rule, goal))
    return goal


def _no_goal(rule: Callable[..., Any], returned: object) -> str:
    """language/user_files.py reads the first word of this, and the last two."""
    name = getattr(rule, "__name__", "a rule")
    code = getattr(unwrap(rule), "__code__", None)
    culprit = f"its function ({code.co_filename}, line {code.co_firstlineno})" if code else "it"
    return f"{name} must return a goal, such as eq(x, 1), but {culprit} returned {returned!r}"


def interpret(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """The step that runs the rule's function."""
    tracer = world.context.tracer
    goal = tracer.goal_of(world, *args) if tracer else goal_of(*args)
    recheck(world.context)
    return before(goal, rest, depth, world)


def is_long(context: Context, since: int = 0) -> bool:
    return context.steps - since >= LONG


def _count_call(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    rules, key = world.context.rules, _key(args)
    known = rules.get(key, 0)  # how often it has been called, or its step
    if type(known) is int and (known < BUSY or world.context.tracer):
        if len(rules) > _MOST_RULES:
            rules.clear()
        rules[key] = known + 1
        return interpret(world, args, rest, depth)
    if type(known) is int:
        known = _compile(world.context, args)
        if known is not interpret and _in_loops(world, args, known):
            known = partial(_try_loops, known)
        rules[key] = known
        if known is not interpret and _setting(args) is None and _has_fixed_arity(args[0]):
            rules[args[0]] = known  # where `call_rule` finds it at once
    return known(world, args, rest, depth)  # type: ignore[no-any-return]


def _try_loops(step: Step, world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    goal = _in_loops(world, args, step) if is_long(world.context) else None
    return before(goal, rest, depth, world) if goal else step(world, args, rest, depth)


def _in_loops(world: World, args: Any, step: Step) -> Call | None:
    call_in_loops = world.context.call_in_loops
    return call_in_loops and call_in_loops(world, call_rule, args, otherwise=Call(step, args))


def _compile(context: Context, args: Any) -> Step:
    """A rule is compiled only if all the rules that it leads to could be."""
    seen, todo = {_key(args)}, [args]
    while todo:
        body = body_for(context, todo.pop())
        if body is None:
            return interpret
        for call in calls_in(body.goal):
            if call.step is call_rule and _key(call.args) not in seen:
                seen.add(_key(call.args))
                todo.append(call.args)
    body = body_for(context, args)
    assert body
    return compiled(body, otherwise=interpret)


def body_for(context: Context, args: Any) -> Body | None:
    """The body of the rule that is called, if it has one for any arguments."""
    key = Body, _key(args)
    if key not in context.rules:
        body, setting = None, _setting(args)
        if type(args[-1]) is not Keywords:
            body = body_of(args[0], setting, len(args) - 1, context.read)
        if body:
            assume(context, body.assumed)
        context.rules[key] = body, setting  # holding the setting keeps its id its own
    return context.rules[key][0]  # type: ignore[no-any-return]


def _key(args: Any) -> Hashable:
    """Calls with one key have one body."""
    return args[0], len(args), type(args[-1]) is Keywords, id(_setting(args))


def _setting(args: Any) -> Setting | None:
    return args[1] if len(args) > 1 and isinstance(args[1], Setting) else None


def _has_fixed_arity(rule: Any) -> bool:
    return not (rule.__defaults__ or rule.__kwdefaults__ or rule.__code__.co_flags & CO_VARARGS)

"""Calling a rule: at first by running its function, and once it is busy, by code made from it."""

from collections.abc import Callable, Hashable
from inspect import CO_VARARGS
from typing import Any

from .compiler.bodies import Body, body_of
from .compiler.steps import compiled
from .core.errors import InputError
from .core.goals import Call, Step, Todo, before
from .core.terms import Term
from .core.world import Context, World
from .goal_trees import calls_in
from .runaways import WATCHED_DEPTH, watch_for_loop
from .settings import Setting

BUSY = 8  # calls in one run, after which a rule is worth compiling
_MOST_RULES = 10_000  # that a run remembers: a rule can define rules
_ASSUMED = object()  # in `context.rules`, the key of what the compiled rules rest on


class Keywords(dict[str, Term]):
    """As a call's last argument, those that can only be given by name."""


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
    goal = rule(*args[:-1], **args[-1]) if has_keywords else rule(*args)
    if not (callable(goal) or isinstance(goal, Call)):
        name = getattr(rule, "__name__", "a rule")
        raise InputError(f"{name} must return a goal, such as eq(x, 1), but returned {goal!r}")
    return goal


def interpret(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    """The step that runs the rule's function."""
    tracer = world.context.tracer
    goal = tracer.goal_of(world, *args) if tracer else goal_of(*args)
    recheck(world.context)
    return before(goal, rest, depth, world)


def recheck(context: Context) -> None:
    """Call it when a user's code has run, since that can change what a compiled rule reads."""
    for look_up, value in context.rules.get(_ASSUMED, ()):
        if look_up() is not value:
            context.rules.clear()
            return


def _count_call(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    rules, key = world.context.rules, _key(args)
    known = rules.get(key, 0)  # how often it has been called, or its step
    if type(known) is int and (known < BUSY or world.context.tracer):
        if len(rules) > _MOST_RULES:
            rules.clear()
        rules[key] = known + 1
        return interpret(world, args, rest, depth)
    if type(known) is int:
        known = rules[key] = _compile(world.context, args)
        if known is not interpret and _setting(args) is None and _has_fixed_arity(args[0]):
            rules[args[0]] = known  # where `call_rule` finds it at once
    return known(world, args, rest, depth)  # type: ignore[no-any-return]


def _compile(context: Context, args: Any) -> Step:
    """A rule is compiled only if all the rules that it leads to could be."""
    seen, todo = {_key(args)}, [args]
    while todo:
        body = _body(context, todo.pop())
        if body is None:
            return interpret
        for call in calls_in(body.goal):
            if call.step is call_rule and _key(call.args) not in seen:
                seen.add(_key(call.args))
                todo.append(call.args)
    body = _body(context, args)
    assert body
    return compiled(body, otherwise=interpret)


def _body(context: Context, args: Any) -> Body | None:
    key = Body, _key(args)
    if key not in context.rules:
        body, setting = None, _setting(args)
        if type(args[-1]) is not Keywords:
            body = body_of(args[0], setting, len(args) - 1, context.read)
        if body:
            context.rules.setdefault(_ASSUMED, []).extend(body.assumed)
        context.rules[key] = body, setting  # holding the setting keeps its id its own
    return context.rules[key][0]  # type: ignore[no-any-return]


def _key(args: Any) -> Hashable:
    """Calls with one key have one body."""
    return args[0], len(args), type(args[-1]) is Keywords, id(_setting(args))


def _setting(args: Any) -> Setting | None:
    return args[1] if len(args) > 1 and isinstance(args[1], Setting) else None


def _has_fixed_arity(rule: Any) -> bool:
    return not (rule.__defaults__ or rule.__kwdefaults__ or rule.__code__.co_flags & CO_VARARGS)

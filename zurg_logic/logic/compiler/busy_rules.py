"""When to compile a rule: once a run has called it often."""

import sys
from collections.abc import Hashable
from inspect import CO_VARARGS
from typing import Any

from ..core.goals import Action, Todo
from ..core.world import Context, World
from ..rules.assumptions import assume
from ..rules.calls import call_rule, interpret
from ..rules.clause_rules import ClauseRule
from ..terms.goal_trees import calls_in
from ..terms.settings import Setting
from ..terms.signatures import Keywords
from .actions import compiled
from .bodies import Body, body_of

BUSY = 32  # calls in one run, after which a rule is worth compiling
_MOST_RULES = 10_000  # that a run remembers: a rule can define rules


def count_call(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """The action of a rule that has none of its own yet."""
    rules, key = world.context.rules, _key(args)
    known = rules.get(key, 0)  # how often it has been called, or its action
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


def _compile(context: Context, args: Any) -> Action:
    """A rule is compiled only if all the rules that it leads to could be."""
    seen, todo = {_key(args)}, [args]
    while todo:
        body = body_for(context, todo.pop())
        if body is None:
            return interpret
        for call in calls_in(body.goal):
            if call.action is call_rule and _key(call.args) not in seen:
                seen.add(_key(call.args))
                todo.append(call.args)
    body = body_for(context, args)
    assert body
    return compiled(args[0], body, otherwise=interpret)


def body_for(context: Context, args: Any) -> Body | None:
    """The body of the rule that is called, if it has one for any arguments."""
    key = Body, _key(args)
    if key not in context.rules:
        body, setting = None, _setting(args)
        if type(args[-1]) is not Keywords and not _is_debugging():
            body = body_of(args[0], setting, len(args) - 1, context.read)
        if body:
            assume(context, body.assumed)
        context.rules[key] = body, setting  # holding the setting keeps its id its own
    return context.rules[key][0]  # type: ignore[no-any-return]


def _is_debugging() -> bool:
    """A breakpoint in a rule fires only if the rule's own function runs."""
    monitoring = getattr(sys, "monitoring", None)  # from Python 3.12 on
    return bool(sys.gettrace() or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID)))


def _key(args: Any) -> Hashable:
    """Calls with one key have one body."""
    return args[0], len(args), type(args[-1]) is Keywords, id(_setting(args))


def _setting(args: Any) -> Setting | None:
    return args[1] if len(args) > 1 and isinstance(args[1], Setting) else None


def _has_fixed_arity(rule: Any) -> bool:
    if isinstance(rule, ClauseRule):
        return True
    return not (rule.__defaults__ or rule.__kwdefaults__ or rule.__code__.co_flags & CO_VARARGS)

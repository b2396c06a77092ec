"""What in a student's rules may lie behind a wrong answer, or a search that does not end."""

import ast
from collections import Counter
from types import ModuleType
from typing import Any

from kanren import var

from ..language.faults import LOOP
from ..logic import Event, is_var
from ..logic.checker.scopes import Scope, assignments, calls_itself, nodes_of, parameters, reached
from ..logic.rules.slips import Kind, Slip
from ..logic.terms.variants import variant
from ..logic.trace.sources import place
from ..questions.trace import events, trace
from .model import Exam, Question
from .queries import goals_of, names_in, query_for

_TRACED_TICKS = 400


def rules_for(question: Question, exam: Exam, module: ModuleType) -> list[Scope]:
    """Those that the question can reach, and that the student wrote."""
    asked = [vars(module).get(name) for name in names_in(*goals_of(question))]
    rules = (rule for rule in reached(asked).values() if isinstance(rule.node, ast.FunctionDef))
    return [rule for rule in rules if rule.node.name not in exam.given]


def loop_advice(rules: list[Scope]) -> str | None:
    suspects = sorted(rule.node.name for rule in rules if _may_loop(rule))
    return f"if it is {' or '.join(suspects)} that does not end, {LOOP}" if suspects else None


def repeating_call(
    rules: list[Scope], question: Question, exam: Exam, module: ModuleType
) -> str | None:
    """A recursion that is given the old value in place of the new one, which so goes unused."""
    unused = {rule.node.name: name for rule in rules for name in _unused_in(rule)}
    if not unused or question.first:
        return None
    with query_for(question, exam, module) as query:
        search = trace(*query.make_goals(), steps=_TRACED_TICKS)
    calls: dict[Event | None, tuple[Any, ...]] = {None: ()}  # those around each event
    for event, parent in events(search) if search.cut_off else ():
        calls[event] = calls[parent]
        if event.kind == "call" and event.name in unused:
            call = variant((event.name, event.args))[0]
            if call in calls[parent]:
                fix = f"nothing uses `{unused[event.name]}`, so perhaps it belongs there"
                return f"{place(event.line)}: this call repeats its own arguments: {fix}"
            calls[event] += (call,)
    return None


def _unused_in(rule: Scope) -> list[str]:
    """The variables that just one goal mentions, if the rule may loop."""
    uses = Counter(x.id for x in nodes_of(rule.node) if isinstance(x, ast.Name))
    made = assignments(rule.node).keys() - parameters(rule.node)
    return sorted(name for name in made if uses[name] == 2) if _may_loop(rule) else []


def _may_loop(rule: Scope) -> bool:
    return "tabled" not in names_in(*rule.node.decorator_list) and calls_itself(rule)


def shared_variable(rules: list[Scope], question: Question) -> str | None:
    """It is a slip only in an exercise: a program may mean its calls to share one."""
    code = [*goals_of(question), *(rule.node for rule in rules)]
    uses = Counter(x.id for tree in code for x in ast.walk(tree) if isinstance(x, ast.Name))
    for rule in rules:
        for node in nodes_of(rule.node):
            match node:
                case ast.Name(name) if is_var(rule.value(node)):
                    return str(Slip(Kind.OUTSIDE, rule.place(node), name=name))
                case ast.Call(called, [ast.Constant()]) if rule.value(called) is var:
                    if uses[rule.node.name] > 1:
                        return str(Slip(Kind.SHARED, rule.place(node)))
    return None

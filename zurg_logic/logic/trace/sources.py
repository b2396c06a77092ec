"""For a trace: what a rule calls its variables, and on which line it made each goal.

Neither is in the goal, so a traced rule's function runs under a profiler that watches it return.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from kanren import Relation

from ..constraints.infix import in_notation
from ..core.goals import Call, all_of, any_of
from ..core.terms import Term, is_var, resolve, variables
from ..core.unify import is_goal
from ..core.world import World
from ..kanren_adapter.closures import read
from ..kanren_adapter.foreign import as_called, is_foreign, with_name
from ..printer import name_of
from ..rules.calls import goal_of
from ..rules.clause_rules import ClauseRule
from ..store.conditions import conditions_of
from ..terms.goal_trees import calls_in, map_calls
from ..terms.labels import Label, Line, Span, temporaries
from ..terms.settings import Setting

# A line is shown only if it is in a user's file, or in one of ours that is there to be read.
_LIBRARIES = ("kanren.", "unification.", "cons.", "toolz.", "zurg_logic.")
_READABLE = ("zurg_logic.bridge.rules", "zurg_logic.planning.plans", "zurg_logic.examples.")


class Sources:
    def __init__(self) -> None:
        self.names: dict[Term, str] = {}
        self._has_notation = False
        self._uses: Counter[str] = Counter()
        self._lines: dict[int, tuple[Any, Line]] = {}  # holding the goal keeps its id its own
        self._relations: dict[Relation, str] = {}  # kanren's, as a user's code calls them

    def watch(self, rule: Any, *args: Term) -> tuple[Any, dict[str, Term]]:
        """The rule's goal, and its arguments and variables by name."""
        is_read = isinstance(rule, ClauseRule)
        goal, scope = rule.with_scope(*args) if is_read else self._profiled(rule, args)
        for name, value in scope.items():
            if type(value) in (list, tuple) and not any(value is arg for arg in args):
                for n, item in enumerate(value):
                    self.name(item, f"{name}{n}")
            self.name(value, name)
        given = {id(arg) for arg in args if not isinstance(arg, Setting) and not callable(arg)}
        return goal, {k: v for k, v in scope.items() if is_var(v) or id(v) in given}

    def _profiled(self, rule: Any, args: Term) -> tuple[Any, dict[str, Term]]:
        scope: dict[str, Term] = {}

        def on_event(frame: FrameType, event: str, result: Any) -> None:
            if event != "return":
                return
            caller = frame.f_back
            if _may_be_goal(result) and caller and _is_users(caller.f_globals):
                if frame.f_code is Relation.__call__.__code__:
                    self._name_relation(frame.f_locals["self"], caller)
                code = caller.f_code
                line = Line(code.co_filename, caller.f_lineno, _spans(code)[caller.f_lasti // 2])
                self._lines.setdefault(id(result), (result, line))
            if frame.f_code is getattr(rule, "__code__", None):
                scope.update(frame.f_locals)

        previous = sys.getprofile()
        sys.setprofile(on_event)
        try:
            goal = goal_of(rule, *args)
        finally:
            if previous is None or callable(previous):
                sys.setprofile(previous)
            else:
                previous.enable()  # cProfile's own object, on Python 3.11
        return goal, scope

    def _name_relation(self, relation: Relation, caller: FrameType) -> None:
        if relation not in self._relations:
            for name, value in (caller.f_locals | caller.f_globals).items():
                if value is relation:
                    self._relations.setdefault(relation, name)

    def shown(self, call: Call) -> Call:
        """The goal as its user wrote it, and so too the goals inside it, as in a `noto`."""
        if call.action in (all_of, any_of) or not any(isinstance(arg, Call) for arg in call.args):
            return self._named(call)
        return map_calls(call, self._named)  # type: ignore[no-any-return]

    def conditions(self, asked: list[Term], world: World) -> tuple[Call, ...]:
        """The goals that still wait, of an answer that shows these variables."""
        goals, values = resolve((conditions_of(asked, world), asked), world.bindings)
        return tuple(map(self.shown, in_notation(goals, values) if self._has_notation else goals))

    def _named(self, call: Call) -> Call:
        self._has_notation |= isinstance(call.name, Label)
        self.names.update(temporaries([call]))
        if is_foreign(call):
            return as_called(call)
        if call.is_relation and isinstance(call.args[0], Relation):
            return with_name(call, self._relations.get(call.args[0], "Relation"))
        return call

    def asked_for(self, goals: Term) -> list[Term]:
        """The variables that an answer would show: those with a name, unless it starts with `_`."""
        unknowns = variables([goals, [as_called(c) for c in calls_in(goals) if is_foreign(c)]], {})
        for variable in unknowns:
            self.name(variable, name_of(variable) or "")
        return [x for x in unknowns if not (name_of(x) or "_").startswith("_")]

    def name(self, variable: Term, name: str) -> None:
        """The second variable called `child` is `child_2`. One that has a name keeps it."""
        if name and is_var(variable) and variable not in self.names:
            if own := name_of(variable):
                self._uses[own] = max(1, self._uses[own])
                self.names[variable] = own
            else:
                self._uses[name] += 1
                uses = self._uses[name]
                self.names[variable] = name if uses == 1 else f"{name}_{uses}"

    def copy_names(self, unknowns: Iterable[Term], copies: Iterable[Term]) -> None:
        for variable, copy in zip(unknowns, copies, strict=True):
            if name := self.names.get(variable) or name_of(variable):
                self.names[copy] = name

    def line_of(self, goal: Any) -> Line | None:
        """A clause of conde is where its first goal is."""
        while id(goal) not in self._lines:
            call = read(goal)
            if line := Label.of(call).line:
                return line
            if call.action is not all_of or not call.args:
                return None
            goal = call.args[0]
        return self._lines[id(goal)][1]


def place(line: Line | None) -> str | None:
    if line is None:
        return None
    where = f"{Path(line.file).name}, line {line.number}" if line.file else ""
    return " in ".join(filter(None, [line.text, where])) or None


def definition_of(rule: Any) -> Line | None:
    if isinstance(rule, ClauseRule):
        return rule.line
    if type(rule) is not FunctionType or not _is_users(rule.__globals__):
        return None
    return Line(rule.__code__.co_filename, rule.__code__.co_firstlineno)


@lru_cache(256)
def _spans(code: CodeType) -> list[Span]:
    """For each instruction."""
    return [position[1:] for position in code.co_positions()]


def _may_be_goal(value: Any) -> bool:
    """A goal that a user writes by hand is a function that another one made."""
    return is_goal(value) or (type(value) is FunctionType and "<locals>" in value.__qualname__)


def _is_users(module: dict[str, Any]) -> bool:
    name = module.get("__name__", "")
    return not name.startswith(_LIBRARIES) or name.startswith(_READABLE)

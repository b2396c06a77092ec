"""A lesson's question as a query on a loaded file: the solution or a student's, alike."""

import ast
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from cons import cons
from kanren import conde, eq, lall, membero, var

from .. import Facts, Goal, InputError, Term, run
from ..logic.checker.checking import checked
from ..logic.rules.slips import not_a_goal
from .answers import ShownAnswer, as_text, distinct, read_back
from .model import Exam, Question

UNKNOWNS = ("x", "y", "z")
# The names that any question may use. They are imported now, once, and not again by each process
# that marks an exercise.
_VOCABULARY: dict[str, Any] = {}
exec("from zurg_logic import *", _VOCABULARY)
_VOCABULARY |= {
    "cons": cons,
    "conde": conde,
    "eq": eq,
    "lall": lall,
    "membero": membero,
    "var": var,
}


def goals_of(question: Question) -> list[ast.expr]:
    match ast.parse(f"[{question.goals}\n]", "<question>", "eval").body:
        case ast.List(goals) if goals:
            return goals
    raise InputError("a question is one or more goals, with commas between them")


def names_in(*code: ast.AST) -> set[str]:
    return {node.id for tree in code for node in ast.walk(tree) if isinstance(node, ast.Name)}


class Query(NamedTuple):
    unknowns: dict[str, Term]
    narrowing: list[Goal]  # a goal that allows only the answers in `Question.among`, or none
    make_goals: Callable[[], list[Goal]]  # the question's own. This calls the file's functions


@contextmanager
def query_for(question: Question, exam: Exam, module: ModuleType) -> Iterator[Query]:
    """The question's facts stand in for the file's own until the block ends."""
    scope = _VOCABULARY.copy()
    exec("\n".join(exam.imports), scope)
    with ExitStack() as undo:
        for name, rows in question.facts.items():
            scope[name] = Facts(name, eval(rows, scope))
            undo.enter_context(_standing_in(scope[name], name, vars(module)))
        scope |= {name: checked(vars(module)[name]) for name in exam.names}
        written = goals_of(question)
        unknowns = {name: var() for name in UNKNOWNS if name in names_in(*written)}
        narrowing = _narrowing(question.among, unknowns, vars(module) | scope)
        scope |= unknowns
        yield Query(unknowns, narrowing, lambda: [_goal(code, scope) for code in written])


def _narrowing(among: list[str], unknowns: dict[str, Term], scope: dict[str, Any]) -> list[Goal]:
    """There is no such goal if one of the answers cannot be read back from its text."""
    allowed = []
    for shown in among:
        bindings = read_back(shown, scope)
        if not bindings:
            return []
        allowed.append(tuple(bindings.values()))
    return [membero(tuple(unknowns.values()), allowed)] if allowed else []


@contextmanager
def answers_to(
    question: Question, exam: Exam, module: ModuleType
) -> Iterator[Iterator[ShownAnswer]]:
    with query_for(question, exam, module) as (unknowns, narrowing, make_goals):
        # The narrowing is safest last, where it cannot change what the other goals mean. But an
        # endless search ends only if it is narrowed from the start.
        goals = narrowing + make_goals() if question.first else make_goals() + narrowing
        found = run(None, tuple(unknowns.values()), *goals, conditions=True)
        yield distinct(
            as_text(dict(zip(unknowns, values, strict=True)), conditions)
            for values, conditions in found
        )


def _goal(code: ast.expr, scope: dict[str, Any]) -> Goal:
    goal: Goal = eval(ast.unparse(code), scope)
    if not callable(goal):
        maker = eval(ast.unparse(code.func), scope) if isinstance(code, ast.Call) else None
        raise not_a_goal(goal, maker)
    return goal


@contextmanager
def _standing_in(table: Facts, name: str, names: dict[str, Any]) -> Iterator[None]:
    old = names.get(name)
    if isinstance(old, Facts):
        # Change the table itself: a helper, or another name, may hold it too.
        place, new = vars(old), vars(table)
    else:
        place, new = names, {name: table}
    before = place.copy()
    place.update(new)
    try:
        yield
    finally:
        place.clear()
        place.update(before)

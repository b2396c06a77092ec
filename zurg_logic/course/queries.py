"""Putting a question to a loaded file: the solution or a student's, in just the same way."""

import ast
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from cons import cons
from kanren import conde, eq, lall, membero, var

from .. import Facts, Goal, InputError, Term, run
from .answers import Answer, answer, distinct, read_back
from .model import Exam, Question

UNKNOWNS = ("x", "y", "z")
# Loaded now, so that no process that is forked to mark an exercise has to load any of it.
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


class Posed(NamedTuple):
    unknowns: dict[str, Term]
    narrowing: list[Goal]  # to the answers that the question is `among`, if they can be read back
    make_goals: Callable[[], list[Goal]]  # it calls the file's functions


@contextmanager
def posed(question: Question, exam: Exam, module: ModuleType) -> Iterator[Posed]:
    """The question's facts stand in for the file's own until the block ends."""
    exec("\n".join(exam.imports), scope := _VOCABULARY.copy())
    with ExitStack() as undo:
        for name, rows in question.facts.items():
            table = scope[name] = Facts(name, eval(rows, scope))
            undo.enter_context(_standing_in(table, name, vars(module)))
        scope |= {name: vars(module)[name] for name in exam.names}
        written = goals_of(question)
        unknowns = {name: var() for name in UNKNOWNS if name in names_in(*written)}
        chosen = [read_back(shown, vars(module) | scope) for shown in question.among]
        values = [tuple(each.values()) for each in chosen if each]
        narrowing = [membero(tuple(unknowns.values()), values)] if values and all(chosen) else []
        yield Posed(unknowns, narrowing, lambda: [_goal(x, scope | unknowns) for x in written])


@contextmanager
def answers_to(question: Question, exam: Exam, module: ModuleType) -> Iterator[Iterator[Answer]]:
    with posed(question, exam, module) as (unknowns, narrowing, make_goals):
        # Last, it changes no goal's meaning. But only first can it make an endless search end.
        goals = narrowing + make_goals() if question.first else make_goals() + narrowing
        found = run(None, tuple(unknowns.values()), *goals, conditions=True)
        yield distinct(
            answer(dict(zip(unknowns, values, strict=True)), conditions)
            for values, conditions in found
        )


def _goal(code: ast.expr, scope: dict[str, Any]) -> Goal:
    goal: Goal = eval(ast.unparse(code), scope)
    if not callable(goal):
        name = ast.unparse(code.func if isinstance(code, ast.Call) else code)
        raise InputError(f"{name} must return a goal, but returned {goal!r}")
    return goal


@contextmanager
def _standing_in(table: Facts, name: str, names: dict[str, Any]) -> Iterator[None]:
    old = names.get(name)
    # Change the table itself if we can: a helper, or another name, may hold it too.
    place, new = (vars(old), vars(table)) if isinstance(old, Facts) else (names, {name: table})
    before = place.copy()
    place.update(new)
    try:
        yield
    finally:
        place.clear()
        place.update(before)

"""Advice for a wrong answer or an endless search. No advice is better than wrong advice."""

import ast
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from kanren import lall, lany
from unification import isvar

from .. import Term
from ..language.mistakes import AND_OR, PYTHON_IF, SHARED, in_rule, rules_in
from ..language.user_files import LOOP, run_module
from ..logic.rules.slips import DROPPED
from .model import Exam, Question
from .queries import goals_of, names_in


def loop_advice(file: Path, exam: Exam) -> Callable[[Question], str | None]:
    """It advises only if the question can reach a recursion of the student's that is not tabled."""
    rules = {rule.name: rule for rule in rules_in(file)}
    calls = {name: names_in(*rule.body) & set(rules) for name, rule in rules.items()}

    def reached(names: set[str]) -> set[str]:
        more = names.union(*(calls.get(name, ()) for name in names))
        return names if more == names else reached(more)

    recursive = {name for name in rules if name in reached(calls[name])}
    tabled = {name for name, rule in rules.items() if "tabled" in names_in(*rule.decorator_list)}
    may_loop = recursive - tabled - set(exam.given)

    def advice(question: Question) -> str | None:
        suspects = sorted(may_loop & reached(names_in(*goals_of(question))))
        return f"if it is {' or '.join(suspects)} that does not end, {LOOP}" if suspects else None

    return advice


def proven_cause(file: Path, passes: Callable[[ModuleType], bool]) -> str | None:
    """A mistake that raises nothing is named only if mending it puts the answers right.

    An `if` cannot be mended for the student, so it is named if it is seen to test an unknown.
    """
    suspects: dict[tuple[int, str], list[int]] = {}  # lines, by the rule's line and the mistake
    for rule in rules_in(file):
        for node, mistake in in_rule(rule):
            if mistake in (AND_OR, DROPPED, SHARED, PYTHON_IF):
                suspects.setdefault((rule.lineno, mistake), []).append(node.lineno)
    for (start, mistake), lines in suspects.items():
        mender = _Mender(start, mistake)
        tree = ast.parse(file.read_bytes())
        mender.visit(tree)
        ast.fix_missing_locations(tree)
        with suppress(Exception):  # then the guess was wrong
            module = run_module(tree, file, _lall=lall, _lany=lany, _watch=mender.watch)
            mender.tested_unknown.clear()
            if passes(module) or mender.tested_unknown:
                return f"{file}, line {min(mender.tested_unknown or lines)}: {mistake}"
    return None


class _Mender(ast.NodeTransformer):
    """Mends one kind of mistake in the rule that starts on a given line."""

    def __init__(self, start: int, mistake: str) -> None:
        self._start, self._mistake = start, mistake
        self._faulty: list[ast.AST] = []
        self._dropped: list[ast.expr] = []
        self.tested_unknown: set[int] = set()  # the lines on which an `if` tested an unknown

    def watch(self, value: Term, line: int) -> Term:
        if isvar(value) or callable(value):
            self.tested_unknown.add(line)
        return value

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef) and node.lineno == self._start:
            self._faulty = [part for part, mistake in in_rule(node) if mistake == self._mistake]
        self.generic_visit(node)
        match node:
            case ast.Return(ast.expr() as goal) if self._dropped:
                node.value = _call("_lall", *self._dropped, goal)
                self._dropped = []
            case _ if node not in self._faulty:
                pass
            case ast.Expr(goal):
                self._dropped.append(goal)
            case ast.BoolOp(operator, goals):
                return _call("_lall" if isinstance(operator, ast.And) else "_lany", *goals)
            case ast.Call():
                node.args = []  # var("name") becomes var()
            case ast.If(ast.Compare() as test) | ast.IfExp(ast.Compare() as test):
                test.left, *test.comparators = map(_watched, [test.left, *test.comparators])
            case ast.If(test) | ast.IfExp(test):
                node.test = _watched(test)
        return node


def _watched(value: ast.expr) -> ast.expr:
    return _call("_watch", value, ast.Constant(value.lineno))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])

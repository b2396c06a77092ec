"""The usual mistakes, and where they are in a student's source.

A bad goal fails only when the search reaches it, long after the student's function has returned,
so the traceback has no line of theirs. Some mistakes raise nothing at all. The source shows both.
These are guesses from the spelling: they explain a failure, and never cause one. What is sure to be
a mistake is refused by logic/slips.py.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from ..logic.slips import DROPPED

BRACKETS = "conde takes one list of goals for each alternative: write conde([a, b], [c])"
COMPARISON = "a comparison is not a goal: write eq(a, b) for ==, diffo(a, b) for != or membero"
AND_OR = "`and`, `or` and `not` do not work on goals: write lall(a, b), conde([a], [b]) or noto"
PYTHON_IF = "`if` decides before the search has given a variable its value: use conde and eq"
SHARED = 'var("name") is the same variable in every call: write var()'


def mistakes(file: Path) -> list[tuple[int, str]]:
    """The line and the advice for each likely mistake in the file's functions."""
    return sorted({(n.lineno, advice) for rule in rules_in(file) for n, advice in in_rule(rule)})


def missing_returns(file: Path) -> dict[str, int]:
    """For each rule that can end without a `return`, the line of its last statement."""
    return {rule.name: rule.body[-1].lineno for rule in rules_in(file) if _may_run_out(rule.body)}


def _may_run_out(body: list[ast.stmt]) -> bool:
    match body:
        case [*_, ast.If(_, then, otherwise)]:
            return _may_run_out(then) or _may_run_out(otherwise)
        case [*_, ast.Expr(value)]:
            return _is_goal(value) or isinstance(value, ast.Constant)
        case [*_, ast.Return(value)]:
            return value is None
        case [] | [*_, ast.Assign() | ast.For() | ast.Pass()]:
            return True
    return False


def rules_in(file: Path) -> list[ast.FunctionDef]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []
    return [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and _is_rule(n)]


def in_rule(rule: ast.FunctionDef) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    for node in ast.walk(rule):
        goals: list[ast.expr] = []
        match node:
            case ast.Expr(value) if _is_goal(value):
                yield node, DROPPED
            case ast.BoolOp(values=parts) if any(map(_is_goal, parts)):
                yield node, AND_OR
            case ast.UnaryOp(ast.Not(), operand) if _is_goal(operand):
                yield node, AND_OR
            case ast.If(test) | ast.IfExp(test) if _is_goal(test) or _compares_argument(test, rule):
                yield node, PYTHON_IF
            case ast.Call(ast.Name("var"), [ast.Constant()]):
                yield node, SHARED
            case ast.Return(ast.expr() as value):
                goals = [value]
            case ast.Call(ast.Name("lall" | "lany"), args):
                goals = args
            case ast.Call(ast.Name("conde"), clauses):
                goals = [g for c in clauses if isinstance(c, ast.List | ast.Tuple) for g in c.elts]
                if any(map(_is_goal, clauses)) or any(isinstance(g, ast.List) for g in goals):
                    yield node, BRACKETS
        yield from ((goal, COMPARISON) for goal in goals if isinstance(goal, ast.Compare))


def _compares_argument(test: ast.expr, rule: ast.FunctionDef) -> bool:
    match test:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            return False  # as for an optional argument
        case ast.Compare(ast.Name(name)):
            return any(name == parameter.arg for parameter in rule.args.args)
    return False


def _is_rule(function: ast.FunctionDef) -> bool:
    return function.name.endswith("o") or any(map(_is_goal, ast.walk(function)))


def _is_goal(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name in ("eq", "lall", "lany", "conde") or name.endswith("o")
    return False

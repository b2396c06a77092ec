"""The usual mistakes, and where they are in a student's source.

A bad goal fails only when the search reaches it, long after the student's function has returned,
so the traceback has no line of theirs. Some mistakes raise nothing at all. The source shows both.
These are guesses from the spelling: they explain a failure, and never cause one. What is sure to be
a mistake is refused by logic/slips.py.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from ..logic.rules.slips import DROPPED

BRACKETS = "conde takes one list of goals for each alternative: write conde([a, b], [c])"
COMPARISON = "a comparison is not a goal: write eq(a, b) for ==, diffo(a, b) for != or membero"
AND_OR = "`and`, `or` and `not` do not work on goals: write lall(a, b), conde([a], [b]) or noto"
PYTHON_IF = "`if` decides before the search has given a variable its value: use conde and eq"
SHARED = 'var("name") is the same variable in every call: write var()'


def mistakes(file: Path) -> list[tuple[int, str]]:
    """The line and the advice for each likely mistake in the file's functions."""
    return sorted({(n.lineno, advice) for rule in rules_in(file) for n, advice in in_rule(rule)})


def lines_of_rule(file: Path, line: int) -> range:
    """Those of the rule that begins at a line, with its decorators."""
    for rule in rules_in(file):
        first = rule.decorator_list[0].lineno if rule.decorator_list else rule.lineno
        if first == line:
            return range(first, (rule.end_lineno or first) + 1)
    return range(0)


def missing_returns(file: Path) -> dict[str, int]:
    """For each function that should give a goal and can give None, the line where it does.

    Those that look like rules come first. Any other counts if it gives a value on some path.
    """
    found = {}
    for function in sorted(_functions_in(file), key=_is_rule, reverse=True):
        returns = list(_returns_in(function))
        empty = [each for each in returns if _may_be_none(each.value)]
        gives_values = any(each.value for each in returns)
        is_rule = _is_rule(function) and not _is_script(function)
        if not (gives_values or is_rule):
            continue
        if empty:
            found[function.name] = empty[0].lineno
        elif _may_run_out(function.body):
            found[function.name] = function.body[-1].lineno
    return found


def _returns_in(node: ast.AST) -> Iterator[ast.Return]:
    """Less those of a function inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, ast.FunctionDef | ast.expr):
            yield from _returns_in(child)


def _may_be_none(value: ast.expr | None) -> bool:
    if isinstance(value, ast.IfExp):
        return _may_be_none(value.body) or _may_be_none(value.orelse)
    return value is None or (isinstance(value, ast.Constant) and value.value is None)


def _is_script(function: ast.FunctionDef) -> bool:
    """Such a function makes goals to use them, and not to return them."""
    names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return not function.name.endswith("o") and bool(names & {"run", "print"})


def _may_run_out(body: list[ast.stmt]) -> bool:
    match body[-1] if body else None:
        case ast.Return() | ast.Raise():
            return False
        case ast.If(_, then, otherwise):
            return _may_run_out(then) or _may_run_out(otherwise)
        case ast.With(body=inside):
            return _may_run_out(inside)
        case ast.Try(inside, handlers, otherwise, last):
            paths = [inside + otherwise, *(handler.body for handler in handlers)]
            return _may_run_out(last) and any(map(_may_run_out, paths))
        case ast.Match(cases=[*_, ast.match_case(ast.MatchAs(None), None)] as cases):
            return any(_may_run_out(case.body) for case in cases)
        case ast.While(ast.Constant(True)) as loop:
            return any(isinstance(node, ast.Break) for node in ast.walk(loop))
    return True


def rules_in(file: Path) -> list[ast.FunctionDef]:
    return list(filter(_is_rule, _functions_in(file)))


def _functions_in(file: Path) -> list[ast.FunctionDef]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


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

"""The slips that the source is sure to show."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from kanren import conde, var

from ..rules.slips import Kind, Slip
from .scopes import Scope, assignments, calls_itself, nodes_of, scope_of

_BRANCHING = (ast.If, ast.IfExp, ast.BoolOp, ast.Match, ast.Try, ast.ListComp, ast.GeneratorExp)


def read(scope: Scope, nodes: Iterable[Any]) -> None:
    """Refuse the first slip among these nodes of the scope."""
    slips = [slip for node in nodes for slip in _slips_at(node, scope)]
    if slips:
        raise min(slips, key=lambda slip: slip.place or ())


def _slips_at(node: Any, scope: Scope) -> Iterator[Slip]:
    for test in filter(scope.is_goal, _tested_by(node)):
        yield Slip(Kind.TESTED, scope.place(test))
    match node:
        case ast.Expr(ast.Tuple([goal, *_]) | ast.List([goal, *_]) | goal):
            if _only_makes_goal(goal, scope):
                is_last = isinstance(scope.node, ast.FunctionDef) and node is scope.node.body[-1]
                kind = Kind.NO_RETURN if is_last else Kind.DROPPED
                yield Slip(kind, scope.place(node), name=getattr(scope.node, "name", ""))
        case ast.Assign([ast.Tuple(names)], ast.Call(called)) if scope.value(called) is var:
            yield Slip(Kind.UNPACKED, scope.place(node), count=len(names))
        case ast.Assign([ast.Name(name)], made) if scope.value(made) is var:
            calls = (x for x in ast.walk(scope.node) if isinstance(x, ast.Call))
            if name not in (ast.unparse(call.func) for call in calls):
                yield Slip(Kind.UNCALLED, scope.place(node), name=name)
        case ast.Subscript(ast.List([*_, last]), ast.Tuple([second, *_]) | second):
            if scope.is_goal(second):
                yield Slip(Kind.NO_COMMA, scope.place(last))
        case ast.Call() if names_variable(node, scope):
            if calls_itself(scope):
                yield Slip(Kind.SHARED, scope.place(node))
        case ast.Call(called, clauses) if scope.value(called) is conde:
            goals = [goal for clause in clauses for goal in getattr(clause, "elts", ())]
            if any(map(scope.is_goal, clauses)) or any(type(goal) is ast.List for goal in goals):
                yield Slip(Kind.BRACKETS, scope.place(node))


def names_variable(node: ast.AST, scope: Scope) -> bool:
    match node:
        case ast.Call(called, [ast.Constant(str())]):
            return scope.value(called) is var
    return False


def _tested_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BoolOp(ast.Or(), [ast.Name(), ast.Name("succeed" | "fail")]):
            return []  # a goal that is meant to be optional
        case ast.BoolOp(_, values):
            return values[:-1]
        case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.UnaryOp(ast.Not(), test):
            return test.values if isinstance(test, ast.BoolOp) else [test]
        case ast.comprehension(ifs=tests):
            return tests
    return []


def _only_makes_goal(node: ast.expr, scope: Scope) -> bool:
    """A call may be made to see it raise, and a user's function for what else it does."""
    if not (isinstance(node, ast.Call) and scope.is_goal(node)):
        return False
    if any(isinstance(each, ast.Try | ast.With) for each in nodes_of(scope.node)):
        return False
    maker = scope_of(scope.value(node.func))
    statements = [x for x in nodes_of(maker.node) if isinstance(x, ast.Expr)] if maker else []
    return not any(isinstance(each.value, ast.Call) for each in statements)


def leading_to(call: ast.Call, scope: Scope) -> list[Any]:
    """The nodes of the call, and of the lines above it that gave its names their values."""
    nodes, followed = list(ast.walk(call)), set()
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in followed:
            followed.add(node.id)
            given = [*filter(None, assignments(scope.node).get(node.id, ()))]
            if type(scope.value(node)) is list:
                calls = (x for x in nodes_of(scope.node) if isinstance(x, ast.Call))
                given += (x for x in calls if ast.unparse(x.func) == f"{node.id}.append")
            above = [value for value in given if value.lineno <= call.lineno]
            for value in sorted(above, key=lambda value: -value.lineno):
                nodes += (parts := list(ast.walk(value)))
                if not any(isinstance(x, ast.Name) and x.id == node.id for x in parts):
                    break  # this one starts afresh
    return nodes


def unguarded(nodes: list[Any], call: ast.Call, scope: Scope) -> list[Any]:
    """Those that were surely worked out before the call, and whose names still mean the same."""
    doubtful: set[Any] = set()
    for node in nodes_of(scope.node):
        if isinstance(node, _BRANCHING) and call not in (inside := set(ast.walk(node))):
            first = node.values[0] if isinstance(node, ast.BoolOp) else getattr(node, "test", None)
            doubtful |= inside - {first}
    changed = {name for name, values in assignments(scope.node).items() if len(values) > 1}
    sure = (x for x in nodes if isinstance(x, ast.Call | ast.Compare) and x not in doubtful)
    return [x for x in sure if changed.isdisjoint(getattr(y, "id", "") for y in ast.walk(x))]

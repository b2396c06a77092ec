"""A user's function or file as a syntax tree, with the values of the names that it can see."""

import ast
import linecache
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from inspect import getattr_static, unwrap
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from kanren import Relation

from ..core.goals import Call
from ..core.terms import Goal
from ..core.unify import is_goal
from ..rules.slips import Place
from ..rules.trust import is_our_builder
from ..terms.signatures import signature_of

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_LIBRARIES = {"zurg_logic", "kanren", "unification", "cons", *sys.stdlib_module_names}
_KANRENS_MAKERS = re.compile(r"\w+o|n?eq(_\w+)?|conde|l(con|dis)j(_seq)?|ifa|Zzz|ground_order")


class Scope(NamedTuple):
    file: str
    node: Any
    names: Mapping[str, Any]

    def place(self, node: Any) -> Place:
        return Place(self.file, node.lineno)

    def value(self, node: ast.AST) -> Any:
        """That of a name, or of its attribute. None if only running code could tell."""
        if isinstance(node, ast.Attribute):
            owner = self.value(node.value)
            look_up = getattr if type(owner) is ModuleType else getattr_static
            return look_up(owner, node.attr, None)
        return self.names.get(node.id) if isinstance(node, ast.Name) else None

    def is_goal(self, node: Any, via: tuple[Any, ...] = ()) -> bool:
        """Whether it can be nothing else. An optional goal, which may be None, is there to test."""
        if node in via:
            return True  # as in `goal = goal and other`, where its other origins decide
        match node:
            case ast.Name(name) if name in assignments(self.node):
                origins = assignments(self.node)[name]
            case ast.Name("succeed" | "fail"):
                return True
            case ast.Name() if isinstance(self.node, ast.Module):  # as from an earlier cell
                return is_goal(self.value(node))
            case ast.IfExp(_, then, otherwise):
                origins = [then, otherwise]
            case ast.BoolOp(_, origins):
                pass
            case ast.Call(called) if inner := scope_of(self.value(called)):
                returned = () if inner.node in via else results(inner.node)
                return all(inner.is_goal(each, (*via, inner.node)) for each in returned)
            case ast.Call(called):
                return _makes_goal(self.value(called))
            case _:
                return False
        return all(self.is_goal(each, (*via, node)) for each in origins)


def _makes_goal(called: Any) -> bool:
    if type(called) is Relation or is_our_builder(called):
        return not isinstance(called, type)  # a class makes a term, or a table of facts
    package = _package(called.__globals__) if type(called) is FunctionType else None
    if package == "kanren":
        return bool(_KANRENS_MAKERS.fullmatch(called.__name__))
    return package == "zurg_logic" and signature_of(called).return_annotation in (Goal, Call)


def scope_of(function: Any) -> Scope | None:
    """None unless it is a user's own function, and its source can be found."""
    if type(function) is not FunctionType or not is_users(function.__globals__):
        return None
    code = function.__code__
    on_line = functions_at(tree_of(code.co_filename), code.co_firstlineno)
    found = [node for node in on_line if getattr(node, "name", "<lambda>") == code.co_name]
    if len(found) != 1:
        return None
    names = {k: v for k, v in function.__globals__.items() if k not in assignments(found[0])}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            names[name] = cell.cell_contents
    return Scope(code.co_filename, found[0], names)


def reached(values: list[Any]) -> dict[Any, Scope]:
    """The user's functions among the values, and all that those name in turn."""
    found = {}
    for function in (unwrap(each) for each in values if type(each) is FunctionType):
        if function not in found and (scope := scope_of(function)):
            found[function] = scope
            values += map(scope.value, nodes_of(scope.node))
    return found


def calls_itself(scope: Scope) -> bool:
    named = list(map(scope.value, nodes_of(scope.node)))
    return any(each.node is scope.node for each in reached(named).values())


def is_users(names: Mapping[str, Any]) -> bool:
    """Whether these are the globals of a user's own code."""
    return _package(names) not in _LIBRARIES and "site-packages" not in str(names.get("__file__"))


def _package(names: Mapping[str, Any]) -> str:
    return str(names.get("__name__")).partition(".")[0]


def tree_of(file: str) -> ast.Module:
    """An empty one if the source is not to be had."""
    linecache.checkcache(file)
    return _parsed("".join(linecache.getlines(file)))


@lru_cache(32)
def _parsed(source: str) -> ast.Module:
    with suppress(SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
    return ast.Module([], [])


def functions_at(tree: ast.Module, line: int) -> list[Any]:
    """Those that cover the line, with their decorators, the outermost first."""
    nodes = [node for node in tree.body if _covers(node, line)]
    inside = (node for statement in nodes for node in _functions_in(statement))
    return [node for node in inside if _covers(node, line)]


@lru_cache(1024)
def _functions_in(statement: ast.stmt) -> list[Any]:
    return [node for node in ast.walk(statement) if isinstance(node, _FUNCTIONS)]


def _covers(node: Any, line: int) -> bool:
    first: int = [*getattr(node, "decorator_list", ()), node][0].lineno
    return first <= line <= (node.end_lineno or first)


@lru_cache(1024)
def nodes_of(scope: Any) -> list[Any]:
    """Those of its body, less the insides of the functions that it defines."""
    nodes = list(scope.body) if isinstance(scope.body, list) else [scope.body]
    for node in nodes:
        if not isinstance(node, _FUNCTIONS):
            nodes += ast.iter_child_nodes(node)
    return nodes


@lru_cache(1024)
def assignments(scope: Any) -> dict[str, list[Any]]:
    """The expressions that each of its own names is given. None stands for any other way."""
    given: dict[ast.AST, Any] = {}
    found = defaultdict(list, {name: [None] for name in parameters(scope)})
    for node in nodes_of(scope):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                given.update(zip(targets, values, strict=False))
            case ast.Assign([target], value):
                given[target] = value
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                found[name].append(given.get(node))
    return dict(found)


def parameters(scope: Any) -> list[str]:
    listed = ast.iter_child_nodes(scope.args) if isinstance(scope, _FUNCTIONS) else ()
    return [each.arg for each in listed if isinstance(each, ast.arg)]


def results(function: Any) -> list[Any]:
    """What it may return, with None if it may just end."""
    if isinstance(function, ast.Lambda):
        return [function.body]
    returned = [each.value for each in nodes_of(function) if isinstance(each, ast.Return)]
    return returned if _always_returns(function.body) else [*returned, None]


def _always_returns(body: list[ast.stmt]) -> bool:
    if body and isinstance(last := body[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(body) and isinstance(body[-1], ast.Return)

"""The slips that depend on a value. A copy of the function shows each such value to a watcher."""

import __future__

import ast
import pickle
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType
from typing import Any, cast

from kanren import conde, lall, lany
from unification import unify

from ..core.goals import Call, Todo
from ..core.terms import is_var
from ..core.unify import is_goal
from ..core.world import World
from ..kanren_adapter.closures import KanrenGoal
from ..rules.slips import Kind, Place, Slip, not_a_goal
from .reading import names_variable
from .scopes import Scope, nodes_of, parameters, results, scope_of, tree_of

Watcher = Callable[[Any], Any]  # it is given the value of an expression, and gives it back
FUTURE_FLAG = __future__.annotations.compiler_flag  # the only one that still changes anything
_COMPARISONS = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


def watched_code(code: CodeType, scope: Scope, on_call: Watcher) -> CodeType:
    """The code itself, unless the source compiles to it: the file may have been edited since."""
    tree = tree_of(scope.file)
    statement = next(x for x in tree.body if (x.end_lineno or 0) >= scope.node.lineno)
    rewriter = _Rewriter()
    copy = pickle.loads(pickle.dumps(statement))  # several times quicker than deepcopy
    copies = dict(zip(ast.walk(statement), ast.walk(copy), strict=True))
    for node, watcher in _watchers(scope, on_call):
        rewriter.watchers.setdefault(copies[node], []).append(watcher)
    copy = ast.fix_missing_locations(rewriter.visit(copy))
    flags = code.co_flags & FUTURE_FLAG
    # Imports change how Python compiles `kanren.eq(...)`, but a notebook compiles them apart.
    for imports in [x for x in nodes_of(tree) if isinstance(x, ast.Import | ast.ImportFrom)], []:
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            modules = (ast.Module([*imports, each], []) for each in (statement, copy))
            plain, watched = ([*_within(compile(x, scope.file, "exec", flags))] for x in modules)
            if code in plain:
                return cast(CodeType, rewriter.filled_in(watched[plain.index(code)]))
    return code


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _within(constant)


class _Rewriter(ast.NodeTransformer):
    """The watchers go in as constants of the code, so that no name is added to a user's module."""

    def __init__(self) -> None:
        self.watchers: dict[ast.AST, list[Watcher]] = {}
        self._constants: dict[str, Watcher] = {}

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        for watcher in self.watchers.get(node, ()):
            key = f"<watcher {len(self._constants)}>"
            self._constants[key] = watcher
            node = ast.copy_location(ast.Call(ast.Constant(key), [node], []), node)
        return node

    def filled_in(self, constant: Any) -> Any:
        if type(constant) is CodeType:
            return constant.replace(co_consts=tuple(map(self.filled_in, constant.co_consts)))
        return self._constants.get(constant, constant) if type(constant) is str else constant


def _watchers(scope: Scope, on_call: Watcher) -> Iterator[tuple[ast.AST, Watcher]]:
    decorators = [*map(ast.unparse, getattr(scope.node, "decorator_list", ()))]
    returned = results(scope.node)
    if decorators and decorators[-1].rpartition(".")[2] in ("relation", "tabled"):
        yield from _goal_watchers(scope, returned)
        for node in [x for x in nodes_of(scope.node) if names_variable(x, scope)][:1]:
            once = KanrenGoal(_refuse_second_call, (scope.place(node),))
            yield from ((goal, partial(lall, once)) for goal in returned if goal)
    for node in nodes_of(scope.node):
        match node:
            case ast.Compare(left, [operator], [right]) if isinstance(operator, _COMPARISONS):
                are_given = all(ast.unparse(x) in parameters(scope.node) for x in (left, right))
                side = right if isinstance(operator, ast.In | ast.NotIn) else left
                yield side, partial(_Compared, scope.place(node), are_given)
            case ast.Match(subject, [ast.match_case(ast.MatchValue() | ast.MatchSequence()), *_]):
                yield subject, partial(_refuse, is_var, Kind.COMPARED, scope.place(node))
            case ast.BoolOp(ast.And(), [ast.Name(name) as first, last]):
                # Even an optional goal is lost here, as it would not be in `goal and noto(goal)`.
                is_lost = name not in (getattr(each, "id", "") for each in ast.walk(last))
                is_given_back = type(last) is ast.Name and node in returned
                if is_lost and (is_given_back or scope.is_goal(last)):
                    yield first, partial(_refuse, is_goal, Kind.TESTED, scope.place(node))
            case ast.Call(called, args):
                yield called, on_call
                if scope.value(called) is conde:
                    goals = [goal for clause in args for goal in getattr(clause, "elts", ())]
                    yield from _goal_watchers(scope, goals)
                elif scope.value(called) is lall or scope.value(called) is lany:
                    yield from _goal_watchers(scope, args, may_be_many=len(args) == 1)


def _goal_watchers(scope: Scope, goals: list[Any], may_be_many: bool = False) -> Iterator[Any]:
    for goal in goals:
        if goal and not isinstance(goal, ast.Starred):
            called = scope.value(goal.func) if isinstance(goal, ast.Call) else None
            maker = called if scope_of(called) else None
            yield goal, partial(_as_goal, maker, scope.place(goal), may_be_many)


def _refuse(is_slip: Callable[[Any], bool], kind: Kind, place: Place, value: Any) -> Any:
    if is_slip(value):
        raise Slip(kind, place)
    return value


def _refuse_second_call(world: World, args: tuple[Place], rest: Todo, depth: int) -> Todo:
    """Two calls in one branch would share the variable that is named at that place."""
    if args[0] in world.notes.named_at:
        raise Slip(Kind.SHARED, args[0])
    world.note(named_at=(*world.notes.named_at, args[0]))
    return rest


def _as_goal(maker: Any, place: Place, may_be_many: bool, value: Any) -> Any:
    are_many = may_be_many and isinstance(value, Iterable)
    if not (callable(value) or isinstance(value, Call) or are_many):
        raise not_a_goal(value, maker, place)
    return value


class _Compared:
    """One side of a comparison, which so gets to see the other."""

    def __init__(self, place: Place, are_given: bool, value: Any) -> None:
        self._place, self._are_given, self._value = place, are_given, value

    def __eq__(self, other: Any) -> Any:
        return self._against(other) == other

    def __ne__(self, other: Any) -> Any:
        return self._against(other) != other

    def _against(self, other: Any) -> Any:
        """A rule may tell its own variables apart, but two that it is given may become equal."""
        value = self._value
        are_two = is_var(value) and is_var(other) and value is not other
        if _is_open(value, other) or (are_two and self._are_given):
            raise Slip(Kind.COMPARED, self._place)
        return value

    def __contains__(self, item: Any) -> bool:
        items = self._value
        if is_var(item) and isinstance(items, Collection):
            is_open = len(items) > 0 and not any(map(is_var, items))
        else:
            is_open = type(items) in (list, tuple) and any(_is_open(item, x) for x in items[:100])
        if is_open and item not in items:
            raise Slip(Kind.COMPARED, self._place)
        return item in items


def _is_open(a: Any, b: Any) -> bool:
    """Whether a variable meets a value. It may meet None, to see whether it was given."""
    if is_var(a) != is_var(b):
        return a is not None and b is not None
    are_alike = type(a) is type(b) and type(a) in (list, tuple) and len(a) == len(b)
    return are_alike and any(map(_is_open, a, b)) and unify(a, b) is not False

"""The three ways in: a function, the call of `run`, and a file or a line that we run ourselves."""

import ast
import linecache
import warnings
from importlib.util import decode_source
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any
from weakref import WeakKeyDictionary

from ..core.terms import is_var
from ..core.world import Context
from ..kanren_adapter.variables import with_quick_variables
from ..rules.slips import Kind, Slip
from .reading import leading_to, read, unguarded
from .scopes import Scope, functions_at, is_users, nodes_of, reached, results, scope_of, tree_of
from .watching import FUTURE_FLAG, watched_code

_MOST_REMEMBERED = 10_000
# What is known of some code, by its id, which is quicker than its hash. The code is kept with it.
_known: dict[Any, tuple[CodeType, CodeType]] = {}
_sources: WeakKeyDictionary[CodeType, ast.AST] = WeakKeyDictionary()


def source_of(code: CodeType) -> ast.AST | None:
    """The function that was seen to compile to this code, when it was checked."""
    return _sources.get(code)


def checked(function: Any) -> Any:
    """A copy to call in its place, which checks what it calls in turn. Call it once it is needed,
    by which time the names in it have their values. Anything but a user's function stays as it is.
    """
    if type(function) is MethodType:
        return MethodType(checked(function.__func__), function.__self__)
    if type(function) is not FunctionType:
        return function
    code = function.__code__
    known = _known.get(id(code))
    if known is None:
        if scope := scope_of(function):
            read(scope, nodes_of(scope.node))
        known = _remember(id(code), code, watched_code(code, scope, _called) if scope else code)
        if scope and known[1] is not code:
            _sources[code] = _sources[known[1]] = scope.node
    if known[1] is code:
        return function
    defaults, cells = function.__defaults__, function.__closure__
    copy = FunctionType(known[1], function.__globals__, function.__name__, defaults, cells)
    copy.__kwdefaults__, copy.__dict__ = function.__kwdefaults__, function.__dict__
    return copy


def _called(function: Any) -> Any:
    return checked(with_quick_variables(function))


def check_call_of_run(frame: FrameType) -> None:
    """Each call in the source is read once."""
    code = frame.f_code
    if (id(code), frame.f_lasti) in _known:
        return
    tree = tree_of(code.co_filename) if is_users(frame.f_globals) else ast.Module([], [])
    for node in tree, *functions_at(tree, frame.f_lineno):
        scope = Scope(code.co_filename, node, {**frame.f_globals, **frame.f_locals})
        for call in _calls_among(nodes_of(node)):
            is_here = call.func.end_lineno == frame.f_lineno
            if is_here and getattr(scope.value(call.func), "__name__", "") == "run":
                _check_goals(call, scope)
    _remember((id(code), frame.f_lasti), code, code)


def _check_goals(run: ast.Call, scope: Scope) -> None:
    """They were made before we could watch, so a call that can have no effect is made once more."""
    read(scope, nodes := leading_to(run, scope))
    for inner in reached([scope.value(call.func) for call in _calls_among(nodes)]).values():
        if any(map(inner.is_goal, results(inner.node))):
            read(inner, nodes_of(inner.node))
    for node in unguarded(nodes, run, scope):
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(str() | int())]):
                if is_var(scope.value(left)):
                    raise Slip(Kind.COMPARED, scope.place(node))
            case ast.Call(called, args, []) if scope_of(maker := scope.value(called)):
                given = [x.value if isinstance(x, ast.Constant) else scope.value(x) for x in args]
                are_plain = all(is_var(x) or type(x) in (str, int) for x in given)
                is_method = isinstance(called, ast.Attribute) and "." in maker.__qualname__
                if are_plain and not is_method and Context.compiler.is_pure(maker):
                    checked(maker)(*given)


def _calls_among(nodes: list[Any]) -> list[ast.Call]:
    return [node for node in nodes if isinstance(node, ast.Call)]


def run_checked(source: bytes | str, file: str, names: dict[str, Any], typed: bool = False) -> None:
    """Run each statement once it is read. A line that is `typed` shows its value, as at >>>."""
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # as of a missing comma
        flags = compile(source, file, "exec").co_flags & FUTURE_FLAG
        text = source if isinstance(source, str) else decode_source(source)
        linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
        tree = tree_of(file)
        pieces = [ast.Interactive([x]) if typed else ast.Module([x], []) for x in tree.body]
        codes = [compile(piece, file, "single" if typed else "exec", flags) for piece in pieces]
    for piece, code in zip(pieces, codes, strict=True):
        if "__main__" not in code.co_consts or names["__name__"] == "__main__":
            shown = piece.body if typed else []  # and so not dropped
            read(Scope(file, tree, names), (x for x in nodes_of(piece) if x not in shown))
        exec(code, names)
    if not typed:
        names["__doc__"] = ast.get_docstring(tree, clean=False)  # and not a later string


def _remember(key: Any, code: CodeType, watched: CodeType) -> tuple[CodeType, CodeType]:
    if len(_known) > _MOST_REMEMBERED:
        _known.clear()
    known = _known[key] = code, watched
    return known

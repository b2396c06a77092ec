"""A fault in a user's Python file, as one line: where it is and, if that is known, what to do."""

import ast
import sys
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from traceback import FrameSummary, extract_tb, walk_tb

from ..logic import CutOff, InputError
from ..logic.checker.scopes import Scope, tree_of
from ..logic.rules.calls import VARIABLE_AS_VALUE, is_about_variable
from ..logic.rules.slips import Kind, Place, Slip, wrong_arguments

LOOP = (
    "put the recursive call after the goals that make the question smaller, "
    "or use @tabled if the same question can come back"
)
_HOMES = (
    "eq, conde, lall, membero, var and vars come from kanren, cons from cons, "
    "and run, relation, Facts, diffo and the rest from zurg_logic"
)
_TAKE_APART = "If unknown, take it apart with eq and cons, or wait for its value with computeo"
_FOR_VARIABLES: dict[type, str] = {
    ast.Compare: "Use lto(a, b), leo(a, b), beforeo(a, b) or membero(item, items)",
    ast.Add: "Use pluso(a, b, sum) for numbers, cons for lists",
    ast.Sub: "Use pluso(a, b, sum)",
    ast.Mult: "Use timeso(a, b, product)",
    ast.Subscript: _TAKE_APART,
    ast.Tuple: _TAKE_APART,
}
_NO_DELAY_DEPTH = 20  # a delayed rule has returned before its recursive call starts
_LONGEST = 300  # characters of an error's own words


def explain(error: BaseException, *files: Path) -> str:
    if slip := slip_behind(error, files):
        return str(slip)
    frames = _frames(error, files)
    place = Place(frames[-1].filename, frames[-1].lineno or 0) if frames else files[0]
    said = f"{type(error).__name__}: {error}"
    match error:
        case SyntaxError(filename=str(file), lineno=int(line)):
            place, said = Place(file, line), f"{type(error).__name__}: {error.msg}"
        case RecursionError() | CutOff(__context__=RecursionError()):
            return f"{files[0]}: the search goes deeper for ever: {LOOP}"
        case NotImplementedError() if frames:
            return f"{place}: {frames[-1].name} is not written yet"
        case InputError() | CutOff():
            said = str(error)
        case ImportError(path=str(path)):
            said = said.replace(f" ({path})", "")
    said = " ".join(said.split())[:_LONGEST].rstrip(":")
    advice = _advice(error, files)
    return f"{place}: {said.rstrip('.')}. {advice}" if advice else f"{place}: {said}"


def slip_behind(error: BaseException, files: Sequence[Path]) -> Slip | None:
    """The slip that the error is, or that its own words would hide."""
    if isinstance(error, CutOff) and error.__context__:
        error = error.__context__
    frames = _frames(error, files)
    scope, node = _failed(error, files)
    match error, node:
        case Slip(place=None) as slip, _ if frames:
            slip.place = Place(frames[-1].filename, frames[-1].lineno or 0)
            return slip
        case Slip() as slip, _:
            return slip
        case RecursionError(), _:
            depths = Counter((Place(x.filename, x.lineno or 0), x.name) for x in frames)
            for (place, name), depth in depths.most_common(1):
                return Slip(Kind.NO_DELAY, place, name=name) if depth > _NO_DELAY_DEPTH else None
        case TypeError(), ast.Call(called, args, []) as call:
            if not any(isinstance(arg, ast.Starred) for arg in args):
                return wrong_arguments(scope.value(called), len(args), scope.place(call))
    return None


def _advice(error: BaseException, files: Sequence[Path]) -> str | None:
    scope, node = _failed(error, files)
    match error, node:
        case SyntaxError(msg=words), _ if "codec" in words or "UTF-8" in words:
            return "Save the file as UTF-8"
        case ((IndentationError(lineno=line) | SyntaxError(msg="invalid syntax", lineno=line)), _):
            return "Mend it" if line == 1 else "Mend it or the line before"
        case ImportError(name=str(name)), _ if "kanren" in name.lower() or "zurg" in name.lower():
            return f"Check the spelling: {_HOMES}"
        case NameError(name=str(name)), _:
            return _unknown_name(name, scope)
        case ((SystemExit() | EOFError()), _):
            return "Move input() and exit() under `if __name__ == '__main__':`"
        case MemoryError(), _:
            return "It ran out of memory: look for a list that never stops growing"
        case TypeError(), ast.Call(ast.Name("vars")):
            return "Import vars from kanren"
        case TypeError(), ast.Call(ast.Tuple() | ast.List() | ast.Constant()):
            return "Look for a missing comma"
        case TypeError(), ast.BinOp(left, ast.BitAnd() | ast.BitOr()) if scope.is_goal(left):
            return "Join goals with lall(a, b), or conde([a], [b])"
        case ((TypeError() | AttributeError()), _) if is_about_variable(error):
            return _FOR_VARIABLES.get(type(getattr(node, "op", node)), VARIABLE_AS_VALUE)
    return None


def _unknown_name(name: str, scope: Scope) -> str:
    if any(hasattr(sys.modules[home], name) for home in ("kanren", "cons", "zurg_logic")):
        return f"Import it: {_HOMES}"
    if close := get_close_matches(name, scope.names, 1, 0.8):
        return f"Did you mean {close[0]}?"
    called = (x.func for x in ast.walk(scope.node) if isinstance(x, ast.Call))
    if name in map(ast.unparse, called):
        return "Define it, or import it"
    return "Make it with var(), put it in quotes, or import it"


def _failed(error: BaseException, files: Sequence[Path]) -> tuple[Scope, ast.AST]:
    """The names at the user's last line in the traceback, and the part of that line that raised."""
    steps = zip(extract_tb(error.__traceback__), walk_tb(error.__traceback__), strict=False)
    for at, (frame, _) in reversed(list(steps)):
        if Path(at.filename) in files:
            scope = Scope(at.filename, tree_of(at.filename), {**frame.f_globals, **frame.f_locals})
            span = at.lineno, at.colno, at.end_lineno, at.end_colno
            parts = (x for x in ast.walk(scope.node) if _span(x) == span)
            return scope, [ast.Pass(), *parts][-1]
    return Scope("", ast.Pass(), {}), ast.Pass()


def _span(node: ast.AST) -> tuple[int | None, ...]:
    names = "lineno", "col_offset", "end_lineno", "end_col_offset"
    return tuple(getattr(node, name, None) for name in names)


def _frames(error: BaseException, files: Sequence[Path]) -> list[FrameSummary]:
    return [frame for frame in extract_tb(error.__traceback__) if Path(frame.filename) in files]

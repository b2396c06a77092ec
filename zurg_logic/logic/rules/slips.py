"""Refusing Python's own logic on a goal, a goal that is dropped, and a rule with no `return`.

To Python every goal is true, so `parento(a, b) and parento(b, c)` is only its second half. That
raises nothing, and cannot be caught as it runs: kanren's goals are plain functions. So we read the
function's instructions, which are there even when its source is not, and look up what it calls.
Where that is not sure to make a goal, nothing is refused. For `eq(a, b) and ...` they are, roughly:

    LOAD_GLOBAL eq, LOAD_FAST a, LOAD_FAST b    the name says what is called
    CALL
    JUMP_IF_FALSE                               what follows the call says what becomes of it
"""

import dis
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from inspect import unwrap
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any, Literal, NamedTuple

import kanren

from ..core.errors import InputError
from ..core.goals import Call
from ..core.terms import Goal
from ..core.world import Context
from ..terms.signatures import signature_of
from .trust import is_our_builder

TESTED = (
    "`and`, `or`, `not` and `if` do not work on goals: "
    "write lall(a, b) for `and`, conde([a], [b]) for `or` and `if`, and noto(a) for `not`"
)
DROPPED = "this goal is made and then dropped: put it in the goal that you return"
NO_RETURN = "must return a goal: add the missing `return`"

_KANRENS_MAKERS = re.compile(
    r"\w+o|n?eq|eq_(length|assoc|comm|assoccomm)|conde|l(con|dis)j(_seq)?|ifa|Zzz|ground_order"
)
_CALLS = ("CALL", "CALL_KW", "CALL_FUNCTION_EX")
_CONSTANTS = ("LOAD_CONST", "RETURN_CONST", "LOAD_COMMON_CONSTANT")
_BEFORE_A_TEST = ("COPY", "TO_BOOL", "EXTENDED_ARG")
_COMPARISONS = ("COMPARE_OP", "CONTAINS_OP", "IS_OP", "UNARY_NOT")

Names = Mapping[str, Any]
Fate = Literal["tested", "dropped", "returned"]


class Slip(InputError):
    """Its message begins with the file and the line."""

    @classmethod
    def at(cls, code: CodeType, line: int, advice: str) -> "Slip":
        return cls(f"{code.co_filename}, line {line}: {advice}")


class _Use(NamedTuple):
    """A call of a name, such as `kanren.eq`, and what becomes of its result."""

    name: str
    attributes: list[str]
    is_global: bool  # or else it belongs to a function around this one
    line: int
    fate: Fate


class _Reading(NamedTuple):
    uses: list[_Use]
    returns: int  # how many ways out it has
    missing_return: int | None  # the line at which it ends, if all that it can do is return None


def check_rule(rule: Any) -> None:
    """Call it when the rule is first used, by which time the names in it have their values."""
    function = unwrap(rule)
    if type(function) is not FunctionType or _is_ours(function):
        return
    code = function.__code__
    check_code(code, function.__globals__, _cells(function))
    if function is rule and (line := _read(code).missing_return):
        raise Slip.at(code, line, f"{function.__name__} {NO_RETURN}")


def check_code(code: CodeType, names: Names, cells: Names) -> None:
    """Check a file or a function, and the functions inside it, other than pytest's."""
    reading = _read(code)
    for use in reading.uses:
        if use.fate == "returned":
            continue
        called = _called(use, names, cells)
        if not _makes_goal(called):
            continue
        if use.fate == "tested":
            raise Slip.at(code, use.line, TESTED)
        if _has_no_effect(called):
            is_last = reading.missing_return == use.line and code.co_name.isidentifier()
            raise Slip.at(code, use.line, f"{code.co_name} {NO_RETURN}" if is_last else DROPPED)
    for inner in code.co_consts:
        if type(inner) is CodeType and not inner.co_name.startswith("test_"):
            check_code(inner, names, {x: cells[x] for x in inner.co_freevars if x in cells})


def _called(use: _Use, names: Names, cells: Names) -> Any:
    """None if that cannot be known without running a user's code."""
    value = (names if use.is_global else cells).get(use.name)
    for attribute in use.attributes:
        value = getattr(value, attribute, None) if type(value) is ModuleType else None
    return value


def _makes_goal(called: Any, callers: tuple[Any, ...] = ()) -> bool:
    """A user's plain function does if each of its `return`s calls something that does."""
    if type(called) is kanren.Relation or is_our_builder(called):
        return not isinstance(called, type)  # a class makes a term, or a table of facts
    if type(called) is not FunctionType:
        return False
    if _is_kanrens(called):
        return bool(_KANRENS_MAKERS.fullmatch(called.__name__))
    if _is_ours(called):
        return signature_of(called).return_annotation in (Goal, Call)
    if called in callers:
        return True
    reading, names, cells = _read(called.__code__), called.__globals__, _cells(called)
    returned = [_called(use, names, cells) for use in reading.uses if use.fate == "returned"]
    if not returned or len(returned) != reading.returns:
        return False
    return all(_makes_goal(each, (*callers, called)) for each in returned)


def _has_no_effect(maker: Any) -> bool:
    """A user's plain function may be called for what else it does, such as printing."""
    if type(maker) is not FunctionType or is_our_builder(maker):
        return True
    return _is_ours(maker) or _is_kanrens(maker) or Context.compiler.is_pure(maker)


def _is_ours(function: FunctionType) -> bool:
    return str(function.__globals__.get("__name__")).startswith("zurg_logic.")


def _is_kanrens(function: FunctionType) -> bool:
    return str(function.__globals__.get("__name__")).startswith("kanren.")


def _cells(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            found[name] = cell.cell_contents
    return found


@lru_cache(1024)
def _read(code: CodeType) -> _Reading:
    steps = [each for each in dis.get_instructions(code) if each.opname != "NOT_TAKEN"]
    opnames = {each.opname for each in steps}
    uses = list(_uses(steps, code))
    if code.co_name == "<module>":
        uses = _before_main(uses, steps)
    if "PUSH_EXC_INFO" in opnames:  # under `try` or `with`, a call may be made to see it raise
        uses = [use for use in uses if use.fate != "dropped"]
    exits = [n for n, each in enumerate(steps) if each.opname.startswith("RETURN_")]
    missing_return = None
    if exits and "RAISE_VARARGS" not in opnames and all(_returns_none(steps, n) for n in exits):
        missing_return = _start(steps[exits[-1]])[0]
    return _Reading(uses, len(exits), missing_return)


def _before_main(uses: list[_Use], steps: list[dis.Instruction]) -> list[_Use]:
    """What follows `if __name__ == "__main__":` is not run when the file is loaded."""
    for step in steps:
        if step.argval == "__main__":
            line, _ = _start(step)
            return [use for use in uses if use.line < line]
    return uses


def _returns_none(steps: list[dis.Instruction], n: int) -> bool:
    if steps[n].opname == "RETURN_VALUE" and not steps[n].is_jump_target:
        n -= 1
    return steps[n].opname in _CONSTANTS and steps[n].argval is None


def _uses(steps: list[dis.Instruction], code: CodeType) -> Iterator[_Use]:
    """A call's instruction has the place of the whole call, which starts where its name does."""
    is_file = code.co_name == "<module>"
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    stores = Counter(each.argval for each in steps if each.opname == "STORE_NAME")
    begun: dict[tuple[Any, Any], tuple[dis.Instruction, list[str]]] = {}  # by where they start
    for n, step in enumerate(steps):
        line, column = start = _start(step)
        if column is None:
            continue
        is_settled = step.opname == "LOAD_NAME" and is_file and stores[step.argval] <= 1
        if is_settled or step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            begun[start] = step, []
        elif start not in begun:
            continue
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            begun[start][1].append(step.argval)
        elif step.opname.startswith("BINARY_"):  # as in rules[0](x), where the name is not called
            del begun[start]
        elif step.opname in _CALLS:
            load, attributes = begun.pop(start)
            use = partial(_Use, load.argval, attributes, load.opname != "LOAD_DEREF")
            if fate := _fate(steps, n + 1):
                yield use(line, fate)
            elif later := _line_of_and(steps, steps[n + 1], parameters):
                yield use(later, "tested")


def _line_of_and(
    steps: list[dis.Instruction], store: dis.Instruction, parameters: Container[str]
) -> int | None:
    """Where a variable that has no other value than the one stored stands before an `and`."""
    name = store.argval
    if store.opname != "STORE_FAST" or store.is_jump_target or name in parameters:
        return None
    stores = [each for each in steps if each.opname.startswith("STORE_FAST")]
    if sum(name in each.argrepr.split(", ") for each in stores) > 1:
        return None
    for n, step in enumerate(steps):
        is_read = step.opname.startswith("LOAD_FAST") and step.argval == name
        if is_read and _is_and(steps[n + 1 : n + 4]):
            return _start(step)[0]  # type: ignore[no-any-return]
    return None


def _is_and(steps: list[dis.Instruction]) -> bool:
    """Whether they begin an `and`, which has an instruction of its own only before Python 3.12."""
    opnames = [each.opname for each in steps]
    if opnames[0] == "JUMP_IF_FALSE_OR_POP":
        return True
    return opnames[0] == "COPY" and "POP_JUMP_IF_FALSE" in opnames


def _fate(steps: list[dis.Instruction], n: int) -> Fate | None:
    """What the instructions from n on do with a call's result."""
    if _follows_comparison(steps, n):
        return "tested"
    while steps[n].opname in _BEFORE_A_TEST and not steps[n].is_jump_target:
        n += 1
    opname = steps[n].opname
    if steps[n].is_jump_target:
        return None  # other values come here too, as in `(None if x else eq(a, b)) or succeed`
    if "IF_TRUE" in opname and steps[n + 1].is_jump_target:
        return None  # `x and eq(a, b) or fail` chooses one of two goals
    if "IF_TRUE" in opname and "assertion" in (steps[n + 1].opname + steps[n + 1].argrepr).lower():
        return None  # an `assert` changes no answer
    if opname in ("BUILD_TUPLE", "BUILD_LIST") and steps[n + 1].opname == "POP_TOP":
        return "dropped"  # with a comma after it, as in Prolog
    if opname == "UNARY_NOT" or "IF_TRUE" in opname or "IF_FALSE" in opname:
        return "tested"
    if opname == "POP_TOP":
        return "dropped"
    return "returned" if opname == "RETURN_VALUE" else None


def _follows_comparison(steps: list[dis.Instruction], n: int) -> bool:
    """Whether the call before n ends `x != 1 and eq(a, b)`, or the like with `or`.

    The jump that comes straight after the comparison then lands just after the call.
    """
    after_call = steps[n]
    if not after_call.is_jump_target:
        return False
    is_stored = after_call.opname.startswith("STORE_")
    is_tested_again = after_call.opname.startswith("COPY") or "_IF_" in after_call.opname
    if is_stored or is_tested_again:
        return False  # an `or succeed` may follow, and then a goal comes out either way
    earlier = [each for each in steps[:n] if each.opname not in _BEFORE_A_TEST]
    for step, next_step in pairwise(earlier):
        skips_the_call = "_IF_" in next_step.opname and next_step.argval == after_call.offset
        if step.opname in _COMPARISONS and skips_the_call:
            return True
    return False


def _start(step: dis.Instruction) -> tuple[Any, Any]:
    """Its line and column, either of which may be None."""
    place = step.positions or dis.Positions()
    return place.lineno, place.col_offset

"""Python in a rule. Unlike miniKanren's `project`, these wait until their arguments are known.

>>> from kanren import membero, run, var
>>> word, n = var(), var()
>>> run(0, n, computeo(len, [word], n), guardo(str.islower, word), membero(word, ["A", "bc"]))
(2,)
"""

from collections.abc import Callable, Iterator
from itertools import islice
from traceback import extract_tb
from typing import Any

from ..core.errors import CutOff, InputError
from ..core.goals import Call, Todo, eq
from ..core.terms import Term, variables
from ..core.unify import refuse_goal, unify
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..printer import Printer
from ..rules.assumptions import recheck
from ..search.budget import check_table, table_cap
from ..store.propagation import Propagator
from ..terms.python_numbers import call_python
from ..terms.sequences import laid_out, plain_value


@goal_builder
def computeo(function: Callable[..., Term], args: Term, result: Term) -> Call:
    """`function(*args)` is the result. It waits until the list `args` is known."""
    return COMPUTED.of(function, laid_out(args), result)


@goal_builder
def guardo(function: Callable[..., object], *args: Term) -> Call:
    """`function(*args)` is true. It waits until the arguments are known."""
    return GUARD.of(function, *args)


# Each is replaced by an action, and so runs after the other constraints, which may fail first.


def _revise_computed(world: World, function: Term, args: Term, result: Term) -> bool | Call:
    if variables([function, args], world.bindings):
        return False
    return Call(_compute, (function, args, result))


def _revise_guard(world: World, *call: Term) -> bool | Call:
    return False if variables(call, world.bindings) else Call(_test, call)


def _compute(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    function, arguments, result = args
    value = _outcome("computeo", function, arguments, _as_term, world)
    if unify(result, value, world):
        return rest
    COMPUTED.reject(args, world)
    if world.context.tracer:  # which then shows what the function gave
        world.context.tracer.reject(world, eq(result, value))
    return None


def _test(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    if _outcome("guardo", args[0], args[1:], _truth, world):
        return rest
    GUARD.reject(args, world)
    return None


def _outcome(goal: str, function: Term, args: Term, read: Callable[..., Term], world: World) -> Any:
    function, args = plain_value((function, args), world)
    refuse_goal(function)
    if not callable(function):
        raise InputError(f"{goal} takes a function first, not {function!r:.80}")
    if not isinstance(args, list | tuple):
        raise InputError(f"{goal} takes its function's arguments in a list: write [{args!r:.80}]")
    world.context.ticks += 1
    try:
        return read(call_python(function, args))
    except CutOff:
        raise
    except Exception as error:
        raise InputError(_fault(goal, function, args, error)) from error
    finally:
        recheck(world.context)  # the function may have changed what a compiled rule reads


def _as_term(value: Term) -> Term:
    """A generator can be read only once, so it becomes a list."""
    if isinstance(value, Iterator):
        value = list(islice(value, table_cap() + 1))
        check_table(len(value))
    return laid_out(value)


def _truth(value: object) -> bool:
    refuse_goal(value)
    return bool(value)


def _fault(goal: str, function: Any, args: Term, error: Exception) -> str:
    call = Printer().call(getattr(function, "__name__", "its function"), args)
    message = f"{goal}: {call:.200} raised {type(error).__name__}: {str(error):.300}"
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename == file]
    return f"{file}, line {frames[-1].lineno}: {message}" if frames else message


COMPUTED = Propagator("computeo", _revise_computed, is_opaque=True)
GUARD = Propagator("guardo", _revise_guard, is_opaque=True)

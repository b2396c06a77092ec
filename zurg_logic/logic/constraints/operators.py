"""The notation's operators whose meaning depends on the type of a value, and so wait to see it.

>>> from kanren import membero, run, var
>>> word, n = var(), var()
>>> run(0, n, compareo(word, "<", "m"), valueo("len", word, n), membero(word, ["pear", "fig"]))
(3,)
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from ..core.errors import Inconsistent, InputError
from ..core.goals import Call, Todo
from ..core.numbers import exact
from ..core.terms import Term, is_var, variables, walk
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..printer import Printer
from ..rules.members import membero
from ..store.finishing import Ending, is_out_of_sight
from ..store.propagation import Difference, Propagator, equate, narrow
from ..terms.origins import refuse_amount
from ..terms.sequences import plain_value
from ..terms.spellings import spells_amount
from .arithmetic import AT_MOST, LESS, same
from .lists import lengtho
from .order import comes_before, comparable

ORDERS = {"<": LESS, "<=": AT_MOST}  # what each is on numbers
TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "in": lambda part, text: part in text,
    "startswith": str.startswith,
    "endswith": str.endswith,
}
TEXT_FUNCTIONS: dict[str, Callable[[str], Term]] = {
    "len": len,
    "lower": str.lower,
    "upper": str.upper,
}


@goal_builder
def compareo(a: Term, sign: str, b: Term) -> Call:
    """a < b, a <= b, a in b, a.startswith(b) or a.endswith(b), as the notation has them.

    The sign "among" is "in", but takes a text for a list of letters.
    """
    return COMPARISON.of(a, sign, b)


@goal_builder
def valueo(function: str, x: Term, result: Term) -> Call:
    """The result is len(x), x.lower() or x.upper(), as the notation has them."""
    return VALUE.of(function, x, result)


def is_so(a: Term, sign: str, b: Term) -> bool:
    """For two values that are known. Nothing is so of an empty cell."""
    if a is None or b is None:
        return False
    if sign in TEXT_TESTS:
        return TEXT_TESTS[sign](_text(a, sign), _text(b, sign))
    if spells_amount(a) and spells_amount(b):  # as text, '10' would be less than '9'
        refuse_amount(a, sign)
    return comes_before(a, b) or (sign == "<=" and comparable(a) == comparable(b))


def _text(value: Term, operator: str) -> str:
    if not isinstance(value, str):
        raise InputError(
            f"{operator} needs text here, not {Printer()(value):.80}. "
            "To keep a column of a file as text, give --type COLUMN=text"
        )
    return value


def _one_of(choices: Collection[str], name: Term, world: World) -> str:
    name = walk(name, world.bindings)
    if type(name) is not str or name not in choices:
        raise InputError(f"{Printer()(name):.80} is not one of {', '.join(map(repr, choices))}")
    return name


def _revise_comparison(world: World, a: Term, sign: Term, b: Term) -> bool | Call:
    sign = _one_of(_SIGNS, sign, world)
    a, b = walk(a, world.bindings), walk(b, world.bindings)
    if sign in ORDERS and (_is_number(a, world) or _is_number(b, world)):
        for value in a, b:
            refuse_amount(value, sign)
            if not (is_var(value) or exact(value) is not None):
                raise Inconsistent
        return ORDERS[sign].revise(world, a, b) or Call(ORDERS[sign], (a, b))
    if sign == "<" and same(a, b, world):
        raise Inconsistent
    if not is_var(b) and (sign == "among" or (sign == "in" and not isinstance(b, str))):
        return membero(a, b)
    return False if variables((a, b), world.bindings) else Call(_test, (a, sign, b))


def _is_number(term: Term, world: World) -> bool:
    return term in world.domains if is_var(term) else exact(term) is not None


def _test(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """It runs after the other constraints, one of which may rule out a value of the wrong type."""
    if is_so(*plain_value(args, world)):
        return rest
    COMPARISON.reject(args, world)
    return None


def _differences(world: World, a: Term, sign: Term, b: Term) -> Iterator[Difference]:
    if sign in ORDERS:
        yield a, b, 0, sign == "<"


def _revise_value(world: World, function: Term, x: Term, result: Term) -> bool | Call:
    function, x = _one_of(TEXT_FUNCTIONS, function, world), walk(x, world.bindings)
    if is_var(x):
        if function == "len":
            narrow(result, world, low=0, whole=True)
        return False
    if x is None:
        raise Inconsistent
    if function == "len" and not isinstance(x, str) and exact(x) is None:
        return lengtho(x, result)
    equate(result, TEXT_FUNCTIONS[function](_text(x, function)), world)
    return True


def _take_for_list(world: World, call: Call, ending: Ending) -> Call | None:
    """What has a length, and will never be given a value, is a list."""
    function, x, result = call.args
    is_last_word = ending.is_final or is_out_of_sight([walk(x, world.bindings)], ending, world)
    return lengtho(x, result) if function == "len" and is_last_word else None


_SIGNS = [*ORDERS, *TEXT_TESTS, "among"]
COMPARISON = Propagator("compareo", _revise_comparison, _differences, is_opaque=True)
VALUE = Propagator("valueo", _revise_value, last_resort=_take_for_list, is_opaque=True)

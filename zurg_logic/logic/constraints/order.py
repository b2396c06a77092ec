"""The order of any values that Python can compare.

>>> from kanren import membero, run, var
>>> name = var()
>>> run(0, name, beforeo(name, "C"), membero(name, ["Woody", "Buzz"]))
('Buzz',)
"""

from typing import Any

from ..core.errors import InputError
from ..core.goals import Call, Todo
from ..core.numbers import exact
from ..core.terms import Term, variables
from ..core.unify import refuse_goal
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..printer import Printer
from ..store.propagation import Propagator
from ..terms.origins import refuse_unordered_date
from ..terms.sequences import plain_value


@goal_builder
def beforeo(a: Term, b: Term) -> Call:
    """a < b as Python has it, for text, numbers, dates and tuples. It waits for both."""
    return BEFORE.of(a, b)


def comes_before(a: Term, b: Term) -> bool:
    """For two values that are known."""
    try:
        return bool(comparable(a) < comparable(b))
    except (TypeError, ArithmeticError):  # the second is for a Decimal that is not a number
        refuse_goal(a)
        refuse_goal(b)
        is_empty = a is None or b is None
        advice = ". To leave out empty cells, put diffo(x, None) first" if is_empty else ""
        spell = Printer()
        raise InputError(f"{spell(a):.80} and {spell(b):.80} cannot be compared{advice}") from None


def comparable(value: Term) -> Term:
    """With each float as the decimal that it prints as, so that what `eq` finds equal is tied."""
    if type(value) is str:
        refuse_unordered_date(value)
    elif type(value) is float:
        return exact(value) or value
    elif type(value) in (tuple, list):
        return type(value)(map(comparable, value))
    return value


def _revise(world: World, a: Term, b: Term) -> bool | Call:
    """It compares after the other constraints have run, as one of those may rule a value out."""
    return False if variables((a, b), world.bindings) else Call(_compare, (a, b))


def _compare(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    if comes_before(*plain_value(args, world)):
        return rest
    BEFORE.reject(args, world)
    return None


BEFORE = Propagator("beforeo", _revise, is_opaque=True)

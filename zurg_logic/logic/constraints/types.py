"""Constraints on the type of a term."""

from ..core.errors import Inconsistent
from ..core.goals import Call
from ..core.numbers import exact
from ..core.terms import Term, is_var, walk
from ..core.unify import refuse_goal
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..store.propagation import Propagator, narrow


@goal_builder
def symbolo(x: Term) -> Call:
    """x is a string."""
    return _SYMBOL.of(x)


@goal_builder
def numbero(x: Term) -> Call:
    """x is a number."""
    return _NUMBER.of(x)


def _revise_symbol(world: World, x: Term) -> bool:
    x = walk(x, world.bindings)
    refuse_goal(x)
    if is_var(x):
        if x in world.domains:  # so it is a number
            raise Inconsistent
        return False  # wait
    if not isinstance(x, str):
        raise Inconsistent
    return True


def _revise_number(world: World, x: Term) -> bool:
    x = walk(x, world.bindings)
    if type(x) is float and exact(x) is None:
        raise Inconsistent
    narrow(x, world)
    return not is_var(x)


_SYMBOL = Propagator("symbolo", _revise_symbol)
_NUMBER = Propagator("numbero", _revise_number)

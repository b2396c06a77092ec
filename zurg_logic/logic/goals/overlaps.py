"""A row that passes both tests of `amount > 50 or urgent(id)` is still one row of a total."""

from typing import Any

from ..core.goals import Call, Todo
from ..core.world import World
from ..printer import Unwritten
from .negation import awaited

_COUNTERS = ("aggregateo", "findallo")


def unless_counted(negation: Call, never_binds: bool) -> Call:
    """Where answers are counted, this negation of an earlier branch holds, if that is a test.

    A branch that binds a variable is no test: each of its answers is another row.
    """
    return Unwritten(rule_out, (negation, never_binds))


def rule_out(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    negation, never_binds = args
    is_counting = world.notes.within and world.notes.within.asker() in _COUNTERS
    if is_counting and (never_binds or not awaited(negation.args, world.bindings)):
        return negation.action, negation.args, rest, depth
    return rest

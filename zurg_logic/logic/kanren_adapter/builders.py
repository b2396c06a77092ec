"""Making our goals fit for a user's program, which may run them under `kanren.run`."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from ..core.goals import Call
from ..rules.trust import builder
from .closures import KanrenGoal

P = ParamSpec("P")


def for_kanren(call: Call) -> KanrenGoal:
    return KanrenGoal(call.action, call.args, call.name, call.is_relation)


def goal_builder(function: Callable[P, Call]) -> Callable[P, KanrenGoal]:
    """For a public function that makes a goal without looking at its arguments.

    kanren can then run the goal, and a rule that uses the function can be compiled.
    """

    @wraps(function)
    def build(*args: P.args, **named: P.kwargs) -> KanrenGoal:
        return for_kanren(function(*args, **named))

    return builder(build)

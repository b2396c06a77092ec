"""`size([_, *xs], n + 1) if size(xs, n)` states its sum before the call that gives `n`.

A bound on the result so reaches the call, and may end the recursion. With no bound, the sum has
nothing to pass on, and is far quicker to work out on the way back.
"""

from collections.abc import Set
from math import inf
from typing import Any

from ..constraints.arithmetic import LARGER, SMALLER
from ..core.goals import Call
from ..core.terms import Term, is_var, variables, walk
from ..core.unify import ANY_VARIABLE, occurs
from ..core.world import World
from ..rules.calls import call_rule
from .shortcuts import FORMULAS


def late_formula(goals: list[Call], known: Set[Term], rule: Any) -> list[Call]:
    """The first goals, if they only make a known variable of what the rule's own calls give."""
    formula: list[Call] = []
    for goal in goals:
        if goal.action not in (*FORMULAS, LARGER, SMALLER) or not is_var(goal.args[2]):
            return []
        formula.append(goal)
        if goal.args[2] in known:
            break
    else:
        return []
    result, later = formula[-1].args[2], goals[len(formula) :]
    awaited = set(variables(formula, {})) - known
    givers = [goal for goal in later if not awaited.isdisjoint(variables(goal, {}))]
    if result in variables([later, [goal.args[:2] for goal in formula]], {}) or not givers:
        return []
    is_recursion = all(goal.action is call_rule and goal.args[0] is rule for goal in givers)
    return formula if is_recursion else []


def is_open(result: Term, inputs: tuple[Term, ...], world: World) -> bool:
    """Whether the result has no bound, and can get none through the inputs."""
    result = walk(result, world.bindings)
    if not is_var(result):
        return False
    domain = world.domains.get(result)
    if domain and (domain.low, domain.high) != (-inf, inf):
        return False
    return not occurs(ANY_VARIABLE, inputs, world)

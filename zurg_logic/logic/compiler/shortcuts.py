"""What a compiled action can tell at a glance, from the types of values that are known."""

from collections.abc import Callable

from cons.core import ConsPair

from ..constraints.arithmetic import AT_MOST, DIFFERENCE, LESS, SUM
from ..constraints.operators import COMPARISON, ORDERS
from ..constraints.products import PRODUCT
from ..core.goals import Action, Call
from ..core.terms import Items, Term
from ..store.disequality import DIFFERENT
from ..terms.records import Record

# On ints, these constraints are Python's own tests, or give one argument from the other two.
TESTS: dict[Action, str] = {AT_MOST: "{0} <= {1}", LESS: "{0} < {1}", DIFFERENT: "{0} != {1}"}
FORMULAS: dict[Action, dict[int, str]] = {
    SUM: {2: "{0} + {1}", 0: "{2} - {1}", 1: "{2} - {0}"},
    DIFFERENCE: {2: "{0} - {1}", 0: "{2} + {1}", 1: "{0} - {2}"},
    PRODUCT: {2: "{0} * {1}"},
}


def on_ints(goal: Call) -> Call:
    """The goal that it comes to if its operands are ints."""
    if goal.action is COMPARISON and type(goal.args[1]) is str and goal.args[1] in ORDERS:
        return ORDERS[goal.args[1]].of(goal.args[0], goal.args[2])
    return goal


def cannot_match(t: str, pattern: Term, constant: Callable[[Term], str]) -> str | None:
    """A test of the term with that name. If it is true, the term is surely not the pattern."""
    kind = type(pattern)
    if kind is str or kind is int:
        return f"type({t}) in WORDS and {t} != {constant(pattern)}"
    if kind is ConsPair:
        return f"type({t}) in SEQUENCES and not {t}"
    if kind in (list, Items) and not pattern:
        return f"type({t}) in CONSES or (type({t}) in SEQUENCES and len({t}) > 0)"
    if isinstance(pattern, Record):
        return (
            f"type({t}) is str or (isinstance({t}, Record) and type({t}) is not {constant(kind)})"
        )
    if kind is not tuple:
        return None
    differs = f"len({t}) != {len(pattern)}"
    if pattern and type(pattern[0]) is str:  # a tag
        differs += f" or (type({t}[0]) is str and {t}[0] != {constant(pattern[0])})"
    return f"type({t}) is str or (type({t}) is tuple and ({differs}))"

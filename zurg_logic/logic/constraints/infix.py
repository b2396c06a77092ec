"""The constraints that still wait, as the notation would have them.

>>> from ..core.terms import Fresh, named
>>> from ..printer import Printer
>>> from .arithmetic import lto, pluso
>>> x, y, sum = named("x"), named("y"), Fresh()
>>> Printer().conditions(in_notation([pluso(x, y, sum), lto(sum, 30)], shown=[]))
('x + y < 30',)
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from ..core.goals import Call, all_of
from ..core.terms import Bindings, Compound, Term, is_var, resolve, variables
from ..printer import name_of
from ..store.disequality import DIFFERENT
from ..store.propagation import IN_DOMAIN
from ..terms.labels import labelled
from .arithmetic import AT_MOST, DIFFERENCE, LARGER, LESS, SMALLER, SUM
from .division import DIVMOD, QUOTIENT
from .operators import COMPARISON, VALUE
from .products import PRODUCT

_TESTS = {LESS: "<", AT_MOST: "<=", DIFFERENT: "!="}
_OPERATORS = {SUM: "+", DIFFERENCE: "-", PRODUCT: "*", QUOTIENT: "/", LARGER: "max", SMALLER: "min"}
_TIGHTNESS = dict.fromkeys(["==", "!=", "<", "<=", "in"], 0) | {"+": 1, "-": 1}
_TIGHTNESS |= dict.fromkeys(["*", "/", "//", "%"], 2)


class _Formula(Compound):
    """A sign or the name of a function, and its operands."""

    def spelled(self, show: Callable[[Term], str]) -> str:
        sign, *operands = self.args
        if sign in ("max", "min", "len"):
            return f"{sign}({', '.join(map(show, operands))})"
        if sign not in _TIGHTNESS:
            return f"{show(operands[0])}.{sign}({', '.join(map(show, operands[1:]))})"
        texts = []
        for place, operand in enumerate(operands):
            inner = _TIGHTNESS.get(operand.args[0], inf) if type(operand) is _Formula else inf
            needs_brackets = inner < _TIGHTNESS[sign] + place
            texts.append(f"({show(operand)})" if needs_brackets else show(operand))
        return f" {sign} ".join(texts)


def in_notation(goals: Sequence[Call], shown: Term) -> list[Call]:
    """Of resolved goals. A result that has no name, and is not shown, gives way to its formula."""
    kept, formulas = set(variables(shown, {})), Bindings()
    strict = [goal.args for goal in goals if goal.action is LESS]
    tests: list[Term] = []
    for goal in goals:
        for each in _formulas(goal, strict):
            if type(each) is _Formula and each.args[0] == "==":
                _, formula, x = each.args
                is_own = is_var(x) and not (name_of(x) or x in kept or x in formulas)
                if is_own and x not in variables(formula, formulas):
                    formulas[x] = formula
                    continue
            tests.append(each)
    tests = [test if isinstance(test, Call) else _as_goal(test) for test in tests]
    return resolve(tests, formulas) or [goal for goal in goals if goal.action is IN_DOMAIN][:1]


def _formulas(goal: Call, strict: list[tuple[Term, ...]]) -> Iterator[Term]:
    """What the goal says, or the goal itself if no formula says it."""
    action, args = goal.action, goal.args
    if action in _TESTS:
        yield _Formula(_TESTS[action], *args)
    elif action in _OPERATORS:
        yield _Formula("==", _Formula(_OPERATORS[action], *args[:2]), args[2])
    elif action is DIVMOD:
        yield _Formula("==", _Formula("//", *args[:2]), args[2])
        yield _Formula("==", _Formula("%", *args[:2]), args[3])
    elif action is VALUE:
        yield _Formula("==", _Formula(*args[:2]), args[2])
    elif action is COMPARISON and args[1] != "among":
        yield _Formula(args[1], args[0], args[2])
    elif action is IN_DOMAIN:
        x, low, high, *_ = args
        for end, pair in (low, (low, x)), (high, (x, high)):
            if abs(end) < inf and pair not in strict:
                yield _Formula("<=", *pair)
    else:
        yield goal


def _as_goal(formula: _Formula) -> Call:
    """It is only for showing."""
    return labelled(Call(all_of, (formula,)), "", None, pieces=[0])

"""Writing a constraint whose inputs are known: it is then only a test, or an assignment."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from types import NoneType
from typing import Any, NamedTuple

from ...constraints.arithmetic import AT_MOST, LARGER, LESS, SMALLER
from ...constraints.division import DIVMOD, QUOTIENT
from ...constraints.functions import COMPUTED, GUARD
from ...constraints.operators import COMPARISON, ORDERS, TEXT_FUNCTIONS, TEXT_TESTS, VALUE, is_so
from ...constraints.order import BEFORE, comes_before
from ...constraints.products import PRODUCT
from ...core.errors import InputError
from ...core.goals import Action, Call
from ...core.numbers import exact
from ...core.terms import ATOMS, Term, is_var, walk
from ...core.world import Context
from ...rules.assumptions import assume
from ...store.disequality import DIFFERENT
from ...store.propagation import Propagator
from ...terms.python_numbers import call_python
from ..purity import pure_on_values
from ..shortcuts import FORMULAS
from ..source import Source, tuple_of
from .branch import PAUSE, Branch, Code
from .expressions import DoesNotFit, Expressions
from .values import GiveUp, Plainness, plainness

_LONGEST_PRODUCT = 4_096  # bits: squaring again and again would leave no time to pause
_WORK_PER_CALL = 8  # of a user's function, in items of a loop

_FLOOR, _REMAINDER = (Propagator(sign, DIVMOD.revise) for sign in ("//", "%"))  # only ever written
_COMPARISONS: dict[Action, str] = {AT_MOST: "{0} <= {1}", LESS: "{0} < {1}"}
# For the place of an argument, its value from the others.
_FORMULAS: dict[Action, dict[int, str]] = {
    **FORMULAS,
    LARGER: {2: "max({0}, {1})"},
    SMALLER: {2: "min({0}, {1})"},
    QUOTIENT: {2: "Fraction({0}, {1})"},
    _FLOOR: {2: "{0} // {1}"},
    _REMAINDER: {2: "{0} % {1}"},
}
_ONLY_IF: dict[Action, str] = {
    QUOTIENT: "{1} != 0",
    _FLOOR: "type({0}) is type({1}) is int and {1} != 0",
    _REMAINDER: "type({0}) is type({1}) is int and {1} != 0",
}
RUNNING_PYTHON = GUARD, COMPUTED  # they come after the other constraints, as in the search
NARROWING = {*_COMPARISONS, *_FORMULAS, COMPARISON}
NARROWING_ALONE = PRODUCT, LARGER, SMALLER, QUOTIENT
WRITABLE = {DIFFERENT, BEFORE, VALUE, *NARROWING, *RUNNING_PYTHON}


class Statements(NamedTuple):
    """After `before`, and if the `test` is true: `then`, and the `equations`."""

    before: Sequence[str] = ()
    test: str = ""
    then: Sequence[str] = ()
    equations: Sequence[tuple[Term, Term]] = ()


def whole_divisions(a: Term, b: Term, quotient: Term, remainder: Term) -> list[Call]:
    return [_FLOOR.of(a, b, quotient), _REMAINDER.of(a, b, remainder)]


class Constraints:
    def __init__(self, source: Source, terms: Expressions, context: Context) -> None:
        self._source, self._terms, self._context = source, terms, context

    def is_ready(self, call: Call, at: Branch) -> bool:
        unknown = [n for n, arg in enumerate(call.args) if not self._terms.is_known(arg, at)]
        results = [2] if call.action in (VALUE, COMPUTED) else _FORMULAS.get(call.action, ())
        return not unknown or (len(unknown) == 1 and unknown[0] in results)

    def statements(self, call: Call, at: Branch, has_waited: bool) -> Statements:
        action, args = call.action, [walk(arg, at.bindings) for arg in call.args]
        if action is DIFFERENT:
            return Statements(test=f"not {self._terms.same(args[0], args[1], at)}")
        if action is BEFORE:
            a, b = (self._terms.value(arg, at) for arg in args)
            return Statements(test=f"is_before({a}, {b})")
        if action is COMPARISON:
            return self._comparison(args, at, has_waited)
        if action is VALUE:
            return self._of_text(args, at)
        if action in RUNNING_PYTHON:
            return self._in_python(action, args, at)
        return self._on_numbers(action, args, at, has_waited)

    def _comparison(self, args: list[Term], at: Branch, has_waited: bool) -> Statements:
        a, sign, b = args
        if type(sign) is not str or sign not in (*ORDERS, *TEXT_TESTS):
            raise DoesNotFit
        if sign in ORDERS and (self._terms.kinds(a) | self._terms.kinds(b)) & {int, Fraction}:
            return self._on_numbers(ORDERS[sign], [a, b], at, has_waited)
        texts = self._terms.value(a, at), self._source.constant(sign), self._terms.value(b, at)
        return Statements(test=f"compares({', '.join(texts)})")

    def _of_text(self, args: list[Term], at: Branch) -> Statements:
        name, text, result = args[0], self._terms.value(args[1], at), args[2]
        if type(name) is not str or name not in TEXT_FUNCTIONS:
            raise DoesNotFit
        [value], _ = self._terms.new_known(1)
        function = self._source.constant(TEXT_FUNCTIONS[name])
        check = f"if type({text}) is not str: raise GiveUp"
        assignment = f"{self._terms.names[value]} = {function}({text})"
        return Statements((), f"{text} is not None", [check, assignment], [(result, value)])

    def _in_python(self, action: Action, args: list[Term], at: Branch) -> Statements:
        """If the search has to take over, it calls the function again, so that must be pure."""
        function, given = args[0], args[1:] if action is GUARD else args[1]
        reach = None if is_var(function) else pure_on_values(function)
        if reach is None or not isinstance(given, list | tuple):
            raise DoesNotFit
        assume(self._context, reach.assumed)
        self._terms.note(Plainness.LOOSE)
        values = tuple_of(self._terms.value(arg, at, is_answer=True) for arg in given)
        call = f"outcome({self._source.constant(function)}, {values})"
        counting = [f"work += {_WORK_PER_CALL}", *PAUSE]
        if action is GUARD:
            return Statements(counting, call)
        [value], _ = self._terms.new_known(1)
        name = self._terms.names[value]
        then = [f"{name} = {call}"]
        if any(Fraction in self._terms.kinds(walk(arg, at.bindings)) for arg in given):
            self._terms.fractions.add(value)
        else:
            then.append(f"if not plainness({name}): raise GiveUp")
        return Statements(counting, "", then, [(args[2], value)])

    def _on_numbers(
        self, action: Action, args: list[Term], at: Branch, has_waited: bool
    ) -> Statements:
        kinds = {kind for arg in args for kind in self._terms.kinds(arg)}
        if kinds & {Fraction, NoneType} or action is QUOTIENT:
            texts, checks, tests = self._cells(args)
        else:
            texts = [self._terms.value(a, at) if self._terms.is_known(a, at) else "" for a in args]
            # While it waited, the search could have bound a variable to 1 that is 1.0 here.
            allowed = "(int, float)" if action in _COMPARISONS and not has_waited else "(int,)"
            checks = [f"if type({text}) not in {allowed}: raise GiveUp" for text in texts if text]
            tests = []
        if test := _COMPARISONS.get(action) or _ONLY_IF.get(action):
            tests.append(test.format(*texts))
        if action in _COMPARISONS:
            return Statements(checks, " and ".join(tests))
        if all(texts):
            tests.append(f"{_FORMULAS[action][2].format(*texts)} == {texts[2]}")
            return Statements(checks, " and ".join(tests))
        place = texts.index("")
        [result], _ = self._terms.new_known(1)
        name, formula = self._terms.names[result], _FORMULAS[action][place].format(*texts)
        if Fraction in kinds or action is QUOTIENT:
            self._terms.fractions.add(result)
            formula = f"whole_if_possible({formula})"
        then = [f"{name} = {formula}"]
        if action in (PRODUCT, QUOTIENT):
            size = f"({name}.numerator | {name}.denominator).bit_length()"
            then.append(f"if {size} > {_LONGEST_PRODUCT}: raise GiveUp")
        return Statements(checks, " and ".join(tests), then, [(args[place], result)])

    def _cells(self, args: list[Term]) -> tuple[list[str], Code, list[str]]:
        """Numbers from a file may be fractions, or None for an empty cell.

        An expression for each, empty for one that is unknown, and the checks and tests they need.
        """
        self._terms.note(Plainness.LOOSE)
        texts = []
        for arg in args:
            if not is_var(arg) and exact(arg) is None:
                raise DoesNotFit
            name = self._terms.names.get(arg, "") if is_var(arg) else None
            texts.append(self._source.constant(exact(arg)) if name is None else name)
        cells = [text for text, arg in zip(texts, args, strict=True) if text and is_var(arg)]
        checks = [f"if type({text}) is not int: require_exact({text})" for text in cells]
        return texts, checks, [f"{text} is not None" for text in cells]


# What the loops call. Where the search would raise an error, they give up, so that it does.


def _require_exact(value: Term) -> None:
    """A fraction that is not whole, or None. The search could give other numbers another type."""
    if not (value is None or (type(value) is Fraction and value.denominator != 1)):
        raise GiveUp


def _is_before(a: Term, b: Term) -> bool:
    try:
        return comes_before(a, b)
    except InputError:
        raise GiveUp from None


def _compares(a: Term, sign: str, b: Term) -> bool:
    is_empty = b is None or (a is None and (sign != "in" or type(b) is str))
    if not is_empty and (type(a) is not type(b) or type(a) is float):
        raise GiveUp
    try:
        return is_so(a, sign, b)
    except InputError:
        raise GiveUp from None


def _outcome(function: Callable[..., Term], args: tuple[Term, ...]) -> Term:
    try:
        result = call_python(function, args) if Fraction in map(type, args) else function(*args)
    except Exception:
        raise GiveUp from None
    if type(result) not in ATOMS and not plainness(result):
        raise GiveUp
    return result


TOOLS: dict[str, Any] = {
    "Fraction": Fraction,
    "compares": _compares,
    "is_before": _is_before,
    "outcome": _outcome,
    "plainness": plainness,
    "require_exact": _require_exact,
    "whole_if_possible": exact,
}

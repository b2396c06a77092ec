"""Comparisons and arithmetic in text, as the goals that they stand for.

`s + t <= 30` is `pluso(s, t, sum), leo(sum, 30)`, where nothing else can see `sum`.
"""

import ast
import re
from collections.abc import Callable
from typing import Any

from ..logic import Call, Term, eq, exact, lall, membero
from ..logic.constraints.arithmetic import DIFFERENCE, LARGER, SMALLER, SUM
from ..logic.constraints.division import DIVMOD, QUOTIENT
from ..logic.constraints.operators import COMPARISON, ORDERS, VALUE
from ..logic.constraints.products import PRODUCT, TOTAL
from ..logic.store.disequality import DIFFERENT
from ..logic.terms.labels import arguments, labelled
from .names import Names
from .text import Text
from .vocabulary import NO_CONSTANT

_OPERATORS = {ast.Add: SUM, ast.Sub: DIFFERENCE, ast.Mult: PRODUCT, ast.Div: QUOTIENT}
_SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: "<", ast.GtE: "<="}  # the last two swap their sides
_FUNCTIONS = ("abs", "len", "max", "min", "sum")
_HIGHEST_POWER = 64
KNOWN_FUNCTIONS = (
    "a value may use + - * / // % **, abs, len, max, min, sum, .lower() and .upper(). "
    "Any other function goes in a Python rule, with computeo"
)


def is_computed(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant()) | ast.BinOp(op=ast.BitOr()):
            return False
        case ast.BinOp() | ast.UnaryOp(ast.USub() | ast.UAdd()) | ast.Call(ast.Attribute()):
            return True
        case ast.Call(ast.Name(name)):
            return name in _FUNCTIONS
    return False


def is_test(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) or _method(node) in ("startswith", "endswith")


class Formula:
    """One test or one value. `term` reads an operand, and `temporary` makes a variable."""

    def __init__(
        self,
        text: Text,
        term: Callable[[ast.expr, Names | None], Term],
        temporary: Callable[[], Term],
    ) -> None:
        self._text, self._term, self._temporary = text, term, temporary
        self._goals: list[Call] = []
        self._operands: list[tuple[ast.expr, Term]] = []

    def goal(self, node: ast.expr, is_value: bool = False, equals: Term = None) -> Call:
        """All that has been read, as one goal. In a clause's head, a value `equals` a parameter."""
        goal = self._goals[0] if len(self._goals) == 1 else lall(*self._goals)
        places = {id(arg): place for place, arg in enumerate(arguments(goal))}
        pieces: list[str | int] = []
        start: int | None = node.col_offset
        for operand, term in sorted(self._operands, key=lambda each: each[0].col_offset):
            pieces += self._signs(start, operand.col_offset), places[id(term)]
            start = operand.end_col_offset
        pieces.append(self._signs(start, node.end_col_offset))
        if equals is not None:
            pieces += " == ", places[id(equals)]
        text = " ".join(self._text.of(node).split())
        return labelled(goal, text, self._text.line_of(node, text), pieces, is_value)

    def test(self, node: Any) -> None:
        """It reads `not in` as `in`, which its caller negates."""
        if isinstance(node, ast.Call):
            part = self._argument(node)
            whole = self._as_text(node.func.value)  # type: ignore[attr-defined]
            self._goals.append(COMPARISON.of(whole, _method(node), self._as_text(part)))
            return
        sides = [node.left, *node.comparators]
        slot = NO_CONSTANT if any(map(_is_number, sides)) else None
        if [*map(type, node.ops)] == [ast.Eq] and any(map(is_computed, sides)):
            other, computed = sorted(sides, key=is_computed)
            self.compute(computed, self._as_text(other, slot))
            return
        if len(node.ops) > 1 and ast.NotIn in map(type, node.ops):
            self._text.refuse(node, "write `not in` as a goal of its own")
        read = self.value if _may_name_a_toy(node) else self._as_text
        terms = [read(side, slot) for side in sides]
        for n, sign in enumerate(node.ops):
            self._goals.append(self._comparison(sign, sides[n : n + 2], *terms[n : n + 2]))

    def value(self, node: ast.expr, slot: Names | None = None) -> Term:
        if is_computed(node):
            result = self._temporary()
            self.compute(node, result)
            return result
        self._operands.append((node, self._term(node, slot)))
        return self._operands[-1][1]

    def compute(self, node: ast.expr, result: Term) -> None:
        """Add the goals by which the node's value is the result."""
        number = self._number
        match node:
            case ast.BinOp(a, sign, b) if type(sign) in _OPERATORS:
                goal = _OPERATORS[type(sign)].of(number(a), number(b), result)
            case ast.BinOp(a, ast.FloorDiv(), b):
                goal = DIVMOD.of(number(a), number(b), result, self._temporary())
            case ast.BinOp(a, ast.Mod(), b):
                goal = DIVMOD.of(number(a), number(b), self._temporary(), result)
            case ast.BinOp(a, ast.Pow(), ast.Constant(int(power))) if 2 <= power <= _HIGHEST_POWER:
                goal = self._folded(PRODUCT.of, [number(a)] * power, result)
            case ast.BinOp(op=ast.Pow()):
                self._text.refuse(node, f"a power is a whole number from 2 to {_HIGHEST_POWER}")
            case ast.UnaryOp(sign, a):
                goal = (SUM if type(sign) is ast.UAdd else DIFFERENCE).of(0, number(a), result)
            case ast.Call(ast.Name("max" | "min" as name), [_, _, *_] as args, []):
                extreme = LARGER if name == "max" else SMALLER
                goal = self._folded(extreme.of, list(map(number, args)), result)
            case ast.Call(ast.Name("max" | "min" as name)):
                advice = f"For a list, write aggregateo('{name}', x, x in xs, result)"
                self._text.refuse(node, f"{name} takes two numbers or more. {advice}")
            case ast.Call(ast.Name("abs")):
                x, opposite = number(self._argument(node)), self._temporary()
                self._goals.append(DIFFERENCE.of(0, x, opposite))
                goal = LARGER.of(x, opposite, result)
            case ast.Call(ast.Name(name)):
                items = self.value(self._argument(node))
                goal = TOTAL.of(items, result) if name == "sum" else VALUE.of(name, items, result)
            case ast.Call(ast.Attribute(text, "lower" | "upper" as name), [], []):
                goal = VALUE.of(name, self._as_text(text), result)
            case _:
                self._text.refuse(node, KNOWN_FUNCTIONS)
        self._goals.append(goal)

    def _comparison(self, sign: ast.cmpop, sides: list[ast.expr], a: Term, b: Term) -> Call:
        if isinstance(sign, ast.Gt | ast.GtE):
            a, b = b, a
        match sign:
            case ast.Eq():
                return eq(a, b)
            case ast.NotEq():
                return DIFFERENT.of(a, b)
            case ast.In() | ast.NotIn() if isinstance(b, list | tuple | range):
                return membero(a, b)
            case ast.In() | ast.NotIn():
                return COMPARISON.of(a, "in", b)
            case ast.Is() | ast.IsNot():
                self._text.refuse(sides[0], "write `==` or `!=`, not `is`, as in m == n + 1")
        if any(map(_is_number, sides)):
            return ORDERS[_SIGNS[type(sign)]].of(a, b)
        return COMPARISON.of(a, _SIGNS[type(sign)], b)

    def _as_text(self, node: ast.expr, slot: Names | None = None) -> Term:
        """Its letters matter here, so 'rex' in quotes does not stand for Rex."""
        if isinstance(node, ast.Constant) and type(node.value) is str:
            self._operands.append((node, node.value))
            return node.value
        return self.value(node, slot)

    def _number(self, node: ast.expr) -> Term:
        term = self.value(node, NO_CONSTANT)
        if isinstance(node, ast.List | ast.Tuple):
            self._text.refuse(node, "arithmetic is for numbers. To join lists, use appendo")
        if isinstance(term, str):
            self._text.refuse(node, "arithmetic is for numbers, and this is text")
        return term

    def _folded(self, combine: Callable[..., Call], terms: list[Term], result: Term) -> Call:
        """The last goal of a chain that combines the terms from left to right."""
        so_far, *middle, last = terms
        for term in middle:
            combined = self._temporary()
            self._goals.append(combine(so_far, term, combined))
            so_far = combined
        return combine(so_far, last, result)

    def _argument(self, node: ast.Call) -> ast.expr:
        if node.keywords or len(node.args) != 1:
            self._text.refuse(node, f"{self._text.of(node.func)} takes one argument")
        return node.args[0]

    def _signs(self, start: int | None, end: int | None) -> str:
        return re.sub(r"\s+(not\s+)?", " ", self._text.between(start, end))


def _method(node: ast.expr) -> str | None:
    return getattr(node.func, "attr", None) if isinstance(node, ast.Call) else None


def _may_name_a_toy(node: ast.Compare) -> bool:
    """As in `toy != 'rex'`, where it is the whole of a value."""
    is_equation = all(isinstance(sign, ast.Eq | ast.NotEq) for sign in node.ops)
    return is_equation or isinstance(node.comparators[-1], ast.List | ast.Tuple | ast.Set)


def _is_number(node: ast.expr) -> bool:
    """Whether its value can only be a number."""
    if isinstance(node, ast.Constant):
        return exact(node.value) is not None
    return isinstance(node, ast.UnaryOp) or (is_computed(node) and not _method(node))

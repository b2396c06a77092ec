"""Reading the query language: Python's call syntax, through `ast` and an allow-list."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from inspect import Parameter, signature
from typing import NamedTuple, NoReturn

from cons import cons

from ..logic.errors import InputError
from ..logic.goals import conde
from ..logic.groups import Group
from ..logic.numbers import exact
from ..logic.terms import Fresh, Goal, Seq, Term, is_var
from .moves import BACK, FORWARD, LEFT, RIGHT, Move, state
from .names import MAX_DIGITS, Names, brief, within_digits

MAX_BYTES = 1_000_000
MAX_NESTING = 50

_TOY_PARAMETERS = {"timeo": [0], "returnso": [1], "togethero": [1, 2]}
_CONSTRUCTORS = Names("kind of term", [FORWARD, BACK, "state"])
_SIDES = Names("side", [LEFT, RIGHT])
_STRING = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[][(){{}}]|(?P<long>\d\w{{500}})")
_STRING_OR_LINE_END = re.compile(
    rf"{_STRING}|(?P<comment>#.*)|(?P<call>\))[ \t\r]*+(?:#.*+)?\n(?=\s*+\w)"
)


class Written(NamedTuple):
    text: str
    goal: Goal
    relation: Callable[..., Goal] | None = None
    args: tuple[Term, ...] = ()


class Reader:
    """Reads one query or pattern. `variables` holds its named variables, in order.

    With `verbatim`, quoted text becomes a toy's name only where a toy is expected.
    """

    def __init__(self, toys: Iterable[str], text: str, verbatim: bool = False) -> None:
        self._verbatim = verbatim
        self.variables: dict[str, Term] = {}
        self.repeated: set[Term] = set()  # the variables that it uses more than once
        self._toys = Names("toy", toys)
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError("the query is longer than the limit of 1 MB")
        # On one line, a column says where a fault is. A full stop is a habit from Prolog.
        text = _STRING_OR_LINE_END.sub(_joined, text)
        self._text = re.sub(r"[^\S ]", " ", text).strip().removesuffix(".")
        self._source = self._text.encode(errors="replace")
        self._items = self._parse()

    def goals(self, relations: Mapping[str, Callable[..., Goal]]) -> list[Written]:
        if not self._items:
            raise InputError("the query is empty: try 'escapeo(plan, total)'")
        self._relations = {"conde": conde, **relations}
        self._relation_names = Names("relation", self._relations)
        return list(map(self._goal, self._items))

    def terms(self) -> list[Term]:
        return [self._term(node) for node in self._items]

    def pattern(self) -> Move:
        match self.terms():
            case [Move() as move]:
                return move
        raise InputError(f"{brief(self._text)} is not one move, such as 'forward(Rex, _)'")

    def _parse(self) -> list[ast.expr]:
        opened: list[int] = []
        for token in _STRING_OR_BRACKET.finditer(self._text):
            if token["long"]:
                raise InputError(f"a number has more than the limit of {MAX_DIGITS} digits")
            if token[0] in "([{":
                opened.append(token.start())
                if len(opened) > MAX_NESTING:
                    raise InputError(f"the query nests deeper than the limit of {MAX_NESTING}")
            elif token[0] in ")]}":
                if not opened:
                    self._point(token.start(), f"unmatched '{token[0]}'")
                opened.pop()
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(self._text or "()", mode="eval").body
        except SyntaxError as error:
            cause = re.sub(r" \(detected at line \d+\)", "", error.msg)
            if "comma" in cause:
                cause += " A name with a space needs quotes."
            self._point((error.offset or len(self._text) + 1) - 1, cause)
        except (ValueError, RecursionError, MemoryError):
            raise InputError("the query holds something that is not allowed in one") from None
        return body.elts if isinstance(body, ast.Tuple) else [body]

    def _goal(self, node: ast.expr) -> Written:
        if not isinstance(node, ast.Call):
            self._refuse(node, "expected a goal, such as eq(x, 1), diffo(x, 1) or leo(x, 5)")
        typed, args = self._call(node)
        if _CONSTRUCTORS.get(typed) and typed not in self._relations:
            self._refuse(node, "this is a term, not a goal: try moveo(plan, n, ...) or `zurg ask`")
        name = typed if typed in self._relations else self._relation_names.find(typed)
        if name == "conde":
            clauses = [arg.elts for arg in args if isinstance(arg, ast.List | ast.Tuple)]
            if len(clauses) < len(args):
                self._refuse(node, "each branch of conde is a list: conde([eq(x, 1)], [eq(x, 2)])")
            branches = ([self._goal(goal).goal for goal in clause] for clause in clauses)
            return Written(self._segment(node), conde(*branches))
        relation = self._relations[name]
        try:
            signature(relation).bind(*args)
        except TypeError:
            raise InputError(
                f"wrong number of arguments: {usage(name, relation)} was given {len(args)}"
            ) from None
        toys = _TOY_PARAMETERS.get(name, [])
        terms = [self._toy(a) if i in toys else self._term(a) for i, a in enumerate(args)]
        return Written(self._segment(node), relation(*terms), relation, tuple(terms))

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id=name):
                return self._toys.get(name) or self._variable(name)
            case ast.Constant(value=str(text)):
                return text if self._verbatim else self._toys.get(text) or text
            case ast.Constant(int(value) | float(value)) if type(value) is not bool:
                digits = self._segment(node) if type(value) is float else value  # as typed, exactly
                return exact(within_digits(Decimal(digits)))
            case ast.Constant() if toy := self._toys.get(self._segment(node)):
                return toy  # one called None or True
            case ast.UnaryOp(ast.USub(), ast.Constant(value)) if type(value) in (int, float):
                return -self._term(node.operand)
            case ast.List(items) | ast.Tuple(items):
                known, rest = self._sequence(items, self._term)
                return Seq(known) if rest is None else cons(*known, rest) if known else rest
            case ast.Call():
                return self._constructed(node)
        self._refuse(
            node, "expected a toy, variable, number, list or move. A name with signs needs quotes"
        )

    def _constructed(self, node: ast.Call) -> Term:
        typed, args = self._call(node)
        if (name := _CONSTRUCTORS.find(typed)) != "state":
            return Move(name, Group(*self._sequence(args, self._toy)))
        if len(args) != 2:
            raise InputError(f"wrong number of arguments: state(side, left) was given {len(args)}")
        side, left = args
        typed = self._segment(side)
        known_side = _SIDES.get(typed) if isinstance(side, ast.Name) else _SIDES.find(typed[1:-1])
        if isinstance(left, ast.List | ast.Tuple):
            toys = Group(*self._sequence(left.elts, self._toy))
        else:
            toys = self._term(left)
        return state(known_side or self._term(side), toys)

    def _call(self, node: ast.Call) -> tuple[str, list[ast.expr]]:
        if not isinstance(node.func, ast.Name) or node.keywords:
            self._refuse(node, "a call is a plain name with its arguments in order")
        return node.func.id, node.args

    def _sequence(
        self, nodes: list[ast.expr], read: Callable[[ast.expr], Term]
    ) -> tuple[list[Term], Term]:
        """The items, and the variable of a final `*rest` or None."""
        if not nodes or not isinstance(last := nodes[-1], ast.Starred):
            return [read(node) for node in nodes], None
        known = [read(node) for node in nodes[:-1]]
        if not is_var(rest := self._term(last.value)):
            self._refuse(last, "* goes before a variable")
        return known, rest

    def _toy(self, node: ast.expr) -> Term:
        term = self._term(node)
        if is_var(term):
            return term
        return self._toys.find(term if isinstance(term, str) else self._segment(node))

    def _variable(self, name: str) -> Term:
        if name == "_":
            return Fresh()
        if not (name[0].islower() or name[0] == "_"):
            self._toys.find(name, "Variables are lower-case, and other text goes in quotes.")
        if name in self.variables:
            self.repeated.add(self.variables[name])
        return self.variables.setdefault(name, Fresh(name))

    def _segment(self, node: ast.expr) -> str:
        return self._source[node.col_offset : node.end_col_offset].decode()

    def _refuse(self, node: ast.expr, cause: str) -> NoReturn:
        if isinstance(node, ast.Starred) and "*" not in cause:
            cause = "*rest goes last in a list or a move"
        self._point(len(self._source[: node.col_offset].decode()), cause)

    def _point(self, at: int, cause: str) -> NoReturn:
        place = f"{self._text[max(0, at - 30) : at]}>>>{self._text[at : at + 30]}"
        raise InputError(f"syntax error at column {at + 1}, {place}: {cause}") from None


def _joined(token: re.Match[str]) -> str:
    """Comments go, and a line's end between two calls is a comma."""
    return "" if token["comment"] else "), " if token["call"] else token[0]


def usage(name: str, relation: Callable[..., Goal]) -> str:
    """How a call is written, as in `timeo(toy, minutes)`."""
    parameters = signature(relation).parameters.values()
    names = ("*" * (p.kind is Parameter.VAR_POSITIONAL) + p.name for p in parameters)
    return f"{name}({', '.join(names)})"

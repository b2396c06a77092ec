"""From text to terms, by an allow-list of Python's syntax."""

import ast
import builtins
from collections.abc import Callable
from enum import Enum
from inspect import BoundArguments
from typing import Any

from cons import cons

from ..logic import Call, Fresh, InputError, Seq, Term, brief, exact, is_var, named
from ..logic.core.terms import Items
from ..logic.terms.signatures import signature_of
from .formulas import KNOWN_FUNCTIONS, Formula, is_computed
from .names import Names, typed_number
from .text import Text
from .vocabulary import NO_CONSTANT, Vocabulary, usage

WORDS = {"true": True, "false": False, "null": None}  # as JSON has them
_LONGEST_LIST = 100_000  # that a range is written out as
_MISPLACED_GOAL = "a goal stands where a value belongs: put it beside, after a comma"


class TermReader:
    """`variables` holds the named variables of its text, in order."""

    def __init__(self, words: Vocabulary, text: str | Text, /, **known: Term) -> None:
        self._words = words
        self._text = text if isinstance(text, Text) else Text(text)
        self.line, self.variables = self._text.line, known
        self.repeated: set[Term] = set()  # the variables that it uses more than once
        self.constants: set[Term] = set()  # those that can only stand for a constant
        self.has_sequences = False
        self.has_formulas = False
        self.lists_are_tuples = False  # set it to read the two so that they match
        self._values: list[Call] | None = None  # that work out the terms of the goal being read
        self._unnamed: list[Term] = []  # the variables so far that only one goal can hold

    def terms(self) -> list[Term]:
        return list(map(self._term, self._text.items))

    def term(self, example: str) -> Term:
        terms = self.terms()
        if len(terms) != 1:
            raise InputError(f"{brief(self._text.line)} is not one {example}")
        return terms[0]

    def _argument(self, name: str, index: int, node: ast.expr) -> Term:
        slots = self._words.slots.get(name, (None,))
        slot = slots[min(index, len(slots) - 1)]
        term = self._term(node, slot)
        if type(term) is range and name != "membero" and not term[_LONGEST_LIST:]:
            return list(term)
        is_one = name in self._words.open_types or name not in self._words.types
        if slot is self._words.constants and self._words.order and is_one and is_var(term):
            self.constants.add(term)
        return term

    def _term(self, node: ast.expr, slot: Names | None = None) -> Term:
        """`slot` holds the only constants that can stand here, if there is such a limit."""
        constants, expected = self._words.constants, slot not in (None, NO_CONSTANT)
        match node:
            case ast.Name(id=name):
                return self._name(name, slot)
            case ast.Constant(value=str(text)) if slot and expected:
                return slot.find(text)
            case ast.Constant(value=str(text)):
                return text if self._words.verbatim else constants.get(text) or text
            case ast.Constant(value) if constants.get(self._text.of(node)) and (
                expected or type(value) not in (int, float)
            ):
                return constants.get(self._text.of(node))  # a toy called None, True or 7
            case ast.Constant() | ast.UnaryOp() if slot and expected:
                return slot.find(self._text.of(node))
            case ast.Constant(bool() | None as value):
                return value
            case ast.Constant(int(value) | float(value)):
                return exact(typed_number(value if isinstance(value, int) else self._text.of(node)))
            case ast.UnaryOp(ast.USub(), ast.Constant(value)) if type(value) in (int, float):
                return -self._term(node.operand)
            case ast.List(items) | ast.Tuple(items):
                known, rest = self._sequence(items, lambda item: self._term(item, slot))
                if rest is not None:
                    return cons(*known, rest) if known else rest
                self.has_sequences = True
                if self.lists_are_tuples:
                    return Items(known) if isinstance(node, ast.List) else Seq(known)
                return known if isinstance(node, ast.List) else tuple(known)
            case ast.Set(items):
                return self._hashed(node, frozenset, [self._term(item, slot) for item in items])
            case ast.Dict(keys, values) if all(keys):
                pairs = zip(map(self._term, keys), map(self._term, values), strict=True)  # type: ignore[arg-type]
                return self._hashed(node, dict, list(pairs))
            case ast.Attribute(ast.Name(name), member) if name in self._words.types:
                kind = self._words.types[name]
                if isinstance(kind, type) and issubclass(kind, Enum):
                    return kind[Names(name, kind.__members__).find(member)]
            case ast.BinOp(op=ast.BitOr()):
                self._text.refuse(node, "[H|T] is Prolog's: write [head, *tail]")
            case ast.Call(ast.Name(name)) if name in self._words.types:
                return self._constructed(node)
            case _ if is_computed(node):
                return self._computed(node)
            case ast.Call(ast.Name("range")):
                return self._range(node)
            case ast.Call():
                return self._constructed(node)
            case ast.Compare() | ast.BoolOp():
                self._text.refuse(node, _MISPLACED_GOAL)
        if self._words.own:
            self._text.refuse(node, "expected a variable, number, list or text in quotes")
        self._text.refuse(
            node, "expected a toy, variable, number, list or move. A name with signs needs quotes"
        )

    def _hashed(self, node: ast.expr, kind: Callable[[Any], Term], items: list[Term]) -> Term:
        try:
            return kind(items)
        except TypeError:
            self._text.refuse(node, "a list cannot be in a set, or be a key: write a tuple")

    def _constructed(self, node: ast.Call) -> Term:
        words = self._words
        typed, args, by_name = self._call(node)
        keywords = {keyword: self._term(arg) for keyword, arg in by_name.items()}
        if not self._type_named(typed) and typed in (*words.relations, "conde", "lall"):
            self._text.refuse(node, _MISPLACED_GOAL)
        if not self._type_named(typed) and callable(getattr(builtins, typed, None)):
            self._text.refuse(node, KNOWN_FUNCTIONS)
        if not words.types:
            self._text.refuse(node, "this puzzle has no such kind of term: write a tuple or a list")
        name = self._type_named(typed) or Names("kind of term", words.types).find(typed)
        if name in words.open_types and not keywords:
            terms, rest = self._sequence(args, lambda arg: self._argument(name, 0, arg))
            return words.types[name](*terms, others=rest)
        self._bound(name, words.types[name], args, by_name)
        terms = [self._argument(name, i, arg) for i, arg in enumerate(args)]
        return words.types[name](*terms, **keywords)

    def _type_named(self, typed: str) -> str | None:
        return typed if typed in self._words.types else Names("", self._words.types).get(typed)

    def _call(self, node: ast.Call) -> tuple[str, list[ast.expr], dict[str, ast.expr]]:
        """Its name, its arguments in order, and those that are given by name."""
        by_name = {each.arg: each.value for each in node.keywords if each.arg}
        if not isinstance(node.func, ast.Name) or len(by_name) < len(node.keywords):
            self._text.refuse(node, "a call is a plain name with its arguments, each given once")
        return node.func.id, node.args, by_name

    def _bound(
        self, name: str, function: Any, args: list[ast.expr], by_name: dict[str, ast.expr]
    ) -> BoundArguments:
        try:
            return signature_of(function).bind(*args, **by_name)
        except TypeError as error:
            if by_name:
                raise InputError(f"wrong arguments for {usage(name, function)}: {error}") from None
            raise InputError(
                f"wrong number of arguments: {usage(name, function)} was given {len(args)}"
            ) from None

    def _sequence(
        self, nodes: list[ast.expr], read: Callable[[ast.expr], Term]
    ) -> tuple[list[Term], Term]:
        """The items, and the variable of a final `*rest` or None."""
        last = nodes[-1] if nodes else None
        if not isinstance(last, ast.Starred):
            return [read(node) for node in nodes], None
        known = [read(node) for node in nodes[:-1]]
        rest = self._term(last.value, NO_CONSTANT)
        if not is_var(rest):
            self._text.refuse(last, "* goes before a variable")
        return known, rest

    def _name(self, name: str, slot: Names | None) -> Term:
        constants = self._words.constants
        if name in self.variables:
            return self._variable(name)
        if slot and slot is not constants and slot.get(name):
            return slot.get(name)
        constant = name if name in self._words.texts else constants.get(name)
        if constant is None:
            if name in WORDS:
                return WORDS[name]
            if not (name[0].islower() or name[0] == "_"):
                self._refuse_name(name, slot)
            return self._variable(name)
        if name[0].islower() and slot is NO_CONSTANT:
            raise InputError(
                f"{name} is both the toy {constant} and, by its use here, a variable: "
                f"give the variable another name, and write the toy as {constant} throughout"
            )
        return constant

    def _refuse_name(self, name: str, slot: Names | None) -> None:
        """It is no constant, and its capital letter says that it is no variable either."""
        constants = self._words.constants
        if close := Names("", self._words.texts).nearest(name, likeness=0.7):
            raise InputError(
                f"unknown name {brief(name)}: did you mean {close}? Other text goes in quotes, "
                "and variables are lower-case."
            )
        if constants is NO_CONSTANT or (self._words.own and slot is not constants):
            raise InputError(
                f"unknown name {brief(name)}: for text, write {brief(name)} with its quotes. "
                "Variables are lower-case."
            )
        constants.find(name, "Variables are lower-case, and other text goes in quotes.")

    def _variable(self, name: str) -> Term:
        if name == "_":
            return Fresh()
        if name in self.variables:
            self.repeated.add(self.variables[name])
        return self.variables.setdefault(name, named(name))

    def _formula(self) -> Formula:
        self.has_formulas = True
        return Formula(self._text, self._term, self._temporary)

    def _temporary(self) -> Term:
        self._unnamed.append(Fresh())
        self.repeated.add(self._unnamed[-1])
        return self._unnamed[-1]

    def _computed(self, node: ast.expr) -> Term:
        """A new variable. The goal that gives it its value joins the goal that is being read."""
        if self._values is None:
            self._text.refuse(node, "a value is worked out only in a goal. Here, write the result")
        formula = self._formula()
        result = formula.value(node)
        self._values.append(formula.goal(node, is_value=True))
        return result

    def _range(self, node: ast.Call) -> range:
        ends = [self._term(arg, NO_CONSTANT) for arg in node.args]
        if node.keywords or len(ends) not in (1, 2, 3) or {*map(type, ends)} != {int}:
            self._text.refuse(node, "range takes whole numbers. With variables, write 1 <= x <= n")
        if ends[2:] == [0]:
            self._text.refuse(node, "the step of a range cannot be zero")
        return range(*ends)

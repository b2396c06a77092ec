"""From query text to goals and terms, by an allow-list of Python's syntax."""

import ast
from collections.abc import Callable
from enum import Enum
from inspect import BoundArguments
from typing import Any, NamedTuple

from cons import cons

from ..logic import Fresh, InputError, Seq, Term, brief, exact, is_var, lall
from ..logic.core.goals import lany
from ..logic.core.terms import Items, named
from ..logic.goals.aggregates import aggregateo
from ..logic.goals.collecting import counto, findallo, onceo
from ..logic.goals.facts import Facts
from ..logic.goals.negation import noto
from ..logic.terms.signatures import signature_of
from .names import Names, typed_number
from .text import MAX_NESTING, Text
from .vocabulary import NO_CONSTANT, Vocabulary, usage

# The place of the argument that is a goal, or None if all are.
_GOAL_ARGUMENTS: dict[Any, int | None] = {
    noto: None,
    onceo: None,
    findallo: 1,
    counto: 1,
    aggregateo: 2,
}


class Written(NamedTuple):
    text: str
    goal: Any
    relation: str = ""
    args: tuple[Term, ...] = ()


class Reader:
    """Reads one query or pattern. `variables` holds its named variables, in order."""

    def __init__(self, words: Vocabulary, text: str, /, **known: Term) -> None:
        self._words, self._text = words, Text(text)
        self.line, self.variables = self._text.line, known
        self.repeated: set[Term] = set()  # the variables that it uses more than once
        self.constants: set[Term] = set()  # those that can only stand for a constant
        self.plans: set[Term] = set()  # those that stand for a plan
        self.has_sequences = False
        self.lists_are_tuples = False  # set it to read the two so that they match

    def goals(self) -> list[Written]:
        if not self._text.items:
            example = "escapeo(plan, total)"
            if own := self._words.own:
                example = usage(own[0], self._words.relations[own[0]])
            raise InputError(f"the query is empty: try '{example}'")
        items = self._text.items
        is_bracketed = len(items) == 1 and isinstance(items[0], ast.Tuple) and items[0].elts
        return list(map(self._goal, items[0].elts if is_bracketed else items))  # type: ignore[attr-defined]

    def terms(self) -> list[Term]:
        return list(map(self._term, self._text.items))

    def term(self, example: str) -> Term:
        terms = self.terms()
        if len(terms) != 1:
            raise InputError(f"{brief(self._text.line)} is not one {example}")
        return terms[0]

    def has_goals(self) -> bool:
        """Whether the text begins with a goal, and not with a term."""
        node = next(iter(self._text.items), None)
        if isinstance(node, ast.BoolOp):
            node = node.values[0]
        while isinstance(node, ast.Tuple) and node.elts:
            node = node.elts[0]
        match node:
            case ast.Call(ast.Name(name)):
                return not self._type_named(name) and (
                    name.endswith("o") or name in ("conde", "lall", *self._words.relations)
                )
        return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)

    def _goal(self, node: ast.expr, negations: int = 0) -> Written:
        text, relations = self._text.of(node), self._words.relations
        match node:
            case ast.UnaryOp(ast.Not(), operand) if negations < MAX_NESTING:
                inner = operand.elts if isinstance(operand, ast.Tuple) else [operand]
                return Written(text, noto(*(self._goal(n, negations + 1).goal for n in inner)))
            case ast.Tuple([ast.Call() | ast.UnaryOp(), *_] as inner):
                return Written(text, lall(*(self._goal(each).goal for each in inner)))
            case ast.BoolOp(ast.And()):
                self._text.refuse(node, "join goals with a comma, not with `and`: a(x), b(x)")
            case ast.BoolOp(ast.Or()):
                self._text.refuse(node, "give a choice with conde, not `or`: conde([a(x)], [b(x)])")
            case ast.Call():
                typed, args, by_name = self._call(node)
            case _:
                self._text.refuse(
                    node, "expected a goal, such as eq(x, 1), diffo(x, 1) or leo(x, 5)"
                )
        if typed not in relations and self._type_named(typed):
            advice = "eq(x, ...)" if self._words.own else "moveo(plan, n, ...) or `zurg ask`"
            self._text.refuse(node, f"this is a term, not a goal: try {advice}")
        if typed in ("computeo", "guardo") and typed not in relations:
            self._text.refuse(node, f"{typed} takes a Python function, so it goes in a rule")
        name = (
            typed
            if typed in relations
            else Names("relation", [*self._words.own, *relations, "conde", "lall"]).find(typed)
        )
        read = (lambda g: self._goal(g).goal) if name in ("lall", "noto") else self._inner_goal
        if name not in relations:
            if by_name:
                self._text.refuse(node, f"{name} takes its goals in order, with no names")
            if name == "conde" and not all(isinstance(arg, ast.List | ast.Tuple) for arg in args):
                self._text.refuse(
                    node, "each branch of conde is a list: conde([eq(x, 1)], [eq(x, 2)])"
                )
            clauses = [arg.elts for arg in args] if name == "conde" else [args]  # type: ignore[attr-defined]
            return Written(text, lany(*(lall(*map(read, clause)) for clause in clauses)))
        relation = relations[name]
        if not isinstance(relation, Facts):  # which checks its own columns
            bound = self._bound(name, relation, args, by_name)
            args, by_name = list(bound.args), bound.kwargs
        terms = [
            read(arg) if self._takes_goal(name, i) else self._argument(name, i, arg)
            for i, arg in enumerate(args)
        ]
        if name in ("eq", "membero") and any(map(_is_numeric, terms)):  # which no toy can equal
            for arg in args:
                if isinstance(arg, ast.Name) and self._words.constants.get(arg.id):
                    self._name(arg.id, NO_CONSTANT)
        if terms and is_var(terms[0]) and next(iter(signature_of(relation).parameters)) == "plan":
            self.plans.add(terms[0])
        keywords = {keyword: self._term(arg) for keyword, arg in by_name.items()}
        return Written(text, relation(*terms, **keywords), name, tuple(terms))

    def _inner_goal(self, node: ast.expr) -> Any:
        """What it says of a variable need not be true outside it."""
        outside = self.constants.copy()
        goal, self.constants = self._goal(node).goal, outside
        return goal

    def _takes_goal(self, name: str, index: int) -> bool:
        relation = self._words.relations[name]
        return any(relation is each and at in (None, index) for each, at in _GOAL_ARGUMENTS.items())

    def _argument(self, name: str, index: int, node: ast.expr) -> Term:
        slots = self._words.slots.get(name, (None,))
        slot = slots[min(index, len(slots) - 1)]
        term = self._term(node, slot)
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
            case ast.Call():
                return self._constructed(node)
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
            self._text.refuse(
                node, "a goal stands where a value belongs: put it beside, after a comma"
            )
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
        constant = constants.get(name)
        if constant is None:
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


def _is_numeric(term: Term) -> bool:
    return all(
        exact(item) is not None for item in (term if type(term) is list and term else [term])
    )

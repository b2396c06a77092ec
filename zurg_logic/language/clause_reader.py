"""From one clause to a goal about its relation's parameters.

`size([_, *xs], n + 1) if size(xs, n)` is `arg1 == [_, *xs], n + 1 == arg2, size(xs, n)`.
"""

import ast
import builtins
from collections import Counter
from typing import Any

from ..logic import Call, Fresh, Term, eq, lall, named
from ..logic.terms.labels import labelled
from ..logic.terms.records import record
from .clause_text import Clause
from .formulas import KNOWN_FUNCTIONS, is_computed
from .names import Names
from .reader import Reader, Written
from .term_reader import WORDS
from .vocabulary import Vocabulary


def is_variable(node: ast.AST) -> bool:
    """Whether it is a variable with a name."""
    if not isinstance(node, ast.Name) or node.id == "_" or node.id in WORDS:
        return False
    return node.id[0].islower() or node.id[0] == "_"


def is_plain_fact(clause: Clause) -> bool:
    """Whether it has no body, no variable and nothing to work out."""
    nodes = [node for arg in clause.head.args for node in ast.walk(arg)]
    if clause.body or any(is_computed(node) for node in nodes if isinstance(node, ast.expr)):
        return False
    return not any(is_variable(name) or name.id == "_" for name in _names_in(clause.head))


class ClauseReader(Reader):
    """The clauses of a relation `share` their variables by name, since no two run together.

    `terms` is given the texts and the records that the clause names.
    """

    _text: Clause

    def __init__(
        self, words: Vocabulary, clause: Clause, shared: dict[str, Term], terms: dict[str, Any]
    ) -> None:
        super().__init__(words, clause)
        self._shared, self._terms = shared, terms
        self._may_be_counted = True
        self._names = [name for item in clause.items for name in _names_in(item)]
        self._uses = Counter(name.id for name in self._names)

    def row(self) -> tuple[Term, ...]:
        """Of a plain fact."""
        with self._text.blaming():
            row = tuple(map(self._term, self._text.head.args))
        self._check_names()
        return row

    def goal(self, parameters: list[Term]) -> Call:
        clause = self._text
        with clause.blaming():
            goals = [*self._head(parameters), *self._each(clause.body)]
        self._check_names()
        return labelled(lall(*goals), "and", clause.line_of(clause.head))

    def _head(self, parameters: list[Term]) -> list[Call]:
        """A variable that stands alone there is the parameter itself. Patterns come first."""
        others = []
        for node, parameter in zip(self._text.head.args, parameters, strict=True):
            name = getattr(node, "id", "")
            if is_variable(node) and name not in self.variables:
                self.variables[name] = parameter
            elif name != "_":
                others.append((node, parameter))
        patterns = []
        with self._working_out() as values:
            for node, parameter in others:
                if is_computed(node):
                    formula = self._formula()
                    formula.compute(node, parameter)
                    values.append(formula.goal(node, equals=parameter))
                else:
                    match, line = eq(parameter, self._term(node)), self._text.line_of(node)
                    patterns.append(labelled(match, "eq", line, pieces=[0, " == ", 1]))
        return [*patterns, *values]

    def _check_names(self) -> None:
        """A capital for a variable, or none for a text, would give wrong answers with no word."""
        variables = list(filter(is_variable, self._names))
        for node in variables:
            name = node.id
            if self._uses[name] == 1 and name[0] != "_":
                advice = f"For text, write {name.capitalize()} or '{name}'. For any value, write _"
                self._text.fail(f"{name} is a variable that stands only once. {advice}", node)
        for node in () if variables else self._names:
            name = node.id
            may_be_text = name == "_" or name in WORDS or (len(name) > 1 and "_" in self._uses)
            if self._uses[name] > 1 and not may_be_text:
                advice = f"For text, write '{name}'. Variables are lower-case: write {name.lower()}"
                fault = f"{name} stands twice, in a clause with no variable"
                self._text.fail(f"{fault}. {advice}", node)

    def _goal(self, node: ast.expr) -> Written:
        with self._text.blaming(node):
            return super()._goal(node)

    def _placed(self, goal: Any, node: ast.expr, is_formula: bool = False) -> Call:
        return self._labelled(goal, node, is_formula)

    def _own(self, node: ast.expr, start: int) -> list[Term]:
        inside = Counter(name.id for name in _names_in(node) if is_variable(name))
        own = [self.variables[name] for name in inside if inside[name] == self._uses[name]]
        return [*own, *super()._own(node, start)]

    def _name(self, name: str, slot: Names | None) -> Term:
        if name in WORDS:
            return WORDS[name]
        if name == "_":
            self._unnamed.append(Fresh())
            return self._unnamed[-1]
        if not is_variable(ast.Name(name)):
            self._terms.setdefault(name, name)
            return name
        if name not in self.variables:
            self.variables[name] = self._shared.setdefault(name, named(name))
        return self.variables[name]

    def _constructed(self, node: ast.Call) -> Term:
        name, args, by_name = self._call(node)
        if name in self._words.types or name in self._words.relations:
            return super()._constructed(node)
        if name[0].islower() and hasattr(builtins, name):
            self._text.refuse(node, KNOWN_FUNCTIONS)
        if name[0].islower() or by_name:
            example = f"{name.capitalize()}(a, b)"
            self._text.refuse(node, f"a record has a capital, and its parts in order: {example}")
        self._terms[name] = record(name)
        return record(name)(*map(self._term, args))

    def _type_named(self, typed: str) -> str | None:
        return typed if typed in self._words.types else None


def _names_in(node: ast.expr) -> list[ast.Name]:
    """Its variables and texts: the names that are not called."""
    nodes = list(ast.walk(node))
    called = {each.func for each in nodes if isinstance(each, ast.Call)}
    called |= {
        each.value for each in nodes if isinstance(each, ast.Attribute) and each not in called
    }
    return [each for each in nodes if isinstance(each, ast.Name) and each not in called]

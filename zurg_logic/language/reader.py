"""From text to goals, by an allow-list of Python's syntax."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..logic import (
    Call,
    Facts,
    InputError,
    Term,
    as_data,
    exact,
    is_var,
    lall,
    lany,
    noto,
    variables,
)
from ..logic.goals.aggregates import aggregateo
from ..logic.goals.collecting import counto, findallo, onceo
from ..logic.goals.overlaps import counted_once, is_comparison
from ..logic.terms.labels import labelled
from ..logic.terms.signatures import signature_of
from .formulas import is_test
from .names import Names
from .term_reader import TermReader
from .text import MAX_NESTING, PROMPT, Text
from .vocabulary import NO_CONSTANT, Vocabulary, usage

# The place of the argument that is a goal.
_GOAL_ARGUMENTS: dict[Any, int] = {onceo: 0, findallo: 1, counto: 1, aggregateo: 2}
_MOST_TESTS = 200  # in one `or`, where each has to rule out those before it


class Written(NamedTuple):
    text: str
    goal: Any
    relation: str = ""
    args: tuple[Term, ...] = ()


class Reader(TermReader):
    """Reads one query or pattern."""

    def __init__(self, words: Vocabulary, text: str | Text, /, **known: Term) -> None:
        super().__init__(words, text, **known)
        self.plans: set[Term] = set()  # the variables that stand for a plan
        self._may_be_counted = False  # the answers of the goal that is being read

    def goals(self) -> list[Written]:
        if not self._text.items:
            example = "escapeo(plan, total)"
            if own := self._words.own:
                example = usage(own[0], self._words.relations[own[0]])
            raise InputError(f"the query is empty: try '{example}'")
        items = self._text.items
        is_bracketed = len(items) == 1 and isinstance(items[0], ast.Tuple) and items[0].elts
        try:
            return list(map(self._goal, items[0].elts if is_bracketed else items))  # type: ignore[attr-defined]
        except RecursionError:
            raise InputError(f"the query nests deeper than the limit of {MAX_NESTING}") from None

    def has_goals(self) -> bool:
        """Whether the text begins with a goal, and not with a term."""
        return bool(self._text.items) and self._is_goal(self._text.items[0])

    def _is_goal(self, node: ast.expr) -> bool:
        match node:
            case ast.Tuple([first, *_]):
                return self._is_goal(first)
            case ast.Call(ast.Name(name)) if name in self._words.relations:
                return name not in self._words.types
            case ast.Call(ast.Name(name)):
                return not self._type_named(name) and (name[-1] == "o" or name in ("conde", "lall"))
            case ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return True
        return is_test(node)

    def _goal(self, node: ast.expr) -> Written:
        text = self._text.of(node)
        match node:
            case ast.UnaryOp(ast.Not(), ast.Tuple(inner)):
                return Written(text, self._negation(node, partial(self._each, inner)))
            case ast.UnaryOp(ast.Not(), operand):
                return Written(text, self._negation(node, partial(self._each, [operand])))
            case ast.Tuple([_, *_] as inner) | ast.BoolOp(ast.And(), inner):
                return Written(text, self._placed(lall(*self._each(inner)), node))
            case ast.BoolOp(ast.Or(), inner):
                return Written(text, self._choice(inner, node))
            case ast.Compare(ops=[ast.NotIn()]):
                return Written(text, self._negation(node, lambda: [self._test(node)]))
            case _ if is_test(node):
                return Written(text, self._test(node))
            case ast.Call(ast.Name()):
                return self._relation(node)
        self._text.refuse(node, "expected a goal, such as x == 1, x < 5 or membero(x, [1, 2])")

    def _each(self, nodes: list[ast.expr]) -> list[Any]:
        return [self._goal(node).goal for node in nodes]

    def _inner_goal(self, node: ast.expr) -> Any:
        """What it says of a variable need not be true outside it."""
        outside = self.constants.copy()
        goal, self.constants = self._goal(node).goal, outside
        return goal

    def _test(self, node: ast.expr) -> Any:
        with self._working_out() as values:
            formula = self._formula()
            formula.test(node)
        return self._after(values, formula.goal(node))

    def _negation(self, node: ast.expr, read: Callable[[], list[Any]]) -> Call:
        start = len(self._unnamed)
        goals = read()
        return self._placed(noto(*goals, own=self._own(node, start)), node)  # type: ignore[no-any-return]

    def _own(self, node: ast.expr, start: int) -> list[Term]:
        """The variables that only this node holds. It began when `start` had no name."""
        return self._unnamed[start:]

    def _choice(self, nodes: list[ast.expr], whole: ast.expr) -> Call:
        if self._may_be_counted:
            branches = self._counted_branches(nodes, whole)
        else:
            branches = list(map(self._inner_goal, nodes))
        return labelled(lany(*branches), "or", self._text.line_of(whole))

    def _counted_branches(self, nodes: list[ast.expr], whole: ast.expr) -> list[Call]:
        branches: list[Call] = []
        own: set[Term] = set()
        for node in nodes:
            start = len(self._unnamed)
            branches.append(self._inner_goal(node))
            shared = set(self.variables.values()).difference(self._own(node, start))
            own.update(x for x in variables(branches[-1], {}) if x not in shared)
        if sum(map(is_comparison, branches)) > _MOST_TESTS:
            self._text.refuse(whole, f"write `x in [...]` for more than {_MOST_TESTS} choices here")
        return counted_once(branches, own)

    def _relation(self, node: ast.Call) -> Written:
        text, relations = self._text.of(node), self._words.relations
        typed, args, by_name = self._call(node)
        name = typed if typed in relations else self._relation_meant(typed, node)
        if name not in relations or relations[name] is noto:
            return Written(text, self._joining(name, node))
        relation = relations[name]
        if not isinstance(relation, Facts):  # which checks its own columns
            bound = self._bound(name, relation, args, by_name)
            args, by_name = list(bound.args), bound.kwargs
        with self._working_out() as values:
            if relation in list(_GOAL_ARGUMENTS):
                terms = self._around_goal(relation, args)
            else:
                terms = [self._argument(name, place, arg) for place, arg in enumerate(args)]
            keywords = {keyword: self._term(arg) for keyword, arg in by_name.items()}
        if name in ("eq", "membero") and any(map(_is_numeric, terms)):  # which no toy can equal
            for arg in args:
                if isinstance(arg, ast.Name) and self._words.constants.get(arg.id):
                    self._name(arg.id, NO_CONSTANT)
        if terms and is_var(terms[0]) and next(iter(signature_of(relation).parameters)) == "plan":
            self.plans.add(terms[0])
        goal = self._placed(relation(*terms, **keywords), node, is_formula=bool(values))
        return Written(text, self._after(values, goal), name, tuple(terms))

    def _relation_meant(self, typed: str, node: ast.Call) -> str:
        words = self._words
        if self._type_named(typed):
            advice = "x == ..." if words.own else "moveo(plan, n, ...) or `zurg ask`"
            self._text.refuse(node, f"this is a term, not a goal: try {advice}")
        if typed in ("computeo", "guardo"):
            self._text.refuse(node, f"{typed} takes a Python function, so it goes in a rule")
        advice = "At the prompt, give it a clause before another calls it."
        known = Names("relation", [*words.own, *words.relations, "conde", "lall"])
        return known.find(typed, advice if self._text.line_of(node).file == PROMPT else "")

    def _joining(self, name: str, node: ast.Call) -> Call:
        """A call of conde, lall or noto."""
        if node.keywords:
            self._text.refuse(node, f"{name} takes its goals in order, with no names")
        if name == "noto":
            return self._negation(node, partial(self._each, node.args))
        if name == "lall":
            return lany(lall(*self._each(node.args)))
        branches = []
        for arg in node.args:
            if not isinstance(arg, ast.List | ast.Tuple):
                self._text.refuse(
                    node, "each branch of conde is a list: conde([eq(x, 1)], [eq(x, 2)])"
                )
            branches.append(lall(*map(self._inner_goal, arg.elts)))
        return lany(*branches)

    def _around_goal(self, relation: Any, args: list[ast.expr]) -> list[Term]:
        """The arguments of a goal such as findallo. All but its result are worked out inside."""
        place, terms, inside = _GOAL_ARGUMENTS[relation], [], list[Call]()
        outside, self._may_be_counted = self._may_be_counted, True
        for n, arg in enumerate(args):
            if n == place:
                terms.append(self._inner_goal(arg))
            elif n == place + 1:
                terms.append(self._term(arg))
            else:
                with self._working_out() as values:
                    terms.append(self._term(arg))
                inside += values
        if inside:
            terms[place] = labelled(lall(terms[place], *inside), "and", None)
        self._may_be_counted = outside
        return terms

    @contextmanager
    def _working_out(self) -> Iterator[list[Call]]:
        """It gathers the goals that give their values to the terms that are read meanwhile."""
        outer, self._values = self._values, []
        yield self._values
        self._values = outer

    def _after(self, values: list[Call], goal: Any) -> Any:
        return labelled(lall(*values, goal), "and", None) if values else goal

    def _placed(self, goal: Any, node: ast.expr, is_formula: bool = False) -> Any:
        """A query's plain goals need no label, since they print as they were written."""
        return self._labelled(goal, node, is_formula) if is_formula else as_data(goal)

    def _labelled(self, goal: Any, node: ast.expr, is_formula: bool) -> Call:
        call, text = as_data(goal), " ".join(self._text.of(node).split())
        is_formula = is_formula or isinstance(node, ast.Compare)
        return labelled(call, call.name, self._text.line_of(node, text if is_formula else ""))


def _is_numeric(term: Term) -> bool:
    return all(
        exact(item) is not None for item in (term if type(term) is list and term else [term])
    )

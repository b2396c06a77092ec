"""A query: any conjunction of goals, written as text.

>>> next(Query(Vocabulary(), "betweeno(1, 9, x), timeso(x, x, 49)").answers()).values
{'x': 7}
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..logic import (
    Call,
    Context,
    InputError,
    Term,
    calls_in,
    eq,
    holds,
    is_var,
    label_bounded,
    new_context,
)
from ..logic.goals.aggregates import outside_aggregates
from ..logic.goals.column_tests import refuse_mistaken_tests
from ..logic.goals.negation import outside_negations
from ..logic.optimum import Optimum
from ..logic.rules.clause_rules import ClauseRule
from ..logic.tabling.unfinished import keeping_best_so_far
from ..planning.path_goal import Ignored
from .answers import Answer, Answers, Batch
from .names import Names
from .reader import Reader, Written
from .vocabulary import Vocabulary


class Query:
    """`show` names the variables to show: by default, all that do not begin with `_`.

    Under `not`, an unbound variable means "any", unless it is one of those in `kept`. They are the
    shown ones, and those that a positive goal names. So hiding one of those changes no answer.
    `inner` names those that are shown unasked, and are only an aggregate's own, so have no value.
    """

    def __init__(self, words: Vocabulary, text: str, show: Sequence[str] | None = None) -> None:
        reader = Reader(words, text)
        self.words = words
        self.written = reader.goals()
        self.text = ", ".join(each.text for each in self.written)
        self.goals = [each.goal for each in self.written]
        refuse_mistaken_tests(self.goals)
        self.variables = reader.variables
        self._repeated = reader.repeated
        self._is_notation = reader.has_formulas or any(map(_calls_clauses, self.goals))

        self.inner: set[str] = set()
        if show is None:
            show = [name for name in self.variables if not name.startswith("_")]
            outer = set(outside_aggregates(self.goals))
            self.inner = {name for name in show if self.variables[name] not in outer}
        names = map(self.variable, [show] if isinstance(show, str) else show)
        self.shown = {name: self.variables[name] for name in names}

        positive = set(outside_negations(self.goals))
        self.only_negated = [name for name, x in self.shown.items() if x not in positive]
        self.kept = list(self.shown.values())
        for name, x in self.variables.items():
            if x in positive and (x in self._repeated or not name.startswith("_")):
                self.kept.append(x)

    def variable(self, typed: str) -> str:
        if typed in self.variables:
            return typed
        if not self.variables:
            raise InputError(f"unknown variable {typed!r:.60}: the query has none")
        return Names("variable", self.variables).find(typed, "A toy's name is never a variable.")

    def answers(self, every: bool = False) -> Iterator[Answer]:
        context = new_context()
        context.exhaustive = every and bool(self.shown)
        search = partial(self._search, self.shown, list(self.shown.values()), self.goals)
        return keeping_best_so_far(search, context)

    def all_in_batches(self) -> Iterator[Answer | Batch]:
        """The same as `answers(every=True)`, for a caller that can take many at a time."""
        context, wanted = new_context(), list(self.shown.values())
        context.exhaustive = bool(self.shown)

        def search(context: Context) -> Iterator[Answer | Batch]:
            goals = [*self._ignoring(self.written, wanted), *self.goals]
            return self._answers(self.shown, wanted).in_batches(goals, context)

        return keeping_best_so_far(search, context)

    def best_answers(self, least: str | None, greatest: str | None) -> Iterator[Answer]:
        """Those in which the variable of that name is least, or else greatest."""
        if least and greatest:
            raise InputError("ask for the least value or for the greatest, not both")
        name = self.variable(least or greatest or "")
        x = self.variables[name]

        def candidates(goals: list[Any], context: Context) -> Iterator[tuple[Term, Answer]]:
            for answer in self._search({name: x} | self.shown, [x], goals, context):
                values = {each: answer.values[each] for each in self.shown}
                yield answer.values[name], replace(answer, values=values)

        def listed(goals: list[Any], context: Context) -> Iterator[Answer]:
            return self._search(self.shown, [x, *self.shown.values()], goals, context)

        return Optimum(x, name, not least, self.goals, self.kept, candidates).answers(listed)

    def _search(
        self, shown: dict[str, Term], wanted: list[Term], goals: Sequence[Any], context: Context
    ) -> Iterator[Answer]:
        """If a plan is not among the `wanted` variables, a few plans may stand for all."""
        goals = [*self._ignoring(self.written, wanted), *goals]
        return self._answers(shown, wanted).of(goals, context)

    def _answers(self, shown: dict[str, Term], wanted: list[Term]) -> Answers:
        named, kept = list(self.variables.values()), [self.kept, wanted]
        return Answers(self.words, shown, named, kept, self._is_notation, self.inner)

    def labelled_goals(self) -> list[Any]:
        """The goals, and then a value for each bounded number, as an answer would have."""
        return [*self.goals, label_bounded()]

    def can_hold(self, written: Sequence[Written]) -> bool:
        """Whether these of its goals have an answer."""
        goals = *self._ignoring(written, []), *(each.goal for each in written)
        try:
            return holds(*goals, label_bounded(), shown=self.kept)
        except InputError:
            if len(written) == len(self.written):
                raise
            return True  # a goal lacks the others that bind its variables, so anything goes

    def _ignoring(self, written: Sequence[Written], seen: list[Term]) -> list[Call]:
        """`escapeo` is told which of its arguments nothing else will see, and so lists less."""
        listing = (each for each in written if each.relation in self.words.lists_plans)
        lone = [arg for each in listing for arg in each.args if is_var(arg)]
        return [eq(x, Ignored()) for x in lone if x not in self._repeated and x not in seen]


def _calls_clauses(goal: Any) -> bool:
    return any(call.is_relation and type(call.args[0]) is ClauseRule for call in calls_in(goal))

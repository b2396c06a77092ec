"""Loops for a goal that is asked about one value after another, as a puzzle's step is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ...core.goals import eq
from ...core.terms import Term, fresh
from ...core.world import Context
from ...rules.assumptions import recheck
from ...rules.calls import is_long
from ...search.budget import table_cap
from .answers import Loops, loops_for, may_use_loops
from .values import Plainness, plainness


class Function:
    """A goal with one input, which is asked again and again for all its answers, or for one."""

    def __init__(
        self, context: Context, goal: Any, given: Term, answer: Term, needs_all: bool
    ) -> None:
        self.is_exact = True  # the latest answers are
        self._context = context
        self._goal, self._given, self._answer = goal, given, answer
        self._usual_length: int | None = None
        self._needs_all = needs_all
        self._has_given_up = False
        self._write = cache(self._written)

    def each(self, values: Iterable[Term]) -> Iterator[list[Term] | None]:
        """The answers for each value, or None if the search has to find them.

        Only after a None may code of the user's run before the next.
        """
        loops, written_for = None, None
        for value in values:
            if self._has_given_up or not is_long(self._context):
                yield None
                continue
            found, by_parts = plainness(value), self._is_usual_tuple(value)
            if loops is None or written_for != (found, by_parts):
                recheck(self._context)
                loops = self._write(found, by_parts) if may_use_loops(self._context) else None
                written_for = found, by_parts
            yield self._answers(loops, value if by_parts else (value,)) if loops else None

    def _is_usual_tuple(self, value: Term) -> bool:
        if type(value) is not tuple:
            return False
        self._usual_length = self._usual_length or len(value)
        return len(value) == self._usual_length

    def _written(self, found: Plainness, by_parts: bool) -> Loops | None:
        """Loops that are given a tuple's parts need not take it apart in each clause."""
        goals, inputs = [self._goal], [self._given]
        if by_parts:
            inputs = list(fresh(self._usual_length or 0))
            goals.insert(0, eq(self._given, tuple(inputs)))
        return loops_for(self._context, goals, self._answer, True, inputs, found)

    def _answers(self, loops: Loops, inputs: Sequence[Term]) -> list[Term] | None:
        self.is_exact = loops.is_exact
        answers: list[Term] = []
        for batch in loops.batches(*inputs):
            if batch and not self._needs_all:
                return batch
            # The search is fair, and says when a table is too large.
            if batch is None or not self._needs_all or len(answers) > table_cap():
                self._has_given_up = True
                return None
            answers += batch
        return answers

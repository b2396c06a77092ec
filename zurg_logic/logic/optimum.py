"""The answers in which a number is least, or greatest: `run(min=...)` and `query --min`.

A bound put before the goals lets the search skip what cannot be better. A goal such as `onceo`
could answer otherwise for that, so once one has run, all the answers are gone through instead.
So they are, where the goals can be written as plain loops (see compiler/), which is quicker still.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from .constraints.arithmetic import leo, lto
from .core.errors import CutOff, InputError, Unproved
from .core.goals import eq
from .core.numbers import Number, exact
from .core.terms import Term, is_var, variables
from .core.world import Context
from .kanren_adapter.closures import new_context
from .terms.origins import refuse_amount

A = TypeVar("A")  # an answer
_LONGEST_LEAP = 10**30
_WORTH_LOOPS = 300  # ticks of the leaps so far
_PATIENCE = 2_000  # pauses of the loops, after which a bound is likelier to help


class Optimum(Generic[A]):
    """`candidates(goals, context)` gives the value of x and an answer, each time the goals hold.

    An answer in which x is not a number, as for an empty cell, is passed over, as a bound would.
    """

    def __init__(
        self,
        x: Term,
        name: str,
        wants_greatest: bool,
        goals: Sequence[Any],
        shown: Term,
        candidates: Callable[[list[Any], Context], Iterator[tuple[Term, A]]],
    ) -> None:
        self._x, self._name = x, name
        self._wants_greatest = wants_greatest
        self._side = "greatest" if wants_greatest else "least"
        self._goals, self._shown = goals, shown
        self._candidates = candidates
        self._better = max if wants_greatest else min
        self._context = new_context()  # for all the searches, so that each table is filled once
        self._can_bound = True
        self._best: tuple[Number, A] | None = None
        self._has_passed_over = False  # an answer in which x is not a number

    def answers(self, answers_to: Callable[[list[Any], Context], Iterator[A]]) -> Iterator[A]:
        """Those that `answers_to(goals, context)` lists once x is held to its best value."""
        try:
            self._find_best()
        except CutOff as cut:
            if self._best is None:
                raise
            unproved = Unproved(f"{cut}. The best answer so far is not proved the {self._side}")
            unproved.found = (self._best[1],)
            raise unproved from cut
        if self._best is None:
            if self._has_passed_over:
                raise InputError(
                    f"{self._name} is a number in no answer, so it has no {self._side} value. "
                    "For text or dates, use aggregateo"
                )
            return
        best, sample = self._best
        fixed, has_given_one = eq(self._x, best), False
        goals = [fixed, *self._goals] if self._can_bound else [*self._goals, fixed]
        try:
            for answer in answers_to(goals, self._context):
                has_given_one = True
                yield answer
        except CutOff:
            if not has_given_one:
                yield sample
            raise

    def _find_best(self) -> None:
        """Ask for a better answer by ever longer leaps, and once one is too long, by halves."""
        leap, is_growing = 1, True
        has_tried_loops = False
        if not self._improve():
            return
        assert self._best
        longest_leap = _LONGEST_LEAP * max(1, self._best[0], -self._best[0])
        while self._can_bound:
            if self._context.work() >= _WORTH_LOOPS and not has_tried_loops:
                has_tried_loops = True
                if self._finds_best_in_loops():
                    return
            if not self._improve(self._beyond(self._best[0], leap)):
                if leap == 1:
                    break
                is_growing = False
            leap = leap * 2 if is_growing else max(1, leap // 2)
            if leap > longest_leap:
                raise InputError(
                    f"{self._name} has no {self._side} value: add a goal that bounds it"
                )
        if not self._can_bound:
            for _ in self._improvements():
                pass

    def _finds_best_in_loops(self) -> bool:
        """Over rows, each leap would read them all again, where loops read them once."""
        assert self._best
        best, pauses = self._best[0], 0
        wanted = self._x, tuple(variables(self._shown, {}))
        loops = Context.compiler.loops_for(self._context, self._goals, wanted, wants_all=True)
        for batch in loops.batches() if loops else [None]:
            pauses += not batch
            if batch is None or pauses > _PATIENCE:
                return False
            for value, _ in batch:
                if (number := self._number(value)) is not None:
                    best = self._better(best, number)
        self._improve(eq(self._x, best))
        return True

    def _beyond(self, best: Number, leap: int) -> Any:
        """The goal that x is better by so much. The shortest leap is by any amount."""
        if self._wants_greatest:
            return leo(best + leap, self._x) if leap > 1 else lto(best, self._x)
        return leo(self._x, best - leap) if leap > 1 else lto(self._x, best)

    def _improve(self, *bound: Any) -> bool:
        """Whether an answer beats the best so far, which it then becomes."""
        return next(self._improvements(*bound), None) is not None

    def _improvements(self, *bound: Any) -> Iterator[Number]:
        """Each value that beats the best so far, which it then becomes."""
        context = self._context
        for value, answer in self._candidates([*bound, *self._goals], context):
            self._can_bound &= not context.is_order_sensitive
            if bound and not self._can_bound:
                return  # it may be an answer only because of the bound
            if (number := self._number(value)) is not None:
                if self._best is None or self._better(self._best[0], number) != self._best[0]:
                    self._best = number, answer
                    yield number
        self._can_bound &= not context.is_order_sensitive

    def _number(self, value: Term) -> Number | None:
        number = exact(value)
        if number is None and (is_var(value) or isinstance(value, float)):
            raise InputError(
                f"to be {self._side}, {self._name} must be a known number. If it is unknown, "
                "bound it on both sides with betweeno"
            )
        if number is None:
            refuse_amount(value, f"the {self._side}")
            self._has_passed_over = True
        return number

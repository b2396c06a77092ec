"""The answers of a query in which a variable is least, or greatest."""

from collections.abc import Iterator
from typing import Any

from ..logic.constraints.arithmetic import leo, lto
from ..logic.core.errors import InputError
from ..logic.core.goals import eq
from ..logic.core.numbers import Number, exact
from ..logic.kanren_adapter.closures import new_context
from .answers import Answer
from .names import MAX_DIGITS
from .query import Query


def best_answers(query: Query, least: str | None, greatest: str | None) -> Iterator[Answer]:
    if least and greatest:
        raise InputError("ask for the least value or for the greatest, not both")
    name = query.variable(least or greatest or "")
    return _Optimum(query, name, wants_greatest=not least).answers()


class _Optimum:
    """A bound put before the goals lets the search skip what cannot be better.

    A goal such as `onceo` could answer otherwise for that, so once one has run, all are listed.
    """

    def __init__(self, query: Query, name: str, wants_greatest: bool) -> None:
        self._query = query
        self._name = name
        self._x = query.variables[name]
        self._wants_greatest = wants_greatest
        self._can_bound = True

    def answers(self) -> Iterator[Answer]:
        best = self._by_leaps()
        if not self._can_bound:
            choose = max if self._wants_greatest else min
            best = choose(self._values(), default=None)
        if best is not None:
            fixed, goals = eq(self._x, best), self._query.goals
            ordered = [fixed, *goals] if self._can_bound else [*goals, fixed]
            yield from self._query.search(self._query.shown, ordered, new_context(), self._x)

    def _by_leaps(self) -> Number | None:
        """Ask for a better answer by ever longer leaps, and once one is too long, by halves."""
        best = next(self._values(), None)
        leap, is_growing = 1, True
        while best is not None and self._can_bound:
            better = next(self._values(self._beyond(best, leap)), None)
            if better is not None:
                best = better
            elif leap == 1:
                break
            else:
                is_growing = False
            leap = leap * 2 if is_growing else max(1, leap // 2)
            if leap > 10**MAX_DIGITS:
                side = "greatest" if self._wants_greatest else "least"
                raise InputError(f"{self._name} has no {side} value: add a goal that bounds it")
        return best

    def _beyond(self, best: Number, leap: int) -> Any:
        """The goal that x is better by so much. The shortest leap is by any amount."""
        if self._wants_greatest:
            return leo(best + leap, self._x) if leap > 1 else lto(best, self._x)
        return leo(self._x, best - leap) if leap > 1 else lto(self._x, best)

    def _values(self, *first: Any) -> Iterator[Number]:
        name, context = self._name, new_context()
        goals = [*first, *self._query.goals]
        for answer in self._query.search({name: self._x}, goals, context, self._x):
            self._can_bound &= not context.is_order_sensitive
            number = exact(answer.values[name])
            if number is None:
                raise InputError(
                    f"to be least or greatest, {name} must be a known number in each answer. "
                    f"If it is unknown, bound it on both sides, as in betweeno(1, 100, {name})"
                )
            yield number
        self._can_bound &= not context.is_order_sensitive

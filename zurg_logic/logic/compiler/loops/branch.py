"""One point of the code that is being written: what is known there, and what is left to write."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...core.terms import Bindings
from .loop_tables import Tables

Code = list[str]

_WORK_PER_PAUSE = 1_024  # items of loops
PAUSE = [f"if work > {_WORK_PER_PAUSE}:", "    work = 0", "    yield IDLE"]


class Pending(NamedTuple):
    """A goal that is still to be written."""

    call: Any
    within: frozenset[Any] = frozenset()  # the rules whose bodies it is part of


class Branch(NamedTuple):
    goals: tuple[Pending, ...]
    end: Callable[["Branch"], Code]  # the code for an answer
    tables: Tables
    bindings: Bindings = {}  # equations that are solved while writing. Never changed in place
    waiting: tuple[Pending, ...] = ()
    is_filling: bool = False  # the code fills a table, so a tabled call has to wait
    being_filled: frozenset[Any] = frozenset()  # tabled rules, including those outside a negation
    negated_in: frozenset[Any] = frozenset()  # only those
    unpruned: int = 1  # see Writer._entering

    def then(self, *goals: Any, within: frozenset[Any] = frozenset()) -> "Branch":
        return self._replace(goals=(*(Pending(goal, within) for goal in goals), *self.goals))

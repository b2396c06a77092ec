"""What is the best time, for any times that are in the same order as the puzzle's?

>>> [total.weights for total in formula(ZURG).totals]
[(2, 1, 1, 1), (1, 3, 0, 1)]
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import inf
from operator import mul

from ..bridge.puzzle import ZURG
from ..bridge.standard_rules import shipped
from ..logic import InputError, Term
from ..planning.exact_totals import Moment
from ..planning.paths import Paths
from ..planning.representatives import beginnings
from ..planning.results import Plan
from .subject import Subject, with_known_costs

MAX_TOYS = 14
_BASE = 1 << 16  # more than any weight


@dataclass(frozen=True)
class Total:
    """How often `plan` pays each toy's time, fastest toy first."""

    weights: tuple[int, ...]
    plan: Plan


@dataclass(frozen=True)
class Formula:
    """The best time is the least of the totals. None of them is always beaten by another."""

    order: tuple[str, ...]
    totals: tuple[Total, ...]


def formula(puzzle: Subject = ZURG) -> Formula:
    """The totals of which one is the best time, whatever the times."""
    found = Unbeaten(with_known_costs(puzzle, "formula"), "formula")
    return Formula(found.order, tuple(found.totals.values()))


class Unbeaten:
    """The totals that no other always beats, found by running the rules on made-up times.

    Those are powers of a large base, so that a cost's digits are its weights. With times in
    ascending order, one total is never above another just when none of the sums of its last
    weights is. So the search keeps, for each state, the paths that are unbeaten on those.
    """

    def __init__(self, paths: Paths, asker: str) -> None:
        if paths.rules.file is not shipped()[0]:
            raise InputError(f"{asker} is only for the bridge's own rules: it takes no rules file")
        self.paths = paths = paths.replace(limit="best")
        self.order = order = tuple(paths.puzzle.roster.names)
        if len(order) > MAX_TOYS:
            raise InputError(f"there are more toys than formula's limit of {MAX_TOYS}")
        self.table = paths.replace(toys={toy: _BASE**n for n, toy in enumerate(order)}).table

        @cache
        def last_sums(cost: Term) -> tuple[int, ...]:
            return tuple(accumulate(reversed(self._weights(cost))))

        self.moments: dict[Moment, None] = {}  # that the unbeaten paths reach, in order
        found = {}
        for place, path in beginnings(self.table, inf, True, lambda edge: last_sums(edge.cost)):
            self.moments[place, path.total] = None
            if self.table.is_goal(place):
                found[path.total] = Total(self._weights(path.total), paths.timed(path))
        self.totals = {cost: found[cost] for cost in sorted(found, reverse=True)}  # by made-up cost
        self._check()

    def _weights(self, cost: Term) -> tuple[int, ...]:
        return tuple(cost // _BASE**n % _BASE for n in range(len(self.order)))

    def _check(self) -> None:
        """A student may have edited the rules where they lie."""
        times = [self.paths.puzzle.toys[toy] for toy in self.order]
        sums = [sum(map(mul, total.weights, times)) for total in self.totals.values()]
        real = [total.plan.total for total in self.totals.values()]
        if sums != real or min(sums, default=None) != self.paths.best():
            raise InputError("as the rules now stand, a move's cost is no sum of the toys' times")

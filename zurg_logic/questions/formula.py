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
from ..logic.core.errors import InputError
from ..logic.core.terms import Term
from ..planning.representatives import representatives
from ..planning.results import Plan
from .subject import Subject, as_paths, with_toys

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
    """The rules run on times that are powers of a large base, so a cost's digits are its weights.

    With times in ascending order, one total is never above another just when none of the sums of
    its last weights is. So the search keeps, for each state, the paths that are unbeaten on those.
    """
    if as_paths(puzzle).rules.file is not shipped()[0]:
        raise InputError("formula is only for the bridge's own rules, so it takes no rules file")
    paths = with_toys(puzzle, "formula").replace(limit="best")
    order = tuple(paths.puzzle.roster.names)
    if len(order) > MAX_TOYS:
        raise InputError(f"there are more toys than formula's limit of {MAX_TOYS}")
    table = paths.replace(toys={toy: _BASE**rank for rank, toy in enumerate(order)}).table

    def weights(cost: Term) -> tuple[int, ...]:
        return tuple(cost // _BASE**rank % _BASE for rank in range(len(order)))

    @cache
    def last_sums(cost: Term) -> tuple[int, ...]:
        return tuple(accumulate(reversed(weights(cost))))

    found = representatives(table, inf, True, lambda edge: last_sums(edge.cost))
    totals = [Total(weights(path.total), paths.timed(path)) for path in found]
    times = [paths.puzzle.toys[toy] for toy in order]
    sums = [sum(map(mul, total.weights, times)) for total in totals]
    if sums != [total.plan.total for total in totals] or min(sums, default=None) != paths.best():
        raise InputError("as the rules now stand, a move's cost is no sum of the toys' times")
    return Formula(order, tuple(sorted(totals, key=lambda t: t.weights[::-1], reverse=True)))

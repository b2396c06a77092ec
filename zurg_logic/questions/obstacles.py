"""Why no plan meets some goals: the least total of one that does is over the limit, or none does.

Take `escapeo(p, t), returnso(p, who), timeo(who, 20), lto(t, 85)`. Its other goals are of three
kinds: about the plan, about the total alone, and about neither. With the limit lifted,

1. if those about neither cannot hold, the plan is not to blame;
2. if no plan meets those about the plan, the "rules" are;
3. if none of those plans has a total that fits, the "total" is;
4. if the quickest that has one is too slow, the "limit" is.

Where a search cannot be finished, nothing is claimed that rests on it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from inspect import unwrap
from math import inf
from typing import Literal, NamedTuple, TypeVar

from ..logic import (
    Bound,
    Budget,
    Call,
    CutOff,
    Fresh,
    InputError,
    Term,
    as_data,
    as_list,
    calls_in,
    eq,
    equal,
    flattened,
    fold,
    holds,
    is_var,
    label_bounded,
    leo,
    resolve,
    solutions,
    tick,
    unroll,
    variables,
)
from ..logic.rules.calls import call_rule, goal_of
from ..logic.store.propagation import IN_DOMAIN
from ..planning.constrained_paths import first_to_pass, quickest_where
from ..planning.filters import Filter
from ..planning.move_tests import are_move_tests
from ..planning.paths import Paths, Sought, is_path_goal
from ..planning.prefix_search import paths_like
from ..planning.step_table import range_of
from .relations import escapeo
from .subject import as_paths

T = TypeVar("T")

_ESCAPEO = unwrap(escapeo)  # the rule that a call of it holds
_DEEPEST = 3  # rules inside rules, in which an `escapeo` is looked for
_MOST_TICKS = 200_000  # of a search that may have no end
_MOST_CASES = 200  # of the unknown times


class Obstacle(NamedTuple):
    """With the goals `given`, the least total is over the "limit", or is not the "total" that is
    asked for, or the "rules" allow no plan."""

    kind: Literal["limit", "total", "rules"]
    least: Bound
    paths: Paths
    given: list[Call]
    is_certain: bool  # no goal ran whose place in the query matters


class _Unsure(Exception):
    """The unknown times leave too many cases."""


def seeks_plan(goal: Call) -> bool:
    """Whether it is a call of `escapeo`, or the goal that `patho` makes."""
    return is_path_goal(goal) or (goal.is_relation and goal.args[0] is _ESCAPEO)


def sought_by(goal: Call) -> Sought:
    """For a goal that seeks a plan."""
    puzzle, plan, total = goal.args[-3:]
    return Sought(as_paths(puzzle), as_list(plan), total)


def obstacle_among(goals: Sequence[Call], kept: Term) -> tuple[Call, Obstacle] | None:
    """For a query with one `escapeo` and other goals that bear on it: that call, and why it fails.

    Under `not`, the variables in `kept` do not mean "any".
    """
    goals = _opened(goals, _DEEPEST)
    searches = [goal for goal in calls_in(goals) if seeks_plan(goal)]
    others = [goal for goal in goals if not seeks_plan(goal)]
    if len(searches) != 1 or len(others) in (0, len(goals)):
        return None
    found = obstacle_to(sought_by(searches[0])._replace(goals=others), kept)
    if not (found and found.given):
        return None
    if found.kind == "rules" and any(goal.action is equal for goal in found.given):
        return None  # it may give a move that the rules refuse, and a trace says why they do
    return searches[0], found


def _opened(goals: Sequence[Call], depth: int) -> list[Call]:
    """One conjunction, in which a rule that has an `escapeo` among its goals is written out."""
    opened = []
    for goal in flattened(goals):
        body = []
        if depth and goal.action is call_rule and not seeks_plan(goal):
            with suppress(Exception):  # the search will meet it too, and report it
                body = _opened([as_data(goal_of(*goal.args))], depth - 1)
        opened += body if any(map(seeks_plan, body)) else [goal]
    return opened


def obstacle_to(sought: Sought, kept: Term = ()) -> Obstacle | None:
    """None if nothing stands in the way, or if it is not known what does."""
    return _if_it_ends(_Search(sought, kept).obstacle)


def _if_it_ends(search: Callable[[], T]) -> T | None:
    try:
        return search()
    except (CutOff, InputError, _Unsure):
        tick(0)  # it raises again if it was the caller's budget that ran out
        return None


class _Search:
    def __init__(self, sought: Sought, kept: Term) -> None:
        self._paths, self._plan, self._total, goals, times = sought
        self._goals = list(goals)
        if unknowns := self._paths.rules.unknowns:
            for _, x, low, high in self._paths.puzzle.unknown:
                self._goals.append(Call(IN_DOMAIN, (x, low, high, True, ())))
            self._goals.append(Call(equal, (unknowns, times or unknowns)))
        self._kept = variables(kept, {})
        self._filters: list[Filter] = []  # that have been searched with
        self._of_plan = _naming(self._goals, self._plan)
        self._of_total = _without(_naming(self._goals, self._total), self._of_plan)
        self._of_neither = _without(self._goals, self._of_plan + self._of_total)

    def obstacle(self) -> Obstacle | None:
        """By the four checks above."""
        with Budget(steps=_MOST_TICKS):
            if not self._hold(*self._of_neither):
                return None
            if self._least_in(self._paths, [], Fresh()) == inf:  # even with no other goal
                return self._found("rules", inf, [])

        goals = _without(self._goals, self._of_total)
        least = self._least(goals, self._total if is_var(self._total) else Fresh())
        if least == inf:
            return self._found("rules", least, goals)

        if self._of_total or not is_var(self._total):
            with_total = _if_it_ends(partial(self._least_with_total, least))
            if with_total == inf:
                return self._found("total", least, self._goals)
            if with_total is not None:
                least, goals = with_total, self._goals

        return self._found("limit", least, goals) if least > self._paths.most else None

    def _least_with_total(self, least: Bound) -> Bound:
        goals = *self._of_neither, *self._of_total, leo(least, self._total)
        with Budget(steps=_MOST_TICKS):
            if not holds(*goals, shown=self._kept):
                return inf
        return self._least(self._goals, self._total)

    def _hold(self, *goals: Call) -> bool:
        return holds(*goals, label_bounded(), shown=self._kept)

    def _found(
        self, kind: Literal["limit", "total", "rules"], least: Bound, goals: list[Call]
    ) -> Obstacle:
        given = [goal for goal in self._related(goals) if goal.name]
        is_certain = not any(each.is_order_sensitive for each in self._filters)
        return Obstacle(kind, least, self._paths, given, is_certain)

    def _related(self, goals: list[Call]) -> list[Call]:
        """Those that share a variable with the plan or the total, even by way of others."""
        if self._paths.rules.unknowns:  # any goal may bind one, as `timeo` does
            return goals
        found: list[Call] = []
        while len(more := _naming(goals, [self._plan, self._total, found])) > len(found):
            found = more
        return found

    def _least(self, goals: list[Call], total: Term) -> Bound:
        goals, unknowns = self._related(goals), self._paths.rules.unknowns
        if not unknowns:
            return self._least_in(self._paths, goals, total)
        with Budget(steps=_MOST_TICKS):
            cases = self._cases(goals, total)
        least: Bound = inf
        for times in cases:
            known = with_times(self._paths, times)
            least = min(least, self._least_in(known, [eq(unknowns, times), *goals], total))
        return least

    def _least_in(self, paths: Paths, goals: list[Call], total: Term) -> Bound:
        """By the same search as the price of a verdict."""
        where = self._filter_of(goals, total)
        if is_var(self._plan):
            found = quickest_where(paths, [where])
        else:  # only the plans that begin with its moves need be tried
            first, tail = unroll(self._plan, {})
            plans = paths_like(paths.table, first, is_var(tail), where.greatest_total)
            found = first_to_pass(plans, {0: where.holds_of})

        has_an_end = where.can_be_counted and not where.sees_total
        with nullcontext() if has_an_end else Budget(steps=_MOST_TICKS):
            _, path = next(found)
        return path.total if path else inf

    def _filter_of(self, goals: list[Call], total: Term) -> Filter:
        """A filter is about two variables, so what is known of either becomes one more goal."""
        plan = self._plan
        if not is_var(total):
            known, total = total, Fresh()
            goals = [eq(known, total), *goals]
        if not is_var(plan):
            known, plan = plan, Fresh()
            goals = [eq(known, plan), *goals]
        repeated = {*self._kept, *_repeated(goals)}
        where = Filter(goals, plan, total, shown={}, repeated=repeated, domains={}, kept=self._kept)
        self._filters.append(where)
        return where

    def _cases(self, goals: list[Call], total: Term) -> list[tuple[Term, ...]]:
        """The values of the unknown times among which the least total is to be found."""
        unknowns, limits = self._paths.rules.unknowns, self._of_neither
        if self._quicker_is_better(goals, total):
            quickest = tuple(map(min, zip(*self._low_ends(limits), strict=True)))
            if quickest and self._hold(*limits, eq(unknowns, quickest)):
                return [quickest]
        worlds = solutions(*limits, label_bounded(), shown=[unknowns, self._kept])
        cases = list(dict.fromkeys(resolve(unknowns, world.bindings) for world in worlds))
        if len(cases) > _MOST_CASES or variables(cases, {}):
            raise _Unsure
        return cases

    def _quicker_is_better(self, goals: list[Call], total: Term) -> bool:
        """By the standard rules it is, if no goal on the plan or its total can see the times."""
        if not (self._paths.hints and is_var(total)) or _naming(goals, total):
            return False
        is_apart = not _naming(self._of_neither, self._of_plan)
        return is_apart and are_move_tests(self._of_plan)

    def _low_ends(self, goals: list[Call]) -> Iterator[list[Bound]]:
        unknowns = self._paths.rules.unknowns
        for world in solutions(*goals, shown=[unknowns, self._kept]):
            yield [range_of(time, world)[0] for time in unknowns]


def with_times(paths: Paths, times: Sequence[Term]) -> Paths:
    """With these values for its unknown times."""
    toys = (toy for toy, *_ in paths.puzzle.unknown)
    return paths.replace(toys=paths.puzzle.toys | dict(zip(toys, times, strict=True)))


def _naming(goals: Sequence[Call], terms: Term) -> list[Call]:
    """The goals that have a variable of those terms."""
    unknowns = set(variables(terms, {}))
    return [goal for goal in goals if not unknowns.isdisjoint(variables(goal, {}))]


def _without(goals: list[Call], others: list[Call]) -> list[Call]:
    return [goal for goal in goals if not any(goal is other for other in others)]


def _repeated(goals: list[Call]) -> list[Term]:
    uses: Counter[Term] = Counter()
    fold(goals, {}, lambda _, parts: uses.update(filter(is_var, parts)))
    return [x for x, count in uses.items() if count > 1]

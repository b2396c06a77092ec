"""The plans of any puzzle: the best, the list, the count, and all of it as a goal.

>>> from zurg_logic import Facts
>>> from kanren import eq
>>> roado = Facts("roado", [("a", "ab", "b"), ("b", "bc", "c"), ("a", "ac", "c")])
>>> trips = Paths(roado, "a", lambda town: eq(town, "c"), limit=None)
>>> [plan.moves for plan in trips.plans()], trips.tally("ab").verdict
([('ac',), ('ab', 'bc')], 'may')
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import inf
from typing import Any, Literal, NamedTuple, final

from kanren import eq

from ..logic import (
    Bound,
    Call,
    Compound,
    Event,
    InputError,
    Number,
    Setting,
    Stream,
    Term,
    World,
    as_list,
    constraints_on,
    exact,
    goal_builder,
    holds,
    if_cheap,
    resolve,
    streaming,
    unifiable,
    variables,
)
from .census import Census, Listing, no_end
from .enumeration import capped
from .filters import Filter
from .hints import Hints, Moves
from .mirrors import StandIn, stand_ins
from .path_goal import each_moment, each_path
from .prefix_search import paths_like
from .product_table import ProductTable
from .reach import every_move
from .results import Plan
from .rules import Relation, Restrictions, Rules, as_relation, costs_one, matching
from .shortest_path import path_along, quickest
from .step_table import Edge, Path, StepTable
from .tally import Count, Tally
from .theme import Dialect, Variations, Wording
from .walks import fault_in

Limit = Bound | Literal["best"] | None


class Parts(NamedTuple):
    """All that makes one puzzle differ from another."""

    rules: Rules
    limit: Limit = "best"
    restrictions: Restrictions = Restrictions()
    where: Filter | None = None  # only the plans for which it holds count
    hints: Hints | None = None
    dialect: Dialect = Dialect()
    wording: Wording = Wording()
    variations: Variations = Variations()
    read_where: Callable[["Paths"], Filter] | None = None  # the same goals, of another puzzle
    ranges: Mapping[str, range] = {}  # of "limit" and "capacity", for a question about each case


@final
class Paths(Setting):
    """The paths from `start` to the first state where `goal(state)` holds.

    end: in place of `goal`, a pattern that the last state must match.
    step(before, move, after): a goal that gives known moves and states for a known `before`.
        From one state, a move leads to one state.
    cost(move, amount): a goal that gives each move one cost above zero. By default it is 1.
        A move with no cost cannot be made.
    limit: the most that a path may cost in all; "best" for the least that any does; or None.
    bound(state): a number never above the true cost from there to a goal. It only saves work.

    The table of steps lives as long as this object. Use each object from one thread.
    """

    def __init__(
        self,
        step: Relation,
        start: Term,
        goal: Relation | None = None,
        *,
        end: Term = None,
        cost: Relation | None = None,
        limit: Limit = "best",
        bound: Callable[[Term], Bound] | None = None,
    ) -> None:
        if (goal is None) == (end is None):
            raise InputError("give either a goal, which is a function of the state, or end=")
        if goal is not None and not callable(goal):
            raise InputError(f"goal must be a function, as in lambda state: eq(state, {goal!r})")
        if not callable(step):
            raise InputError(f"step must be a relation of (before, move, after), not {step!r}")
        rules = Rules(
            starto=partial(eq, start),
            endo=as_relation(goal, []) if goal else matching(end),
            stepo=as_relation(step, []),
            costo=as_relation(cost, []) if cost else costs_one,
            bound=bound,
        )
        self._take(Parts(rules, limit))

    @staticmethod
    def of(parts: Parts) -> "Paths":
        paths = Paths.__new__(Paths)
        paths._take(parts)
        return paths

    def _take(self, parts: Parts) -> None:
        if parts.limit not in ("best", None, inf) and exact(parts.limit) is None:
            raise InputError(f"the limit must be a number, 'best' or None, not {parts.limit!r}")
        self._parts = parts
        self.rules = parts.rules
        self.asked_limit = parts.limit
        self.restrictions = parts.restrictions
        self.where = parts.where
        self.hints = parts.hints
        self.dialect = parts.dialect
        self.wording = parts.wording
        self.variations = parts.variations
        self.ranges = parts.ranges
        self.puzzle = parts.rules.puzzle
        self._finer: dict[Hashable, Paths] = {}

    # Other puzzles.

    def replace(self, **changes: Any) -> "Paths":
        """A copy with another `limit`, `start` or `end`, or patterns to `forbid` or `avoid`."""
        changed: Paths = self.variations.changed(self, changes)
        read = self._parts.read_where
        return changed.with_parts(where=None).selecting_by(read) if read else changed

    def with_parts(self, **changes: Any) -> "Paths":
        return Paths.of(self._parts._replace(**changes))

    def selecting(self, where: Filter) -> "Paths":
        """Only the plans for which the filter holds. "best" is the least total among those."""
        chosen = self.with_parts(where=where)
        return chosen.telling_apart(where.named_in({})) if where.can_be_counted else chosen

    def selecting_by(self, read: Callable[["Paths"], Filter]) -> "Paths":
        """Goals may speak of the puzzle, so they are read anew for each that `replace` makes."""
        return self.with_parts(read_where=read).selecting(read(self))

    def telling_apart(self, terms: Term | None) -> "Paths":
        """The same plans, in a table that has folded nothing that the terms (or any) can name."""
        alike = self.hints.alike_in(terms) if self.hints else None
        if not (self.hints and alike):
            return self
        if alike not in self._finer:  # only the latest is kept, as each has a table of its own
            self._finer = {alike: self.with_parts(hints=self.hints.telling_apart(alike))}
        return self._finer[alike]

    # The limit, and the table.

    @cached_property
    def most(self) -> Bound:
        """The most that a plan may cost. It is -1 where "best" has no plan."""
        if self.asked_limit != "best":
            limit = exact(self.asked_limit)
            return inf if limit is None else limit
        if self.rules.unknowns:
            raise InputError("with an unknown time there is no best time: add a limit (--limit 60)")
        best = self.best()
        return -1 if best is None else best

    @property
    def limit(self) -> Number | None:
        """The limit as a number. None if there is none, or if it is "best" and no plan exists."""
        return exact(self.most) if self.most >= 0 else None

    @property
    def reach(self) -> Bound:
        """The most that a plan can cost, by the limit and by the filter."""
        return min(self.most, self.ceiling)

    @cached_property
    def restricted_rules(self) -> Rules:
        return self.rules.under(self.restrictions)

    @cached_property
    def table(self) -> StepTable:
        return StepTable(self.restricted_rules, self.hints)

    @property
    def must_list(self) -> bool:
        """Whether the filter has to be tried on each plan, as no table can hold it."""
        return self.where is not None and not self.where.can_be_counted

    @cached_property
    def census(self) -> Census:
        return Census(self.searched, self.reach)

    @cached_property
    def counter(self) -> Census | Listing:
        return Listing(self.table, self.all_plans()) if self.must_list else self.census

    @cached_property
    def searched(self) -> StepTable:
        """The table whose paths are the plans, unless they must be listed."""
        if self.where is None or self.must_list:
            return self.table
        return ProductTable(self.table, self.where)

    @property
    def ceiling(self) -> Bound:
        """The most that a plan can cost, by the filter alone."""
        return self.where.greatest_total if self.where else inf

    # Answers.

    def best(self) -> Number | None:
        """The least cost of any path, whatever the limit. None if there is no path."""
        if self.where and quickest(self.table, self.table.start, self.ceiling) is None:
            return None  # this search ends even on cycles, where the filter's might not
        best = next(self.plans_within(inf), None)
        return best.total if best else None

    def best_if_cheap(self) -> Bound | None:
        """For a remark: the least cost, which is infinite with no path. None if it takes long."""
        return if_cheap(lambda: inf if (best := self.best()) is None else best)

    def plans(self) -> Iterator[Path]:
        """The paths, quickest first, each as `moves` and `total`."""
        return self.plans_within(self.most)

    def plans_within(self, most: Bound) -> Iterator[Path]:
        limit = min(most, self.ceiling)
        paths = paths_like(self.searched, [], is_open=True, limit=limit)
        if not (self.where and self.must_list):
            return paths
        return filter(self.where.holds_of, paths if limit < inf else capped(self.table, paths))

    def all_plans(self) -> Iterator[Path]:
        """For a question that has to see the last of them."""
        if self.reach == inf and self.census.count == inf:
            raise no_end("a goal that has to be tried on each of them")
        return self.plans()

    @cached_property
    def every_move(self) -> list[Term] | None:
        """From any state that can be reached, whatever the limit. None if those are too many."""
        return every_move(StepTable(self.restricted_rules) if self.hints else self.table)

    def moves(self) -> list[Term]:
        """Every move or, failing that, those of the plans."""
        return self.every_move or self.telling_apart(None).counter.moves()

    def count(self) -> Count:
        return self.counter.count if self.most >= 0 else 0

    def tally(self, move: Term) -> Tally:
        """How many paths hold a move.

        Give a move, a pattern, or a function of a move that returns a bool or a goal.
        """
        if callable(move):
            counter = self.telling_apart(None).counter if self.count() else None
            return counter.tally(partial(_is_true_of, move)) if counter else Tally()
        if isinstance(move, str) and "(" in move:
            move = self.dialect.checked_move(move)
            if isinstance(move, str) and self.count() and move not in self.moves():
                raise InputError(f"no move is the text {move!r}. For a pattern as text, use ask")
        elif isinstance(move, Compound):
            move = self.dialect.checked_move(move)
        return self.tallies([move])[0] if self.count() else Tally()

    def tallies(self, patterns: Sequence[Term]) -> list[Tally]:
        found = {}
        for paths, same_table in self.by_table(patterns):
            for pattern, mirrors in same_table:
                tally = paths.counter.tally(partial(unifiable, pattern))
                for mirror in mirrors:
                    evidence = mirror.of(tally.witness), mirror.of(tally.counterexample)
                    found[mirror.number] = Tally(tally.plans, tally.total, *evidence)
        return [found[n] for n in range(len(patterns))]

    def by_table(self, patterns: Sequence[Term]) -> Iterator[tuple["Paths", list[StandIn]]]:
        """The patterns that stand for these, with the same plans in a table that can see them."""
        if self.must_list:  # the plans are listed whole, so nothing is folded
            yield from ((self, each) for each in stand_ins(patterns, None))
            return
        for same_table in stand_ins(patterns, self.hints):
            yield self.telling_apart(same_table[0].pattern), same_table

    def longest(self) -> int:
        """No plan has more moves than this."""
        known = self.hints.most_moves(lambda: self.limit) if self.hints else None
        if known is not None:
            return known
        return self.census.most_moves() if self.count() else 0

    def timed(self, path: Path) -> Plan:
        """The path, with the cost of each move and the state after it."""
        table = self.table
        if not self.hints:
            return self.plan_along(table.edges_along(path.moves))
        # Asking the rules for the steps of each mirror would fill the table.
        states = self.hints.states_along(table.rules.start, path.moves)
        times = tuple(price.cost for price in map(table.price, path.moves) if price)
        return self._plan(path.moves, times, states)

    def plan_along(self, edges: Sequence[Edge]) -> Plan:
        states = self.restricted_rules.start, *(edge.to.state for edge in edges)
        return self._plan(path_along(edges).moves, tuple(edge.cost for edge in edges), states)

    def _plan(self, moves: Moves, times: tuple[Number, ...], states: tuple[Term, ...]) -> Plan:
        return self.wording.dressed(Plan(moves, times, None, self.limit, states, self.rules.draw))

    # Goals.

    @goal_builder
    def patho(self, plan: Term, total: Term) -> Call:
        """The goal: `plan`, which may be partly known, is a path, and it costs `total`."""
        return Call(_each_path, (self, plan, total))

    @goal_builder
    def ato(self, plan: Term, n: Term, state: Term, clock: Term) -> Call:
        """The goal: after n moves the plan is in that state, and has cost `clock`."""
        return Call(_each_moment, (self, plan, n, state, clock))


class Sought(NamedTuple):
    """A plan and its total, as far as they are known, and the other goals that they must meet."""

    paths: Paths
    plan: Term
    total: Term
    goals: Sequence[Call] = ()
    unknowns: tuple[Term, ...] = ()  # what the rules' unknowns have become, if that is known


def is_path_goal(goal: Call) -> bool:
    """Whether `patho` made it."""
    return goal.action is _each_path


@streaming
def _each_path(world: World, paths: Paths, plan: Term, total: Term) -> Stream:
    frame, table = world.notes.frame, paths.table
    if frame:
        frame.tracer.puzzles[id(paths)] = paths
        table = paths.with_parts().table  # or the trace would depend on what earlier ones learned
    yield from each_path(world, table, paths.most, plan, total)
    if frame and frame.tracer.explains:
        sought = _sought_in(world, paths, plan, total)
        frame.add(fault_in(table, sought.plan) or Event("verdict", args=(sought,)))


def _sought_in(world: World, paths: Paths, plan: Term, total: Term) -> Sought:
    """With the values that are known, and the constraints that wait for the rest."""
    unknowns = paths.rules.unknowns
    waiting = constraints_on(variables([plan, total, unknowns], world.bindings), world)
    plan, total, unknowns, waiting = resolve((plan, total, unknowns, waiting), world.bindings)
    return Sought(paths, as_list(plan), total, waiting, unknowns)


@streaming
def _each_moment(world: World, paths: Paths, plan: Term, *moment: Term) -> Stream:
    if world.notes.frame:
        world.notes.frame.tracer.puzzles[id(paths)] = paths
    return each_moment(world, paths.restricted_rules, lambda: paths.most, plan, moment)


def _is_true_of(test: Callable[[Term], Any], move: Term) -> bool:
    outcome = test(move)
    return holds(outcome) if callable(outcome) else bool(outcome)

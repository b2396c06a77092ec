"""A filter: goals about a plan and its total, as `--where`, `ask` and `count --by` take them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import inf

from ..logic import (
    Bound,
    Budget,
    Call,
    CutOff,
    InputError,
    Printer,
    Seq,
    Term,
    World,
    as_data,
    check_table,
    constraints_on,
    eq,
    exact,
    flattened,
    frozen,
    holds,
    label_bounded,
    lall,
    membero,
    new_context,
    noto,
    resolve,
    solutions,
    tick,
    variables,
)
from ..logic.store.finishing import finish
from .marks import NO_CASE, Case, Matcher
from .move_tests import MoveTests, are_move_tests
from .step_table import Path, range_of

Domains = Mapping[tuple[Term, ...], Sequence[tuple[Term, ...]]]

_TICKS_FOR_CEILING = 1_000
_TICKS_FOR_DOMAIN = 1_000_000


class Filter:
    """`shown` are the variables whose values are wanted, and `repeated` those used twice.

    `domains` gives all the values that some of the shown ones can take together. Under `not`, the
    variables in `kept` do not mean "any".
    """

    def __init__(
        self,
        goals: Sequence[Call],
        plan: Term,
        total: Term,
        shown: Mapping[str, Term],
        repeated: set[Term],
        domains: Domains,
        kept: Sequence[Term] = (),
    ) -> None:
        self.shown = shown
        self.domains = domains
        self.with_domains = [x for some in domains for x in some]
        self._goals = goals
        self._plan = plan
        self._total = total
        self._kept = kept
        self._shared = repeated | set(shown.values())
        self._context = new_context()
        self.sees_total = total in variables(goals, {})
        self.shows_total = total in shown.values()
        # A query's goals may be linked in ways that do not show, by the puzzle's unknown times.
        seen = variables(goals, {}) if kept else shown.values()
        tests = MoveTests(goals, plan, self._shared, {total, *seen})
        self.tests = tests.found
        self.matcher = Matcher(self.tests, plan, self._context)
        self.can_be_counted = tests.are_all and plan not in shown.values()

    # Other filters.

    def for_answer(self, values: Mapping[str, Term], is_denied: bool) -> "Filter":
        """That it holds with these values of the shown variables or, if denied, that it fails."""
        given = {self.shown[name]: value for name, value in values.items()}
        goals = resolve(list(self._goals), given)
        if is_denied:
            goals = [as_data(noto(*goals))]
        return Filter(goals, self._plan, self._total, {}, self._shared, {})

    def for_any_answer(self) -> "Filter":
        """That it holds with some values. A test of order then need not keep them apart."""
        if not any(test.is_of_order for test in self.tests):
            return self
        goals = [*self._chosen(NO_CASE), *self._goals]
        return Filter(goals, self._plan, self._total, {}, self._shared, {})

    def over(self, moves: Callable[[], list[Term]]) -> "Filter":
        """With a domain for the shown variables of its tests of order, if one can be found.

        They have the values that the other goals give them, or else that the moves do. Without
        that, each order of the moves would be a bundle of its own.
        """
        in_order = {x for test in self.tests if test.is_of_order for x in test.shared}
        in_order -= {self._total, *self.with_domains}
        wanted = tuple(x for x in self.shown.values() if x in in_order)
        if not (wanted and self.can_be_counted):
            return self
        some_moves, needed, denied = moves(), {}, []
        for n, test in enumerate(self.tests):
            if test.is_of_order and test.standing == "top":
                needed[test.goal] = self._given_by(some_moves, n)
            elif test.is_of_order and test.standing == "denied":
                denied.append(self._given_by(some_moves, n))
        goals = self._without_plan([needed.get(goal, goal) for goal in flattened(self._goals)])
        rows = self._known_values(wanted, goals)
        if rows is None:  # with no values from the moves either, `not` is left to say so
            rows = self._known_values(wanted, goals + denied) or None
        if rows is None:
            return self
        domains = {**self.domains, wanted: rows}
        return Filter(self._goals, self._plan, self._total, self.shown, self._shared, domains)

    # What it says of a plan.

    def holds_of(self, path: Path) -> bool:
        return holds(*self._about(path, NO_CASE), shown=self._kept, context=self._context)

    def values(self, path: Path, case: Case) -> dict[Hashable, list[Term]]:
        """The distinct values of the shown variables with which it holds of the path."""
        shown, found = list(self.shown.values()), {}
        goals = *self._about(path, case), finish(shown), label_bounded()
        for world in solutions(*goals, shown=shown, context=self._context):
            values = resolve(shown, world.bindings)
            unknown = variables(values, {})
            if waiting := constraints_on(unknown, world):
                condition = Printer().conditions(resolve(waiting, world.bindings))[0]
                raise InputError(
                    f"plans cannot be counted for an answer that holds only if {condition}: "
                    "give its variable a value, or write _ for any"
                )
            found[frozen(resolve(values, dict.fromkeys(unknown)))] = values
            if all(x in case for x in shown):
                break
        return found

    # What can be told without a plan.

    @property
    def sees_only_moves(self) -> bool:
        return are_move_tests(self._goals)

    @property
    def is_order_sensitive(self) -> bool:
        """Whether it has run a goal, such as `onceo`, whose place among the others matters."""
        return self._context.is_order_sensitive

    def cases(self) -> Iterator[Case]:
        """Each choice of values for the variables that have domains."""
        for n, rows in enumerate(product(*self.domains.values())):
            check_table(n)
            values = (value for row in rows for value in row)
            yield dict(zip(self.with_domains, values, strict=True))

    def makes_sense(self, case: Case) -> bool:
        """Whether some list of moves could pass its tests. Only in an order may values repeat."""
        needed = [test.goal for test in self.tests if case and test.standing == "top"]
        possible = (holds(resolve(goal, dict(case)), shown=self._plan) for goal in needed)
        are_apart = len(set(map(frozen, case.values()))) == len(case)
        return (are_apart or any(test.is_of_order for test in self.tests)) and all(possible)

    def named_in(self, case: Case) -> Term | None:
        """Terms that hold all that its tests name. None if a variable could name anything."""
        if any(x not in case for test in self.tests for x in test.shared):
            return None
        return [*case.values(), *(test.goal for test in self.tests)]

    @cached_property
    def greatest_total(self) -> Bound:
        """It holds of no plan that costs more, by the goals that do not mention the plan.

        Without this, a search for a total that is too low would go round a cycle for ever.
        """
        goals = self._without_plan(flattened(self._goals))
        if self._total not in variables(goals, {}):
            return inf

        def most(world: World) -> Bound:
            return range_of(self._total, world)[1]

        return max([-1, *self._alone(goals, most, _TICKS_FOR_CEILING, otherwise=inf)])

    def _known_values(self, wanted: tuple[Term, ...], goals: list[Call]) -> list[Term] | None:
        def values(world: World) -> Term:
            return resolve(wanted, world.bindings)

        rows = self._alone([*goals, label_bounded()], values, _TICKS_FOR_DOMAIN, otherwise=wanted)
        return None if variables(rows, {}) else _distinct(rows)

    def _alone(
        self, goals: list[Call], read: Callable[[World], Term], ticks: int, otherwise: Term
    ) -> list[Term]:
        """What is read from each answer to some of its goals, unless they need the others."""
        context = new_context()
        try:
            with Budget(steps=ticks):
                found = list(map(read, solutions(*goals, shown=[*self._shared], context=context)))
        except (CutOff, InputError):
            tick(0)  # it raises again if it was the caller's budget that ran out
            return [otherwise]
        return [otherwise] if context.is_order_sensitive else found

    def _given_by(self, moves: list[Term], test: int) -> Call:
        """The goal that each part of a test of order has the values of one of these moves."""
        matches = [m for move in moves for m in self.matcher.matches(move) if m.test == test]
        goals = []
        for part, goal in enumerate(self.tests[test].parts):
            own = [x for x in self.tests[test].shared if x in variables(goal, {})]
            rows = [[match.values[x] for x in own] for match in matches if match.part == part]
            if own:
                goals.append(membero(own, _distinct(rows)))
        return lall(*goals)

    def _without_plan(self, goals: list[Call]) -> list[Call]:
        return [goal for goal in goals if self._plan not in variables(goal, {})]

    def _about(self, path: Path, case: Case) -> list[Call]:
        given = eq(self._plan, Seq(path.moves)), eq(self._total, exact(path.total))
        return [*given, *self._chosen(case), *self._goals, label_bounded()]

    def _chosen(self, case: Case) -> list[Call]:
        if case:
            return [eq(x, value) for x, value in case.items()]
        return [membero(some, rows) for some, rows in self.domains.items()]


def _distinct(terms: list[Term]) -> list[Term]:
    return list({frozen(term): term for term in terms}.values())

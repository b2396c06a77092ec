"""Goals about a plan and its total, and how much of a plan they can see.

`returnso(plan, Rex)` asks only whether some move is of a certain kind: call that a move test.
Goals that look at the plan by no other means cannot tell apart two plans that pass the same tests
and have the same total. So such plans can be counted together, and the goals run once for them all.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, Literal, NamedTuple, TypeVar

from ..logic import (
    Bound,
    Budget,
    Call,
    CutOff,
    InputError,
    Printer,
    Seq,
    Term,
    as_data,
    calls_in,
    eq,
    exact,
    flattened,
    frozen,
    holds,
    is_var,
    new_context,
    resolve,
    solutions,
    tick,
    variables,
    walk,
)
from ..logic.core.goals import all_of, any_of
from ..logic.goals.collecting import count_all
from ..logic.goals.negation import NEGATION, noto
from ..logic.rules.members import membero
from ..logic.store.contents import constraints_on
from ..logic.store.domains import ANY_NUMBER
from ..logic.store.finishing import finish
from ..logic.store.labelling import SOLVABLE, label_bounded
from .step_table import Path, StepTable

Rule = TypeVar("Rule", bound=Callable[..., Any])
Case = Mapping[Term, Term]  # values for some of the variables
NO_CASE: Case = {}
_Place = Literal["top", "denied", "deeper"]  # "denied": alone under a `not` at the top
_STEPS_FOR_CEILING = 1_000
_MOVE_TESTS: set[Callable[..., Any]] = set()


def move_test(rule: Rule) -> Rule:
    """Vouch for a rule that holds of a plan just when it holds of one of the plan's moves, alone.

    A parameter called `n`, for the place of that move, must then be left blank.
    """
    _MOVE_TESTS.add(rule)
    return rule


def is_move_test(goal: Call) -> bool:
    return goal.is_relation and any(goal.args[0] is rule for rule in _MOVE_TESTS)


def are_move_tests(goals: Sequence[Call]) -> bool:
    """Whether they are made of move tests alone, so that no cost can change what they say."""
    joiners = all_of, any_of, NEGATION
    return all(goal.step in joiners or is_move_test(goal) for goal in calls_in(goals))


class MoveTest(NamedTuple):
    goal: Call
    shared: list[Term]  # its variables that other goals or the asker can see
    is_fatal: bool  # once a move passes it, the filter cannot hold


class Filter:
    """`shown` are the variables whose values are wanted, and `repeated` those used twice.

    `domains` gives all the values that some of the shown ones can take. Under `not`, the variables
    in `kept` do not mean "any".
    """

    def __init__(
        self,
        goals: Sequence[Call],
        plan: Term,
        total: Term,
        shown: Mapping[str, Term],
        repeated: set[Term],
        domains: Mapping[Term, Sequence[Term]],
        kept: Sequence[Term] = (),
    ) -> None:
        self.shown = shown
        self.domains = domains
        self._goals = goals
        self._plan = plan
        self._total = total
        self._kept = kept
        self._shared = repeated | set(shown.values())
        self._context = new_context()
        self._passed: dict[Hashable, list[tuple[int, Case]]] = {}  # by the move's key
        self._bits: dict[Hashable, int] = {}
        self.fatal = 0  # the bits of the fatal tests so far
        self.sees_total = total in variables(goals, {})
        self.shows_total = total in shown.values()
        self.tests: list[MoveTest] = []
        sees_only_tests = all(self._find_tests(goal, "top") for goal in goals)
        self.can_be_counted = sees_only_tests and plan not in shown.values()

    def holds_of(self, path: Path) -> bool:
        return holds(*self._about(path, {}), SOLVABLE, shown=self._kept, context=self._context)

    def for_answer(self, values: Mapping[str, Term], is_denied: bool) -> "Filter":
        """That it holds with these values of the shown variables or, if denied, that it fails."""
        given = {self.shown[name]: value for name, value in values.items()}
        goals = resolve(list(self._goals), given)
        if is_denied:
            goals = [as_data(noto(*goals))]
        return Filter(goals, self._plan, self._total, {}, self._shared, {})

    @property
    def sees_only_moves(self) -> bool:
        return are_move_tests(self._goals)

    @property
    def is_order_sensitive(self) -> bool:
        """Whether it has run a goal, such as `onceo`, whose place among the others matters."""
        return self._context.is_order_sensitive

    def values(self, path: Path, case: Case) -> dict[Hashable, list[Term]]:
        """The distinct values of the shown variables with which it holds of the path."""
        shown, found = list(self.shown.values()), {}
        goals = *self._about(path, case), finish(shown), label_bounded(), SOLVABLE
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

    def makes_sense(self, case: Case) -> bool:
        """Whether its values differ, and some list of moves could pass the tests that it must."""
        needed = [each.goal for each in self.tests if case and each.goal in self._goals]
        possible = (holds(resolve(goal, dict(case)), shown=self._plan) for goal in needed)
        return len(set(case.values())) == len(case) and all(possible)

    def marks(self, table: StepTable, move: Term, case: Case = NO_CASE) -> int:
        """A bit for each test that the move passes, with values that agree with the case."""
        key = table.key(move)
        if key not in self._passed:
            self._passed[key] = list(self._tests_passed(move))
        marks = 0
        for bit, values in self._passed[key]:
            if all(case.get(x, value) == value for x, value in values.items()):
                marks |= bit
        return marks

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
        goals = [goal for goal in flattened(self._goals) if self._plan not in variables(goal, {})]
        if self._total not in variables(goals, {}):
            return inf
        greatest: Bound = -1
        context = new_context()
        try:
            with Budget(steps=_STEPS_FOR_CEILING):
                for world in solutions(*goals, shown=list(self._shared), context=context):
                    total = walk(self._total, world.bindings)
                    high = world.domains.get(total, ANY_NUMBER).high if is_var(total) else total
                    greatest = max(greatest, inf if high == inf else exact(high) or 0)
        except (CutOff, InputError):  # they need the other goals
            tick(0)  # unless it was the caller's budget that ran out
            return inf
        return inf if context.is_order_sensitive else greatest

    def _about(self, path: Path, case: Case) -> list[Call]:
        given = eq(self._plan, Seq(path.moves)), eq(self._total, exact(path.total))
        chosen = (
            eq(x, case[x]) if x in case else membero(x, self.domains[x]) for x in self.domains
        )
        return [*given, *chosen, *self._goals, label_bounded()]

    def _tests_passed(self, move: Term) -> Iterator[tuple[int, Case]]:
        for n, (goal, shared, is_fatal) in enumerate(self.tests):
            for world in solutions(eq(self._plan, Seq([move])), goal, context=self._context):
                values = resolve(shared, world.bindings)
                bit = self._bits.setdefault((n, frozen(values)), 1 << len(self._bits))
                if is_fatal:
                    self.fatal |= bit
                yield bit, dict(zip(shared, values, strict=True))

    def _find_tests(self, goal: Any, place: _Place) -> bool:
        """Whether they are all that the goal sees of the plan."""
        unknowns = variables(goal, {})
        if self._plan not in unknowns:
            return True
        if not isinstance(goal, Call):
            return False
        if is_move_test(goal):
            args = dict(zip(goal.args[0].__code__.co_varnames, goal.written_args, strict=False))
            shared = [x for x in unknowns if x in self._shared and x is not self._plan]
            self.tests.append(MoveTest(goal, shared, place == "denied" and not shared))
            is_anywhere = "n" not in args or (is_var(args["n"]) and args["n"] not in shared)
            is_whole = args.pop("plan") is self._plan
            return is_anywhere and is_whole and self._plan not in variables(args, {})
        if goal.step not in (all_of, any_of, NEGATION, count_all):
            return False
        is_lone_not = goal.step is NEGATION and len(goal.args) == 1
        inside: _Place = "denied" if is_lone_not and place == "top" else "deeper"
        return all(self._find_tests(each, inside) for each in goal.args)

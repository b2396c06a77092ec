"""How much of a plan some goals can see.

`returnso(plan, Rex)` asks only whether some move is of a certain kind, and `earliero` whether two
such moves come in order: call those move tests. Goals that look at the plan by no other means
cannot tell apart two plans that pass the same tests and have the same total. So such plans can be
counted together, and the goals run once for them all.
"""

from collections.abc import Callable, Sequence, Set
from inspect import unwrap
from typing import Any, Literal, NamedTuple, TypeVar

from ..logic import Call, Seq, Term, calls_in, eq, flattened, is_var, variables
from ..logic.core.goals import all_of, any_of
from ..logic.goals.collecting import count_all
from ..logic.goals.negation import NEGATION
from .order import earliero

Rule = TypeVar("Rule", bound=Callable[..., Any])
Standing = Literal["top", "denied", "deeper"]  # "denied": alone under a `not` at the top
_EARLIERO = unwrap(earliero)  # the rule that a call of it holds
_MOVE_TESTS: set[Callable[..., Any]] = {_EARLIERO}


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
    return all(goal.action in joiners or is_move_test(goal) for goal in calls_in(goals))


class MoveTest(NamedTuple):
    """A test of order has two `parts`, and any other has one. Each is about a plan of one move.

    `circle` is the test and the goals beside it that share its variables, if nothing else can see
    those. All that matters then is whether the circle holds, and not with which values.
    """

    goal: Call
    parts: tuple[Call, ...]
    shared: list[Term]  # its variables that other goals or the asker can see
    standing: Standing
    circle: list[Call] | None = None

    @property
    def is_of_order(self) -> bool:
        return len(self.parts) == 2

    @property
    def is_fatal(self) -> bool:
        """Once it is passed, the goals cannot hold."""
        return self.standing == "denied" and (self.circle is not None or not self.shared)


class MoveTests:
    """Those `found` among some goals, and whether they `are_all` that the goals see of the plan.

    The variables in `shared` are used twice or asked for, and those in `seen` are asked for.
    """

    def __init__(
        self, goals: Sequence[Call], plan: Term, shared: Set[Term], seen: Set[Term]
    ) -> None:
        self._plan, self._shared = plan, shared
        self.found: list[MoveTest] = []
        self.are_all = self._in_conjunction(flattened(goals), "top", seen)

    def _in_conjunction(self, goals: list[Call], standing: Standing, outside: Set[Term]) -> bool:
        """`outside` has the variables that can be seen from outside it."""
        for goal in goals:
            if self._plan not in variables(goal, {}):
                continue
            if is_move_test(goal):
                is_counted = self._add(goal, standing, self._circle(goal, goals, outside))
            else:
                others = self._variables([other for other in goals if other is not goal])
                is_counted = self._inside(goal, standing, outside | others)
            if not is_counted:
                return False
        return True

    def _inside(self, goal: Call, standing: Standing, outside: Set[Term]) -> bool:
        if goal.action is NEGATION:
            inner = flattened(goal.args)
            is_lone = standing == "top" and len(inner) == 1
            return self._in_conjunction(inner, "denied" if is_lone else "deeper", outside)
        if goal.action is count_all:
            template, counted, n = goal.args
            if self._plan in variables([template, n], {}):
                return False
            outside = outside | self._variables([template, n])
            return self._in_conjunction(flattened([counted]), "deeper", outside)
        branches = (flattened([branch]) for branch in goal.args)
        return goal.action is any_of and all(
            self._in_conjunction(branch, "deeper", outside) for branch in branches
        )

    def _add(self, goal: Call, standing: Standing, circle: list[Call] | None) -> bool:
        args = dict(zip(goal.args[0].__code__.co_varnames, goal.written_args, strict=False))
        shared = [x for x in variables(goal, {}) if x in self._shared and x is not self._plan]
        if goal.args[0] is _EARLIERO:
            parts = tuple(eq(self._plan, Seq([args[name]])) for name in "ab")
            self.found.append(MoveTest(goal, parts, shared, standing, circle))
        else:
            self.found.append(MoveTest(goal, (goal,), shared, standing))
        is_anywhere = "n" not in args or (is_var(args["n"]) and args["n"] not in shared)
        is_whole = args.pop("plan") is self._plan
        return is_anywhere and is_whole and self._plan not in variables(args, {})

    def _circle(self, test: Call, goals: list[Call], outside: Set[Term]) -> list[Call] | None:
        circle = [test]
        while True:
            linked = self._variables(circle)
            wider = [goal for goal in goals if goal is test or linked & self._variables(goal)]
            if len(wider) == len(circle):
                break
            circle = wider
        others = [goal for goal in circle if goal is not test]
        return None if linked & outside or self._plan in variables(others, {}) else circle

    def _variables(self, term: Term) -> set[Term]:
        return set(variables(term, {})) - {self._plan}

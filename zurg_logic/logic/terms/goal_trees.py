"""A goal with all the goals inside it as data too, so that it shows its variables."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import islice
from typing import Any

from ..core.errors import InputError
from ..core.goals import Call, Stream, all_of, any_of, any_of_lazily
from ..core.search import next_of
from ..core.terms import Term, fold, rebuilt
from ..core.unify import is_goal


def expanded(goal: Any, read: Callable[[Any], Call], most_branches: int) -> Call:
    def expand(goal: Any) -> Stream:
        """It yields its recursive calls, so that they take no stack."""
        call = read(goal)
        if call.action is any_of_lazily:
            branches = tuple(islice(copy(call.args[0]), most_branches + 1))
            if len(branches) > most_branches:
                raise InputError(f"a disjunction here may have at most {most_branches:,} branches")
            call = type(call)(any_of, branches, "lany")
        holds_goals = call.action is all_of or call.action is any_of
        if not (holds_goals or call.is_relation):
            return call
        args = []
        for arg in call.args:
            args.append((yield expand(arg)) if holds_goals or is_goal(arg) else arg)
        return call.with_args(args)

    return next_of(expand(goal))  # type: ignore[no-any-return]


def flattened(goals: Iterable[Call]) -> list[Call]:
    """The goals of a conjunction, with no conjunction among them."""
    found: list[Call] = []
    for goal in goals:
        found += flattened(goal.args) if goal.action is all_of else [goal]
    return found


def map_calls(term: Term, change: Callable[[Call], Call]) -> Term:
    """The term with each goal in it changed, the innermost first."""

    def join(whole: Term, parts: list[Term]) -> Term:
        new = rebuilt(whole, parts)
        return change(new) if isinstance(new, Call) else new

    return fold(term, {}, join)


def calls_in(term: Term) -> list[Call]:
    """Every goal in an expanded one, the innermost first."""
    found: list[Term] = []
    fold(term, {}, lambda whole, _: found.append(whole))
    return [each for each in found if isinstance(each, Call)]

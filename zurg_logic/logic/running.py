"""Running goals."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from unification import reify

from .budget import Budget
from .errors import CutOff, InputError, gather
from .goals import lall
from .store import decide, new_state, primitive, settle
from .terms import Goal, Subst, Term
from .tracing import FRAME, Frame

_WHAT_GOALS_ARE = "a goal is what eq, conde, lall or a relation returns"


def solutions(*goals: Goal, frame: Frame | None = None) -> Iterator[Subst]:
    """The states in which all the goals hold, with constraints settled and choices made."""
    for goal in goals:
        if not callable(goal):
            advice = "write eq or diffo, not == or !=" if type(goal) is bool else _WHAT_GOALS_ARE
            raise InputError(f"{goal!r} is not a goal: {advice}")
    start = new_state() | ({FRAME: frame} if frame else {})
    try:
        for s in lall(*goals)(start):
            yield from finish(s) if type(s) is dict else map(dict, primitive(finish)(s))
    except RecursionError:
        raise CutOff(
            "a rule called itself too deeply. If the same call comes back, it needs @tabled; "
            "if not, the goals before its recursive call must make the question smaller"
        ) from None


def finish(s: Subst) -> Iterator[Subst]:
    return decide(settle(s))


def holds(*goals: Goal) -> bool:
    return next(solutions(*goals), None) is not None


def run(
    n: int | None, x: Term, *goals: Goal, timeout: float | None = None, steps: int | None = None
) -> Any:
    """Like `kanren.run`: a tuple of n values of x, all of them for 0, an iterator for None.

    It adds an occurs check, tries each way to match two groups, and takes a budget in seconds
    or steps. Past that it raises `CutOff`, whose `found` holds the answers so far.
    """
    budget = Budget(timeout=timeout, steps=steps)

    def values() -> Iterator[Term]:
        states = solutions(*goals)
        while True:
            with budget:  # entered anew each time: the caller's code runs between answers
                s = next(states, None)
            if s is None:
                return
            yield reify(x, s)

    return values() if n is None else gather(islice(values(), n or None), keep=tuple)

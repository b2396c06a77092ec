"""Where a missing answer fails, from `why`."""

from contextlib import suppress
from dataclasses import replace
from types import ModuleType

from kanren import lall

from .. import Goal, relation, why
from ..views.reasons import Stop
from .answers import shortened
from .model import Exam, Question
from .queries import posed

_STEPS = 5_000  # a traced step is slow, and the mark is known without it
_MOST_STOPS = 3


def where_it_failed(
    missing: str, question: Question, exam: Exam, module: ModuleType
) -> tuple[str, ...]:
    """The goals at which the file's rules stop when they are given the answer, deepest first."""
    with suppress(Exception), posed(replace(question, among=[missing]), exam, module) as asked:
        if asked.unknowns and not asked.narrowing:
            return ()

        @relation  # only a goal that is made inside a rule knows its line
        def questiono() -> Goal:
            return lall(*asked.make_goals())  # type: ignore[no-any-return]

        found = why(*asked.narrowing, questiono(), steps=_STEPS)
        if found.holds:
            return ("it holds when it is given, but the search does not find it",)
        stops = sorted(found.failures, key=lambda stop: -len(stop.within))
        lines = [_line(stop) for stop in stops]
        more = len(lines) - _MOST_STOPS
        return (*lines[:_MOST_STOPS], *[f"and {more} more, which `zurg why` shows"] * (more > 0))
    return ()


def _line(stop: Stop) -> str:
    calls = [shortened(call) for call in stop.within[1:]]
    if calls and not stop.place:  # the insides of a built-in relation
        return f"{calls[-1]} has no answer"
    inside = f"in {calls[-1]}, " if calls else ""
    since = f", since {shortened(stop.because[0].goal)}" if stop.because else ""
    notes = [stop.place] if stop.place and not stop.place.startswith("<") else []  # not a file
    notes += [f"and {stop.count - 1} more like it"] * (stop.count > 1)
    noted = f" ({'; '.join(notes)})" if notes else ""
    return f"{inside}{shortened(stop.goal)} {stop.reason}{since}{noted}"

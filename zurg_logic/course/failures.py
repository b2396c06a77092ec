"""Where a missing answer fails, from `why`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from kanren import lall

from .. import Goal, relation, why
from ..questions.why import Stop
from .answers import shortened
from .model import Exam, Question
from .queries import query_for

_TICKS = 5_000  # a traced tick is slow, and the mark is known without it
_MOST_STOPS = 3


def where_it_failed(
    missing: str, question: Question, exam: Exam, module: ModuleType
) -> tuple[str, ...]:
    """The goals at which the file's rules stop when they are given the answer, deepest first."""
    narrowed = replace(question, among=[missing])
    with suppress(Exception), query_for(narrowed, exam, module) as query:
        if query.unknowns and not query.narrowing:
            return ()

        @relation  # only a goal that is made inside a rule knows its line
        def questiono() -> Goal:
            return lall(*query.make_goals())  # type: ignore[no-any-return]

        found = why(*query.narrowing, questiono(), steps=_TICKS)
        if found.holds:
            return ("it holds when it is given, but the search does not find it",)
        stops = sorted(found.failures, key=lambda stop: -len(stop.within))
        file = Path(str(module.__file__)).name
        lines = list(dict.fromkeys(_line(_in_own_file(stop, file)) for stop in stops))
        if len(lines) > _MOST_STOPS:
            lines[_MOST_STOPS:] = [f"and {len(lines) - _MOST_STOPS} more, which `zurg why` shows"]
        return tuple(lines)
    return ()


def _in_own_file(stop: Stop, file: str) -> Stop:
    """A failure inside the rules that the student was given is that of their call to those."""
    own = [n for n, place in enumerate(stop.places[: len(stop.within)]) if file in str(place)]
    if not own or file in str(stop.place):
        return stop
    n = own[-1]
    return Stop(stop.within[n], stop.within[:n], "has no answer", stop.places[n])


def _line(stop: Stop) -> str:
    calls = [shortened(call) for call in stop.within[1:]]  # the first is `questiono`
    if calls and not stop.place:  # the insides of a built-in relation
        return f"{calls[-1]} has no answer"
    line = f"{shortened(stop.goal)} {stop.reason}"
    if calls:
        line = f"in {calls[-1]}, {line}"
    if stop.because:
        line += f", since {shortened(stop.because[0].goal)}"
    notes = []
    if stop.place and not stop.place.startswith("<"):  # such as <string>, which is no file
        notes.append(stop.place)
    if stop.count > 1:
        notes.append(f"and {stop.count - 1} more like it")
    return f"{line} ({'; '.join(notes)})" if notes else line

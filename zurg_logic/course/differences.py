"""How a student's answers differ from the solution's. Their order never matters."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from .. import Budget, CutOff
from ..language.user_files import run_module
from .answers import OPEN, shortened
from .model import Exam, Mark, Question
from .queries import answers_to, query_for

_MOST_SHOWN = 5
_REFEREE_TICKS = 100_000


class Compared(NamedTuple):
    mark: Mark
    missing: str | None = None  # the answer, as it is shown


def compare(question: Question, exam: Exam, module: ModuleType) -> Compared:
    """Of an endless relation, each side's first answers are put to the other."""
    if question.among and not _can_narrow(question, exam, module):
        return Compared(Mark("pass"))  # the sample values cannot be put to this file
    expected = question.answers
    got = {}
    most = question.first if question.is_endless else None
    with answers_to(question, exam, module) as answers:
        for key, shown, _ in islice(answers, most):
            if key not in expected and not question.is_endless:
                return Compared(Mark("extra", _extra(shown, question)))
            got[key] = shown

    unexpected = {key: got[key] for key in got if key not in expected}
    if unexpected and exam.referee:
        fault = _refereed(unexpected, question, exam, module)
        if fault:
            return Compared(fault)

    goes_on = len(got) == most  # the student's relation may have more answers than were drawn
    for key, shown in expected.items():
        if key in got or (goes_on and _gives(key, shown, question, exam, module)):
            continue
        return Compared(Mark("missing", _missing(shown, question, got.values(), goes_on)), shown)
    return Compared(Mark("pass"))


def _can_narrow(question: Question, exam: Exam, module: ModuleType) -> bool:
    with query_for(question, exam, module) as query:
        return bool(query.narrowing)


def _gives(key: str, shown: str, question: Question, exam: Exam, module: ModuleType) -> bool:
    with answers_to(replace(question, among=[shown]), exam, module) as answers:
        return any(each.key == key for each in answers)


def _refereed(
    answers: dict[str, str], question: Question, exam: Exam, module: ModuleType
) -> Mark | None:
    """The mark for the first of the student's answers that the solution does not give."""
    solution = run_module(exam.referee.encode(), Path(str(module.__file__)).with_stem("solution"))
    for key, shown in answers.items():
        try:
            with Budget(steps=_REFEREE_TICKS):
                if not _gives(key, shown, question, exam, solution):
                    return Mark("extra", _extra(shown, question))
        except CutOff:
            return Mark("timeout", f"the solution's search for {shortened(shown)} did not end")
    return None


def _extra(shown: str, question: Question) -> str:
    if not shown:
        return "it holds, but should not"
    said = f"extra answer: {shortened(shown)}"
    if question.among:
        return f"{said}; a variable that your answer leaves open must not take this value"
    if OPEN.search(shown):
        said += " (~ marks a variable that no goal has bound)"
    return f"{said}; expected {_listed(question.answers.values(), question.is_endless)}"


def _missing(shown: str, question: Question, got: Collection[str], goes_on: bool) -> str:
    if not shown:
        return "it should hold, but does not"
    said = f"missing answer: {shortened(shown)}"
    if question.among:
        return f"{said}; a variable that your answer leaves open must be free to take this value"
    return f"{said}; got {_listed(got, goes_on)}"


def _listed(answers: Collection[str], goes_on: bool) -> str:
    more = len(answers) - _MOST_SHOWN
    listed = " | ".join(map(shortened, islice(answers, _MOST_SHOWN))) or "no answer"
    if goes_on:
        return f"{listed} and so on"
    return f"{listed} and {more} more" if more > 0 else listed

"""Marking one exercise, in this process."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from .. import Budget, CutOff
from ..language.faults import explain, slip_behind
from ..language.user_files import load_module
from ..logic.core.errors import Outgrown, Unbounded
from .answers import shortened
from .bans import forbidden_use
from .causes import loop_advice, repeating_call, rules_for, shared_variable
from .differences import compare
from .docstrings import without_docstring
from .failures import where_it_failed
from .helper_files import importing_from
from .model import Exam, Lesson, Mark, Question

_AT_LOAD = "move your own trials under `if __name__ == '__main__':`, or raise --timeout"
_TICKS_OF_GRACE = 20_000  # for a call that repeats itself, which a constraint may yet stop
_UNBOUNDED = (
    "an unknown could be any of endlessly many numbers: "
    "add the goal that bounds it, or ties it to the others"
)


def untried(lesson: Lesson, file: Path) -> Mark | None:
    """The mark of a file that there is no need to run."""
    if not os.path.isfile(file):
        return Mark("no-file", f"there is no {lesson.file}: `zurg learn start` puts it back")
    try:
        source = file.read_text("utf-8-sig", "replace")
    except OSError as error:
        return Mark("error", f"cannot read {lesson.file}: {error.strerror}")
    return Mark("not-started") if _code(source) == _code(lesson.starter) else None


def _code(source: str) -> list[str]:
    """Without the opening text, which may have been reworded since the student got it."""
    lines = without_docstring(source).splitlines()
    return [line.rstrip() for line in lines if line.strip()]


def examine(
    exam: Exam,
    helpers: dict[str, str],
    file: Path,
    if_stopped: Callable[[Mark], object] = lambda mark: None,
) -> Mark:
    """Before each step that may never end, `if_stopped` is told the mark to give in that case."""
    doing = Mark("timeout", f"loading {file.name} did not end", advice=_AT_LOAD)
    if_stopped(doing)
    with importing_from(file.parent, helpers):
        try:
            module = load_module(file)
            refusal = _refusal(exam, module, file, helpers)
            if refusal:
                return Mark("error", refusal)
            for question in exam.questions:
                asked, given = question.goals, _tables(question)
                rules = rules_for(question, exam, module)
                doing = Mark("timeout", "the search did not end", asked, given, loop_advice(rules))
                if_stopped(doing)
                repeating = repeating_call(rules, question, exam, module)
                doing = replace(doing, advice=repeating or doing.advice)
                with Budget(steps=_TICKS_OF_GRACE if repeating else None):
                    mark, missing = compare(question, exam, module)
                if mark.result == "pass":
                    continue
                cause = shared_variable(rules, question)
                # The mark is known. Explaining it runs the student's code again.
                mark = replace(mark, query=asked, facts=given, advice=cause)
                if_stopped(mark)
                if missing is not None:
                    mark = replace(mark, why=where_it_failed(missing, question, exam, module))
                return mark
        except (Exception, SystemExit) as error:
            return _stopped_by(error, doing, file)
    return Mark("pass")


def _refusal(exam: Exam, module: ModuleType, file: Path, helpers: dict[str, str]) -> str | None:
    """Why no question can be put to the file, if there is a reason."""
    for name in exam.names:
        if name not in vars(module):
            return f"{file} must define {name}: put it back"
    return forbidden_use(exam, module, file, helpers)


def _tables(question: Question) -> str | None:
    tables = [f"{name} = {shortened(rows)}" for name, rows in question.facts.items()]
    return "; ".join(tables) or None


def _stopped_by(error: BaseException, doing: Mark, file: Path) -> Mark:
    if isinstance(error, CutOff | RecursionError) and not slip_behind(error, [file]):
        # The engine's own words guess at a cause. The advice is given only where it can fit.
        is_deep = isinstance(error.__context__ or error, Outgrown | RecursionError)
        reason = "it grows without end" if is_deep else error
        return replace(doing, message=f"the search was cut off: {reason}")
    message = explain(error, file)
    if isinstance(error, Unbounded) and "labelo" in str(doing.query):
        message = f"{file}: {_UNBOUNDED}"  # its own advice is to change the question
    unwritten = isinstance(error, NotImplementedError)
    return Mark("unfinished" if unwritten else "error", message, doing.query, doing.facts)

"""The child process: it loads a student's file and asks it one lesson's questions.

It writes one JSON line before each question and one at the end. The last line is the mark, so a
process that is stopped or dies has already said what it was being asked.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from kanren import var

from ..bridge.moves import back, forward, state
from ..bridge.puzzle import ZURG, Puzzle
from ..logic.errors import InputError
from ..logic.goals import membero
from ..logic.labelling import labelo
from ..logic.relations import Facts
from ..logic.running import run
from ..logic.terms import Goal, Subst, Term, variables
from .mistakes import mistakes
from .questions import EXAMS, Exam, Question, Rows
from .student_code import LOOP, explain, load_module

Report = dict[str, str | None]  # fields of a Mark

_MAX_ANSWERS = 2_000  # repeats included
_MAX_MEMORY = 1 << 30
_LONGEST = 200  # characters of one answer


def examine(exam: Exam, file: Path) -> Iterator[Report]:
    """Where the check has got to, and last the first fault, if there is one."""
    asking: Report = {}
    try:
        module = load_module(file)
        if absent := [name for name in exam.names if not callable(vars(module).get(name))]:
            yield {"result": "error", "message": f"{file} must define {absent[0]}: put it back"}
            return
        scope = _scope(module, exam)
        for question in exam.questions:
            for name, rows in question.facts.items():
                _replace_facts(module, name, rows)
                asking["facts"] = f"{name} = {rows}"
            asking["query"] = question.goals
            yield asking
            if fault := _fault(question, scope):
                yield asking | fault | {"advice": _likely_cause(file)}
                return
        yield {"result": "pass"}
    except BaseException as error:
        result = "unfinished" if isinstance(error, NotImplementedError) else "error"
        yield asking | {"result": result, "message": explain(error, file)}


def _scope(module: ModuleType, exam: Exam) -> dict[str, Any]:
    """All that a question may name."""
    return {
        **{f.__name__: f for f in (membero, Puzzle, state, forward, back)},
        **{"var": var, "ZURG": ZURG, "labelo": _labelo},
        **{name: _returning(module, name) for name in exam.names},
    }


def _labelo(*xs: Term) -> Goal:
    """labelo's own advice is to add a bound to the question, which here is not the student's."""

    def goal(s: Subst) -> Iterator[Subst]:
        try:
            yield from labelo(*xs)(s)
        except InputError:
            raise InputError(
                "an unknown could be any of endlessly many numbers: "
                "add the goal that bounds it, or ties it to the others"
            ) from None

    return goal


def _returning(module: ModuleType, name: str) -> Callable[..., Any]:
    def call(*args: Term) -> Any:
        if (result := vars(module)[name](*args)) is None:
            raise InputError(f"{name} returned None")
        return result

    return call


def _replace_facts(module: ModuleType, name: str, rows: Rows) -> None:
    old, new = vars(module)[name], Facts(name, rows)
    vars(module)[name] = new
    if isinstance(old, Facts):
        vars(old).update(vars(new))  # the student may hold it under another name too


def _fault(question: Question, scope: dict[str, Any]) -> Report | None:
    code = compile(f"[{question.goals}]", "<question>", "eval")  # ours, never a user's text
    unknowns = {name: var() for name in "xyz" if name in code.co_names}
    expected = [answer if len(unknowns) != 1 else (answer,) for answer in question.answers]
    wanted, seen, count = list(map(_comparable, expected)), [], 0

    def spelled(answer: tuple[Term, ...]) -> str:
        pairs = zip(unknowns, answer, strict=True)
        return ", ".join(f"{name} = {repr(value)[:_LONGEST]}" for name, value in pairs)

    answers = run(None, tuple(unknowns.values()), *eval(code, scope | unknowns))
    for answer in islice(answers, _MAX_ANSWERS):
        count += 1
        if _comparable(answer) not in wanted:
            message = f"extra answer: {spelled(answer)}" if unknowns else "it holds, but should not"
            note = " (~ marks a variable that no goal has bound)" if variables(answer, {}) else ""
            right = f"; expected {spelled(expected[0])}" if len(expected) == 1 else ""
            return {"result": "extra", "message": message + note + right}
        seen.append(_comparable(answer))
    if count == _MAX_ANSWERS:
        return {"result": "error", "message": f"the same answers keep coming: {LOOP}"}
    for answer in expected:
        if _comparable(answer) not in seen:
            message = f"missing answer: {spelled(answer)}"
            return {"result": "missing", "message": message if unknowns else "it should hold"}
    return None


def _comparable(term: Term) -> Term:
    return tuple(map(_comparable, term)) if isinstance(term, list | tuple) else term


def _likely_cause(file: Path) -> str | None:
    return next((f"{file}, line {line}: {advice}" for line, advice in mistakes(file)), None)


def main(lesson: str, file: str, timeout: str) -> None:
    # Keep the pipe to the parent for ourselves: what the student prints goes nowhere.
    parent = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    faulthandler.dump_traceback_later(float(timeout) + 5, exit=True)  # should the parent be killed
    if sys.platform == "linux":
        from resource import RLIMIT_AS, getrlimit, setrlimit

        if not 0 < getrlimit(RLIMIT_AS)[0] < _MAX_MEMORY:
            setrlimit(RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    for report in examine(EXAMS[lesson], Path(file)):
        print(json.dumps(report), file=parent, flush=True)
    os._exit(0)  # without waiting for the student's threads


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Batches of marking: a class's exercises, or a course's own solutions and starters.

Each run of a user's file has a process of its own.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from .. import InputError
from ..views.files import write_whole
from .answer_key import exam_for
from .examiner import examine, untried
from .isolation import Stopped, run_apart
from .model import Course, Exam, Lesson, Mark

Outcome = TypeVar("Outcome")
_SOLUTION_SECONDS = 30.0  # at least: a short --timeout is meant for the students


class Exercise(NamedTuple):
    folder: Path
    lesson: Lesson


class Verified(NamedTuple):
    lesson: Lesson
    solution: Mark
    starter: Mark | None  # None if there were no answers to hold it to

    @property
    def sound(self) -> bool:
        starter_fails = self.starter is not None and self.starter.result != "pass"
        return self.solution.result == "pass" and starter_fails


def mark_all(
    course: Course, exercises: Sequence[Exercise], timeout: float
) -> Iterator[tuple[Exercise, Mark]]:
    """The marks as they are ready. The solutions are run first, once for the whole class."""
    known = {each: untried(each.lesson, each.folder / each.lesson.file) for each in exercises}
    tried = {each.lesson for each in exercises if not known[each]}
    exams = exams_for(course, [lesson for lesson in course.lessons if lesson in tried], timeout)
    return _marks(course, exams, known, timeout)


def exams_for(course: Course, lessons: Iterable[Lesson], timeout: float = 0) -> dict[Lesson, Exam]:
    exams = {}
    for lesson, exam in _exams(course, lessons, max(timeout, _SOLUTION_SECONDS)):
        if isinstance(exam, Mark):
            raise InputError(f"the course's own lesson {lesson.number} is faulty: {exam.message}")
        exams[lesson] = exam
    return exams


def verify(course: Course, timeout: float) -> list[Verified]:
    """Mark each solution and each starter just as a student's would be."""
    outcomes = dict(_exams(course, course.lessons, timeout))
    exams = {lesson: exam for lesson, exam in outcomes.items() if isinstance(exam, Exam)}
    with TemporaryDirectory() as solved, TemporaryDirectory() as started:
        for lesson in course.lessons:
            write_whole(Path(solved, lesson.file), lesson.solved)
            write_whole(Path(started, lesson.file), lesson.starter)
        both = [Exercise(Path(folder), lesson) for lesson in exams for folder in (solved, started)]
        marks = dict(_marks(course, exams, dict.fromkeys(both), timeout))
    verified = []
    for lesson in course.lessons:
        outcome = outcomes[lesson]
        if isinstance(outcome, Mark):  # the solution could not answer its own questions
            verified.append(Verified(lesson, outcome, None))
        else:
            solution = marks[Exercise(Path(solved), lesson)]
            starter = marks[Exercise(Path(started), lesson)]
            verified.append(Verified(lesson, solution, starter))
    return verified


def _exams(
    course: Course, lessons: Iterable[Lesson], timeout: float
) -> Iterator[tuple[Lesson, Exam | Mark]]:
    """Each lesson's exam, or what is wrong with its solution."""
    jobs = {each: None if each.exam else partial(_solve, course, each) for each in lessons}
    for lesson, outcome in run_apart(jobs, timeout):
        yield lesson, lesson.exam or _settled(outcome, timeout)


def _marks(
    course: Course, exams: dict[Lesson, Exam], known: dict[Exercise, Mark | None], timeout: float
) -> Iterator[tuple[Exercise, Mark]]:
    """Only an exercise whose mark is not `known` is run."""
    jobs = {
        each: None if mark else partial(_examine, exams[each.lesson], course.helpers, each)
        for each, mark in known.items()
    }
    for exercise, outcome in run_apart(jobs, timeout):
        yield exercise, known[exercise] or _settled(outcome, timeout)


def _solve(course: Course, lesson: Lesson, send: Callable[[Mark], None]) -> Exam | Mark:
    send(Mark("timeout", f"the solution in {lesson.file} did not end"))
    try:
        return exam_for(course, lesson)
    except InputError as error:
        return Mark("error", str(error))


def _examine(
    exam: Exam, helpers: dict[str, str], exercise: Exercise, send: Callable[[Mark], None]
) -> Mark:
    os.chdir(exercise.folder)
    return examine(exam, helpers, Path(exercise.lesson.file), send)


def _settled(outcome: Outcome | Stopped, timeout: float) -> Outcome | Mark:
    """A job's own result or, if it was stopped, the mark that it last sent for that case."""
    if not isinstance(outcome, Stopped):
        return outcome
    mark: Mark = outcome.last_word or Mark("timeout", "starting Python did not end")
    if mark.result != "timeout":
        return mark  # the answers were judged, and only the search for advice was stopped
    if outcome.exit_code is None:
        return replace(mark, message=f"{mark.message} within {timeout:g} s")
    message = f"Python stopped in the middle of the check, with exit code {outcome.exit_code}"
    return Mark("error", message, mark.query, mark.facts)

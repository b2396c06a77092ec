"""A course, its lessons and their questions, and a mark, as data."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from .. import InputError

Result = Literal[
    "pass", "no-file", "not-started", "unfinished", "missing", "extra", "error", "timeout"
]


@dataclass(frozen=True)
class Question:
    goals: str  # Python, in which x, y and z are the unknowns
    facts: dict[str, str]  # by a table's name, the rows to use in place of its own, as Python
    hidden: bool
    first: int | None  # of an endless relation's answers, only so many are drawn
    answers: dict[str, str] = field(default_factory=dict)  # the solution's, as shown, by their key
    among: list[str] = field(default_factory=list)  # if any, the only answers that it asks about

    @property
    def is_endless(self) -> bool:
        """The solution may have more answers than those that are kept."""
        return len(self.answers) == self.first and not self.among


@dataclass(frozen=True)
class Exam:
    """All that it takes to mark a lesson."""

    names: list[str]  # what the questions take from the student's file
    imports: list[str]  # the lesson's import statements that the questions need
    given: list[str]  # the functions that the starter has ready-made
    forbidden: list[str]
    questions: list[Question]
    referee: str = ""  # the solution, to judge an endless relation. Students' copies have none


@dataclass(frozen=True, eq=False)
class Lesson:
    file: str
    title: str
    starter: str
    hints: list[str]
    solved: str = ""  # the starter, with the solution written in. Students' copies have none
    exam: Exam | None = None  # only in students' copies, which cannot work it out from `solved`

    @property
    def number(self) -> int:
        return int(self.file.partition("_")[0])

    @property
    def name(self) -> str:
        return self.file.partition("_")[2].removesuffix(".py").replace("_", "-")

    @property
    def solution(self) -> str:
        return re.split(r"(?m)^# Exercise\s*$", self.solved, maxsplit=1)[-1].strip()


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    helpers: dict[str, str]  # the name and the text of each other file that students get
    folder: Path | None = None  # the teacher's. The students' form of a course has none

    def lesson(self, typed: str) -> Lesson:
        """By number, name or file name."""
        wanted = re.sub(r"[\s_/]+", "-", typed.strip().lower().removesuffix(".py"))
        wanted = re.sub(r"^0+(?=\d)", "", wanted)
        for lesson in self.lessons:
            name = lesson.name.lower()
            if wanted in (name, str(lesson.number), f"{lesson.number}-{name}"):
                return lesson
        names = [lesson.name for lesson in self.lessons]
        close = get_close_matches(wanted[:100], names, n=1, cutoff=0.5)
        if wanted.isdecimal():
            advice = f"they run from {self.lessons[0].number} to {self.lessons[-1].number}"
        elif close:
            advice = f"did you mean {close[0]}?"
        else:
            advice = f"choose from {', '.join(names)}"
        raise InputError(f"unknown lesson '{typed[:60]}': {advice}")


@dataclass(frozen=True)
class Mark:
    """How one exercise did. It stops at the first fault."""

    result: Result
    message: str | None = None  # what is wrong
    query: str | None = None  # the goals that showed it
    facts: str | None = None  # the tables that the checker had put in place of the student's
    advice: str | None = None  # a cause, if one is known
    why: tuple[str, ...] = ()  # where the missing answer failed


def status(marks: Iterable[Mark]) -> Literal["ok", "none", "cut-off"]:
    """Cut off, if a search that was stopped stands between a student and a mark."""
    results = {each.result for each in marks}
    if "timeout" in results:
        return "cut-off"
    return "ok" if results == {"pass"} else "none"

"""Marks as lines for a terminal, as JSON and as a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from ..views.spreadsheet import csv_records, safe_text
from ..views.text.terminal import paint, printable
from .batches import Verified
from .model import Lesson, Mark, status

Marks = dict[Lesson, Mark]  # of one student

_SUMMARIES = {
    "pass": ("passes", "green"),
    "not-started": ("not started", "dim"),
    "unfinished": ("unfinished", "yellow"),
    "timeout": ("cut off", "red"),
}
# What a spreadsheet would turn into a date or into another number.
_NOT_TEXT = re.compile(r"(?![1-9]\d{0,10}$)\d[\d\s.,:/%eE+-]*")


def not_passed(marks: Marks) -> list[Lesson]:
    return _in_order(lesson for lesson, mark in marks.items() if mark.result != "pass")


def _in_order(lessons: Iterable[Lesson]) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: lesson.number)


def lesson_lines(lesson: Lesson, mark: Mark) -> Iterator[str]:
    yield f"{_heading(lesson)} {paint(*_summary(mark))}"
    yield from _details(mark)


def verified_lines(verified: Verified) -> Iterator[str]:
    lesson, solution, starter = verified
    words = f"solution {_summary(solution)[0]}"
    if starter:
        said = {"pass": "passes, but should fail", "timeout": "is cut off"}
        words += f", starter {said.get(starter.result, 'fails')}"
    yield f"{_heading(lesson)} {paint(words, 'green' if verified.sound else 'red')}"
    yield from _details(solution)


def _heading(lesson: Lesson) -> str:
    return f"{lesson.number:2}  {printable(lesson.name):12}"


def _summary(mark: Mark) -> tuple[str, str]:
    return _SUMMARIES.get(mark.result, ("fails", "red"))


def _details(mark: Mark) -> Iterator[str]:
    details = [("given", mark.facts), ("asked", mark.query), ("fault", mark.message)]
    details += [("  why", line) for line in mark.why]
    details.append(("to do", mark.advice))
    for label, text in details:
        if text:
            yield f"      {paint(f'{label}:', 'dim')} {printable(text)}"


class ClassTable:
    """Its columns are set before any mark is known, so that each row can be shown at once."""

    def __init__(self, folders: Sequence[Path], lessons: int) -> None:
        self._names = max(cell_len(printable(str(name))) for name in ["folder", *folders])
        self._scores = len(f"{lessons} of {lessons}")

    def heading(self) -> str:
        return paint(self._line("folder", "passed", "not yet"), "dim")

    def row(self, folder: Path, marks: Marks) -> str:
        todo = not_passed(marks)
        notes = []
        for lesson in todo:
            notes.append(str(lesson.number))
            if marks[lesson].result == "timeout":
                notes.append("(cut off)")
        score = f"{len(marks) - len(todo)} of {len(marks)}"
        return self._line(printable(str(folder)), score, " ".join(notes))

    def _line(self, name: str, score: str, todo: str) -> str:
        gap = " " * (self._names - cell_len(name))
        return f"{name}{gap}  {score:>{self._scores}}  {todo}".rstrip()


def as_json(students: dict[Path, Marks]) -> dict[str, Any]:
    folders = [
        {
            "folder": str(folder),
            "status": status(marks.values()),
            "passed": len(marks) - len(not_passed(marks)),
            "total": len(marks),
            "lessons": [
                {"number": lesson.number, "name": lesson.name, "file": lesson.file} | asdict(mark)
                for lesson, mark in marks.items()
            ],
        }
        for folder, marks in students.items()
    ]
    overall = status(mark for marks in students.values() for mark in marks.values())
    return {"status": overall, "folders": folders}


def as_csv(students: dict[Path, Marks]) -> str:
    lessons = _in_order({lesson for marks in students.values() for lesson in marks})
    columns = [safe_text(lesson.file.removesuffix(".py")) for lesson in lessons]
    rows: list[list[str | int]] = [["folder", "passed", "total", *columns]]
    for folder, marks in students.items():
        results = [marks[lesson].result if lesson in marks else "" for lesson in lessons]
        rows.append([_text(str(folder)), results.count("pass"), len(marks), *results])
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    return "\ufeff" + "".join(f"{record}\r\n" for record in csv_records(rows))


def _text(name: str) -> str:
    name = safe_text(printable(name))
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name

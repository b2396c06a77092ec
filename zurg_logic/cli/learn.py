"""`zurg learn`. Every start imports this file, so its commands import the course themselves."""

import json
import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option, Typer

from ..logic import InputError, counted
from ..views.files import write_whole
from ..views.text.terminal import paint, printable, table
from .exit_codes import FOUND, NOT_FOUND
from .output import Output, complain

if TYPE_CHECKING:
    from ..course.batches import Exercise
    from ..course.model import Course, Mark
    from ..course.reports import Marks

learn = Typer()

LessonName = Annotated[str, Argument(metavar="LESSON", help="Its number or its name.")]
NewFolder = Annotated[Path, Argument(metavar="DIR", help="Made if need be.")]
CourseName = Annotated[
    str | None,
    Option("--course", metavar="DIR", help="A teacher's folder, or first or further."),
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="For each exercise.")]
_MAX_TIMEOUT = 3600


@learn.callback(invoke_without_command=True)
def learning(context: Context) -> None:
    """Two courses in logic programming with checked exercises, or a teacher's own.

    zurg learn start course
    zurg learn check course
    zurg learn hint 1
    """
    if not context.invoked_subcommand:
        list_lessons()


@learn.command("list")
def list_lessons(named: CourseName = None) -> None:
    """The lessons."""
    from ..course.catalogue import FIRST, shipped_name

    course = _course(named)
    lessons = course.lessons
    rows = [(str(each.number), printable(each.name), printable(each.title)) for each in lessons]
    _show(table([("", "name", "lesson"), *rows], numeric=[0]))
    folder = "course" if named is None else "work"  # they may have a `course` by now
    _show(["", f"To begin: zurg learn start {folder}{_course_option(named)}"])
    if named is None and shipped_name(course) == FIRST:
        _show(["When you have done these: zurg learn list --course further"])


@learn.command()
def start(folder: NewFolder, named: CourseName = None) -> None:
    """Write the lessons into a folder. A lesson that is already there is never touched."""
    from ..course.folders import start_course

    folder = Path(os.path.expanduser(folder))
    course = _course(named, folder)
    told: list[str] = []
    written = start_course(course, folder, told.append)
    lines = [
        *map(printable, told),
        f"Wrote {counted(len(written), 'lesson')} to {printable(str(folder))}.",
    ]
    kept = len(course.lessons) - len(written)
    if kept:
        lines += [f"Left {counted(kept, 'file')} untouched. To see where you are:"]
    else:
        lines += [f"Read {printable(str(folder / written[0].file))} and do its exercise. Then:"]
    _show([*lines, f"  zurg learn check {_quoted(folder)}"])


@learn.command()
def check(
    targets: Annotated[
        list[str] | None,
        Argument(
            metavar="[DIR]...", help="Folders (this one by default), or a lesson or its file."
        ),
    ] = None,
    only: Annotated[
        list[str] | None, Option("--lesson", metavar="LESSON", help="Only this one. Repeatable.")
    ] = None,
    named: CourseName = None,
    timeout: Timeout = 10,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    sheet: Annotated[
        Path | None, Option("--csv", metavar="FILE", help="Write a row for each student.")
    ] = None,
) -> None:
    """Check the exercises. This runs the Python in them.

    zurg learn check
    zurg learn check course 3
    zurg learn check class/*/ --csv marks.csv
    """
    from ..course import reports
    from ..course.batches import mark_all
    from ..course.targets import find_exercises

    _check_timeout(timeout)
    sheet = _checked_sheet(sheet) if sheet else None
    course, exercises = find_exercises(targets or [], only or [], named)
    coming = mark_all(course, exercises, timeout)
    marks = dict(_shown_as_they_come(coming, exercises, quietly=as_json))
    students: dict[Path, Marks] = {}
    for exercise in exercises:
        students.setdefault(exercise.folder, {})[exercise.lesson] = marks[exercise]
    report = reports.as_json(students)
    if as_json:
        print(json.dumps(report))
    elif len(students) == 1:
        _show(_what_next(*next(iter(students.items())), named))
    if not course.folder and len(students) > 1:
        complain("these marks are by the students' own, visible questions: add --course for all")
    if sheet:
        write_whole(sheet, reports.as_csv(students))
    raise Exit(FOUND if report["status"] == "ok" else NOT_FOUND)


@learn.command()
def hint(
    name: LessonName,
    more: Annotated[bool, Option("--more", help="Give more away.")] = False,
    named: CourseName = None,
) -> None:
    """A hint for a lesson's exercise."""
    lesson = _course(named).lesson(name)
    hints = lesson.hints if more else lesson.hints[:1]
    _show_text("\n\n".join(hints) or "This lesson has no hints.")
    more_hints = hints != lesson.hints
    if more_hints or lesson.solved:
        further = f"hint {lesson.number} --more" if more_hints else f"solution {lesson.number}"
        _show(["", paint(f"Still stuck? zurg learn {further}{_course_option(named)}", "dim")])


@learn.command()
def solution(name: LessonName, named: CourseName = None) -> None:
    """One way to do a lesson's exercise. It is only printed: your file stays as it is."""
    lesson = _course(named).lesson(name)
    if not lesson.solved:
        raise InputError("this course's solutions are in the teacher's folder only")
    _show_text(lesson.solution)


@learn.command()
def new(folder: NewFolder) -> None:
    """For teachers: begin a course of your own, with one sample lesson."""
    from ..course.folders import new_course

    file = new_course(Path(os.path.expanduser(folder)))
    _show([f"Wrote {printable(str(file))}. Its comments say how to write a lesson. Then:"])
    _show([f"  zurg learn verify {_quoted(file.parent)}"])


@learn.command()
def verify(
    named: Annotated[str, Argument(metavar="DIR", help="The teacher's folder.")],
    timeout: Timeout = 10,
) -> None:
    """For teachers: see that each solution passes and each starter fails."""
    from ..course import batches, reports

    _check_timeout(timeout)
    course = _course(named)
    if not course.folder:
        raise InputError(f"{named} is a student's folder, with no solutions: name the teacher's")
    lessons = batches.verify(course, timeout)
    _show(line for each in lessons for line in reports.verified_lines(each))
    sound = sum(each.sound for each in lessons)
    _show(["", f"Ready: {sound} of {counted(len(lessons), 'lesson')}."])
    raise Exit(FOUND if sound == len(lessons) else NOT_FOUND)


def _course(named: str | None, folder: Path = Path()) -> "Course":
    from ..course.catalogue import course_in, find_course

    return course_in([folder]) if named is None else find_course(named)


def _check_timeout(timeout: float) -> None:
    if not 0 < timeout <= _MAX_TIMEOUT:
        raise InputError(
            f"the timeout must be above zero and at most {_MAX_TIMEOUT}, not {timeout:g}"
        )


def _checked_sheet(path: Path) -> Path:
    """Before the marking, so that a refusal wastes no work."""
    path = Path(os.path.expanduser(path))
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder: give --csv a file, such as marks.csv")
    if not os.path.isdir(path.parent):
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if os.path.isfile(path) and os.path.getsize(path) and path.suffix.lower() != ".csv":
        raise InputError(f"{path} exists and is not a .csv file: use another name")
    return path


def _shown_as_they_come(
    marks: Iterable[tuple["Exercise", "Mark"]], exercises: list["Exercise"], quietly: bool
) -> Iterator[tuple["Exercise", "Mark"]]:
    """A row for each lesson of one student, or for each student of a class, above a bar."""
    from rich.console import Console
    from rich.progress import Progress

    from ..course.reports import ClassTable, lesson_lines

    due = Counter(exercise.folder for exercise in exercises)
    students: dict[Path, Marks] = {folder: {} for folder in due}
    rows = ClassTable(list(due), max(due.values()))
    alone = len(due) == 1
    if not alone and not quietly:
        _show([rows.heading()])
    bar = Progress(
        console=Console(stderr=True),
        auto_refresh=False,  # it would take a thread, and a process that forks must have none
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("marking", total=len(exercises))
    with bar:
        for exercise, mark in marks:
            folder, lesson = exercise
            students[folder][lesson] = mark
            if not quietly and (alone or len(students[folder]) == due[folder]):
                bar.update(task, visible=False, refresh=True)
                _show(lesson_lines(lesson, mark) if alone else [rows.row(folder, students[folder])])
            bar.update(task, advance=1, visible=True, refresh=True)
            yield exercise, mark


def _what_next(folder: Path, marks: "Marks", named: str | None) -> Iterator[str]:
    from ..course.catalogue import RECORD
    from ..course.reports import not_passed

    todo = not_passed(marks)
    yield f"\nPassed {len(marks) - len(todo)} of {len(marks)}."
    if any(lesson.exam for lesson in marks):
        yield "Your teacher may ask more questions than these."
    if named is None and folder != Path():  # `hint` looks for the course in this folder only
        if os.path.exists(folder / RECORD):
            named = str(folder)
        elif os.path.exists(RECORD):
            named = "first"
    if todo:
        command = f"zurg learn hint {todo[0].number}{_course_option(named)}"
        yield f"Next: {printable(str(folder / todo[0].file))}. For a hint: {command}"


def _course_option(named: str | None) -> str:
    return "" if named is None else f" --course {_quoted(named)}"


def _quoted(path: Path | str) -> str:
    """In double quotes where a shell allows it, because cmd knows no others."""
    text = printable(re.sub("^-", "./-", str(path)))
    if re.fullmatch(r"[\w./:-]+", text.replace(os.sep, "/")):
        return text
    return shlex.quote(text) if os.sep == "/" and re.search(r'[$`"\\!]', text) else f'"{text}"'


def _show_text(text: str) -> None:
    _show(map(printable, text.expandtabs(4).split("\n")))


def _show(lines: Iterable[str]) -> None:
    Output().lines(lines)

"""`zurg learn`. Every start imports this file, so its commands import the course themselves."""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Exit, Option, Typer

from ..bridge.puzzle import ZURG
from ..logic.errors import InputError
from ..views.terminal import counted, paint, printable, table
from .options import FOUND, NOT_FOUND
from .output import Output

if TYPE_CHECKING:
    from ..course.catalogue import Lesson
    from ..course.marking import Mark

learn = Typer()

LessonName = Annotated[str, Argument(metavar="LESSON", help="Its number or its name.")]
Marks = dict["Lesson", "Mark"]
_MAX_TIMEOUT = 3600
_SUMMARIES = {
    "pass": ("passes", "green"),
    "not-started": ("not started", "dim"),
    "unfinished": ("unfinished", "yellow"),
    "timeout": ("cut off", "red"),
}


@learn.callback(invoke_without_command=True)
def course(context: Context) -> None:
    """A short course in logic programming, with checked exercises.

    zurg learn start course
    zurg learn check course
    zurg learn hint 1
    """
    if not context.invoked_subcommand:
        list_lessons()


@learn.command("list")
def list_lessons() -> None:
    """The lessons."""
    from ..course.catalogue import LESSONS

    rows = [(str(lesson.number), lesson.name, lesson.title) for lesson in LESSONS]
    _show(table([("", "name", "lesson"), *rows], numeric=[0]))
    _show(["", "To begin: zurg learn start course"])


@learn.command()
def start(folder: Annotated[Path, Argument(metavar="DIR", help="Made if need be.")]) -> None:
    """Write the lessons into a folder. A file that is already there is never touched."""
    from ..course.catalogue import LESSONS, write_starters

    folder = _expanded(folder)
    written = write_starters(folder)
    kept = len(LESSONS) - len(written)
    lines = [f"Wrote {counted(len(written), 'lesson')} to {printable(str(folder))}."]
    if kept:
        lines += [f"Left {counted(kept, 'file')} untouched. To see where you are:"]
    else:
        first = folder / LESSONS[0].file
        lines += [f"Read {printable(str(first))} and do its exercise. Then:"]
    _show([*lines, f"  zurg learn check {printable(shlex.quote(str(folder)))}"])


@learn.command()
def check(
    targets: Annotated[
        list[Path] | None,
        Argument(
            metavar="[DIR]...", help="Folders (this one by default), or a lesson or its file."
        ),
    ] = None,
    only: Annotated[
        list[str] | None, Option("--lesson", metavar="LESSON", help="Only this one. Repeatable.")
    ] = None,
    timeout: Annotated[float, Option(metavar="SECONDS", help="For each exercise.")] = 10,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check the exercises. This runs the Python in them.

    zurg learn check
    zurg learn check course 3
    zurg learn check class/*/ --json
    """
    import json

    from ..course.marking import mark_all, status

    if not 0 < timeout <= _MAX_TIMEOUT:
        raise InputError(
            f"the timeout must be above zero and at most {_MAX_TIMEOUT}, not {timeout:g}"
        )
    exercises = _exercises(targets or [], only or [])
    folders: dict[Path, Marks] = {}
    for (folder, lesson), mark in zip(exercises, mark_all(exercises, timeout), strict=True):
        folders.setdefault(folder, {})[lesson] = mark
    overall = status(mark for marks in folders.values() for mark in marks.values())
    if as_json:
        print(json.dumps({"status": overall, "folders": [_as_json(*f) for f in folders.items()]}))
    else:
        _show(_student_lines(*folders.popitem()) if len(folders) == 1 else _class_lines(folders))
    raise Exit(FOUND if overall == "ok" else NOT_FOUND)


@learn.command()
def hint(
    name: LessonName, more: Annotated[bool, Option("--more", help="Give more away.")] = False
) -> None:
    """A hint for a lesson's exercise."""
    from ..course.catalogue import find_lesson

    lesson = find_lesson(name)
    further = f"solution {lesson.number}" if more else f"hint {lesson.number} --more"
    hints = lesson.hints if more else lesson.hints[:1]
    _show([*(f"{text}\n" for text in hints), paint(f"Still stuck? zurg learn {further}", "dim")])


@learn.command()
def solution(name: LessonName) -> None:
    """One way to do a lesson's exercise. It is only printed: your file stays as it is."""
    from ..course.catalogue import find_lesson

    _show([find_lesson(name).solution])


def _exercises(targets: Sequence[Path], only: Sequence[str]) -> list[tuple[Path, "Lesson"]]:
    """A target is a folder or a lesson's file if there is one of that name, or else a lesson."""
    from ..course.catalogue import LESSONS, find_lesson

    by_file = {lesson.file: lesson for lesson in LESSONS}
    chosen, folders, files = set(map(find_lesson, only)), [], []
    for target in map(_expanded, targets):
        if os.path.isdir(target):
            folders.append(target)
        elif os.path.isfile(target) and target.name in by_file:
            files.append((target.parent, by_file[target.name]))
        elif os.path.exists(target):
            raise InputError(f"{target} is not a folder, or a lesson's file such as 02_facts.py")
        else:
            try:
                chosen.add(find_lesson(str(target)))
            except InputError:
                raise InputError(f"there is no folder {target}, and no such lesson") from None
    folders = folders if folders or files else [Path()]
    if len(folders) == 1 and not any(os.path.exists(folders[0] / file) for file in by_file):
        raise InputError(
            f"there are no lessons in {os.path.abspath(folders[0])}: "
            "name their folder, or make one with `zurg learn start DIR`"
        )
    lessons = [lesson for lesson in LESSONS if lesson in chosen or not chosen]
    return list(dict.fromkeys([(f, lesson) for f in folders for lesson in lessons] + files))


def _student_lines(folder: Path, marks: Marks) -> Iterator[str]:
    for lesson, mark in marks.items():
        word, style = _SUMMARIES.get(mark.result, ("fails", "red"))
        yield f"{lesson.number:2}  {lesson.name:12} {paint(word, style)}"
        details = {"given": mark.facts, "asked": mark.query, "fault": mark.message}
        for label, text in (details | {"to do": mark.advice}).items():
            if text:
                yield f"      {paint(f'{label}:', 'dim')} {printable(text)}"
    todo = _not_passed(marks)
    yield f"\nPassed {len(marks) - len(todo)} of {len(marks)}."
    if todo:
        file = printable(str(folder / todo[0].file))
        yield f"Next: {file}. For a hint: zurg learn hint {todo[0].number}"


def _class_lines(folders: dict[Path, Marks]) -> Iterator[str]:
    rows = [("folder", "passed", "not yet")]
    for folder, marks in folders.items():
        todo = [str(lesson.number) for lesson in _not_passed(marks)]
        score = f"{len(marks) - len(todo)} of {len(marks)}"
        rows.append((printable(str(folder)), score, " ".join(todo)))
    return table(rows, numeric=[1])


def _as_json(folder: Path, marks: Marks) -> dict[str, Any]:
    from ..course.marking import status

    return {
        "folder": str(folder),
        "status": status(marks.values()),
        "passed": len(marks) - len(_not_passed(marks)),
        "total": len(marks),
        "lessons": [
            {"number": lesson.number, "name": lesson.name, "file": lesson.file} | asdict(mark)
            for lesson, mark in marks.items()
        ],
    }


def _not_passed(marks: Marks) -> list["Lesson"]:
    return [lesson for lesson, mark in marks.items() if mark.result != "pass"]


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))


def _show(lines: Iterable[str]) -> None:
    Output(ZURG).lines(lines)  # for its choice of colour: lines of text do not use the puzzle

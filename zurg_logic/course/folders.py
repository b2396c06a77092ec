"""Writing a student's folder, and a new teacher's. Nobody's work is ever lost."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import InputError
from ..views.files import write_whole
from .batches import exams_for
from .catalogue import FIRST, FORMAT, RECORD, SAMPLE, course_in, shipped_name
from .handout import for_students, to_json
from .lesson_files import LESSON_FILE, read_text
from .model import Course, Lesson


def start_course(
    course: Course, folder: Path, tell: Callable[[str], object] = lambda line: None
) -> list[Lesson]:
    """Write the lessons that the folder lacks, and return them.

    Its helper files are brought up to date, and `tell` is given a line for each that differed.
    """
    if course.folder == folder.resolve():
        raise InputError(f"{folder} is the teacher's folder: name another for the students")
    before = course_in([folder])
    old_files = {lesson.file for lesson in before.lessons}
    in_use = any(os.path.exists(folder / name) for name in (RECORD, *old_files))
    if in_use and old_files.isdisjoint(lesson.file for lesson in course.lessons):
        raise InputError(f"{folder} holds another course: name a new folder")
    record = _record(course)
    _make(folder)
    # Helpers go first: the old record is all that tells an old helper from an edited one.
    for name, text in course.helpers.items():
        _renew_helper(folder / name, before.helpers.get(name), text, tell)
    if record:
        write_whole(folder / RECORD, json.dumps({"format": FORMAT} | record, indent=1) + "\n")
    absent = [lesson for lesson in course.lessons if not os.path.lexists(folder / lesson.file)]
    for lesson in absent:
        write_whole(folder / lesson.file, lesson.starter)
    return absent


def _renew_helper(file: Path, old: str | None, new: str, tell: Callable[[str], object]) -> None:
    """`old` is the text that the student was last given, if any."""
    if not os.path.lexists(file):
        write_whole(file, new)
        return
    theirs = None
    with suppress(InputError):  # what cannot be read is kept, as an edited file is
        theirs = read_text(file)
    if theirs == new:
        return
    if old == new:
        tell(f"Left {file}, which differs from the course's: for a new copy, move it away.")
    elif theirs is not None and theirs == old:
        write_whole(file, new)
        tell(f"Updated {file}.")
    else:
        kept = _move_aside(file)
        write_whole(file, new)
        tell(f"Updated {file}. Your own version is now {kept}.")


def _move_aside(file: Path) -> Path:
    """To tools.mine.py, then to tools.mine2.py, and so on."""
    kept = file.with_suffix(".mine.py")
    number = 1
    while os.path.lexists(kept):
        number += 1
        kept = file.with_suffix(f".mine{number}.py")
    try:
        return file.rename(kept)
    except OSError as error:
        raise InputError(f"cannot move {file} to {kept}: {error.strerror}") from None


def new_course(folder: Path) -> Path:
    """Write the sample lesson, and return its file."""
    _make(folder)
    if any(LESSON_FILE.fullmatch(file.name) for file in folder.iterdir()):
        raise InputError(f"{folder} has lessons already: name a new folder")
    file = folder / "01_routes.py"
    write_whole(file, SAMPLE.read_text("utf-8"))
    return file


def _record(course: Course) -> dict[str, Any] | None:
    """What the checker needs to find the course again. A shipped one is always at hand."""
    name = shipped_name(course)
    if name:
        return None if name == FIRST else {"shipped": name}
    return to_json(for_students(course, exams_for(course, course.lessons)))


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"{folder} is a file: name a folder for the lessons") from None
    except OSError as error:
        raise InputError(f"cannot write the lessons to {folder}: {error.strerror}") from None

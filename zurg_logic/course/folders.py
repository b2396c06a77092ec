"""Writing a student's folder, and a new teacher's. Nobody's work is ever overwritten."""

import json
import os
from pathlib import Path
from typing import Any

from .. import InputError
from ..views.files import write_whole
from .batches import exams_for
from .catalogue import FIRST, FORMAT, RECORD, SAMPLE, course_in, shipped_name
from .handout import for_students, to_json
from .lesson_files import LESSON_FILE
from .model import Course, Lesson


def start_course(course: Course, folder: Path) -> list[Lesson]:
    """Write the files that the folder lacks, and return the lessons among them."""
    if course.folder == folder.resolve():
        raise InputError(f"{folder} is the teacher's folder: name another for the students")
    files = {lesson.file: lesson.starter for lesson in course.lessons}
    there = {lesson.file for lesson in course_in([folder]).lessons}
    in_use = any(os.path.exists(folder / name) for name in (RECORD, *there))
    if in_use and there.isdisjoint(files):
        raise InputError(f"{folder} holds another course: name a new folder")
    record = _record(course)
    _make(folder)
    if record:
        write_whole(folder / RECORD, json.dumps({"format": FORMAT} | record, indent=1) + "\n")
    files |= course.helpers
    absent = [name for name in files if not os.path.lexists(folder / name)]
    for name in absent:
        write_whole(folder / name, files[name])
    return [lesson for lesson in course.lessons if lesson.file in absent]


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
    if name := shipped_name(course):
        return None if name == FIRST else {"shipped": name}
    return to_json(for_students(course, exams_for(course, course.lessons)))


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"{folder} is a file: name a folder for the lessons") from None
    except OSError as error:
        raise InputError(f"cannot write the lessons to {folder}: {error.strerror}") from None

"""Which course is meant: a shipped one, a teacher's folder, or the one in a student's folder."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from .. import InputError
from .handout import from_json
from .lesson_files import read_course, read_text
from .model import Course

SHIPPED = Path(__file__).resolve().with_name("lessons")
SAMPLE = SHIPPED / "sample.py"
FIRST = "first"
RECORD = "zurg-course.json"  # in a student's folder. With none, the folder holds the first course
FORMAT = 2


def shipped_names() -> list[str]:
    return sorted({file.parent.name for file in SHIPPED.glob("*/[0-9]*.py")})


def shipped_name(course: Course) -> str | None:
    return course.folder.name if course.folder and course.folder.parent == SHIPPED else None


def find_course(typed: str) -> Course:
    """A shipped course's name comes first, because students give it to their own folders."""
    if typed in shipped_names():
        return read_course(SHIPPED / typed)
    folder = Path(os.path.expanduser(typed))
    if not os.path.isdir(folder):
        shipped = " or ".join(shipped_names())
        raise InputError(f"there is no course {typed}: name a course's folder, or {shipped}")
    return course_in([folder]) if os.path.exists(folder / RECORD) else read_course(folder)


def course_in(folders: Sequence[Path]) -> Course:
    """The course that these students' folders were started from."""
    records = {_record_text(folder): folder for folder in folders}
    if len(records) > 1:
        one, other, *_ = records.values()
        raise InputError(f"{one} and {other} differ in their {RECORD}: name one with --course")
    ((text, folder),) = records.items()
    if text is None:
        return find_course(FIRST)
    try:
        record = json.loads(text)
        if record["format"] > FORMAT:
            raise InputError(f"{folder / RECORD} is from a newer zurg-logic: upgrade to open it")
        return find_course(record["shipped"]) if "shipped" in record else from_json(record)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{folder / RECORD} is not as `zurg learn start` wrote it: get a new copy"
        ) from None


def _record_text(folder: Path) -> str | None:
    return read_text(folder / RECORD) if os.path.exists(folder / RECORD) else None

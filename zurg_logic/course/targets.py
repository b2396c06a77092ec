"""What `zurg learn check` is asked to mark."""

import os
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path

from .. import InputError
from .batches import Exercise
from .catalogue import course_in, find_course
from .lesson_files import LESSON_FILE
from .model import Course


def find_exercises(
    targets: Sequence[str], only: Sequence[str], named: str | None
) -> tuple[Course, list[Exercise]]:
    """A target is a folder or a lesson's file if there is one of that name, or else a lesson."""
    paths = [Path(path) for target in targets for path in _expanded(target)]
    files = [path for path in paths if os.path.exists(path) and not os.path.isdir(path)]
    folders = [path for path in paths if os.path.isdir(path)]
    if not folders and not files:
        folders = [Path()]
    homes = [*folders, *(file.parent for file in files)]
    course = course_in(homes) if named is None else find_course(named)

    chosen = set(map(course.lesson, only))
    for name in (str(path) for path in paths if not os.path.exists(path)):
        try:
            chosen.add(course.lesson(name))
        except InputError:
            raise InputError(f"there is no folder {name}, and no such lesson") from None
    by_file = {lesson.file: lesson for lesson in course.lessons}
    for file in files:
        if file.name not in by_file:
            example = course.lessons[0].file
            raise InputError(f"{file} is not a folder, or a lesson's file such as {example}")
    if len(folders) == 1 and not any(os.path.exists(folders[0] / file) for file in by_file):
        raise InputError(
            f"there are no lessons in {os.path.abspath(folders[0])}: "
            "name their folder, or make one with `zurg learn start DIR`. For another course, add "
            "--course, and for a course that you wrote, use `zurg learn verify`"
        )
    lessons = [lesson for lesson in course.lessons if lesson in chosen or not chosen]
    exercises = [Exercise(folder, lesson) for folder in folders for lesson in lessons]
    exercises += [Exercise(file.parent, by_file[file.name]) for file in files]
    return course, list(dict.fromkeys(exercises))


def _expanded(target: str) -> Iterator[str]:
    """Windows' shells leave ~ and wildcards to the program."""
    target = os.path.expanduser(target)
    if os.path.exists(target) or not set("*?[") & set(target):
        yield target
        return
    found = [p for p in glob(target) if os.path.isdir(p) or LESSON_FILE.fullmatch(Path(p).name)]
    if not found:
        raise InputError(f"no folder matches {target}")
    yield from sorted(found)

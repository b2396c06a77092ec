"""The lessons. One file in `lessons/` is the source of a starter, its solution and its hints.

    # <solution>
    # starter: what the student gets instead (by default, a line that raises)
    the solution
    # </solution>

    # <hints>
    # One paragraph for each hint, to the end of the file.

Students keep their folders, so the names of the files and of their relations never change.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ..bridge.names import Names, brief
from ..logic.errors import InputError

_SOLUTION = re.compile(
    r"^( *)# <solution>\n((?: *# starter:.*\n)*)((?s:.*?)) *# </solution>\n", re.M
)
_BLANK = "raise NotImplementedError  # write your answer in place of this line"


@dataclass(frozen=True)
class Lesson:
    file: str
    number: int
    name: str
    title: str
    starter: str
    solved: str  # the starter, with the solution written in
    hints: tuple[str, ...]

    @property
    def solution(self) -> str:
        return self.solved.partition("\n# Exercise\n")[2].strip()


def _read(source: Path) -> Lesson:
    text, hints = source.read_text("utf-8").split("\n\n# <hints>\n")
    number, name = source.stem.split("_", 1)
    return Lesson(
        file=source.name,
        number=int(number),
        name=name.replace("_", "-"),
        title=text.partition("\n")[0].partition(". ")[2],
        starter=_SOLUTION.sub(_unsolved, text),
        solved=_SOLUTION.sub(r"\3", text),
        hints=tuple(re.sub(r"(?m)^# ", "", hint).strip() for hint in hints.split("\n#\n")),
    )


def _unsolved(block: re.Match[str]) -> str:
    lines = re.findall(r"# starter: ?(.*)", block[2]) or [_BLANK]
    return "".join(f"{block[1]}{line}\n" for line in lines if line)


LESSONS = tuple(map(_read, sorted(Path(__file__).with_name("lessons").glob("[0-9]*.py"))))


def find_lesson(typed: str) -> Lesson:
    """By number, name or file name."""
    name = re.sub(r"[\s_/]+", "-", typed.strip().lower().removesuffix(".py")).lstrip("0")
    for lesson in LESSONS:
        if name in (str(lesson.number), f"{lesson.number}-{lesson.name}"):
            return lesson
    if typed.strip().isdecimal():
        raise InputError(f"unknown lesson {brief(typed)}: they run from 1 to {len(LESSONS)}")
    by_name = {lesson.name: lesson for lesson in LESSONS}
    names = Names("lesson", by_name)
    return by_name[names.get(name) or names.find(typed)]


def write_starters(folder: Path) -> list[Lesson]:
    """Write the lessons that the folder lacks, and return them."""
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in LESSONS:
            try:
                with open(folder / lesson.file, "x", encoding="utf-8") as file:
                    file.write(lesson.starter)
            except FileExistsError:
                continue
            written.append(lesson)
    except FileExistsError:
        raise InputError(f"{folder} is a file: name a folder for the lessons") from None
    except OSError as error:
        raise InputError(f"cannot write the lessons to {folder}: {error.strerror}") from None
    return written

"""Reading a teacher's folder. Nothing in it is run. `lessons/sample.py` shows the format."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from .. import InputError
from .docstrings import title_and_text
from .model import Course, Lesson

LESSON_FILE = re.compile(r"[0-9]+_[\w -]+\.py")
_MARKER = re.compile(r"\s*#\s*<\s*(/?\s*(?:solution|hint|question)s?)\s*>.*", re.IGNORECASE)
_STARTER = re.compile(r"(?P<indent>\s*)#\s*starter: ?(?P<code>.*)", re.IGNORECASE)
_BLANK = "raise NotImplementedError  # write your answer in place of this line"
# The markers that may end each part of a file.
_MAY_FOLLOW = {
    "text": ("solution", "hints", "questions"),
    "solution": ("/solution",),
    "hints": ("questions",),
    "questions": ("hints",),
}


class _Part(NamedTuple):
    """The lines between two markers. A marker is a comment such as `# <solution>`."""

    name: str  # a key of _MAY_FOLLOW
    marker: str  # the line that opened it
    lines: list[str]


def read_course(folder: Path) -> Course:
    lessons, helpers = [], {}
    for file in sorted(folder.glob("[!._]*.py")):  # the others are the teacher's own
        text = read_text(file)
        if LESSON_FILE.fullmatch(file.name):
            lessons.append(_lesson(file, text))
        elif any(map(_MARKER.fullmatch, text.split("\n"))):
            raise InputError(f"{file} looks like a lesson: give it a name such as 01_facts.py")
        else:
            helpers[file.name] = text
    if not lessons:
        raise InputError(f"there are no lessons in {folder}: `zurg learn new DIR` writes one")
    lessons.sort(key=lambda lesson: lesson.number)
    for one, other in pairwise(lessons):
        if one.number == other.number:
            raise InputError(f"{folder / one.file} and {other.file} have the same number")
    return Course(lessons, helpers, folder.resolve())


def read_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text: save it again, as UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def _lesson(file: Path, text: str) -> Lesson:
    starter: list[str] = []
    solved: list[str] = []
    hints = ""
    for part, marker, lines in _parts(file, text):
        if part == "text":
            starter += lines
            solved += lines
        elif part == "solution":
            starter += _in_place_of_solution(marker, lines)
            solved += [line for line in lines if not _STARTER.fullmatch(line)]
        elif part == "hints":
            hints += "".join(re.sub(r"^\s*# ?", "", line).rstrip() + "\n" for line in lines)
    title, _ = title_and_text(text)
    return Lesson(
        file=file.name,
        title=title,
        starter="\n".join(starter).rstrip() + "\n",
        hints=[hint.strip() for hint in hints.split("\n\n") if hint.strip()],
        solved="\n".join(solved).rstrip() + "\n",
    )


def _in_place_of_solution(marker: str, lines: list[str]) -> list[str]:
    """What students get: the block's `# starter:` lines if it has any, and otherwise a blank."""
    given = [match for match in map(_STARTER.fullmatch, lines) if match]
    if not given:
        indent = marker.partition("#")[0]
        return [indent + _BLANK]
    return [match["indent"] + match["code"] for match in given if match["code"]]


def _parts(file: Path, text: str) -> list[_Part]:
    """A marker out of place is refused, or a slip would hand a solution to the class."""
    parts = [_Part("text", "", [])]
    for number, line in enumerate(text.split("\n"), 1):
        part = parts[-1]
        marker = _MARKER.fullmatch(line)
        if marker:
            name = marker[1].lower()
            if name not in _MAY_FOLLOW[part.name]:
                wanted = " or ".join(f"# <{each}>" for each in _MAY_FOLLOW[part.name])
                raise InputError(f"{file}, line {number}: expected {wanted}, not {line.strip()}")
            parts.append(_Part("text" if name == "/solution" else name, line, []))
        elif part.name == "text" and _STARTER.fullmatch(line):
            raise InputError(f"{file}, line {number}: `# starter:` must follow # <solution>")
        elif part.name == "hints" and line.strip()[:1] not in ("", "#"):
            raise InputError(f"{file}, line {number}: each line of the hints starts with #")
        else:
            part.lines.append(line)
    names = [part.name for part in parts]
    if names[-1] == "solution":
        raise InputError(f"{file} lacks a # </solution>")
    for needed in "questions", "solution":
        if needed not in names:
            raise InputError(f"{file} has no # <{needed}>, so it is not a teacher's lesson")
    return parts

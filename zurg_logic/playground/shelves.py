"""What the site offers: a shelf of examples, and one for each course. See page/catalogue.ts."""

import re
import shlex
from argparse import ArgumentError, ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..bridge.puzzle import ZURG
from ..bridge.standard_rules import SHIPPED
from ..course.answer_key import exam_for
from ..course.catalogue import course_in, shipped_name
from ..course.docstrings import title_and_text
from ..course.folders import start_course
from ..course.model import Course, Lesson
from ..questions.game import Game
from .playing import position
from .prose import as_html

_BLANK = """# A program of your own. Names with a capital are texts, and the others are variables.
#
# zurg query 'rivals(a, b)'
# zurg why 'rivals(Buzz, Woody)'

likes(Buzz, Jessie)
likes(Woody, Bo)
likes(Rex, Jessie)

rivals(a, b) if likes(a, someone), likes(b, someone), a != b
"""
_BLANK_PYTHON = '''"""A program of your own.

zurg query 'likeso(who, "Jessie")'
"""

from kanren import conde, eq, lall, membero, var

from zurg_logic import Facts, relation, run

likeso = Facts("likeso", [("Buzz", "Jessie"), ("Woody", "Bo")])
'''
_ZURG_COMMANDS = """
zurg solve
zurg ask 'back(who)'
zurg ask 'back(who)' --limit 80
zurg solve --toys A=1,B=2,C=5,D=10
zurg query 'costo(move, 10)'
zurg query 'escapeo([first, *_], total)' --limit 65
zurg why 'escapeo([forward(Buzz, Hamm), *_], total)'
"""
_KINDS = {".py": "", ".zurg": ", in clauses"}
_COMMANDS = {"solve": "solve", "ask": "ask", "query": "query", "trace": "query", "why": "why"}


def examples() -> dict[str, Any]:
    package = Path(__file__).parents[1]  # a wheel has them inside it, and a checkout beside it
    folder = next(each for each in (package, package.parent) if (each / "examples").is_dir())
    programs = sorted(file for file in folder.glob("examples/*") if file.suffix in _KINDS)
    zurg = _entry("zurg.py", "Escape from Zurg", SHIPPED.read_text("utf-8"), _ZURG_COMMANDS)
    opening = position(Game(ZURG))
    entries = [
        zurg | {"story": opening["story"], "opening": opening},
        *(_entry(file.name, _name(file), file.read_text("utf-8")) for file in programs),
        _entry("mine.zurg", "A program of your own", _BLANK),
        _entry("mine.py", "A Python program of your own", _BLANK_PYTHON),
    ]
    return {"name": "examples", "title": "Examples", "entries": entries, "otherFiles": {}}


def course_shelf(course: Course, name: str) -> tuple[dict[str, Any], Course]:
    """The shelf, and the course as the page's checker gets it.

    Both hold just what a student has after `zurg learn start`. So a teacher's course has no
    solutions and no hidden questions, and a shipped one, which comes with the package, has both.
    """
    with TemporaryDirectory() as folder:
        start_course(course, Path(folder))
        texts = {file.name: file.read_text("utf-8") for file in Path(folder).iterdir()}
        public = course_in([Path(folder)])
    entries = [_lesson_entry(lesson, texts.pop(lesson.file)) for lesson in public.lessons]
    title = f"{_title(name)} course" if shipped_name(public) else _title(name)
    shelf = {"name": name, "title": title, "entries": entries, "otherFiles": texts}
    lessons = [replace(each, solved="", exam=exam_for(public, each)) for each in public.lessons]
    return shelf, Course(lessons, public.helpers)


def _entry(file: str, title: str, source: str, commands: str = "") -> dict[str, Any]:
    suggestions = list(_suggestions(commands or source))
    return {"file": file, "title": title, "starter": source, "suggestions": suggestions}


def _lesson_entry(lesson: Lesson, starter: str) -> dict[str, Any]:
    title, text = title_and_text(starter)
    details = {
        "number": lesson.number,
        "html": as_html(text),
        "hints": [as_html(hint) for hint in lesson.hints],
        "solution": lesson.solution,
        "teacherMayAskMore": lesson.exam is not None,
    }
    return _entry(lesson.file, title or _title(lesson.name), starter) | {"lesson": details}


def _name(example: Path) -> str:
    return _title(example.stem) + _KINDS[example.suffix]


def _title(name: str) -> str:
    return re.sub("[_-]", " ", name[:1].upper() + name[1:])


def _suggestions(text: str) -> Iterator[dict[str, str]]:
    """The `zurg` command lines in the text, as far as the page can run them."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for option in "--rules", "--load", "-n", "--derivation", "--limit", "--toys":
        parser.add_argument(option, default="")
    for command, rest in re.findall(rf"(?m)^[\s#$]*zurg ({'|'.join(_COMMANDS)})\b(.*)", text):
        try:
            options, words = parser.parse_known_args(shlex.split(rest))
        except (ValueError, ArgumentError):
            continue
        wanted = 0 if command == "solve" else 1
        if len(words) == wanted and not "".join(words).startswith("-"):
            settings = {"limit": options.limit, "toys": options.toys and f"only {options.toys}"}
            yield {"command": _COMMANDS[command], "text": "".join(words)} | settings

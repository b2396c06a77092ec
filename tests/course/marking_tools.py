"""Marking a text as an answer to a shipped lesson, in this process and the current folder."""

import re
from functools import cache
from pathlib import Path

from zurg_logic.course.answer_key import exam_for
from zurg_logic.course.catalogue import find_course
from zurg_logic.course.examiner import examine

FIRST, FURTHER = find_course("first"), find_course("further")
BY_NAME = {lesson.name: lesson for lesson in FIRST.lessons + FURTHER.lessons}

IMPORTS = """
from cons import cons
from kanren import Relation, conde, eq, facts, lall, lany, membero, var
from kanren.core import Zzz
from zurg_logic import Facts, absento, betweeno, counto, diffo, distincto, findallo, labelo
from zurg_logic import lengtho, leo, linearo, lto, maxo, noto, onceo, pluso, relation, splito
from zurg_logic import numbero, run, sumo, symbolo, tabled, timeso
"""


def saved(lesson, text):
    Path(lesson.file).write_text(text, "utf-8")
    return Path(lesson.file)


@cache
def exam(lesson):
    return exam_for(FIRST if lesson in FIRST.lessons else FURTHER, lesson)


def marked(lesson, text):
    return examine(exam(lesson), {}, saved(lesson, text))


def changed(lesson, right, wrong):
    """The mark of the solution with one change."""
    assert lesson.solved.count(right) == 1
    return marked(lesson, lesson.solved.replace(right, wrong))


def written_out(lesson, name, times):
    """The solution, with a chain of copies in place of that recursion."""
    rule = re.search(rf"(?ms)^@\w+\ndef {name}\(.*?(?=^\S|\Z)", lesson.solved)[0]
    heading, body = rule.split(":\n", 1)
    copies = [
        f"{heading.replace(name, f'{name}{n}')}:\n{body.replace(name, f'{name}{n - 1}')}"
        for n in range(1, times + 1)
    ]
    ends = f"\n{name}0 = lambda *_: eq(0, 1)\n{name} = {name}{times}\n"
    return "\n".join([lesson.solved, IMPORTS, *copies, ends])

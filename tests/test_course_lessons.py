"""The lessons say only true things, and their exercises are marked rightly."""

import doctest
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from zurg_logic.cli.app import run as zurg
from zurg_logic.course.catalogue import LESSONS, find_lesson
from zurg_logic.course.examiner import examine
from zurg_logic.course.marking import mark_all
from zurg_logic.course.questions import EXAMS
from zurg_logic.course.student_code import load_module

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)

IMPORTS = """
from cons import cons
from kanren import Relation, conde, eq, facts, lall, lany, membero, var
from kanren.core import Zzz
from zurg_logic import *
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def saved(lesson, text):
    Path(lesson.file).write_text(text, "utf-8")
    return Path(lesson.file)


def marked(lesson, text):
    return list(examine(EXAMS[lesson.name], saved(lesson, text)))[-1]


def try_examples(docstring, names):
    test = doctest.DocTestParser().get_doctest(docstring, dict(names), "lesson", None, 0)
    assert test.examples
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed


def try_exercise_examples(lesson, text):
    """The examples that the lesson shows for its exercise, run on this answer."""
    shown = "\n".join(re.findall(r'(?s)    >>> .*?(?=""")', lesson.solution))
    try_examples(shown, vars(load_module(saved(lesson, text))))


def test_the_folder_format_never_changes():
    assert {lesson.file: EXAMS[lesson.name].names for lesson in LESSONS} == {
        "01_unification.py": ("swapo",),
        "02_facts.py": ("parento", "childo"),
        "03_and_or.py": ("parento", "siblingo", "closeo"),
        "04_recursion.py": ("ino", "insideo", "levelo"),
        "05_backwards.py": ("picko",),
        "06_arithmetic.py": ("escorto",),
        "07_states.py": ("rafto",),
        "08_escape.py": ("finisho", "getawayo"),
        "09_loops.py": ("doubleo", "dooro", "linkedo"),
        "10_must_may.py": ("twiceo", "must_return_twice"),
        "11_new_puzzle.py": ("hopo", "leapfrogo"),
    }


@each_lesson
def test_a_starter_gives_nothing_away(lesson):
    assert lesson.starter.startswith(f'"""Lesson {lesson.number}. {lesson.title}\n')
    assert not re.search("</?solution>|starter:|<hints>", lesson.starter + lesson.solved)
    assert len(lesson.hints) == 2
    assert lesson.solution not in lesson.starter


@each_lesson
def test_the_text_is_true_before_the_exercise_is_done(lesson, capsys):
    module = load_module(saved(lesson, lesson.starter))
    try_examples(module.__doc__, vars(module))
    for command, shown in re.findall(r"    \$ zurg (.*)\n((?:    .*\n)*)", module.__doc__):
        assert zurg(shlex.split(command)) == 0
        assert capsys.readouterr().out == re.sub(r"(?m)^    ", "", shown)


@each_lesson
def test_the_worked_example_prints_what_its_comments_say(lesson, capsys):
    runpy.run_path(str(saved(lesson, lesson.starter)), run_name="__main__")
    printed = capsys.readouterr().out.splitlines()
    assert printed and printed == re.findall("# => (.*)", lesson.starter)


@each_lesson
def test_the_solution_gives_what_the_exercise_shows(lesson):
    try_exercise_examples(lesson, lesson.solved)


def results_in_child_processes(text_of, timeout):
    for lesson in LESSONS:
        saved(lesson, text_of(lesson))
    marks = mark_all([(Path(), lesson) for lesson in LESSONS], timeout)
    return {lesson.name: mark.result for lesson, mark in zip(LESSONS, marks, strict=True)}


def test_every_solution_passes_even_as_saved_on_windows():
    def on_windows(lesson):
        return f"\ufeff{lesson.solved}# Zoë\n".replace("\n", "\r\n")

    assert results_in_child_processes(on_windows, 120) == dict.fromkeys(EXAMS, "pass")
    assert sorted(path.name for path in Path().iterdir()) == [lesson.file for lesson in LESSONS]


@each_lesson
def test_every_starter_fails(lesson):
    if lesson.name == "loops":  # it does loop, so it needs the time limit
        saved(lesson, lesson.starter + "# read\n")
        (mark,) = mark_all([(Path(), lesson)], 2)
        assert mark.result == "timeout"
    else:
        expected = "missing" if lesson.name == "facts" else "unfinished"
        assert marked(lesson, lesson.starter)["result"] == expected


HARD_CODED = {
    "unification": """
def swapo(a, b): return eq((a, b), (("Buzz", "Woody"), ("Woody", "Buzz")))
""",
    "facts": """
childo = Facts("childo", [("Bob", "Ann"), ("Cy", "Ann"), ("Cy", "Dee"), ("Eve", "Bob")])
""",
    "and-or": """
siblingo = Facts("siblingo", [("Bob", "Cy"), ("Cy", "Bob")])
closeo = Facts("closeo", [("Bob", "Ann"), ("Bob", "Cy"), ("Bob", "Eve")])
""",
    "recursion": """
insideo = Facts("insideo", [("coin", "Hamm"), ("coin", "box"), ("coin", "attic")])
levelo = Facts("levelo", [("Rex", "Hamm"), ("Rex", "Rex")])
""",
    "backwards": """
both = ["Buzz", "Rex"]
picko = Facts(
    "picko", [("Buzz", both, ["Rex"]), ("Rex", both, ["Buzz"]), ("Buzz", both[::-1], ["Rex"])]
)
""",
    "arithmetic": """
escorto = Facts("escorto", [(5, 10, 20, 35), *((5, n, 20, 30) for n in range(1, 6))])
""",
    "states": """
rafto = Facts("rafto", [(("left", 3, 0), n, ("right", 3 - n, n)) for n in (1, 2)])
""",
    "escape": """
def finisho(puzzle, before, plan, total): return eq((plan, total), ([forward("Buzz", "Rex")], 20))
def getawayo(puzzle, plan, total): return membero(total, [60, 60])
""",
    "loops": """
doubleo = Facts("doubleo", [([1, 2], [1, 1, 2, 2])])
def linkedo(a, b): return membero(b, ["bedroom", "hall", "kitchen"])
""",
    "must-may": """
def twiceo(puzzle, plan, toy): return eq(toy, "Buzz")
def must_return_twice(puzzle): return ["Buzz"]
""",
    "new-puzzle": """
row = list("F_T")
hopo = Facts("hopo", [(row, "F slides", list("_FT")), (row, "T slides", list("FT_"))])
def leapfrogo(start, end, plan):
    return membero(plan, [["F slides", "T jumps", "F slides"], ["T slides", "F jumps", "T slides"]])
""",
}


@each_lesson
def test_an_answer_hard_coded_from_the_example_fails(lesson):
    text = lesson.solved + IMPORTS + HARD_CODED[lesson.name]
    try_exercise_examples(lesson, text)
    assert marked(lesson, text)["result"] in ("missing", "extra")


OTHER_WAYS = {
    "unification": """
def swapo(p, q):
    a, b = var(), var()
    return eq([q, p], [(a, b), (b, a)])
""",
    "facts": """
parento = Relation()
facts(parento, ("Bob", "Eve"), ("Dee", "Cy"), ("Ann", "Cy"), ("Ann", "Bob"))
childo = lambda c, p: parento(p, c)
""",
    "and-or": """
def siblingo(a, b, family=parento):
    p = var()
    return lall(diffo(a, b), family(p, b), family(p, a))
def closeo(a, b): return lany(siblingo(b, a), parento(a, b), parento(b, a), parento(a, b))
""",
    "recursion": """
def insideo(a, b):
    c = var()
    return conde([ino(c, b), Zzz(insideo, a, c)], [ino(a, b)])
@tabled
def levelo(a, b):
    p, q = var(), var()
    return lall(conde([levelo(p, q)], [eq(p, q)]), ino(a, p), ino(b, q))
""",
    "backwards": """
from kanren import conso
@relation
def picko(item, items, others):
    a, d, e = var(), var(), var()
    return lall(
        conso(a, d, items),
        conde([conso(a, e, others), picko(item, d, e)], [eq(a, item), eq(d, others)]),
    )
""",
    "arithmetic": """
def escorto(g, a, b, total):
    p, q, both = var(), var(), var()
    ranges = [lall(lto(0, t), lto(t, 31)) for t in (g, a, b)]
    return lall(pluso(both, g, total), pluso(p, q, both), maxo(a, g, p), maxo(b, g, q), *ranges)
""",
    "states": """
def rafto(before, move, after):
    s, l, r, s2, l2, r2 = (var() for _ in range(6))
    return lall(
        eq(before, (s, l, r)), eq(after, (s2, l2, r2)), betweeno(1, 2, move),
        *(leo(0, n) for n in (l, r, l2, r2)),
        conde(
            [eq((s, s2), ("left", "right")), pluso(l2, move, l), pluso(r, move, r2)],
            [eq((s, s2), ("right", "left")), pluso(r2, move, r), pluso(l, move, l2)],
        ),
    )
""",
    "escape": """
@relation
def walko(puzzle, before, plan):
    move, rest, to = var(), var(), var()
    return conde(
        [stepo(puzzle, before, move, to), eq(plan, cons(move, rest)), walko(puzzle, to, rest)],
        [eq(plan, []), eq(before, state("right", []))],
    )
def finisho(puzzle, before, plan, total):
    return lall(walko(puzzle, before, plan), totalo(puzzle, plan, total))
def getawayo(puzzle, plan, total):
    start = state("left", [*puzzle.toys])
    return lall(finisho(puzzle, start, plan, total), leo(total, puzzle.limit))
""",
    "loops": """
@tabled
def linkedo(a, b):
    c = var()
    return lall(lany(dooro(a, c), dooro(c, a)), conde([eq(c, b)], [linkedo(c, b)]))
""",
    "must-may": """
@relation
def aftero(item, items, rest):
    a, d = var(), var()
    return conde([eq(items, cons(item, rest))], [eq(items, cons(a, d)), aftero(item, d, rest)])
def twiceo(puzzle, plan, toy):
    rest = var()
    return lall(aftero(back(toy), plan, rest), aftero(back(toy), rest, var()))
def must_return_twice(puzzle):
    rows = ask_goal(puzzle, lambda plan, t: twiceo(puzzle, plan, t), t=puzzle.toys).answers
    return {row.bindings["t"] for row in rows if row.counterexample is None}
""",
    "new-puzzle": """
@relation
def leapfrogo(start, end, plan):
    move, rest, row = var(), var(), var()
    return conde(
        [eq(start, end), eq(plan, [])],
        [hopo(start, move, row), eq(plan, cons(move, rest)), leapfrogo(row, end, rest)],
    )
""",
}


@each_lesson
def test_a_right_answer_written_another_way_passes(lesson):
    assert marked(lesson, lesson.solved + IMPORTS + OTHER_WAYS[lesson.name]) == {"result": "pass"}


@pytest.mark.parametrize(
    "number, right, wrong, message",
    [
        (1, "(second, first)", "(second, var())", "extra answer: x = (2, ~_"),
        (2, '("Bob", "Eve")', '("Eve", "Bob")', "extra answer: x = 'Eve', y = 'Bob'"),
        (3, ", diffo(a, b))", ")", "extra answer: x = 'Kit'"),
        (3, ", [siblingo(a, b)]", "", "missing answer: x = 'Kit'"),
        (4, "insideo(holder, place)", "ino(holder, place)", "missing answer: x = 'd'"),
        (4, "levelo(around_a, around_b)", "ino(a, around_a)", "extra answer: x = 'pin'"),
        (5, "picko(item, rest, kept)", "eq(rest, cons(item, kept))", "missing answer: x = 3, y ="),
        (
            6,
            "maxo(guide, second, last)",
            "leo(second, last), leo(last, second)",
            "x = 22; expected",
        ),
        (6, "betweeno(1, 30, first),", "", "extra answer: x = 31, y = 4"),
        (6, "maxo(guide, second, last),", "", "endlessly many numbers"),
        (7, "leo(0, waiting),", "", "extra answer: x = ('left', 5, -1), y = 2"),
        (7, "leo(0, stay),", "", "extra answer: x = 2, y = ('right', -1, 6)"),
        (8, "leo(total, puzzle.limit), ", "", "y = 8"),
        (8, 'eq(before, state("right", [])), ', "", "extra answer: x = 0"),
        (9, "[linkedo(b, a)], ", "", "missing answer: x = 'a'"),
        (10, "lto(earlier, later),", "", "extra answer: x = 'Rex'"),
        (10, '== "must"', '!= "never"', "extra answer: x = 'Buzz'"),
        (11, '["F", "T", "_"], ["_", "T", "F"]', '["F", first, "_"], ["_", first, "F"]', "F jumps"),
    ],
)
def test_a_near_miss_is_shown_a_concrete_answer(number, right, wrong, message):
    lesson = find_lesson(str(number))
    assert lesson.solved.count(right) == 1
    assert message in marked(lesson, lesson.solved.replace(right, wrong))["message"]


def test_a_relation_that_works_only_forwards_fails_backwards():
    lesson = find_lesson("backwards")
    forwards_only = """
def picko(item, items, others):
    if items == []: return eq(0, 1)
    return membero((item, others), [(x, items[:i] + items[i + 1:]) for i, x in enumerate(items)])
"""
    report = marked(lesson, lesson.solved + IMPORTS + forwards_only)
    assert report["query"] == "picko(0, x, [1, 2])"
    assert "take it apart with eq and cons" in report["message"]

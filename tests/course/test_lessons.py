"""The lessons say only true things, and their exercises are marked rightly."""

import doctest
import json
import re
import runpy
import shlex
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from marking_tools import (
    BY_NAME,
    FIRST,
    FURTHER,
    IMPORTS,
    changed,
    exam,
    marked,
    saved,
    written_out,
)

from zurg_logic import Budget
from zurg_logic.cli.app import run as zurg
from zurg_logic.course.batches import verify
from zurg_logic.course.catalogue import SHIPPED, find_course, shipped_names
from zurg_logic.course.examiner import examine
from zurg_logic.language.faults import LOOP
from zurg_logic.language.user_files import load_module

LESSONS = FIRST.lessons
RELEASE = ZipFile(Path(__file__).parent / "samples/exercise_folder_1.zip")
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
in_both_courses = pytest.mark.parametrize(
    "lesson", LESSONS + FURTHER.lessons, ids=lambda lesson: lesson.name
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def as_released(lesson):
    return RELEASE.read(f"solved/{lesson.file}").decode()


def try_examples(docstring, names):
    test = doctest.DocTestParser().get_doctest(docstring, dict(names), "lesson", None, 0)
    assert test.examples
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed


def try_exercise_examples(lesson, text):
    """The examples that the lesson shows for its exercise, run on this answer."""
    shown = "\n".join(re.findall(r'(?s)    >>> .*?(?=""")', lesson.solution))
    try_examples(shown, vars(load_module(saved(lesson, text))))


def test_the_folder_format_never_changes():
    assert {lesson.file: tuple(exam(lesson).names) for lesson in LESSONS} == {
        "01_unification.py": ("swapo",),
        "02_facts.py": ("childo", "parento"),
        "03_and_or.py": ("closeo", "parento", "siblingo"),
        "04_recursion.py": ("ino", "insideo", "levelo"),
        "05_backwards.py": ("picko",),
        "06_arithmetic.py": ("escorto",),
        "07_states.py": ("rafto",),
        "08_escape.py": ("finisho", "getawayo"),
        "09_loops.py": ("dooro", "doubleo", "linkedo"),
        "10_must_may.py": ("must_return_twice", "twiceo"),
        "11_new_puzzle.py": ("hopo", "leapfrogo"),
    }


@in_both_courses
def test_a_starter_gives_nothing_away(lesson):
    assert lesson.starter.startswith(f'"""Lesson {lesson.number}. {lesson.title}\n')
    assert not re.search(
        "</?solution>|starter:|<hints>|questions\\(", lesson.starter + lesson.solved
    )
    assert len(lesson.hints) == 2
    assert lesson.solution not in lesson.starter


@in_both_courses
def test_the_text_is_true_before_the_exercise_is_done(lesson, capsys):
    module = load_module(saved(lesson, lesson.starter))
    try_examples(module.__doc__, vars(module))
    for command, shown in re.findall(r"    \$ zurg (.*)\n((?:    .*\n)*)", module.__doc__):
        assert zurg(shlex.split(command)) == 0
        assert capsys.readouterr().out == re.sub(r"(?m)^    ", "", shown)


@pytest.mark.slow
@in_both_courses
def test_the_worked_example_prints_what_its_comments_say(lesson, capsys):
    runpy.run_path(str(saved(lesson, lesson.starter)), run_name="__main__")
    printed = capsys.readouterr().out.splitlines()
    assert printed and printed == re.findall("# => (.*)", lesson.starter)


@in_both_courses
def test_the_solution_gives_what_the_exercise_shows(lesson):
    try_exercise_examples(lesson, lesson.solved)


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_names())
def test_every_solution_passes_and_every_starter_fails(name):
    lessons = verify(find_course(name), 10)
    assert lessons and [each for each in lessons if not each.sound] == []


@pytest.mark.parametrize("folder, result", [("started", "not-started"), ("solved", "pass")])
@pytest.mark.parametrize("on_windows", [False, True])
def test_a_folder_of_the_first_release_opens_whole(folder, result, on_windows, capsys):
    RELEASE.extractall()
    for file in Path(folder).iterdir() if on_windows else ():
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    zurg(["learn", "check", folder, "--json", "--timeout", "120"])
    (student,) = json.loads(capsys.readouterr().out)["folders"]
    assert [lesson["result"] for lesson in student["lessons"]] == [result] * 11
    assert sorted(path.name for path in Path(folder).iterdir()) == [x.file for x in LESSONS]


@pytest.mark.parametrize(
    "number, goals, answers",
    [
        (2, "parento(x, y)", ["'Ann', 'Bob'", "'Ann', 'Cy'", "'Dee', 'Cy'", "'Bob', 'Eve'"]),
        (4, 'levelo("a0", "b0")', [""]),
        (4, 'levelo("a0", "b1")', []),
        (5, "picko(0, x, [1, 2])", ["[0, 1, 2]", "[1, 0, 2]", "[1, 2, 0]"]),
        (6, "escorto(x, 6, 8, 22), labelo(x)", ["7"]),
        (7, 'rafto(x, y, ("left", 1, 6)), labelo(y)', ["['right', 0, 7], 1"]),
        (8, "getawayo(ZURG, [var(), back(x), var(), var(), var()], 60)", ["'Buzz'", "'Woody'"]),
        (9, 'linkedo("a", x)', ["'a'", "'b'", "'c'"]),
        (10, "membero(x, list(must_return_twice(Puzzle([9, 8, 1, 7]))))", ["'T3'"]),
        (11, 'hopo(["_", "T", "F"], x, y)', ["'T slides', ['T', '_', 'F']"]),
    ],
)
def test_the_solutions_give_answers_worked_out_without_them(number, goals, answers):
    (question,) = (q for q in exam(LESSONS[number - 1]).questions if q.goals == goals)
    assert set(question.answers) == {f"[{answer}]" for answer in answers}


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
    assert marked(lesson, text).result in ("missing", "extra")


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
    assert marked(lesson, as_released(lesson) + IMPORTS + OTHER_WAYS[lesson.name]).result == "pass"


SWAP = "lall(eq(pair, (first, second)), eq(swapped, (second, first)))"
SIBLING = "lall(parento(parent, a), parento(parent, b), diffo(a, b))"
CLOSE = "conde([parento(b, a)], [parento(a, b)], [siblingo(a, b)])"


# Plausible wrong answers. The cause of each, or that none can be named, is model-labelled.
@pytest.mark.parametrize(
    "number, right, wrong, message, advice",
    [
        (1, "(second, first)", "(second, var())", "extra answer: x = (2, ~_0)", None),
        (2, '("Bob", "Eve")', '("Eve", "Bob")', "extra answer: x = 'Eve', y = 'Bob'", None),
        (2, '("Dee", "Cy"),', "", "missing answer: x = 'Dee', y = 'Cy'; got x = ", None),
        (3, ", diffo(a, b))", ")", "extra answer: x = 'Kit'; expected x = ", None),
        (3, ", [siblingo(a, b)]", "", "missing answer: x = 'Kit'; got x = ", None),
        (4, "insideo(holder, place)", "ino(holder, place)", "missing answer", None),
        (4, "levelo(around_a, around_b)", "ino(a, around_a)", "extra answer", None),
        (5, "picko(item, rest, kept)", "eq(rest, cons(item, kept))", "answer: x = 3, y =", None),
        (6, "maxo(guide, second, last)", "pluso(0, second, last)", "x = 22; expected x = 27", None),
        (6, "betweeno(1, 30, first),", "", "extra answer: x = 3", None),
        (6, "maxo(guide, second, last),", "", "endlessly many numbers", None),
        (7, "leo(0, waiting),", "", "extra answer: x = ('left', 5, -1), y = 2", None),
        (7, "leo(0, stay),", "", "extra answer: x = 2, y = ('right', -1, 6)", None),
        (8, "leo(total, puzzle.limit), ", "", "extra answer", None),
        (8, 'eq(before, state("right", [])), ', "", "extra answer: x = 0", None),
        (9, "[linkedo(b, a)], ", "", "missing answer", None),
        (10, "lto(earlier, later),", "", "extra answer: x = 'Rex'", None),
        (10, '== "must"', '!= "never"', "extra answer", None),
        (11, '"T", "_"], ["_", "T", "F"]', 'first, "_"], ["_", first, "F"]', "F jumps", None),
        # Something looks like a usual mistake, but is not the cause.
        (3, f"var()\n    return {SIBLING}", f'var("p"); return {SIBLING[:-14]})', "'Kit'", None),
        (3, CLOSE, "[parento(b, a)][0] or parento(a, b)", "missing answer", None),
        (8, "leo(total, puzzle.limit)", "leo(total, 60 if puzzle == ZURG else 99)", "extra", None),
        # Errors, whose message holds the advice.
        (3, SIBLING, f"{SIBLING[:-14]}) if a != b else eq(0, 1)", "line 68: a comparison", None),
        (4, "holder = var()", 'holder = var("holder")', 'line 74: var("name")', None),
        (1, SWAP, SWAP[5:-1].replace("), eq", ") and eq"), "`and`, `or`", None),
        (3, CLOSE, "parento(b, a) or parento(a, b) or siblingo(a, b)", "`and`, `or`", None),
        (3, f"return {SIBLING}", f"diffo(a, b); return {SIBLING[:-14]})", "dropped", None),
        (2, "parento(parent, child)", "parent_o(parent, child)", "Did you mean parento?", None),
        (5, "picko(item, rest, kept)", "removeo(item, rest, kept)", "Define it, or import", None),
        (4, "    holder = var()\n", "", "Make it with var()", None),
    ],
)
def test_a_wrong_answer_gets_advice_that_fits_or_none(number, right, wrong, message, advice):
    mark = changed(LESSONS[number - 1], right, wrong)
    assert message in mark.message
    assert advice in mark.advice if advice else mark.advice is None


def test_advice_on_recursion_needs_a_recursion():
    def advice_if_stopped(lesson):
        marks = []
        examine(exam(lesson), {}, saved(lesson, lesson.solved), marks.append)
        return {mark.query.partition("(")[0]: mark.advice for mark in marks if mark.query}

    assert advice_if_stopped(LESSONS[5]) == {"escorto": None}
    assert advice_if_stopped(LESSONS[8]) == {
        "doubleo": f"if it is doubleo that does not end, {LOOP}",
        "linkedo": None,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "lesson, name",
    [
        *[("recursion", "insideo"), ("recursion", "levelo"), ("backwards", "picko")],
        *[("escape", "finisho"), ("new-puzzle", "hopo"), ("search", "withouto")],
        *[("graphs", "eveno"), ("graphs", "avoido"), ("grammar", "claimo"), ("quine", "fitso")],
        ("types", "typeo"),
    ],
)
def test_a_recursion_written_out_twelve_times_fails(lesson, name):
    mark = marked(lesson := BY_NAME[lesson], written_out(lesson, name, 12))
    assert mark.result == "missing"
    assert [q.hidden for q in exam(lesson).questions if q.goals == mark.query] == [True]


def test_walks_of_up_to_twelve_doors_are_not_all_walks():
    walks = """
@tabled
def withino(n, a, b):
    door = lambda a, b: lany(dooro(a, b), dooro(b, a))
    return lany(door(a, b), lall(door(a, c := var()), withino(n - 1, c, b))) if n else eq(0, 1)
def linkedo(a, b): return withino(12, a, b)
"""
    mark = marked(BY_NAME["loops"], BY_NAME["loops"].solved + IMPORTS + walks)
    assert (mark.result, mark.query) == ("missing", "linkedo(0, 16)")


@pytest.mark.parametrize(
    "right, other",
    [
        ("eq(plan, cons(move, rest)),\n            stepo", "stepo"),  # and that goal goes last
        ("stepo(puzzle, before, move, after)", "zurg_logic.stepo(puzzle, before, move, after)"),
    ],
)
def test_the_long_escape_is_quick_however_it_is_written(right, other):
    call = "finisho(puzzle, after, rest, later),"
    text = (
        LESSONS[7].solved.replace(right, other).replace(call, f"{call} eq(plan, cons(move, rest))")
    )
    exam(LESSONS[7])
    with Budget(steps=200_000):
        assert marked(LESSONS[7], f"{text}import zurg_logic").result == "pass"


GETAWAY = "\ndef getawayo(*args):\n    "


@pytest.mark.parametrize(
    "number, short_cut, words",
    [
        (8, f"from zurg_logic import escapeo{GETAWAY}return escapeo(*args)", "not use escapeo"),
        (8, "from zurg_logic import escapeo as getawayo", "not use escapeo"),
        (8, f"import zurg_logic as z{GETAWAY}return z.escapeo(*args)", "not use escapeo"),
        (8, f"{GETAWAY}from zurg_logic import escapeo as e; return e(*args)", "not use escapeo"),
        (8, "from mine import getawayo", "not use escapeo"),
        (5, "from zurg_logic import run, course\npicko = lambda *_: course", "the solutions"),
        (5, "picko = lambda *_: import_module('.course', 'zurg_logic')", "the solutions"),
        (5, "picko = lambda *_: __import__('zurg_logic', fromlist=['course'])", "the solutions"),
        (5, "from zurg_logic.course.catalogue import find_course", "holds the solutions"),
        (5, f"picko = run_path(r'{SHIPPED}/first/05_backwards.py')['picko']", "picko comes from"),
        (11, "import_module('zurg_logic.course.lessons.first.11_new_puzzle')", "the solutions"),
    ],
)
def test_a_short_cut_fails(number, short_cut, words):
    Path("mine.py").write_text(f"from zurg_logic import *{GETAWAY}return escapeo(*args)")
    tools = "from importlib import import_module\nfrom runpy import run_path\n"
    mark = marked(LESSONS[number - 1], LESSONS[number - 1].solved + tools + short_cut)
    assert mark.result == "error" and words in mark.message


@pytest.mark.parametrize(
    "preparation, found",
    [
        ("", "__import__('zurg_logic').escapeo"),
        ("", "getattr(__import__('zurg_logic'), 'escapeo')"),
        ("import importlib", "importlib.import_module('zurg_logic').escapeo"),
        ("from importlib import import_module as get", "get('zurg_logic').escapeo"),
        ("import builtins", "builtins.__import__('zurg_logic').escapeo"),
        ("import sys", "sys.modules['zurg_logic'].escapeo"),
        ("from sys import modules as m", "m['zurg_logic'].escapeo"),
        ("from pkgutil import resolve_name", "resolve_name('zurg_logic:escapeo')"),
        ("import zurg_logic as z; NAME = 'escapeo'", "getattr(z, NAME)"),
        ("import zurg_logic as z, operator", "operator.attrgetter('escapeo')(z)"),
        ("from zurg_logic import escapeo as e", "eval('e')"),
        ("from zurg_logic import escapeo as e", "globals()['e']"),
        ("def library(): return __import__('zurg_logic')", "library().escapeo"),
        ("def library(): import zurg_logic; return zurg_logic", "library().escapeo"),
        ("from zurg_logic import escapeo as e; WAYS = {1: [e]}", "WAYS[1][0]"),
        ("class Way:\n    from zurg_logic import escapeo as go", "Way.go"),
        ("import zurg_logic as z\ndef way(*, go=z.escapeo): return go", "way()"),
        ("", "__import__('mine').getawayo"),
        ("def way(): from mine import getawayo as go; return go", "way()"),
    ],
)
def test_a_forbidden_relation_is_seen_however_it_is_fetched(preparation, found):
    Path("mine.py").write_text(f"from zurg_logic import *{GETAWAY}return escapeo(*args)")
    mark = marked(LESSONS[7], f"{LESSONS[7].solved}{preparation}{GETAWAY}return {found}(*args)")
    assert mark.result == "error" and "may not use escapeo" in mark.message


@pytest.mark.parametrize(
    "honest",
    [
        "from zurg_logic import escapeo\ntheirs = run(0, x := var(), escapeo(ZURG, var(), x))",
        f"escapeo = getawayo{GETAWAY}return escapeo(*args)",
        f"own = getawayo{GETAWAY}__import__('math').sqrt(4); return own(*args)",
        f"own = getawayo{GETAWAY}print('solve'); return own(*args)",
        f"own = getawayo\nclass Tag: word = 'solve'{GETAWAY}print(Tag.word); return own(*args)",
    ],
)
def test_a_forbidden_name_may_be_compared_with_or_be_ones_own(honest):
    assert marked(LESSONS[7], LESSONS[7].solved + honest).result == "pass"


def test_a_relation_that_works_only_forwards_fails_backwards():
    lesson = FIRST.lesson("backwards")
    forwards_only = """
def picko(item, items, others):
    if not items[:1]: return eq(0, 1)
    return membero((item, others), [(x, items[:i] + items[i + 1:]) for i, x in enumerate(items)])
"""
    report = marked(lesson, lesson.solved + IMPORTS + forwards_only)
    assert report.query == "picko(0, x, [1, 2])"
    assert "take it apart with eq and cons" in report.message

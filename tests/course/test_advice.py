"""Advice that leads to the fix, in the lessons where students get stuck."""

from pathlib import Path

import pytest
from marking_tools import BY_NAME, changed, exam, marked, saved

import zurg_logic
from zurg_logic.bridge.standard_rules import SHIPPED
from zurg_logic.course.answer_key import exam_for
from zurg_logic.course.catalogue import find_course
from zurg_logic.course.examiner import examine

STEP = "stepo(puzzle, before, move, after),"
REPEATS = "this call repeats its own arguments"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "name, right, wrong, words",
    [
        ("escape", "(puzzle, after, rest", "(puzzle, before, rest", f"{REPEATS}: nothing uses `af"),
        ("recursion", "levelo(around_a, around_b)", "levelo(a, b)", REPEATS),
        ("recursion", "around_b = var(), var()", "around_b = var()", "write vars(2)"),
        ("recursion", "around_b = var(), var()", "around_b = vars(2)", "Import vars from kanren"),
        ("escape", STEP, "stepo(before, move, after),", "stepo(puzzle, state, move, after) was"),
        ("escape", "(puzzle, after, rest", "(after, rest", "finisho(puzzle, before, plan, total)"),
        ("escape", STEP, "stepo(before, puzzle, move, after),", "puzzle must be a Puzzle"),
        ("escape", STEP, "stepo(puzzle, move, before, after),", "stepo(back('Buzz'), state("),
        ("escape", STEP, "stepo(puzzle, before, plan, after),", "'Rex')], after) has no answer"),
        ("recursion", "[ino(thing, place)], [", "[ino(thing, place)] [", "a comma is missing"),
        ("recursion", "ino(b, around_a)],", "ino(b, around_a)]", "a comma is missing"),
        ("recursion", "@relation\ndef insideo", "@relation()\ndef insideo", "no brackets"),
    ],
)
def test_a_slip_is_named_at_the_students_own_line(name, right, wrong, words):
    lesson = BY_NAME[name]
    mark = changed(lesson, right, wrong)
    line = lesson.solved.partition(right)[0].count("\n") + 1
    said = [text for text in (mark.message, mark.advice, *mark.why) if text]
    assert any(words in text and f"{lesson.file}, line {line}" in text for text in said), said
    assert "rules.py" not in str(said)


def test_a_variable_made_outside_the_rule_is_named():
    lesson = BY_NAME["recursion"]
    text = lesson.solved.replace("    holder = var()\n", "") + "holder = var()\n"
    assert "`holder` is made outside the rule" in marked(lesson, text).advice


def test_a_variable_that_nothing_uses_is_no_fault_in_itself():
    spare = "holder, spare = var(), var()\n    goal = ino(thing, spare)"
    assert changed(BY_NAME["recursion"], "holder = var()", spare).result == "pass"


def test_sumo_in_place_of_maxo_gets_its_line_and_pluso(zurg):
    rules = SHIPPED.read_text().replace("maxo", "sumo")
    Path("mine.py").write_text(rules)
    line = rules.partition("combineo(sumo")[0].count("\n") + 1
    said = zurg("solve --rules mine.py").err
    assert f"mine.py, line {line}: " in said and "pluso(a, b, total)" in said


def test_query_and_why_take_the_goals_that_a_check_prints(zurg):
    lesson = BY_NAME["escape"]
    saved(lesson, lesson.solved)
    for question in (each for each in exam(lesson).questions if not each.hidden):
        ran = zurg(f"query --json --load {lesson.file}", question.goals)
        assert len(ran.json["answers"]) == len(question.answers), question.goals
    trio = 'Puzzle({"Ann": 1, "Bob": 2, "Cy": 4}, limit=6)'
    assert "leo(" in zurg(f"why --load {lesson.file}", f"getawayo({trio}, x, y)").out


@pytest.mark.parametrize(
    "goals, words",
    [
        ("timeo(ZURG, x, 5), timeo(Puzzle([1]), y, 1)", "about one puzzle"),
        ("timeo(Puzzle(open('x')), x, 5)", "plain numbers and text"),
        ("timeo(Puzzle(), x, 5)", "write it as Puzzle("),
        ("timeo(Puzzle([-1]), x, 5)", "zurg: "),
    ],
)
def test_a_puzzle_in_a_query_is_plain_data(zurg, goals, words):
    ran = zurg("query", goals)
    assert ran.code == 2 and words in ran.err


@pytest.fixture
def library(monkeypatch):
    """Relations that are right, so that only the ban can fail an answer."""
    for name, lesson, own in ("selecto", "backwards", "picko"), ("reverseo", "search", "reverseo"):
        if not hasattr(zurg_logic, name):
            names = {"__name__": "zurg_logic.lists"}
            exec(BY_NAME[lesson].solved, names)
            monkeypatch.setattr(zurg_logic, name, names[own], raising=False)
            monkeypatch.setattr(zurg_logic, "__all__", [*zurg_logic.__all__, name])


@pytest.mark.parametrize(
    "name, answer",
    [
        ("backwards", "from zurg_logic import selecto as picko"),
        ("backwards", "from zurg_logic import *\ndef picko(*args): return selecto(*args)"),
        ("backwards", "import zurg_logic as z\ndef picko(*args): return z.selecto(*args)"),
        ("search", "from zurg_logic import reverseo"),
        ("search", "from zurg_logic import *"),
        ("search", "from zurg_logic import reverseo as r\ndef reverseo(a, b): return r(a, b)"),
    ],
)
def test_no_lesson_is_passed_by_the_list_library(library, name, answer):
    mark = marked(BY_NAME[name], f"{BY_NAME[name].solved}\n{answer}")
    assert mark.result == "error" and "may not use zurg_logic's" in mark.message


def test_a_lesson_may_offer_the_list_library_by_importing_it(library):
    Path("mine").mkdir()
    Path("mine/01_in.py").write_text(
        '"""In"""\nfrom kanren import var\nfrom zurg_logic import selecto\ndef ino(item, items):\n'
        "    # <solution>\n    return selecto(item, items, var())\n    # </solution>\n"
        '# <questions>\ndef questions(exam):\n    exam.ask("ino(x, [1, 2])")\n'
    )
    course = find_course("mine")
    (lesson,) = course.lessons
    assert examine(exam_for(course, lesson), {}, saved(lesson, lesson.solved)).result == "pass"

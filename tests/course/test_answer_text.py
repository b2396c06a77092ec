"""An answer's text is read back as data, and never run."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import pytest
from cons import cons
from kanren import var
from marking_tools import FIRST, saved

from zurg_logic import back, forward, state
from zurg_logic.course.answers import as_text, read_back
from zurg_logic.course.examiner import examine
from zurg_logic.course.model import Exam, Question


@dataclass
class Box:
    holds: object


class Point(NamedTuple):
    x: int
    y: int


@pytest.mark.parametrize(
    "value",
    [
        [-1, 2.5, 1 - 2j, None, True, b"a", "a ~_0 b", (), (1,)],
        [{1: {2}}, set(), frozenset({1}), range(3)],
        [Fraction(-1, 3), Decimal("1.5"), datetime.date(2004, 5, 1)],
        Box([Point(1, -2)]),
        [forward("Buzz", "Rex"), back("Buzz"), state("left", ["Rex"])],
    ],
)
def test_a_value_comes_back_from_its_text(value):
    assert read_back(as_text({"x": value}).shown, globals()) == {"x": value}


def test_variables_come_back_as_shared_as_they_were():
    a, b = var(), var()
    shown = as_text({"x": cons(a, b), "y": [b, "~_0"]}).shown
    bindings = read_back(shown, {})
    assert bindings["y"] == [bindings["x"].cdr, "~_0"] and bindings["x"].car != bindings["x"].cdr


@pytest.mark.parametrize(
    "text",
    ["note(1)", "[note(1) for _ in [1]]", "(lambda: note(1))()", "Noter()", "f'{note(1)}'", "1)(2"],
)
def test_code_is_not_run(text):
    noted = []

    class Noter:
        def __init__(self):
            noted.append(1)

    assert read_back(f"x = {text}", {"note": noted.append, "Noter": Noter}) is None
    assert noted == []


def test_sample_values_that_cannot_be_read_back_fail_nobody(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = {"[node(1)]": "x = node(1)"}
    sampled = Question("swapo(x, var())", {}, False, None, stored, among=["x = node(1)"])
    file = saved(FIRST.lessons[0], FIRST.lessons[0].solved)
    assert examine(Exam(["swapo"], [], [], [], [sampled]), {}, file).result == "pass"

"""Folders that earlier versions wrote still open whole. The samples are never to be made anew.

- exercise_folder_1.zip, by commit 3c13d18: the first course, started and solved. It has no record.
  test_lessons.py opens it.
- teachers_course_1.zip, by commit b6d4dd4: `zurg learn new`, with a second lesson and a helper.
- exercise_folder_2.zip, by commit b6d4dd4: that course, started and solved, and the further course.
"""

from pathlib import Path
from zipfile import ZipFile

import pytest

from zurg_logic.course.catalogue import find_course
from zurg_logic.course.handout import for_students

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(autouse=True)
def unpacked(zurg):
    for name in "teachers_course_1", "exercise_folder_2":
        ZipFile(SAMPLES / f"{name}.zip").extractall()


def results(ran):
    return [lesson["result"] for lesson in ran.json["folders"][0]["lessons"]]


@pytest.mark.parametrize("option", ["", "--course teacher"])
@pytest.mark.parametrize("folder, result", [("started", "not-started"), ("solved", "pass")])
def test_a_folder_of_a_teachers_course_is_marked(zurg, option, folder, result):
    assert results(zurg(f"learn check {folder} {option} --json --timeout 60")) == [result] * 2


@pytest.mark.parametrize(
    "right, wrong, message",
    [
        ("leo(3, across)", "leo(2, across)", "extra answer: x = Point(x=2, y=-1)"),
        ("diffo(rest, [])", "diffo(rest, 0), diffo(rest, [])", "ConsPair(back('Buzz'), 0)"),
        (", boxedo(inner)]", ", eq(inner, Fraction(1, 2))]", "missing answer: x = Box(holds=Box("),
        ("leo(3, across)", "__import__('zurg_logic').escapeo", "may not use escapeo"),
    ],
)
def test_the_stored_answers_still_catch_a_wrong_one(zurg, right, wrong, message):
    file = Path("solved/02_records.py")
    file.write_text(file.read_text().replace(right, wrong))
    assert message in zurg("learn check solved 2 --timeout 60").out


def test_a_stored_folder_has_its_hints_starters_and_helpers(zurg):
    assert "Leave open" in zurg("learn hint records --more --course solved").out
    zurg("learn start again --course solved")
    again, started = (
        {f.name: f.read_text() for f in Path(x).iterdir()} for x in ("again", "started")
    )
    assert again == started


def test_a_folder_of_the_further_course_finds_its_lessons(zurg):
    assert "Left 10 files untouched" in zurg("learn start further").out
    assert "10  quine" in zurg("learn list --course ./further").out


def test_a_teachers_course_gives_the_handout_that_it_gave_then(zurg):
    assert "Ready: 2 of 2" in zurg("learn verify teacher --timeout 60").out
    now, then = for_students(find_course("teacher")), find_course("started")
    assert [(x.file, x.title, x.starter, x.hints) for x in now.lessons] == [
        (x.file, x.title, x.starter, x.hints) for x in then.lessons
    ]
    assert now.helpers == then.helpers and list(now.helpers) == ["shapes.py"]

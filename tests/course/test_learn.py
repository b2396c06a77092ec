"""`zurg learn`, and what a student's file cannot do to it."""

import csv
import json
import multiprocessing
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from zurg_logic.cli.app import run
from zurg_logic.course import isolation
from zurg_logic.course.catalogue import find_course

LESSONS = find_course("first").lessons
FIRST, SECOND = LESSONS[:2]


@pytest.fixture
def learn(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        code = run(["learn", *arguments])
        return code, *capfd.readouterr()

    return command


def hand_in(folder, lesson, text):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, lesson.file).write_text(text, "utf-8")


def test_learn_alone_lists_the_lessons(learn):
    code, out, _ = learn()
    assert (code, out, "") == learn("list")
    assert code == 0 and " 4  recursion    Recursion, and why it needs a delay\n" in out
    assert out.endswith("zurg learn list --course further\n")
    assert "10  quine " in learn("list", "--course", "further")[1]


def test_start_fills_gaps_and_never_overwrites(learn):
    code, out, _ = learn("start", "my work/week 1")
    assert code == 0 and 'zurg learn check "my work/week 1"' in out
    folder = Path("my work/week 1")
    assert {f.name: f.read_text() for f in folder.iterdir()} == {x.file: x.starter for x in LESSONS}
    (folder / FIRST.file).write_text("mine")
    (folder / SECOND.file).unlink()
    code, out, _ = learn("start", str(folder))
    assert code == 0 and "Wrote 1 lesson " in out and "Left 10 files untouched" in out
    assert (folder / FIRST.file).read_text() == "mine"
    assert (folder / SECOND.file).read_text() == SECOND.starter


def test_a_new_folder_is_not_started(learn):
    learn("start", ".")
    code, out, _ = learn("check")
    assert code == 1 and out.count("not started") == 11
    assert out.endswith("Passed 0 of 11.\nNext: 01_unification.py. For a hint: zurg learn hint 1\n")


@pytest.mark.parametrize(
    "arguments", [["ann", "1"], ["ann", "--lesson", "Unification"], ["ann/01_unification.py"]]
)
def test_one_lesson(learn, arguments):
    hand_in("ann", FIRST, FIRST.solved)
    assert learn("check", *arguments) == (0, " 1  unification  passes\n\nPassed 1 of 1.\n", "")


def test_a_wrong_answer_is_shown_with_the_question(learn):
    hand_in(".", SECOND, SECOND.solved + "childo = Facts('c', [('Cy', 'Ann'), ('Cy', '\\x1b[2J')])")
    code, out, _ = learn("check", "2")
    assert code == 1
    assert re.sub(r"'(Ann|Dee)' \| .*", "'Ann'", out).splitlines()[:3] == [
        " 2  facts        fails",
        '      asked: childo("Cy", x)',
        "      fault: extra answer: x = '\\x1b[2J'; expected x = 'Ann'",
    ]


def test_a_teacher_marks_many_folders(learn):
    hand_in("ann", FIRST, FIRST.solved)
    hand_in("bob", FIRST, FIRST.solved.replace("(second, first)", "(first, second)"))
    Path("cy").mkdir()
    code, out, err = learn("check", "ann", "bob", "cy", "--lesson", "1", "--json")
    report = json.loads(out)
    assert (code, err, report["status"]) == (1, "", "none")
    ann, bob, cy = report["folders"]
    assert (ann["status"], ann["passed"], cy["lessons"][0]["result"]) == ("ok", 1, "no-file")
    assert bob == {
        "folder": "bob",
        "status": "none",
        "passed": 0,
        "total": 1,
        "lessons": [
            {
                "number": 1,
                "name": "unification",
                "file": "01_unification.py",
                "result": "extra",
                "message": "extra answer: x = (1, 2); expected x = (2, 1)",
                "query": "swapo((1, 2), x)",
                "facts": None,
                "advice": None,
                "why": [],
            }
        ],
    }
    heading, *rows = learn("check", "ann", "cy", "1", "2")[1].splitlines()
    assert heading == "folder  passed  not yet"
    assert sorted(rows) == ["ann     1 of 2  2", "cy      0 of 2  1 2"]


@pytest.mark.parametrize(
    "ending, result, words",
    [
        ("print('{é' * 100_000); import os; os.write(1, b'{'); os.write(2, b'}')", "pass", ""),
        ("import threading; threading.Thread(target=threading.Event().wait).start()", "pass", ""),
        ("import helper", "pass", ""),
        ("input()", "error", "Move input() and exit()"),
        ("import sys; sys.exit(0)", "error", "Move input() and exit()"),
        ("import os; os._exit(0)", "error", "Python stopped in the middle"),
        pytest.param(
            "hog = [bytes(10**8) for _ in range(30)]",
            "error",
            "It ran out of memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux"),
        ),
    ],
)
def test_a_file_cannot_disturb_the_checker(learn, ending, result, words):
    hand_in("ann", FIRST, FIRST.solved + ending)
    Path("ann/helper.py").touch()
    Path("ann/kanren.py").write_text("raise SystemExit")
    code, out, err = learn("check", "ann", "1", "--json", "--timeout", "60")
    (lesson,) = json.loads(out)["folders"][0]["lessons"]
    assert (code, err, lesson["result"]) == (int(result != "pass"), "", result)
    assert words in (lesson["message"] or "")
    assert len(list(Path("ann").iterdir())) == 3


def test_a_loop_is_cut_off_and_says_where(learn):
    hand_in("ann", FIRST, FIRST.solved + "def swapo(p, q):\n    while True: pass")
    hand_in("bob", FIRST, FIRST.solved + "while True: pass")
    code, out, _ = learn("check", "ann", "bob", "1", "--json", "--timeout", "2")
    report = json.loads(out)
    ann, bob = (folder["lessons"][0] for folder in report["folders"])
    assert (code, report["status"], ann["result"], bob["result"]) == (
        1,
        "cut-off",
        *["timeout"] * 2,
    )
    assert ann["query"] == "swapo((1, 2), x)" and ann["advice"] is None
    assert bob["message"] == "loading 01_unification.py did not end within 2 s"


@pytest.mark.parametrize("name", ["3", "03", "and-or", "AND_OR", " And/Or ", "03_and_or.py"])
def test_a_lesson_by_number_or_name(learn, name):
    code, out, _ = learn("solution", name)
    assert code == 0 and out.startswith("def siblingo") and "diffo(a, b))" in out


def test_hints_come_one_at_a_time(learn):
    first, second = FIRST.hints
    out = learn("hint", "1")[1]
    assert first in out and second not in out and "zurg learn hint 1 --more" in out
    out = learn("hint", "1", "--more")[1]
    assert second in out and "zurg learn solution 1" in out


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["hint", "recursoin"], "did you mean recursion?"),
        (["solution", "12"], "they run from 1 to 11"),
        (["solution", "0"], "they run from 1 to 11"),
        (["hint"], "LESSON"),
        (["start", "notes.txt"], "notes.txt is a file"),
        (["start", "notes.txt/course"], "cannot write the lessons to notes.txt/course"),
        (["check"], "zurg learn start DIR"),
        (["check", "nowhere", "--json"], "there is no folder nowhere"),
        (["check", "2025-ann"], "there is no folder 2025-ann"),
        (["check", "1-ann"], "there is no folder 1-ann"),
        (["check", "notes.txt"], "notes.txt is not a folder"),
        (["check", "--lesson", "fact"], "did you mean facts?"),
        (["check", "class/*/"], "no folder matches class/*/"),
        (["check", "--csv", "notes.txt"], "notes.txt exists and is not a .csv file"),
        (["check", "--csv", "."], ". is a folder"),
        (["check", "--csv", "nowhere/marks.csv"], "there is no folder nowhere"),
        (["list", "--course", "nowhere"], "there is no course nowhere"),
        (["verify", "."], "there are no lessons in ."),
        (["check", "--timeout", "0"], "above zero"),
        (["check", "--timeout", "nan"], "above zero"),
    ],
)
def test_bad_input_gets_one_line(learn, arguments, words):
    Path("notes.txt").write_text("mine")
    code, out, err = learn(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1) and words in err


@pytest.mark.slow
def test_a_slow_student_holds_up_no_other_row(learn, monkeypatch):
    monkeypatch.setattr("zurg_logic.course.isolation._cores", lambda: 2)
    hand_in("ann", FIRST, FIRST.solved + "import time; time.sleep(60)")
    hand_in("bob", FIRST, FIRST.solved)
    rows = learn("check", "ann", "bob", "1", "--timeout", "3")[1].splitlines()[1:]
    assert rows == ["bob     1 of 1", "ann     0 of 1  1 (cut off)"]


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_one_students_global_state_never_reaches_another(learn, monkeypatch, method):
    monkeypatch.setattr("zurg_logic.course.isolation._START_METHOD", method)
    monkeypatch.setattr("zurg_logic.course.isolation._cores", lambda: 1)
    hand_in("ann", FIRST, "import kanren, os\nkanren.eq = None\nos.chdir('..')\n" + FIRST.solved)
    hand_in("bob", FIRST, FIRST.solved + "import os; os.kill(os.getpid(), 9)")
    hand_in("cy", FIRST, FIRST.solved)
    report = json.loads(learn("check", "ann", "bob", "cy", "1", "--json", "--timeout", "60")[1])
    assert [each["lessons"][0]["result"] for each in report["folders"]] == ["error"] * 2 + ["pass"]


@pytest.mark.parametrize(
    "system, method", [("linux", "fork"), ("darwin", "spawn"), ("win32", "spawn")]
)
def test_marking_forks_only_where_that_is_safe(monkeypatch, system, method):
    monkeypatch.setattr(sys, "platform", system)
    names = runpy.run_path(isolation.__file__, run_name="zurg_logic.course.copy")
    assert names["_START_METHOD"] == method


def test_a_new_python_does_not_start_with_a_students_file(learn, monkeypatch):
    monkeypatch.setattr(isolation, "_START_METHOD", "spawn")
    hand_in(".", FIRST, FIRST.solved)
    Path("signal.py").write_text("raise SystemExit")
    assert learn("check", "1", "--timeout", "60")[0] == 0


def test_wildcards_are_expanded_where_the_shell_does_not(learn):
    Path("class").mkdir()
    for name in "bob", "ann", "[cy]":
        hand_in(f"class/{name}", FIRST, FIRST.starter)
    Path("class/notes.txt").touch()
    for typed, names in ("class/*/", ["[cy]", "ann", "bob"]), ("class/[cy]", ["[cy]"]):
        report = json.loads(learn("check", typed, "--json")[1])
        assert [Path(each["folder"]).name for each in report["folders"]] == names


def test_the_spreadsheet_has_a_row_for_each_student_and_names_stay_text(learn):
    cells = {"Zoë, A": "Zoë, A", "=1+1": "'=1+1", "@x": "'@x", "007": "'007", "1-2": "'1-2"}
    cells |= {"20417": "20417", "a;=1+1": "a;'=1+1"}
    for name in cells:
        hand_in(name, FIRST, FIRST.solved)
    assert learn("check", *cells, "--lesson", "1", "--lesson", "2", "--csv", "marks.csv")[0] == 1
    text = Path("marks.csv").read_text("utf-8")
    assert list(csv.reader(text.splitlines())) == [
        ["\ufefffolder", "passed", "total", "01_unification", "02_facts"],
        *([cell, "1", "2", "pass", "no-file"] for cell in cells.values()),
    ]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs ulimit")
@pytest.mark.parametrize("command", ["start ann", "new mine", "check ann --csv marks.csv"])
def test_a_write_that_fails_leaves_everything_as_it_was(learn, command):
    hand_in("ann", SECOND, SECOND.starter)
    Path("marks.csv").write_text("last week's")
    line = f"ulimit -f 0; '{sys.executable}' -B -m zurg_logic learn {command}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "cannot write" in done.stderr
    files = {file.name: file.read_text() for file in Path().rglob("*") if file.is_file()}
    assert files == {SECOND.file: SECOND.starter, "marks.csv": "last week's"}


def test_other_commands_do_not_load_the_course():
    code = "import sys, zurg_logic.cli.app; print('zurg_logic.course' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

"""A course that a teacher writes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from zurg_logic.course import catalogue
from zurg_logic.course.answer_key import exam_for
from zurg_logic.course.catalogue import SAMPLE, find_course
from zurg_logic.course.examiner import examine, untried
from zurg_logic.course.folders import start_course
from zurg_logic.course.handout import for_students

ROUTES = SAMPLE.read_text("utf-8")
RECURSION = "[roado(start, via), routeo(via, end)]"
WHOLE = f"via = var(); return conde([roado(start, end)], {RECURSION})"
TWO_ROADS = "[roado(start, via), roado(via, end)]"

ANYTHING = '''"""Anything"""
from cons import cons
from kanren import conde, eq, lall, membero, var
from tools import ZERO, after
from zurg_logic import diffo, leo, lto, relation

# <solution>
@relation
def bitso(bits):
    bit, rest = var(), var()
    return conde(
        [eq(bits, [])], [eq(bits, cons(bit, rest)), conde([eq(bit, 0)], [eq(bit, 1)]), bitso(rest)]
    )
def twino(pair):
    a, b = var(), var()
    return eq(pair, (a, b, a))
def manyo(n):
    return lall(leo(3, n))
def census(n):
    return {"next": after(n), "all": {n, ZERO}, "none": None}
# </solution>
# <questions>
def questions(exam):
    exam.ask("bitso(x)", first=5)
    exam.ask("twino(x)")
    exam.ask("manyo(x)")
    exam.ask("eq(x, census(after(ZERO)))")
'''


@pytest.fixture
def teach(zurg):
    def write(text=ROUTES, file="01_routes.py", **saving):
        Path("mine").mkdir(exist_ok=True)
        Path("mine", file).write_text(text, **{"encoding": "utf-8"} | saving)

    return write


def hand_in(folder, right="", wrong=""):
    lesson = find_course("mine").lessons[0]
    assert right in lesson.solved
    Path(folder, lesson.file).write_text(lesson.solved.replace(right, wrong), "utf-8")


def test_a_new_course_works_and_is_never_overwritten(zurg, teach):
    assert zurg("learn new mine").code == zurg("learn verify mine").code == 0
    assert "1  routes  Routes" in zurg("learn list --course mine").out
    assert zurg("learn hint routes --course mine").out.startswith("A route is one road")
    assert RECURSION in zurg("learn solution 1 --course mine").out
    teach("my work")
    assert zurg("learn new mine").code == 2
    assert Path("mine/01_routes.py").read_text() == "my work"


def test_students_get_no_solution_and_no_hidden_question(zurg, teach):
    teach()
    teach("secret = 1", "_notes.py")
    teach("ann,11", "marks.csv")
    zurg("learn start ann --course mine")
    assert sorted(file.name for file in Path("ann").iterdir()) == [
        "01_routes.py",
        "zurg-course.json",
    ]
    everything = "".join(file.read_text() for file in Path("ann").iterdir())
    assert [word for word in ("routeo(via", "routeo(0", "(29, 30)") if word in everything] == []
    assert "teacher's folder only" in zurg("learn solution 1 --course ann").err


def test_a_student_needs_no_teachers_folder(zurg, teach, monkeypatch):
    teach()
    zurg("learn start ann --course mine")
    hand_in("ann", RECURSION, TWO_ROADS)
    teachers = zurg("learn check ann --course mine")
    assert teachers.code == 1 and "asked: routeo(0, x)" in teachers.out
    shutil.rmtree("mine")
    monkeypatch.chdir("ann")
    assert zurg("learn check").code == 0
    assert "recursive call last" in zurg("learn hint 1 --more").out
    Path("01_routes.py").unlink()
    assert zurg("learn start .").code == 0 and "not started" in zurg("learn check").out


def test_a_class_is_not_marked_by_the_students_own_copies_unawares(zurg, teach):
    teach()
    for name in "ann", "bob":
        zurg(f"learn start {name} --course mine")
    assert "add --course" in zurg("learn check ann bob").err
    record = json.loads(Path("bob/zurg-course.json").read_text())
    record["lessons"][0]["exam"]["questions"] = []
    Path("bob/zurg-course.json").write_text(json.dumps(record))
    assert "differ in their zurg-course.json" in zurg("learn check ann bob").err
    assert zurg("learn check ann bob --course mine").err == ""


def test_a_later_lesson_joins_a_started_folder(zurg, teach):
    teach()
    zurg("learn start ann --course mine")
    hand_in("ann")
    teach(file="02_more_routes.py")
    assert "Wrote 1 lesson" in zurg("learn start ann --course mine").out
    assert "Passed 1 of 2" in zurg("learn check ann").out


@pytest.fixture
def renew(teach):
    """Hands out a version of a helper, and returns what the student is told."""
    teach()

    def hand_out(text):
        teach(text, "tools.py")
        told = []
        start_course(find_course("mine"), Path("ann"), told.append)
        return told

    return hand_out


def helpers_of_ann():
    return {file.name: file.read_text() for file in Path("ann").glob("tools*")}


def test_a_changed_helper_is_renewed(zurg, teach, renew):
    assert renew("N = 1\n") == []
    Path("ann/tools.py").write_text("N = 1\n", "utf-8-sig", newline="\r\n")
    hand_in("ann")
    teach("N = 2\n", "tools.py")
    assert zurg("learn start ann --course mine").code == 0
    assert helpers_of_ann() == {"tools.py": "N = 2\n"}
    assert RECURSION in Path("ann/01_routes.py").read_text()
    assert renew("N = 3\n") == [f"Updated {Path('ann/tools.py')}."]


def test_a_students_edits_of_a_helper_are_never_lost(renew):
    renew("N = 1\n")
    Path("ann/tools.py").write_text("first")
    assert "differs from the course's" in renew("N = 1\n")[0]
    assert helpers_of_ann() == {"tools.py": "first"}
    assert "tools.mine.py" in renew("N = 2\n")[0]
    Path("ann/tools.py").write_text("second")
    renew("N = 3\n")
    assert helpers_of_ann() == {
        "tools.py": "N = 3\n",
        "tools.mine.py": "first",
        "tools.mine2.py": "second",
    }


def test_a_new_helper_does_not_overwrite_a_students_file_of_that_name(zurg, renew):
    zurg("learn start ann --course mine")
    Path("ann/tools.py").write_bytes(b"\xe9, not UTF-8")
    renew("N = 1\n")
    assert Path("ann/tools.mine.py").read_bytes() == b"\xe9, not UTF-8"
    assert Path("ann/tools.py").read_text() == "N = 1\n"


def test_start_keeps_courses_apart(zurg, teach):
    teach()
    zurg("learn start old")
    assert "holds another course" in zurg("learn start old --course mine").err
    assert "is the teacher's folder" in zurg("learn start mine --course mine").err


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "lessons": [], "helpers": {}}'])
def test_a_damaged_record_gets_one_line(zurg, text):
    Path("zurg-course.json").write_text(text)
    assert "zurg-course.json is not as" in zurg("learn check").err


def test_a_shipped_course_is_only_a_folder(zurg, teach, monkeypatch):
    teach()
    shutil.copytree(catalogue.SHIPPED / "first", "first")
    monkeypatch.setattr(catalogue, "SHIPPED", Path().resolve())
    Path("work").mkdir()
    zurg("learn start work/ann --course mine")
    hand_in("work/ann", RECURSION, TWO_ROADS)
    assert "asked: routeo(0, x)" in zurg("learn check work/ann").out


@pytest.mark.slow
@pytest.mark.parametrize(
    "right, wrong, result",
    [
        ("[eq(bit, 0)], [eq(bit, 1)]", "[eq(bit, 1)], [eq(bit, 0)]", "pass"),
        ("[eq(bit, 0)], [eq(bit, 1)]", "[eq(bit, 0)]", "missing"),
        # The same answers, but every list of 0s up to 60 long comes before the first 1.
        ("[eq(bits, [])], ", "[membero(bits, [[0] * n for n in range(60)])], ", "pass"),
        ("eq(pair, (a, b, a))", "lall(eq(pair, (a, b, a)), diffo(a, b))", "missing"),
        ("leo(3, n)", "lto(2, n), diffo(2, n)", "pass"),
        ("leo(3, n)", "leo(2, n)", "extra"),
        ("leo(3, n)", "leo(4, n)", "missing"),
        ("leo(3, n)", "eq(n, n)", "extra"),
        ("eq(bits, [])", "eq(bits, [0])", "missing"),
        ("(a, b, a)", "(b, a, b)", "pass"),
        ("(a, b, a)", "(a, b, b)", "extra"),
        ('"next": after(n), "all": {n, ZERO}', '"all": {ZERO, n}, "next": n + 1.0', "pass"),
        ("after(n)", "n", "extra"),
    ],
)
def test_endless_relations_unbound_variables_and_functions(zurg, teach, right, wrong, result):
    teach(ANYTHING, "01_anything.py")
    teach("ZERO = 0\ndef after(n): return n + 1\n", "tools.py")
    assert zurg("learn start ann --course mine").code == 0
    hand_in("ann", right, wrong)
    Path("ann/tools.py").write_text("raise SystemExit")  # the course's own copy is the one used
    for course in find_course("mine"), for_students(find_course("mine")), find_course("ann"):
        exam = exam_for(course, course.lessons[0])
        assert examine(exam, course.helpers, Path("ann/01_anything.py")).result == result
    assert "tools" not in sys.modules and not list(Path().rglob("__pycache__"))


def test_only_the_teachers_folder_can_refute_an_answer_of_an_endless_relation(zurg, teach):
    teach(ANYTHING, "01_anything.py")
    teach("ZERO = 0\ndef after(n): return n + 1\n", "tools.py")
    zurg("learn start ann --course mine")
    assert "bitso(rest)" not in Path("ann/zurg-course.json").read_text()
    hand_in("ann", "[eq(bits, [])], ", "[eq(bits, [2])], [eq(bits, [])], ")
    assert "extra answer: x = [2]; expected x = []" in zurg("learn check ann --course mine").out
    assert "Your teacher may ask more" in (own := zurg("learn check ann")).out and own.code == 0


def test_an_answer_that_the_solution_cannot_decide_is_cut_off_and_not_wrong(zurg, teach):
    teach()
    zurg("learn start ann --course mine")
    hand_in("ann", "conde(", "conde([roado(start, 2), roado(3, start), eq(end, 7)], ")
    with Path("ann/01_routes.py").open("a") as file:
        file.write("from kanren import eq")
    ran = zurg("learn check ann --course mine --json --timeout 60")
    (lesson,) = ran.json["folders"][0]["lessons"]
    assert (lesson["result"], lesson["advice"]) == ("timeout", None)
    assert lesson["message"] == "the solution's search for x = 7 did not end"


def test_a_missing_answer_is_shown_with_what_came_and_where_it_failed(zurg, teach):
    teach()
    zurg("learn start ann --course mine")
    hand_in("ann", f", {RECURSION}", "")
    assert zurg("learn check ann").out.splitlines()[3:5] == [
        "      fault: missing answer: x = 'park'; got x = 'shop'",
        "        why: in routeo('home', 'park'), roado('home', 'park') has no answer "
        "(01_routes.py, line 28)",
    ]


def test_the_entry_points_for_a_browser_need_no_process():
    code = "import sys, zurg_logic.course.examiner, zurg_logic.course.catalogue\n"
    code += "print('multiprocessing' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    "right, wrong, words",
    [
        ("    via = var()\n", "", "solution fails\n      fault: "),
        ("    # </solution>", "", "expected # </solution>, not # <hints>"),
        ("# <solution>", "# <solutions>", "line 25: expected # <solution> or"),
        ("# <questions>", "", "each line of the hints starts with #"),
        ("# Exercise", "def questions(exam): pass", "and not above"),
        ("def questions", "def quiz", "write `def questions(exam):`"),
        ("routeo(0, x)", "routeo(0, x", "the goals are not Python"),
        ("routeo(0, x)", "len([x])", "len must return a goal"),
        ('"roado": circle', '"road": circle', "facts for road, but there is no such table"),
        ("first=3", "first=0", "first must be a whole number"),
        ("'routeo(x, \"home\")'", "'membero(x, [object()])'", "make it a dataclass"),
        ('forbid("Paths")', 'forbid("conde")', "may not use conde"),
        ("    # <solution>\n", f"    {WHOLE}\n    # <solution>\n", "starter passes, but should"),
    ],
)
def test_verify_names_what_is_wrong(zurg, teach, right, wrong, words):
    assert ROUTES.count(right) == 1
    teach(ROUTES.replace(right, wrong))
    ran = zurg("learn verify mine")
    assert ran.code in (1, 2) and words in ran.out + ran.err


def test_a_faulty_solution_is_never_a_students_mark(zurg, teach):
    teach()
    zurg("learn start ann --course mine")
    hand_in("ann")
    teach(ROUTES.replace("    via = var()\n", ""))
    ran = zurg("learn check ann --course mine")
    assert (ran.code, ran.out) == (2, "") and "lesson 1 is faulty" in ran.err


def test_a_misnamed_lesson_is_not_handed_out_as_a_helper(zurg, teach):
    teach()
    teach(file="lesson2.py")
    assert "lesson2.py looks like a lesson" in zurg("learn start ann --course mine").err


@pytest.mark.parametrize(
    "opening", ["'''Lesson 1. Routes\n\nText.'''", '# Not """this"""\n\n"""Routes\n\nText."""']
)
def test_a_title_is_read_from_any_docstring(zurg, opening):
    code = ROUTES.split('"""', 2)[2]
    Path("mine").mkdir()
    Path("mine/01_lesson.py").write_text(opening + code, "utf-8")
    assert "Routes" in zurg("learn list --course mine").out
    (lesson,) = find_course("mine").lessons
    Path("old.py").write_text(lesson.starter.replace("Text.", "Earlier words."), "utf-8")
    assert untried(lesson, Path("old.py")).result == "not-started"


def test_a_lesson_reads_the_same_as_people_save_it(teach):
    teach()
    plain = vars(find_course("mine").lessons[0])
    teach(ROUTES.replace("# <", "#<").replace(">\n", "> \n"), encoding="utf-8-sig", newline="\r\n")
    assert vars(find_course("mine").lessons[0]) == plain

"""The Python side of the page, run here without a browser."""

import ast
import json
import re
import sys
from functools import partial
from pathlib import Path

import pytest

import zurg_logic
from zurg_logic.course.catalogue import SAMPLE, find_course, shipped_names
from zurg_logic.course.docstrings import title_and_text
from zurg_logic.course.handout import to_json
from zurg_logic.playground.messages import for_the_page
from zurg_logic.playground.session import Session
from zurg_logic.playground.shelves import course_shelf, examples

EXAMPLES = {entry["file"]: entry for entry in examples()["entries"]}
ZURG = EXAMPLES["zurg.py"]["starter"]
ENDLESS = """
from kanren import conde, eq, var
from zurg_logic import relation

@relation
def longo(x):
    y = var()
    return conde([eq(x, 0)], [longo((y, x))])
"""


@pytest.fixture
def send(tmp_path, monkeypatch):
    """Gives the results of a request. Stop is pressed as soon as a search looks for it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", sys.stdin)  # the session replaces these two
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    results = []

    def request(command=None, text="", source=ZURG, file="zurg.py", **more):
        asked = {"command": command, "text": text, "source": source, "file": file}
        results.clear()
        session.obey(json.dumps(asked | more if command else more))
        return [json.loads(result) for result in results]

    session = Session(str(tmp_path), results.append, lambda: request.stops)
    request.stops = False
    return request


def said(results):
    return [result.get("text") or result.get("lines") or result["status"] for result in results]


def test_answers_come_one_at_a_time_and_a_trace_does_not_disturb_them(send):
    goals = "escapeo([_, second, *_], _)"
    assert said(send("query", goals)) == ["second = back(Buzz)", "more"]
    assert "<title>escapeo([_, second" in send("trace", goals, answers=1)[0]["html"]
    assert said(send(more=10)) == ["second = back(Woody)", "done"]


def test_answers_follow_the_rules_as_edited(send):
    assert "across in 60 minutes" in send("solve")[0]["words"]
    quickest = ZURG.replace("combineo(maxo", "combineo(lambda first, _, both: eq(first, both)")
    assert "across in 25 minutes" in send("solve", source=quickest)[0]["words"]


def test_a_trace_shows_the_source_as_edited(send):
    for word in "eq(x, 0)", "eq(x, 7)":
        source = ENDLESS.replace("eq(x, 0)", word)
        assert f"conde([{word}]" in send("trace", "longo(x)", source, answers=1)[0]["html"]


def test_limit_and_toys(send):
    rows = send("ask", "back(who)", limit="80")[0]["rows"]
    assert [(*row["cells"], row["verdict"], row["plans"]) for row in rows] == [
        ("Buzz", "may", "26"),
        ("Woody", "may", "20"),
        ("Rex", "may", "6"),
        ("Hamm", "never", "0"),
    ]
    assert "with it the best is 90" in rows[3]["because"] and "back(Hamm)" in rows[3]["otherwise"]
    assert "17 minutes" in send("solve", toys="1,2,5,10")[0]["words"]
    for command in "solve", "ask":
        no_plan = [["No plan exists within 59 minutes. The best takes 60."], "done"]
        assert said(send(command, "back(who)", limit="59")) == no_plan


@pytest.mark.parametrize(
    ("typed", "toys"),
    [
        ("hamm=30", "Buzz 5, Woody 10, Rex 20, Hamm 30"),
        ("Jessie=8", "Buzz 5, Woody 10, Rex 20, Hamm 25, Jessie 8"),
        ("Bo=2, Rex=1.5", "Buzz 5, Woody 10, Rex 1.5, Hamm 25, Bo 2"),
        ("Ann=1,Bob=2", "Ann 1, Bob 2"),
        ("Only Buzz=5,Rex=2", "Buzz 5, Rex 2"),
    ],
)
def test_toys_change_the_puzzles_own_or_take_their_place(send, typed, toys):
    left, _ = send("play", toys=typed)[0]["banks"]
    assert ", ".join(f"{toy['name']} {toy['pace']}" for toy in left["toys"]) == toys


def test_a_clause_file_in_each_command(send):
    frog = partial(send, source=EXAMPLES["frog.zurg"]["starter"], file="frog.zurg")
    assert frog("solve")[0]["steps"][-1]["total"] == "9"
    assert "13 plans" in frog("ask", "Hop(n)", limit="15")[0]["sentence"]
    position = frog("play", moves=["Hop(3)"], limit="15")[0]
    assert position["story"].startswith("A frog hops")
    assert [choice["move"] for choice in position["choices"]] == ["Hop(2)", "Hop(3)"]
    assert "def stepo(" in said(frog("python"))[0]
    line = "from kanren import run, var; x = var(); run(0, x, costo(Hop(3), x))"
    assert said(frog("python", line))[0] == "(9,)"


def test_a_refused_move_changes_nothing_and_names_no_flag(send):
    position, refusal, _ = send("play", moves=["forward(Buzz, Rex)", "back(Buzz, Rex)"])
    assert [step["move"] for step in position["steps"]] == ["start", "forward(Buzz, Rex)"]
    assert refusal["lines"][0].endswith("only one toy comes back.")


def test_a_program_has_the_files_of_its_request_and_no_others(send):
    for n in 1, 2:
        results = send("python", "n", "from other import n", files={"other.py": f"n = {n}"})
        assert said(results)[0] == str(n)
    assert "No module named 'other'" in said(send("python", "n", "from other import n"))[0]
    results = send("query", "n == 1", "import other", files={"other.py": "\n1 / 0"})
    assert said(results)[0].startswith("other.py, line 2: ZeroDivisionError")


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("nothing", "In the line that you typed: NameError"),
        ("1 +", "In the line that you typed: SyntaxError"),
        ("run(0, x, x == 1)", "In the line that you typed: "),
        ("run(0, x, eq(x, 1) or eq(x, 2))", "In the line that you typed: `and`, `or`"),
        ("run(0, x, eq(x, 1) and eq(x, 2))", "In the line that you typed: `and`, `or`"),
        ("broken()", "zurg.py, line 4: ZeroDivisionError"),
    ],
)
def test_a_fault_is_blamed_on_the_typed_line_or_the_file_that_has_it(send, line, place):
    source = "from kanren import eq, var\nfrom zurg_logic import run\nx = var()\n"
    assert said(send("python", line, f"{source}def broken(): 1 / 0"))[0].startswith(place)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"source": "x = 1\ndef f(:\n"}, "zurg.py, line 2: SyntaxError"),
        ({"source": "x = 1\n\nx = y\n"}, "zurg.py, line 3: NameError"),
        ({"source": "input()\n"}, "zurg.py, line 1: OSError: there is no input here"),
        ({"source": "import sys\nsys.stdin.read()\n"}, "there is no input here"),
        ({"source": "raise SystemExit(3)", "command": "python", "text": ""}, "with sys.exit(3)"),
        ({"source": "raise SystemExit", "command": "python", "text": "1"}, "line 1: SystemExit"),
        ({"source": "raise SystemExit\n"}, "zurg.py, line 1: SystemExit"),
        ({"source": "x = 1\n", "command": "solve"}, "put your question with Query"),
        ({"source": "x = 1\n", "command": "ask"}, "put your question with Query"),
        ({"text": "costo(move"}, "never closed"),
        ({"limit": "soon"}, "limit"),
        ({"source": EXAMPLES["jugs.py"]["starter"], "toys": "1,2"}, "Toys is about toys"),
    ],
)
def test_a_fault_is_one_message(send, request_, message):
    (end,) = send(**{"command": "query", "text": "eq(x, 1)"} | request_)
    assert end["status"] == "error"
    assert message in end["text"]


def test_a_program_may_end_itself(send):
    source = "import sys\nif __name__ == '__main__':\n    sys.exit(0)\n    print('late')"
    assert said(send("python", source=source)) == ["done"]
    assert said(send("python", "sys.exit()", source)) == ["done"]


def test_exit_does_not_spoil_the_next_request(send):
    assert said(send("python", "exit()")) == ["done"]
    assert "Return the number of items" in "".join(said(send("python", "help(len)")))


FLAG = re.compile(r"(?<![\w-])(?<!pip install )--[a-z]{2}|\(-n\)")
MANY_FAILURES = (
    """
from kanren import conde, eq
from zurg_logic import relation

@relation
def fewo(x):
    return conde(
"""
    + "".join(f"        [eq(x, {n})],\n" for n in range(60))
    + "    )"
)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"command": "solve", "toys": "A=1,B=?"}, 'ask for it: Query "escapeo'),
        ({"command": "query", "text": "escapeo(_, _)", "toys": "A=?", "limit": "best"}, "Limit 60"),
        ({"command": "why", "text": "fewo(-1)", "source": MANY_FAILURES}, " more"),
    ],
)
def test_advice_is_in_the_pages_terms(send, request_, words):
    text = " ".join(" ".join(r.get("lines", [r.get("text", "")])) for r in send(**request_))
    assert words in text
    assert not FLAG.search(text)


def test_a_trace_that_is_cut_off_names_no_flag(send):
    html = send("trace", "lengtho(x, 10000000)")[0]["html"]
    assert "a table grew past" in html
    assert "--max-table" not in html


def test_no_message_below_the_command_line_keeps_a_flag():
    package = Path(zurg_logic.__file__).parent
    advice = []
    for file in package.rglob("*.py"):
        if {"cli", "playground", "lessons"}.isdisjoint(file.relative_to(package).parts):
            nodes = list(ast.walk(ast.parse(file.read_bytes())))
            docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
            texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
            advice += [text for text in texts if isinstance(text, str) and FLAG.search(text)]
    assert advice
    assert [text for text in advice if FLAG.search(for_the_page(f"It failed. {text}"))] == []


def test_a_users_own_words_may_look_like_flags(send):
    assert said(send("query", "eq(x, 'a. b --depth')"))[0] == "x = 'a. b --depth'"
    assert "eq('--depth', 1)" in str(send("why", "eq('--depth', 1)"))


def test_a_stopped_search_is_cut_off_and_not_finished(send):
    send.stops = True
    assert said(send("query", "longo(x)", ENDLESS)) == ["x = 0", "more"]
    assert send(more=1) == [{"kind": "end", "status": "cut-off", "text": "you stopped it"}]


def test_lines_of_python_share_their_names(send):
    assert said(send("python", source="print(__name__)")) == ["__main__", "\n", "done"]
    send("python", ">>> y = x + 1", "x = 1")
    assert said(send("python", "y * 21", "x = 1"))[0] == "42"


def test_a_flood_of_printing_is_cut_short_and_says_so(send):
    *printed, _ = said(send("python", source="for n in range(10**5): print('x' * 99)"))
    assert len("".join(printed)) < 21_000
    assert printed[-1].endswith("is left out.)")


@pytest.mark.parametrize("entry", EXAMPLES.values(), ids=list(EXAMPLES))
@pytest.mark.slow
def test_every_example_offers_something_that_runs(send, entry):
    for prompt in entry["suggestions"] or [{"command": "python"}]:
        *results, end = send(source=entry["starter"], file=entry["file"], **prompt)
        assert results and end["status"] in ("more", "done"), end


@pytest.mark.parametrize(
    "opening",
    [
        '"""Lesson 1. Routes\n\nText."""',
        '# By me, with """\n\n"""Routes\n\nText."""',
        "r'''\n    Routes\n\n    Text.\n'''",
    ],
)
def test_a_lessons_text_is_its_docstring(opening):
    title, text = title_and_text(f'{opening}\ndef f():\n    """Not this."""\n    return conde(___,')
    assert (title, text.strip()) == ("Routes", "Text.")


def test_a_lessons_text_is_markdown_without_html(tmp_path):
    markdown = "Steps:\n- *one*\n- <b>two</b> [x](javascript:alert(1))\n\nA relation can"
    lesson = SAMPLE.read_text("utf-8").replace("A relation can", markdown)
    (tmp_path / "01_routes.py").write_text(lesson, "utf-8")
    shelf, _ = course_shelf(find_course(str(tmp_path)), "mine")
    html = shelf["entries"][0]["lesson"]["html"]
    assert "<li><em>one</em></li>\n<li>&lt;b&gt;two&lt;/b&gt; [x](javascript" in html


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_names())
def test_every_lesson_can_be_passed(send, tmp_path, name):
    shelf, checked = course_shelf(course := find_course(name), name)
    (tmp_path / f"{name}.json").write_text(json.dumps(to_json(checked)))
    for lesson, entry in zip(course.lessons, shelf["entries"], strict=True):
        for source, result in (lesson.starter, "not-started"), (lesson.solved, "pass"):
            *_, mark, _ = send("check", "", source, lesson.file, course=name)
            assert mark["mark"]["result"] == result, (lesson.file, mark)
        for prompt in entry["suggestions"]:
            end = send(source=lesson.solved, file=lesson.file, course=name, **prompt)[-1]
            assert end["status"] in ("more", "done"), (lesson.file, end)

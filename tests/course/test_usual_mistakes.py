"""Each usual mistake gets one line, with its place and what to do: in the checker and --load."""

import re
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from zurg_logic.cli.app import run as zurg
from zurg_logic.course.answer_key import exam_for
from zurg_logic.course.catalogue import find_course
from zurg_logic.course.examiner import examine

FIRST = find_course("first")
LESSONS = FIRST.lessons
FILE = Path("mine.py")
START = """from kanren import conde, eq, lall, var
from zurg_logic import relation, tabled
"""
RULE = "def swapo(p, q):\n    "  # on line 3, or on line 4 if it has a decorator

ERRORS = {
    "syntax": (f"{RULE}return lall(eq(p, q)", "line 4: SyntaxError: '(' was never closed"),
    "indent": (f"{RULE}a = 1\n  return a", "line 5: IndentationError"),
    "wrong package": ("from kanren import diffo", "line 3: ImportError", "rest from zurg_logic"),
    "no such package": ("import minikanren", "line 3: ModuleNotFoundError", "come from kanren"),
    "no variable": (f"{RULE}return eq(p, a)", "line 4: NameError", "Make it with var()"),
    "not imported": (f"{RULE}return diffo(p, q)", "line 4: NameError", "Import it"),
    "conde, no lists": (f"{RULE}return conde(eq(p, 1), eq(q, 2))", "line 4: conde takes one list"),
    "conde, one list short": (f"{RULE}return conde([eq(p, 1)], eq(q, 2))", "line 4: conde takes"),
    "conde, lists in a list": (f"{RULE}return conde([[eq(p, 1)], [eq(q, 2)]])", "line 4: conde"),
    "!= in lall": (f"{RULE}return lall(eq(p, p), q != 1)", "line 4: a comparison", "diffo(a, b)"),
    "== in conde": (f"{RULE}return conde([q == 1])", "line 4: a comparison", "eq(a, b)"),
    "== returned": (f"{RULE}return p == q", "line 4: a comparison"),
    "!= returned, delayed": (f"@relation\n{RULE}return p != q", "line 5: a comparison"),
    "not": (f"{RULE}return lall(not eq(p, q))", "line 4: `and`, `or`, `not` and `if`"),
    "<": (f"{RULE}return lall(q < 3)", "line 4: TypeError", "lto(a, b)"),
    "+": (f"{RULE}return eq(p, q + 1)", "line 4: TypeError", "pluso(a, b, sum)"),
    "indexing": (f"{RULE}return eq(p, q[0])", "line 4: TypeError", "take it apart with eq"),
    "goals with commas": (f"{RULE}return lall(eq(p, p), (eq(q, 1), eq(q, 1)))", "lall(a, b)"),
    "a list returned": (f"@relation\n{RULE}return [eq(p, q), eq(q, p)]", "with lall(a, b)"),
    "no return": (f"{RULE}eq(p, q)", "line 4: swapo must return a goal"),
    "no return, assigned": (f"{RULE}goal = eq(p, q)", "line 4: swapo must return a goal"),
    "no return on one path": (
        f"def othero(p):\n    goal = eq(p, 1)\n{RULE}if p is q:\n        return eq(p, q)",
        "line 7: swapo must return a goal",
    ),
    "and": (f"{RULE}return eq(p, p) and eq(q, 1)", "line 4: `and`, `or`", "lall(a, b)"),
    "if, outside any rule": ("if eq(1, 2):\n    pass", "line 3: `and`, `or`, `not` and `if`"),
    "dropped": (f"{RULE}eq(p, q)\n    return eq(p, p)", "line 4: this goal is made and then"),
    "dropped, in a rule that is tried at once": (
        f"@relation\n{RULE}eq(p, q)\n    return eq(p, p)\ngoal = swapo(1, 2)",
        "mine.py, line 5: this goal is made and then",
    ),
    "no comma": (f"{RULE}return lall(eq(p, q) eq(q, p))", "line 4: SyntaxError", "a comma?"),
    "no return, delayed": (f"@relation\n{RULE}eq(p, q)", "line 5: swapo must return"),
    "no return, tabled": (f"@tabled\n{RULE}goal = eq(p, q)", "line 5: swapo must return"),
    "no return in a helper": (
        f"{RULE}return lall(eq(p, p), sameo(p, q))\ndef sameo(a, b):\n    eq(a, b)",
        "line 6: sameo must return",
    ),
    "no delay": (
        f"{RULE}return conde([eq(p, q)], [swapo(q, p)])",
        "line 4: swapo calls itself with no delay: put @relation",
    ),
    "no delay in a helper": (
        f"@relation\n{RULE}return sameo(p, q)\ndef sameo(a, b):\n    return lall(sameo(b, a))",
        "line 7: sameo calls itself with no delay",
    ),
    "exit": ("raise SystemExit(0)", "line 3: SystemExit", "under `if __name__"),
    "any other": (f"{RULE}raise ValueError('two\\nlines')", "line 4: ValueError: two lines"),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def marked(source, encoding="utf-8"):
    FILE.write_text(START + source, encoding)
    return asdict(examine(exam_for(FIRST, LESSONS[0]), {}, FILE))


@pytest.mark.parametrize("name", ERRORS)
def test_the_checker_names_the_mistake(name):
    source, *words = ERRORS[name]
    report = marked(source)
    assert report["result"] == "error"
    assert report["message"].startswith("mine.py") and "\n" not in report["message"]
    assert all(word in report["message"] for word in words), report["message"]


@pytest.mark.parametrize("name", ERRORS)
def test_load_names_the_mistake(name, capsys):
    source, *words = ERRORS[name]
    FILE.write_text(START + source)
    assert zurg(["query", "--load", "mine.py", "swapo([1, 2], x)"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert all(word in line for word in words), line


def test_line_1_has_no_line_before(zurg):
    FILE.write_text("x = = 1")
    assert zurg("query --load mine.py eq(x,1)").err.endswith("invalid syntax. Mend it\n")


@pytest.mark.parametrize(
    "line, ending",
    [
        ("x = = 1", "invalid syntax. Mend it or the line before"),
        ("  x = 1", "unexpected indent. Mend it or the line before"),
        ("x = lall(eq(1, 1) eq(2, 2))", "Perhaps you forgot a comma?"),
        ("if x", "expected ':'"),
        ("x = (", "'(' was never closed"),
        ("print 1", "Did you mean print(...)?"),
    ],
)
def test_only_a_vague_syntax_error_is_told_to_mend_it(zurg, line, ending):
    FILE.write_text(f"{START}{line}\n")
    assert zurg("query --load mine.py eq(x,1)").err.endswith(f"{ending}\n")


ONE_PATH = {
    "if": "if p == 1:\n        return eq(p, p)",
    "else": "if p == 1:\n        return eq(p, p)\n    else:\n        p += 1",
    "try": "try:\n        return eq(p, {}[p])\n    except KeyError:\n        pass",
    "with": "with memoryview(b''):\n        if p == 1:\n            return eq(p, p)",
    "match": "match p:\n        case 1:\n            return eq(p, p)",
    "while": "while p == 1:\n        return eq(p, p)",
    "break": "while True:\n        if p == 0:\n            break\n        return eq(p, p)",
    "bare": "if p == 0: return\n    return eq(p, p)",
    "choice": "return eq(p, p) if p == 1 else None",
    "no call": "if p == 1:\n        return p",
}
INNOCENT = """
def wholeo(p):
    match p:
        case 1:
            return eq(p, 1)
        case _:
            try:
                return eq(p, 2)
            finally:
                pass
def main():
    print(wholeo(1))
"""


@pytest.mark.parametrize("body", ONE_PATH.values(), ids=ONE_PATH)
@pytest.mark.parametrize("use", ["helper(p)", "lall(eq(p, p), helper(p))"])
def test_a_return_that_is_missing_on_one_path(zurg, body, use):
    rule = f"@relation\ndef ruleo(p):\n    return {use}"
    FILE.write_text(f"{START}def helper(p):\n    {body}{INNOCENT}{rule}")
    said = zurg("query --load mine.py ruleo(0)").err
    line = int(re.search(r"mine.py, line (\d+): helper must return a goal: add the", said)[1])
    assert 4 <= line <= 4 + body.count("\n")


def test_only_the_function_that_gave_none_is_named(zurg):
    halves = [f"def {name}(p):\n    {ONE_PATH['if']}\n" for name in ("oneo", "twoo")]
    FILE.write_text(f"{START}{''.join(halves)}def botho(p): return lall(oneo(1), twoo(p))")
    said = zurg("query --load mine.py botho(0)").err
    assert "line 8: twoo must" in said and "oneo" not in said


def test_a_none_that_the_source_does_not_show_is_placed(zurg):
    FILE.write_text(f"{START}@relation\ndef ruleo(p):\n    return dict().get(p)")
    said = zurg("query --load mine.py ruleo(0)").err
    assert "mine.py, line 5: None is not a goal" in said


FAMILY = "from zurg_logic import Facts\nparento = Facts('parento', [('Ann', 'Bob')])\n"


@pytest.mark.parametrize(
    "goals, advice",
    [
        ("parento(Ann, who)", "write 'Ann' with its quotes"),
        ("parento(x, y), eq(x, Ann)", "write 'Ann' with its quotes"),
        ("parento(Sam, who)", "write 'Sam' with its quotes"),
        ("parento(a.b, who)", "text in quotes"),
        ("zzz(who)", "choose from parento"),
        (" ", "try 'parento(x1, x2)'"),
    ],
)
def test_advice_about_a_users_own_relations_names_no_toy(zurg, goals, advice):
    FILE.write_text(FAMILY)
    said = zurg("query --load mine.py", goals).err
    assert advice in said
    assert not any(word in said for word in ("toy", "Buzz", "Hamm"))


@pytest.mark.parametrize(
    "source, goals",
    [(FAMILY, "timeo(Wody, t)"), (f"{START}def fasto(puzzle, x): return eq(x, 1)", "fasto(Wody)")],
)
def test_a_misspelt_toy_is_still_mended_where_a_toy_belongs(zurg, source, goals):
    FILE.write_text(source)
    assert "did you mean Woody?" in zurg("query --load mine.py", goals).err


def test_solve_on_a_file_that_is_no_puzzle_points_to_query(zurg):
    FILE.write_text(FAMILY)
    assert zurg("solve --rules mine.py").err.endswith("with zurg query --load mine.py\n")
    FILE.write_text(f"{START}def starto(state): return eq(state, 0)")
    assert zurg("solve --rules mine.py").err.endswith("it must define endo(state)\n")


def test_a_shared_variable_is_named_with_its_line():
    report = marked(f"{RULE}a, b = var('a'), var('b'); return eq((p, q), ((a, b), (b, a)))")
    assert report["advice"].startswith('mine.py, line 4: var("name") is the same variable')


def test_a_missing_file_of_ones_own_gets_no_advice_about_kanren():
    assert marked("import my_tools")["message"].endswith("No module named 'my_tools'")


@pytest.mark.parametrize("body", ["swapo(q, p)", "conde([eq(q, (2, 1))], [swapo(p, q)])"])
def test_a_loop_is_cut_off_and_not_taken_for_a_missing_delay(body, zurg):
    Path(LESSONS[0].file).write_text(f"{START}@relation\n{RULE}return {body}")
    report = zurg("learn check 1 --json --timeout 2").json
    (lesson,) = report["folders"][0]["lessons"]
    assert (report["status"], lesson["result"]) == ("cut-off", "timeout")
    assert "@tabled" in lesson["advice"]


def test_a_deleted_relation_is_asked_for_by_name():
    assert "must define swapo" in marked("def swap(p, q): return eq(p, q)")["message"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_told_to_use_utf8(encoding):
    assert "as UTF-8" in marked("name = 'Zoë'", encoding)["message"]

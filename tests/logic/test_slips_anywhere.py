"""A slip is refused at its line wherever the code is, and a valid program keeps running."""

import __future__

import ast
import linecache
import pickle
import runpy
import textwrap
from pathlib import Path

import pytest
from kanren import eq, var

from zurg_logic import InputError, relation, run
from zurg_logic.language.user_files import run_module
from zurg_logic.logic.checker import checking
from zurg_logic.logic.rules.slips import Kind, Slip

START = """import kanren
from kanren import conde, eq, lall, membero, var, vars
from kanren.core import fail, succeed
from unification import isvar
from zurg_logic import Facts, diffo, leo, noto, relation, run, tabled
x, y = vars(2)
ono = Facts("ono", [("a", "b"), ("b", "c"), ("c", "d")])
"""
PRICE = """
@relation
def priceo(item, price):
    return kanren.eq(price, 3) if {} else eq(price, 5)  # here
print(run(0, y, eq(x, "tea"), priceo({}, y)))
"""
ABOVE = """
@{}
def aboveo(top, bottom):
    middle = var("middle")  # here
    return conde([ono(top, bottom)], [ono(top, middle), {}(middle, bottom)])
def overo(top, bottom):
    return aboveo(top, bottom)
print(run(0, x, aboveo("a", x)))
"""
SLIPS = {
    Kind.TESTED: [
        "print(run(0, x, eq(x, 1) or eq(x, 2)))  # here",
        "print(run(\n0,\nx,\nlall(ono(x, y) and ono(y, 'c')),  # here\n))",
        "print((lambda: run(0, x, eq(x, 1) or eq(x, 2)))())  # here",
        "a, b = eq(x, 1), eq(x, 2)\nprint(run(0, x, a or b))  # here",
        "goal = ono(x, y)\ngoal = goal and ono(y, 'c')  # here\nprint(run(0, x, goal))",
        "g = fail\nfor n in 1, 2:\n    g = g or eq(x, n)  # here\nprint(run(0, x, g))",
        "gs = []\ngs.append(eq(x, 1) or eq(x, 2))  # here\nprint(run(0, x, *gs))",
        "def two(a):\n    return ono(a, y) and ono(y, 'c')  # here\nprint(run(0, x, two(x)))",
        "def both(g, h):\n    return g and h  # here\n"
        "print(run(0, x, relation(lambda a: both(eq(a, 1), eq(a, 2)))(x)))",
        """
@relation
def alsoo(goal, n):
    goal = goal and diffo(n, 1)  # here
    return goal
print(run(0, x, alsoo(membero(x, [1, 2]), x)))
""",
    ],
    Kind.COMPARED: [
        PRICE.format("item == 'tea'", "x"),
        PRICE.format("'tea' != item", "x"),
        PRICE.format("item in ('tea', 'milk')", "x"),
        PRICE.format("item not in {'tea': 1}.keys()", "x"),
        PRICE.format("item == price", "x"),
        PRICE.format("'tea' in item", "[x]"),
        PRICE.format("item == ('tea', 1)", "(x, 1)"),
        PRICE.format("any(each == 'tea' for each in item)", "['milk', x]"),
        PRICE.format("item == 'tea'", "x").replace("@relation", ""),
        "print(run(0, y, eq(y, 3) if x == 'tea' else eq(y, 5)))  # here",
        "def tea(i):\n    return eq(y, 3 if i == 'tea' else 5)  # here\n"
        "goal = lall(eq(x, 'tea'), tea(x))\nprint(run(0, y, goal))",
        "def is_tea(it):\n    return it == 'tea'  # here" + PRICE.format("is_tea(item)", "x"),
        "class Shop:\n    def is_tea(self, it):\n        return it == 'tea'  # here"
        + PRICE.format("Shop().is_tea(item)", "x"),
        """
@relation
def teao(item):
    match item:  # here
        case "tea":
            return succeed
    return fail
print(run(0, x, teao(x)))
""",
    ],
    Kind.UNCALLED: [ABOVE.format("relation", "aboveo").replace('("middle")', "")],
    Kind.SHARED: [
        ABOVE.format("relation", "ono").replace('("a", x)', '("a", x), noto(aboveo(x, "c"))'),
        ABOVE.format("relation", "aboveo"),
        ABOVE.format("relation", "overo"),
        ABOVE.format("tabled", "aboveo"),
        ABOVE.format("relation", "ono").replace('aboveo("a", x)', 'aboveo("a", y), aboveo(y, x)'),
    ],
}
VALID = {
    """
class Rules:
    def one(self, a):
        return eq(a, 1)
rules = Rules()
print(run(0, x, rules.one(x)))
""": (1,),
    """
@relation
def picko(n, extra=None, is_strict=True):
    if extra and is_strict:
        return lall(membero(n, [1, 2]), extra)
    return fail
print(run(0, x, picko(x, eq(x, 1))))
""": (1,),
    """
import copy
@relation
def rowo(row):
    n = var()
    return lall(eq(n, 4), eq(row, copy.deepcopy([n, copy.copy(n)])))
print(run(0, x, rowo(x)))
""": ([4, 4],),
    PRICE.format("item == 'tea'", "'tea'"): (3,),
    PRICE.format("item in ['tea']", "'milk'"): (5,),
    PRICE.format("not isvar(item) and item == 'tea'", "x"): (5,),
    PRICE.format("item != None", "x"): (3,),
    PRICE.format("item in [x, y]", "x"): (3,),
    PRICE.format("item == []", "[x]"): (5,),
    PRICE.format("len([a for a in item for b in item if a != b]) == 2", "vars(2)"): (3,),
    """
@relation
def picko(n, most=None):
    return lall(*filter(None, [membero(n, [1, 2, 3]), most is not None and leo(n, most)]))
print(run(0, x, picko(x, 2)) + run(0, x, picko(x)))
""": (1, 2, 1, 2, 3),
    """
def cap(n, k):
    return k > 0 and leo(n, k)
@relation
def picko(n, k):
    return lall(membero(n, [1, 2]), cap(n, k) or succeed)
print(run(0, x, picko(x, 0)) + run(0, x, membero(x, [1, 2]), cap(x, 1) or fail))
""": (1, 2, 1),
    """
def ask(extra=None):
    return run(0, x, extra or eq(x, 1), (extra and noto(noto(extra))) or succeed)
print(ask(eq(x, 2)) + ask())
""": (2, 1),
    """
goal = None
for n in 1, 2:
    goal = conde([goal], [eq(x, n)]) if goal else eq(x, n)
print(run(0, x, goal))
""": (1, 2),
    """
@relation
def oneo(n):
    return lall(eq(var("m"), 1), eq(n, var("m")))
print(run(0, x, oneo(x)))
""": (1,),
    """
@relation
def threeo(n):
    def goal(state):
        if state.get(n, n) == 3:
            yield state
    return goal
print(run(0, x, threeo(x)) + tuple(each == "tea" for each in run(0, x, succeed)))
""": (False,),
    """
def tea(i):
    return eq(y, 3 if i == "tea" else 5)
item = "tea"
known = tea(item)
item = var()
print(run(0, y, known, succeed if isvar(x) else tea(x)))
""": (3,),
    """
calls = []
def counted(n):
    calls.append(n)
    return eq(n, 1)
print(run(0, x, counted(x)) + (len(calls),))
""": (1, 1),
}


def as_script(source, file):
    file.write_text(source)
    runpy.run_path(str(file), run_name="__main__")


def as_cell(source, file):
    linecache.cache[str(file)] = len(source), None, source.splitlines(keepends=True), str(file)
    names, flags = {"__name__": "__main__"}, __future__.annotations.compiler_flag
    for statement in ast.parse(source).body:
        exec(compile(ast.Module([statement], []), file, "exec", flags), names)


def as_loaded(source, file):
    run_module(source.encode(), file, __name__="__main__")


WAYS = [
    (as_script, "if __name__ == '__main__':\n{}"),
    (as_script, "def main():\n{}\nmain()"),
    (as_cell, None),
    (as_loaded, None),
    (as_loaded, "if __name__ == '__main__':\n{}"),
]


def written(code, around):
    return START + (around.format(textwrap.indent(code, "    ")) if around else code)


@pytest.mark.parametrize("way, around", WAYS)
@pytest.mark.parametrize("kind, code", [(kind, code) for kind in SLIPS for code in SLIPS[kind]])
def test_a_slip_is_refused_before_an_answer_is_printed(way, around, kind, code, tmp_path, capsys):
    source, file = written(code, around), tmp_path / "mine.py"
    with pytest.raises(Slip) as caught:
        way(source, file)
    line = source.partition("# here")[0].count("\n") + 1
    assert (caught.value.kind, caught.value.place) == (kind, (str(file), line))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("way, around", WAYS)
@pytest.mark.parametrize("code", VALID)
def test_a_valid_program_keeps_running(way, around, code, tmp_path, capsys):
    way(written(code, around), tmp_path / "mine.py")
    assert capsys.readouterr().out == f"{VALID[code]}\n"


def test_a_typed_line_is_checked_and_shows_its_value(capsys):
    names = vars(run_module(START.encode(), Path("mine.py")))
    with pytest.raises(InputError, match="your line, line 1: `and`"):
        checking.run_checked("kanren.run(0, x, eq(x, 1) or eq(x, 2))", "your line", names, True)
    checking.run_checked("diffo(1, 2)", "your line", names, typed=True)
    assert capsys.readouterr().out == "<goal diffo(1, 2)>\n"


def test_a_file_that_was_edited_since_is_not_run_in_place_of_the_code(tmp_path):
    file = tmp_path / "mine.py"
    source = f"{START}@relation\ndef oneo(n, m):\n    return eq(n, 1 if m == 0 else 2)"
    file.write_text(source)
    oneo = runpy.run_path(str(file))["oneo"]
    file.write_text(source.replace("==", "!="))
    x = var()
    assert run(0, x, oneo(x, 0)) == (1,)


def test_code_with_no_source_still_runs():
    names = {}
    exec(f"{START}found = run(0, x, relation(lambda n: eq(n, 1))(x))", names)
    assert names["found"] == (1,)


def test_the_source_is_read_once(monkeypatch):
    @relation
    def oneo(n):
        return eq(n, 1)

    readings, counts = [], []
    monkeypatch.setattr(checking, "read", lambda *args: readings.append(args))
    for _ in range(5):
        run(0, x := var(), oneo(x))
        counts.append(len(readings))
    assert 0 < counts[0] == counts[-1]


@pytest.mark.parametrize("loops", ["never", "always"])
def test_a_watched_rule_is_still_compiled(compiling, loops):
    source = f"""{START}
def step(a, b, way):
    return ono(a, b) if way == "down" else ono(b, a)
@relation
def twoo(a, c):
    b = var()
    return conde([step(a, b, "down"), step(b, c, "down")], [eq(a, "a"), eq(c, "z")])
"""
    twoo = run_module(source.encode(), Path("mine.py")).twoo
    x = var()
    assert twoo("a", x).args[0].__code__ is not twoo.__wrapped__.__code__
    compiling("always", loops=loops)
    assert run(0, x, twoo("a", x)) == ("c", "z")
    assert compiling.loops if loops == "always" else compiling.count


def test_a_slip_can_leave_a_worker_process():
    assert str(pickle.loads(pickle.dumps(Slip(Kind.UNPACKED, count=2)))).endswith("in kanren")

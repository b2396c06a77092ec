"""Any puzzle is a rules file, and every command works on it."""

from pathlib import Path

import pytest

import zurg_logic as z

RIVER = Path(__file__).parents[2] / "examples/wolf_goat_cabbage.py"
HEAD = "from kanren import conde, eq, lall, var\nfrom zurg_logic import *\n"
COUNTING = {
    "starto": "def starto(n): return eq(n, 0)",
    "endo": "def endo(n): return eq(n, 5)",
    "stepo": "def stepo(a, by, b): return lall(conde([eq(by, 1)], [eq(by, 2)]), pluso(a, by, b))",
}
RECORDS = """
from dataclasses import dataclass
from typing import NamedTuple
@dataclass(frozen=True)
class At: n: int
class Hop(NamedTuple): by: int
def starto(state): return eq(state, At(0))
def endo(state): return eq(state, At(2))
def stepo(before, move, after):
    a, by, b = var(), var(), var()
    return lall(eq((before, move, after), (At(a), Hop(by), At(b))), betweeno(1, 2, by),
                labelo(by), pluso(a, by, b), leo(b, 2))
def costo(move, amount): return lall(eq(move, Hop(by := var())), timeso(by, by, amount))
def draw(state): return "<" + "*" * state.n
"""


def write(**changes):
    Path("mine.py").write_text(HEAD + "\n".join((COUNTING | changes).values()))


def test_a_move_as_json_has_the_state_after_it(zurg):
    write()
    (plan,) = zurg("solve --rules mine.py --forbid 2 --json").json["plans"]
    assert plan["moves"][1] == {"move": 1, "time": 1, "state": 2}


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("solve --svg plan.svg", "<**"),
        ("count --limit 4", "2 plans within a total of 4"),
        ("count --limit 4 --forbid 'Hop(1)'", "1 plan within"),
        ("ask 'Hop(by)' --limit none", "1 and 2 may"),
        ("check 'Hop(1), Hop(1)'", "Valid"),
        ("check 'Hop(1), Hop(2)'", "leo(3, 2) fails in stepo (mine.py, line"),
        ("query 'stepo(before, Hop(2), At(2))'", "before = At(0)"),
        ("query 'escapeo(plan, 2), moveo(plan, 2, Hop(by))' --show by", "by = 1"),
        ("trace --html page.html", "1 answer"),
        ("why-not --limit 1", "The best plan needs 2"),
        ("who-returns", "these rules have none"),
        ("slack", "these rules have none"),
        ("count --capacity 3", "--capacity is about toys"),
    ],
)
def test_each_command_on_records(zurg, command, shown):
    Path("mine.py").write_text(HEAD + RECORDS)
    ran = zurg(f"{command} --rules mine.py")
    assert shown in ran.out + ran.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"endo": ""}, "must define endo(state)"),
        ({"endo": "endo = 5"}, "endo must be a function of (state)"),
        ({"stepo": "def stepo(a, b): return eq(a, b)"}, "line 5: stepo must be a function of"),
        ({"stepo": "def stepo(a, m, b): return eq(m, 1)"}, "line 5: a step must give a known"),
        ({"starto": "def starto(n): return leo(0, n)"}, "line 3: starto must give one known"),
        ({"endo": "def endo(n): return eq(n, 1 / 0)"}, "line 4"),
        ({"costo": "def costo(m, c): return eq(c, 0)"}, "line 6: the cost of 1 must be"),
        ({"bound": "def bound(n): return n.far"}, "line 6"),
        ({"draw": "def draw(n): return n.far"}, "line 6"),
        ({"more": "def ("}, "line 6"),
    ],
)
def test_a_fault_gets_one_line_with_its_place(zurg, change, cause):
    write(**change)
    ran = zurg("solve --rules mine.py")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "mine.py" in ran.err and cause in ran.err


def test_an_endless_space_is_cut_off_and_a_finite_one_has_no_plan(zurg):
    write(endo="def endo(n): return eq(n, -1)")
    assert zurg("solve --rules mine.py --max-table 500").code == 3
    assert zurg("solve --rules mine.py --avoid 7 --avoid 8").code == 1


def test_a_tuple_is_no_list_but_a_plan_may_be_either(zurg):
    assert zurg("query", "eq([1, 2], (1, 2))").code == 1
    write()
    for plan in "(2, 2, 1)", "[2, 2, 1]":
        assert zurg("query --rules mine.py", f"escapeo({plan}, t)").out == "t = 3\n"
        assert zurg("check --rules mine.py", plan).code == 0


def test_every_question_takes_paths():
    river = z.load_rules(RIVER)
    plan = next(z.solve(river))
    assert (z.count(river), z.best_time(river), z.check(river, plan).valid) == (2, 7, True)
    assert z.ask(river, ("back", "goat")).answers[0].verdict == "must"
    assert z.ask_goal(river, lambda moves: z.lengtho(moves, 7)).answers[0].plans == 2
    assert [answer.values for answer in z.query(river, "escapeo(_, t)")] == [{"t": 7}]
    assert z.count(z.load_rules(RIVER, limit=6)) == 0


def test_text_or_a_function_is_never_taken_for_a_move(zurg):
    river = z.load_rules(RIVER)
    assert river.replace(forbid=[("back", "goat")]).count() == 0
    assert river.replace(forbid=["('back', 'goat')"]).count() == 0
    for wrong in ("back", "goat"), ["('back', goat)"], None:
        with pytest.raises(z.InputError):
            river.replace(forbid=wrong)
    with pytest.raises(z.InputError, match="ask_goal"):
        z.ask(river, lambda move: True)
    Path("mine.py").write_text(zurg("rules").out + "# edited")
    assert z.load_rules("mine.py").replace(forbid=["back(Buzz)"]).count() == 0


@pytest.mark.parametrize(
    "line", ["who-returns", "count --where 'returnso(plan, Rex)'", "count --forbid 'back(Rex)'"]
)
def test_rules_with_toys_but_other_moves(zurg, line):
    write(starto="def starto(puzzle, n): return eq(n, 0)", more="def costo(m, c): return eq(c, 20)")
    ran = zurg(f"{line} --rules mine.py")
    assert ran.code == 2 and "these rules make other moves" in ran.err


def test_slack_in_fine_units(zurg):
    Path("mine.py").write_text(zurg("rules").out.replace("maxo", "pluso"))
    found = zurg("slack --rules mine.py --toys 1,2,3.01 --limit 9 --json").json
    assert [str(row["max"]) for row in found["toys"]] == ["1.33", "2.99", "4"] and found["sampled"]

"""Options select among answers, and change none. A search with no plan says so, and ends."""

from pathlib import Path

import pytest

PAIRS = "betweeno(1,3,x), betweeno(1,3,y)"
RING = """
from kanren import conde, eq
def starto(state): return eq(state, "a")
def endo(state): return eq(state, "{end}")
def stepo(a, move, b):
    return conde([eq((a, move, b), ("a", "go", "b"))], [eq((a, move, b), ("b", "back", "a"))],
                 [eq((a, move, b), ("b", "out", "c"))])
"""


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"query '{PAIRS}, not eq((x,y),(3,3))' --max x", "x = 3, y = 1..2\n"),
        (f"query '{PAIRS}, not leo(x,y)' --show x", "x = 2..3\n"),
        ("query 'eq(x, 1), lengtho(l, 2), not eq(l, [1, 2])' --show x", "x = 1\n"),
        ("query 'timeo(rex, m), timeo(Rex, n)'", "m = 20, n = 20\n"),
        ("count --limit 60 --limit 80", "32 plans within 80 minutes.\n"),
        ("count --set Hamm=99 --set hamm=25", "2 plans within 60 minutes.\n"),
    ],
)
def test_answers(zurg, line, shown):
    ran = zurg(line)
    assert ran.code == 0 and ran.out == shown


def test_a_shown_variable_that_stands_only_inside_not_gets_advice(zurg):
    answer, advice = zurg("query 'not timeo(who, 20)'").out.splitlines()
    assert answer == "who = _ if noto(timeo(who, 20))" and "write _who" in advice
    assert "write _" not in zurg("query 'timeo(who, _), not timeo(who, 20)'").out


def test_a_list_that_met_a_tuple_is_named(zurg):
    Path("pairs.py").write_text('from zurg_logic import Facts\npairo = Facts("pairo", [((1, 2),)])')
    assert "A list met a tuple" in zurg("query --load pairs.py 'pairo([a, b])'").out
    assert "A list met a tuple" not in zurg("query --load pairs.py 'pairo([a, 3])'").out


@pytest.mark.parametrize(
    ("end", "line"),
    [
        ("z", "count --by total --rules ring.py"),
        ("z", "count --by total --limit none --rules ring.py"),
        ("z", "solve --where 'leo(5, total)' --rules ring.py"),
        ("c", "solve --where 'membero(total, [1, 3])' --rules ring.py"),
        ("c", "count --by total --where 'not moveo(plan, _, \"out\")' --rules ring.py"),
        ("c", "count --moves free --limit best --where 'lto(total, 50)'"),
        ("c", "solve --moves free --limit best --where 'lto(total, 50), lengtho(plan, 5)'"),
    ],
)
def test_no_plan_on_a_cycle(zurg, end, line):
    Path("ring.py").write_text(RING.format(end=end))
    ran = zurg(f"{line} --max-table 5000")
    assert (ran.code, ran.out[:14]) == (1, "No plan exists")


def test_a_condition_that_sets_no_bound_is_cut_off_by_the_table(zurg):
    Path("ring.py").write_text(RING.format(end="c"))
    ran = zurg("count --where 'not leo(0, total)' --rules ring.py --max-table 2000")
    assert ran.code == 3 and "a table grew past 2,000" in ran.err


@pytest.mark.parametrize("rules", ["", "--rules ring.py"])
def test_none_is_no_start(zurg, rules):
    Path("ring.py").write_text(RING.format(end="c"))
    ran = zurg(f"solve --from None {rules}")
    assert ran.code == 2 and "'None' is not" in ran.err


@pytest.mark.parametrize("name", ["range", "noto", "onceo", "unlikeo", "eq", "escapeo", "splito"])
def test_a_relation_may_have_any_name(zurg, name):
    Path("mine.py").write_text(f'from zurg_logic import Facts\nmineo = Facts("{name}", [(1, 2)])')
    assert zurg("why --load mine.py 'mineo(1, x)'").out == f"It holds:\n{name}(1, 2)\n"
    assert f"{name}(3, x) has no answer" in zurg("why --load mine.py 'mineo(3, x)'").out
    assert zurg("trace --load mine.py 'mineo(1, x)' --html page.html").code == 0


def test_the_prompt_traces_as_the_command_does(zurg):
    goals = "betweeno(0, 9, x), timeso(x, 2, 5)"
    assert zurg("repl", stdin=f":trace {goals}".encode()).out == zurg("trace", goals).out

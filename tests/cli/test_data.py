"""--facts, --csv, and the goals for data at the command line."""

import csv
from io import StringIO
from pathlib import Path

import pytest

BY_TOWN = "aggregateo('sum', n, sales(town=t, items=n), total, by=[t])"
SUCCESSORS = """
from kanren import eq, lall, membero, var
from zurg_logic import computeo, guardo

def successors(n):
    yield "add", n + 1
    yield "double", n * 2

def starto(n):
    return eq(n, 1)

def endo(n):
    return guardo(lambda n: n == 6, n)

def stepo(before, move, after):
    steps = var()
    return lall(computeo(successors, [before], steps), membero((move, after), steps))
"""
SLOW = """
from kanren import conde, eq, var
from zurg_logic import pluso, relation

@relation
def nevero(n):
    more = var()
    return conde([pluso(n, 1, more), nevero(more)])

def offero(name, price):
    return conde([eq((name, price), ("a", 9))], [eq((name, price), ("b", 4))], [nevero(0)])

def shouto(word, loud):
    return eq(loud, word.upper())
"""


@pytest.fixture(autouse=True)
def files(zurg):
    Path("sales.csv").write_text("town,items\nUr,3\nKish,1.5\nUr,3\n=1+1,-2\n")
    Path("doubling.py").write_text(SUCCESSORS)
    Path("slow.py").write_text(SLOW)


def test_a_grouped_sum(zurg):
    ran = zurg("query --facts sales.csv --show t,total", BY_TOWN)
    assert ran.out == "t = 'Ur', total = 6\nt = 'Kish', total = 1.5\nt = '=1+1', total = -2\n"


def test_csv_keeps_text_as_text(zurg):
    ran = zurg("query --facts sales.csv --show t,total --csv", BY_TOWN)
    assert ran.out == "t,total\nUr,6\nKish,1.5\n'=1+1,-2\n"
    ran = zurg("query --csv", r"eq([a, b, c], ['x,\"y\n', None, [1, ' @z']]), eq(d, ' @z')")
    assert list(csv.reader(StringIO(ran.out)))[1] == ['x,"y\n', "", "[1, ' @z']", "' @z"]
    assert zurg("query --csv 'membero(x, [])'")[:2] == (1, "x\n")


def test_every_command_that_loads_takes_facts(zurg):
    Path("totals.json").write_text('[{"minutes": 60}]')
    for command in "solve", "count", "who-returns", "ask 'back(Rex)'":
        ran = zurg(
            f"{command} --limit 70 --facts ok=totals.json --where 'ok(minutes=total)' --json"
        )
        assert ran.code == 0 and ran.json.get("count", 2) == 2
    assert "sales(items=1.5)" in zurg("why --facts sales.csv 'sales(items=1.5)'").out
    assert (
        "sales(town='Kish', items=1.5)" in zurg("trace --facts sales.csv", BY_TOWN, "--depth=3").out
    )


def test_the_prompt(zurg):
    typed = f":facts sales.csv\n:help sales\n:max total {BY_TOWN}\n:why sales(town='Kish')"
    ran = zurg("repl", stdin=typed.encode())
    assert "<Facts sales(town, items): 4 rows>\nsales(town, items)\n" in ran.out
    assert "t = 'Ur', total = 6\nIt holds" in ran.out


def test_a_rules_file_can_wrap_a_successor_function(zurg):
    ran = zurg(
        "query --rules doubling.py --show m,s", "escapeo(p, _), moveo(p, 3, m), ato(p, 2, s, _)"
    )
    assert ran.out == "m = 'double', s = 3\n"
    assert zurg("count --rules doubling.py").out.startswith("2 plans")


def test_text_in_arithmetic_warns_once(zurg):
    ran = zurg("query --facts sales.csv", "sales(town=a), sales(town=b), lto(a, b)")
    assert ran.code == 1
    assert (
        ran.err
        == "zurg: warning: lto is for numbers. To compare text, dates or tuples, use beforeo\n"
    )


def test_a_cut_off_shows_the_best_so_far(zurg):
    line = "query --load slow.py 'offero(name, price)' --min price --timeout 0.3"
    ran = zurg(line)
    assert ran[:2] == (3, "The best so far, which is not proved the best:\nname = 'b', price = 4\n")
    found = zurg(f"{line} --json").json
    assert (found["answers"], found["proved_best"]) == ([{"name": "b", "price": 4}], False)
    ran = zurg(f"{line} --csv")
    assert ran.out == "name,price\nb,4\n" and "not proved the least" in ran.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("query --load sales.csv 'eq(x, 1)'", "Give it with --facts"),
        ("query --facts sales.csv --facts sales.csv 'eq(x, 1)'", "both called sales"),
        ("query --facts offero=sales.csv --load slow.py 'eq(x, 1)'", "offero is in a loaded file"),
        ("query --facts sales.csv 'sales(twon=t)'", "no column 'twon'"),
        ("query --facts sales.csv 'sales(town=t, town=u)'", "each given once"),
        ("query 'leo(1, c=2)'", "wrong arguments for leo(a, b)"),
        ("query 'leo(x, 1)' --csv", "holds only if leo(x, 1)"),
        ("query 'eq(1, 1)' --csv", "needs a variable"),
        ("query 'eq(x, 1)' --csv --json", "not both"),
        ("query --load slow.py 'shouto(x, y)'", "computeo"),
    ],
)
def test_mistakes(zurg, line, message):
    ran = zurg(line)
    assert ran.code == 2 and message in ran.err

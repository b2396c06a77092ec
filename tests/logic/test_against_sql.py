"""Joins, negation, closures and groups on seeded random tables, held to sqlite3."""

import sqlite3
from collections import Counter, namedtuple
from fractions import Fraction
from random import Random

import kanren
import pytest
from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import (
    CutOff,
    InputError,
    aggregateo,
    beforeo,
    betweeno,
    labelo,
    load_facts,
    noto,
    relation,
    run,
    tabled,
)

x, y, z, n, total = vars(5)
COLUMNS = {"sale": ("who", "town", "items"), "link": ("a", "b")}


@pytest.fixture(params=["always", "never"])
def when(request, compiling):
    compiling(request.param)
    yield
    assert bool(compiling.loops) == (request.param == "always")


def tables(seed, folder):
    """Rows repeat, and some numbers are missing."""
    pick = Random(seed).choice
    rows_of = {
        "sale": [(pick("pqrs"), pick("abcdef"), pick([None, 1, 2, 5, -3])) for _ in range(25)],
        "link": [(pick("abcdefg"), pick("abcdefg")) for _ in range(8)],
    }
    database, facts = sqlite3.connect(":memory:"), []
    for name, rows in rows_of.items():
        columns = COLUMNS[name]
        database.execute(f"CREATE TABLE {name}({', '.join(columns)})")
        database.executemany(f"INSERT INTO {name} VALUES({','.join('?' * len(columns))})", rows)
        lines = [",".join("" if c is None else str(c) for c in row) for row in [columns, *rows]]
        (folder / f"{name}.csv").write_text("\n".join(lines))
        facts.append(load_facts(folder / f"{name}.csv"))
    return lambda sql: Counter(database.execute(sql).fetchall()), *facts


@pytest.mark.parametrize("seed", range(6))
def test_the_same_rows_as_sqlite(seed, when, tmp_path):
    sql, sale, link = tables(seed, tmp_path)

    def rows(shown, *goals):
        return Counter(run(0, shown, *goals))

    @tabled
    def reacho(a, b):
        via = var()
        return conde([link(a, b)], [reacho(a, via), link(via, b)])

    @relation
    def onwardo(town, items):
        start = var()
        return lall(sale(town=start, items=items), link(start, town))

    assert rows((x, z), sale(who=x, town=y), link(y, z), beforeo(y, z)) == sql(
        "SELECT who, b FROM sale JOIN link ON town = a WHERE a < b"
    )
    assert rows((x, y), noto(link(a=y)), sale(x, town=y)) == sql(
        "SELECT who, town FROM sale WHERE town NOT IN (SELECT a FROM link)"
    )
    closure = "WITH r(a, b) AS (SELECT * FROM link UNION SELECT r.a, link.b FROM r, link"
    closure += " WHERE r.b = link.a)"
    assert rows((x, y), reacho(x, y)) == sql(f"{closure} SELECT * FROM r")
    assert rows((x, total), aggregateo("count", y, reacho(x, y), total, by=[x])) == sql(
        f"{closure} SELECT a, count(*) FROM r GROUP BY a"
    )
    in_sql = {"count": "count(*)", "sum": "total(items)", "min": "min(items)", "max": "max(items)"}
    for kind, expression in in_sql.items():
        assert rows((x, y, total), aggregateo(kind, n, sale(x, y, n), total, by=[x, y])) == sql(
            f"SELECT who, town, {expression} FROM sale GROUP BY who, town"
        )
        assert rows((total,), aggregateo(kind, n, sale(items=n), total)) == sql(
            f"SELECT {expression} FROM sale"
        )
        joined = sql(f"SELECT b, {expression} FROM sale JOIN link ON town = a GROUP BY b")
        for goal in onwardo(y, n), lall(sale(town=x, items=n), link(x, y)):
            assert rows((y, total), aggregateo(kind, n, goal, total, by=[y])) == joined


@pytest.mark.parametrize("runner", [run, kanren.run])
def test_with_no_answers(runner):
    nothing = membero(n, [])
    found = {k: runner(0, total, aggregateo(k, n, nothing, total)) for k in ("count", "sum", "max")}
    assert found == {"count": (0,), "sum": (0,), "max": ()}
    assert runner(0, total, aggregateo("count", n, nothing, total, by=[x])) == ()


def test_a_sum_is_exact_and_a_group_is_as_eq_has_it():
    point = namedtuple("Point", "x")
    rows = membero((x, n), [(point(1), 0.1), ((1.0,), 0.2)])
    assert run(0, total, aggregateo("sum", n, rows, total, by=[x])) == (Fraction(3, 10),)


def test_what_is_known_selects_the_same_groups():
    each = aggregateo("max", y, membero((x, y), [(1, "a"), (1, "b"), (2, "c")]), total, by=[x])
    assert run(0, total, eq(x, 1), each) == run(0, total, each, eq(x, 1)) == ("b",)
    assert run(0, x, eq(total, "a"), each) == ()


def test_an_endless_goal_is_cut_off():
    with pytest.raises(CutOff):
        run(0, total, aggregateo("count", x, membero(x, range(10**12)), total), steps=2_000)


def test_labelled_numbers():
    assert run(0, total, aggregateo("sum", x, lall(betweeno(1, 4, x), labelo(x)), total)) == (10,)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (aggregateo("median", x, eq(x, 1), total), "'count', 'sum', 'mean'"),
        (aggregateo("sum", x, eq(x, "1"), total), "'1' is text"),
        (aggregateo("sum", x, eq(y, 1), total), "leaves its value unknown"),
        (aggregateo("sum", y, eq(y, 1), total, by=[x]), "leaves a variable in by unknown"),
        (aggregateo("min", x, membero(x, [1, "a"]), total), "cannot be compared"),
        (aggregateo("sum", x, betweeno(1, y, x), total), "labelo"),
    ],
)
def test_mistakes(goal, message):
    with pytest.raises(InputError, match=message):
        run(0, total, goal)

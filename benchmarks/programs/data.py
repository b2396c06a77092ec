"""Queries over rows: as relations, as plain loops, and in SQL. Loading the rows is not timed.

python data.py closure|join|absent|groups SIZE [--loops | --sqlite]
"""

import json
import sqlite3
import sys
from collections import defaultdict
from time import process_time

from kanren import conde, var, vars

from zurg_logic import Facts, aggregateo, noto, run, tabled


def scrambled(n, below):
    """A number that looks random, and that data.pl can work out too."""
    return pow(n + 2, 17, 1_000_003) % below


def tables(name, size):
    """`size` counts the links of a graph, or else the sales."""
    if name == "closure":
        ends = [f"n{scrambled(n, size // 3)}" for n in range(2 * size)]
        return {"link": sorted(set(zip(ends[:size], ends[size:], strict=True)))}
    buyers = size // 5
    return {
        "home": [(f"c{n}", f"town{scrambled(n, 50)}") for n in range(buyers)],
        "sale": [(n, f"c{scrambled(n, buyers)}", 1 + scrambled(size + n, 9)) for n in range(size)],
    }


def as_relations(link=(), home=(), sale=()):
    linko, homeo, saleo = Facts("linko", link), Facts("homeo", home), Facts("saleo", sale)
    x, y, buyer = vars(3)

    @tabled
    def reacho(start, end):
        via = var()
        return conde([linko(start, end)], [reacho(start, via), linko(via, end)])

    items_by_buyer = aggregateo("sum", x, saleo(var(), buyer, x), y, by=[buyer])
    return {
        "closure": lambda: run(0, (x, y), reacho(x, y)),
        "join": lambda: run(0, (x, y), saleo(x, buyer, var()), homeo(buyer, y)),
        "absent": lambda: run(0, buyer, homeo(buyer, var()), noto(saleo(var(), buyer, 9))),
        "groups": lambda: run(0, (buyer, y), items_by_buyer),
    }


def as_loops(link=(), home=(), sale=()):
    def closure():
        ends = defaultdict(set)
        for start, end in link:
            ends[start].add(end)
        pairs, new = set(), set(link)
        while new:
            pairs |= new
            new = {(start, end) for start, via in new for end in ends[via]} - pairs
        return pairs

    def join():
        town_of = dict(home)
        return [(number, town_of[buyer]) for number, buyer, _ in sale]

    def absent():
        bought_nine = {buyer for _, buyer, items in sale if items == 9}
        return [buyer for buyer, _ in home if buyer not in bought_nine]

    return {"closure": closure, "join": join, "absent": absent}


SQL = {
    "closure": """WITH RECURSIVE reach(a, b) AS (
        SELECT a, b FROM link UNION SELECT reach.a, link.b FROM reach JOIN link ON reach.b = link.a
    ) SELECT * FROM reach""",
    "join": "SELECT sale.a, home.b FROM sale JOIN home ON sale.b = home.a",
    "absent": "SELECT a FROM home WHERE a NOT IN (SELECT b FROM sale WHERE c = 9)",
    "groups": "SELECT b, sum(c) FROM sale GROUP BY b",
}


def as_sql(**rows_of):
    """Like the others, it makes its indexes while it is timed."""
    database = sqlite3.connect(":memory:")
    for table, rows in rows_of.items():
        columns = "abc"[: len(rows[0])]
        database.execute(f"CREATE TABLE {table}({', '.join(columns)})")
        database.executemany(f"INSERT INTO {table} VALUES({', '.join('?' * len(columns))})", rows)
    return {name: lambda sql=sql: database.execute(sql).fetchall() for name, sql in SQL.items()}


if __name__ == "__main__":
    name, size, *flags = sys.argv[1:]
    load = {"--loops": as_loops, "--sqlite": as_sql}[flags[0]] if flags else as_relations
    query = load(**tables(name, int(size)))[name]
    started = process_time()
    answer = len(query())
    print(json.dumps({"answer": str(answer), "cpu": process_time() - started}))

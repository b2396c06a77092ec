"""Exercises in search and recursion. It prints one's answer and CPU seconds, as JSON.

    python textbook.py sudoku|inkala
    python textbook.py sort|fib SIZE [--clauses]
    python textbook.py farthest TOWNS [--listing]

With --clauses the same rules are read from text, which is not timed. With --listing, Python picks
the farthest from a list of every town's shortest route.
"""

import json
import sys
from random import Random
from time import process_time

from cons import cons
from kanren import conde, eq, lall, vars

from zurg_logic import (
    Facts,
    betweeno,
    clauses,
    distincto,
    labelo,
    leo,
    lto,
    pluso,
    relation,
    run,
    tabled,
)

# 17 clues, the fewest that a Sudoku with one solution can have.
FEWEST = "000000010400000000020000000000050407008000300001090000300400200050100000000806000"
# Arto Inkala's grid of 2012, published as "the world's hardest Sudoku".
INKALA = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


def sudoku(clues):
    """The search goes on to show that there is no second solution."""
    cells = vars(81)
    rows = [cells[n : n + 9] for n in range(0, 81, 9)]
    columns = [cells[n::9] for n in range(9)]
    corners = [(top, left) for top in (0, 3, 6) for left in (0, 3, 6)]
    boxes = [[rows[top + n // 3][left + n % 3] for n in range(9)] for top, left in corners]
    given = [eq(cell, int(clue)) for cell, clue in zip(cells, clues, strict=True) if clue != "0"]
    digits = [betweeno(1, 9, cell) for cell in cells]
    groups = map(distincto, rows + columns + boxes)
    (grid,) = run(0, cells, *given, *digits, *groups, labelo(*cells))
    return "".join(map(str, grid))


@relation
def inserto(item, items, longer):
    head, tail, rest = vars(3)
    return conde(
        [eq(items, []), eq(longer, [item])],
        [eq(items, cons(head, tail)), leo(item, head), eq(longer, cons(item, items))],
        [
            eq(items, cons(head, tail)),
            lto(head, item),
            eq(longer, cons(head, rest)),
            inserto(item, tail, rest),
        ],
    )


@relation
def orderedo(items, ordered):
    head, tail, rest = vars(3)
    return conde(
        [eq(items, []), eq(ordered, [])],
        [eq(items, cons(head, tail)), orderedo(tail, rest), inserto(head, rest, ordered)],
    )


@relation
def fibo(n, value):
    less, least, a, b = vars(4)
    return conde(
        [lto(n, 2), eq(value, n)],
        [
            leo(2, n),
            pluso(less, 1, n),
            pluso(least, 2, n),
            fibo(less, a),
            fibo(least, b),
            pluso(a, b, value),
        ],
    )


AS_CLAUSES = clauses("""
    insert(item, [], [item])
    insert(item, [head, *tail], [item, head, *tail]) if item <= head
    insert(item, [head, *tail], [head, *rest]) if head < item, insert(item, tail, rest)

    ordered([], [])
    ordered([head, *tail], result) if ordered(tail, rest), insert(head, rest, result)

    fib(n, n) if n < 2
    fib(n, a + b) if n >= 2, fib(n - 1, a), fib(n - 2, b)
""")


def routes(towns):
    dice = Random(1)
    roads = [
        (dice.randrange(towns), dice.randrange(towns), dice.randint(1, 100))
        for _ in range(4 * towns)
    ]
    roado = Facts("roado", [*roads, (0, 1, 5)])

    @tabled(least="miles")
    def routeo(start, end, miles):
        via, so_far, last = vars(3)
        onward = lall(routeo(start, via, so_far), roado(via, end, last), pluso(so_far, last, miles))
        return conde([roado(start, end, miles)], [onward])

    return routeo


def program(name, size=0):
    """What is timed, with its input made already."""
    x, y = vars(2)
    as_clauses = "--clauses" in sys.argv
    if name == "sort":
        rule = AS_CLAUSES.ordered if as_clauses else orderedo
        items = [n * 7919 % (size + 1) for n in range(1, size + 1)]
        return lambda: " ".join(map(str, *run(0, x, rule(items, x))))
    if name == "fib":
        rule = AS_CLAUSES.fib if as_clauses else fibo
        return lambda: run(0, x, rule(size, x))[0]
    if name == "farthest":
        routeo = routes(size)
        if "--listing" in sys.argv:
            return lambda: max(run(0, x, routeo(0, y, x)))
        return lambda: run(0, x, routeo(0, y, x), max=x)[0]
    clues = {"sudoku": FEWEST, "inkala": INKALA}[name]
    return lambda: sudoku(clues)


if __name__ == "__main__":
    name, *size = (word for word in sys.argv[1:] if not word.startswith("--"))
    timed = program(name, *map(int, size))
    started = process_time()
    answer = timed()
    print(json.dumps({"answer": str(answer), "cpu": process_time() - started}))

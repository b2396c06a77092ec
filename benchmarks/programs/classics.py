"""Textbook programs, as a user writes them. It prints one's answer and CPU seconds, as JSON.

    python classics.py NAME [SIZE] [--stock]

With --stock, kanren's own `run` does the search.
"""

import json
import sys
from itertools import pairwise
from time import process_time

import kanren
from cons import cons
from kanren import conde, eq, lall, membero, var, vars
from kanren.core import Zzz

import zurg_logic as z
from zurg_logic import Facts, betweeno, diffo, labelo, pluso, tabled


def delayed(rule):
    return lambda *args: Zzz(rule, *args)


relation, run = (delayed, kanren.run) if "--stock" in sys.argv else (z.relation, z.run)


@relation
def joino(front, back, whole):
    head, tail, rest = vars(3)
    return conde(
        [eq(front, []), eq(back, whole)],
        [eq(front, cons(head, tail)), eq(whole, cons(head, rest)), joino(tail, back, rest)],
    )


@relation
def reverseo(items, backwards):
    head, tail, rest = vars(3)
    return conde(
        [eq(items, []), eq(backwards, [])],
        [eq(items, cons(head, tail)), reverseo(tail, rest), joino(rest, [head], backwards)],
    )


@relation
def picko(item, items, others):
    head, tail, rest = vars(3)
    return conde(
        [eq(items, cons(item, others))],
        [eq(items, cons(head, tail)), eq(others, cons(head, rest)), picko(item, tail, rest)],
    )


@relation
def shuffleo(items, shuffled):
    first, others, rest = vars(3)
    return conde(
        [eq(items, []), eq(shuffled, [])],
        [picko(first, items, others), eq(shuffled, cons(first, rest)), shuffleo(others, rest)],
    )


def house(colour=None, nation=None, pet=None, drink=None, smoke=None):
    return tuple(var() if part is None else part for part in (colour, nation, pet, drink, smoke))


@relation
def zebrao(drinks_water, owns_zebra):
    street = [house(nation="norway"), house(), house(drink="milk"), house(), house()]
    neighbours = list(pairwise(street))

    def besideo(a, b):
        return conde([membero((a, b), neighbours)], [membero((b, a), neighbours)])

    return lall(
        membero(house(colour="red", nation="england"), street),
        membero(house(nation="spain", pet="dog"), street),
        membero(house(colour="green", drink="coffee"), street),
        membero(house(nation="ukraine", drink="tea"), street),
        membero((house(colour="ivory"), house(colour="green")), neighbours),
        membero(house(pet="snails", smoke="old gold"), street),
        membero(house(colour="yellow", smoke="kools"), street),
        besideo(house(smoke="chesterfield"), house(pet="fox")),
        besideo(house(smoke="kools"), house(pet="horse")),
        membero(house(drink="juice", smoke="lucky"), street),
        membero(house(nation="japan", smoke="parliament"), street),
        besideo(house(nation="norway"), house(colour="blue")),
        membero(house(nation=drinks_water, drink="water"), street),
        membero(house(nation=owns_zebra, pet="zebra"), street),
    )


# A small Lisp. Its data are ("name", text), "nil" and ("pair", head, tail).
def name(text):
    return ("name", text)


def form(*items):
    return ("pair", items[0], form(*items[1:])) if items else "nil"


@relation
def lookupo(key, scope, value):
    first, meaning, outer = vars(3)
    return lall(
        eq(scope, (first, meaning, outer)),
        conde(
            [eq(key, first), eq(meaning, value)], [diffo(key, first), lookupo(key, outer, value)]
        ),
    )


@relation
def unboundo(key, scope):
    first, meaning, outer = vars(3)
    return conde(
        [eq(scope, (first, meaning, outer)), diffo(key, first), unboundo(key, outer)],
        [eq(scope, "empty")],
    )


@relation
def eval_eacho(codes, scope, values):
    code, more_codes, value, more_values = vars(4)
    return conde(
        [eq(codes, "nil"), eq(values, "nil")],
        [
            eq(codes, ("pair", code, more_codes)),
            eq(values, ("pair", value, more_values)),
            evalo(code, scope, value),
            eval_eacho(more_codes, scope, more_values),
        ],
    )


@relation
def evalo(code, scope, value):
    key, body, codes, function, argument, given, closed = vars(7)
    return conde(
        [eq(code, form(name("quote"), value)), unboundo("quote", scope)],
        [
            eq(code, ("pair", name("list"), codes)),
            unboundo("list", scope),
            eval_eacho(codes, scope, value),
        ],
        [eq(code, name(key)), lookupo(key, scope, value)],
        [
            eq(code, form(function, argument)),
            evalo(function, scope, ("closure", key, body, closed)),
            evalo(argument, scope, given),
            evalo(body, (key, given, closed), value),
        ],
        [
            eq(code, form(name("lambda"), form(name(key)), body)),
            unboundo("lambda", scope),
            eq(value, ("closure", key, body, scope)),
        ],
    )


@relation
def datao(term):
    head, tail = vars(2)
    return conde(
        [eq(term, "nil")],
        [eq(term, name(head))],
        [eq(term, ("pair", head, tail)), datao(head), datao(tail)],
    )


def ring(n):
    linko = Facts("linko", [(i, (i + 1) % n) for i in range(n)])

    @tabled
    def reacho(start, end):
        via = var()
        return conde([reacho(start, via), linko(via, end)], [linko(start, end)])

    end = var()
    return len(run(0, end, reacho(0, end)))


def queens(n):
    rows, ups, downs = vars(n), vars(n), vars(n)
    return run(
        0,
        rows,
        *(
            lall(betweeno(1, n, rows[i]), pluso(rows[i], i, ups[i]), pluso(downs[i], i, rows[i]))
            for i in range(n)
        ),
        *map(z.distincto, (rows, ups, downs)),
        labelo(*rows),
    )


def money():
    letters = s, e, n, d, m, o, r, y = vars(8)
    return run(
        0,
        letters,
        *(betweeno(0, 9, letter) for letter in letters),
        diffo(s, 0),
        diffo(m, 0),
        z.distincto(letters),
        z.linearo([1000, 91, -90, 1, -9000, -900, 10, -1], letters, 0),
        labelo(*letters),
    )


x, y = vars(2)
PROGRAMS = {
    "zebra": lambda: " ".join(*run(0, (x, y), zebrao(x, y))),
    "shuffle": lambda n=7: len(run(0, x, shuffleo(list(range(n)), x))),
    "reverse": lambda n=100: run(0, x, reverseo(list(range(n)), x))[0][0],
    "append": lambda n=10_000: len(run(0, x, joino(list(range(n)), [0], x))[0]),
    "programs": lambda n=99: len(run(n, x, evalo(x, "empty", form(name("to"), name("infinity"))))),
    "quine": lambda: len(run(1, x, evalo(x, "empty", x), datao(x))),
    "ring": lambda n=10_000: ring(n),
    "queens": lambda n=8: len(queens(n)),
    "money": lambda: "".join(map(str, *money())),
}

if __name__ == "__main__":
    program, *size = (word for word in sys.argv[1:] if word != "--stock")
    sys.setrecursionlimit(100_000 if "--stock" in sys.argv else 1000)
    started = process_time()
    answer = PROGRAMS[program](*map(int, size))
    print(json.dumps({"answer": str(answer), "cpu": process_time() - started}))

"""@tabled(least=...) and run(min=...)."""

from itertools import permutations, product
from math import inf
from random import Random

import kanren
import pytest
from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import (
    Budget,
    CutOff,
    Facts,
    InputError,
    betweeno,
    diffo,
    leo,
    lto,
    noto,
    onceo,
    pluso,
    relation,
    run,
    tabled,
    timeso,
    trace,
    why,
)

x, y, d = vars(3)


def shortest_paths(road, form):
    @tabled(least="distance")
    def patho(a, b, distance):
        via, first, rest = vars(3)
        recursions = {
            "left": [patho(a, via, first), road(via, b, rest)],
            "right": [road(a, via, first), patho(via, b, rest)],
            "both": [patho(a, via, first), patho(via, b, rest)],
            "mutual": [roundabouto(a, via, first), road(via, b, rest)],
        }
        return conde([road(a, b, distance)], [*recursions[form], pluso(first, rest, distance)])

    @tabled
    def roundabouto(a, b, distance):
        return patho(a, b, distance)

    return patho, roundabouto


def floyd_warshall(roads, towns):
    least = dict.fromkeys(product(towns, towns), inf)
    for a, b, miles in roads:
        least[a, b] = min(least[a, b], miles)
    for via, a, b in product(towns, repeat=3):
        least[a, b] = min(least[a, b], least[a, via] + least[via, b])
    return {(*pair, miles) for pair, miles in least.items() if miles < inf}


@pytest.mark.parametrize("form", ["left", "right", "both", "mutual"])
@pytest.mark.parametrize("seed", range(8))
def test_shortest_paths_on_graphs_with_cycles(seed, form):
    pick = Random(seed).randrange
    roads = [(pick(5), pick(5), pick(9)) for _ in range(10)]
    expected = floyd_warshall(roads, range(5))
    for goal in shortest_paths(Facts("road", roads), form):
        assert sorted(run(0, (x, y, d), goal(x, y, d))) == sorted(expected)
        values = membero(x, range(5)), membero(y, range(5)), membero(d, range(0, 12, 3))
        given = run(0, (x, y, d), *values, goal(x, y, d))
        assert sorted(given) == sorted(row for row in expected if row[2] in range(0, 12, 3))


ROAD = Facts("road", [("a", "c", 9), ("a", "b", 1), ("b", "c", 1), ("c", "a", 1)])
PATHO, _ = shortest_paths(ROAD, "left")


@pytest.mark.parametrize("runner", [run, kanren.run])
def test_no_caller_sees_a_value_that_is_later_beaten(runner):
    @tabled
    def faro(town):
        miles = var()
        return lall(PATHO("a", town, miles), lto(5, miles))

    assert runner(1, d, PATHO("a", "c", d)) == (2,)
    assert runner(0, x, faro(x)) == runner(0, d, lto(5, d), PATHO("a", "c", d)) == ()
    assert runner(0, 1, noto(PATHO("a", "c", 9))) == (1,)


def test_the_most_and_a_value_that_carries_its_route():
    @tabled(most="best")
    def heaviesto(item, best):
        return membero((item, best), [("a", (1, "x")), ("a", (2, "y")), ("b", (0, "z"))])

    assert run(0, (x, d), heaviesto(x, best=d)) == (("a", (2, "y")), ("b", (0, "z")))


def test_a_recursion_that_turns_a_better_value_into_a_worse_is_refused():
    @tabled(most="n")
    def climbo(n):
        last = var()
        return conde([eq(n, 0)], [climbo(last), pluso(last, 1, n), leo(n, 3)])

    with pytest.raises(InputError, match=r"climbo\(3\) follows only from a value that was later"):
        run(0, d, climbo(d))


def test_a_cycle_that_always_gains_is_cut_off():
    patho, _ = shortest_paths(Facts("road", [(1, 1, -1)]), "left")
    with pytest.raises(CutOff):
        run(0, d, patho(1, 1, d), steps=2_000)


def test_a_proof_and_a_trace_with_no_tables_have_the_least():
    miles = var("miles")
    assert why(PATHO("a", "c", miles)).proof.goal == "patho('a', 'c', 2)"
    assert trace(PATHO("a", "c", miles), table=False).answers == 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: tabled(least="cost")(lambda a, b: eq(a, b)), "not 'cost': choose from a, b"),
        (lambda: tabled(least="a", most="b")(lambda a, b: eq(a, b)), "not both"),
        (lambda: tabled("a"), "least='a'"),
        (lambda: run(0, x, tabled(least="b")(lambda a, b: eq(b, 1))(x, y)), "wholly known"),
        (lambda: run(0, x, eq(x, 1), min=x, max=x), "either min= or max="),
        (lambda: run(0, x, eq(x, 1), min="x"), "a variable"),
        (lambda: run(0, x, leo(1, x), max=x), "known number"),
    ],
)
def test_mistakes(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_run_keeps_every_answer_with_the_best_value():
    rows = membero((x, d), [("a", None), ("b", 2), ("c", 1.5), ("d", 7), ("e", 1.5)])
    assert run(0, x, rows, min=d) == ("c", "e")
    assert run(1, x, rows, min=d) == ("c",)
    assert list(run(None, x, rows, max=d)) == ["d"]
    assert run(0, x, membero(x, []), min=x) == ()


def test_over_many_rows_loops_find_the_best(compiling):
    compiling("never")
    rows = Facts("rows", [(n, (n * 37 % 1009) / 4) for n in range(1, 1009)])
    assert run(0, (x, d), rows(x, d), max=d) == ((709, 252),) and compiling.loops == 1


def test_run_labels_as_a_query_does():
    sides = betweeno(1, 1000, x), betweeno(1, 1000, y), timeso(x, y, 36), pluso(x, y, d)
    assert run(0, (x, y), *sides, min=d) == ((6, 6),)
    assert run(0, d, *sides, diffo(x, y), min=d) == (13,)


def test_a_bound_does_not_change_what_onceo_finds():
    assert run(0, x, onceo(membero(x, [3, 1, 5])), min=x) == (3,)


def test_a_cut_off_keeps_the_best_so_far():
    @relation
    def nevero(n):
        more = var()
        return lall(pluso(n, 1, more), nevero(more))

    with pytest.raises(CutOff, match="not proved the least") as caught:
        run(0, x, conde([membero((x, d), [("a", 9), ("b", 4)])], [nevero(0)]), min=d, steps=5_000)
    assert caught.value.found == ("b",)


@pytest.mark.parametrize("values", list(permutations([3, "n/a", 1, None])))
def test_what_is_no_number_is_passed_over_in_any_order(values):
    x = var()
    assert run(0, x, membero(x, values), min=x) == (1,)


def test_large_numbers_have_a_greatest():
    x = var()
    assert run(0, x, membero(x, [n * 10**35 for n in range(1, 200)]), max=x) == (199 * 10**35,)


def test_a_table_passes_over_an_empty_cell():
    lowo, x = tabled(least="n")(lambda n: membero(n, [None, 2, None, 1])), var()
    assert run(0, x, lowo(x)) == (1,)


def test_a_table_that_is_cut_off_gives_its_best_so_far():
    @tabled(least="n")
    def downo(n):
        above = var()
        return conde([eq(n, 0)], [downo(above), pluso(n, 1, above)])

    x, y = var(), var()
    with pytest.raises(CutOff, match="not proved the best") as cut:
        run(0, (x, y), downo(x), pluso(x, x, y), steps=500)
    ((least, twice),) = cut.value.found
    assert least < -10 and twice == 2 * least
    with pytest.raises(CutOff) as cut:
        run(0, True, noto(downo(-(10**6))), steps=500)
    assert cut.value.found == ()
    with pytest.raises(CutOff, match="cycle that always gains"), Budget(max_table=5_000):
        run(0, x, downo(x))


@pytest.mark.parametrize("values", ["[None, None]", "['a', None]"])
def test_a_value_that_is_never_a_number_is_not_called_no_answer(zurg, values):
    result = zurg("query", f"membero(p, {values})", "--min", "p")
    assert (result.code, result.out) == (2, "")
    assert "p is a number in no answer" in result.err


def test_the_greatest_of_some_least_answers_fills_their_table_once(compiling):
    compiling("never")
    fills = []

    @tabled(least="miles")
    def routeo(town, miles):
        fills.append(town)
        return membero((town, miles), [(n % 50, n * n) for n in range(100)])

    town, miles = var(), var()
    assert run(0, town, routeo(town, miles), max=miles) == (49,) and len(fills) == 1

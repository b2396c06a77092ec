"""Goals that are compiled into loops give what the search gives, and stop when it would."""

from collections import Counter, namedtuple
from enum import IntEnum
from fractions import Fraction
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest
from kanren import conde, eq, lall, lany, membero, var, vars

from zurg_logic import (
    Budget,
    CutOff,
    Facts,
    InputError,
    Paths,
    beforeo,
    compareo,
    computeo,
    diffo,
    distincto,
    divideo,
    divmodo,
    guardo,
    leo,
    lto,
    maxo,
    mino,
    noto,
    pluso,
    relation,
    run,
    sumo,
    tabled,
    timeso,
    valueo,
)
from zurg_logic.logic import variables
from zurg_logic.logic.compiler.loops import answers, writer
from zurg_logic.logic.rules import members

Point, Size = namedtuple("Point", "east north"), namedtuple("Size", "wide high")
Level = IntEnum("Level", "ONE")
WHOLE = [0, 1, 2, 3]
MIXED = [0, 1, Level.ONE, 1.0, True, 2.5, "a", None, (1, 2), Point(1, 2), Size(1, 2), (1, (2, "a"))]
ODD = [0, 1, 1e23, 10**23, Fraction(5, 2), 2.5, [1, 2], (1, 2), frozenset([1])]
x, y, z = vars(3)


def random_query(random):
    """Joins of three tables, with tests between them."""
    values = random.choice([WHOLE, WHOLE, MIXED, MIXED, ODD])
    a, b = (Facts("a", [random.choices(values, k=2) for _ in range(9)]) for _ in range(2))

    @tabled
    def reacho(start, end):
        via = var()
        return conde([a(start, end)], [reacho(start, via), b(via, end)])

    @relation
    def two_stepso(start, end):
        via = var()
        return lall(a(start, via), lany(b(via, end), a(end, via)))

    def pair():
        return random.choices([x, y, z, x, y, z, 1, (x, 2), Point(1, y)], k=2)

    def test():
        u, v, w = random.sample([x, y, z, 1], 3)
        tests = [diffo(*pair()), eq(*pair()), noto(b(u, var())), noto(reacho(u, v))]
        if values is WHOLE:
            tests += [leo(u, v), lto(u, v), distincto([u, v, w])]
            tests += [pluso(u, v, w), maxo(u, v, w), timeso(u, v, w), sumo([u, v, 1], w)]
        return random.choice(tests)

    joins = [random.choice([a, b, reacho, two_stepso])(*ends) for ends in [(x, y), (y, z)]]
    goals = [*joins, *(test() for _ in range(random.randrange(3)))]
    random.shuffle(goals)
    return goals


@pytest.mark.parametrize(
    "seeds", [range(250), pytest.param(range(250, 4000), marks=pytest.mark.slow)]
)
def test_loops_give_the_same_answers_of_the_same_types(seeds, compiling):
    for seed in seeds:
        goals = random_query(Random(seed))
        compiling("never")
        expected = Counter(map(repr, run(0, (x, y, z), *goals)))
        for loops in "always", 10:
            compiling("always", loops)
            assert Counter(map(repr, run(0, (x, y, z), *goals))) == expected, (seed, loops)
    assert compiling.loops > len(seeds) / 2


def test_a_join_comes_in_the_order_of_its_rows(compiling):
    compiling("always", loops=300)
    saleo = Facts("saleo", [(n, n % 7) for n in range(2000)])
    homeo = Facts("homeo", [(n, f"town{n}") for n in range(7)])
    found = run(0, (x, z), saleo(x, y), homeo(y, z))
    assert found == tuple((n, f"town{n % 7}") for n in range(2000)) and compiling.loops == 1


numbero = Facts("numbero", [(n,) for n in range(2000)])


@relation
def hopelesso(a, b, c):
    return lall(numbero(a), numbero(b), numbero(c), lto(a, b), lto(b, c), lto(c, a))


def test_a_huge_join_is_lazy(compiling):
    compiling("always")
    goals = numbero(x), numbero(y), numbero(z)
    assert run(1, (x, y, z), *goals) == ((0, 0, 0),)
    assert len(list(islice(run(None, (x, y, z), *goals), 3))) == 3 and compiling.loops == 2


def test_another_branch_gets_its_turn(compiling):
    compiling("always")
    late = lall(membero(y, count()), eq(y, 3000), eq(x, "late"))
    assert (
        run(1, x, lany(tabled(hopelesso.__wrapped__)(x, y, z), late)) == ("late",)
        and compiling.loops
    )


def test_a_timeout_stops_loops(compiling):
    compiling("always")
    with pytest.raises(CutOff, match="timeout"):
        run(0, x, hopelesso(x, y, z), timeout=0.2)
    assert compiling.loops == 1


@pytest.mark.parametrize("seed", range(12))
def test_loops_pause_however_they_are_nested(seed, compiling, monkeypatch):
    """Each comparison is counted, so the longest stretch between two pauses can be told."""
    random, stretches = Random(seed), [0]
    rowo = Facts("rowo", [(n,) for n in range(150)])
    sources = [rowo, tabled(lambda n: rowo(n)), lambda n: membero(n, range(150))]
    outer, inner = random.choices(sources, k=2)
    scan = lall(inner(y), beforeo(y, x), beforeo(x, y))
    scan = random.choice([scan, noto(scan), noto(noto(scan))])

    def compare(a, b):
        stretches[-1] += 1
        return a < b

    monkeypatch.setitem(writer._TOOLS, "is_before", compare)
    monkeypatch.setattr(answers, "tick", lambda steps: stretches.append(0))
    compiling("always")
    run(0, x, outer(x), scan)
    assert sum(stretches) >= 150**2 and max(stretches) < 3000


def test_a_table_reaches_its_cap_only_once(compiling, monkeypatch):
    compiling("always")

    @tabled
    def naturalo(n):
        less = var()
        return conde([eq(n, 0)], [naturalo(less), pluso(less, 1, n)])

    monkeypatch.setattr("zurg_logic.logic.tabling.tabled.Evaluation", None)  # the search's way
    with Budget(max_table=500), pytest.raises(CutOff, match="grew past 500"):
        run(0, x, naturalo(x))


def test_many_small_tables_do_not_reach_the_cap(compiling):
    compiling("always")
    nexto = tabled(lambda a, b: pluso(a, 1, b))
    with Budget(max_table=100):
        assert len(run(0, y, membero(x, range(300)), nexto(x, y))) == 300 and compiling.loops


def test_the_search_takes_over_from_loops_that_meet_a_float(compiling):
    compiling("always", loops=300)
    priceo = Facts("priceo", [(n,) for n in [*range(1000), 0.1, 1000]])
    found = run(0, y, priceo(x), pluso(x, 1, y))
    assert found == (*range(1, 1001), Fraction(11, 10), 1001) and compiling.loops == 1


def test_a_rule_that_its_caller_changes_stays_out_of_loops(compiling):
    compiling("always")
    items, seen = [1], []
    reado = relation(lambda out: eq(out, len(items)))
    for answer in run(None, x, membero(var(), range(3)), reado(x)):
        seen.append(answer)
        items.append(1)
    assert seen == [1, 2, 3] and compiling.loops == 0


@pytest.mark.parametrize("odd", [None, 2.5, (1, "a"), Point(1, 2), Fraction(1, 3)])
def test_facts_are_indexed_on_any_value_and_on_several_columns(odd, compiling, monkeypatch):
    compiling("never")
    cello = Facts("cello", [(odd, odd, -1), *((n // 30, n % 30, n) for n in range(900))])
    monkeypatch.setattr(members, "_each_match", None)  # which would try several rows
    assert run(0, x, cello(3, 4, x)) == (94,)
    assert run(0, x, cello(3.0, True, x)) == (91,)
    assert run(0, x, cello(odd, y, x)) == (-1,)


@pytest.mark.parametrize("seed", range(30))
def test_a_puzzle_has_the_same_plans_by_loops_and_by_either_search(seed, compiling):
    random = Random(seed)
    state = random.choice([int, str, lambda n: (n, "a"), lambda n: Point(n, 0)])
    links = {(random.randrange(12), random.randrange(12)) for _ in range(26)}
    linko = Facts("linko", [(state(a), (a, b), state(b)) for a, b in sorted(links)])
    start, end = state(0), state(11)

    def results(**more):
        found = []
        for limit in "best", 5:
            paths = Paths(linko, start, lambda at: eq(at, end), limit=limit, **more)
            found += paths.best(), paths.count(), list(paths.plans())
        return found

    compiling("never")
    by_a_star = results(bound=lambda at: 0)
    compiling("always")
    assert results() == by_a_star and compiling.loops


def test_a_table_checks_the_depth_only_of_terms_that_it_builds(compiling, monkeypatch):
    compiling("always")
    checked = []
    monkeypatch.setitem(writer._TOOLS, "shallow", lambda value: checked.append(value) or value)
    plaino = tabled(lambda n: membero(n, (1, 2)))
    pairo = tabled(lambda pair: lall(membero(n := var(), (1, 2)), eq(pair, (n, n))))
    assert run(0, x, plaino(x)) == (1, 2) and compiling.loops and not checked
    assert run(0, x, pairo(x)) == ((1, 1), (2, 2)) and checked


def test_a_table_is_filled_only_as_far_as_is_asked(compiling):
    compiling("always")

    @tabled
    def squareso(n):
        root = var()
        return conde([eq(n, 2)], [squareso(root), timeso(root, root, n)])

    @tabled
    def treeo(tree):
        half = var()
        return conde([eq(tree, ())], [treeo(half), eq(tree, (half, half))])

    assert run(1, x, squareso(x), lto(100, x), timeout=20) == (256,)
    assert len(run(12, x, treeo(x), timeout=20)) == 12 and compiling.loops >= 2


def test_loops_are_not_used_where_constraints_rule_out_most_of_them(compiling):
    bounds = lto(x, y), lto(y, z), lto(z, 3)
    found = run(0, (x, y, z), *bounds, numbero(x), numbero(y), numbero(z), timeout=20)
    assert found == ((0, 1, 2),)


def test_a_column_that_is_not_used_may_hold_anything(compiling):
    compiling("always", loops=300)
    itemo = Facts("itemo", [(n, [Fraction(n, 3)]) for n in range(1000)])
    assert len(run(0, x, itemo(x, var()), numbero(x))) == 1000 and compiling.loops == 1
    assert run(0, y, itemo(x, y), numbero(x))[1] == [Fraction(1, 3)] and compiling.loops == 1


def test_query_text_runs_in_loops(zurg, compiling):
    compiling("always", loops=300)
    rows = "[(n, n + 1) for n in range(1000)]"
    Path("rows.py").write_text(f"from zurg_logic import Facts\nnexto = Facts('nexto', {rows})")
    ran = zurg("query --load rows.py 'nexto(a, _b), nexto(_b, c), not nexto(c, 7)' --json")
    compiling("never")
    assert compiling.loops == 1 and "998" in ran.out
    assert zurg("query --load rows.py 'nexto(a, _b), nexto(_b, c), not nexto(c, 7)' --json") == ran


@pytest.mark.filterwarnings("ignore:.* is for numbers")  # two cells of text may meet
@pytest.mark.parametrize("seed", range(60))
def test_arithmetic_on_decimals_and_empty_cells(compiling, seed):
    random = Random(seed)
    cells = [None, 0, 1, 2, 3, Fraction(1, 2), Fraction(3, 2), Fraction(1, 10), Fraction(-4, 5)]
    if seed % 6 == 0:
        cells += [0.1, 2.0, Fraction(4, 2), "text"]
    rows = Facts("rows", [random.choices(cells, k=2) for _ in range(12)])
    a, b, c, d = vars(4)
    number = random.choice([1, 0.1, 1.5, Fraction(3, 2)])
    first = random.choice([pluso(a, b, c), pluso(c, a, b), timeso(a, b, c), maxo(a, b, c)])
    second = random.choice([timeso(c, number, d), pluso(c, a, d), eq(c, d)])
    test = random.choice([leo(c, number), lto(number, d), lto(a, b), leo(-9, a)])
    goals = [rows(a, b), first, second, test]
    if seed % 2:
        random.shuffle(goals)
    compiling("never")
    expected = run(0, (a, b, c, d), *goals)
    compiling("always")
    assert repr(run(0, (a, b, c, d), *goals)) == repr(expected)
    assert compiling.loops or seed % 2


_HALF = Fraction(1, 2)
_CELLS = [[-3, 0, 1, 2, 4, 7], [None, 0, 2, 3, _HALF, 5 * _HALF], [None, "", "a", "ab", "Ba", "b"]]


@pytest.mark.parametrize("seed", range(90))
def test_division_text_and_python_are_tests_and_assignments(compiling, seed):
    random, cells = Random(seed), _CELLS[seed % 3]
    rows = Facts("rows", [random.choices(cells, k=2) for _ in range(14)])
    a, b, c, d = vars(4)
    choices = [compareo(a, sign, b) for sign in ("<", "<=")]
    choices += [guardo(lambda p, q: p is not None and f"{p}".lower() < str(q), a, b)]
    choices += [computeo(lambda p: p and p * 2, [a], c), noto(compareo(a, "<", b))]
    if "a" in cells:
        choices += [compareo(a, sign, b) for sign in ("in", "startswith", "endswith")]
        choices += [valueo(name, a, c) for name in ("len", "lower", "upper")]
    else:
        choices += [divideo(a, b, c), divideo(a, 2, b), divmodo(a, b, c, d), divmodo(a, 2, d, 1)]
        choices += [mino(a, b, c), lall(divideo(a, b, c), lto(c, 1))]
    goal = random.choice(choices)
    shown = tuple(variables([a, b, goal], {}))
    goals = random.sample([rows(a, b), goal], 2)
    compiling("never")
    expected = run(0, shown, *goals)
    compiling("always")
    assert repr(run(0, shown, *goals)) == repr(expected) and compiling.loops == 1


def test_a_function_with_an_effect_is_called_once_for_each_row(compiling):
    compiling("always", loops=300)
    calls = []
    assert run(0, x, numbero(x), guardo(lambda n: calls.append(n), x)) == ()
    assert calls == list(range(2000)) and compiling.loops == 0


def test_a_fault_in_a_function_is_reported_as_the_search_does(compiling):
    compiling("always")
    with pytest.raises(InputError, match="raised ZeroDivisionError"):
        run(0, y, numbero(x), computeo(lambda n: 1 // (n - 900), [x], y))
    assert compiling.loops == 1

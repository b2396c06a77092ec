"""@tabled: recursion of any shape ends, with every answer once."""

from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from threading import Barrier

import kanren
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanren import Relation, conde, eq, facts, lall, membero, var
from kanren.constraints import neq

from zurg_logic import (
    Budget,
    CutOff,
    Facts,
    InputError,
    Paths,
    betweeno,
    diffo,
    labelo,
    leo,
    lto,
    pluso,
    relation,
    run,
    tabled,
)

x, y = var("x"), var("y")
ringo = Facts("ringo", [(0, 1), (1, 2), (2, 0), (2, 3)])


def answers(term, *goals, run=run):
    with Budget(steps=500_000):
        return sorted(run(0, term, *goals))


def left(edgeo):
    @tabled
    def reacho(a, b):
        via = var()
        return conde([reacho(a, via), edgeo(via, b)], [edgeo(a, b)])

    return reacho


def right(edgeo):
    @tabled
    def reacho(a, b):
        via = var()
        return conde([edgeo(a, b)], [edgeo(a, via), reacho(via, b)])

    return reacho


def double(edgeo):
    @tabled
    def reacho(a, b):
        via = var()
        return conde([reacho(a, via), reacho(via, b)], [edgeo(a, b)])

    return reacho


def mutual(edgeo):
    @tabled
    def reacho(a, b):
        return conde([furthero(a, b)], [edgeo(a, b)])

    @tabled
    def furthero(a, b):
        via = var()
        return lall(reacho(via, b), edgeo(a, via))

    return reacho


def through_a_plain_rule(edgeo):
    @tabled
    def reacho(a, b):
        return conde([edgeo(a, b)], [furthero(a, b)])

    @relation
    def furthero(a, b):
        via = var()
        return lall(reacho(a, via), edgeo(via, b))

    return reacho


def over_another_table(edgeo):
    return left(right(edgeo))


SHAPES = [left, right, double, mutual, through_a_plain_rule, over_another_table]
nodes = st.integers(0, 4)
graphs = st.lists(st.tuples(nodes, nodes), max_size=9, unique=True)
ends = st.sampled_from([x, y, x, y, 0, 1, 2])


def closure(pairs):
    pairs = set(pairs)
    while new := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= new
    return pairs


def matching(pairs, a, b):
    return sorted(
        (p, q)
        for p, q in pairs
        if a in (x, y, p) and b in (x, y, q) and (a is not b or p == q)  # x may be at both ends
    )


def stock(name, rows):
    edgeo = Relation(name)
    facts(edgeo, *rows)
    return edgeo


@pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])
@pytest.mark.parametrize("shape", SHAPES)
def test_recursion_on_a_cyclic_graph(shape, run):
    reacho = shape(ringo)
    assert answers(x, reacho(0, x), run=run) == [0, 1, 2, 3]
    assert answers(x, reacho(x, 3), run=run) == [0, 1, 2]
    assert answers(x, reacho(x, x), run=run) == [0, 1, 2]
    assert answers(x, reacho(3, x), run=run) == []


@given(graphs, st.sampled_from(SHAPES), st.sampled_from([Facts, stock]), ends, ends)
def test_reachability_agrees_with_the_closure(edges, shape, table, a, b):
    reacho = shape(table("edgeo", edges))
    assert answers((a, b), reacho(a, b)) == matching(closure(edges), a, b)


@given(graphs, st.sampled_from(SHAPES), st.randoms())
def test_two_calls_with_constraints_agree_with_the_closure(edges, shape, random):
    reacho, pairs = shape(Facts("edgeo", edges)), closure(edges)
    goals = [reacho(x, y), reacho(y, x), leo(x, y), diffo(y, 2)]
    random.shuffle(goals)
    expected = [(a, b) for a, b in sorted(pairs) if (b, a) in pairs and a <= b != 2]
    assert answers((x, y), *goals) == expected


bodies = st.lists(st.tuples(st.sampled_from("epq"), st.booleans()), min_size=1, max_size=3)


@given(graphs, st.lists(st.tuples(st.sampled_from("pq"), bodies), max_size=4), ends, ends)
def test_random_programs_agree_with_their_least_model(edges, clauses, a, b):
    """A clause joins up to three relations end to end, each read forward or backward."""
    clauses = [("p", [("e", False)]), *clauses]

    def define(name):
        @tabled
        def ruleo(first, last):
            def joined(body):
                stops = [first, *(var() for _ in body[1:]), last]
                for i, (called, backward) in enumerate(body):
                    yield relations[called](*stops[i : i + 2][:: -1 if backward else 1])

            own = [list(joined(body)) for head, body in clauses if head == name]
            return conde([eq(0, 1)], *own)

        return ruleo

    relations = {"e": Facts("e", edges), "p": define("p"), "q": define("q")}
    model, size = {"e": set(edges), "p": set(), "q": set()}, None
    while size != (size := sum(map(len, model.values()))):
        for head, body in clauses:
            pairs = {(n, n) for n in range(5)}
            for called, backward in body:
                links = {link[::-1] if backward else link for link in model[called]}
                pairs = {(p, s) for p, q in pairs for r, s in links if q == r}
            model[head] |= pairs
    for name in "pq":
        assert answers((a, b), relations[name](a, b)) == matching(model[name], a, b)


def test_a_symmetric_rule():
    @tabled
    def friendso(a, b):
        return conde([friendso(b, a)], [eq((a, b), ("Ann", "Bob"))])

    assert answers((x, y), friendso(x, y)) == [("Ann", "Bob"), ("Bob", "Ann")]


def test_fibonacci_takes_each_call_once():
    @tabled
    def fibo(n, f):
        a, b, fa, fb = var(), var(), var(), var()
        smaller = lto(1, n), pluso(a, 1, n), pluso(b, 2, n)
        return conde([leo(n, 1), eq(f, n)], [*smaller, fibo(a, fa), fibo(b, fb), pluso(fa, fb, f)])

    assert answers(x, fibo(50, x)) == [12_586_269_025]


def test_endless_answers_stream():
    @tabled
    def eveno(n):
        before = var()
        return conde([eveno(before), pluso(before, 2, n)], [eq(n, 0)])

    assert run(4, x, eveno(x), steps=1_000) == (0, 2, 4, 6)


def test_an_endless_table_starves_no_rule_that_reads_it():
    @tabled
    def naturalo(n):
        before = var()
        return conde([eq(n, 0)], [naturalo(before), pluso(before, 1, n)])

    @tabled
    def doubleo(n):
        half = var()
        return lall(naturalo(half), pluso(half, half, n))

    assert run(3, x, doubleo(x), steps=5_000) == (0, 2, 4)


def test_a_number_is_one_answer_however_it_is_written():
    @tabled
    def sumo(n):
        return conde([eq(n, 0.3)], [pluso(0.1, 0.2, n)])

    assert len(answers(x, sumo(x))) == 1


def test_one_callers_constraint_does_not_reach_the_next():
    reacho = left(ringo)
    found = answers((x, y), lto(x, 1), reacho(0, x), lto(1, y), reacho(0, y))
    assert found == [(0, 2), (0, 3)]


def test_neq_filters_the_answers():
    assert answers(x, neq(x, 1), left(ringo)(0, x)) == [0, 2, 3]


def test_neq_outlasts_a_rule():
    @tabled
    def not_oneo(a):
        return neq(a, 1)

    assert answers(x, membero(x, (1, 2)), not_oneo(x)) == [2]
    assert answers(x, not_oneo(x), membero(x, (1, 2))) == [2]


def test_free_variables_in_an_answer_are_new_at_each_use():
    @tabled
    def twinso(pair):
        a, b = var(), var()
        return conde([eq(pair, (a, a))], [eq(pair, (b, b))])

    a, b = var(), var()
    assert answers((a, b), twinso(x), twinso(y), eq(x, (1, a)), eq(y, (2, b))) == [(1, 2)]


def test_an_answer_keeps_its_constraints():
    @tabled
    def smallo(n):
        return lall(betweeno(1, 3, n), diffo(n, 2))

    assert answers((x, y), smallo(x), smallo(y), labelo(x, y)) == [(1, 1), (1, 3), (3, 1), (3, 3)]


def test_an_answer_keeps_constraints_that_pass_through_a_local_variable():
    @tabled
    def two_moreo(a, b):
        between = var()
        return lall(pluso(a, 1, between), pluso(between, 1, b))

    for order in permutations([two_moreo(x, y), eq(y, 5)]):
        assert answers(x, *order) == [3]


def test_a_symmetric_rule_with_a_waiting_constraint():
    @tabled
    def aparto(a, b):
        return conde([lto(a, b)], [aparto(b, a)])

    found = answers((x, y), aparto(x, y), membero(x, (1, 2)), membero(y, (1, 2)))
    assert found == [(1, 2), (2, 1)]


def test_a_condition_on_a_local_variable_does_not_repeat_an_answer():
    @tabled
    def oneo(a):
        return conde([eq(a, 1)], [oneo(a), diffo(var(), 0)])

    assert run(0, x, oneo(x), steps=5_000) == (1,)


def test_keyword_arguments_reach_the_rule():
    @tabled
    def counto(n, low=0, high=1, *, skip=None):
        return lall(betweeno(low, high, n), diffo(n, skip), labelo(n))

    assert answers(x, counto(n=x, low=1)) == [1]
    assert answers(x, counto(x, high=2)) == [0, 1, 2]
    assert answers((x, y), counto(x, skip=0), counto(y, skip=1)) == [(1, 0)]


def test_lists_and_dicts_as_arguments():
    @tabled
    def sameo(a, b):
        return eq(a, b)

    assert run(0, (x, y), sameo([1], x), sameo((1,), y)) == (([1], (1,)),)
    assert run(0, x, sameo({"k": [x]}, {"k": [1]})) == (1,)


def test_a_named_tuple_reaches_the_rule_with_its_names():
    @tabled
    def widtho(box, width):
        return eq(width, box.width)

    assert answers(x, widtho(namedtuple("Box", "width height")(1, 2), x)) == [1]


def test_a_rule_that_returns_no_goal_is_named():
    @tabled
    def forgetfulo(a):
        eq(a, 1)

    with pytest.raises(InputError, match="forgetfulo must return a goal"):
        answers(x, forgetfulo(x))


chaino = Facts("chaino", [(n, n + 1) for n in range(5_000)])


def test_a_chain_of_5000_facts_by_left_recursion():
    assert answers(x, left(chaino)(0, x)) == list(range(1, 5_001))


def test_a_chain_of_5000_facts_by_right_recursion():
    assert answers(x, right(chaino)(0, 5_000), eq(x, "reached")) == ["reached"]


@pytest.mark.slow
def test_a_chain_of_5000_facts_asked_backwards():
    assert answers(x, right(chaino)(x, 5_000)) == list(range(5_000))


def test_a_table_lasts_for_one_run():
    stock_edgeo = stock("edgeo", [(0, 1)])
    goal = left(stock_edgeo)(0, x)
    assert answers(x, goal) == [1]
    facts(stock_edgeo, (1, 2))
    assert answers(x, goal) == [1, 2]


def test_the_branches_of_a_run_share_a_table():
    calls = []

    @tabled
    def digito(n):
        calls.append(n)
        return membero(n, tuple(range(10)))

    assert len(answers((x, y), digito(x), digito(y))) == 100
    assert len(calls) == 1


def test_threads_do_not_share_tables():
    both_inside = Barrier(2, timeout=30)

    @tabled
    def seato(n):
        return eq(n, both_inside.wait())  # 0 for one thread and 1 for the other

    goal = seato(x)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda _: answers(x, goal), "ab")) == [[0], [1]]


@pytest.mark.parametrize("shape", SHAPES)
def test_an_abandoned_or_cut_off_run_leaves_nothing_behind(shape):
    goal = shape(ringo)(0, x)
    paused = run(None, x, goal)
    first = next(paused)
    with pytest.raises(CutOff):
        run(0, x, goal, steps=8)
    assert answers(x, goal) == sorted([first, *paused]) == [0, 1, 2, 3]


def test_a_call_abandoned_within_a_run_leaves_no_half_filled_table():
    reacho = right(ringo)

    def onceo(goal):
        return lambda s: iter([next(goal(s))])

    assert answers(y, onceo(reacho(0, x)), reacho(0, y)) == [0, 1, 2, 3]


def test_paths_over_a_tabled_step():
    reacho = left(Facts("edgeo", [(0, 1), (1, 2), (2, 3)]))

    @tabled
    def jumpo(a, move, b):
        return lall(reacho(a, b), eq(move, b))

    jumps = Paths(jumpo, 0, lambda at: eq(at, 3), limit=None)
    assert answers(x, jumps.patho(x, y)) == [(1, 2, 3), (1, 3), (2, 3), (3,)]


def test_a_tabled_rule_over_paths():
    trips = Paths(Facts("stepo", map(tuple, ["apb", "aqb"])), "a", lambda at: eq(at, "b"))

    @tabled
    def totalo(total):
        return trips.patho(var(), total)

    assert answers(x, totalo(x)) == [1]

"""Questions about any system, against a brute force on random graphs with cycles and dead ends."""

from collections import Counter
from itertools import combinations, product
from math import inf
from random import Random

import pytest
from kanren import conde, eq, var

from zurg_logic import (
    ZURG,
    Budget,
    CutOff,
    Facts,
    InputError,
    Paths,
    ask,
    ask_goal,
    best_time,
    count,
    count_by,
    earliero,
    pluso,
    run,
    solve,
    states,
    who_returns,
)
from zurg_logic.oracle import bridge_problem
from zurg_logic.planning import reach

MOVES = COSTS = {"a": 1, "b": 2, "c": 2}
SIZE = 5
LONG = 9 * SIZE  # a longer plan repeats a state with two order tests at the same stage: a cycle
SEEDS = range(24)
RELATIONS = {"needso": Facts("needso", [("a", "b"), ("c", "a"), ("b", "z")])}


class Graph:
    """States are (n, whether n is the last or the one before). The first of those is the start."""

    def __init__(self, seed):
        random = Random(seed)
        self.states = [(n, n >= SIZE - 1 - seed % 2) for n in range(SIZE)]
        self.edges = [
            (state, move, random.choice(self.states[state[0] + 1 :] + self.states[:: 1 + seed % 3]))
            for state, move in product(self.states, MOVES)
            if random.random() < 0.6
        ]

    def paths(self, limit):
        """Its own end is the start, so every answer depends on `end`."""
        costo = Facts("costo", list(COSTS.items()))
        start = self.states[0]
        own = Paths(Facts("edgeo", self.edges), start, lambda s: eq(s, start), cost=costo)
        return own.replace(limit=limit, end=(var(), True))

    def exits(self, state):
        return [(move, to) for at, move, to in self.edges if at == state and not state[1]]

    def distances(self, start):
        least = {start: 0}
        for _, state in product(range(SIZE), self.states):
            for move, to in self.exits(state) if state in least else ():
                least[to] = min(least.get(to, inf), least[state] + COSTS[move])
        return least

    def best_from(self, start):
        return min((d for state, d in self.distances(start).items() if state[1]), default=inf)

    def after(self, moves):
        state = self.states[0]
        for move in moves:
            state = dict(self.exits(state))[move]
        return state

    def plans(self, limit):
        """How many there are of each outline. `inf` for one that a long plan has."""
        found, layer = Counter(), Counter({(self.states[0], "", 0): 1})
        for length in range(2 * LONG):
            layer, before = Counter(), layer
            for (state, moves, spent), ways in before.items():
                if state[1]:
                    found[moves] += ways if length < LONG else inf
                for move, to in self.exits(state):
                    then = 0 if limit is None else spent + COSTS[move]
                    if limit is None or then <= limit:
                        layer[to, outline(moves + move), then] += ways
        return found


def outline(moves):
    """The first and the last of each move, which are enough to tell what comes before what."""
    return "".join(m for n, m in enumerate(moves) if n in (moves.find(m), moves.rfind(m)))


def earlier(plan, a, b):
    return (a, b) in combinations(plan, 2)


FILTERS = {
    None: lambda p: True,
    "not moveo(plan, _, 'c')": lambda p: "c" not in p,
    "earliero(plan, 'a', 'b')": lambda p: earlier(p, "a", "b"),
    "not earliero(plan, 'b', _)": lambda p: "b" not in p[:-1],
    "not earliero(plan, _m, _m)": lambda p: len(set(p)) == len(p),
    "needso(u, v), earliero(plan, u, v)": lambda p: earlier(p, "a", "b") or earlier(p, "c", "a"),
    "counto(_m, earliero(plan, _m, 'a'), 1)": lambda p: sum(earlier(p, m, "a") for m in MOVES) == 1,
    "earliero(plan, u, 'a'), not earliero(plan, 'b', u)": lambda p: any(
        earlier(p, m, "a") and not earlier(p, "b", m) for m in MOVES
    ),
}
QUESTIONS = {
    "x": lambda p, x: x in p,
    "earliero(plan, 'a', 'c')": lambda p: earlier(p, "a", "c"),
    "earliero(plan, x, y)": earlier,
    "not earliero(plan, x, 'b')": lambda p, x: not earlier(p, x, "b"),
    "needso(x, y), not earliero(plan, x, y)": lambda p, x, y: not earlier(p, x, y),
}


def meaning_of(plans, test):
    return sum(ways for plan, ways in plans.items() if test(plan))


@pytest.mark.parametrize("seed", SEEDS)
def test_counts_verdicts_and_evidence(seed):
    graph = Graph(seed)
    offered = {move for state in graph.distances(graph.states[0]) for move, _ in graph.exits(state)}
    unlimited = graph.plans(None)
    for limit, wheres in (None, [None, *Random(seed).sample(list(FILTERS), 2)]), (5, [None]):
        paths, plans = graph.paths(limit), unlimited if limit is None else graph.plans(limit)
        for where, passes in FILTERS.items():
            assert count(paths, where=where, relations=RELATIONS) == meaning_of(plans, passes)
        for where, (question, test) in product(wheres, QUESTIONS.items()):
            kept = {plan: ways for plan, ways in plans.items() if FILTERS[where](plan)}
            result = ask(paths, question, where=where, relations=RELATIONS, evidence=True)
            assert result.count == sum(kept.values())
            for row in result.answers:
                check_row(graph, row, kept, unlimited if limit else kept, test)
            if kept:
                assert rows_of(result) == rows_for(question, offered)


def check_row(graph, row, plans, plans_of_any_length, test):
    def holds(moves):
        return test("".join(moves), *row.bindings.values())

    outcomes = frozenset(map(holds, plans))
    verdict = "may" if len(outcomes) == 2 else "must" if True in outcomes else "never"
    assert (row.verdict, row.plans) == (verdict, meaning_of(plans, holds))
    for plan, outcome in (row.witness, True), (row.counterexample, False):
        assert bool(plan) == (outcome in outcomes)
        if plan:
            assert graph.after(plan.moves)[1] and outline("".join(plan.moves)) in plans
            assert holds(plan.moves) == outcome
    if verdict != "may":
        can_break = any(holds(plan) not in outcomes for plan in plans_of_any_length)
        assert row.otherwise_known and bool(row.otherwise) == can_break
        assert not can_break or holds(row.otherwise.moves) not in outcomes


def rows_of(result):
    return sorted(tuple(row.bindings.values()) for row in result.answers)


def rows_for(question, offered):
    if question.startswith("needso"):
        return [("a", "b"), ("b", "z"), ("c", "a")]
    return list(product(sorted(offered), repeat=("x" in question) + ("y" in question)))


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_by_a_variable_of_order(seed):
    graph = Graph(seed)
    plans = graph.plans(None)
    result = count_by(graph.paths(None), "x", where="earliero(plan, x, 'a')")
    expected = {x: meaning_of(plans, lambda p, x=x: earlier(p, x, "a")) for x in MOVES}
    assert {g.bindings["x"]: g.count for g in result.groups} == +Counter(expected)
    assert result.count == meaning_of(plans, lambda p: "a" in p[1:])


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_dead_ends(seed):
    graph = Graph(seed)
    distances, best = graph.distances(graph.states[0]), graph.best_from(graph.states[0])
    result = states(graph.paths(1))
    assert result.count == len(distances)
    assert result.steps == sum(len(graph.exits(state)) for state in distances)
    dead = [(d, state) for state, d in distances.items() if graph.best_from(state) == inf]
    ways_in = [(each.plan.total, graph.after(each.plan.moves)) for each in result.dead_ends]
    assert sorted(ways_in) == sorted(dead)
    assert [total for total, _ in ways_in] == sorted(d for d, _ in dead)
    assert [state for _, state in ways_in] == [each.state for each in result.dead_ends]
    assert (best_time(graph.paths(1)) or inf) == best
    quickest = [
        move
        for state, spent in distances.items()
        for move, to in graph.exits(state)
        if spent + COSTS[move] + graph.best_from(to) == best < inf
    ]
    marked = [line for line in result.dot().splitlines() if "->" in line and "penwidth" in line]
    assert len(marked) == len(quickest)


def test_the_random_graphs_are_of_every_kind():
    graphs = list(map(Graph, SEEDS))
    plans = [graph.plans(None) for graph in graphs]
    totals = [sum(each.values()) for each in plans]
    assert totals.count(inf) > 5 and totals.count(0) > 1 and any(1 < n < inf for n in totals)
    assert any(inf in each.values() and 1 in each.values() for each in plans)
    assert any(states(g.paths(None)).dead_ends and n for g, n in zip(graphs, totals, strict=True))


@pytest.mark.parametrize("seed", range(6))
def test_any_end_on_the_bridge_agrees_with_the_oracle(seed):
    random = Random(seed)
    left = ", ".join(random.sample(list(ZURG.toys), 1 + seed % 2) + ["*_"] * (seed == 0))
    end = f"state({['right', '_'][seed % 2]}, [{left}])"
    puzzle = ZURG.replace(end=end, limit=55, moves=random.choice(["classic", "free"]))
    totals = [sum(move.cost for move in plan) for plan in bridge_problem(puzzle).solutions()]
    assert [plan.total for plan in solve(puzzle)] == sorted(totals) != []


def test_all_but_buzz_are_across_in_40_minutes():
    assert best_time(ZURG.replace(end="state(_, [Buzz])")) == 40
    assert ZURG.replace(end="state(_, [Buzz])") != ZURG


def test_a_bound_is_only_for_the_rules_own_end():
    roado = Facts("roado", [("a", "ab", "b"), ("a", "az", "z")])
    paths = Paths(roado, "a", end="z", bound=lambda town: inf if town == "b" else 0)
    assert best_time(paths.replace(end="b")) == 1
    assert [each.state for each in states(paths).dead_ends] == ["b"]


@pytest.mark.parametrize("toys", [ZURG.toys, {"Buzz": 5, "Woody": 10, "Rex": 10, "Hamm": 10}])
def test_with_free_moves_and_no_limit_the_only_toy_that_may_return_must(toys):
    others = [f"back({toy}, *_)" for toy in toys if toy != "Buzz"]
    puzzle = ZURG.replace(toys=toys, moves="free", limit=None, forbid=others)
    rows = [(row.verdict, row.plans) for row in who_returns(puzzle).answers]
    assert rows == [("must", inf), *[("never", 0)] * 3]


def test_a_finite_count_among_endless_plans_counts_the_mirrors_of_tied_toys():
    puzzle = ZURG.replace(toys={"Ann": 1, "Bob": 2, "Cy": 2}, moves="free", limit=None)
    (row,) = ask(puzzle, "not earliero(plan, back(*_), back(*_))").answers
    assert (row.verdict, row.plans) == ("may", 6)  # any of 3 pairs, and either of them returns


def test_a_count_too_large_for_a_float_beside_an_endless_one():
    chain = [(n, move, n + 1) for n in range(1_100) for move in "ab"]
    loop = [(0, "c", -1), (-1, "d", -1), (-1, "e", 1_100)]
    rows = ask(Paths(Facts("edgeo", chain + loop), 0, end=1_100, limit=None), "x").answers
    assert [row.plans for row in rows] == [2**1_100 - 1] * 2 + [inf] * 3


def test_what_needs_each_of_endless_plans_is_refused():
    puzzle = ZURG.replace(moves="free", limit=None)
    for question in [
        lambda: count_by(puzzle, "total"),
        lambda: count(puzzle, where="moveo(plan, 2, back(Rex))"),
        lambda: ask(puzzle, "ato(plan, 1, s, _)"),
        lambda: ask_goal(puzzle, lambda plan: eq(plan, [])),
    ]:
        with pytest.raises(InputError, match="no end to the plans"):
            question()


def test_a_row_for_each_value_however_far_it_is():
    roado = Facts("roado", [(a, b, b) for a, b in ["az", "ab", "bc", "cd", "dz"]])
    result = ask(Paths(roado, "a", end="z"), "x")
    rows = [(row.bindings["x"], row.verdict) for row in result.answers]
    assert rows == [("z", "must"), ("b", "never"), ("c", "never"), ("d", "never")]
    assert not result.others_never


def climbo(before, move, after):
    return conde([pluso(before, 1, after), eq(move, after)], [eq((before, move, after), (0, 0, 0))])


def test_with_too_many_states_no_row_is_there_by_chance(monkeypatch):
    monkeypatch.setattr(reach, "_MOST_STEPS", 50)
    result = ask(Paths(climbo, 0, end=2).replace(end=-1, start=-3), "x")
    assert not result.others_never  # nothing goes on from an end

    def forko(before, move, after):
        return conde([climbo(before, move, after)], [eq((before, move, after), (0, "out", -1))])

    result = ask(Paths(forko, 0, end=-1), "x")
    assert result.others_never and [row.bindings for row in result.answers] == [{"x": "out"}]


@pytest.mark.parametrize("question", [count, states, best_time, lambda paths: ask(paths, "x")])
def test_an_endless_space_is_cut_off(question):
    with pytest.raises(CutOff), Budget(max_table=200):
        question(Paths(climbo, 0, end=-1, limit=None))


def test_order_is_counted_and_not_listed():
    def starto(before, job, after):
        clauses = []
        for n in range(10):
            rest = [var() for _ in range(9)]
            old, new = ((*rest[:n], flag, *rest[n:]) for flag in (0, 1))
            clauses.append([eq(before, old), eq(job, n), eq(after, new)])
        return conde(*clauses)

    jobs = Paths(starto, (0,) * 10, end=(1,) * 10)
    assert count(jobs) == 3_628_800
    with Budget(steps=200_000):
        assert count(jobs, where="not earliero(plan, 3, 4)") == 1_814_400
        rows = ask(jobs, "earliero(plan, x, 0)").answers
    assert [row.plans for row in rows] == [0] + [1_814_400] * 9


def test_order_as_a_goal_waits_for_the_plan_and_holds_once():
    plan, x, y = var(), var(), var()
    pairs = run(0, (x, y), earliero(plan, x, y), eq(plan, ["a", "b", "a", "b"]))
    assert sorted(pairs) == [("a", "a"), ("a", "b"), ("b", "a"), ("b", "b")]
    assert run(0, x, earliero([x, "b"], "a", "b")) == ("a",)
    assert run(0, x, earliero(["a"], "a", "a")) == ()

"""Paths over a step relation, against a plain walk of the same graph."""

from fractions import Fraction
from itertools import islice, permutations
from math import inf

import kanren
import pytest
from cons import cons
from hypothesis import given
from hypothesis import strategies as st
from kanren import conde, eq, membero, var
from sweeps import sweep

from zurg_logic import Budget, Facts, InputError, Paths, diffo, lto, pluso, run, trace
from zurg_logic.logic.running import solutions
from zurg_logic.logic.terms.sequences import plain_value
from zurg_logic.logic.trace.events import Event
from zurg_logic.logic.trace.tracer import Frame, Tracer

plan, total, x, y = var(), var(), var(), var()


def roads(costs, **options):
    """Paths from a to z. The move "ab", or "ab2", leads from a to b."""
    stepo = Facts("stepo", [(move[0], move, move[1]) for move in costs])
    costo = Facts("costo", costs.items())
    return Paths(stepo, "a", lambda town: eq(town, "z"), cost=costo, **options)


def listed(paths):
    with Budget(steps=200_000):
        return [(path.moves, path.total) for path in paths.plans()]


def answers(term, *goals):
    return sorted(run(0, term, *goals, steps=500_000))


DIAMOND = {"ab": 1, "ac": 2, "bz": 4, "cz": 2, "az": 9}


def test_plans_come_quickest_first_within_the_limit():
    assert listed(roads(DIAMOND, limit=None)) == [
        (("ac", "cz"), 4),
        (("ab", "bz"), 5),
        (("az",), 9),
    ]
    assert [roads(DIAMOND, limit=n).count() for n in (3, 4, 8.5, 9, "best")] == [0, 1, 2, 3, 1]


def test_best_ignores_the_limit():
    assert roads(DIAMOND, limit=1).best() == 4


def test_verdicts():
    trips = roads(DIAMOND, limit=5)
    assert [trips.tally(move).verdict for move in ("ab", "az", x)] == ["may", "never", "must"]
    tally = trips.tally(lambda move: "b" in move)
    assert (tally.witness.moves, tally.counterexample.moves) == (("ab", "bz"), ("ac", "cz"))


@pytest.mark.parametrize("limit", ["best", None, 10])
def test_no_way_out_of_a_cycle(limit):
    trips = roads({"ab": 1, "ba": 1}, limit=limit)
    assert (trips.best(), listed(trips), answers(plan, trips.patho(plan, total))) == (None, [], [])


def test_with_no_plan_nothing_is_a_must():
    assert roads(DIAMOND, limit=3).tally(x).verdict is None


def test_starting_at_the_goal_is_one_empty_plan():
    trips = Paths(Facts("stepo", map(tuple, ["ama"])), "a", lambda town: eq(town, "a"))
    assert (trips.best(), trips.count(), listed(trips)) == (0, 1, [((), 0)])
    assert answers(total, trips.patho([], total)) == [0]


def test_a_plan_stops_at_the_first_goal():
    trips = roads({"az": 1, "zb": 1, "bz": 1}, limit=9)
    assert listed(trips) == [(("az",), 1)]
    assert answers(total, trips.patho(["az", "zb", "bz"], total)) == []


def test_endless_plans_stream_and_their_count_is_infinite():
    trips = roads({"aa": 2, "az": 1}, limit=None)
    assert [path.total for path in islice(trips.plans(), 3)] == [1, 3, 5]
    assert answers(plan, trips.patho(plan, 3)) == [("aa", "az")]
    assert trips.count() == float("inf")


@pytest.mark.parametrize("limit", [None, 10**9])
def test_a_cycle_that_leads_nowhere_adds_no_work(limit):
    trips = roads({"az": 1, "ab": 1, "bb": 1}, limit=limit)
    with Budget(steps=20_000):
        assert (listed(trips), trips.count()) == ([(("az",), 1)], 1)


def test_decimal_costs_are_exact():
    assert listed(roads({"ab": 0.1, "bz": 0.2}, limit=0.3)) == [(("ab", "bz"), Fraction(3, 10))]


def test_a_decimal_bound_loses_no_plan():
    trips = roads({"ab": 0.1, "bz": 0.2}, limit=0.3, bound={"a": 0.3, "b": 0.2, "z": 0}.get)
    assert (len(listed(trips)), trips.count()) == (1, 1)


def test_a_bound_below_zero_changes_nothing():
    assert roads({"ab": 1, "bz": 1, "az": 5}, bound={"a": 0, "b": 0, "z": -9}.get).best() == 2


def test_a_bound_saves_work():
    asked = []

    def stepo(at, stride, after):
        asked.append(at)
        return conde([membero(stride, (1, -1)), pluso(at, stride, after)])

    walks = Paths(stepo, 0, lambda at: eq(at, 5), bound=lambda at: abs(5 - at))
    assert (walks.count(), listed(walks), asked) == (1, [((1,) * 5, 5)], [0, 1, 2, 3, 4])


def test_counts_are_exact_and_plans_are_not_listed_for_them():
    stepo = Facts("stepo", [(n, coin, n + 1) for n in range(200) for coin in "HT"])
    tosses = Paths(stepo, 0, lambda n: eq(n, 200))
    with Budget(steps=50_000):
        assert (tosses.count(), tosses.tally("H").plans) == (2**200, 2**200 - 1)
        assert next(tosses.plans()).total == 200


def test_a_plan_longer_than_pythons_stack():
    line = Paths(Facts("stepo", [(n, n, n + 1) for n in range(2_000)]), 0, lambda n: eq(n, 2_000))
    moves = tuple(range(2_000))
    assert (listed(line), line.count(), line.tally(7).verdict) == ([(moves, 2_000)], 1, "must")
    assert answers(total, line.patho(moves, total)) == [2_000]


def test_a_step_found_twice_counts_once():
    def stepo(before, move, after):
        return membero((before, move, after), [([0], ["go"], [1])] * 2)

    assert Paths(stepo, [0], lambda at: eq(at, [1])).count() == 1


def test_a_move_must_lead_to_one_state():
    forked = Paths(
        Facts("stepo", map(tuple, ["amb", "amc", "cnz"])), "a", lambda town: eq(town, "z")
    )
    with pytest.raises(InputError, match="'m' leads from 'a' to two states"):
        forked.count()


@pytest.mark.parametrize("cost", [0, -1, "far"])
def test_a_cost_must_be_above_zero(cost):
    with pytest.raises(InputError, match="cost of 'az' must be a number above zero"):
        roads({"az": cost}).count()


def test_a_limit_must_be_a_number():
    with pytest.raises(InputError, match="limit must be a number"):
        roads(DIAMOND, limit="soon")


def test_a_step_must_lead_to_a_known_state():
    with pytest.raises(InputError, match="known"):
        Paths(lambda before, move, after: eq(move, "go"), 0, lambda at: eq(at, 1)).count()


@pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])
def test_patho_in_each_mode(run):
    patho = roads(DIAMOND, limit=5).patho
    assert run(0, (plan, total), patho(plan, total)) == ((("ac", "cz"), 4), (("ab", "bz"), 5))
    assert run(0, plan, patho(plan, 5.0)) == (("ab", "bz"),)
    assert run(0, total, patho(["ab", "bz"], total)) == (5,)
    assert run(0, x, patho([x, "cz"], total)) == ("ac",)
    assert run(0, x, patho(cons("ab", x), total)) == (("bz",),)


@pytest.mark.parametrize(
    ("moves", "cost"),
    [(["az"], total), (["ab"], total), ([], total), ([x, x], total), (7, total), (plan, "five")],
    ids=["past the limit", "too short", "empty", "one move twice", "no list", "no number"],
)
def test_what_patho_refuses(moves, cost):
    assert answers(x, roads(DIAMOND, limit=5).patho(moves, cost)) == []


def test_patho_in_every_goal_order():
    patho = roads(DIAMOND, limit=None).patho
    for order in permutations([patho(plan, total), eq(plan, [x, y]), lto(4, total), diffo(x, y)]):
        assert answers((x, y, total), *order) == [("ab", "bz", 5)]


MOVES = [a + b + twin for a in "abcd" for b in "abcdzz" for twin in ("", "2")]
graphs = st.dictionaries(
    st.sampled_from(MOVES), st.sampled_from([1, 2, 3, Fraction(3, 2)]), min_size=5, max_size=12
)


def walks(costs, limit, town="a"):
    if town == "z":
        return [((), 0)]
    return [
        ((move, *moves), cost + more)
        for move, cost in costs.items()
        if move[0] == town and cost <= limit
        for moves, more in walks(costs, limit - cost, move[1])
    ]


def distances(costs):
    to_goal = dict.fromkeys("abcd", inf) | {"z": 0}
    for _ in to_goal:
        for move, cost in costs.items():
            to_goal[move[0]] = min(to_goal[move[0]], cost + to_goal[move[1]])
    return to_goal


@st.composite
def cases(draw):
    """Paths with no bound, the true one or a patchy one; the plans they should give; the best."""
    costs = draw(graphs)
    limit = draw(st.sampled_from([5, 6, Fraction(9, 2), 3, 0, "best", None]))
    if limit is None:
        costs = {move: cost for move, cost in costs.items() if move[0] < move[1]}  # no cycle
    true = distances(costs)
    patchy = {town: min(far, draw(st.integers(0, 6))) for town, far in true.items()}
    bound = draw(st.sampled_from([None, true.get, patchy.get]))
    best = None if true["a"] == inf else true["a"]
    most = {"best": best or 0, None: inf}.get(limit, limit)
    return roads(costs, limit=limit, bound=bound), sorted(walks(costs, most)), best


@given(cases())
def test_plans_agree_with_brute_force(case):
    paths, expected, best = case
    found = listed(paths)
    assert sorted(found) == expected
    assert found == sorted(found, key=lambda path: path[1])
    assert (paths.count(), paths.best()) == (len(expected), best)


@given(cases())
def test_tallies_agree_with_brute_force(case):
    paths, expected, _ = case
    for wanted in [{move} for move in MOVES] + [set(MOVES[::3])]:
        holding = [path for path in expected if wanted & set(path[0])]
        lacking = [path for path in expected if not wanted & set(path[0])]
        tally = paths.tally(wanted.__contains__)
        assert (tally.plans, tally.total) == (len(holding), len(expected))
        assert tally.witness in (holding or [None])
        assert tally.counterexample in (lacking or [None])


@given(cases(), st.data())
def test_patho_agrees_with_brute_force(case, data):
    paths, expected, _ = case
    model, cost = data.draw(st.sampled_from([*expected, (("ab", "bz"), 3)]))
    is_open = data.draw(st.booleans())
    length = data.draw(st.integers(0, len(model))) if is_open else len(model)
    known = {i: model[i] for i in range(length) if data.draw(st.booleans())}
    pattern = var() if is_open else ()
    for i in reversed(range(length)):
        pattern = cons(known.get(i, var()), pattern)
    asked = data.draw(st.sampled_from([total, cost]))
    assert answers((pattern, asked), paths.patho(pattern, asked)) == [
        (moves, spent)
        for moves, spent in expected
        if (len(moves) >= length if is_open else len(moves) == length)
        and all(moves[i] == move for i, move in known.items())
        and asked in (total, spent)
    ]


@sweep(
    100, cases(), st.sampled_from(["quickest", "depth", "breadth"]), st.booleans(), st.booleans()
)
def test_every_way_to_search_finds_the_same_plans(case, order, prune, table):
    """With no table, it is the recursive relation that runs."""
    paths, expected, _ = case
    frame = Frame(Tracer(order, prune, table), Event("call"))
    with Budget(steps=500_000):
        worlds = solutions(paths.patho(plan, total), frame=frame)
        found = [plain_value((plan, total), world) for world in worlds]
    assert sorted((tuple(moves), spent) for moves, spent in found) == sorted(expected)


def test_a_traced_search_also_ends_at_a_cycle_that_leads_nowhere():
    traced = trace(roads({"az": 1, "ab": 1, "bc": 1, "cb": 1}, limit=None).patho(var(), var()))
    assert (traced.answers, traced.cut_off) == (1, None)


def test_a_move_has_one_cost():
    stepo, costo = Facts("stepo", [("a", "go", "z")]), Facts("costo", [("go", 5), ("go", 1)])
    with pytest.raises(InputError, match="two costs"):
        Paths(stepo, "a", lambda town: eq(town, "z"), cost=costo).best()

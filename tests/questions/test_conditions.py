"""Goals about a plan, a start and states to avoid: against the oracle, on puzzles with ties."""

from collections import Counter
from fractions import Fraction
from operator import mul

import brute_force as brute
import pytest
from hypothesis import strategies as st
from kanren import var, vars
from sweeps import sweep

from zurg_logic import (
    ZURG,
    Budget,
    InputError,
    Puzzle,
    ask,
    ato,
    best_time,
    cases,
    count,
    count_by,
    escapeo,
    formula,
    noto,
    query,
    returnso,
    run,
    slack,
    solve,
    state,
    who_returns,
)

TIED = (st.integers(1, 3),)
PUZZLES = brute.puzzles(most_toys=4, most_plans=150, times=TIED, detours=True)


def returns(plan, toy):
    return any(way == "back" and toy in toys for way, toys in plan)


def together(plan, a, b):
    return a != b and any({a, b} <= toys for _, toys in plan)


def backs(plan, toy):
    return plan.count(("back", {toy}))


@st.composite
def conditions(draw, names, depth=2):
    """Goals as text, and the same as a function of a plan and its total."""
    a, b, n = draw(st.sampled_from(names)), draw(st.sampled_from(names)), draw(st.integers(1, 12))
    choices = [
        (f"returnso(plan, {a})", lambda plan, _: returns(plan, a)),
        (f"togethero(plan, {a}, {b})", lambda plan, _: together(plan, a, b)),
        (f"togethero(plan, {a}, _)", lambda plan, _: any(together(plan, a, c) for c in names)),
        (f"moveo(plan, _, back({a}))", lambda plan, _: backs(plan, a) > 0),
        (f"leo({n}, total)", lambda _, total: n <= total),
        (
            f"counto(_w, returnso(plan, _w), {n % 3})",
            lambda plan, _: sum(returns(plan, c) for c in names) == n % 3,
        ),
        (f"moveo(plan, 2, back({a}))", lambda plan, _: plan[1:2] == (("back", {a}),)),
    ]
    if depth:
        (p, is_p), (q, is_q) = (draw(conditions(names, depth - 1)) for _ in "pq")
        choices += [
            (f"not ({p})", lambda *plan: not is_p(*plan)),
            (f"{p}, {q}", lambda *plan: is_p(*plan) and is_q(*plan)),
            (f"conde([{p}], [{q}])", lambda *plan: is_p(*plan) or is_q(*plan)),
        ] * 2
    return draw(st.sampled_from(choices))


def counts(verdicts):
    return {tuple(row.bindings.values()): row.plans for row in verdicts.answers if row.plans}


@sweep(120, PUZZLES, st.data())
def test_conditions_agree_with_the_oracle(puzzle, data):
    names = list(puzzle.toys)
    if puzzle.limit == "best":
        puzzle = puzzle.replace(limit=brute.best(puzzle) or 0)
    (where, holds), (asked, is_so) = (data.draw(conditions(names)) for _ in range(2))
    plans = {plan: total for plan, total in brute.plans(puzzle).items() if holds(plan, total)}

    listed = list(solve(puzzle, where=where))
    assert {brute.steps(plan.moves): brute.replayed(puzzle, plan) for plan in listed} == plans
    assert [plan.total for plan in listed] == sorted(plans.values())
    assert count(puzzle, where=where) == len(plans)
    if plans:
        assert best_time(puzzle, where=where) == (best := min(plans.values()))
        assert count(puzzle.replace(limit="best"), where=where) == [*plans.values()].count(best)
    groups = count_by(puzzle, "total", where=where).groups
    assert {group.bindings["total"]: group.count for group in groups} == Counter(plans.values())

    returners = Counter((toy,) for plan in plans for toy in names if returns(plan, toy))
    assert counts(who_returns(puzzle, where=where)) == returners
    assert counts(ask(puzzle, "returnso(plan, who)", where=where)) == returners
    for row in ask(puzzle, asked, where=where).answers:
        assert row.plans == sum(is_so(*each) for each in plans.items())
        assert (bool(row.witness), bool(row.counterexample)) == (
            row.plans > 0,
            row.plans < len(plans),
        )
        for plan, truth in (row.witness, True), (row.counterexample, False):
            if plan:
                moves = brute.steps(plan.moves)
                assert is_so(moves, plans[moves]) == truth


@sweep(150, brute.puzzles(most_toys=5, detours=True))
def test_a_start_and_states_to_avoid_agree_with_the_oracle(puzzle):
    plans = brute.plans(puzzle)
    assert best_time(puzzle) == brute.best(puzzle)
    assert {brute.steps(plan.moves): plan.total for plan in solve(puzzle)} == plans
    returners = Counter((toy,) for plan in plans for toy in puzzle.toys if returns(plan, toy))
    assert counts(who_returns(puzzle)) == returners


@sweep(25, brute.rules(most_toys=4, times=TIED, detours=True))
def test_slack_from_any_start(puzzle):
    puzzle = puzzle.replace(limit=(brute.best(puzzle) or 5) + 1)
    for row in slack(puzzle).toys:
        fits = [t for t in range(1, 40) if brute.possible(brute.with_times(puzzle, **{row.toy: t}))]
        assert min(row.max or 0, 39) == max(fits, default=0)


@sweep(40, brute.rules(most_toys=5, times=TIED, detours=True), st.data())
def test_the_formula_gives_the_best_time_for_any_times_in_its_order(puzzle, data):
    found = formula(puzzle)
    for total in found.totals:
        times = map(puzzle.toys.get, found.order)
        assert brute.replayed(puzzle, total.plan) == sum(map(mul, total.weights, times))
    for _ in range(3):
        times = sorted(data.draw(st.integers(1, 30)) for _ in found.order)
        other = puzzle.replace(toys=dict(zip(found.order, times, strict=True)))
        totals = (sum(map(mul, total.weights, times)) for total in found.totals)
        assert min(totals, default=None) == brute.best(other)


def test_the_formula_lists_no_total_that_is_always_beaten():
    assert [len(formula(Puzzle(range(1, n + 1))).totals) for n in (4, 5, 6, 8)] == [2, 2, 3, 4]
    totals = formula(Puzzle(range(1, 6), capacity=3)).totals
    assert {total.weights for total in totals} == {(1, 0, 1, 0, 1), (1, 3, 0, 0, 1)}


@pytest.mark.parametrize(
    "question",
    [
        lambda puzzle: count(puzzle, where="not returnso(plan, T3), togethero(plan, T1, T2)"),
        lambda puzzle: count(puzzle, where=lambda plan, _: noto(returnso(puzzle, plan, "T3"))),
        lambda puzzle: count_by(puzzle, "total").count,
        lambda puzzle: ask(puzzle, "not returnso(plan, who)").count,
    ],
)
def test_questions_about_moves_are_counted_and_not_listed(question):
    with Budget(steps=300_000):
        assert question(Puzzle(range(1, 8), limit=None)) > 1_000_000


def test_a_toy_variable_ranges_over_the_toys():
    rows = ask(ZURG.replace(limit=80), "not returnso(plan, who)").answers
    assert [row.plans for row in rows] == [6, 12, 26, 32]
    rows = ask(ZURG, "togethero(plan, Rex, who)").answers
    assert [(*row.bindings.values(), row.verdict) for row in rows] == [
        *(("Buzz", "never"), ("Woody", "never"), ("Hamm", "must"))
    ]


def test_how_often_buzz_returns():
    often = "counto(n, moveo(plan, n, back(Buzz)), k)"
    groups = count_by(ZURG.replace(limit=80), "k", where=often).groups
    assert [(group.bindings, group.count) for group in groups] == [
        *(({"k": 0}, 6), ({"k": 1}, 20), ({"k": 2}, 6))
    ]
    assert counts(ask(ZURG.replace(limit=80), often)) == {(0,): 6, (1,): 20, (2,): 6}


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ("returnso(p, Woody)", "must speak of the plan"),
        ("returnso(p, Woody), lto(total, 70)", "must speak of the plan"),
        ("lto(total, x)", "holds only if"),
    ],
)
def test_goals_that_cannot_be_counted(goals, cause):
    with pytest.raises(InputError, match=cause):
        ask(ZURG, goals)


def test_ato_in_each_mode():
    plan, n, where, clock = vars(4)
    moments = run(0, (n, clock), ato(ZURG, next(solve(ZURG)), n, where, clock))
    assert [n for n, _ in moments] == [0, 1, 2, 3, 4, 5] and moments[::5] == ((0, 0), (5, 60))
    at = ato(ZURG, plan, n, state("right", ["Rex", "Hamm"]), clock)
    for goals in (at, escapeo(ZURG, plan, var())), (escapeo(ZURG, plan, var()), at):
        assert run(0, (n, clock), *goals) == ((1, 10), (1, 10))
    slow = "ato(plan, 5, _, clock), lto(60, clock)"  # "best" must not bound the goal itself
    assert best_time(ZURG.replace(limit="best"), where=slow) == 65


@pytest.mark.parametrize(
    ("goals", "least", "greatest"),
    [
        ("escapeo(_, x)", 60, 80),
        ("betweeno(-5, 1000000000, y), pluso(y, y, x), diffo(y, -5)", -8, 2_000_000_000),
        ("membero(x, [0.5, 0.25, 0.75, 0.3])", Fraction(1, 4), Fraction(3, 4)),
        ("onceo(membero(x, [3, 1, 5]))", 3, 3),
        ("escapeo(p, _), counto(n, moveo(p, n, back(Buzz)), x)", 0, 2),
    ],
)
def test_the_least_and_the_greatest(goals, least, greatest):
    puzzle = ZURG.replace(limit=80)
    with Budget(steps=200_000):
        assert [a.values for a in query(puzzle, goals, ["x"], min="x")] == [{"x": least}]
        assert [a.values for a in query(puzzle, goals, ["x"], max="x")] == [{"x": greatest}]


def test_a_partly_known_plan_comes_quickest_first():
    goals = "escapeo([forward(Buzz, Woody), back(Buzz), next, *rest], t)"
    totals = [answer.values["t"] for answer in query(ZURG.replace(limit=None), goals)]
    assert totals == sorted(totals) and totals[0] == 60


def test_cases_of_two_ranges():
    puzzle = brute.with_times(ZURG, Buzz=range(5, 7), Hamm=range(24, 26))
    found = [(*times.values(), best_time(case)) for times, case in cases(puzzle)]
    assert found == [(5, 24, 59), (5, 25, 60), (6, 24, 60), (6, 25, 61)]


def test_a_condition_that_no_plan_on_a_cycle_meets_is_cut_off(zurg):
    ran = zurg("count --moves free --limit best --where 'lengtho(plan, 2)' --max-table 5000")
    assert "cut off" in ran.err and "5,000 entries" in ran.err


def test_a_hidden_negation_that_can_be_met_is_not_shown(zurg):
    assert zurg("query 'eq(z, 1), eq(a, b), not eq(a, 1)' --show z").out == "z = 1\n"

"""Goals in any order give the same answers, each once, and end."""

from collections import Counter
from itertools import permutations

import brute_force as brute
import kanren
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, var

from zurg_logic import (
    ZURG,
    Budget,
    Puzzle,
    back,
    costo,
    diffo,
    escapeo,
    forward,
    leo,
    lto,
    moveo,
    pluso,
    returnso,
    run,
    state,
    stepo,
    timeo,
    togethero,
)

plan, total, a, b, n, move, t = (var() for _ in range(7))


def in_every_order(run, shown, goals, expected):
    for order in permutations(range(len(goals))):
        with Budget(steps=2_000_000):
            assert Counter(run(0, shown, *(goals[i] for i in order))) == Counter(expected), order


@pytest.mark.slow
@pytest.mark.parametrize("run", [kanren.run, run], ids=["kanren's", "ours"])
@pytest.mark.parametrize(
    ("shown", "goals", "expected"),
    [
        (a, [escapeo(ZURG, plan, total), returnso(ZURG, plan, a)], ["Buzz", "Woody"] * 2),
        (
            (a, total),
            [escapeo(ZURG, plan, total), togethero(ZURG, plan, a, b), timeo(ZURG, b, 25)],
            [("Rex", 60)] * 2,
        ),
        (
            (n, t),
            [escapeo(ZURG, plan, 60), moveo(ZURG, plan, n, move), costo(ZURG, move, t), lto(t, 10)],
            [(2, 5), (4, 5)],
        ),
        (
            (a, b),
            [
                escapeo(ZURG, plan, total),
                moveo(ZURG, plan, 1, forward(a, b)),
                moveo(ZURG, plan, 2, back(a)),
            ],
            [("Buzz", "Woody"), ("Woody", "Buzz")],
        ),
        (
            total,
            [escapeo(ZURG.replace(limit=None), plan, total), pluso(total, t, 70), leo(5, t)],
            [60] * 2 + [65] * 6,
        ),
        (
            move,
            [
                stepo(ZURG, a, move, b),
                eq(b, state("left", ["Rex", "Buzz"])),
                costo(ZURG, move, t),
                diffo(t, 5),
            ],
            [back("Rex")],
        ),
    ],
)
def test_queries_about_zurg(run, shown, goals, expected):
    in_every_order(run, shown, goals, expected)


def test_our_run_tries_each_pairing_of_a_group_wherever_eq_stands():
    goals = [costo(ZURG, move, 10), eq(move, forward(a, b))]
    in_every_order(run, (a, b), goals, [("Buzz", "Woody"), ("Woody", "Buzz")])


def test_moveo_on_a_list_longer_than_any_plan():
    """The manual's limits say to bind such a list first."""
    goals = [eq(plan, [forward("Buzz"), back("Buzz")] * 4), moveo(ZURG, plan, n, move)]
    assert run(0, n, *goals) == (1, 2, 3, 4, 5, 6, 7, 8)


@pytest.mark.slow
@settings(max_examples=12)
@given(brute.puzzles(most_toys=4, most_plans=30), st.sampled_from([kanren.run, run]), st.data())
def test_random_puzzles(puzzle, run, data):
    plans = brute.plans(puzzle)
    most = data.draw(st.sampled_from([*plans.values(), 1000]))
    last = list(puzzle.toys)[-1]
    # Each goal, with the values that it allows for its variable in one plan.
    extras = [
        (returnso(puzzle, plan, a), a, lambda p: {x for d, g in p if d == "back" for x in g}),
        (
            togethero(puzzle, plan, last, b),
            b,
            lambda p: {x for _, g in p if last in g for x in g - {last}},
        ),
        (
            moveo(puzzle, plan, n, forward(last, others=var())),
            n,
            lambda p: [i for i, (d, g) in enumerate(p, 1) if d == "forward" and last in g],
        ),
        (leo(total, most), total, lambda p: [plans[p]] * (plans[p] <= most)),
    ]
    (one, x, xs), (other, y, ys) = data.draw(st.permutations(extras))[:2]
    expected = [(tuple(brute.as_moves(p)), i, j) for p in plans for i in xs(p) for j in ys(p)]
    in_every_order(run, (plan, x, y), [escapeo(puzzle, plan, total), one, other], expected)


def test_moveo_first_does_not_try_every_length_that_the_limit_allows():
    puzzle = Puzzle([1, 10**6], moves="free")
    goals = [moveo(puzzle, plan, n, move), escapeo(puzzle, plan, total)]
    assert run(0, (n, move), *goals, steps=20_000) == ((1, forward("T1", "T2")),)

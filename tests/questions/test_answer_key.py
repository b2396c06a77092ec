"""Answers known beforehand: Zurg's four toys, and figures from the literature."""

from fractions import Fraction

import brute_force as brute
import pytest
from kanren import run, var

from zurg_logic import (
    ZURG,
    Puzzle,
    best_time,
    count,
    escapeo,
    labelo,
    returnso,
    slack,
    solve,
    who_returns,
)

WIKIPEDIA = "https://en.wikipedia.org/wiki/Bridge_and_torch_problem"
ROTE = "http://page.mi.fu-berlin.de/rote/Papers/pdf/Crossing+the+bridge+at+night.pdf"
CODE_GOLF = "https://codegolf.stackexchange.com/questions/75615/the-bridge-and-torch-problem"
PUZZLE_PRIME = "https://www.puzzleprime.com/brain-teasers/deduction/the-dark-bridge/"
KATTIS = "https://open.kattis.com/problems/safepassage"
ICPC = "https://icpc.global/worldfinals/problems/2022-ICPC-World-Finals/icpc2022.pdf"

# The best time for toys of times 1 to n, by n.
A078476 = {1: 1, 2: 2, 3: 6, 4: 11, 6: 22, 8: 35, 10: 50, 12: 67, 20: 155, 30: 310, 56: 947}
A392834 = {1: 1, 2: 2, 3: 3, 4: 7, 6: 14, 8: 22, 10: 32, 12: 43, 20: 102, 30: 205, 56: 630, 58: 672}

PUBLISHED = [  # times, capacity, best time, source
    ([1, 2, 5, 8], 2, 15, WIKIPEDIA),
    ([1, 2, 5, 10], 2, 17, ROTE),
    ([3, 1, 6, 8, 12], 2, 29, CODE_GOLF),
    ([1, 2, 7, 10], 2, 17, PUZZLE_PRIME),
    ([15, 5], 2, 15, KATTIS),
    ([12, 1, 3, 8, 6], 2, 29, KATTIS),
    ([1, 2, 10, 5], 2, 17, ICPC),
    ([1, 2, 10, 5], 6, 10, ICPC),
    *((range(1, n + 1), 2, best, "https://oeis.org/A078476") for n, best in A078476.items()),
    *((range(1, n + 1), 3, best, "https://oeis.org/A392834") for n, best in A392834.items()),
]


@pytest.mark.parametrize(
    ("times", "capacity", "best", "source"),
    [pytest.param(*row, marks=[pytest.mark.slow] if row[2] > 600 else []) for row in PUBLISHED],
)
def test_published_best_times(times, capacity, best, source):
    puzzle = Puzzle(times, capacity=capacity)
    assert best_time(puzzle) == brute.replayed(puzzle, next(solve(puzzle))) == best, source


def test_the_two_escapes():
    assert sorted(str(plan.moves) for plan in solve(ZURG)) == [
        f"(forward('Buzz', 'Woody'), back({first!r}), forward('Rex', 'Hamm'), back({second!r}), "
        "forward('Buzz', 'Woody'))"
        for first, second in [("Buzz", "Woody"), ("Woody", "Buzz")]
    ]


@pytest.mark.parametrize(
    ("moves", "limit", "plans"),
    [
        *(("classic", *row) for row in {59: 0, 60: 2, 65: 8, 70: 20, 80: 32, None: 108}.items()),
        *(("free", *row) for row in {60: 2, 70: 26, 100: 1584}.items()),
    ],
)
def test_number_of_plans(moves, limit, plans):
    puzzle, plan = ZURG.replace(limit=limit, moves=moves), var()
    assert count(puzzle) == len(list(solve(puzzle))) == len(brute.plans(puzzle)) == plans
    assert len(run(0, plan, escapeo(puzzle, plan, var()))) == plans


@pytest.mark.parametrize(
    ("limit", "buzz_woody_rex_hamm"),
    [
        (60, [("must", 2), ("must", 2), ("never", 0), ("never", 0)]),
        (65, [("must", 8), ("may", 2), ("never", 0), ("never", 0)]),
        (80, [("may", 26), ("may", 20), ("may", 6), ("never", 0)]),
    ],
)
def test_who_returns(limit, buzz_woody_rex_hamm):
    rows = who_returns(ZURG.replace(limit=limit)).answers
    assert [row.bindings for row in rows] == [{"who": toy} for toy in ZURG.toys]
    assert [(row.verdict, row.plans) for row in rows] == buzz_woody_rex_hamm


def test_slowest_each_may_be():
    most = {row.toy: row.max for row in slack(ZURG).toys}
    assert most == {"Buzz": 5, "Woody": 10, "Rex": 25, "Hamm": 25}


def test_pairs_of_times_for_buzz_and_woody():
    b, w = var(), var()
    puzzle = brute.with_times(ZURG, Buzz=b, Woody=w)
    assert len(set(run(0, (b, w), escapeo(puzzle, var(), var()), labelo(b, w)))) == 98


@pytest.mark.parametrize(
    ("puzzle", "best"),
    [
        (ZURG.replace(forbid=["forward(Rex, Hamm)"]), 65),
        (ZURG.replace(forbid=["back(Buzz)"]), 75),
        (ZURG.replace(capacity=3), 40),
        (Puzzle([7]), 7),
        (Puzzle([1, 2], capacity=1), None),
    ],
)
def test_best_time(puzzle, best):
    assert best_time(puzzle) == best


def test_more_crossings_that_are_not_all_full_can_be_quicker():
    puzzle = Puzzle([1, 1, 4, 4, 4], capacity=3, limit=None)
    quickest = next(solve(puzzle))
    assert (quickest.total, len(quickest.moves)) == (8, 5)
    assert next(plan.total for plan in solve(puzzle) if len(plan.moves) == 3) == 9


def test_decimals_are_exact():
    puzzle = Puzzle([0.1, 0.1, 0.1], limit=0.3)  # as floats, these add up to more
    assert [plan.total for plan in solve(puzzle)] == [Fraction(3, 10)] * 6


def test_who_returns_under_kanrens_own_run():
    plan, who = var(), var()
    found = run(0, who, escapeo(ZURG, plan, var()), returnso(ZURG, plan, who))
    assert set(found) == {"Buzz", "Woody"}


def test_how_slow_hamm_may_be_under_kanrens_own_run():
    t = var()
    slow = Puzzle({"Buzz": 5, "Woody": 10, "Rex": 20, "Hamm": t}, limit=60)
    assert set(run(0, t, escapeo(slow, var(), var()), labelo(t))) == set(range(1, 26))

"""The bound, the ties and the shortcut save work and change no answer."""

from math import comb, factorial, prod

import brute_force as brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, var

from zurg_logic import (
    Budget,
    CutOff,
    Paths,
    Puzzle,
    best_time,
    check,
    costo,
    count,
    escapeo,
    returnso,
    run,
    slack,
    solve,
    state,
    stepo,
    who_returns,
    why_not,
)
from zurg_logic.bridge.hints.bounds import TimeToFinish
from zurg_logic.bridge.hints.proposal import propose

THREE_SPEEDS = Puzzle([1] * 10 + [2] * 10 + [5] * 10)


def unaided(puzzle):
    """The same rules with no bound, no ties and no shortcut."""
    return Paths(
        lambda *args: stepo(puzzle, *args),
        state("left", list(puzzle.toys)),
        lambda here: eq(here, state("right", [])),
        cost=lambda *args: costo(puzzle, *args),
        limit=puzzle.limit,
    )


@settings(max_examples=60)
@given(brute.rules(most_toys=6))
def test_the_bound_never_exceeds_the_true_time_to_finish(puzzle):
    bound = TimeToFinish(puzzle.toys.values(), puzzle.capacity)
    for banks, least in brute.time_to_finish(puzzle).items():
        left = puzzle.roster.mask([toy.name for toy in banks.left])
        assert bound.of(left, banks.flashlight == "left") <= least, banks


@settings(max_examples=25)
@given(brute.puzzles(most_toys=4))
def test_answers_are_the_same_with_pruning_off(puzzle):
    plain = unaided(puzzle)
    assert {plan.moves for plan in plain.plans()} == {plan.moves for plan in solve(puzzle)}
    assert (plain.count(), plain.best()) == (count(puzzle), best_time(puzzle))


@settings(max_examples=60)
@given(st.lists(brute.WHOLE | st.integers(1, 60), min_size=1, max_size=7), st.integers(2, 5))
def test_the_shortcut_proposes_a_best_plan(times, capacity):
    puzzle = Puzzle(times, capacity=capacity)
    checked = check(puzzle.replace(limit=None), propose(puzzle))
    assert (checked.valid, checked.total) == (True, brute.best(puzzle))


@settings(max_examples=20)
@given(st.lists(st.sampled_from([1, 2, 3, 9, 20]), min_size=8, max_size=14), st.integers(2, 4))
def test_search_finds_the_shortcuts_time_and_nothing_quicker(times, capacity):
    puzzle = Puzzle(times, capacity=capacity)
    best = best_time(puzzle)
    assert count(puzzle.replace(limit=best)) > 0 == count(puzzle.replace(limit=best - 1))


def test_thirty_toys_of_three_speeds_are_counted():
    with Budget(steps=1_000_000):
        plans = count(THREE_SPEEDS)
    # Renaming the slower toys within a speed turns a plan into a different one.
    assert plans > 0 == plans % factorial(10)


@pytest.mark.parametrize("times", [[1, 2, 3, 4, 5, 6], THREE_SPEEDS.toys.values()], ids=len)
def test_with_no_limit_the_count_is_the_product_of_the_choices(times):
    n = len(times)
    choices = prod(comb(left, 2) * (n - left + 2) for left in range(3, n + 1))
    assert count(Puzzle(times, limit=None)) == choices


def test_too_big_to_count_is_cut_off_and_gives_no_verdict():
    for question in count, who_returns:
        with Budget(max_table=500), pytest.raises(CutOff, match="max_table"):
            question(Puzzle(range(1, 41)))


@pytest.mark.slow
@pytest.mark.parametrize(("toys", "capacity"), [(1200, 2), (200, 3)])
def test_big_puzzles_do_not_overflow_the_stack(toys, capacity):
    puzzle, plan, total = Puzzle(range(1, toys + 1), capacity=capacity), var(), var()
    best = next(solve(puzzle))
    assert check(puzzle, best).valid
    assert run(1, total, returnso(puzzle, plan, "T1"), escapeo(puzzle, plan, total)) == (
        best.total,
    )


@pytest.mark.slow
def test_a_plan_of_thousands_of_moves_is_searched_and_counted():
    alike = Puzzle([1] * 1000)
    plans = solve(alike)
    assert [next(plans).total for _ in range(2)] == [1997, 1997]
    assert count(alike) == prod(comb(left, 2) * (1002 - left) for left in range(3, 1001))


@pytest.mark.slow
@pytest.mark.parametrize("forbid", ["forward(T1, T4)", "forward(T4, *_)"])
@pytest.mark.parametrize(
    "agrees",
    [
        lambda p: next((plan.total for plan in solve(p)), None) == brute.best(p),
        lambda p: count(p.replace(limit="best")) == len(brute.plans(p.replace(limit="best"))),
        lambda p: slack(p).best == brute.best(p),
        lambda p: why_not(p.replace(moves="classic", limit=4 * 10**9)).best == brute.best(p),
    ],
    ids=["solve", "count", "slack", "why_not"],
)
def test_a_quick_toy_does_not_shuttle_through_the_limit(forbid, agrees):
    times = [1, 10**9, 10**9 + 1, 10**9 + 5]
    with Budget(steps=100_000):
        assert agrees(Puzzle(times, limit=9 * 10**9, moves="free", forbid=forbid))

"""How slow each toy may be, and the least changes that rescue a puzzle."""

from fractions import Fraction
from itertools import count, takewhile

import brute_force as brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zurg_logic import ZURG, Budget, InputError, Puzzle, slack, why_not
from zurg_logic.logic.printer import Printer


def slowest(puzzle, toy):
    """By trying each time in turn, to the last decimal place that the puzzle uses."""
    whole = all(number.denominator == 1 for number in [puzzle.limit, *puzzle.toys.values()])
    unit = 1 if whole else Fraction(1, 10)
    fitting = takewhile(
        lambda time: brute.possible(brute.with_times(puzzle, **{toy: time})), count(unit, unit)
    )
    return max(fitting, default=None)


@settings(max_examples=30)
@given(brute.rules(most_toys=4), st.sampled_from([0, 3, 1, -1, -2]))
def test_slack(puzzle, spare):
    limit = max(0, (brute.best(puzzle) or 5) + spare * min(puzzle.toys.values()))
    limited = puzzle.replace(limit=limit)
    found = slack(limited if spare else puzzle)
    assert found.best == brute.best(puzzle)
    assert [(row.toy, row.time, row.max) for row in found.toys] == [
        (toy, time, slowest(limited, toy)) for toy, time in puzzle.toys.items()
    ]


@pytest.mark.parametrize("moves", ["classic", "free"])
@pytest.mark.parametrize(
    "times",
    [
        [5 * 10**8, 10**9, 2 * 10**9, 25 * 10**8],
        [1, 2, 10**9 - 1, 10**9],
        [1, 10**9 - 2, 10**9 - 1, 10**9],
    ],
)
@pytest.mark.parametrize("spare", [0, 10**9 + 7])
def test_slack_does_not_step_through_times_near_a_billion(times, moves, spare):
    puzzle = Puzzle(times, moves=moves)
    puzzle = puzzle.replace(limit=brute.best(puzzle) + spare)
    with Budget(steps=50_000):
        rows = slack(puzzle).toys
    for row in rows:
        assert brute.possible(brute.with_times(puzzle, **{row.toy: row.max}))
        assert not brute.possible(brute.with_times(puzzle, **{row.toy: row.max + 1}))


def test_slack_in_thirds():
    times = [Fraction(1, 3), Fraction(2, 3), Fraction(1, 3)]
    assert [row.max for row in slack(Puzzle(times)).toys] == times


def test_slack_needs_a_limit():
    with pytest.raises(InputError, match="--limit"):
        slack(ZURG.replace(limit=None))


def least_repairs(puzzle, patterns):
    """The repaired puzzle for each (kind, toy, value)."""
    changed = {}
    if best := brute.best(puzzle):
        changed["limit", None, best] = puzzle.replace(limit=best)
        for toy in puzzle.toys:
            if time := slowest(puzzle, toy):
                changed["time", toy, time] = brute.with_times(puzzle, **{toy: time})
    for capacity in range(puzzle.capacity + 1, len(puzzle.toys) + 1):
        if brute.possible(wider := puzzle.replace(capacity=capacity)):
            changed["capacity", None, capacity] = wider
            break
    for pattern in patterns:
        others = [other for other in patterns if other != pattern]
        changed["forbid", None, pattern] = puzzle.replace(forbid=others)
    changed["moves", None, "free"] = puzzle.replace(moves="free")
    return {repair: fixed for repair, fixed in changed.items() if brute.possible(fixed)}


@settings(max_examples=40)
@given(brute.rules(most_toys=4), st.data())
def test_every_least_repair_is_found_and_confirmed(puzzle, data):
    patterns = list(
        dict.fromkeys(Printer(puzzle.roster.position).pattern(move) for move in puzzle.forbid)
    )
    short = data.draw(st.integers(1, 3)) * min(puzzle.toys.values())
    puzzle = puzzle.replace(limit=max(0, (brute.best(puzzle) or 30) - short), forbid=patterns)
    found, expected = why_not(puzzle), least_repairs(puzzle, patterns)
    assert (found.possible, found.best, found.limit) == (False, brute.best(puzzle), puzzle.limit)
    assert (found.plan and brute.replayed(puzzle, found.plan)) == found.best
    assert [(r.kind, r.toy, r.value) for r in found.repairs] == list(expected)
    for repair, fixed in zip(found.repairs, expected.values(), strict=True):
        assert brute.replayed(fixed, repair.plan) <= fixed.limit


def test_why_not_at_59():
    found = why_not(ZURG.replace(limit=59))
    assert "needs 60" in found.reason
    assert "10 (Buzz and Woody forward) + 5 (Buzz back) + 25 (Rex and Hamm forward)" in found.reason
    assert [repair.description for repair in found.repairs] == [
        "a battery of 60, 1 more",
        "Buzz at 4, faster by 1",
        "Woody at 9, faster by 1",
        "Rex at 14, faster by 6",
        "Hamm at 24, faster by 1",
        "a bridge that holds 3",
    ]


@pytest.mark.parametrize("limit", [60, 100, "best", None])
def test_when_a_plan_exists_why_not_says_so(limit):
    found = why_not(ZURG.replace(limit=limit))
    assert (found.possible, found.repairs, brute.replayed(ZURG, found.plan)) == (True, (), 60)


@pytest.mark.parametrize("limit", [60, "best", None])
@pytest.mark.parametrize(
    ("change", "cause", "repairs"),
    [
        ({"capacity": 1}, "the bridge holds one", [2]),
        ({"forbid": "back(_)"}, "forbidden move", [4, "back(_)"]),
    ],
)
def test_when_no_battery_is_enough(limit, change, cause, repairs):
    found = why_not(ZURG.replace(limit=limit, **change))
    assert (found.best, [repair.value for repair in found.repairs]) == (None, repairs)
    assert cause in found.reason

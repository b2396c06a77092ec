"""Checking a plan: the verdict, the first wrong move and the reason."""

import brute_force as brute
import pytest
from hypothesis import strategies as st
from sweeps import sweep

from zurg_logic import ZURG, InputError, check, solve

ESCAPE = "forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm), back(Woody), forward(Buzz, Woody)"
ESCORT = "forward(Buzz, Woody), back(Buzz), forward(Buzz, Rex), back(Buzz), forward(Buzz, Hamm)"


def by_the_oracle(puzzle, plan):
    """(valid, total, the number of the first wrong move)."""
    banks, total, limit = brute.start(puzzle), 0, brute.limit(puzzle)
    for number, step in enumerate(plan, 1):
        legal = {brute.step(c): (c.cost, after) for c, after in brute.transitions(puzzle)[banks]}
        if step not in legal:
            return False, total, number
        total, banks = total + legal[step][0], legal[step][1]
        if limit is not None and total > limit:
            return False, total, number
    return banks.is_terminal(), total, None


@sweep(100, brute.puzzles(most_toys=4), st.data())
def test_random_plans(puzzle, data):
    banks, plan = brute.start(puzzle), []
    while (legal := brute.transitions(puzzle)[banks]) and len(plan) < 7:
        quickest = min(legal, key=lambda e: e[0].cost + brute.time_to_finish(puzzle)[e[1]])
        crossing, banks = data.draw(st.just(quickest) | st.sampled_from(legal))
        plan.append(brute.step(crossing))
    groups = st.frozensets(st.sampled_from(list(puzzle.toys)))
    any_step = st.tuples(st.sampled_from(["forward", "back"]), groups)
    at = data.draw(st.integers(0, len(plan)))
    for tried in plan, plan[:at], [*plan[:at], data.draw(any_step), *plan[at + 1 :]]:
        found = check(puzzle, brute.as_moves(tried))
        assert (found.valid, found.total, found.move) == by_the_oracle(puzzle, tried)
        assert (found.reason is None) == found.valid


@pytest.mark.parametrize(
    ("plan", "move", "reason"),
    [
        ("forward(Buzz, Rex), back(Buzz), forward(Rex, Hamm)", 3, "Rex is already on the right"),
        ("forward(Buzz, Rex), back(Woody)", 2, "Woody is already on the left"),
        ("forward(Buzz, Rex), forward(Woody, Hamm)", 2, "the flashlight is on the right"),
        ("back(Buzz)", 1, "the flashlight is on the left"),
        ("forward()", 1, "somebody must carry the flashlight"),
        ("forward(Rex, Rex)", 1, "Rex is named twice"),
        ("forward(Buzz, Woody, Rex)", 1, "the bridge holds only 2"),
        ("forward(Buzz)", 1, "goes forward alone only if it is the last"),
        ("forward(Buzz, Rex), back(Buzz, Rex)", 2, "only one toy comes back"),
        ("forward(Buzz, Hamm), back(Hamm)", 2, "back(Hamm, *_) is forbidden"),
        (ESCORT, 5, "runs out at minute 60, and this move would end at 65"),
        (f"{ESCAPE}, back(Buzz)", 6, "everyone is already across"),
        ("forward(Buzz, Woody)", None, "the plan ends with Rex and Hamm on the left"),
        ("", None, "the plan ends with Buzz, Woody, Rex and Hamm on the left"),
    ],
)
def test_reasons(plan, move, reason):
    found = check(ZURG.replace(forbid="back(Hamm, *_)"), f"[{plan}]")
    assert (found.valid, found.move) == (False, move)
    assert reason in found.reason


@pytest.mark.parametrize("form", [list, tuple, iter])
def test_a_plan_may_be_given_in_any_form(form):
    plan = next(solve(ZURG))
    for written in plan, ESCAPE, f"[{ESCAPE.lower()}]", form(plan.moves):
        found = check(ZURG, written)
        assert (found.valid, found.total) == (True, 60)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("[forward(Buzz, who)]", "has a variable"),
        ("[forward(Buzz, Woody), *rest]", "has a variable"),
        ("[Buzz]", "is not one move"),
        ("[forward(Buz, Woody)]", "did you mean Buzz"),
    ],
)
def test_what_is_no_plan_is_bad_input(plan, cause):
    with pytest.raises(InputError, match=cause):
        check(ZURG, plan)

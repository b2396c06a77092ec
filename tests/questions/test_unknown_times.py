"""Times as logic variables."""

from collections import Counter
from itertools import product

import brute_force as brute
import kanren
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, var
from sweeps import sweep

from zurg_logic import (
    ZURG,
    Budget,
    InputError,
    back,
    best_time,
    check,
    count,
    escapeo,
    forward,
    labelo,
    query,
    run,
    slack,
    solve,
    timeo,
    who_returns,
    why_not,
)

B, W, R, H = ZURG.toys
PLAN = [forward(B, W), back(B), forward(R, H), back(W), forward(B, W)]
plan, total, t, u = (var() for _ in range(4))
HAMM_UNKNOWN = brute.with_times(ZURG, Hamm=t)


@st.composite
def with_unknowns(draw):
    """A puzzle with one or two unknown times, and the known puzzle for each of their values."""
    puzzle = draw(brute.rules(most_toys=4, times=[st.integers(2, 5), brute.DECIMAL]))
    toys = draw(st.lists(st.sampled_from(list(puzzle.toys)), min_size=1, max_size=2, unique=True))
    times = {toy: draw(st.sampled_from([var(), range(1, 4), range(2, 7)])) for toy in toys}
    spans = [range(1, 30) if kanren.isvar(time) else time for time in times.values()]

    def known(values):
        return brute.with_times(puzzle, **dict(zip(toys, values, strict=True)))

    least = brute.best(known([span[0] for span in spans])) or 5
    puzzle = puzzle.replace(limit=least + draw(st.integers(0, 3)) * min(1, *puzzle.toys.values()))
    spans = [[time for time in span if time <= puzzle.limit] for span in spans]
    return brute.with_times(puzzle, **times), toys, {v: known(v) for v in product(*spans)}


@sweep(40, with_unknowns(), st.sampled_from([kanren.run, run]))
def test_every_plan_with_every_time_that_fits(case, run):
    puzzle, toys, known = case
    times = tuple(var() for _ in toys)
    goals = [timeo(puzzle, toy, time) for toy, time in zip(toys, times, strict=True)]
    found = run(0, (times, plan, total), escapeo(puzzle, plan, total), *goals, labelo(*times))
    expected = [(v, *row) for v, each in known.items() for row in brute.plans(each).items()]
    assert Counter((v, brute.steps(moves), time) for v, moves, time in found) == Counter(expected)


@settings(max_examples=60)
@given(with_unknowns(), st.data())
def test_a_query_lists_the_times_or_the_totals(case, data):
    puzzle, toys, known = case
    rows = {(v, time) for v, each in known.items() for time in brute.plans(each).values()}
    total = data.draw(st.sampled_from(["_", "total", *(t for _, t in sorted(rows)[-1:])]))
    names = [toy.lower() + "_takes" for toy in toys]
    typed = total if isinstance(total, str) else float(total)
    goals = ", ".join([f"escapeo(_, {typed})", *map("timeo({}, {})".format, toys, names)])
    if total == "total":
        names, expected = ["total"], {(time,) for _, time in rows}
    else:
        expected = {values for values, time in rows if total in ("_", time)}
    answers = list(query(puzzle, goals, show=names))
    assert sorted(tuple(answer.values.values()) for answer in answers) == sorted(expected)
    assert not any(answer.pending for answer in answers)


@pytest.mark.parametrize(("hamm", "times"), [(t, range(1, 26)), (range(10, 41), range(10, 26))])
@pytest.mark.parametrize(
    "goals", ["escapeo(_, _), timeo(Hamm, t)", "timeo(Hamm, t), escapeo(_, _)"]
)
def test_how_slow_hamm_may_be(hamm, times, goals):
    answers = query(brute.with_times(ZURG, Hamm=hamm), goals)
    assert sorted(answer.values["t"] for answer in answers) == list(times)


def test_how_slow_hamm_may_be_with_free_moves():
    with Budget(steps=200_000):
        answers = list(query(HAMM_UNKNOWN.replace(moves="free"), "escapeo(_, _), timeo(Hamm, t)"))
    assert sorted(answer.values["t"] for answer in answers) == list(range(1, 26))


def test_the_98_pairs_assume_no_order_among_the_toys():
    puzzle = brute.with_times(ZURG, Buzz=t, Woody=u)
    answers = query(puzzle, "escapeo(_, _), timeo(Buzz, b), timeo(Woody, w)")
    pairs = [(answer.values["b"], answer.values["w"]) for answer in answers]
    assert len(pairs) == 98
    assert sorted(pairs) == sorted((w, b) for b, w in pairs)


@pytest.mark.parametrize(
    ("unknown", "minutes", "times"),
    [
        ({"Hamm": t, "Rex": u}, 37, {(2, 1), (1, 2), (2, 2)}),
        ({"Buzz": t, "Woody": u}, 35, {(1, 3), (3, 1)}),
        ({"Buzz": t, "Woody": u}, 30, set()),
        ({"Buzz": t, "Woody": t, "Rex": u}, 29, {(1, rex) for rex in range(1, 26)}),
    ],
)
def test_a_plan_and_its_total_explain_the_times(unknown, minutes, times):
    puzzle = brute.with_times(ZURG, **unknown).replace(limit=None)
    assert sorted(run(0, (t, u), escapeo(puzzle, PLAN, minutes), labelo(t, u))) == sorted(times)


@pytest.mark.filterwarnings("ignore:sumo is for numbers")
@pytest.mark.parametrize(("hamm", "plans"), [(25, 2), (26, 0), (0, 0), (2.5, 0), ("slow", 0)])
def test_an_unknown_time_may_be_bound_before_or_after(hamm, plans):
    goals = [eq(t, hamm), escapeo(HAMM_UNKNOWN, plan, total)]
    assert len(run(0, plan, *goals)) == len(run(0, plan, *reversed(goals))) == plans


@pytest.mark.parametrize(
    ("limit", "goals", "advice"),
    [
        (60, "timeo(Hamm, t)", "no upper bound: give it a range"),
        (None, "escapeo(_, _), timeo(Hamm, t)", "no upper bound: give it a range"),
        (60, "timeo(Hamm, t), labelo(t)", "no upper one. Add"),
        ("best", "escapeo(_, _)", "add a limit"),
    ],
)
def test_an_unknown_with_no_upper_bound_says_what_to_add(limit, goals, advice):
    with pytest.raises(InputError, match=advice):
        list(query(HAMM_UNKNOWN.replace(limit=limit), goals))


@pytest.mark.parametrize(
    "question", [solve, count, best_time, who_returns, slack, why_not, lambda p: check(p, PLAN)]
)
def test_a_question_that_needs_known_times_says_so(question):
    with pytest.raises(InputError, match="needs known times, and Hamm's is unknown"):
        question(HAMM_UNKNOWN)

"""The price of a verdict, and verdicts for any times, against the oracle's plans."""

import re
from itertools import accumulate
from operator import mul
from pathlib import Path
from random import Random

import brute_force as brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import conde, eq
from sweeps import sweep

from zurg_logic import (
    ZURG,
    Budget,
    Facts,
    InputError,
    Paths,
    Puzzle,
    ask,
    best_time,
    formula,
    leo,
    load_rules,
    pluso,
    who_returns,
)
from zurg_logic.planning import constrained_paths
from zurg_logic.views.text.any_times import any_times_lines
from zurg_logic.views.text.terminal import plain

EXAMPLES = Path(__file__).parents[2] / "examples"


def returns(plan, who):
    return any(way == "back" and who in toys for way, toys in plan)


WHERE = {
    None: lambda plan, total: True,
    "returnso(plan, Bob)": lambda plan, total: returns(plan, "Bob"),
    "not togethero(plan, Ann, Bob)": lambda plan, total: all(
        not toys >= {"Ann", "Bob"} for _, toys in plan
    ),
    "moveo(plan, 2, back(Ann))": lambda plan, total: plan[1:2] == (("back", {"Ann"}),),
    "leo(total, 25)": lambda plan, total: total <= 25,
}
QUESTIONS = {
    "back(who, *_)": returns,
    "returnso(plan, who)": returns,
    "not returnso(plan, who)": lambda plan, who: not returns(plan, who),
    "moveo(plan, 1, forward(who, *_))": lambda plan, who: who in plan[0][1],
}


@sweep(120, brute.puzzles(4, detours=True), st.sampled_from(list(WHERE)), st.data())
def test_otherwise_is_the_quickest_plan_that_breaks_the_verdict(puzzle, where, data):
    if "Bob" not in puzzle.toys or puzzle.start and not puzzle.start.left:
        return
    puzzle = puzzle.replace(moves="classic")
    question = data.draw(st.sampled_from(list(QUESTIONS)))
    every = brute.plans(puzzle.replace(limit=None))
    allowed = {plan: total for plan, total in every.items() if WHERE[where](plan, total)}
    for row in ask(puzzle, question, where=where, evidence=True).answers:
        if row.verdict == "may":
            assert (row.otherwise, row.otherwise_known) == (None, None)
            continue
        breaking = {
            plan: total
            for plan, total in allowed.items()
            if QUESTIONS[question](plan, **row.bindings) == (row.verdict == "never")
        }
        assert row.otherwise_known
        assert (row.otherwise and row.otherwise.total) == min(breaking.values(), default=None)
        if row.otherwise:
            assert brute.steps(row.otherwise.moves) in breaking
            brute.replayed(puzzle, row.otherwise)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(st.integers(1, 30), min_size=6, max_size=7), st.sampled_from(["classic", "free"]))
def test_the_two_passes_agree_with_a_search_for_each_row(times, moves):
    puzzle = Puzzle(times, moves=moves)
    by_goals = ask(puzzle, "returnso(plan, who)", evidence=True).answers
    for row, other in zip(who_returns(puzzle, evidence=True).answers, by_goals, strict=True):
        assert (row.otherwise and row.otherwise.total) == (
            other.otherwise and other.otherwise.total
        )


def test_one_search_prices_every_never_row(monkeypatch):
    searches, real = [], constrained_paths.AStar
    monkeypatch.setattr(constrained_paths, "AStar", lambda *a: searches.append(a) or real(*a))
    rows = who_returns(Puzzle([1, 2, 5, 8, 13, 21]), evidence=True).answers
    assert [row.verdict for row in rows] == ["must"] * 2 + ["never"] * 4
    assert len(searches) == 2 + 1 and all(row.otherwise for row in rows)


def counting_up():
    def stepo(before, move, after):
        return conde(
            [eq(move, "up"), pluso(before, 1, after)],
            [eq(move, "jump"), eq(before, 0), eq(after, 2)],
            [eq(move, "home"), leo(500, before), eq(after, 1)],
        )

    return Paths(stepo, 0, lambda state: eq(state, 1))


def test_a_table_with_no_end_gives_the_prices_that_it_can():
    assert ask(counting_up(), "'home'", evidence=True).answers[0].otherwise.total == 500
    with Budget(max_table=3000):
        (row,) = ask(counting_up(), "'fly'", evidence=True).answers
    assert (row.verdict, row.otherwise, row.otherwise_known) == ("never", None, False)


def test_a_dear_plan_that_is_found_early_is_not_taken_for_the_price():
    roads = [(0, ("on", 0), "end"), (0, ("ferry", 900), "end"), (300, ("ferry", 1), "end")]
    roads += [(n, ("on", 1), n + 1) for n in range(300)]
    fares = Facts("fares", [(move, max(1, move[1])) for _, move, _ in roads])
    trips = Paths(Facts("roads", roads), 0, lambda state: eq(state, "end"), cost=fares)
    assert ask(trips, "('ferry', _)", evidence=True).answers[0].otherwise.total == 301


def test_any_rules_file():
    hanoi = load_rules(EXAMPLES / "hanoi.py")
    (row,) = ask(hanoi, ("C", "A"), evidence=True).answers
    with_it = (plan for plan in hanoi.replace(limit=12).plans() if ("C", "A") in plan.moves)
    assert (row.verdict, row.otherwise.total) == ("never", next(with_it).total)


def test_without_evidence_nothing_is_claimed():
    assert {row.otherwise_known for row in who_returns().answers} == {None}


@sweep(40, brute.rules(5, times=[brute.WHOLE], detours=True), st.data())
def test_any_times_gives_the_verdicts_for_rising_times(puzzle, data):
    found = who_returns(puzzle, any_times=True)
    assert [total.weights for total in found.totals] == [t.weights for t in formula(puzzle).totals]
    for _ in range(3):
        times = list(accumulate(data.draw(st.integers(1, 4)) for _ in found.order))
        rising = puzzle.replace(toys={toy: times[found.order.index(toy)] for toy in puzzle.toys})
        sums = [sum(map(mul, total.weights, times)) for total in found.totals]
        least = [total for total, sum_ in zip(found.totals, sums, strict=True) if sum_ == min(sums)]
        plans = brute.plans(rising)
        assert sum(total.count for total in least) == len(plans)
        for n, toy in enumerate(puzzle.toys):
            with_it = sum(returns(plan, toy) for plan in plans)
            assert sum(total.answers[n].plans for total in least) == with_it


@pytest.mark.slow
@pytest.mark.parametrize(("toys", "capacity"), [(4, 2), (6, 2), (7, 2), (5, 3)])
def test_the_inequality_of_a_sentence_decides_the_verdict(toys, capacity):
    puzzle, pairs = Puzzle(range(1, toys + 1), capacity=capacity), "forward(a, b, *_)"
    text = plain("\n".join(any_times_lines(ask(puzzle, pairs, any_times=True))))
    sentences = re.findall(r"\((\w+), (\w+)\) (\w+).* if (.*) < ([^,]*),.* otherwise (\w+)", text)
    assert sentences
    random = Random(toys)
    for _ in range(25):
        rising = accumulate(random.choice([1, 1, 2, 7]) for _ in range(toys))
        times = dict(zip(puzzle.toys, rising, strict=True))
        rows = ask(puzzle.replace(toys=times), pairs).answers
        verdicts = {tuple(row.bindings.values()): row.verdict for row in rows}
        for a, b, if_less, less, more, if_more in sentences:
            lead = eval(more, {}, times) - eval(less, {}, times)
            assert verdicts[a, b] == (if_less if lead > 0 else if_more if lead < 0 else "may")


def test_prices_by_the_two_passes_on_a_table_that_is_larger_than_the_first_look():
    puzzle = Puzzle([1, 3, 4, 9, 14, 20, 31])
    rows = ask(puzzle, "forward(a, b)", evidence=True).answers
    never = [row for row in rows if row.verdict == "never"]
    assert len(never) > 10
    for row in never:
        with_it = "moveo(plan, _, forward({a}, {b}))".format(**row.bindings)
        assert row.otherwise.total == best_time(puzzle, where=with_it)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda: who_returns(any_times=True, where="returnso(plan, Rex)"), "no --where"),
        (lambda: who_returns(any_times=True, evidence=True), "depends on the times"),
        (lambda: who_returns(Puzzle(range(1, 16)), any_times=True), "limit of 14"),
        (lambda: ask(ZURG, "returnso(plan, Rex)", any_times=True), "about a move"),
        (lambda: ask(load_rules(EXAMPLES / "hanoi.py"), "_", any_times=True), "own rules"),
    ],
)
def test_what_any_times_refuses(question, cause):
    with pytest.raises(InputError, match=cause):
        question()

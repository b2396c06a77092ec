"""Must, may and never, with their evidence."""

from itertools import combinations

import brute_force as brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import var
from sweeps import sweep

from zurg_logic import (
    ZURG,
    InputError,
    Puzzle,
    ask,
    ask_goal,
    forward,
    returnso,
    togethero,
    who_returns,
)


def check_verdicts(puzzle, found, bindings, holds):
    """`holds(plan, **binding)` is the question, put to each of the oracle's plans."""
    plans = brute.plans(puzzle)
    assert (found.count, found.limit) == (len(plans), brute.limit(puzzle))
    assert [row.bindings for row in found.answers] == (bindings if plans else [])
    for row in found.answers:
        holding = {plan for plan in plans if holds(plan, **row.bindings)}
        others = plans.keys() - holding
        assert row.plans == len(holding)
        assert row.verdict == ("never" if not holding else "may" if others else "must")
        for evidence, among in (row.witness, holding), (row.counterexample, others):
            assert (evidence is not None) == bool(among)
            if evidence:
                assert brute.steps(evidence.moves) in among
                assert brute.replayed(puzzle, evidence) == plans[brute.steps(evidence.moves)]


def returns(plan, who):
    return any(direction == "back" and who in toys for direction, toys in plan)


@sweep(50, brute.puzzles())
def test_who_returns(puzzle):
    check_verdicts(puzzle, who_returns(puzzle), [{"who": toy} for toy in puzzle.toys], returns)


@sweep(100, brute.puzzles(), st.data())
def test_any_pattern(puzzle, data):
    pattern = data.draw(brute.patterns(list(puzzle.toys), blanks=("a", "b", "_")))
    direction, *words = pattern.replace("(", ", ").removesuffix(")").split(", ")
    named = set(words) & set(puzzle.toys)
    variables = list(dict.fromkeys(word for word in words if word in ("a", "b")))
    choices = combinations([toy for toy in puzzle.toys if toy not in named], len(variables))

    def holds(plan, **binding):
        toys = [binding.get(word, word) for word in words if "_" not in word]
        size = len(toys) + words.count("_")
        return len(set(toys)) == len(toys) and any(
            way == direction
            and group >= set(toys)
            and (len(group) >= size if "*_" in words else len(group) == size)
            for way, group in plan
        )

    bindings = [dict(zip(variables, toys, strict=True)) for toys in choices]
    check_verdicts(puzzle, ask(puzzle, pattern), bindings, holds)


@settings(max_examples=20)
@given(brute.puzzles(most_toys=4, most_plans=60))
def test_any_goal(puzzle):
    found = ask_goal(puzzle, lambda plan, who: returnso(puzzle, plan, who), who=puzzle.toys)
    check_verdicts(puzzle, found, [{"who": toy} for toy in puzzle.toys], returns)


def test_a_named_rest_stands_for_each_group_of_others():
    puzzle = Puzzle({"Ann": 1, "Bob": 2, "Cy": 2, "Di": 2}, capacity=3, limit=6, moves="free")
    found = ask(puzzle, "forward(Bob, *rest)")
    rests = [list(c) for size in range(3) for c in combinations(["Ann", "Cy", "Di"], size)]
    assert [list(row.bindings["rest"].members) for row in found.answers] == rests
    check_verdicts(
        puzzle,
        found,
        [row.bindings for row in found.answers],
        lambda plan, rest: ("forward", {"Bob", *rest.members}) in plan,
    )


@pytest.mark.parametrize("pattern", ["forward(Rex, who)", forward(var("who"), "rex")])
def test_hamm_must_cross_with_rex(pattern):
    verdicts = {row.bindings["who"]: row.verdict for row in ask(ZURG, pattern).answers}
    assert verdicts == {"Buzz": "never", "Woody": "never", "Hamm": "must"}


def test_a_goal_with_no_choices_is_a_yes_or_no_question():
    puzzle = ZURG.replace(limit=65)
    (row,) = ask_goal(puzzle, lambda plan: togethero(puzzle, plan, "Rex", "Hamm")).answers
    assert (row.bindings, row.verdict, row.plans) == ({}, "may", 2)


def test_with_no_plan_there_is_no_vacuous_must():
    found = ask(ZURG.replace(limit=59), "back(Buzz)")
    assert (found.count, found.answers) == (0, ())


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("back(Wody)", "did you mean Woody"), ("[back(Rex)]", "not a move"), (5, "not a move")],
)
def test_bad_patterns(pattern, cause):
    with pytest.raises(InputError, match=cause):
        ask(ZURG, pattern)

"""The relations and the oracle give the same plans."""

import os
import subprocess
import sys

import brute_force as brute
import kanren
import pytest
from kanren import var
from sweeps import sweep

from zurg_logic import ZURG, best_time, count, escapeo, leo, solve
from zurg_logic.bridge import rules
from zurg_logic.oracle import Crossing, bridge_problem


def cross_check(puzzle, expected):
    plan, total = var(), var()
    related = kanren.run(0, (plan, total), escapeo(puzzle, plan, total))
    solved = [(each.moves, each.total) for each in solve(puzzle)]
    for found in related, solved:
        assert {brute.steps(moves): total for moves, total in found} == expected
        assert [total for _, total in found] == sorted(expected.values())  # once, quickest first
    assert count(puzzle) == len(expected)


def by_the_oracle_alone(puzzle):
    plans = bridge_problem(puzzle).solutions()
    return {brute.steps(plan): sum(crossing.cost for crossing in plan) for plan in plans}


@sweep(150, brute.puzzles())
def test_whole_answer_sets(puzzle):
    cross_check(puzzle, brute.plans(puzzle))
    assert best_time(puzzle) == brute.best(puzzle)


@pytest.mark.parametrize("moves", ["classic", "free"])
def test_against_the_oracle_with_no_help(moves):
    puzzle = ZURG.replace(limit=70, moves=moves)
    cross_check(puzzle, by_the_oracle_alone(puzzle))


@pytest.mark.parametrize(
    ("owner", "name", "broken"),
    [
        (rules, "leo", lambda low, high: leo(1 if low == 2 else low, high)),
        (Crossing, "cost", property(lambda crossing: min(toy.time for toy in crossing.toys))),
    ],
    ids=["the relations let a toy go alone", "the oracle walks at the fastest pace"],
)
def test_breaking_a_rule_on_either_side_fails_the_cross_check(monkeypatch, owner, name, broken):
    puzzle = ZURG.replace(limit=70)
    cross_check(puzzle, by_the_oracle_alone(puzzle))
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError):
        cross_check(puzzle, by_the_oracle_alone(puzzle))


IN_SOME_ORDER = """
from kanren import run, var
from zurg_logic import *

puzzle = Puzzle({"Ann": 1, "Bob": 2, "Cy": 2, "Di": 1}, limit=8, forbid="forward(Ann, Cy)")
move, after = var(), var()
print(run(0, (move, after), stepo(puzzle, state("left", set(puzzle.toys)), move, after)))
print(list(solve(puzzle)), ask(puzzle, "forward(a, b)"), why_not(puzzle.replace(limit=6)))
for goals in "stepo(a, b, c)", "costo(a, b)", "togethero(p, a, b), escapeo(p, t)":
    print(list(query(puzzle, goals)))
"""


@pytest.mark.slow
def test_answer_order_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-c", IN_SOME_ORDER]
    outputs = [
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": s}) for s in "123"
    ]
    assert outputs[0].count(b"\n") == 5
    assert len(set(outputs)) == 1

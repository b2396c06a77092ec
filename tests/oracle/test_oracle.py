"""The imperative search, by itself."""

import subprocess
import sys
from dataclasses import dataclass, replace
from itertools import islice

import pytest

from zurg_logic import ZURG, Puzzle
from zurg_logic.oracle import SearchProblem, bridge_problem

STRATEGIES = ["depth-first", "breadth-first"]


@dataclass(frozen=True)
class Stairs:
    """Climbed one or two at a time."""

    left: int

    def is_terminal(self):
        return self.left == 0

    def successors(self):
        return ((n, Stairs(self.left - n)) for n in (1, 2) if n <= self.left)


def total(crossings):
    return sum(crossing.cost for crossing in crossings)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_of_108_candidates_fit(strategy):
    problem = bridge_problem(ZURG)
    candidates = list(problem.candidates(strategy))
    assert len(candidates) == len(set(candidates)) == 108
    assert [total(plan) for plan in problem.solutions(strategy)] == [60, 60]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_first(strategy):
    assert [crossing.cost for crossing in bridge_problem(ZURG).first(strategy)] == [
        10,
        5,
        25,
        10,
        10,
    ]
    assert bridge_problem(ZURG.replace(limit=59)).first(strategy) is None


def test_any_state_can_be_searched_in_either_order():
    problem = SearchProblem(Stairs(3))
    assert list(problem.candidates("depth-first")) == [(1, 1, 1), (1, 2), (2, 1)]
    assert list(problem.candidates("breadth-first")) == [(1, 2), (2, 1), (1, 1, 1)]
    assert list(replace(problem, accepts=lambda moves: moves[0] == 2).solutions()) == [(2, 1)]
    assert list(replace(problem, viable=lambda moves: 2 not in moves).candidates()) == [(1, 1, 1)]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("workers", [1, 2])
def test_a_start_that_is_terminal_has_the_empty_solution(strategy, workers):
    assert list(SearchProblem(Stairs(0)).solutions(strategy, workers)) == [()]


def test_candidates_come_one_at_a_time_from_a_tree_too_big_to_hold():
    problem = bridge_problem(Puzzle(range(1, 31), limit=None))
    assert [len(plan) for plan in islice(problem.candidates(), 3)] == [57] * 3


def test_depth_does_not_depend_on_pythons_stack():
    assert SearchProblem(Stairs(3000)).first() == (1,) * 3000


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "problem",
    [
        bridge_problem(ZURG.replace(limit=55, capacity=3, moves="free", forbid="back(Rex)")),
        SearchProblem(Stairs(7)),
    ],
)
def test_workers_give_the_same_solutions_in_the_same_order(problem, strategy):
    alone = list(problem.solutions(strategy))
    assert len(set(map(len, alone))) > 1
    assert list(problem.solutions(strategy, workers=2)) == alone


def test_what_it_cannot_search_is_refused():
    with pytest.raises(ValueError, match="depth-first or breadth-first"):
        bridge_problem(ZURG).first("sideways")
    for puzzle in Puzzle([1, 2], limit="best"), Puzzle([1, range(1, 5)], limit=9):
        with pytest.raises(ValueError, match="known times, and a number or None"):
            bridge_problem(puzzle)


def test_importing_it_loads_no_kanren_and_no_rule():
    code = "import sys, zurg_logic.oracle; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "zurg_logic.oracle.toys" in loaded
    assert not loaded & {"kanren", "unification", "zurg_logic.bridge", "zurg_logic.logic"}

"""The relations that every puzzle has. The first argument is a `Puzzle` or a `Paths`."""

from typing import Any

from ..logic import Call, Goal, Stream, Term, World, relation, streaming
from ..logic.constraints.positions import ntho
from ..planning.move_tests import move_test
from ..planning.paths import Paths
from .subject import Subject, as_paths


@relation
def escapeo(puzzle: Subject, plan: Term, total: Term) -> Call:
    """The plan leads from the start to the end at a cost of `total`, within the limit."""
    return Call(_goal_of_paths, (puzzle, Paths.patho, plan, total))


def stepo(puzzle: Subject, state: Term, move: Term, after: Term) -> Goal:
    """The move leads from one state to the other."""
    return as_paths(puzzle).restricted_rules.stepo(state, move, after)


def costo(puzzle: Subject, move: Term, minutes: Term) -> Goal:
    """The move costs that much."""
    return as_paths(puzzle).restricted_rules.costo(move, minutes)


def starto(puzzle: Subject, state: Term) -> Goal:
    """A plan begins there."""
    return as_paths(puzzle).restricted_rules.starto(state)


def endo(puzzle: Subject, state: Term) -> Goal:
    """A plan ends there."""
    paths = as_paths(puzzle)
    return paths.rules.ending_at(paths.restrictions.end).endo(state)


@relation
@move_test
def moveo(puzzle: Subject, plan: Term, n: Term, move: Term) -> Call:
    """It is the plan's nth move, counted from 1."""
    return ntho(plan, n, move, longest=lambda: as_paths(puzzle).longest())


@relation
def ato(puzzle: Subject, plan: Term, n: Term, state: Term, clock: Term) -> Call:
    """After n moves (0 is the start) the plan is in that state, at that time."""
    return Call(_goal_of_paths, (puzzle, Paths.ato, plan, n, state, clock))


@streaming
def _goal_of_paths(world: World, puzzle: Subject, method: Any, *args: Term) -> Stream:
    """A `Puzzle` gets one table for a whole run."""
    memo, key = world.context.memo, (Paths, id(puzzle))
    if key not in memo:
        memo[key] = as_paths(puzzle)
    yield method(memo[key], *args)

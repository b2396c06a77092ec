"""Escape from Zurg, as relations. Every answer that this package gives rests on this file."""

from functools import partial

from kanren import eq

from ..logic.arithmetic import largesto, wholeo
from ..logic.goals import conde, diffo, lall, membero, unlikeo
from ..logic.groups import Group
from ..logic.lists import containso, ntho
from ..logic.relations import relation
from ..logic.subsets import splito
from ..logic.terms import Goal, Term, fresh
from .crossings import Crossings
from .moves import BACK, FORWARD, LEFT, NOBODY, RIGHT, Move, State
from .puzzle import Puzzle


@relation
def escapeo(puzzle: Puzzle, plan: Term, total: Term) -> Goal:
    """The plan gets everyone across in `total` minutes, within the limit."""
    return escapes(puzzle).patho(plan, total)


def escapes(puzzle: Puzzle) -> Crossings:
    """The paths of steps from everyone on the left to the first moment that nobody is."""
    start, end = State(LEFT, puzzle.everyone), State(RIGHT, NOBODY)
    return Crossings(puzzle, stepo, costo, start, goal=lambda state: eq(state, end))


@relation
def stepo(puzzle: Puzzle, state: Term, move: Term, after: Term) -> Goal:
    """The move leads from one state to the other."""
    # The left bank holds `both` when the walkers are on it, and `others` when they are not.
    direction, walkers, others, both, sizes = fresh(5)
    return lall(
        eq(move, Move(direction, walkers)),
        conde(
            [eq(state, State(LEFT, both)), eq(direction, FORWARD), eq(after, State(RIGHT, others))],
            [
                eq(state, State(RIGHT, others)),
                eq(direction, BACK),
                eq(after, State(LEFT, both)),
                diffo(others, NOBODY),  # once all are across, nobody returns
            ],
        ),
        sizeo(puzzle, direction, others, sizes),
        splito(puzzle.roster, both, sizes, walkers, others),
        *(unlikeo(move, pattern) for pattern in puzzle.forbid),
    )


@relation
def sizeo(puzzle: Puzzle, direction: Term, others: Term, sizes: Term) -> Goal:
    """So many toys may walk that way together, while `others` wait on the left."""
    one, several = range(1, 2), range(2, puzzle.capacity + 1)
    if puzzle.moves == "free":
        return membero(sizes, [one, several])
    return conde(
        [eq(direction, FORWARD), eq(sizes, several)],
        [eq(direction, FORWARD), eq(others, NOBODY), eq(sizes, one)],  # alone on the left
        [eq(direction, BACK), eq(sizes, one)],
    )


@relation
def costo(puzzle: Puzzle, move: Term, minutes: Term) -> Goal:
    """The move takes as long as its slowest toy."""
    direction, walkers, sizes, others = fresh(4)
    return lall(
        eq(move, Move(direction, walkers)),
        membero(direction, [FORWARD, BACK]),
        sizeo(puzzle, direction, NOBODY, sizes),
        splito(puzzle.roster, puzzle.everyone, sizes, walkers, others),
        *(unlikeo(move, pattern) for pattern in puzzle.forbid),
        largesto(partial(timeo, puzzle), walkers, minutes),
    )


@relation
def timeo(puzzle: Puzzle, toy: Term, minutes: Term) -> Goal:
    """The toy takes that long. An unknown time is a whole number in its range."""
    least, most = fresh(2)
    return conde(
        [puzzle.known_times(toy, minutes)],
        [puzzle.unknown_times(toy, minutes, least, most), wholeo(least, most, minutes)],
    )


@relation
def returnso(puzzle: Puzzle, plan: Term, toy: Term) -> Goal:
    """The toy walks back somewhere in the plan."""
    (anyone,) = fresh(1)
    return lall(
        membero(toy, puzzle.everyone),
        containso(plan, Move(BACK, Group([toy], anyone)), shown_as=("returnso", toy)),
    )


@relation
def togethero(puzzle: Puzzle, plan: Term, a: Term, b: Term) -> Goal:
    """Two different toys share a move."""
    either_way, anyone = fresh(2)
    return lall(
        membero(a, puzzle.everyone),
        membero(b, puzzle.everyone),
        diffo(a, b),
        containso(plan, Move(either_way, Group([a, b], anyone)), shown_as=("togethero", a, b)),
    )


@relation
def moveo(puzzle: Puzzle, plan: Term, n: Term, move: Term) -> Goal:
    """It is the plan's nth move, counted from 1."""
    return ntho(plan, n, move, longest=lambda: escapes(puzzle).longest(), shown_as="moveo")

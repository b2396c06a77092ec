"""Escape from Zurg. Change a rule, and every answer follows: zurg solve --rules THIS_FILE

A state is State(the side that has the flashlight, the toys on the left).
A move is Move("forward" or "back", the toys that walk).
"""

from cons import cons
from kanren import conde, eq, lall, membero, vars

from zurg_logic import Move, State, diffo, maxo, memberso, relation, splito


@relation
def starto(puzzle, state):
    """Everyone begins on the left, with the flashlight."""
    return eq(state, State("left", puzzle.everyone))


@relation
def endo(puzzle, state):
    """They have escaped when nobody is on the left."""
    return eq(state, State("right", []))


@relation
def stepo(puzzle, state, move, after):
    """Some toys take the flashlight to the other side."""
    # The left bank holds `both` when the walkers are on it, and `others` when they are not.
    way, walkers, others, both, sizes = vars(5)
    return lall(
        eq(move, Move(way, walkers)),
        conde(
            [eq(state, State("left", both)), eq(way, "forward"), eq(after, State("right", others))],
            [
                eq(state, State("right", others)),
                eq(way, "back"),
                eq(after, State("left", both)),
                diffo(others, []),  # once all are across, nobody returns
            ],
        ),
        sizeo(puzzle, way, others, sizes),
        splito(puzzle.everyone, sizes, walkers, others, both),
    )


@relation
def sizeo(puzzle, way, others, sizes):
    """Two or more go forward, as many as the bridge holds, and one comes back."""
    one, several = range(1, 2), range(2, puzzle.capacity + 1)
    if puzzle.moves == "free":
        return membero(sizes, [one, several])
    return conde(
        [eq(way, "forward"), eq(sizes, several)],
        [eq(way, "forward"), eq(others, []), eq(sizes, one)],  # the last toy may go alone
        [eq(way, "back"), eq(sizes, one)],
    )


@relation
def costo(puzzle, move, minutes):
    """The move takes as long as its slowest toy."""
    # The first four goals say that it is a move at all, so that a time can find its moves.
    way, walkers, others, sizes, toys = vars(5)
    return lall(
        eq(move, Move(way, walkers)),
        membero(way, ["forward", "back"]),
        sizeo(puzzle, way, [], sizes),
        splito(puzzle.everyone, sizes, walkers, others, puzzle.everyone),
        memberso(walkers, toys),
        paceo(puzzle, toys, minutes),
    )


@relation
def paceo(puzzle, toys, minutes):
    """Toys walk together at the pace of the slowest."""
    toy, others, own, theirs = vars(4)
    return conde(
        [eq(toys, [toy]), timeo(puzzle, toy, minutes)],
        [
            eq(toys, cons(toy, others)),
            paceo(puzzle, others, theirs),
            timeo(puzzle, toy, own),
            maxo(own, theirs, minutes),
        ],
    )


@relation
def timeo(puzzle, toy, minutes):
    """The toy takes that long to cross."""
    return puzzle.giveno(toy, minutes)

"""Escape from Zurg. Change a rule, and every answer follows: zurg solve --rules THIS_FILE"""

from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import Move, State, diffo, leo, maxo, relation


def starto(puzzle, state):
    """A state says where the flashlight is, and who is on the left. At first, everyone is."""
    return eq(state, State("left", puzzle.everyone))


def endo(puzzle, state):
    """They have escaped when nobody is on the left."""
    return eq(state, State("right", []))


def stepo(puzzle, before, move, after):
    """Some walkers take the flashlight across, and pass those who are staying on the left."""
    way, walkers, staying, left = vars(4)
    on_left, on_right = State("left", left), State("right", staying)  # with the walkers there
    return lall(
        eq(move, Move(way, walkers)),
        conde(
            [eq(way, "forward"), eq(before, on_left), eq(after, on_right)],
            [eq(way, "back"), eq(before, on_right), eq(after, on_left), diffo(staying, [])],
        ),
        partyo(puzzle, way, walkers, staying, left),
    )


@relation
def partyo(puzzle, way, walkers, staying, left):
    """The n walkers fit on the bridge. With those who are staying, they make up `left`."""
    n = var()
    classic = conde(
        [eq(way, "forward"), leo(2, n)],
        [eq(way, "forward"), eq(n, 1), eq(staying, [])],  # the last toy may go alone
        [eq(way, "back"), eq(n, 1)],
    )
    free = lall(membero(way, ["forward", "back"]), leo(1, n))
    allowed = free if puzzle.moves == "free" else classic
    return lall(allowed, leo(n, puzzle.capacity), puzzle.chooseo(n, walkers, staying, left))


def costo(puzzle, move, minutes):
    """The move takes as long as its slowest toy."""
    way, walkers = vars(2)
    return lall(
        eq(move, Move(way, walkers)),
        partyo(puzzle, way, walkers, [], var()),  # any toys that can walk together
        puzzle.combineo(maxo, timeo, walkers, minutes),
    )


@relation
def timeo(puzzle, toy, minutes):
    """The toy takes that long to cross."""
    return puzzle.giveno(toy, minutes)

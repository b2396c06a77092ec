"""Three missionaries and three cannibals must cross a river in a boat for two.

Cannibals may never outnumber the missionaries on a bank. A party is (missionaries, cannibals).
A state is (the boat's bank, the left party, the right party). A move is (direction, crew).
"""

from functools import partial

from kanren import conde, eq, lall, var, vars

from zurg_logic import Goal, Paths, Term, betweeno, labelo, leo, pluso, relation, run

NOBODY = (0, 0)


@relation
def stepo(seats: Term, before: Term, move: Term, after: Term) -> Goal:
    """A crew leaves the boat's bank and joins the other, and both banks are safe throughout."""
    direction, crew, here, there, staying, joined = vars(6)
    trip = (direction, before, after)
    return lall(
        eq(move, (direction, crew)),
        conde(
            [eq(trip, ("forward", ("left", here, there), ("right", staying, joined)))],
            [eq(trip, ("back", ("right", there, here), ("left", joined, staying)))],
        ),
        crewo(seats, crew),
        joino(staying, crew, here),
        joino(there, crew, joined),
        *(safeo(party) for party in (here, there, staying, joined)),
    )


@relation
def crewo(seats: Term, crew: Term) -> Goal:
    """Somebody rows, and everybody has a seat."""
    missionaries, cannibals, aboard = vars(3)
    return lall(
        eq(crew, (missionaries, cannibals)),
        leo(0, missionaries),
        leo(0, cannibals),
        pluso(missionaries, cannibals, aboard),
        betweeno(1, seats, aboard),
        labelo(missionaries, cannibals),
    )


@relation
def joino(party: Term, crew: Term, both: Term) -> Goal:
    """The party and the crew together make `both`."""
    m1, c1, m2, c2, m, c = vars(6)
    return lall(
        eq((party, crew, both), ((m1, c1), (m2, c2), (m, c))),
        leo(0, m1),
        leo(0, c1),
        pluso(m1, m2, m),
        pluso(c1, c2, c),
    )


@relation
def safeo(party: Term) -> Goal:
    """There are no missionaries, or at least as many as cannibals."""
    missionaries, cannibals = vars(2)
    return lall(
        eq(party, (missionaries, cannibals)),
        conde([eq(missionaries, 0)], [leo(1, missionaries), leo(cannibals, missionaries)]),
    )


def crossings(each: int, seats: int) -> Paths:
    start, end = ("left", (each, each), NOBODY), ("right", NOBODY, (each, each))
    return Paths(partial(stepo, seats), start, goal=lambda state: eq(state, end))


if __name__ == "__main__":
    three = crossings(each=3, seats=2)
    print(f"Three of each: {three.count()} plans of {three.best()} crossings, such as")
    for direction, (missionaries, cannibals) in next(three.plans()).moves:
        print(f"  {direction:8}{'M' * missionaries}{'C' * cannibals}")
    print(f"Four of each: {crossings(each=4, seats=2).count()} plans")

    # Backwards: who has to row back, and what is the sixth move of a plan?
    crews = {"one of each": (1, 1), "a lone missionary": (1, 0), "two cannibals": (0, 2)}
    for name, crew in crews.items():
        print(f"Send {name} back: {three.tally(('back', crew)).verdict}")
    plan = vars(11)
    print("The sixth move:", *set(run(0, plan[5], three.patho(plan, var()))))

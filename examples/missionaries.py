"""Three missionaries and three cannibals must cross a river in a boat for two.

Cannibals may never outnumber the missionaries on a bank. A move is (direction, crew), where the
crew is a Party.

zurg solve --rules examples/missionaries.py
zurg ask --rules examples/missionaries.py "('back', crew)"
"""

from typing import NamedTuple

from kanren import conde, eq, lall, var, vars

from zurg_logic import Goal, Term, betweeno, labelo, leo, load_rules, pluso, relation, run

EACH, SEATS = 3, 2


class Party(NamedTuple):
    """How many of each, on a bank or in the boat."""

    missionaries: Term
    cannibals: Term


class River(NamedTuple):
    """A state: the bank that has the boat, and the party on each bank."""

    boat: Term
    left: Term
    right: Term


EVERYBODY = Party(EACH, EACH)
NOBODY = Party(0, 0)


def starto(state: Term) -> Goal:
    return eq(state, River(boat="left", left=EVERYBODY, right=NOBODY))


def endo(state: Term) -> Goal:
    return eq(state, River(boat="right", left=NOBODY, right=EVERYBODY))


@relation
def stepo(before: Term, move: Term, after: Term) -> Goal:
    """A crew leaves the boat's bank and joins the other, and both banks are safe throughout."""
    direction, crew, here, there, staying, joined = vars(6)
    return lall(
        eq(move, (direction, crew)),
        conde(
            [
                eq(direction, "forward"),
                eq(before, River(boat="left", left=here, right=there)),
                eq(after, River(boat="right", left=staying, right=joined)),
            ],
            [
                eq(direction, "back"),
                eq(before, River(boat="right", left=there, right=here)),
                eq(after, River(boat="left", left=joined, right=staying)),
            ],
        ),
        crewo(crew),
        joino(staying, crew, here),
        joino(there, crew, joined),
        *(safeo(party) for party in (here, there, staying, joined)),
    )


@relation
def crewo(crew: Term) -> Goal:
    """Somebody rows, and everybody has a seat."""
    missionaries, cannibals, aboard = vars(3)
    return lall(
        eq(crew, Party(missionaries, cannibals)),
        leo(0, missionaries),
        leo(0, cannibals),
        pluso(missionaries, cannibals, aboard),
        betweeno(1, SEATS, aboard),
        labelo(missionaries, cannibals),
    )


@relation
def joino(party: Term, crew: Term, both: Term) -> Goal:
    """The party and the crew together make `both`."""
    m1, c1, m2, c2, m, c = vars(6)
    return lall(
        eq(party, Party(m1, c1)),
        eq(crew, Party(m2, c2)),
        eq(both, Party(m, c)),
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
        eq(party, Party(missionaries, cannibals)),
        conde([eq(missionaries, 0)], [leo(1, missionaries), leo(cannibals, missionaries)]),
    )


def letters(party: Term) -> str:
    missionaries, cannibals = party
    return f"{'M' * missionaries}{'C' * cannibals}"


def draw(state: Term) -> str:
    boat, left, right = state
    water = "\\_/ ~~~" if boat == "left" else "~~~ \\_/"
    return f"{letters(left):{2 * EACH}} {water} {letters(right)}"


if __name__ == "__main__":
    crossings = load_rules(__file__)
    print(f"{crossings.count()} plans of {crossings.best()} crossings, such as")
    for direction, crew in next(crossings.plans()).moves:
        print(f"  {direction:8}{letters(crew)}")

    # Backwards: who has to row back, and what is the sixth move of a plan?
    # `load_rules` ran this file anew, so it has a Party class of its own. A plain pair fits either.
    crews = {"one of each": (1, 1), "a lone missionary": (1, 0), "two cannibals": (0, 2)}
    for name, crew in crews.items():
        print(f"Send {name} back: {crossings.tally(('back', crew)).verdict}")
    plan = vars(11)
    print("The sixth move:", *set(run(0, plan[5], crossings.patho(plan, var()))))

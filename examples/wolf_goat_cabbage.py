"""A farmer must ferry a wolf, a goat and a cabbage over a river, at most one at a time.

Without the farmer, the wolf eats the goat and the goat eats the cabbage.
A state says which bank each is on. A move is (direction, cargo).

zurg solve --rules examples/wolf_goat_cabbage.py
zurg ask --rules examples/wolf_goat_cabbage.py "('back', who)"
"""

from typing import NamedTuple

from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import Facts, Goal, Term, diffo, load_rules, relation, run


class Banks(NamedTuple):
    """A state: "left" or "right" for each."""

    farmer: Term
    wolf: Term
    goat: Term
    cabbage: Term


START = Banks(farmer="left", wolf="left", goat="left", cabbage="left")
END = Banks(farmer="right", wolf="right", goat="right", cabbage="right")

rowo = Facts("rowo", [("left", "forward", "right"), ("right", "back", "left")])


def starto(state: Term) -> Goal:
    return eq(state, START)


def endo(state: Term) -> Goal:
    return eq(state, END)


@relation
def stepo(before: Term, move: Term, after: Term) -> Goal:
    """The farmer rows over, alone or with one thing from his bank, and nothing is eaten."""
    here, there, direction, cargo, wolf, goat, cabbage = vars(7)
    return lall(
        eq(move, (direction, cargo)),
        rowo(here, direction, there),
        conde(
            [
                eq(cargo, "nothing"),
                eq(before, Banks(here, wolf, goat, cabbage)),
                eq(after, Banks(there, wolf, goat, cabbage)),
            ],
            [
                eq(cargo, "wolf"),
                eq(before, Banks(here, here, goat, cabbage)),
                eq(after, Banks(there, there, goat, cabbage)),
            ],
            [
                eq(cargo, "goat"),
                eq(before, Banks(here, wolf, here, cabbage)),
                eq(after, Banks(there, wolf, there, cabbage)),
            ],
            [
                eq(cargo, "cabbage"),
                eq(before, Banks(here, wolf, goat, here)),
                eq(after, Banks(there, wolf, goat, there)),
            ],
        ),
        safeo(before),
        safeo(after),
    )


@relation
def safeo(state: Term) -> Goal:
    """Each is on a bank, and the goat is with the farmer or else alone."""
    farmer, wolf, goat, cabbage = vars(4)
    return lall(
        eq(state, Banks(farmer, wolf, goat, cabbage)),
        *(membero(bank, ("left", "right")) for bank in (farmer, wolf, goat, cabbage)),
        conde(
            [eq(goat, farmer)],
            [diffo(goat, farmer), diffo(goat, wolf), diffo(goat, cabbage)],
        ),
    )


def draw(state: Term) -> str:
    banks = Banks(*state)._asdict()  # a state typed after --from may be a plain tuple
    left = [name for name, bank in banks.items() if bank == "left"]
    right = [name for name, bank in banks.items() if bank == "right"]
    return " ".join([*left, "~~", *right])


if __name__ == "__main__":
    crossings = load_rules(__file__)
    print(f"{crossings.count()} plans of {crossings.best()} crossings:")
    for plan in crossings.plans():
        print(" ", ", ".join(f"{direction} with {cargo}" for direction, cargo in plan.moves))

    # Backwards: what has to be brought back, and which move can end the puzzle?
    for cargo in "wolf", "goat", "cabbage":
        print(f"Bring the {cargo} back: {crossings.tally(('back', cargo)).verdict}")
    last = var()
    print("The last move:", *run(0, last, stepo(var(), last, END)))

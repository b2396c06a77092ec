"""Lesson 8. Changing the bridge's rules

All that `zurg` says about the bridge follows from four relations, which `zurg rules` prints:

    starto(puzzle, state)                  where a plan begins
    endo(puzzle, state)                    where it ends
    stepo(puzzle, before, move, after)     one move
    costo(puzzle, move, minutes)           how long it takes

The other two in that file, partyo and timeo, only help these. A file that defines the four is a
rules file, and every command takes one with `--rules`. This lesson is such a file. As it stands,
it hands each question on to the usual rules:

    $ zurg count --rules 08_rules.py
    2 plans within 60 minutes.

Most changes are one of two kinds. To rule moves out, call the usual relation and add a goal. To
change a number, call the usual relation with a new variable, and work the real one out from it.
The worked example does one of each.

A move is `Move(way, walkers)`, where the way is "forward" or "back". The walkers are a group, in
which order does not matter. `memberso(walkers, toys)` gives the group as a list.

    >>> x, walkers = var(), var()
    >>> run(0, x, eq(forward("Buzz", "Rex"), Move(var(), walkers)), memberso(walkers, x))
    (['Buzz', 'Rex'],)

You change no search. The short cuts that make the usual bridge quick were proved for the usual
rules only, so yours run without them: more slowly, and with the right answers.

When you have done the exercise, ask what has become of the best plan, and of who must return:
`zurg solve --rules 08_rules.py --limit best`, and the same with `who-returns`.
"""

from kanren import conde, eq, lall, membero, var

import zurg_logic as usual
from zurg_logic import (
    ZURG,
    Facts,
    Move,
    Paths,
    back,
    diffo,
    forward,
    memberso,
    noto,
    pluso,
    relation,
    run,
    state,
    timeso,
)

# Worked example


@relation
def starto(puzzle, first):
    return eq(first, state("left", list(puzzle.toys)))


@relation
def endo(puzzle, last):
    return eq(last, state("right", []))


@relation
def tired_stepo(puzzle, before, move, after):
    """Buzz never walks back."""
    return lall(usual.stepo(puzzle, before, move, after), diffo(move, back("Buzz")))


@relation
def toll_costo(puzzle, move, minutes):
    """Each move takes one minute more, to pay a toll."""
    walking = var()
    return lall(usual.costo(puzzle, move, walking), pluso(walking, 1, minutes))


def best(puzzle, step, cost):
    """The least time in which all can cross by these rules, as `zurg solve` works it out."""
    first = var()
    return Paths(
        lambda before, move, after: step(puzzle, before, move, after),
        run(1, first, starto(puzzle, first))[0],
        lambda last: endo(puzzle, last),
        cost=lambda move, minutes: cost(puzzle, move, minutes),
    ).best()


if __name__ == "__main__":
    x = var()
    print(run(0, x, toll_costo(ZURG, forward("Buzz", "Rex"), x)))  # => (21,)
    print(best(ZURG, usual.stepo, usual.costo))  # => 60
    print(best(ZURG, tired_stepo, usual.costo))  # => 75
    print(best(ZURG, usual.stepo, toll_costo))  # => 65


# Exercise

# quarrelo(a, b): these two have fallen out. The checker uses other quarrels.
quarrelo = Facts("quarrelo", [("Rex", "Hamm")])


@relation
def stepo(puzzle, before, move, after):
    """As usual, but two toys that have fallen out never walk in one move, of any size or way.

    >>> best(ZURG, stepo, usual.costo)
    65
    """
    # <solution>
    # starter: return usual.stepo(puzzle, before, move, after)
    walkers, toys, a, b = var(), var(), var(), var()
    return lall(
        usual.stepo(puzzle, before, move, after),
        eq(move, Move(var(), walkers)),
        memberso(walkers, toys),
        noto(quarrelo(a, b), membero(a, toys), membero(b, toys)),
    )
    # </solution>


@relation
def costo(puzzle, move, minutes):
    """As usual, but the way back is uphill, and takes twice as long.

    >>> x = var()
    >>> run(0, x, costo(ZURG, back("Woody"), x))
    (20,)
    """
    # <solution>
    # starter: return usual.costo(puzzle, move, minutes)
    way, level = var(), var()
    return lall(
        usual.costo(puzzle, move, level),
        eq(move, Move(way, var())),
        conde(
            [eq(way, "forward"), eq(minutes, level)], [eq(way, "back"), timeso(level, 2, minutes)]
        ),
    )
    # </solution>


# <hints>
# Keep the call to the usual relation first in both, so that the move is known. Then take the move
# apart with eq(move, Move(way, walkers)).
#
# In stepo, get the walkers as a list with memberso, and add one noto: there is no quarrel of which
# both toys are in that list. In costo, a conde on the way chooses between eq and timeso.


# <questions>
def questions(exam):
    exam.ask('stepo(ZURG, state("left", ["Buzz", "Rex", "Hamm"]), x, var())')
    exam.ask('stepo(ZURG, state("right", ["Hamm"]), x, var())')
    exam.ask('costo(ZURG, forward("Woody", "Rex"), x)')
    exam.ask('costo(ZURG, back("Rex"), x)')
    exam.ask("costo(ZURG, x, 10)")
    exam.ask("eq(x, best(ZURG, stepo, costo))")
    feuds = {"quarrelo": [("Hamm", "Buzz"), ("Woody", "Rex")]}
    wide = 'ZURG.replace(capacity=3, moves="free")'
    exam.ask(f'stepo({wide}, state("left", {list(ZURG.toys)}), x, var())', facts=feuds)
    exam.ask(f'stepo({wide}, state("right", ["Rex"]), x, var())', facts=feuds, hidden=True)
    exam.ask(f'costo({wide}, back("Buzz", "Woody"), x)', hidden=True)
    exam.ask("eq(x, best(ZURG, stepo, costo))", facts=feuds, hidden=True)

"""A user's Hanoi: its best time, and then its first plan.

python hanoi.py DISCS
"""

import json
import sys
from time import process_time

from cons import cons
from kanren import conde, eq, lall, membero, vars

from zurg_logic import Paths, diffo, relation

MOVES = [(source, target) for source in "abc" for target in "abc" if source != target]


@relation
def stepo(before, move, after):
    source, target = vars(2)
    return lall(
        eq(move, (source, target)), membero(move, MOVES), shifto(before, source, target, after)
    )


@relation
def shifto(before, source, target, after):
    peg, larger, shifted = vars(3)
    return conde(
        [eq(before, cons(source, larger)), eq(after, cons(target, larger))],
        [eq(before, cons(peg, larger)), diffo(peg, source), diffo(peg, target)]
        + [eq(after, cons(peg, shifted)), shifto(larger, source, target, shifted)],
    )


if __name__ == "__main__":
    discs, started = int(sys.argv[1]), process_time()
    paths = Paths(stepo, ("a",) * discs, lambda state: eq(state, ("c",) * discs))
    paths.best()
    best = process_time() - started
    moves = next(paths.plans()).moves
    print(json.dumps({"answer": str(len(moves)), "best": best, "cpu": process_time() - started}))

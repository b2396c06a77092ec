"""Two puzzles, as relations and as plain loops: the fewest moves, and how many plans have so few.

python boards.py tiles|blocks [--loops]
"""

import json
import sys
from collections import Counter
from itertools import permutations
from time import process_time

from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import Paths, diffo, relation

GAP = 0
NEIGHBOURS = [
    (a, b) for a, b in permutations(range(9), 2) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1
]
BLOCKS = tuple("abcdefg")
SUPPORTS = ("table", *BLOCKS)


def put(items, place, item):
    return (*items[:place], item, *items[place + 1 :])


@relation
def slideo(before, tile, after):
    cells = vars(9)
    clauses = []
    for gap, source in NEIGHBOURS:
        was, becomes = put(put(cells, gap, GAP), source, tile), put(cells, gap, tile)
        clauses.append([eq(before, was), eq(after, put(becomes, source, GAP))])
    return conde(*clauses)


@relation
def stacko(before, move, after):
    """A state says what each block stands on."""
    supports, target = vars(len(BLOCKS)), var()

    def is_clearo(block):
        return lall(*(diffo(support, block) for support in supports))

    def lifto(n, block):
        return lall(
            is_clearo(block),
            membero(target, SUPPORTS),
            diffo(target, block),
            diffo(target, supports[n]),
            conde([eq(target, "table")], [diffo(target, "table"), is_clearo(target)]),
            eq((move, after), ((block, target), put(supports, n, target))),
        )

    lifts = ([lifto(n, block)] for n, block in enumerate(BLOCKS))
    return lall(eq(before, tuple(supports)), conde(*lifts))


def slides(board):
    gap = board.index(GAP)
    sources = [source for place, source in NEIGHBOURS if place == gap]
    return [put(put(board, gap, board[source]), source, GAP) for source in sources]


def stackings(supports):
    clear = [block for block in BLOCKS if block not in supports]
    for block in clear:
        n = BLOCKS.index(block)
        for target in ("table", *clear):
            if target not in (block, supports[n]):
                yield put(supports, n, target)


def by_relations(stepo, start, end):
    paths = Paths(stepo, start, lambda state: eq(state, end))
    return paths.best(), paths.count()


def by_loops(steps, start, end):
    seen, ways, moves = set(), Counter([start]), 0
    while end not in ways:
        seen.update(ways)
        earlier, ways, moves = ways, Counter(), moves + 1
        for state, count in earlier.items():
            for after in steps(state):
                if after not in seen:
                    ways[after] += count
    return moves, ways[end]


PUZZLES = {
    "tiles": (slideo, slides, (7, 2, 4, 5, 0, 6, 8, 3, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)),
    "blocks": (stacko, stackings, (*"bcdefg", "table"), ("table", *"cdefga")),
}

if __name__ == "__main__":
    stepo, steps, *ends = PUZZLES[sys.argv[1]]
    started = process_time()
    best, count = by_loops(steps, *ends) if "--loops" in sys.argv else by_relations(stepo, *ends)
    print(json.dumps({"answer": f"{best}-{count}", "cpu": process_time() - started}))

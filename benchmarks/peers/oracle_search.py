"""Who must return, by this package's imperative oracle. Arguments: the limit, then the times."""

import json
import sys

from zurg_logic import Puzzle
from zurg_logic.oracle import bridge_problem

limit, *times = map(int, sys.argv[1:])
puzzle = Puzzle({str(toy): time for toy, time in enumerate(times)}, limit)

count, must = 0, set(puzzle.toys)
for plan in bridge_problem(puzzle).solutions():
    count += 1
    must &= {toy.name for move in plan if move.direction == "back" for toy in move.toys}
print(json.dumps({"count": count, "must": sorted(map(int, must))}))

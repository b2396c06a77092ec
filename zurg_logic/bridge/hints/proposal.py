"""The one shortcut: a published algorithm proposes a best plan, which the relations then confirm.

Toys are numbered from the fastest. While n toys remain, a trip takes the slowest of them and the
i fastest, who later walk back. The algorithms choose each i. They ignore `forbid` and `avoid`.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...logic import Number, tick
from ..moves import BACK, FORWARD, Move
from ..puzzle import Puzzle


def propose(puzzle: Puzzle) -> list[Move]:
    """The trips, in an order in which there is always someone to bring the flashlight back."""
    times, capacity = sorted(puzzle.least_times.values()), puzzle.capacity
    n = len(times)
    one_way, round_trips = [], []  # masks of the trips with no returner, and (mask, returners)
    for i in _rote(times) if capacity == 2 else _backhouse_truong(times, capacity):
        remain = n - capacity + i if n > capacity else i
        mask = (1 << n) - (1 << remain) + (1 << i) - 1
        if i:
            round_trips.append((mask, i))
        else:
            one_way.append(mask)
        n = remain
    steps: list[tuple[str, int]] = []
    for mask, returners in round_trips:
        steps += (FORWARD, mask), (BACK, 1)
        for toy in range(1, returners):
            steps += (FORWARD, one_way.pop()), (BACK, 1 << toy)
    steps.append((FORWARD, (1 << n) - 1))
    return [Move(direction, puzzle.roster.group(mask)) for direction, mask in steps]


def _rote(times: Sequence[Number]) -> list[int]:
    """Capacity 2, in linear time. G. Rote, "Crossing the Bridge at Night" (2002)."""
    n, pairs = len(times), 0
    while n > 3 and times[n - 2] + times[0] > 2 * times[1]:
        n, pairs = n - 2, pairs + 1
    return [0] * pairs + [1] * (n - 2) + [2] * pairs


def _backhouse_truong(times: Sequence[Number], capacity: int) -> Iterator[int]:
    """Any capacity, in quadratic time. R. Backhouse and H. Truong, "The Capacity-C Torch Problem".

    cost[n][owed] is the least time for the n fastest toys while `owed` returns are still due.
    """
    everyone, sums = len(times), [0, *accumulate(times)]
    if everyone <= capacity:
        return
    cost: dict[int, list[Number]] = {}
    choice: dict[int, array[int]] = {}

    def after(n: int, i: int) -> int:
        return n - capacity + i if n > capacity else i

    for n in range(2, everyone + 1):
        cost[n], choice[n] = (
            ([times[n - 1]], array("H", [0])) if n <= capacity else ([], array("H"))
        )
        fewest, most = (2, n) if n <= capacity else (max(0, capacity + 2 - n), capacity - 1)
        for owed in range(len(cost[n]), (everyone - n) // capacity + 1):
            tick()
            options = [
                (sums[i] + cost[after(n, i)][owed + 1 - i], i)
                for i in range(fewest, min(most, owed + 1) + 1)
            ]
            least, i = min(options)
            cost[n].append(times[n - 1] + least)
            choice[n].append(i)
        cost.pop(n - capacity, None)
    n, owed = everyone, 0
    while n > capacity or owed:
        i = choice[n][owed]
        yield i
        n, owed = after(n, i), owed + 1 - i

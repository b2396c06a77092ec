"""Lower bounds on the time to finish. They prune the search and never lose a plan.

Both see a plan as a bag of forward trips, in no order. Each toy on the left needs one seat.
Every other seat is a "spare": its toy has walked back for it, which costs that toy's time, and
each trip that does not start with the flashlight at hand needs one such return. Any real plan,
with classic or free moves, thins out to such a bag that costs no more, and `forbid` and `avoid`
only remove plans. So the cheapest bag is a lower bound.
"""

from collections.abc import Iterable
from itertools import accumulate, compress
from math import inf

from ...logic import Bound, Number, Stream, check_table, next_of


class TimeToFinish:
    """In a mask, bit i stands for the toy with the ith least time."""

    def __init__(self, times: Iterable[Number], capacity: int) -> None:
        self._times = sorted(times)
        self._but_fastest = self._times[1:]
        self._sums = [0, *accumulate(self._times)]
        self._capacity = min(capacity, len(self._times))
        self._cheapest: dict[tuple[int, int], Bound] = {}

    def starting_with(self, walkers: int, left: int) -> Bound:
        """The time to finish, if these toys make the next move."""
        slowest, returning = self._times[walkers.bit_length() - 1], not left & walkers
        return slowest + self.of(left ^ walkers, at_hand=returning)

    def of(self, mask: int, at_hand: bool) -> Bound:
        """For the toys on the left, who may have the flashlight at hand."""
        if mask == 0:
            return 0
        if at_hand and mask.bit_count() == 1:
            return self._times[mask.bit_length() - 1]
        if self._capacity == 1:
            return inf
        if self._capacity == 2:
            return self._in_pairs(mask, at_hand)
        return next_of(self._in_groups(mask, -at_hand))  # type: ignore[no-any-return]

    def _in_pairs(self, mask: int, at_hand: bool) -> Number:
        """After G. Rote, "Crossing the Bridge at Night" (2002).

        Start with the fastest toy escorting every other. Sending two slow toys together instead
        saves the quicker one's time, and frees a trip that the two fastest must make.
        """
        fastest, second = self._times[:2]
        flags = bin(mask >> 1)[:1:-1].encode().replace(b"0", b"\0")  # a byte for each bit
        slow = [*compress(self._but_fastest, flags)][::-1]
        shuttles = mask.bit_count() - at_hand - len(slow)
        cost = sum(slow) + (len(slow) - (mask & 1)) * fastest + shuttles * (fastest + 2 * second)
        for partner in slow[1::2]:
            saving = partner + fastest - 2 * second
            if saving <= 0 and shuttles >= 0:
                break
            cost, shuttles = cost - saving, shuttles + 1
        return cost

    def _in_groups(self, mask: int, owed: int) -> Stream:
        """The cheapest bag that seats the mask, with `owed` more spare seats than trips.

        After R. Backhouse and H. Truong, "The Capacity-C Torch Problem": the slowest toy left
        leads a trip, with the next slowest, and the fastest toys of all in the spare seats.
        """
        waiting, times, capacity = mask.bit_count(), self._times, self._capacity
        owed = max(owed, -waiting)  # more credit than that can never be used
        if not mask and owed <= 0:
            return 0
        if (mask, owed) not in self._cheapest:
            leader = times[mask.bit_length() - 1] if mask else 0
            least: Bound = inf
            left = mask
            for seated in range(bool(mask), min(capacity, waiting) + 1):
                left ^= 1 << left.bit_length() >> 1
                # A slow leader takes all the toys it can: they cost nothing more.
                full = leader >= times[capacity - 1] and seated < waiting
                fewest = capacity - seated if full else 0 if mask else 2
                for spare in range(fewest, capacity - seated + 1):
                    trip = max(leader, times[seated + spare - 1]) + self._sums[spare]
                    least = min(least, trip + (yield self._in_groups(left, owed + 1 - spare)))
            self._cheapest[mask, owed] = least
            check_table(len(self._cheapest))
        return self._cheapest[mask, owed]

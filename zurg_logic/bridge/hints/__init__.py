"""What has been proved about the standard rules. It saves work, and changes no answer.

planning/hints.py says what each method is for.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import Any

from ...logic import Bound, Number, Term, check_table, exact
from ...logic.goals.subsets import Roster, Subset
from ...planning.shortest_path import confirmed
from ...planning.step_table import Path, Price, StepTable
from ..moves import LEFT, Move, State, states_along
from ..puzzle import Puzzle
from .bounds import TimeToFinish
from .proposal import propose
from .ties import Ties, names_in, ties


class BridgeHints:
    """The toys in `apart` are tied with no other, whatever their times."""

    def __init__(self, puzzle: Puzzle, apart: frozenset[str] = frozenset()) -> None:
        self._puzzle = puzzle
        self._apart = apart
        self.weight = 1 + len(puzzle.toys) / 1000  # a state has a bit for each toy

    @cached_property
    def ties(self) -> list[list[str]]:
        return ties(self._puzzle, self._apart)

    @cached_property
    def symmetry(self) -> Ties | None:
        return Ties(self._roster, self.ties) if self.ties else None

    def alike_in(self, terms: Term | None) -> frozenset[str]:
        return self._tied if terms is None else self._tied.intersection(names_in(terms))

    def telling_apart(self, alike: Any) -> "BridgeHints":
        return BridgeHints(self._puzzle, self._apart | alike)

    def bound(self, state: State) -> Bound:
        return self._finish.of(self._left(state), at_hand=state.side == LEFT)

    def narrowed(self, state: State, within: Bound, omit: Callable[[Bound], None]) -> State:
        """Most groups fail the bound, and it is far cheaper to see that before they are terms."""
        left = self._left(state)

        def has_a_chance(walkers: int) -> bool:
            least = self._finish.starting_with(walkers, left)
            if least > within:
                omit(least)
            return least <= within

        roster = self._roster if within == inf else self._roster.sieved(has_a_chance)
        return State(state.side, Subset(roster, left, hash(state.args[1])))

    def proposal(self) -> list[Move] | None:
        puzzle = self._puzzle
        return propose(puzzle) if puzzle.capacity > 1 and not puzzle.start else None

    def profile(self, move: Move, limit: Bound) -> tuple[Number, ...]:
        """A total bends only where an unknown time passes another, so those corners decide."""
        known = {toy: time for toy, time in self._puzzle.toys.items() if exact(time)}
        unknown = [toy for toy, *_ in self._puzzle.unknown]
        corners = {0, *known.values(), exact(limit) or max(known.values(), default=0) + 1}
        check_table(len(corners) ** len(unknown))
        cases = product(corners, repeat=len(unknown))
        times = (known | dict(zip(unknown, case, strict=True)) for case in cases)
        return tuple(max(map(time.__getitem__, move.toys)) for time in times)

    def most_moves(self, limit: Callable[[], Number | None]) -> int | None:
        if self._puzzle.start:
            return None
        if self._puzzle.moves == "classic":
            return max(1, 2 * len(self._puzzle.toys) - 3)
        times, most = self._puzzle.least_times.values(), limit()
        return None if most is None else 1 + (most - max(times)) // min(times)

    def states_along(self, start: State, moves: Sequence[Move]) -> tuple[State, ...]:
        return states_along(self._puzzle.roster, start, moves)

    # Two more, for the search for a toy's slowest time.

    def borrow_steps(self, table: StepTable, lender: StepTable, toy: str) -> None:
        """The two tables differ in one toy's time, which changes no step, and no cost but its own.

        So the lender confirms the proposed plan, and has asked the rules about most of it already.
        """
        moves = self.proposal()
        edges = confirmed(lender, moves) if moves else None
        if edges:
            for move, cost, _ in edges:
                if toy not in move.toys:
                    table.learn(Price(move, cost, True))
            prices = [price for price in (table.price(edge.move) for edge in edges) if price]
            table.start.quickest = Path(tuple(p.move for p in prices), sum(p.cost for p in prices))

    def slowest_possible(self, others: list[int], limit: int) -> int:
        """With whole times: the most that one more toy can take before the bound is too high."""
        everyone = 2 ** (len(others) + 1) - 1
        fits, too_slow = 0, limit + 1
        while too_slow - fits > 1:
            time = (fits + too_slow) // 2
            if TimeToFinish([*others, time], self._puzzle.capacity).of(everyone, True) <= limit:
                fits = time
            else:
                too_slow = time
        return fits

    @cached_property
    def _tied(self) -> frozenset[str]:
        return frozenset(toy for tie in self.ties for toy in tie)

    @cached_property
    def _roster(self) -> Roster:
        return self._puzzle.roster.treating_alike(self.ties)

    @cached_property
    def _finish(self) -> TimeToFinish:
        return TimeToFinish(self._puzzle.least_times.values(), self._puzzle.capacity)

    def _left(self, state: State) -> int:
        return self._puzzle.roster.mask(state.args[1]) or 0

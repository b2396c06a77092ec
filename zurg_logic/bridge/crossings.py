"""The search around the rules: their table, with a bound, ties and the shortcut plugged in."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, partial
from itertools import product
from math import inf

from ..logic import deep
from ..logic.budget import check_table
from ..logic.completing import complete, match
from ..logic.errors import InputError
from ..logic.graph import Graph, Path, Place, StepRelation
from ..logic.numbers import Bound, Number, exact
from ..logic.paths import Paths
from ..logic.store import STORE, primitive
from ..logic.terms import Goal, Subst, Term
from .bounds import TimeToFinish
from .moves import FORWARD, Move, State
from .proposal import propose
from .puzzle import Puzzle
from .results import Plan

Rule = Callable[..., Goal]


class BridgeGraph(Graph):
    """Toys with equal times mirror one another, so the table holds one case of each kind."""

    checks_costs = False

    def __init__(
        self, puzzle: Puzzle, step: Rule, cost: Rule, start: State, goal: Rule, apart: Iterable[str]
    ) -> None:
        self._finish = TimeToFinish(puzzle)
        super().__init__(partial(step, puzzle), goal, partial(cost, puzzle), self._finish)
        self.entry_size = 1 + len(puzzle.toys) / 1000  # a state takes a bit for each toy
        self._puzzle, self._stepo, self._start = puzzle, step, start
        self._roster = puzzle.roster.treating_alike(puzzle.ties(apart))

    def key(self, term: State | Move) -> Hashable:
        way, group = term.args
        return way, self._roster.mask(group)

    def useful_steps(self, place: Place, within: Bound) -> StepRelation:
        """Most groups fail the bound, and it is far cheaper to see that before they are terms."""
        left = self._mask(place.state)

        def has_a_chance(walkers: int) -> bool:
            if (least := self._finish.starting_with(walkers, left)) > within:
                place.omitted = min(place.omitted, least)
                self.size += self.entry_size / 4  # or the cap would take hours to reach
            check_table(self.size)
            return least <= within

        roster = self._roster if within == inf else self._roster.sieved(has_a_chance)
        return partial(self._stepo, self._puzzle.choosing_from(roster))

    def ways(self, state: State, move: Move) -> int:
        return self._roster.ways(self._pool(self._mask(state), move), self._mask(move))

    def mirrors(self, state: State, moves: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
        chosen: list[Move] = []

        def choose(left: int) -> deep.Deep[None]:
            if len(chosen) == len(moves):
                yield tuple(chosen)
                return
            move = moves[len(chosen)]
            for mask in self._roster.swaps(self._pool(left, move), self._mask(move)):
                chosen.append(Move(move.direction, self._roster.group(mask)))
                yield choose(left ^ mask)
                chosen.pop()

        return deep.stream(choose(self._mask(state))) if self._roster.alike else iter([moves])

    def profile(self, move: Move, limit: Bound) -> tuple[Number, ...]:
        """A total bends only where an unknown time passes another, so those corners decide."""
        known = {toy: time for toy, time in self._puzzle.toys.items() if exact(time)}
        unknown = [toy for toy, *_ in self._puzzle.unknown]
        corners = {0, *known.values(), exact(limit) or max(known.values(), default=0) + 1}
        check_table(len(corners) ** len(unknown))
        cases = product(corners, repeat=len(unknown))
        times = (known | dict(zip(unknown, case, strict=True)) for case in cases)
        return tuple(max(map(time.__getitem__, move.toys)) for time in times)

    def shortcut(self, place: Place) -> Path | None:
        return self._confirmed_proposal if place is self.place(self._start) else None

    @cached_property
    def _confirmed_proposal(self) -> Path | None:
        if self._puzzle.capacity == 1:
            return None
        return next(complete(self, self._start, propose(self._puzzle), False, inf, None), None)

    def _mask(self, term: State | Move) -> int:
        return self._roster.mask(term.args[1]) or 0

    def _pool(self, left: int, move: Move) -> int:
        return left if move.direction == FORWARD else self._roster.everyone ^ left


class Crossings(Paths):
    """A puzzle's escapes. `tally` must not tell tied toys apart: name them in `telling_apart`."""

    def __init__(
        self,
        puzzle: Puzzle,
        step: Rule,
        cost: Rule,
        start: State,
        goal: Rule,
        apart: Iterable[str] = (),
    ) -> None:
        if puzzle.unknown and puzzle.limit == "best":
            raise InputError("with an unknown time there is no best time: add a limit (--limit 60)")
        self._puzzle, self._rules = puzzle, (step, cost, start, goal)
        self._graph = BridgeGraph(puzzle, step, cost, start, goal, apart)
        self._start, self._asked_limit = start, puzzle.limit

    def telling_apart(self, toys: Iterable[str]) -> "Crossings":
        return Crossings(self._puzzle, *self._rules, toys)

    @property
    def limit(self) -> Number | None:
        """The limit as a number. None if there is none, or if it is "best" and no plan exists."""
        return exact(self._limit) if self._limit >= 0 else None

    def longest(self) -> int:
        """No plan has more moves than this."""
        if self._puzzle.moves == "classic":
            return max(1, 2 * len(self._puzzle.toys) - 3)
        times = self._puzzle.least_times.values()
        return 1 + ((self.limit or 0) - max(times)) // min(times)

    def timed(self, path: Path) -> Plan:
        roster = self._puzzle.roster  # whose groups list their toys in the puzzle's order
        moves = tuple(
            Move(m.direction, roster.group(roster.mask(m.args[1]) or 0)) for m in path.moves
        )
        times = tuple(price.cost for price in map(self._graph.price, moves) if price)
        return Plan(moves, times, self._puzzle, self.limit)

    def patho(self, plan: Term, total: Term) -> Goal:
        @primitive
        def goal(s: Subst) -> Iterator[Subst]:
            shared = s[STORE].tables.setdefault(self._puzzle, self)  # one table for a whole run
            return match(shared._graph, self._start, shared._limit, plan, total, s)

        return goal

"""The table of a step relation: each state is asked for its steps once."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from .budget import check_table
from .errors import InputError
from .numbers import Bound, Number, exact
from .running import holds, solutions
from .store import STORE, Range
from .terms import Fresh, Goal, Term, frozen, is_var, resolve, variables, walk
from .tracing import Frame

StepRelation = Callable[[Term, Term, Term], Goal]  # before, move, after
CostRelation = Callable[[Term, Term], Goal]  # move, cost


@dataclass(eq=False, slots=True)
class Place:
    """A state, and what is known of it. Each None is filled in when first needed."""

    state: Term
    bound: Bound | None = None
    is_goal: bool | None = None
    is_probed: bool = False  # the bound is exact
    edges: list["Edge"] | None = None
    omitted: Bound = inf  # no step that is missing from `edges` leads to a goal for less


class Price(NamedTuple):
    move: Term
    cost: Number  # the least it can be, where it is not known
    known: bool


class Path(NamedTuple):
    moves: tuple[Term, ...]
    total: Number


class Edge(NamedTuple):
    move: Term
    cost: Number
    to: Place


class Graph:
    """A subclass may add what it knows of its puzzle by overriding the last six methods."""

    checks_costs = True  # that each move has only one
    entry_size = 1.0  # what an edge counts for against the cap on table size

    def __init__(
        self,
        step: StepRelation,
        goal: Callable[[Term], Goal],
        cost: CostRelation | None = None,
        bound: Callable[[Term], Bound] | None = None,
    ) -> None:
        self.step, self.goal, self.cost, self._bound = step, goal, cost, bound
        self._places: dict[Hashable, Place] = {}
        self._prices: dict[Hashable, Price | None] = {}
        self.size = 0.0

    def place(self, state: Term) -> Place:
        key = self.key(state)
        if (place := self._places.get(key)) is None:
            place = self._places[key] = Place(state)
        return place

    def is_goal(self, place: Place) -> bool:
        if place.is_goal is None:
            place.is_goal = not place.bound and holds(self.goal(place.state))
        return place.is_goal

    def bound(self, place: Place, frame: Frame | None = None) -> Bound:
        """A cost that no way from here to a goal falls below."""
        if frame and not frame.tracer.prune:
            return 0
        if place.bound is None:
            bound = self._bound(place.state) if self._bound else 0
            place.bound = max(0, exact(bound) or bound)
        return place.bound

    def edges(self, place: Place, frame: Frame | None = None, within: Bound = inf) -> list[Edge]:
        """The steps from a place, or one of each kind where the graph has symmetries.

        Those that cannot reach a goal `within` a cost may be left out.
        """
        if place.omitted <= within and place.omitted < inf:
            place.edges, place.omitted, within = None, inf, inf  # never ask a third time
        if place.edges is None or (frame and not frame.tracer.table):
            step = self.useful_steps(place, within)
            place.edges = list(self.ask(step, place, Fresh("move"), frame))
        elif frame:
            frame.record("table", note="the steps from here are known")
        return place.edges

    def ask(
        self, step: StepRelation, place: Place, move: Term, frame: Frame | None = None
    ) -> Iterator[Edge]:
        """The different steps that the relation gives for a move, which may be partly known."""
        after = Fresh("after")
        seen: dict[Hashable, Place] = {}
        for s in solutions(step(place.state, move, after), frame=frame):
            if price := self.price(resolve(move, s), frame):
                to = self.place(resolve(after, s))
                if (key := self.key(price.move)) not in seen:
                    seen[key] = to
                    self.size += self.entry_size
                    check_table(self.size)
                    yield Edge(price.move, price.cost, to)
                elif seen[key] is not to:
                    raise InputError(
                        f"the move {price.move!r} leads from {place.state!r} to two states: "
                        "give each step a move of its own"
                    )

    def price(self, move: Term, frame: Frame | None = None) -> Price | None:
        if self.cost is None:
            return Price(move, 1, True)
        key = self.key(move)
        if (price := self._prices.get(key)) is None:
            cost = Fresh("cost")
            answers = solutions(self.cost(move, cost), frame=frame)
            if (s := next(answers, None)) is None:
                return None
            if self.checks_costs and any(walk(cost, t) != walk(cost, s) for t in answers):
                raise InputError(f"the move {move!r} has two costs: make it two moves")
            cost = walk(cost, s)
            least = exact(s[STORE].ranges.get(cost, Range()).low if is_var(cost) else cost)
            if least is None or least <= 0:
                raise InputError(f"the cost of {move!r} must be a number above zero")
            price = self._prices[key] = Price(move, least, not is_var(cost))
            self.size += self.entry_size
        return price

    def key(self, term: Term) -> Hashable:
        """Equal for equal states, and for equal moves."""
        if variables(term, {}):
            raise InputError(f"a step must give a known move and state, not {term!r}")
        return frozen(term)

    def useful_steps(self, place: Place, within: Bound) -> StepRelation:
        """The step relation, less the steps that mirror others or go to `place.omitted`."""
        return self.step

    def ways(self, state: Term, move: Term) -> int:
        """How many steps this distinct one stands for."""
        return 1

    def mirrors(self, state: Term, moves: tuple[Term, ...]) -> Iterator[tuple[Term, ...]]:
        """All the paths that a path of distinct steps stands for."""
        yield moves

    def profile(self, move: Term, limit: Bound) -> tuple[Number, ...]:
        """The move's cost in enough cases to compare paths in all, where some costs are unknown."""
        return (price.cost,) if (price := self.price(move)) else ()

    def shortcut(self, place: Place) -> Path | None:
        """A quickest path from here, if one can be had without a search."""
        return None

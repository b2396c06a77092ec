"""The table of a puzzle's steps: each state is asked for its steps once, and each move its cost.

It is a graph, whose nodes are called places. It is filled only as far as a search looks.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ..logic import (
    Bound,
    Frame,
    Fresh,
    HasMoves,
    Number,
    Printer,
    Term,
    World,
    check_table,
    exact,
    fresh,
    holds,
    is_var,
    named,
    new_context,
    resolve,
    solutions,
    walk,
)
from ..logic.compiler.loops.function import Function
from ..logic.compiler.loops.values import typed
from ..logic.running import visit_all
from ..logic.terms.variants import variant
from .hints import Hints, Moves
from .rules import Rules, costs_one

# A step that a hint leaves out counts for a quarter of an entry, or a hopeless count would take
# hours to reach the cap. They are added to the size in batches.
_OMISSIONS_PER_BATCH, _ENTRIES_PER_BATCH = 64, 16
_STATE = attrgetter("state")


class _Path(NamedTuple):
    moves: Moves
    total: Number


class Path(_Path, HasMoves):
    __slots__ = ()


@dataclass(eq=False, slots=True)
class Place:
    """A state, and what is known of it. Each None is filled in when first needed."""

    state: Term
    bound: Bound | None = None
    is_goal: bool | None = None
    quickest: Path | None = None  # from here to a goal
    edges: list["Edge"] | None = None
    omitted: Bound = inf  # no step that is missing from `edges` leads to a goal for less


class Price(NamedTuple):
    move: Term
    cost: Number  # the least it can be, where it is not known
    known: bool


class Edge(NamedTuple):
    move: Term
    cost: Number
    to: Place


StepsInto = dict[Place, list[tuple[Place, Edge]]]  # each step, with the place that it is from


def range_of(amount: Term, world: World) -> tuple[Bound, Bound]:
    """The least and the most that a cost can be. The range is empty if it is no number."""
    amount = walk(amount, world.bindings)
    if is_var(amount):
        domain = world.domains.get(amount)
        return (domain.low, domain.high) if domain else (-inf, inf)
    number = exact(amount)
    return (inf, -inf) if number is None else (number, number)


class StepTable:
    def __init__(self, rules: Rules, hints: Hints | None = None) -> None:
        self.rules = rules
        self.hints = hints
        self.symmetry = hints.symmetry if hints else None
        self.size = 0.0
        self._weight = hints.weight if hints else 1
        self._bound = hints.bound if hints else rules.bound
        self._context = new_context()
        self._omissions = count(1)
        self._places: dict[Hashable, Place] = {}
        self._prices: dict[Hashable, Price | None] = {}
        self._plain_places: dict[Hashable, Place] = {}  # the same, under keys that are quicker
        self._plain_prices: dict[Hashable, Price | None] = {}
        self._followed: dict[tuple[Place, Hashable], Edge | None] = {}

    @property
    def start(self) -> Place:
        return self.place(self.rules.start)

    @property
    def is_uniform(self) -> bool:
        """Whether every move costs one, and nothing says which way to look first."""
        return self.rules.costo is costs_one and not self._bound

    def place(self, state: Term) -> Place:
        key = self.key(state)
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = Place(state)
        return place

    def key(self, term: Term) -> Hashable:
        """Equal for equal states, and for equal moves."""
        key, unknowns = variant(term)
        if unknowns:
            advice = "For numbers, end with labelo"
            fault = f"a step must give a known move and state, not {Printer()(term):.200}. {advice}"
            raise self.rules.file.fault("stepo", fault)
        return key

    def is_goal(self, place: Place) -> bool:
        if place.is_goal is None:
            if self.hints and place.bound:  # a bound that is proved is zero at a goal
                place.is_goal = False
            else:
                self.test_goals([place])
        return bool(place.is_goal)

    def test_goals(self, places: list[Place]) -> None:
        for place, answers in zip(places, self._ends.each(map(_STATE, places)), strict=True):
            if answers is None:
                place.is_goal = holds(self.rules.endo(place.state), context=self._context)
            else:
                place.is_goal = bool(answers)

    def expand(self, places: list[Place]) -> None:
        """Fill in the edges of many places at once, in a table that is uniform."""
        for place, steps in zip(places, self._steps.each(map(_STATE, places)), strict=True):
            place.edges = self._edges_from(place.state, steps, None)

    def bound(self, place: Place, frame: Frame | None = None) -> Bound:
        """A cost that no way from here to a goal falls below."""
        if frame and not frame.tracer.prune:
            return 0
        if place.bound is None:
            bound = self._bound(place.state) if self._bound else 0
            number = exact(bound)
            if number is None and bound not in (inf, -inf, True, False):
                raise self.rules.file.fault(
                    "bound", f"bound must return a number, not {bound!r:.80}"
                )
            place.bound = max(0, number or bound)
        return place.bound

    def edges(self, place: Place, frame: Frame | None = None, within: Bound = inf) -> list[Edge]:
        """The steps from a place, or one of each kind where there is a symmetry.

        Those that cannot reach a goal `within` a cost may be left out.
        """
        if place.omitted <= within and place.omitted < inf:
            place.edges, place.omitted, within = None, inf, inf  # never ask a third time
        if place.edges is not None:
            if frame:
                frame.record("table", note="the steps from here are known")
            return place.edges

        def omit(need: Bound) -> None:
            if need < place.omitted:
                place.omitted = need
            if next(self._omissions) % _OMISSIONS_PER_BATCH == 0:
                self.size += _ENTRIES_PER_BATCH * self._weight
                check_table(self.size)

        state = self.hints.narrowed(place.state, within, omit) if self.hints else place.state
        steps = None if frame else next(self._steps.each([state]))
        place.edges = self._edges_from(state, steps, frame)
        return place.edges

    def exits(self, place: Place) -> list[Edge]:
        """The steps that a plan can take from a place: none from a goal, where it ends."""
        return [] if self.is_goal(place) else self.edges(place)

    def steps_into(self, places: Iterable[Place]) -> StepsInto:
        """The exits of these places, by where they lead, for a search that goes backwards."""
        into: StepsInto = defaultdict(list)
        for place in places:
            for edge in self.exits(place):
                into[edge.to].append((place, edge))
        return into

    def follow(self, place: Place, move: Term) -> Edge | None:
        """The step that a known move makes, if the rules allow it."""
        key = place, self.key(move)
        if key not in self._followed:
            edges = [edge for edge in place.edges or () if edge.move is move]
            edges = edges or self.ask(place.state, move)
            self._followed[key] = edges[0] if edges else None
        return self._followed[key]

    def edges_along(self, moves: Sequence[Term]) -> list[Edge]:
        """The steps of some moves from the start, as far as the rules allow them."""
        place, edges = self.start, []
        for move in moves:
            edge = self.follow(place, move)
            if edge is None:
                break
            edges.append(edge)
            place = edge.to
        return edges

    def ask(self, state: Term, move: Term, frame: Frame | None = None) -> list[Edge]:
        """The different steps that the rules give for a move, which may be partly known."""
        after, steps = named("after"), []

        def note(world: World) -> None:
            steps.append((resolve(move, world.bindings), resolve(after, world.bindings)))
            check_table(self.size + len(steps) * self._weight)

        visit_all(self.rules.stepo(state, move, after), note, self._context, frame)
        return self._edges(state, ((self.price(m, frame), self.place(to)) for m, to in steps))

    def price(self, move: Term, frame: Frame | None = None) -> Price | None:
        """None for a move that has no cost, and so cannot be made."""
        key = self.key(move)
        if key not in self._prices:
            is_free = self.rules.costo is costs_one
            self._prices[key] = Price(move, 1, True) if is_free else self._price(move, frame)
            self.size += self._weight
        return self._prices[key]

    def learn(self, price: Price) -> None:
        """Take over what another table has asked the rules, where it is proved to be the same."""
        self._prices[self.key(price.move)] = price

    def _edges(self, state: Term, steps: Iterable[tuple[Price | None, Place]]) -> list[Edge]:
        edges: dict[int, Edge] = {}  # by id, as the table has one price for each move
        for price, to in steps:
            if price and edges.setdefault(id(price), Edge(price.move, price.cost, to)).to is not to:
                fault = f"the move {price.move!r} leads from {state!r} to two states"
                raise self.rules.file.fault("stepo", f"{fault}: give each step a move of its own")
        self.size += len(edges) * self._weight
        check_table(self.size)
        return list(edges.values())

    def _edges_from(self, state: Term, steps: list[Term] | None, frame: Frame | None) -> list[Edge]:
        """From the steps that loops gave, if they did."""
        if steps is None:
            return self.ask(state, named("move"), frame)
        prices, places, found = self._plain_prices, self._plain_places, []
        for move, after in steps:
            if self._steps.is_exact:
                move_key, key = move, after
            else:
                move_key, key = typed(move), typed(after)
            if move_key not in prices:
                prices[move_key] = self.price(move)
            place = places.get(key)
            if place is None:
                place = places[key] = self.place(after)
            found.append((prices[move_key], place))
        return self._edges(state, found)

    @cached_property
    def _steps(self) -> Function:
        state, move, after = fresh(3)
        goal = self.rules.stepo(state, move, after)
        return Function(self._context, goal, state, (move, after), needs_all=True)

    @cached_property
    def _ends(self) -> Function:
        state = Fresh()
        return Function(self._context, self.rules.endo(state), state, None, needs_all=False)

    def _price(self, move: Term, frame: Frame | None) -> Price | None:
        cost, costs, known = named("cost"), set(), True
        for world in solutions(self.rules.costo(move, cost), context=self._context, frame=frame):
            value = walk(cost, world.bindings)
            least = exact(range_of(value, world)[0])
            if least is None or least <= 0 or (is_var(value) and not self.rules.unknowns):
                fault = f"the cost of {move!r} must be a number above zero"
                raise self.rules.file.fault("costo", fault)
            costs.add(least)
            known = known and not is_var(value)
            if len(costs) > 1 and not self.rules.unknowns:
                raise self.rules.file.fault(
                    "costo", f"the move {move!r} has two costs: make it two moves"
                )
        return Price(move, min(costs), known) if costs else None

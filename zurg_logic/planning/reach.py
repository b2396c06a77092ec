"""All that can be reached from the start, whatever it costs and whether or not it leads on."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ..logic import Budget, CutOff, Term, tick
from .rules import Rules
from .shortest_path import AStar, backwards
from .step_table import Edge, Place, StepTable

# What is still quick. The time is only for rules that are slow, or never answer, far from any plan.
_MOST_STEPS, _MOST_SECONDS = 20_000, 5


class StateGraph:
    """The whole table. Its `places` come quickest first."""

    def __init__(self, rules: Rules) -> None:
        self.table = table = StepTable(replace(rules, bound=None))  # a bound would hide dead ends
        self._forwards = AStar(table, table.start)
        self.places = list(self._forwards.places(inf))
        self._left, _ = backwards(filter(table.is_goal, self.places), table.steps_into(self.places))

    def is_dead_end(self, place: Place) -> bool:
        return place not in self._left

    def way_into(self, place: Place) -> list[Edge]:
        return self._forwards.edges_to(place)

    def is_on_a_quickest_plan(self, place: Place, edge: Edge) -> bool:
        if self.is_dead_end(edge.to):
            return False
        total = self._forwards.spent[place] + edge.cost + self._left[edge.to]
        return total == self._left[self.table.start]


def reachable(table: StepTable) -> Iterator[Place]:
    """Breadth first. The rules are asked about a place only when the next one is wanted."""
    places, seen = [table.start], {table.start}
    for place in places:
        yield place
        for edge in table.exits(place):
            if edge.to not in seen:
                seen.add(edge.to)
                places.append(edge.to)


def every_move(table: StepTable) -> list[Term] | None:
    """The moves from all the states. None if those are too many for that to be quick."""
    moves: list[Term] = []
    try:
        with Budget(timeout=_MOST_SECONDS):
            for place in reachable(table):
                moves += (edge.move for edge in table.exits(place))
                if len(moves) > _MOST_STEPS:
                    return None
    except CutOff:
        tick(0)  # it raises again if it was the caller's budget that ran out
        return None
    return list({id(move): move for move in moves}.values())


def states_searched(table: StepTable) -> int | None:
    """How many states there are, if the searches so far have seen them all and none is an end."""
    if table.symmetry:  # it holds only one of each kind
        return None
    count = 0
    for place in reachable(table):
        if place.edges is None or place.omitted < inf or table.is_goal(place):
            return None
        count += 1
    return count

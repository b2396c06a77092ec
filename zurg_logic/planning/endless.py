"""Where plans can go round a cycle and there is no limit, there is no end to them.

Yet they have only so many different marks, and of some marks there may be only so many plans.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from ..logic import Term, check_table
from .shortest_path import AStar, backwards, path_along, unlinked
from .step_table import Place, StepTable
from .tally import Bundle

_Marked = tuple[Place, int]  # a place, and the marks of some way on from it


class EndlessPaths:
    def __init__(self, table: StepTable, start: Place) -> None:
        self._table, self._start = table, start
        places = dict.fromkeys(AStar(table, start).places(inf))
        self._goals = list(filter(table.is_goal, places))
        self._into = table.steps_into(places)

    def moves(self) -> list[Term]:
        """Those that some path makes, from the start onwards."""
        live, _ = backwards(self._goals, self._into)
        return [edge.move for to, steps in self._into.items() if to in live for _, edge in steps]

    def bundles(self, marking: Mapping[int, Callable[[int], int]]) -> list[Bundle]:
        """`marking` has, by the id of each move, what it makes of the marks of those after it."""
        symmetry = self._table.symmetry
        found: list[_Marked] = [(goal, 0) for goal in self._goals]
        samples: dict[_Marked, Any] = dict.fromkeys(found)  # each is a linked list of edges
        before: dict[_Marked, list[tuple[_Marked, int]]] = {}  # with the ways to make that step
        size = 0
        for here in found:
            to, marks = here
            before[here] = []
            for place, edge in self._into[to]:
                there = place, marking[id(edge.move)](marks)
                ways = symmetry.ways(place.state, edge.move) if symmetry else 1
                before[here].append((there, ways))
                if there not in samples:
                    samples[there] = edge, samples[here]
                    found.append(there)
            size += 1 + len(before[here])
            check_table(size / 4)  # each is smaller than a step
        counts = _finite_counts(found[: len(self._goals)], before)
        return [
            Bundle(counts.get((place, marks), inf), path_along(unlinked(samples[place, marks])))
            for place, marks in found
            if place is self._start
        ]


def _finite_counts(
    goals: list[_Marked], before: dict[_Marked, list[tuple[_Marked, int]]]
) -> dict[_Marked, int]:
    """Each is counted once all that it leads to are. Those that lead to a cycle never are."""
    waiting = Counter(there for steps in before.values() for there, _ in steps)
    counts, ready = Counter(goals), list(goals)
    for here in ready:
        for there, ways in before[here]:
            counts[there] += ways * counts[here]
            waiting[there] -= 1
            if not waiting[there]:
                ready.append(there)
    return {each: counts[each] for each in ready}

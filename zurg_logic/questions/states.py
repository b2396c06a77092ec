"""Which states can be reached, and from which of them is there no way to an end?

>>> found = states(ZURG)
>>> found.count, found.steps, found.dead_ends
(22, 48, ())
"""

from dataclasses import dataclass, field

from ..bridge.puzzle import ZURG
from ..display import views
from ..logic import Term
from ..planning.paths import Paths
from ..planning.reach import StateGraph
from ..planning.results import Plan, Result
from .subject import Subject, with_known_costs

_MOST_PLANS = 1_000  # each can be as long as the states are many


@dataclass(frozen=True, repr=False)
class DeadEnd(Result):
    """No end can be reached from the state. `plan` is a quickest way into it."""

    state: Term
    plan: Plan | None


@dataclass(frozen=True, repr=False)
class States(Result):
    """`count` states, with `steps` between them.

    The dead ends come quickest first, and the first thousand have a plan.
    """

    count: int
    steps: int
    dead_ends: tuple[DeadEnd, ...]
    graph: StateGraph = field(repr=False, compare=False)
    paths: Paths = field(repr=False, compare=False)

    def dot(self) -> str:
        """The graph, as Graphviz reads it."""
        return views().dot_text(self)


def states(puzzle: Subject = ZURG) -> States:
    """The states that can be reached, whatever the limit. Nothing goes on from an end."""
    paths = with_known_costs(puzzle, "states").with_parts(limit=None, hints=None)
    graph = StateGraph(paths.restricted_rules)
    dead_ends = []
    for n, place in enumerate(filter(graph.is_dead_end, graph.places)):
        plan = paths.plan_along(graph.way_into(place)) if n < _MOST_PLANS else None
        dead_ends.append(DeadEnd(place.state, plan))
    steps = sum(len(graph.table.exits(place)) for place in graph.places)
    return States(len(graph.places), steps, tuple(dead_ends), graph, paths)

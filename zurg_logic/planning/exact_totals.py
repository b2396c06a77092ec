"""The paths of one total, as a table of their own, so that they can be counted like any others."""

from collections.abc import Collection

from ..logic import Number, tick
from .census import Census
from .step_table import Place, StepTable

Moment = tuple[Place, Number]  # a place, and what was spent to get there


class ExactTotals:
    """`moments` are all that such a path can pass through, as `beginnings` has found them."""

    def __init__(self, table: StepTable, moments: Collection[Moment]) -> None:
        self._table, self._moments = table, moments
        places = dict.fromkeys(place for place, _ in moments)
        self._goals = list(filter(table.is_goal, places))
        self._into = table.steps_into(places)

    def census(self, total: Number) -> Census:
        """It is built from the end, so that it holds no step that leads to another total."""
        todo = [(goal, total) for goal in self._goals]
        copies = {moment: Place(moment[0].state, 0, is_goal=True) for moment in todo}
        while todo:
            tick()
            to, then = todo.pop()
            for place, edge in self._into[to]:
                moment = place, then - edge.cost
                if moment not in self._moments:
                    continue
                if moment not in copies:
                    copies[moment] = Place(place.state, total - moment[1], False, edges=[])
                    todo.append(moment)
                steps = copies[moment].edges
                assert steps is not None
                steps.append(edge._replace(to=copies[to, then]))
        return Census(_Finished(self._table, copies[self._table.start, 0]), total)


class _Finished(StepTable):
    """All its places are filled in, so the rules are asked nothing."""

    def __init__(self, like: StepTable, start: Place) -> None:
        super().__init__(like.rules)
        self._start = start

    @property
    def start(self) -> Place:
        return self._start

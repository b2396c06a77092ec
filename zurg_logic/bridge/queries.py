"""Queries: any conjunction of goals, written as text.

>>> from zurg_logic import ZURG
>>> [a.values for a in query(ZURG, "escapeo(plan, _), returnso(plan, who)", show=["who"])]
[{'who': 'Buzz'}, {'who': 'Woody'}]
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..logic.budget import Budget
from ..logic.errors import CutOff, InputError
from ..logic.labelling import bounded, completed, label
from ..logic.running import holds, solutions
from ..logic.terms import Subst, Term, is_var
from ..logic.totals import UNSEEN
from . import rules
from .answering import distinct_answers
from .names import Names
from .puzzle import Puzzle
from .results import Answer, Conflict
from .syntax import Reader, Written
from .vocabulary import Relations, vocabulary

_CONFLICT_STEPS = 300_000


class Query:
    def __init__(self, puzzle: Puzzle, text: str, relations: Relations | None = None) -> None:
        reader = Reader(puzzle.toys, text, verbatim=bool(relations))  # their "rex" may be a dog
        self.relations = vocabulary(puzzle, relations)
        self.written = reader.goals(self.relations)
        self.text = ", ".join(each.text for each in self.written)
        self.goals = [each.goal for each in self.written]
        self._puzzle, self._variables = puzzle, reader.variables
        self._repeated = reader.repeated

    def answers(self, show: Sequence[str] | None = None) -> Iterator[Answer]:
        if show is None:
            names = [name for name in self._variables if not name.startswith("_")]
        else:
            known, advice = Names("variable", self._variables), "A toy's name is never a variable."
            asked = [show] if isinstance(show, str) else show
            names = [
                name if name in self._variables else known.find(name, advice) for name in asked
            ]
        shown = {name: self._variables[name] for name in names}
        states = self._solutions(self.written, list(shown.values()))
        return distinct_answers(self._puzzle, states, shown, list(self._variables.values()))

    def conflict(self) -> Conflict:
        """For a query with no answer: drop goals while the rest fail, then try each smaller set."""
        failing, smallest, whole = self.written, True, False
        try:
            with Budget(steps=_CONFLICT_STEPS):
                for goal in self.written:
                    fewer = [other for other in failing if other is not goal]
                    failing = failing if self.can_hold(fewer) else fewer
                smaller = (c for n in range(1, len(failing)) for c in combinations(self.written, n))
                failing = next((list(c) for c in smaller if not self.can_hold(c)), failing)
                whole = holds(*(each.goal for each in failing))
        except CutOff:
            smallest = False
        return Conflict(tuple(each.text for each in failing), smallest, whole)

    def can_hold(self, written: Sequence[Written]) -> bool:
        try:
            states = self._solutions(written, shown=[])
            return any(completed(after) for s in states for after in label(s, bounded(s)))
        except InputError:  # labelo without the goals that bound it: there is no end of answers
            return True

    def _solutions(self, written: Sequence[Written], shown: list[Term]) -> Iterator[Subst]:
        """`escapeo` is told which of its arguments nothing else will see, and so lists less."""
        escapes = (
            each for each in written if getattr(each.relation, "func", None) is rules.escapeo
        )
        lone = {arg for each in escapes for arg in each.args if is_var(arg)}
        unseen = {UNSEEN: lone - self._repeated - set(shown)}
        return solutions(lambda s: iter([s | unseen]), *(each.goal for each in written))


def query(
    puzzle: Puzzle,
    goals: str,
    show: Sequence[str] | None = None,
    relations: Relations | None = None,
) -> Iterator[Answer]:
    """The distinct answers for the variables in `show`, by default all. Numbers are labelled."""
    return Query(puzzle, goals, relations).answers(show)


def conflict(puzzle: Puzzle, goals: str, relations: Relations | None = None) -> Conflict | None:
    """A smallest set of the query's goals that cannot hold together. None if it has an answer."""
    asked = Query(puzzle, goals, relations)
    return None if asked.can_hold(asked.written) else asked.conflict()

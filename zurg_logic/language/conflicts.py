"""Why a query has no answer: the fewest of its goals that cannot hold together."""

from dataclasses import dataclass
from itertools import combinations

from ..logic import Budget, CutOff, InputError, holds
from ..logic.store.labelling import SOLVABLE, label_bounded
from .query import Query
from .reader import Reader

_MOST_STEPS = 100_000


@dataclass(frozen=True)
class Conflict:
    """Goals that cannot hold together. If not `smallest`, the search for fewer was cut off."""

    goals: tuple[str, ...]
    smallest: bool
    whole_numbers: bool  # it is the lack of whole values that stops them
    list_met_tuple: bool = False  # the query would hold if a list could equal a tuple


def smallest_conflict(query: Query) -> Conflict:
    """Drop goals while the rest still fail, and then try each smaller set."""
    failing, is_smallest, needs_fractions = query.written, True, False
    try:
        with Budget(steps=_MOST_STEPS):
            for goal in query.written:
                fewer = [other for other in failing if other is not goal]
                if not query.can_hold(fewer):
                    failing = fewer
            sizes = range(1, len(failing))
            smaller = (list(each) for size in sizes for each in combinations(query.written, size))
            failing = next((each for each in smaller if not query.can_hold(each)), failing)
            needs_fractions = holds(*(each.goal for each in failing), shown=query.kept)
    except (CutOff, InputError):
        is_smallest = False
    texts = tuple(each.text for each in failing)
    return Conflict(texts, is_smallest, needs_fractions, _holds_with_lists_as_tuples(query))


def _holds_with_lists_as_tuples(query: Query) -> bool:
    reader = Reader(query.words, query.text, **query.variables)
    reader.lists_are_tuples = True
    try:
        with Budget(steps=_MOST_STEPS):
            goals = [each.goal for each in reader.goals()]
            if not reader.has_sequences:
                return False
            return holds(*goals, label_bounded(), SOLVABLE, shown=query.kept)
    except (CutOff, InputError):
        return False

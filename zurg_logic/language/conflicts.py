"""Why a query has no answer: the fewest of its goals that cannot hold together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from ..logic import (
    Budget,
    Call,
    CutOff,
    InputError,
    Number,
    World,
    as_data,
    calls_in,
    holds,
    label_bounded,
    lall,
    map_calls,
    new_context,
)
from ..logic.search.scheduler import answers
from ..logic.store.finishing import finish
from ..planning.paths import Paths
from .query import Query
from .reader import Reader, Written

_MOST_TICKS = 100_000


@dataclass(frozen=True)
class Conflict:
    """Goals that cannot hold together. If not `smallest`, the search for fewer was cut off."""

    goals: tuple[str, ...]
    smallest: bool
    whole_numbers: bool  # it is the lack of whole values that stops them
    list_met_tuple: bool = False  # the query would hold if a list could equal a tuple
    limit: Number | None = None  # the puzzle's, unless they are known to fail without it too


def smallest_conflict(query: Query) -> Conflict:
    """Drop goals while the rest still fail, and then try each smaller set."""
    failing, is_smallest, needs_fractions = query.written, True, False
    try:
        with Budget(steps=_MOST_TICKS):
            for goal in query.written:
                fewer = [other for other in failing if other is not goal]
                if not query.can_hold(fewer):
                    failing = fewer
            sizes = range(1, len(failing))
            smaller = (list(each) for size in sizes for each in combinations(query.written, size))
            failing = next((each for each in smaller if not query.can_hold(each)), failing)
            needs_fractions = _holds_with_fractions(query, failing)
    except (CutOff, InputError):
        is_smallest = False
    texts = tuple(each.text for each in failing)
    list_met_tuple = _holds_with_lists_as_tuples(query)
    return Conflict(texts, is_smallest, needs_fractions, list_met_tuple, _limit_on(query, failing))


def _limit_on(query: Query, failing: Sequence[Written]) -> Number | None:
    """The limit is like one more goal: it is dropped if the rest still fail."""
    calls = calls_in([as_data(each.goal) for each in failing])
    paths = next((arg for call in calls for arg in call.args if isinstance(arg, Paths)), None)
    if paths is None:
        return None
    unlimited, limit = paths.with_parts(limit=None), None

    def lifted(call: Call) -> Call:
        return call.with_args([unlimited if arg is paths else arg for arg in call.args])

    goals = [each._replace(goal=map_calls(as_data(each.goal), lifted)) for each in failing]
    goals.sort(key=lambda each: each.relation in query.words.lists_plans)  # last, it lists fewer
    with suppress(CutOff, InputError), Budget(steps=_MOST_TICKS):
        limit = paths.limit
        if limit is not None and not query.can_hold(goals):
            return None
    return limit


def _holds_with_fractions(query: Query, failing: Sequence[Written]) -> bool:
    """A search with `finish` alone does not ask for whole values."""
    goal = lall(*(each.goal for each in failing), finish(query.kept))
    return next(answers(World(new_context()), goal), None) is not None


def _holds_with_lists_as_tuples(query: Query) -> bool:
    reader = Reader(query.words, query.text, **query.variables)
    reader.lists_are_tuples = True
    try:
        with Budget(steps=_MOST_TICKS):
            goals = [each.goal for each in reader.goals()]
            if not reader.has_sequences:
                return False
            return holds(*goals, label_bounded(), shown=query.kept)
    except (CutOff, InputError):
        return False

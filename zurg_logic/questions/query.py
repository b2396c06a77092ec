"""Any conjunction of goals, as text.

>>> from zurg_logic import ZURG
>>> [answer.values for answer in query(ZURG, "timeo(who, 20)")]
[{'who': 'Rex'}]
"""

from collections.abc import Iterator, Sequence

from ..language import Relations
from ..language.answers import Answer
from ..language.conflicts import Conflict, smallest_conflict
from ..language.query import Query
from ..language.sorting import sorted_answers
from .as_in_python import as_query_text
from .subject import Subject, with_one_case
from .vocabulary import vocabulary


def query(
    puzzle: Subject,
    goals: str,
    show: Sequence[str] | None = None,
    relations: Relations | None = None,
    *,
    min: str | None = None,
    max: str | None = None,
    sort: Sequence[str] = (),
) -> Iterator[Answer]:
    """The distinct answers for the variables in `show`, by default all. Numbers are labelled.

    `min` or `max` names a variable, and keeps the answers in which it is least or greatest. If
    that search is cut off, the error's `found` holds the best answer so far.
    `sort` names variables to put the answers in order by, as in ["town", "-total"].
    """
    asked = read_query(puzzle, goals, relations, show)
    return answers_to(
        asked, min or None, max or None, sort=[sort] if isinstance(sort, str) else sort
    )


def conflict(puzzle: Subject, goals: str, relations: Relations | None = None) -> Conflict | None:
    """A smallest set of the query's goals that cannot hold together. None if it has an answer."""
    asked = read_query(puzzle, goals, relations)
    return None if asked.can_hold(asked.written) else smallest_conflict(asked)


def read_query(
    puzzle: Subject,
    goals: str,
    relations: Relations | None = None,
    show: Sequence[str] | None = None,
) -> Query:
    paths = with_one_case(puzzle, "a query")
    paths, goals = as_query_text(paths, goals, taken=set(relations or ()))
    return Query(vocabulary(paths, relations), goals, show)


def answers_to(
    asked: Query,
    least: str | None = None,
    greatest: str | None = None,
    every: bool = False,
    sort: Sequence[str] = (),
) -> Iterator[Answer]:
    """With `every`, all will be asked for, so a loop can be reported as soon as it is seen."""
    if sort:
        return sorted_answers(asked, sort, lambda wider: answers_to(wider, least, greatest, True))
    if least is None and greatest is None:
        return asked.answers(every)
    return asked.best_answers(least, greatest)

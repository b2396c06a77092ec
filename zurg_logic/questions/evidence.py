"""The price of a verdict: the quickest plan that breaks it, whatever the limit.

>>> from zurg_logic import who_returns
>>> [row.otherwise.total for row in who_returns(evidence=True).answers]
[75, 65, 80, 90]
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ..logic import CutOff, Term
from ..planning.constrained_paths import Found, quickest_where, quickest_with, quickest_without
from ..planning.filters import Filter
from ..planning.paths import Paths
from ..planning.results import Verdicts

_Search = Callable[[Paths, Sequence[Term]], Found]


def evidence_on_moves(paths: Paths, verdicts: Verdicts, patterns: Sequence[Term]) -> Verdicts:
    """Each row has its pattern."""

    def breaking(verdict: str, search: _Search) -> Found:
        rows = _rows_with(verdicts, verdict)
        for finer, stand_ins in paths.by_table([patterns[row] for row in rows]):
            for n, path in search(finer, [each.pattern for each in stand_ins]):
                for mirror in stand_ins[n].mirrors:
                    yield rows[mirror.number], mirror.of(path)

    searches = breaking("never", quickest_with), breaking("must", quickest_without)
    return _with_otherwise(paths, verdicts, searches)


def evidence_on_goals(paths: Paths, verdicts: Verdicts, asked: Filter) -> Verdicts:
    def breaking(verdict: str) -> Found:
        rows = _rows_with(verdicts, verdict)
        answers = (verdicts.answers[row].bindings for row in rows)
        filters = [asked.for_answer(each, is_denied=verdict == "must") for each in answers]
        for n, path in quickest_where(paths, filters):
            yield rows[n], path

    return _with_otherwise(paths, verdicts, [breaking("must"), breaking("never")])


def _rows_with(verdicts: Verdicts, verdict: str) -> list[int]:
    return [n for n, row in enumerate(verdicts.answers) if row.verdict == verdict]


def _with_otherwise(paths: Paths, verdicts: Verdicts, searches: Iterable[Found]) -> Verdicts:
    """The verdicts stand even if a search is cut off."""
    rows = list(verdicts.answers)
    has_seen_all = paths.most >= paths.ceiling  # the limit left no plan out
    for n, row in enumerate(rows):
        if row.verdict != "may":
            rows[n] = replace(row, otherwise_known=has_seen_all)
    if has_seen_all:
        searches = ()
    for search in searches:
        with suppress(CutOff):
            for n, path in search:
                plan = path and paths.timed(path)
                rows[n] = replace(rows[n], otherwise=plan, otherwise_known=True)
    return replace(verdicts, answers=tuple(rows))

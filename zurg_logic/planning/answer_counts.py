"""For each answer of some goals about a plan: of how many plans it is an answer."""

from collections.abc import Hashable, Iterable
from typing import Any

from ..logic import Term, check_table, exact
from .filters import Filter
from .marks import Case, Marker
from .paths import Paths
from .tally import Bundle, Count, Tally, added

Row = tuple[list[Term], Tally]  # the values of the shown variables, and their tally


def answer_counts(paths: Paths, asked: Filter) -> list[Row]:
    """The answers, in order."""
    if paths.must_list or not asked.can_be_counted:
        rows = _tallied(asked, (Bundle(1, path) for path in paths.all_plans()), {})
    elif paths.count():
        # With one case at a time, there are far fewer bundles.
        rows = [row for case in asked.cases() for row in _counted(paths, asked, case)]
    else:
        rows = []
    firsts = ((n, row[0]) for rows in asked.domains.values() for n, row in enumerate(rows))
    order = {value: n for n, value in firsts if type(value) is str}
    return sorted(rows, key=lambda row: [_rank(value, order) for value in row[0]])


def _counted(paths: Paths, asked: Filter, case: Case) -> list[Row]:
    paths = paths.telling_apart(asked.named_in(case))
    marker = Marker(asked.matcher, case, backwards=True)
    bundles = paths.census.bundles(marker.after, by_total=asked.sees_total or asked.shows_total)
    return _tallied(asked, bundles, case)


def _tallied(asked: Filter, bundles: Iterable[Bundle], case: Case) -> list[Row]:
    rows: dict[Hashable, Row] = {}
    unrefuted: set[Hashable] = set()  # the answers that have no counterexample yet
    count: Count = 0
    first = None
    for bundle in bundles:
        answers = asked.values(bundle.sample, case)
        for key in unrefuted.difference(answers):
            values, tally = rows[key]
            rows[key] = values, tally.adding(bundle, holds=False)
        for key, values in answers.items():
            values, tally = rows.get(key) or (values, Tally(counterexample=first))
            rows[key] = values, tally.adding(bundle, holds=True)
        unrefuted = unrefuted.intersection(answers) if first else set(answers)
        count = added(count, bundle.plans)
        first = first or bundle.sample
        check_table(len(rows))
    return [(values, tally._replace(total=count)) for values, tally in rows.values()]


def _rank(value: Term, order: dict[Term, int]) -> tuple[int, Any]:
    """Numbers ascend, toys keep the puzzle's order, and the rest stay as they were found."""
    number = exact(value)
    if number is not None:
        return 0, number
    return (1, order[value]) if type(value) is str and value in order else (2, 0)

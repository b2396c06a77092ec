"""When a search is cut off while a table of least answers is filling: the answers so far."""

import contextvars
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ..core.errors import CutOff, Unproved
from ..core.world import Context
from ..kanren_adapter.closures import new_context
from ..search.budget import Budget
from .tables import Tables

A = TypeVar("A")  # an answer
_EXTRA_SECONDS, _EXTRA_TICKS = 0.3, 20_000  # in which to turn the tables' entries into answers


def keeping_best_so_far(search: Callable[[Context], Iterator[A]], context: Context) -> Iterator[A]:
    """The search's answers. If it is cut off before the first, the error may hold unproved ones."""
    answers = search(context)
    try:
        for first in answers:
            yield first
            break
    except CutOff as cut:
        found = _from_unfinished_tables(search, context)
        if not found:
            raise
        unproved = Unproved(f"{cut}. The best answers so far are not proved the best")
        unproved.found = tuple(found)
        raise unproved from cut
    yield from answers


def _from_unfinished_tables(search: Callable[[Context], Iterator[A]], old: Context) -> list[A]:
    """Search again, as if those tables were complete."""
    tables = Tables.of(old)
    unfinished = [t for t in tables.for_best if t.entries and not (t.is_complete or t.is_void)]
    if not unfinished:
        return []
    complete = {key: table for key, table in tables.by_key.items() if table.is_complete}
    for table in unfinished:
        complete[table.key] = replace(table, is_complete=True, is_cut_short=True)
    context, found = new_context(), list[A]()
    context.memo[Tables] = Tables(complete, tables.needs)

    def collect() -> None:
        with suppress(CutOff), Budget(timeout=_EXTRA_SECONDS, steps=_EXTRA_TICKS):
            found.extend(search(context))

    contextvars.Context().run(collect)  # away from the budget that has run out
    return found

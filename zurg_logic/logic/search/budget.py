"""Limits on time, ticks and table size, which every search checks as it goes.

>>> with Budget(steps=1):
...     tick(); tick()
Traceback (most recent call last):
zurg_logic.logic.core.errors.CutOff: the search used up its 1 ticks
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar, Token
from math import inf
from time import monotonic
from typing import Any, Self, TypeVar

from ..core.errors import CutOff, Outgrown, Unproved

T = TypeVar("T")

MAX_TABLE = 1_000_000
_CHEAP_TICKS = 30_000
_PROGRESS_DELAY, _PROGRESS_INTERVAL = 1.0, 0.2


class Budget:
    """Inside `with Budget(...)`, a search that passes a limit raises `CutOff`.

    `steps` is in ticks, of which a call of a rule is one.
    The clock starts when the budget is made. An enclosing budget keeps applying.
    `progress` is called with the ticks so far, several times a second after the first second.
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        steps: int | None = None,
        max_table: int | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self._timeout, self._max_ticks, self._progress = timeout, steps, progress
        self._max_table = max_table
        self._deadline = inf if timeout is None else monotonic() + timeout
        self._next_report = monotonic() + _PROGRESS_DELAY
        self._ticks = 0
        self._tokens: list[Token[_InForce]] = []

    def __enter__(self) -> Self:
        budgets, cap = _current.get()
        self._tokens.append(_current.set(((*budgets, self), self._max_table or cap)))
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._tokens.pop())


_InForce = tuple[tuple[Budget, ...], int]  # the budgets, and the innermost cap on table size
_current: ContextVar[_InForce] = ContextVar("budgets", default=((), MAX_TABLE))


def tick(ticks: int = 1) -> None:
    """Count some ticks of work."""
    for budget in _current.get()[0]:
        budget._ticks += ticks
        now = monotonic()
        if now > budget._deadline:
            raise CutOff(f"the timeout of {budget._timeout:g} s ran out")
        if budget._max_ticks is not None and budget._ticks > budget._max_ticks:
            raise CutOff(f"the search used up its {budget._max_ticks:,} ticks")
        if budget._progress and now > budget._next_report:
            budget._next_report = now + _PROGRESS_INTERVAL
            budget._progress(budget._ticks)


def if_cheap(work: Callable[[], T]) -> T | None:
    """For a remark on an answer, which is not worth a long search or a cut-off."""
    try:
        with Budget(steps=_CHEAP_TICKS):
            return work()
    except CutOff:
        return None


def has_tick_limit() -> bool:
    return any(budget._max_ticks is not None for budget in _current.get()[0])


def table_cap() -> int:
    return _current.get()[1]


def check_table(entries: float) -> None:
    """Count one tick of work on a table that now has this many entries."""
    tick()
    cap = table_cap()
    if entries > cap:
        raise Outgrown(
            f"a table grew past {cap:,} entries. Ask about a smaller puzzle or a tighter limit, "
            "or raise the cap with --max-table (in Python, Budget(max_table=...))"
        )


def gather(items: Iterable[T], keep: Callable[[tuple[T, ...]], tuple[Any, ...]]) -> tuple[T, ...]:
    """All the items. If they are cut off, the error carries what `keep` makes of those so far."""
    found: list[T] = []
    try:
        found += items
    except Unproved:
        raise
    except CutOff as cut:
        cut.found = keep(tuple(found))
        raise
    return tuple(found)

"""Limits on time, steps and table size, which every search checks as it goes.

>>> with Budget(steps=1):
...     tick(); tick()
Traceback (most recent call last):
zurg_logic.logic.errors.CutOff: the search used up its 1 steps
"""

from collections.abc import Callable
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import Self

from .errors import CutOff

MAX_TABLE = 1_000_000
_PROGRESS_DELAY, _PROGRESS_INTERVAL = 1.0, 0.2


class Budget:
    """Inside `with Budget(...)`, a search that passes a limit raises `CutOff`.

    The clock starts when the budget is made. An enclosing budget keeps applying.
    `progress` is called with the steps so far, several times a second after the first second.
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        steps: int | None = None,
        max_table: int | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self._outer = _current.get()
        self._timeout, self._max_steps, self._progress = timeout, steps, progress
        self._max_table: int = max_table or (self._outer._max_table if self._outer else MAX_TABLE)
        self._deadline = inf if timeout is None else monotonic() + timeout
        self._next_report = monotonic() + _PROGRESS_DELAY
        self._steps = 0

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def tick() -> None:
    """Count one step of work."""
    budget = _current.get()
    while budget:
        budget._steps += 1
        now = monotonic()
        if now > budget._deadline:
            raise CutOff(f"the timeout of {budget._timeout:g} s ran out")
        if budget._max_steps is not None and budget._steps > budget._max_steps:
            raise CutOff(f"the search used up its {budget._max_steps:,} steps")
        if budget._progress and now > budget._next_report:
            budget._next_report = now + _PROGRESS_INTERVAL
            budget._progress(budget._steps)
        budget = budget._outer


def check_table(entries: float) -> None:
    """Count one step of work on a table that now has this many entries."""
    tick()
    budget = _current.get()
    cap = budget._max_table if budget else MAX_TABLE
    if entries > cap:
        raise CutOff(
            f"a table grew past {cap:,} entries. Ask about a smaller puzzle or a tighter limit, "
            "or raise the cap with --max-table (in Python, Budget(max_table=...))"
        )

"""The ways in which a question, or one branch of a search, ends without a whole answer."""

from typing import Any


class InputError(ValueError):
    """The question cannot be answered as asked. The message says what to change."""


class Unbounded(InputError):
    """An unknown has too many values to try them all."""


class CutOff(Exception):
    """The search stopped early, which says nothing about whether more answers exist."""

    found: tuple[Any, ...] = ()  # what `run`, `slack` or `why_not` had by then


class Unproved(CutOff):
    """A search for the best answer stopped early. `found` holds the best so far."""


class Outgrown(CutOff):
    """One branch passed a limit on size. The others go on, and may still give answers."""


class Inconsistent(Exception):
    """The constraints cannot all hold. It may carry the goal that failed, for a trace."""


class Restart(BaseException):
    """A search inside a search began with too little information, and must be made again.

    It is no `Exception`, so that it passes through a user's `except`.
    """

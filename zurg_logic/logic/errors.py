"""The two ways in which a question ends without a whole answer."""

from typing import Any


class InputError(ValueError):
    """The question cannot be answered as asked. The message says what to change."""


class CutOff(Exception):
    """The search stopped early, which says nothing about whether more answers exist."""

    found: tuple[Any, ...] = ()  # the answers that `run` had by then

"""A puzzle without its times. Whatever steps the rules give for it, they give for any times."""

from typing import Any

from ..planning.shared_steps import SharedSteps
from .bridge import Bridge
from .puzzle import Puzzle

_TIMELESS = frozenset({"everyone", "capacity", "moves", "chooseo"})


def steps_for_any_times(bridge: Bridge, capacity: int) -> SharedSteps:
    puzzle = bridge.puzzle.replace(capacity=capacity)
    missed: list[str] = []

    class TimelessPuzzle(Puzzle):
        readable = _TIMELESS

        def __getattribute__(self, name: str) -> Any:
            if name in _TIMELESS:
                return getattr(puzzle, name)
            if name in ("__class__", "readable"):
                return super().__getattribute__(name)
            missed.append(name)  # the rule might catch the error
            raise AttributeError(name)

    rules = bridge.rules.file.rules(object.__new__(TimelessPuzzle))
    return SharedSteps(rules.under(bridge.restrictions), lambda: bool(missed))

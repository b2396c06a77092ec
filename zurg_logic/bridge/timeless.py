"""A puzzle without its times. Whatever steps the rules give for it, they give for any times."""

from typing import NoReturn

from ..logic.settings import Setting
from ..planning.shared_steps import SharedSteps
from .bridge import Bridge
from .puzzle import Puzzle


class _TimelessPuzzle(Setting):
    readable = frozenset({"everyone", "capacity", "moves", "chooseo"})

    def __init__(self, puzzle: Puzzle) -> None:
        vars(self).update({name: getattr(puzzle, name) for name in self.readable})
        self.missed: list[str] = []

    def __getattr__(self, name: str) -> NoReturn:
        if not name.startswith("__"):
            self.missed.append(name)  # the rule might catch the error
        raise AttributeError(name)


def steps_for_any_times(bridge: Bridge, capacity: int) -> SharedSteps:
    timeless = _TimelessPuzzle(bridge.puzzle.replace(capacity=capacity))
    rules = bridge.rules.file.rules(timeless).under(bridge.restrictions)
    return SharedSteps(rules, lambda: bool(timeless.missed))

"""The toys and the bridge, as a state for `SearchProblem`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from .search import SearchProblem

if TYPE_CHECKING:
    from ..bridge.puzzle import Puzzle

Minutes = int | Fraction


class Toy(NamedTuple):
    name: str
    time: Minutes


class Crossing(NamedTuple):
    direction: str
    toys: tuple[Toy, ...]

    @property
    def cost(self) -> Minutes:
        return max(toy.time for toy in self.toys)


class Ban(NamedTuple):
    """Crossings this way with these toys, and `size` toys in all or, if `or_more`, at least."""

    direction: str
    names: frozenset[str]
    size: int
    or_more: bool

    def covers(self, crossing: Crossing) -> bool:
        size = len(crossing.toys)
        return (
            crossing.direction == self.direction
            and self.names <= {toy.name for toy in crossing.toys}
            and (size >= self.size if self.or_more else size == self.size)
        )


class Shape(NamedTuple):
    """States with these toys on the left, and `size` in all or, if `or_more`, at least."""

    flashlight: object  # a side, or anything else for either
    names: frozenset[str]
    size: int
    or_more: bool

    def covers(self, banks: "Banks") -> bool:
        size = len(banks.left)
        return (
            (self.flashlight == banks.flashlight or not isinstance(self.flashlight, str))
            and self.names <= {toy.name for toy in banks.left}
            and (size >= self.size if self.or_more else size == self.size)
        )


class Rules(NamedTuple):
    toys: tuple[Toy, ...]
    capacity: int
    free: bool
    bans: tuple[Ban, ...]
    taboos: tuple[Shape, ...] = ()
    end: Shape = Shape("right", frozenset(), 0, False)


@dataclass(frozen=True)
class Banks:
    flashlight: str
    left: frozenset[Toy]
    rules: Rules = field(compare=False, repr=False)

    def is_terminal(self) -> bool:
        return self.rules.end.covers(self) and self._is_allowed()

    def _is_allowed(self) -> bool:
        return not any(taboo.covers(self) for taboo in self.rules.taboos)

    def successors(self) -> Iterator[tuple[Crossing, Self]]:
        going, rules = self.flashlight == "left", self.rules
        if not (going or self.left or self.is_terminal()):
            return  # once all are across they stay, even if the end is another
        here = [toy for toy in rules.toys if (toy in self.left) == going]
        fewest = 2 if going and len(here) > 1 and not rules.free else 1
        most = rules.capacity if going or rules.free else 1
        for size in range(fewest, min(most, len(here)) + 1):
            for group in combinations(here, size):
                crossing = Crossing("forward" if going else "back", group)
                if not any(ban.covers(crossing) for ban in rules.bans):
                    side = "right" if going else "left"
                    after = replace(self, flashlight=side, left=self.left ^ set(group))
                    if self._is_allowed() and after._is_allowed():
                        yield crossing, after


def bridge_problem(puzzle: "Puzzle") -> SearchProblem[Crossing]:
    """The search for a puzzle with known times, and a number or None as its limit."""
    if puzzle.limit == "best" or puzzle.unknown:
        raise ValueError("the oracle needs known times, and a number or None as the limit")
    if puzzle.moves == "free" and puzzle.limit is None:
        raise ValueError("free moves can go on for ever, so the oracle needs a limit")
    toys = tuple(Toy(*item) for item in puzzle.toys.items())
    bans = tuple(Ban(*_fields(move)) for move in puzzle.forbid)
    taboos = tuple(Shape(*_fields(state)) for state in puzzle.avoid)
    rules = Rules(toys, puzzle.capacity, puzzle.moves == "free", bans, taboos)
    if puzzle.end:
        rules = rules._replace(end=Shape(*_fields(puzzle.end)))
    side, left, *_ = _fields(puzzle.start) if puzzle.start else ("left", puzzle.toys)
    start = Banks(side, frozenset(toy for toy in toys if toy.name in left), rules)
    fits = partial(_fits, puzzle.limit)
    return SearchProblem(start, fits, fits if rules.free else None)


def _fields(pattern: Any) -> tuple[Any, frozenset[str], int, bool]:
    word, group = pattern.args
    names = frozenset(toy for toy in group.members if isinstance(toy, str))
    return word, names, len(group.members), group.rest is not None


def _fits(limit: Minutes | None, crossings: tuple[Crossing, ...]) -> bool:
    return limit is None or sum(crossing.cost for crossing in crossings) <= limit

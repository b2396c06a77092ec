"""Marks: a bit for each move test that some moves have passed, and with which values.

A test of order also has a bit for the part that is met first, which waits there for the other.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..logic import Context, Seq, Term, eq, frozen, holds, is_var, resolve, solutions
from .move_tests import MoveTest

Case = Mapping[Term, Term]  # values for some of the variables
NO_CASE: Case = {}


class Match(NamedTuple):
    """A move passes this part of that test, with these values."""

    test: int
    part: int | None  # None for the whole test
    values: Case


class Matcher:
    """It runs the tests on each move once."""

    def __init__(self, tests: Sequence[MoveTest], plan: Term, context: Context) -> None:
        self.tests = tests
        self._plan, self._context = plan, context
        self._matches: dict[Hashable, list[Match]] = {}
        self._circles: dict[Hashable, bool] = {}

    def matches(self, move: Term) -> list[Match]:
        key = frozen(move)
        if key not in self._matches:
            self._matches[key] = list(self._run_on(move))
        return self._matches[key]

    def joined(self, one: Match, other: Match) -> Match | None:
        """What the two parts of a test of order come to, if they fit together."""
        if one.test != other.test or not agree(one.values, other.values):
            return None
        test, values = self.tests[one.test], {**one.values, **other.values}
        if test.circle is None:
            return Match(one.test, None, values)
        given = [values[x] for x in test.shared]
        key = one.test, frozen(given)
        if key not in self._circles:
            goals = (eq(test.shared, given) if each is test.goal else each for each in test.circle)
            self._circles[key] = holds(*goals, context=self._context)
        return Match(one.test, None, NO_CASE) if self._circles[key] else None

    def _run_on(self, move: Term) -> Iterator[Match]:
        for n, test in enumerate(self.tests):
            for part, goal in enumerate(test.parts):
                for world in solutions(eq(self._plan, Seq([move])), goal, context=self._context):
                    values = zip(test.shared, resolve(test.shared, world.bindings), strict=True)
                    known = {x: value for x, value in values if not is_var(value)}
                    yield Match(n, part if test.is_of_order else None, known)


class Marker:
    """For moves that are read in order or `backwards`. It marks only what agrees with the case."""

    def __init__(self, matcher: Matcher, case: Case = NO_CASE, backwards: bool = False) -> None:
        self._matcher, self._case = matcher, case
        self._second_part = 0 if backwards else 1
        self._bits: dict[Hashable, int] = {}
        self._first_parts: dict[int, Match] = {}  # by their bits
        self.fatal = 0  # the bits of the fatal tests so far

    def after(self, move: Term, marks: int) -> int:
        """The marks once this move has been read too."""
        new = marks
        for match in self._matcher.matches(move):
            if not agree(match.values, self._case):
                continue
            if match.part != self._second_part:
                new |= self._bit(match)
                continue
            for bit, first in self._first_parts.items():
                if marks & bit and (whole := self._matcher.joined(first, match)):
                    new |= self._bit(whole)
        return new

    def _bit(self, match: Match) -> int:
        test = self._matcher.tests[match.test]
        key = match.test, match.part, frozen([match.values.get(x, x) for x in test.shared])
        bit = self._bits.setdefault(key, 1 << len(self._bits))
        if match.part is not None:
            self._first_parts[bit] = match
        elif test.is_fatal:
            self.fatal |= bit
        return bit


def agree(one: Case, other: Case) -> bool:
    return all(frozen(value) == frozen(other[x]) for x, value in one.items() if x in other)

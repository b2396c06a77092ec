"""What may be proved about one set of rules. It saves work, and changes no answer.

The bridge's own rules come with hints, and a user's have none.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Protocol, Self

from ..logic import Bound, Number, Term

Moves = tuple[Term, ...]


class Symmetry(Protocol):
    """Some things in the puzzle are alike, so steps mirror one another. The table holds one."""

    def ways(self, state: Term, move: Term) -> int:
        """How many moves this one stands for."""

    def mirrors(self, state: Term, moves: Moves) -> Iterator[Moves]:
        """All the plans that this one stands for."""

    def representative(self, pattern: Term) -> tuple[Term, Callable[[Moves], Moves]]:
        """One pattern for all that mirror this one, and how to turn a plan for it back."""


class Hints(Protocol):
    weight: float  # what one entry of the table counts for against the cap on its size

    @property
    def symmetry(self) -> Symmetry | None: ...

    def alike_in(self, terms: Term | None) -> Hashable:
        """Which of the things that are alike these terms name. None could name any."""

    def telling_apart(self, alike: Hashable) -> Self:
        """The same hints, in which those things are like no other."""

    def bound(self, state: Term) -> Bound:
        """A cost that no way from the state to the end falls below."""

    def narrowed(self, state: Term, within: Bound, omit: Callable[[Bound], None]) -> Term:
        """An equal state, for which the rules give one of each set of mirrored steps.

        They may also leave out a step that needs more than `within` to reach the end, and then
        `omit` is called with that need.
        """

    def proposal(self) -> list[Term] | None:
        """The moves of a quickest plan, provided that the rules accept them."""

    def profile(self, move: Term, limit: Bound) -> tuple[Number, ...]:
        """Where costs are unknown: the move's cost in enough cases to compare plans."""

    def most_moves(self, limit: Callable[[], Number | None]) -> int | None:
        """No plan has more. None if that is not known."""

    def states_along(self, start: Term, moves: Sequence[Term]) -> tuple[Term, ...]:
        """The states of a plan that the table has found."""

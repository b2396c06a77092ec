"""Moves and states, as terms.

>>> forward("Woody", "Buzz") == forward("Buzz", "Woody")
True
"""

from collections.abc import Callable

from ..logic.groups import Group, as_group
from ..logic.terms import Compound, Term

FORWARD, BACK = "forward", "back"
LEFT, RIGHT = "left", "right"
NOBODY = Group()


class Move(Compound):
    """Move(direction, group)."""

    __slots__ = ()

    @property
    def direction(self) -> Term:
        return self.args[0]

    @property
    def toys(self) -> tuple[Term, ...]:
        return self.args[1].members  # type: ignore[no-any-return]

    def spelled(self, show: Callable[[Term], str]) -> str:
        direction, group = self.args
        if isinstance(direction, str) and isinstance(group, Group):
            return f"{direction}({show(group)[1:-1]})"
        return super().spelled(show)


class State(Compound):
    """State(the side that has the flashlight, the group on the left)."""

    __slots__ = ()

    @property
    def side(self) -> Term:
        return self.args[0]

    @property
    def left(self) -> tuple[Term, ...]:
        return self.args[1].members  # type: ignore[no-any-return]


def forward(*toys: Term, others: Term = None) -> Move:
    """The toys cross to the right. A variable as `others` stands for any number more."""
    return Move(FORWARD, Group(toys, others))


def back(*toys: Term, others: Term = None) -> Move:
    """The toys return to the left. A variable as `others` stands for any number more."""
    return Move(BACK, Group(toys, others))


def state(side: Term, left: Term) -> State:
    """The flashlight is on "left" or "right", and these toys are on the left."""
    return State(side, as_group(left) or left)

"""Moves and states, as terms.

>>> forward("Woody", "Buzz") == forward("Buzz", "Woody")
True
"""

from collections.abc import Callable, Sequence

from cons.core import ConsPair

from ..language.names import Names
from ..logic import Compound, Group, Seq, Term, as_group
from ..logic.core.terms import Items
from ..logic.goals.subsets import Roster, Subset
from ..logic.rules.trust import builder
from ..logic.terms.groups import Bare

FORWARD, BACK = "forward", "back"
LEFT, RIGHT = "left", "right"
SIDES = Names("side", [LEFT, RIGHT])
_COLLECTIONS = {list, tuple, set, frozenset, Seq, Items, ConsPair}


@builder
class Move(Compound):
    """Move("forward" or "back", the group that walks)."""

    __slots__ = ()

    def __init__(self, direction: Term, group: Term) -> None:
        self.args = direction, _grouped(group)

    @property
    def direction(self) -> Term:
        return self.args[0]

    @property
    def toys(self) -> tuple[Term, ...]:
        return self.args[1].members  # type: ignore[no-any-return]

    def spelled(self, show: Callable[[Term], str]) -> str:
        direction, group = self.args
        if direction in (FORWARD, BACK) and isinstance(group, Group):
            return f"{direction}({show(Bare(*group.args))})"
        return super().spelled(show)


@builder
class State(Compound):
    """State(the side that has the flashlight, the group on the left)."""

    __slots__ = ()

    def __init__(self, side: Term, left: Term) -> None:
        self.args = side, _grouped(left)

    def spelled(self, show: Callable[[Term], str]) -> str:
        side, left = self.args
        return f"state({side if side in (LEFT, RIGHT) else show(side)}, {show(left)})"

    def __repr__(self) -> str:
        return f"state({self.args[0]!r}, {self.args[1]!r})"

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
    return State(side, left)


def states_along(roster: Roster, start: Term, moves: Sequence[Term]) -> tuple[State, ...]:
    """The states, if each move only takes its toys across. Empty if these are not such terms."""
    left = _mask(roster, start, State)
    states = [start]
    for move in moves:
        walkers = _mask(roster, move, Move)
        if left is None or walkers is None:
            return ()
        left ^= walkers
        states.append(State(RIGHT if move.direction == FORWARD else LEFT, Subset(roster, left)))
    return tuple(states) if type(start) is State else ()


def _mask(roster: Roster, term: Term, kind: type[Move | State]) -> int | None:
    is_of_group = type(term) is kind and isinstance(term.args[1], Group)
    return roster.mask(term.args[1]) if is_of_group else None


def _grouped(toys: Term) -> Term:
    """A list or a set as a group, and anything else as it is."""
    group = as_group(toys) if type(toys) in _COLLECTIONS else None
    return toys if group is None else group

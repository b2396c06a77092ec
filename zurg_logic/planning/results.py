"""What the questions return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any

from ..display import views
from ..logic import HasMoves, Number, Printer, Term, exact
from .tally import Count, Modality


class Result:
    def _repr_html_(self) -> Any:
        """How a notebook shows it."""
        return views().as_html(self)

    def __repr__(self) -> str:
        shown = (f"{f.name}={_repr(getattr(self, f.name))}" for f in fields(self) if f.repr)  # type: ignore[arg-type]
        return f"{type(self).__name__}({', '.join(shown)})"


def _repr(value: object) -> str:
    """Python refuses to write an int of thousands of digits, which a count can be."""
    return str(Decimal(value)) if type(value) is int else repr(value)


@dataclass(frozen=True, repr=False)
class Plan(Result, HasMoves):
    """The moves of a plan and the time of each. `limit` has "best" resolved to its number.

    `states` begins with the start. `puzzle` is None unless the plan is of toys crossing a bridge.
    """

    moves: tuple[Term, ...]
    times: tuple[Number, ...]
    puzzle: Any = field(repr=False, compare=False)
    limit: Number | None = field(repr=False, compare=False)
    states: tuple[Term, ...] = field(default=(), repr=False, compare=False)
    draw: Callable[[Term], object] | None = field(default=None, repr=False, compare=False)
    own_pace: Callable[[str], Number | None] | None = field(default=None, repr=False, compare=False)
    bare: Mapping[str, int] = field(default_factory=dict, repr=False, compare=False)  # of quotes

    @property
    def total(self) -> Number:
        return exact(sum(self.times)) or 0

    def printer(self) -> Printer:
        return Printer(self.puzzle.roster.position if self.puzzle else self.bare)

    def pace(self, toy: str) -> Number | None:
        """The toy's time. Edited rules have their `own_pace`, and may give it no single time."""
        return self.own_pace(toy) if self.own_pace else exact(self.puzzle.toys[toy])


@dataclass(frozen=True, repr=False)
class Verdict(Result):
    """For one binding of a question's variables: in how many plans it holds, and the evidence.

    If evidence is asked for, `otherwise` is the quickest plan that breaks a "must" or a "never",
    whatever the limit, or None if no plan does. `otherwise_known` is then True, unless that search
    was cut off.
    """

    bindings: dict[str, Term]
    verdict: Modality
    plans: Count
    witness: Plan | None  # a plan in which it holds
    counterexample: Plan | None  # a plan in which it does not
    otherwise: Plan | None = field(default=None, repr=False)
    otherwise_known: bool | None = field(default=None, repr=False)


@dataclass(frozen=True, repr=False)
class Verdicts(Result):
    """The verdicts over `count` plans. With no plan there are no verdicts.

    If `others_never`, the states were too many to give a row to the values that no plan has.
    """

    question: str
    count: Count
    answers: tuple[Verdict, ...]
    limit: Number | None
    of_goals: bool = field(default=False, repr=False, compare=False)  # not of a move's pattern
    others_never: bool = field(default=False, repr=False)


@dataclass(frozen=True, repr=False)
class GroupCount(Result):
    bindings: dict[str, Term]
    count: Count


@dataclass(frozen=True, repr=False)
class Groups(Result):
    """`count` plans, by the values of some variables. A plan can be in several groups."""

    count: Count
    groups: tuple[GroupCount, ...]
    limit: Number | None

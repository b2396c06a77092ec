"""What the questions return."""

from dataclasses import dataclass, field
from functools import singledispatch
from typing import Literal

from ..logic.counting import Modality
from ..logic.numbers import Number, exact
from ..logic.terms import Term
from .moves import Move
from .puzzle import Puzzle


@singledispatch
def as_html(result: object) -> str | None:
    """How a notebook shows a result. The views register here, so nothing here imports them."""
    return None


@dataclass(frozen=True)
class Plan:
    """The moves of an escape and the time of each. `limit` has "best" resolved to its number."""

    moves: tuple[Move, ...]
    times: tuple[Number, ...]
    puzzle: Puzzle = field(repr=False, compare=False)
    limit: Number | None = field(repr=False, compare=False)

    @property
    def total(self) -> Number:
        return exact(sum(self.times)) or 0

    def _repr_html_(self) -> str | None:
        return as_html(self)


@dataclass(frozen=True)
class Verdict:
    """For one binding of a question's variables: in how many plans it holds, and the evidence."""

    bindings: dict[str, Term]
    verdict: Modality
    plans: int
    witness: Plan | None  # a plan in which it holds
    counterexample: Plan | None  # a plan in which it does not


@dataclass(frozen=True)
class Verdicts:
    """The verdicts over `count` plans. With no plan there are no verdicts."""

    question: str
    count: int
    answers: tuple[Verdict, ...]
    limit: Number | None

    def _repr_html_(self) -> str | None:
        return as_html(self)


@dataclass(frozen=True)
class Checked:
    """`total` is the time up to the fault, and `move` the number of the first wrong move."""

    valid: bool
    total: Number
    move: int | None
    reason: str | None
    limit: Number | None


@dataclass(frozen=True)
class ToySlack:
    """`max` is the slowest that the toy may be. None if no time of its own allows an escape."""

    toy: str
    time: Number
    max: Number | None


@dataclass(frozen=True)
class Slack:
    """`best` is the smallest battery that works, if any does."""

    best: Number | None
    toys: tuple[ToySlack, ...]
    limit: Number | None


@dataclass(frozen=True)
class Repair:
    """One change that allows `plan`. `value` is the new setting, or the pattern to drop."""

    kind: Literal["limit", "time", "capacity", "moves", "forbid"]
    toy: str | None
    value: Number | str
    description: str
    plan: Plan


@dataclass(frozen=True)
class WhyNot:
    """`plan` is a best plan, whether or not it fits. If it is `possible`, nothing needs repair."""

    possible: bool
    best: Number | None
    plan: Plan | None
    reason: str
    repairs: tuple[Repair, ...]
    limit: Number | None


@dataclass(frozen=True)
class Answer:
    """Values for a query's variables, which hold on condition of the `pending` goals."""

    values: dict[str, Term]
    pending: tuple[str, ...] = ()
    labelled: bool = field(default=False, repr=False, compare=False)  # one of a range of numbers


@dataclass(frozen=True)
class Conflict:
    """Goals that cannot hold together. If not `smallest`, the search for fewer was cut off."""

    goals: tuple[str, ...]
    smallest: bool
    whole_numbers: bool  # it is the lack of whole values that stops them

"""A record of a real run, as a tree of events. A state carries a `Frame` only while traced."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple

from .errors import CutOff
from .terms import Goal, Subst, Term, resolve

FRAME = object()
MAX_EVENTS = 20_000  # that are recorded

Order = Literal["quickest", "depth", "breadth"]
Kind = Literal["call", "answer", "fail", "table", "round", "visit", "pruned", "arrived"]


@dataclass(eq=False, slots=True)
class Event:
    """One thing that the search did.

    A call, an answer or a table hit has a relation's name and its arguments at that moment.
    A visit, an arrival or a pruned branch has the state reached, after the move to it, if any.
    """

    kind: Kind
    name: str = ""
    args: tuple[Term, ...] = ()
    note: str = ""
    number: int = 0  # its place in time
    children: list["Event"] = field(default_factory=list)


@dataclass
class Tracer:
    """How to search, and how much work of each kind it has taken. Counts go on past MAX_EVENTS."""

    order: Order = "quickest"
    prune: bool = True
    table: bool = True
    most_events: float = inf  # that are counted, before the run is cut off
    work: Counter[Kind] = field(default_factory=Counter)


class Frame(NamedTuple):
    tracer: Tracer
    event: Event  # the parent of what happens next
    proofs: tuple[Event, ...] = ()  # the calls that have succeeded under it on this branch

    def record(self, kind: Kind, name: str = "", *args: Term, note: str = "") -> "Frame":
        """Add an event, and return the frame for what happens inside it."""
        self.tracer.work[kind] += 1
        event = Event(kind, name, args, note, self.tracer.work.total())
        if event.number <= MAX_EVENTS:
            self.event.children.append(event)
        if event.number > self.tracer.most_events:
            raise CutOff(
                f"the trace passed {self.tracer.most_events:,} events. Ask for fewer answers "
                "(-n), or raise --max-table, of which a trace gets a fifth"
            )
        return Frame(self.tracer, event)

    def proved(self, *proofs: Event) -> "Frame":
        return self._replace(proofs=(*self.proofs, *proofs))


def traced(name: str, args: tuple[Term, ...], body: Goal, s: Subst) -> Iterator[Subst]:
    """Run the body of a named relation, and record the call and how it ends."""
    outer: Frame = s[FRAME]
    inner = outer.record("call", name, *resolve(args, s))
    answered = False
    for after in body(_framed(s, inner)):
        answered = True
        bound = resolve(args, after)
        inner.record("answer", name, *bound)
        proof = Event("answer", name, bound, children=list(after[FRAME].proofs))
        yield _framed(after, outer.proved(proof))
    if not answered and not inner.event.note:  # a note says why there is no answer yet
        inner.record("fail")


def _framed(s: Subst, frame: Frame) -> Subst:
    s = s.copy()  # `|` would drop what kanren's `neq` keeps on the state
    s[FRAME] = frame
    return s

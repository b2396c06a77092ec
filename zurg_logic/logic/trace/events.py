"""What a trace is made of: a tree of events, and the proofs of answers."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..core.goals import Action, Call
from ..core.numbers import Bound
from ..core.terms import Atom, Term, is_var
from ..terms.labels import Line

_OfRelations = Literal["call", "clause", "answer", "fail", "failed", "inner", "found"]
_OfTables = Literal["table", "pass", "stored"]
_OfPaths = Literal["round", "visit", "pruned", "arrived", "verdict"]
EventKind = _OfRelations | _OfTables | _OfPaths


@dataclass(eq=False, slots=True)
class Event(Atom):
    """One thing that the search did.

    A call, an answer or a table hit has a relation's name and its arguments at that moment.
    `fail` ends a call that had no answer. `failed` is a goal such as `eq`, whose call is `goal`.
    `inner` holds the search that a goal such as `noto` makes. `found` is an answer to the
    whole query, and its arguments are the goals that still wait.
    A visit, an arrival or a pruned branch has the state reached, after the move to it, if any.
    A `verdict` ends a search for plans: it has a note, or else what was sought as its argument.
    """

    kind: EventKind
    name: str = ""
    args: tuple[Term, ...] = ()
    note: str = ""
    number: int = 0  # its place in time
    children: list["Event"] = field(default_factory=list)
    goal: Call | None = None
    line: Line | None = None  # where the goal or clause is written
    scope: dict[str, Term] = field(default_factory=dict)  # the enclosing rule's variables
    progress: int = 0  # how many goals of that rule had succeeded
    least: Bound = 0  # for a pruned branch, the least total that it could have had
    limit: Bound = 0  # and the most that it was allowed
    after: int = 0  # the number of the event before it on its branch, unless that is its parent
    bound: tuple[tuple[Term, Term], ...] = ()  # for an answer, each unknown of the call, and value
    conditions: tuple[Call, ...] = ()  # for an answer, the call's own goals that still wait
    written_in: tuple["Event", ...] = ()  # for a goal that outlived its call, the calls around it

    @property
    def action(self) -> Action | None:
        """What kind of goal it is about. A name does not tell, as a user's rule may have any."""
        return self.goal.action if self.goal else None

    @property
    def values(self) -> dict[str, Term]:
        return {name: value for name, value in self.scope.items() if not is_var(value)}


class Proof(NamedTuple):
    """A goal that held, the clause of its rule that was used, and the proofs of its goals."""

    goal: Call
    clause: tuple[int, Line | None] | None = None  # its number, from 1
    because: tuple["Proof", ...] = ()


class KnownProof(Atom, Proof):
    """It holds no variable, so the proofs that are built on it never look inside it again."""

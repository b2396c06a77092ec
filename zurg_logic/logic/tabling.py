"""Tabling: remember each call's answers, so that left recursion and cycles end.

A call runs in a state of its own, without the caller's constraints, which filter the answers
afterwards. Inside it, a tabled call never recurses: it reads the answers found so far, and its
reader runs again when more arrive. So depth costs no Python stack.

>>> from kanren import conde, eq, run, var
>>> @tabled
... def friendso(a, b):
...     return conde([eq((a, b), ("Ann", "Bob"))], [friendso(b, a)])
>>> who = var()
>>> run(0, who, friendso("Bob", who))
('Ann',)
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache, wraps
from inspect import signature
from itertools import islice
from typing import NamedTuple, ParamSpec

from .arithmetic import revise_range
from .budget import check_table
from .relations import checked
from .store import STORE, Constraint, decide, new_state, primitive, settle, unify
from .terms import Fresh, Goal, Subst, Term, fresh, frozen, resolve, variables
from .tracing import FRAME, Event, Frame, traced

P = ParamSpec("P")
_READER = object()  # in a state: the evaluation and table that its answer is for
_HAS_READ = object()  # in a state: it rests on an answer from a table


class Answer(NamedTuple):
    args: tuple[Term, ...]
    conditions: list[Constraint]  # still waiting when the rule ended
    unknowns: list[Term]  # renamed at each use
    proofs: tuple[Event, ...]


@dataclass(eq=False)
class Table:
    rule: Callable[..., Goal]
    args: tuple[Term, ...]
    frame: Frame | None
    answers: list[Answer] = field(default_factory=list)
    seen: set[Hashable] = field(default_factory=set)
    readers: dict["Table", None] = field(default_factory=dict)
    # While no derivation reads two tables, a new run can skip the answers that the last one had.
    linear: bool = True
    had: dict["Table", int] = field(default_factory=dict)
    has: dict["Table", int] = field(default_factory=dict)


class Evaluation:
    """The tables that one outermost call needs. They are shared once all are complete."""

    def __init__(self, complete: dict[Hashable, Table]) -> None:
        self.complete = complete
        self.open: dict[Hashable, Table] = {}
        self.due: dict[Table, None] = {}  # to run, newest first
        self.size = 0

    def table(self, rule: Callable[..., Goal], args: Term, frame: Frame | None) -> Table:
        key = rule, _variant(args)
        if table := self.complete.get(key) or self.open.get(key):
            if frame:
                frame.record("table", rule.__name__, *args)
            return table
        table = self.open[key] = Table(rule, _renamed(args, variables(args, {})), frame)
        self.due[table] = None
        self.size += 1
        return table

    def answers(self, root: Table) -> Iterator[Answer]:
        yield from root.answers
        while self.due:
            table, _ = self.due.popitem()
            for answer in self._run(table):
                if table is root:
                    yield answer
        self.complete.update(self.open)

    def read(self, table: Table, reader: Table, s: Subst) -> Iterator[Answer]:
        table.readers[reader] = None
        reader.has.setdefault(table, len(table.answers))
        if _HAS_READ in s and reader.linear:
            reader.linear = False
            self.due[reader] = None
        return islice(table.answers, reader.had.get(table, 0) if reader.linear else 0, None)

    def _run(self, table: Table) -> Iterator[Answer]:
        table.had, table.has = table.has, {}
        start = new_state(self.complete) | {_READER: (self, table)}
        if table.frame:
            start[FRAME] = table.frame
        for end in checked(table.rule(*table.args), table.rule.__name__)(start):
            for s in decide(settle(dict(end))):
                answer, key = _answer(table.args, s)
                if key not in table.seen:
                    table.seen.add(key)
                    table.answers.append(answer)
                    self.due |= table.readers
                    self.size += 1
                    yield answer
                check_table(self.size)
        check_table(self.size)


def tabled(rule: Callable[P, Goal]) -> Callable[P, Goal]:
    """Like `@relation`, and each answer comes once. The tables last for one run."""
    parameters = signature(rule)

    @wraps(rule)
    def call(*positional: P.args, **named: P.kwargs) -> Goal:
        args = parameters.bind(*positional, **named).args if named else positional

        @primitive
        def lookup(s: Subst) -> Iterator[Subst]:
            frame = s.get(FRAME)
            if frame and not frame.tracer.table:
                yield from rule(*positional, **named)(s)
                return
            evaluation, reader = s.get(_READER) or (Evaluation(s[STORE].tables), None)
            table = evaluation.table(rule, resolve(args, s), frame)
            if reader:
                answers, s = evaluation.read(table, reader, s), s | {_HAS_READ: True}
            else:
                answers = evaluation.answers(table)
            for answer in answers:
                yield from _use(answer, args, s)

        return lambda s: traced(rule.__name__, args, lookup, s) if FRAME in s else lookup(s)

    return call


def _answer(args: Term, s: Subst) -> tuple[Answer, Hashable]:
    """The answer that a final state gives, and a key that is equal for its variants."""
    store = s[STORE]
    args = resolve(args, s)
    conditions = [Constraint(c.name, c.revise, resolve(c.args, s)) for c in store.waiting]
    unknowns = variables([args, [c.args for c in conditions]], {})
    conditions += [
        Constraint("range", revise_range, (x, *store.ranges[x]))
        for x in unknowns
        if x in store.ranges
    ]
    numbered = _numbering(unknowns)
    key = frozenset((c.name, frozen(resolve(c.args, numbered))) for c in conditions)
    proofs = s[FRAME].proofs if FRAME in s else ()
    return Answer(args, conditions, unknowns, proofs), (frozen(resolve(args, numbered)), key)


def _use(answer: Answer, args: Term, s: Subst) -> Iterator[Subst]:
    values, condition_args = answer.args, []
    if answer.unknowns:
        parts = values, [c.args for c in answer.conditions]
        values, condition_args = _renamed(parts, answer.unknowns)
    if after := unify(s, [(args, values)]):
        for c, renamed in zip(answer.conditions, condition_args, strict=True):
            after[Constraint(c.name, c.revise, renamed)] = None
        if FRAME in after:
            after[FRAME] = after[FRAME].proved(*answer.proofs)
        yield from decide(settle(after) if answer.conditions else after)


def _renamed(term: Term, unknowns: list[Term]) -> Term:
    return resolve(term, dict(zip(unknowns, fresh(len(unknowns)), strict=True)))


def _variant(term: Term) -> Hashable:
    return frozen(resolve(term, _numbering(variables(term, {}))))


def _numbering(unknowns: list[Term]) -> Subst:
    return {x: _placeholder(n) for n, x in enumerate(unknowns)}


@cache
def _placeholder(number: int) -> Term:
    return Fresh(f"_{number}")

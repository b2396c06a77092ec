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

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, wraps
from heapq import heappop, heappush
from itertools import tee
from typing import Any, NamedTuple, ParamSpec

from .arithmetic import revise_range
from .budget import check_table
from .errors import InputError
from .labelling import completed
from .relations import argument_reader, checked
from .running import finish
from .store import STORE, Constraint, decide, new_state, primitive, settle, unify
from .terms import Fresh, Goal, Subst, Term, fresh, frozen, resolve, variables
from .tracing import FRAME, Event, Frame, traced

P = ParamSpec("P")
Rule = Callable[..., Goal]
Call = tuple[tuple[Term, ...], tuple[tuple[str, Term], ...]]  # positional and named arguments
_READER = object()  # in a state: the evaluation and table that its answer is for
_HAS_READ = object()  # in a state: it rests on an answer from a table


class Answer(NamedTuple):
    args: tuple[Term, ...]
    conditions: list[Constraint]  # still waiting when the rule ended
    unknowns: list[Term]  # renamed at each use
    proofs: tuple[Event, ...]


@dataclass(eq=False)
class Table:
    body: Goal
    args: tuple[Term, ...]
    frame: Frame | None
    age: int
    is_due: bool = False
    answers: list[Answer] = field(default_factory=list)
    seen: dict[Hashable, list[frozenset[Hashable]]] = field(default_factory=dict)  # by arguments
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
        self.due: list[tuple[int, Table]] = []  # a heap of the tables to run, newest first
        self.size = 0

    def table(self, rule: Rule, call: Call, frame: Frame | None) -> Table:
        key = rule, _variant(call)
        if table := self.complete.get(key) or self.open.get(key):
            if frame:
                frame.record("table", rule.__name__, *call[0])
            return table
        args, named = own = _renamed(call, variables(call, {}))
        body = checked(rule(*args, **dict(named)), rule.__name__)
        table = self.open[key] = Table(body, (own, _unknowns_inside(own)), frame, len(self.open))
        self._schedule(table)
        self.size += 1
        return table

    def answers(self, root: Table) -> Iterator[Answer]:
        yield from root.answers
        turn = 0
        while self.due:
            turn += 1
            # Ever more rarely all get a turn, so that an endless table starves none of its readers.
            batch = len(self.due) if turn.bit_count() == 1 else 1
            for _, table in [heappop(self.due) for _ in range(batch)]:
                yield from (answer for answer in self._run(table) if table is root)
        self.complete.update(self.open)

    def read(self, table: Table, reader: Table, s: Subst) -> list[Answer]:
        table.readers[reader] = None
        reader.has.setdefault(table, len(table.answers))
        if _HAS_READ in s and reader.linear:
            reader.linear = False
            self._schedule(reader)
        return table.answers[reader.had.get(table, 0) if reader.linear else 0 :]

    def _schedule(self, *tables: Table) -> None:
        for table in tables:
            if not table.is_due:
                table.is_due = True
                heappush(self.due, (-table.age, table))

    def _run(self, table: Table) -> Iterator[Answer]:
        table.had, table.has, table.is_due = table.has, {}, False
        start = new_state(self.complete) | {_READER: (self, table)}
        if table.frame:
            start[FRAME] = table.frame
        for end in table.body(start):
            if any(store.lvar_constraints for store in getattr(end, "constraints", {}).values()):
                raise InputError("a table cannot keep kanren's own constraints: use diffo, not neq")
            for s in finish(dict(end)):
                answer, values, conditions = _answer(table.args, s)
                known = table.seen.setdefault(values, [])
                if not any(fewer <= conditions for fewer in known):
                    known.append(conditions)
                    table.answers.append(answer)
                    self._schedule(*table.readers)
                    self.size += 1
                    yield answer
                check_table(self.size)
        check_table(self.size)


def tabled(rule: Callable[P, Goal]) -> Callable[P, Goal]:
    """Like `@relation`, and each answer comes once. The tables last for one run."""
    in_order = argument_reader(rule)

    @wraps(rule)
    def make_goal(*args: P.args, **named: P.kwargs) -> Goal:
        call = args, tuple(named.items())
        shown = in_order(args, named)

        @primitive
        def lookup(s: Subst) -> Iterator[Subst]:
            frame = s.get(FRAME)
            if frame and not frame.tracer.table:
                yield from rule(*args, **named)(s)
                return
            known = resolve(call, s)
            answers: Iterable[Answer]
            if _READER in s:
                evaluation, reader = s[_READER]
                table = evaluation.table(rule, known, frame)
                answers, s = evaluation.read(table, reader, s), s | {_HAS_READ: True}
                if frame and not table.answers:
                    frame.event.note = "its table has no answer yet"
            else:
                answers = _outermost(rule, known, s[STORE].tables, frame)
            asked = known, _unknowns_inside(known)
            for answer in answers:
                yield from _use(answer, asked, s)

        return lambda s: traced(rule.__name__, shown, lookup, s) if FRAME in s else lookup(s)

    return make_goal


def _outermost(
    rule: Rule, call: Call, tables: dict[Any, Any], frame: Frame | None
) -> Iterable[Answer]:
    """Branches that make the same call share one evaluation, even while it is unfinished."""
    if (key := (Evaluation, rule, _variant(call))) not in tables:
        evaluation = Evaluation(tables)
        tables[key] = evaluation.answers(evaluation.table(rule, call, frame))
    elif frame:
        frame.record("table", rule.__name__, *call[0])
    tables[key], answers = tee(tables[key])
    return answers


def _unknowns_inside(call: Call) -> tuple[Term, ...]:
    """The variables that arguments such as a puzzle hold out of unification's sight."""
    return tuple(x for arg in call[0] for x in getattr(arg, "logic_variables", ()))


def _answer(args: Term, s: Subst) -> tuple[Answer, Hashable, frozenset[Hashable]]:
    """The answer that a final state gives, and keys for its values and its conditions."""
    store = s[STORE]
    args = resolve(args, s)
    conditions = [Constraint(c.name, c.revise, resolve(c.args, s)) for c in store.waiting]
    if conditions and not variables(args, {}) and completed(s):
        conditions = []  # they are about the rule's own variables, and can be met
    unknowns = variables([args, [c.args for c in conditions]], {})
    conditions += [
        Constraint("range", revise_range, (x, *store.ranges[x]))
        for x in unknowns
        if x in store.ranges
    ]
    numbered = _numbering(unknowns)
    key = frozenset((c.name, frozen(resolve(c.args, numbered))) for c in conditions)
    proofs = s[FRAME].proofs if FRAME in s else ()
    return Answer(args, conditions, unknowns, proofs), frozen(resolve(args, numbered)), key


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

"""Recording a real run, as a tree of events.

A traced run reads its goals through `Tracer.read`, which wraps each one. So the search itself
knows nothing of tracing, and pays nothing for it.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal, NamedTuple

from ..core.errors import CutOff
from ..core.goals import Call, Todo, all_of, any_of, any_of_lazily, before
from ..core.terms import Term, resolve, variables
from ..core.world import Context, World
from ..kanren_adapter.closures import new_context, read
from ..scheduler import when_exhausted
from ..store.contents import as_written
from .events import Event, EventKind, KnownProof, Proof
from .sources import Line, Sources

MAX_EVENTS = 20_000  # that a trace records

Order = Literal["quickest", "depth", "breadth"]


@dataclass
class Tracer:
    """How to search, and how much work of each kind it has taken. Counts go on past `recorded`."""

    order: Order = "quickest"
    prune: bool = True
    table: bool = True
    most_events: float = inf  # that are counted, before the run is cut off
    work: Counter[EventKind] = field(default_factory=Counter)
    sources: Sources = field(default_factory=Sources)
    posted: dict[Any, tuple[Call, Line]] = field(default_factory=dict)  # goals that may wait
    puzzles: dict[int, Any] = field(default_factory=dict)  # that were searched for paths, by id
    events: int = 0
    recorded: float = MAX_EVENTS
    explains: bool = False  # a search for paths ends with a `verdict` on why it has no more

    def new_context(self, like: Context | None) -> Context:
        """A context for a traced run, which wants as many answers as another."""
        context = new_context()
        context.read, context.tracer = self.read, self
        context.exhaustive = like is not None and like.exhaustive
        return context

    def read(self, goal: Any) -> Call:
        call = read(goal)
        if call.step is any_of and len(call.args) > 1:
            numbered = enumerate(call.args, 1)
            return call.with_args([Call(_try, (n, each)) for n, each in numbered])
        if not call.name or call.step in (all_of, any_of, any_of_lazily):
            return call
        return Call(_enter, (call, self.sources.line_of(goal)))

    def goal_of(self, world: World, rule: Any, *args: Term) -> Any:
        """Run the rule's function, and note what it calls its variables."""
        goal, scope = self.sources.watch(rule, *args)
        if frame := world.notes.frame:
            world.note(frame=frame._replace(scope=scope))
        return goal

    def reject(self, world: World, constraint: Call) -> None:
        """A constraint that was waiting has failed."""
        if frame := world.notes.frame:
            constraint = as_written(constraint, world)
            _, line = self.posted.get(_identity(constraint), (None, None))
            frame.record_goal("failed", constraint, line, world).event.note = "woken"


class Frame(NamedTuple):
    """Where a branch is in the trace."""

    tracer: Tracer
    event: Event  # the parent of what happens next
    proofs: tuple[Proof, ...] = ()  # of the goals that have succeeded in this call of a rule
    clause: tuple[int, Line | None] | None = None  # the first that this call chose
    scope: dict[str, Term] = {}  # the rule's variables, by name
    last: int = 0  # the number of this branch's latest event in this call
    passes: tuple[int, int] = 0, 0  # over this call's table, and the answers that they cover
    opened: "_OpenGoal | None" = None  # this call

    def record(self, kind: EventKind, name: str = "", *args: Term, note: str = "") -> "Frame":
        """Add an event, and return the frame for what happens inside it."""
        return Frame(self.tracer, self.add(Event(kind, name, args, note, after=self.last)))

    def record_goal(self, kind: EventKind, goal: Call, line: Line | None, world: World) -> "Frame":
        return Frame(self.tracer, self.add(self.describe(kind, goal, line, world)))

    def describe(self, kind: EventKind, goal: Call, line: Line | None, world: World) -> Event:
        if self.tracer.events >= self.tracer.recorded:
            return Event(kind)
        goal, scope = resolve((goal, self.scope), world.bindings)
        return Event(
            kind,
            goal.name,
            goal.written_args,
            goal=goal,
            line=line,
            scope=scope,
            progress=len(self.proofs),
            after=self.last,
        )

    def add(self, event: Event, *, may_stop: bool = True) -> Event:
        tracer = self.tracer
        tracer.work[event.kind] += 1
        event.number = tracer.events = tracer.events + 1
        if event.number <= tracer.recorded:
            self.event.children.append(event)
        if event.number > tracer.most_events and may_stop:
            raise CutOff(
                f"the trace passed {tracer.most_events:,} events. Ask for fewer answers "
                "(-n), or raise --max-table, of which a trace gets a fifth"
            )
        return event

    def proved(self, *proofs: Proof) -> "Frame":
        return self._replace(proofs=(*self.proofs, *proofs))

    def reading(self, n: int, size: int) -> "Frame":
        """For answer n of a table. A pass covers those that have come since the last one began."""
        number, covered = self.passes
        if n < covered:
            return self
        answers = f"answer {size}" if size == n + 1 else f"answers {n + 1} to {size}"
        event = self.record("pass", note=f"pass {number + 1} over the table: {answers}").event
        return self._replace(passes=(number + 1, size), last=event.number)

    def stored(self, world: World) -> tuple[Any, tuple[Proof, ...]]:
        """A table has a new answer. It keeps the clause and the proofs, with their values."""
        self.record_goal("stored", world.notes.within.goal, None, world)
        proofs = resolve(self.proofs, world.bindings)
        return self.clause, tuple(p if variables(p, {}) else KnownProof(*p) for p in proofs)

    def postpone_failures(self, until: list[Callable[[], None]]) -> None:
        """The branch waits at a table, so the calls that it is in have not failed yet."""
        opened = self.opened
        while opened and not opened.is_postponed:
            opened.is_postponed = True
            until.append(opened.record_failure)
            opened = opened.outer.opened


class _OpenGoal:
    """A goal under way. It has failed if all its branches run out before one leaves it."""

    def __init__(
        self, call: Call, outer: Frame, inner: Frame, failure: Event, world: World
    ) -> None:
        self.call = call
        self.outer = outer
        self.inner = inner
        self.failure: Event | None = failure
        self.is_postponed = False
        self.when_run_out: Todo = when_exhausted, (_run_out, self), None, 0
        self._context = world.context
        self._dropped = world.context.dropped

    def record_failure(self) -> None:
        if self.failure and self._dropped == self._context.dropped:
            self.inner.add(self.failure, may_stop=False)


def _enter(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    (call, line), outer = args, world.notes.frame
    if outer is None:  # a search that the engine makes for itself
        return call.step, call.args, rest, depth
    if call.is_relation:
        inner = outer.record_goal("call", call, line, world)
        opened = _OpenGoal(call, outer, inner, Event("fail"), world)
        world.note(frame=inner._replace(opened=opened))
    else:
        failure = outer.describe("failed", call, line, world)
        opened = _OpenGoal(call, outer, outer, failure, world)
        if line and failure.goal:
            outer.tracer.posted[_identity(call)] = call, line
    world.choices.append((world.trail, opened.when_run_out))
    return call.step, call.args, (_leave, opened, rest, depth), depth


def _identity(call: Call) -> tuple[Any, ...]:
    return call.step, *map(id, call.args)


def _run_out(world: World, opened: _OpenGoal, rest: Todo, depth: int) -> None:
    if not opened.is_postponed:
        opened.record_failure()


def _leave(world: World, opened: _OpenGoal, rest: Todo, depth: int) -> Todo:
    frame, opened.failure = world.notes.frame, None
    if world.choices and world.choices[-1][1] is opened.when_run_out:
        world.choices.pop()  # it has no other answer, so a deep trace need not keep this
    if not opened.call.is_relation:
        world.note(frame=opened.outer.proved(Proof(opened.call)))
        return rest
    called = opened.inner.event
    answer = opened.outer.describe("answer", opened.call, called.line, world)
    if answer.goal:
        answer.bound = tuple((x, resolve(x, world.bindings)) for x in variables(called.args, {}))
    answer.after = frame.last
    back = opened.outer._replace(last=opened.inner.add(answer).number)
    world.note(frame=back.proved(Proof(opened.call, frame.clause, frame.proofs)))
    return rest


def _try(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    (number, goal), outer = args, world.notes.frame
    if outer is None:
        return before(goal, rest, depth, world)
    line = outer.tracer.sources.line_of(goal)
    event = outer.describe("clause", Call(all_of, ()), line, world)
    event.goal, event.note = None, str(number)
    outer.add(event)
    clause = outer.clause or (number, line)
    world.note(frame=outer._replace(event=event, clause=clause, last=event.number))
    return before(goal, (_tried, outer.event, rest, depth), depth, world)


def _tried(world: World, parent: Event, rest: Todo, depth: int) -> Todo:
    world.note(frame=world.notes.frame._replace(event=parent))
    return rest

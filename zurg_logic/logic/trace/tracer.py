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
from ..goals.collecting import first_only
from ..goals.negation import NEGATION
from ..kanren_adapter.closures import new_context, read
from ..printer import Unwritten
from ..search.scheduler import when_exhausted
from ..store.contents import as_written, fail
from ..store.disequality import DIFFERENT
from ..store.propagation import Propagator
from ..terms.goal_trees import calls_in
from ..terms.labels import Label, Line
from .abridging import abridged
from .events import Event, EventKind, KnownProof, Proof
from .sources import Sources

MAX_EVENTS = 20_000  # that a trace records
RUN_AGAIN = NEGATION, first_only  # `why` explains the goals inside these by a run of their own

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
    puzzles: dict[int, Any] = field(default_factory=dict)  # that were searched for paths, by id
    events: int = 0
    recorded: float = MAX_EVENTS
    explains: bool = False  # for `why`: terms are abridged, and a search for plans has a verdict
    is_shown: bool = False  # as a tree, in which a goal that fails late goes back inside its call

    def new_context(self, like: Context | None) -> Context:
        """A context for a traced run, which wants as many answers as another."""
        context = new_context()
        context.read, context.tracer = self.read, self
        context.exhaustive = like is not None and like.exhaustive
        return context

    def read(self, goal: Any) -> Call:
        call = read(goal)
        if call.action is any_of and len(call.args) > 1:
            numbered = enumerate(call.args, 1)
            return call.with_args([Call(_try, (n, each)) for n, each in numbered])
        shown = self.sources.shown(call)
        only_joins = call.action in (all_of, any_of, any_of_lazily) and not Label.of(call).pieces
        if only_joins or not (shown.name or Label.of(call).pieces):
            return call
        return Call(_enter, (call, shown, self.sources.line_of(goal)))

    def goal_of(self, world: World, rule: Any, *args: Term) -> Any:
        """Run the rule's function, and note what it calls its variables."""
        goal, scope = self.sources.watch(rule, *args)
        if frame := world.notes.frame:
            world.note(frame=frame._replace(scope=scope))
        return goal

    def reject(self, world: World, constraint: Call) -> None:
        """A constraint that was waiting has failed."""
        frame = world.notes.frame
        if not frame:
            return
        constraint = as_written(constraint, world)
        unknown = _Posted(constraint, None, frame._replace(scope={}))
        posted = frame.posted.get(_identity(constraint)) or _false_formula(frame, world)
        goal, line, home = posted or unknown
        if Label.of(goal).pieces:
            constraint = goal
        event = frame._replace(scope=home.scope).describe("failed", constraint, line, world)
        event.note = "woken"
        if event.goal and home.opened and home.opened.inner.event not in frame.calls():
            event.written_in = home.calls()
            if self.is_shown:
                event.after = frame.last or frame.event.number
                frame = home
        frame.add(event)


class _Posted(NamedTuple):
    """A constraint, which may wait, and where it was met."""

    goal: Call
    line: Line | None
    frame: "Frame"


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
    posted: dict[Any, _Posted] = {}  # the constraints of this branch, by `_identity`
    in_formula: bool = False  # which is shown as one goal, however many it is made of

    def calls(self) -> tuple[Event, ...]:
        """Those that the branch is in, outermost first."""
        found, opened = [], self.opened
        while opened:
            found.append(opened.inner.event)
            opened = opened.outer.opened
        return tuple(reversed(found))

    def waiting(self, world: World) -> dict[Any, _Posted]:
        """The constraints of this branch that are not yet decided."""
        undecided = {_identity(each.goal) for each in world.waiting} if self.posted else set()
        return {
            key: each
            for key, each in self.posted.items()
            if key in undecided or _is_open_formula(each.goal, world)
        }

    def posting(self, call: Call, line: Line | None, world: World) -> "Frame":
        """Of constraints with no line, only those that a table's answer may bring are noted."""
        if Label.of(call).pieces:
            return self._posting_formula(call, line, world)
        action, key = call.action, _identity(call)
        if not isinstance(action, Propagator) or key in self.posted:
            return self
        if not (line or action in (NEGATION, DIFFERENT)):
            return self
        return self._replace(posted=self.waiting(world) | {key: _Posted(call, line, self)})

    def _posting_formula(self, formula: Call, line: Line | None, world: World) -> "Frame":
        posted = (call for call in calls_in(formula) if isinstance(call.action, Propagator))
        new = dict.fromkeys(map(_identity, posted), _Posted(formula, line, self))
        return self._replace(posted=self.waiting(world) | new, in_formula=True)

    def record(self, kind: EventKind, name: str = "", *args: Term, note: str = "") -> "Frame":
        """Add an event, and return the frame for what happens inside it."""
        return Frame(self.tracer, self.add(Event(kind, name, args, note, after=self.last)))

    def record_goal(self, kind: EventKind, goal: Call, line: Line | None, world: World) -> "Frame":
        return Frame(self.tracer, self.add(self.describe(kind, goal, line, world)))

    def describe(self, kind: EventKind, goal: Call, line: Line | None, world: World) -> Event:
        if self.tracer.events >= self.tracer.recorded:
            return Event(kind)
        goal = self.tracer.sources.shown(goal)
        if self.tracer.explains and goal.action not in RUN_AGAIN:
            goal = abridged(goal, world.bindings)
            scope = {name: abridged(value, world.bindings) for name, value in self.scope.items()}
        else:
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
        self._events_before = outer.tracer.events

    def record_failure(self) -> None:
        if self.failure and self._dropped == self._context.dropped and not self._is_rejected():
            self.inner.add(self.failure, may_stop=False)

    def _is_rejected(self) -> bool:
        """A negation records its own failure, even if it did not have to wait."""
        events = self.inner.event.children
        if self.call.action is not NEGATION or not events:
            return False
        return events[-1].action is NEGATION and events[-1].number > self._events_before


def _enter(world: World, args: Any, rest: Todo, depth: int) -> Todo:
    (call, shown, line), outer = args, world.notes.frame
    if outer is None or outer.in_formula:  # the first is a search that the engine makes for itself
        return call.action, call.args, rest, depth
    if call.is_relation:
        inner = outer.record_goal("call", shown, line, world)
        opened = _OpenGoal(shown, outer, inner, Event("fail"), world)
        world.note(frame=inner._replace(opened=opened, posted=outer.posted))
    else:
        failure = outer.describe("failed", shown, line, world)
        opened = _OpenGoal(shown, outer, outer, failure, world)
        if failure.goal:
            world.note(frame=outer.posting(call, line, world))
    world.choices.append((world.trail, opened.when_run_out))
    return call.action, call.args, (_leave, opened, rest, depth), depth


def _false_formula(frame: Frame, world: World) -> _Posted | None:
    """The one to blame for a constraint that a formula has left in its place, such as a bound."""
    formulas = (each for each in frame.posted.values() if Label.of(each.goal).pieces)
    return next((each for each in formulas if fail(calls_in(each.goal), world)), None)


def _is_open_formula(goal: Call, world: World) -> bool:
    return bool(Label.of(goal).pieces and variables(goal, world.bindings))


def _identity(call: Call) -> tuple[Any, ...]:
    return call.action, *(id(arg) for arg in call.args if not isinstance(arg, Unwritten))


def _run_out(world: World, opened: _OpenGoal, rest: Todo, depth: int) -> None:
    if not opened.is_postponed:
        opened.record_failure()


def _leave(world: World, opened: _OpenGoal, rest: Todo, depth: int) -> Todo:
    frame, opened.failure = world.notes.frame, None
    if world.choices and world.choices[-1][1] is opened.when_run_out:
        world.choices.pop()  # it has no other answer, so a deep trace need not keep this
    outer = opened.outer._replace(posted=frame.posted)
    if not opened.call.is_relation:
        world.note(frame=outer.proved(Proof(opened.call)))
        return rest
    called = opened.inner.event
    if frame.tracer.explains:  # it matters only that there was one
        answer = Event("answer")
    else:
        answer = opened.outer.describe("answer", opened.call, called.line, world)
    if answer.goal:
        answer.bound = tuple((x, resolve(x, world.bindings)) for x in variables(called.args, {}))
        waiting = frame.waiting(world).items()
        own = dict.fromkeys(p.goal for key, p in waiting if key not in opened.outer.posted)
        answer.conditions = resolve(tuple(map(frame.tracer.sources.shown, own)), world.bindings)
    answer.after = frame.last
    back = outer._replace(last=opened.inner.add(answer).number)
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

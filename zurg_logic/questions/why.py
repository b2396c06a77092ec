"""Why do the goals hold, or where do they fail? It is read from a traced run.

>>> from kanren import var
>>> from zurg_logic import ZURG, lto, timeo
>>> t = var()
>>> [stop.goal for stop in why(timeo(ZURG, "Rex", t), lto(t, 15)).failures]
['lto(20, 15)']
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..bridge.puzzle import Puzzle
from ..display import views
from ..language.query import Query
from ..logic import (
    Bindings,
    Budget,
    Call,
    Event,
    Goal,
    Printer,
    Proof,
    Term,
    as_data,
    equal,
    exact,
    fold,
    label_bounded,
    plural,
    resolve,
    table_cap,
    tick,
    written,
)
from ..logic.goals.collecting import first_only
from ..logic.store.disequality import UNLIKE
from ..logic.terms.labels import Label, arguments
from ..logic.trace.abridging import abridged
from ..logic.trace.failures import Failure, Outcome, outcome
from ..logic.trace.sources import Sources, place
from ..logic.trace.tracer import RUN_AGAIN
from ..planning.paths import Sought
from .coach import losing_move
from .obstacles import Obstacle, obstacle_among, obstacle_to
from .summaries import summary

_MOST_INNER_RUNS = 50  # goals such as `noto`, whose inside is explained by a run of its own


@dataclass(eq=False)
class Reason:
    """A goal that holds, `because` the goals of that `clause` of its rule do.

    A `noto` has the `failures` of its goals. A `summary` says in words what those goals come to.
    """

    goal: str
    because: list["Reason"] = field(default_factory=list)
    clause: int | None = None
    place: str | None = None
    failures: list["Stop"] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)


class Conjunction(Reason):
    """All the goals of a query."""


class Trivial(Reason):
    """An `eq`, which has the same on both sides once it holds."""


@dataclass(eq=False)
class Stop:
    """A goal that fails `within` some calls, outermost first. It stands for `count` like it.

    `values` are those of its rule's variables. A `noto` fails `because` its goals hold.
    """

    goal: str
    within: list[str]
    reason: str = "fails"
    place: str | None = None
    values: dict[str, str] = field(default_factory=dict)
    count: int = 1
    because: list[Reason] = field(default_factory=list)
    places: list[str | None] = field(default_factory=list)  # of the calls that it is within


@dataclass(repr=False)
class Why:
    """The `proof` of the first answer or, if there is none, the `failures`."""

    holds: bool
    proof: Reason | None
    failures: list[Stop]
    conditions: tuple[str, ...] = ()  # the goals that still wait, if the answer has any

    def text(self, depth: int | None = None) -> str:
        return views().why_text(self, depth)

    def __repr__(self) -> str:
        return self.text()


def why(*goals: Goal, timeout: float | None = None, steps: int | None = None) -> Why:
    """The proof of an answer, or where each clause that could apply got furthest.

    If the search is cut off, the error's `found` holds the failures so far.
    """
    return _explain(goals, (), None, Budget(timeout=timeout, steps=steps))


def why_of_query(asked: Query) -> Why:
    return _explain(asked.labelled_goals(), asked.kept, asked.words.bare, Budget())


def _explain(
    goals: Iterable[Any], kept: Term, bare: Mapping[str, int] | None, budget: Budget
) -> Why:
    """`bare` has the names that need no quotes: by default, the toys of a puzzle in the goals."""
    sources = Sources()
    with budget:
        calls = list(map(as_data, goals))
        kept = [kept, sources.asked_for(calls)]
        teller = _Teller(_toys(calls) if bare is None else bare, sources, kept)
        blocked, obstacle = obstacle_among(calls, kept) or (None, None)
        if obstacle and obstacle.is_certain:  # a trace would try each plan in turn
            return Why(False, None, [teller.blocked(teller.spell(blocked), [], obstacle)])
        found = outcome(calls, sources, table_cap() // 5, kept)
        if found.proofs is not None:
            reasons = teller.reasons(found.proofs, found.bindings)
            whole = Conjunction(", ".join(reason.goal for reason in reasons), reasons)
            conditions = teller.spell.conditions(list(found.conditions))
            return Why(True, reasons[0] if len(reasons) == 1 else whole, [], conditions)
        if found.cut_off is None and obstacle:
            return Why(False, None, [teller.blocked(teller.spell(blocked), [], obstacle)])
        if found.cut_off is None:
            return Why(False, None, teller.stops(found.failures))
    teller.inner_runs_left = 0  # the budget is spent
    found.cut_off.found = (Why(False, None, teller.stops(found.failures)),)
    raise found.cut_off


def _toys(goals: list[Call]) -> dict[str, int]:
    args = (arg for goal in goals for arg in _leaves(goal))
    return next((arg.roster.position for arg in args if isinstance(arg, Puzzle)), {})


def _leaves(goal: Call) -> list[Term]:
    found: list[Term] = []
    fold(goal, {}, lambda _, parts: found.extend(parts))
    return found


class _Teller:
    """Puts proofs and failures into words."""

    def __init__(self, bare: Mapping[str, int], sources: Sources, kept: Term) -> None:
        self.spell = Printer(bare, sources.names)
        self.inner_runs_left = _MOST_INNER_RUNS
        self._sources = sources
        self._kept = kept

    def reasons(self, proofs: Iterable[Proof], bindings: Bindings) -> list[Reason]:
        top: list[Reason] = []
        todo = [(proof, top) for proof in proofs][::-1]
        while todo:
            tick(0)
            (goal, clause, because), siblings = todo.pop()
            number, line = clause or (None, Label.of(goal).line)
            kind = Trivial if goal.action is equal else Reason
            filled_in = resolve if siblings is top else abridged
            text = self.spell(filled := filled_in(goal, bindings))
            if Label.of(goal).is_value:
                text += f" == {self.spell(arguments(filled)[-1])}"
            reason = kind(text, [], number, place(line))
            reason.summary = summary(goal, bindings, self.spell)
            siblings.append(reason)
            if inner := self._inner_run(goal, bindings):
                reason.failures = self.stops(inner.failures)
                because = ()
                if goal.action is first_only and inner.proofs:
                    reason.because = self.reasons(inner.proofs, inner.bindings)
            todo += [(proof, reason.because) for proof in reversed(because)]
        return top

    def stops(self, failures: Iterable[Failure]) -> list[Stop]:
        distinct: dict[tuple[Any, ...], Stop] = {}
        for failure in failures:
            for stop in self._stops(failure):
                stop.places = [place(call.line) for call in failure.within]
                key = stop.goal, stop.reason, stop.place, *stop.within
                if distinct.setdefault(key, stop) is not stop:
                    distinct[key].count += stop.count
        return list(distinct.values())

    def _stops(self, failure: Failure) -> list[Stop]:
        event, spell = failure.event, self.spell
        within = [spell(call.goal) for call in failure.within]
        if within and event.kind == "failed" and _is_built_in(event, failure.within[-1]):
            # A goal inside a built-in relation failed. Blame the call that the user wrote.
            return [Stop(within[-1], within[:-1], count=failure.alike)]
        if event.goal is None:  # a search for plans has said why it found none
            goal = within[-1] if within else "a plan"
            if event.note:
                return [Stop(goal, within[:-1], f"fails: {event.note}")]
            (sought,) = event.args
            stop = self.blocked(goal, within[:-1], self._obstacle(sought), _times(sought))
            if lost_at := losing_move(sought):
                stop.reason += f". It was lost at move {lost_at}, {spell(sought.plan[lost_at - 1])}"
            return [stop]
        values = {name: spell(value) for name, value in event.values.items()}
        reason = "has no answer" if event.kind == "call" else "fails"
        if event.action is UNLIKE:
            reason += ": that is forbidden, or to be avoided"
        stop = Stop(spell(event.goal), within, reason, place(event.line), values, failure.alike)
        inner = self._inner_run(event.goal, {})
        if inner and inner.proofs is not None:
            stop.because = self.reasons(inner.proofs, inner.bindings)
        elif inner and inner.failures and event.action is first_only:
            causes = self.stops(inner.failures)
            for cause in causes:
                cause.within[:0] = [*within, stop.goal]
            return causes
        return [stop]

    def blocked(
        self, goal: str, within: list[str], obstacle: Obstacle | None, times: Sequence[str] = ()
    ) -> Stop:
        """A search for plans that finds none."""
        given = [*times, *(self.spell.conditions(obstacle.given) if obstacle else ())]
        fails = f"fails with {', '.join(given)}" if given else "fails"
        cause = _in_words(obstacle) if obstacle else "no plan within the limit fits"
        return Stop(goal, within, f"{fails}: {cause}")

    def _obstacle(self, sought: Sought) -> Obstacle | None:
        self.inner_runs_left -= 1
        return obstacle_to(sought, self._kept) if self.inner_runs_left >= 0 else None

    def _inner_run(self, goal: Call, bindings: Bindings) -> Outcome | None:
        """What becomes of the goals inside a `noto` or a `onceo`."""
        if goal.action not in RUN_AGAIN or self.inner_runs_left <= 0:
            return None
        self.inner_runs_left -= 1
        goals = *resolve(goal.args, bindings), label_bounded()
        found = outcome(goals, self._sources, table_cap() // 5)
        return None if found.cut_off else found


def _times(sought: Sought) -> list[str]:
    """Those that were unknown, and that earlier goals have given."""
    toys = [toy for toy, *_ in sought.paths.puzzle.unknown] if sought.unknowns else []
    times = zip(toys, map(exact, sought.unknowns), strict=True)
    return [f"{toy} at {written(time)}" for toy, time in times if time]


def _is_built_in(failed: Event, call: Event) -> bool:
    """Whether the goal is the inside of a relation of ours, which has its name and no line."""
    return failed.name == call.name and failed.line is None


def _in_words(obstacle: Obstacle) -> str:
    least = written(obstacle.least)
    if obstacle.kind == "rules":
        return "the rules allow no such plan, whatever the limit"
    if obstacle.kind == "total":
        return f"no such plan has that total. The least is {least}"
    if not obstacle.paths.wording.is_timed:
        least = f"a total of {least}"
    else:
        least += f" {plural('minute', obstacle.least)}"
    return f"any such plan takes {least} or more, against a limit of {written(obstacle.paths.most)}"

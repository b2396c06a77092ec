"""What a traced run shows: the proof of an answer, or how far each clause got."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from ..core.errors import CutOff
from ..core.goals import Call, equal
from ..core.terms import Bindings, Term, resolve
from ..kanren_adapter.closures import as_data, new_context
from ..kanren_adapter.foreign import is_foreign
from ..running import solutions
from .events import Event, Proof
from .sources import Sources
from .tracer import Frame, Tracer


class Failure(NamedTuple):
    event: Event  # a goal such as `eq`, a call that nothing inside explains, or a verdict
    within: tuple[Event, ...]  # the calls around it, outermost first
    alike: int = 1  # how many failures at the same place it stands for


class Outcome(NamedTuple):
    proofs: tuple[Proof, ...] | None  # of the first answer, if there is one
    failures: list[Failure]
    cut_off: CutOff | None = None
    conditions: Sequence[Call] = ()  # on which the answer depends
    bindings: Bindings = {}  # the values of the variables in the proofs


def outcome(goals: Iterable[Any], sources: Sources, most_events: int, kept: Term = ()) -> Outcome:
    """A proof needs no events, so a long run is recorded only once it is known to fail.

    A negation does not take the variables in `kept` for "any", nor those that have a name.
    """
    calls = list(map(as_data, goals))
    shown = sources.asked_for(calls)
    for recorded in most_events // 10, most_events:
        root, tracer = Event("call"), Tracer(sources=sources, recorded=recorded, explains=True)
        tracer.most_events = inf if recorded < most_events else most_events
        context = new_context()
        context.exhaustive = True  # a loop adds no first answer, so it can go as soon as it is seen
        worlds = solutions(*calls, shown=[shown, kept], context=context, frame=Frame(tracer, root))
        try:
            world = next(worlds, None)
        except CutOff as cut:
            return Outcome(None, failures(root, is_whole=False), cut)
        if world and world.notes.frame:
            waiting = sources.conditions(shown, world) if world.waiting else ()
            proofs, conditions = world.notes.frame.proofs, resolve(waiting, world.bindings)
            return Outcome(proofs, [], None, conditions, world.bindings)
        if tracer.events <= recorded:
            break
    return Outcome(None, failures(root))


def failures(root: Event, is_whole: bool = True) -> list[Failure]:
    """For each clause that could apply, the goal at which it got furthest."""
    found: dict[object, Failure] = {}
    todo: list[tuple[Event, tuple[Event, ...]]] = [(root, ())]
    while todo:
        event, within = todo.pop()
        causes = _causes(event) if event is root or event.kind == "call" else []
        if causes:
            inside = within if event is root else _shortened((*within, event))
            todo += [(cause, inside) for cause in reversed(causes)]
        elif event is not root and (is_whole or event.kind != "call" or _has(event, "fail")):
            if event.written_in:
                earlier = [call for call in within if call.number < event.written_in[0].number]
                within = _shortened((*earlier, *event.written_in))
            place: object = event.kind, event.name, event.line, within[-1].name if within else None
            if event.kind == "verdict":  # each search for plans has a reason of its own
                place = event
            kept = found.get(place, Failure(event, within, 0))
            if len(within) > len(kept.within):  # it got further, so it tells more
                kept = kept._replace(event=event, within=within)
            found[place] = kept._replace(alike=kept.alike + 1)
    return list(found.values())


def _shortened(calls: tuple[Event, ...]) -> tuple[Event, ...]:
    """Of a deep derivation, only the outermost and the innermost calls are kept."""
    return *calls[:4], *calls[4:][-16:]


def _causes(call: Event) -> list[Event]:
    """A search for paths has a verdict. If that is that a move was refused, the rules say more."""
    verdicts = [event for event in call.children if event.kind == "verdict"]
    if verdicts and not verdicts[0].progress:
        return verdicts
    return _furthest(call) or verdicts


def _furthest(call: Event) -> list[Event]:
    clauses: dict[Event, list[Event]] = {}
    todo = [(event, call, 0) for event in reversed(call.children)]
    moves: dict[Event, int] = {}
    while todo:
        event, clause, made = todo.pop()
        if event.kind in ("clause", "round", "visit"):
            inner = event if event.kind == "clause" else clause
            if event.kind == "visit":
                made += 1
            todo += [(child, inner, made) for child in reversed(event.children)]
        elif event.kind == "failed" or (event.kind == "call" and not _has(event, "answer")):
            clauses.setdefault(clause, []).append(event)
            moves[event] = made

    def reach(event: Event) -> tuple[int, int]:
        return moves[event], event.progress

    furthest = {clause: max(map(reach, events)) for clause, events in clauses.items()}
    past = furthest.get(call, (0, 0))  # a branch got beyond the clauses, so they are not to blame
    most_moves = max(moves.values(), default=0)
    kept = [
        (clause, event)
        for clause, events in clauses.items()
        for event in _without_repeats([e for e in events if reach(e) == furthest[clause]])
        if reach(event) >= past and moves[event] == most_moves
    ]
    # A clause that fails on an `eq` or a `nullo` before anything else did not apply.
    applied = [e for c, e in kept if c is call or not _is_match(e) or e.progress > c.progress]
    return applied or [event for _, event in kept]


def _is_match(failed: Event) -> bool:
    if failed.goal and is_foreign(failed.goal):
        return failed.name == "nullo"
    return failed.action is equal


def _without_repeats(events: list[Event]) -> list[Event]:
    """A goal that woke a constraint is recorded as failing too, just after the constraint."""
    pairs = zip([None, *events], events, strict=False)
    return [event for last, event in pairs if not (last and last.note == "woken" != event.note)]


def _has(call: Event, kind: str) -> bool:
    return any(child.kind == kind for child in call.children)

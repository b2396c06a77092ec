"""For each event of a trace, the one before it on its branch: how the search got there."""

from collections import defaultdict
from collections.abc import Mapping

from ...logic import Event, Printer, Term, unroll
from ...questions.trace import Trace, events

Moves = tuple[str, ...]


def forerunners(trace: Trace, spell: Printer) -> dict[Event, Event | None]:
    """Each event's forerunner, in time order.

    That of an answer is the event that produced it: its plan's arrival, or its entry in a table.
    """
    parents = dict(events(trace))
    numbered = {event.number: event for event in parents}
    before: dict[Event, Event | None] = {}
    arrivals: dict[Event | None, dict[Moves, Event]] = defaultdict(dict)  # of each call
    stored: dict[Event | None, dict[str, Event]] = defaultdict(dict)
    for _, event in sorted(numbered.items()):
        parent = parents[event]
        before[event] = numbered.get(event.after, parent)
        if event.kind == "arrived":
            call, moves = _way_to(event, parents, spell)
            arrivals[call].pop(moves, None)  # so that they stay in time order
            arrivals[call][moves] = event
        elif event.kind == "stored":
            stored[parent][spell(event.goal)] = event
        elif event.kind == "answer" and parent in stored:
            before[event] = stored[parent].get(spell(event.goal), before[event])
        elif event.kind in ("answer", "found") and parent in arrivals:
            arrival = _arrival(event, parent, arrivals[parent], spell)
            if arrival and arrival.number > event.after:
                before[event] = arrival
    return before


def _way_to(
    event: Event | None, parents: Mapping[Event, Event | None], spell: Printer
) -> tuple[Event | None, Moves]:
    """The call that began the search for plans, and the moves that led to this event."""
    moves: list[str] = []
    while event and event.kind in ("arrived", "visit", "round"):
        moves += map(spell, event.args[:-1])
        event = parents[event]
    return event, tuple(reversed(moves))


def _arrival(
    answer: Event, call: Event | None, arrivals: dict[Moves, Event], spell: Printer
) -> Event | None:
    """The event at which the search completed the plan that is in this answer."""

    def moves(plan: Term) -> Moves:
        return tuple(map(spell, unroll(plan, {})[0]))

    for plan in filter(None, map(moves, (*answer.args, *answer.scope.values()))):
        if plan in arrivals:
            return arrivals[plan]
    # A plan that only swaps toys of equal times is not searched for. It is copied from the latest
    # arrival, unless the call gave the first moves: that search runs ahead of its answers.
    is_open = call is not None and not any(map(moves, call.args))
    return next(reversed(arrivals.values())) if is_open else None

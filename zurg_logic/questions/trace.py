"""How does the search get there? A real run, recorded as a tree of events.

>>> from kanren import var
>>> from zurg_logic import ZURG, timeo
>>> print(trace(timeo(ZURG, "Rex", var("minutes"))).text(depth=1))
timeo(Rex, minutes) => timeo(Rex, 20)
1 answer. Work: 2 calls.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, product
from typing import Any, get_args

from ..bridge.puzzle import Puzzle
from ..display import views
from ..language.names import Names
from ..language.query import Query
from ..logic import (
    Budget,
    CutOff,
    Event,
    EventKind,
    Frame,
    Goal,
    Printer,
    Proof,
    Term,
    Tracer,
    as_data,
    resolve,
    solutions,
    table_cap,
)
from ..logic.trace.tracer import MAX_EVENTS, Order

LEAST_ROOM = 50  # for a Printer that abridges


@dataclass(repr=False)
class Trace:
    """`work` counts the events of each kind. `cut_off` says why the run stopped, if early."""

    answers: int = 0
    cut_off: str | None = None
    work: Counter[EventKind] = field(default_factory=Counter)
    work_to_first: Counter[EventKind] | None = None
    _root: Event = field(default_factory=lambda: Event("call"))
    _proofs: list[tuple[Proof, ...]] = field(default_factory=list)
    _names: dict[Term, str] = field(default_factory=dict)  # of variables
    _puzzles: dict[int, Any] = field(default_factory=dict)  # searched for paths, by id
    _texts: frozenset[str] = frozenset()  # that need no quotes, besides toys
    _is_whole: bool = False  # the search ran to its end

    def text(self, depth: int | None = None, only: Collection[str] = ()) -> str:
        """The calls down to a depth, by default what fits a screen, or only those to some names."""
        return views().trace_text(self, depth, only)

    def derivation(self, answer: int = 1) -> str:
        """Only the calls that prove one answer, counted from 1."""
        return views().derivation_text(self, answer)

    def __repr__(self) -> str:
        return self.text()


def trace(
    *goals: Goal,
    n: int = 0,
    order: str = "quickest",
    prune: bool = True,
    table: bool = True,
    timeout: float | None = None,
    steps: int | None = None,
) -> Trace:
    """Run the goals for n answers, or all for 0, and record what every named relation does.

    The order ("quickest", "depth" or "breadth") and pruning apply to searches for paths.
    """
    return _record(goals, (), n, order, prune, table, timeout, steps)


def trace_of_query(asked: Query, **options: Any) -> Trace:
    """It has the answers that the query has. The options are those of `trace`."""
    result = _record(asked.labelled_goals(), asked.kept, **options)
    result._texts = asked.words.texts
    return result


def _record(
    goals: Sequence[Any],
    kept: Term,
    n: int = 0,
    order: str = "quickest",
    prune: bool = True,
    table: bool = True,
    timeout: float | None = None,
    steps: int | None = None,
) -> Trace:
    known = Names("order", get_args(Order)).find(order.lower().removesuffix("-first"))
    result = Trace()
    tracer = Tracer(known, prune, table, table_cap() // 5, result.work)  # type: ignore[arg-type]
    tracer.is_shown = True
    result._names, result._puzzles = tracer.sources.names, tracer.puzzles
    shown = tracer.sources.asked_for([as_data(goal) for goal in goals])
    scope = {result._names[variable]: variable for variable in shown}
    worlds = solutions(*goals, shown=[shown, kept], frame=Frame(tracer, result._root, scope=scope))
    try:
        with Budget(timeout=timeout, steps=steps):
            for world in islice(worlds, n or None):
                result.answers += 1
                if result.work_to_first is None:
                    result.work_to_first = result.work.copy()
                found = Event("found", note=str(result.answers))
                frame = world.notes.frame
                assert frame
                if tracer.events < MAX_EVENTS or not result._proofs:
                    result._proofs.append(resolve(frame.proofs, world.bindings))
                    waiting = tracer.sources.conditions(shown, world)
                    found.args, found.scope = resolve((waiting, scope), world.bindings)
                    found.after = frame.last
                Frame(tracer, result._root).add(found)
        result._is_whole = not n or result.answers < n
    except (CutOff, KeyboardInterrupt) as cut:  # a loop is when the tree is needed most
        result.cut_off = str(cut) or "interrupted"
    return result


def events(trace: Trace) -> Iterator[tuple[Event, Event | None]]:
    """Every recorded event with its parent, in the order of the tree."""
    todo: list[tuple[Event, Event | None]] = [(e, None) for e in reversed(trace._root.children)]
    while todo:
        event, parent = todo.pop()
        yield event, parent
        todo += [(child, event) for child in reversed(event.children)]


def printer(trace: Trace, room: int | None = None) -> Printer:
    """A search that was cut off may have terms that grow for ever, so those are abridged."""
    if trace.cut_off and room is None:
        room = LEAST_ROOM
    puzzle = first_puzzle(trace)
    toys = puzzle.roster.position if puzzle else {}
    return Printer({**dict.fromkeys(trace._texts, len(toys)), **toys}, trace._names, room)


def first_puzzle(trace: Trace) -> Puzzle | None:
    """Of toys, if any relation was given one or any search was for one."""
    searched = (paths.puzzle for paths in trace._puzzles.values())
    given = (arg for event, _ in events(trace) for arg in event.args)
    return next((each for each in chain(given, searched) if isinstance(each, Puzzle)), None)


def relations_named(trace: Trace, typed: Iterable[str], others: Iterable[str]) -> list[str]:
    """The relations that were meant, of those in the trace and some others."""
    names = Names("relation", [*others, *(event.name for event, _ in events(trace) if event.name)])
    return list(map(names.find, typed))


def compare(run: Callable[..., Trace]) -> list[dict[str, Any]]:
    """A row for `run(order=..., prune=...)` in each order, with pruning and without."""
    rows = []
    for prune, order in product((True, False), get_args(Order)):
        result = run(order=order, prune=prune)
        if result.cut_off:
            raise CutOff(result.cut_off)
        first = result.work_to_first
        rows.append(
            {
                "order": order,
                "pruning": prune,
                "visits_to_first_answer": None if first is None else first["visit"],
                "visits": result.work["visit"],
                "pruned": result.work["pruned"],
                "calls": result.work["call"],
                "table_hits": result.work["table"],
                "answers": result.answers,
            }
        )
    return rows

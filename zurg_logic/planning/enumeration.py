"""Every path from a place: quickest first, or in a blind order to compare with in a trace."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from ..logic import Bound, EventKind, Frame, Number, Term, check_table, written
from .shortest_path import quickest
from .step_table import Edge, Path, Place, StepTable


@dataclass(slots=True)
class _Visit:
    place: Place
    spent: Number
    frame: Frame | None
    edges: Iterator[Edge]
    found_before: int
    later: Bound = inf  # the least total of a path from here that a later round will list


def quickest_first(
    table: StepTable, start: Place, already: Number, limit: Bound, frame: Frame | None = None
) -> Iterator[Path]:
    """Every path within the limit, in rounds: each lists the paths of one total, depth first.

    Only the current path is held. What the rounds learn is kept for each (place, time spent),
    so memory grows with the table and not with the number of paths.
    """
    due: dict[tuple[Place, Number], Bound] = {}  # no path not yet listed totals less
    fruitful: dict[tuple[Place, Number], Bound] = {}  # the last round that found a path through it
    learned: dict[Place, Bound] = {}  # a better bound, from dead ends
    on_path: Counter[Place] = Counter()
    prunes = not frame or frame.tracer.prune
    found, total = 0, already + table.bound(start, frame)
    if frame and total > limit:
        record_pruned(frame, None, start, already, total - already, limit)
    while total <= limit and total < inf:
        inside = frame and frame.record("round", note=f"plans that take {written(total)}")
        root = _Visit(start, already, inside, iter([Edge(None, 0, start)]), found)
        visits, moves = [root], list[Term]()  # the root only leads in, by a move that is none
        while visits:
            here = visits[-1]
            edge = next(here.edges, None)
            if edge is None:
                visits.pop()
                if visits:
                    moves.pop()
                    on_path[here.place] -= 1
                    key = here.place, here.spent
                    due[key] = here.later
                    visits[-1].later = min(visits[-1].later, here.later)
                    if found > here.found_before:
                        fruitful[key] = total
                    elif key not in fruitful and prunes:
                        learned[here.place] = here.later - here.spent
                continue
            move, cost, to = edge
            then = here.spent + cost
            if prunes and on_path.get(to):  # or it would go round the cycle to use up a gap
                quickest(table, to, limit - then)
            ahead = max(table.bound(to, frame), learned.get(to, 0))
            least = max(then + ahead, due.get((to, then), 0))
            last_move = [] if here is root else [move]
            if least > total and fruitful.get((to, then)) != total:
                here.later = min(here.later, least)
                if frame and least > limit and (to, then) not in fruitful:
                    record_pruned(here.frame, move, to, then, least - then, limit)
            elif not table.is_goal(to):
                check_table(table.size + len(due))
                inner = record_visit(here.frame, "visit", last_move, to, then)
                visits.append(_Visit(to, then, inner, iter(table.edges(to, inner)), found))
                moves.append(move)
                on_path[to] += 1
            elif then == total:
                found += 1
                record_visit(here.frame, "arrived", last_move, to, then)
                yield Path((*moves[1:], *last_move), then)
        total = root.later


def blind(
    table: StepTable, start: Place, already: Number, limit: Bound, frame: Frame
) -> Iterator[Path]:
    """Every path within the limit, depth first or breadth first, for comparison in a trace."""
    depth_first = frame.tracer.order == "depth"
    agenda: deque[tuple[Place, Path, Frame | None]] = deque([(start, Path((), already), frame)])
    while agenda:
        check_table(table.size + len(agenda))
        place, path, parent = agenda.pop() if depth_first else agenda.popleft()
        if table.is_goal(place):
            record_visit(parent, "arrived", path.moves[-1:], place, path.total)
            yield path
            continue
        here = record_visit(parent, "visit", path.moves[-1:], place, path.total)
        longer = []
        for move, cost, to in table.edges(place, here):
            spent, ahead = path.total + cost, table.bound(to, here)
            if spent + ahead <= limit:
                longer.append((to, Path((*path.moves, move), spent), here))
            else:
                record_pruned(here, move, to, spent, ahead, limit)
        agenda += reversed(longer) if depth_first else longer


def capped(table: StepTable, paths: Iterator[Path]) -> Iterator[Path]:
    """Paths that go round a cycle never run out, so their moves count towards the cap."""
    moves = 0
    for path in paths:
        places = [table.start, *(edge.to for edge in table.edges_along(path.moves))]
        if len(set(places)) < len(places):
            moves += len(path.moves)
            check_table(moves)
        yield path


def record_visit(
    frame: Frame | None, kind: EventKind, last_move: Sequence[Term], place: Place, spent: Number
) -> Frame | None:
    return frame and frame.record(kind, "", *last_move, place.state, note=f"{written(spent)} spent")


def record_pruned(
    frame: Frame | None, move: Term, to: Place, spent: Number, ahead: Bound, limit: Bound
) -> None:
    if frame:
        more = f" + at least {written(ahead)} = {written(spent + ahead)}" if ahead else ""
        note = f"{written(spent)} spent{more}, over {written(limit)}"
        args = [to.state] if move is None else [move, to.state]
        event = frame.record("pruned", "", *args, note="a dead end" if ahead == inf else note).event
        event.least, event.limit = spent + ahead if ahead < inf else 0, limit

"""Finding paths in a graph: the quickest one, or all of them in some order."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from . import deep
from .budget import check_table, tick
from .graph import Graph, Path, Place
from .numbers import Bound, Number, written
from .terms import Term
from .tracing import Frame, Kind


def quickest(graph: Graph, start: Place, limit: Bound) -> Path | None:
    """One quickest path, by A*. It ends on any finite graph. What it learns raises the bound."""
    if known := graph.shortcut(start):
        start.bound = known.total
        return known if known.total <= limit else None
    least: dict[Place, Number] = {start: 0}
    came_from: dict[Place, tuple[Place, Term]] = {}
    age = count()
    # Among equally promising places, the one furthest along comes first.
    heap: list[tuple[Bound, Number, int, Place]] = [(graph.bound(start), 0, next(age), start)]
    while heap:
        tick()
        estimate, negated, _, place = heappop(heap)
        if estimate == inf:
            break
        start.bound = max(graph.bound(start), estimate)
        if estimate > limit:
            return None
        if (spent := -negated) > least[place]:
            continue
        if graph.is_goal(place):
            moves = []
            while place is not start:
                place, move = came_from[place]
                moves.append(move)
            return Path(tuple(reversed(moves)), spent)
        for move, cost, to in graph.edges(place):
            if (then := spent + cost) < least.get(to, inf):
                least[to], came_from[to] = then, (place, move)
                heappush(heap, (then + graph.bound(to), -then, next(age), to))
    for place in least:
        place.bound = inf  # all that can be reached from here has been tried
    return None


def probe(graph: Graph, place: Place, left: Bound) -> None:
    """Make a place's bound exact, so that no search goes round a cycle to use up a gap in it."""
    if not place.is_probed and graph.bound(place) <= left:
        place.is_probed = quickest(graph, place, left) is not None or place.bound == inf


def quickest_first(
    graph: Graph, start: Place, already: Number, limit: Bound, frame: Frame | None = None
) -> Iterator[Path]:
    """Every path within the limit, in rounds: each lists the paths of one total, depth first.

    Only the current path is held. What the rounds learn is kept for each (place, time spent),
    so memory grows with the table and not with the number of paths.
    """
    due: dict[tuple[Place, Number], Bound] = {}  # no path not yet listed totals less
    fruitful: dict[tuple[Place, Number], Bound] = {}  # the last round that found a path through it
    learned: dict[Place, Bound] = {}  # a better bound, from dead ends
    moves: list[Term] = []
    on_path: Counter[Place] = Counter()
    prunes = not frame or frame.tracer.prune
    found = 0

    def visit(place: Place, spent: Number, frame: Frame | None) -> deep.Deep[Bound]:
        """List this round's paths from here, and return the least total that a later one has."""
        nonlocal found
        check_table(graph.size + len(due))
        if graph.is_goal(place):
            if spent == total:
                found += 1
                record_visit(frame, "arrived", moves[-1:], place, spent)
                yield Path(tuple(moves), spent)
            return inf
        on_path[place] += 1
        frame = record_visit(frame, "visit", moves[-1:], place, spent)
        found_before = found
        later: Bound = inf
        for move, cost, to in graph.edges(place, frame):
            then = spent + cost
            if prunes and on_path.get(to):
                probe(graph, to, limit - then)
            ahead = max(graph.bound(to, frame), learned.get(to, 0))
            least = max(then + ahead, due.get((to, then), 0))
            if least <= total or fruitful.get((to, then)) == total:
                moves.append(move)
                least = yield visit(to, then, frame)
                moves.pop()
            elif frame and least > limit and (to, then) not in fruitful:
                record_pruned(frame, move, to, then, least - then, limit)
            later = min(later, least)
        on_path[place] -= 1
        due[place, spent] = later
        if found > found_before:
            fruitful[place, spent] = total
        elif (place, spent) not in fruitful and prunes:
            learned[place] = later - spent
        return later

    total = already + graph.bound(start, frame)
    if frame and total > limit:
        record_pruned(frame, None, start, already, total - already, limit)
    while total <= limit and total < inf:
        inside = frame and frame.record("round", note=f"plans that take {written(total)}")
        total = yield from deep.stream(visit(start, already, inside))


def blind(
    graph: Graph, start: Place, already: Number, limit: Bound, frame: Frame
) -> Iterator[Path]:
    """Every path within the limit, depth first or breadth first, for comparison in a trace."""
    depth_first = frame.tracer.order == "depth"
    agenda: deque[tuple[Place, Path, Frame | None]] = deque([(start, Path((), already), frame)])
    while agenda:
        check_table(graph.size + len(agenda))
        place, path, parent = agenda.pop() if depth_first else agenda.popleft()
        if graph.is_goal(place):
            record_visit(parent, "arrived", path.moves[-1:], place, path.total)
            yield path
            continue
        here = record_visit(parent, "visit", path.moves[-1:], place, path.total)
        longer = []
        for move, cost, to in graph.edges(place, here):
            spent, ahead = path.total + cost, graph.bound(to, here)
            if spent + ahead <= limit:
                longer.append((to, Path((*path.moves, move), spent), here))
            else:
                record_pruned(here, move, to, spent, ahead, limit)
        agenda += reversed(longer) if depth_first else longer


def record_visit(
    frame: Frame | None, kind: Kind, last_move: Sequence[Term], place: Place, spent: Number
) -> Frame | None:
    return frame and frame.record(kind, "", *last_move, place.state, note=f"{written(spent)} spent")


def record_pruned(
    frame: Frame | None, move: Term, to: Place, spent: Number, ahead: Bound, limit: Bound
) -> None:
    if frame:
        more = f"at least {written(ahead)} more, " if ahead else ""
        note = f"{written(spent)} spent, {more}limit {written(limit)}"
        args = [to.state] if move is None else [move, to.state]
        frame.record("pruned", "", *args, note="a dead end" if ahead == inf else note)

"""Paths as a goal: completing a partly known plan, and relating it to its total."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from math import inf

from . import deep
from .arithmetic import leo, pluso
from .budget import tick
from .goals import lall
from .graph import Edge, Graph, Path, Place
from .numbers import Bound, Number, exact
from .running import solutions
from .searching import blind, probe, quickest_first, record_pruned, record_visit
from .store import STORE, Range, decide, settle, unify
from .terms import Fresh, Goal, Seq, Subst, Term, as_list, frozen, is_var, resolve, unroll, walk
from .totals import UNSEEN, representatives
from .tracing import FRAME, Event, Frame, Tracer

Proofs = dict[tuple[Place, Hashable], tuple[tuple[Event, ...], Place]]  # and where a step leads


def complete(
    graph: Graph, start: Term, first: list[Term], is_open: bool, limit: Bound, frame: Frame | None
) -> Iterator[Path]:
    """The paths that begin with moves like `first`, and go on after them only if `is_open`."""
    asked: dict[tuple[Place, int], list[Edge]] = {}
    moves: list[Term] = []

    def follow(place: Place, spent: Number, frame: Frame | None) -> deep.Deep[None]:
        tick()
        n = len(moves)
        if n == len(first) and is_open:
            for rest in _onward(graph, place, spent, limit, frame):
                yield Path((*moves, *rest.moves), rest.total)
        elif graph.is_goal(place):
            if n == len(first):
                record_visit(frame, "arrived", moves[-1:], place, spent)
                yield Path(tuple(moves), spent)
        elif n < len(first):
            frame = record_visit(frame, "visit", moves[-1:], place, spent)
            if (place, n) not in asked:
                asked[place, n] = list(graph.ask(graph.step, place, first[n], frame))
            choices = asked[place, n]
            for move, cost, to in choices:
                # With no choice to make, a bound would only cost time.
                ahead = graph.bound(to, frame) if len(choices) > 1 else 0
                if spent + cost + ahead > limit:
                    record_pruned(frame, move, to, spent + cost, ahead, limit)
                    continue
                moves.append(move)
                yield follow(to, spent + cost, frame)
                moves.pop()

    return deep.stream(follow(graph.place(start), 0, frame))


def _onward(
    graph: Graph, place: Place, spent: Number, limit: Bound, frame: Frame | None
) -> Iterator[Path]:
    known = None if frame else graph.shortcut(place)
    if known:
        if spent + known.total > limit:
            return
        yield Path(known.moves, spent + known.total)
    elif not frame:
        probe(graph, place, limit - spent)  # so that the first round finds a path
    if frame and frame.tracer.order != "quickest":
        paths = blind(graph, place, spent, limit, frame)
    else:
        paths = quickest_first(graph, place, spent, limit, frame)
    for moves, total in paths:
        for mirror in graph.mirrors(place.state, moves):
            tick()
            if not known or mirror != known.moves:
                yield Path(mirror, total)


def match(
    graph: Graph, start: Term, limit: Bound, plan: Term, total: Term, state: Subst
) -> Iterator[Subst]:
    """The states in which the plan is a path within the limit, and `total` is its cost.

    The table prices an unknown cost at the least it can be, so it misses no path.
    Constraints then decide for which values each path really fits.
    """
    if (s := settle(state)) is None:
        return
    plan = as_list(plan)
    first, tail = unroll(resolve(plan, s), {})
    total = walk(total, s)
    most = s[STORE].ranges.get(total, Range()).high if is_var(total) else exact(total)
    if most is None or not (is_var(tail) or isinstance(tail, list | tuple)):
        return
    frame = s.get(FRAME)
    proofs: Proofs = {}
    totalled: dict[Hashable, list[Subst]] = {}  # the same moves in any order have one total
    paths = complete(graph, start, first, is_var(tail), min(limit, most), frame)
    if is_var(plan) and plan in (unseen := s.get(UNSEEN, ())):
        any_total = is_var(total) and total in unseen
        paths = _enough(graph, start, min(limit, most), paths, any_total)
    for moves, least in paths:
        unknown = [price for price in map(graph.price, moves) if price and not price.known]
        fixed = least - sum(price.cost for price in unknown)
        if not unknown:
            states = list(decide(unify(s, [(total, exact(least))])))
        elif (key := (fixed, frozenset(Counter(map(frozen, unknown)).items()))) in totalled:
            states = totalled[key]
        else:
            goal = _totalo(graph, fixed, [price.move for price in unknown], total, limit)
            states = totalled[key] = list(goal(s))
        for after in states:
            if frame:
                after = after | {FRAME: frame.proved(*_proofs(graph, start, moves, proofs))}
            yield from decide(unify(after, [(plan, Seq(moves))]))


def _enough(
    graph: Graph, start: Term, limit: Bound, paths: Iterator[Path], any_total: bool
) -> Iterator[Path]:
    """As many of the paths as it takes to tell what is possible."""
    for quickest in islice(paths, 1):
        yield quickest
        is_known = all(price and price.known for price in map(graph.price, quickest.moves))
        if not (any_total and (is_known or limit == inf)):
            yield from representatives(graph, graph.place(start), limit, any_total)


def _totalo(graph: Graph, fixed: Number, moves: list[Term], total: Term, limit: Bound) -> Goal:
    assert graph.cost
    goals = [leo(total, limit)] if limit < inf else []
    so_far: Term = fixed
    for n, move in enumerate(moves, 1):
        cost, longer = Fresh(), total if n == len(moves) else Fresh()
        goals += graph.cost(move, cost), pluso(so_far, cost, longer)
        so_far = longer
    return lall(*goals)


def _proofs(graph: Graph, start: Term, moves: tuple[Term, ...], known: Proofs) -> Iterator[Event]:
    """The derivation of each step. The table keeps none, so the relations are asked again."""
    place = graph.place(start)
    for move in moves:
        if (key := (place, graph.key(move))) not in known:
            after = Fresh()
            goals = [graph.step(place.state, move, after)]
            goals += [graph.cost(move, Fresh())] if graph.cost else []
            s = next(solutions(*goals, frame=Frame(Tracer(), Event("call"))))
            known[key] = s[FRAME].proofs, graph.place(resolve(after, s))
        proofs, place = known[key]
        yield from proofs

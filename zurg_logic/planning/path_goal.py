"""Paths as a goal: relating a partly known plan to its total, by way of the table."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from math import inf

from ..logic import (
    Bound,
    Call,
    Event,
    Frame,
    Fresh,
    Proof,
    Seq,
    Stream,
    Term,
    Tracer,
    World,
    as_list,
    equal,
    exact,
    fresh,
    is_var,
    lall,
    leo,
    resolve,
    solutions,
    sumo,
    unroll,
    walk,
)
from .hints import Moves
from .plans import moment_relation, plan_relation
from .prefix_search import paths_like
from .representatives import Profile, representatives
from .rules import Rules
from .step_table import Edge, Path, StepTable, range_of


class Ignored(Fresh):
    """A variable whose value nothing will look at. As a plan, it need not be every plan."""

    __slots__ = ()


def each_path(world: World, table: StepTable, limit: Bound, plan: Term, total: Term) -> Stream:
    """A goal for each path within the limit that the plan can be.

    The table prices an unknown cost at the least it can be, so it misses no path.
    Constraints then decide for which values each path really fits.
    """
    plan, total = as_list(walk(plan, world.bindings)), walk(total, world.bindings)
    frame, mark = world.notes.frame, world.trail
    if frame and not frame.tracer.table:
        if limit >= 0:
            yield plan_relation(table.rules, limit)(table.rules.start, 0, plan, total)
        return
    first, tail = unroll(resolve(plan, world.bindings), {})
    least, most = range_of(total, world)
    if least > most or not (is_var(tail) or isinstance(tail, list | tuple)):
        return
    paths = paths_like(table, first, is_var(tail), min(limit, most), frame)
    if type(plan) is Ignored and (table.hints or not table.rules.unknowns):
        paths = _enough(table, min(limit, most), paths, any_total=type(total) is Ignored)
    proofs: dict[Hashable, tuple[Proof, ...]] = {}
    for path in paths:
        if frame:
            world.note(frame=frame.proved(*_proofs(table, path.moves, frame.tracer, proofs)))
        yield lall(_totalo(table, path, total, limit), _quiet_eq(plan, Seq(path.moves)))
        world.go_to(mark)


def each_moment(
    world: World, rules: Rules, limit: Callable[[], Bound], plan: Term, moment: Term
) -> Stream:
    plan = as_list(walk(plan, world.bindings))
    is_open = is_var(unroll(plan, world.bindings)[1])  # then only the limit ends the search
    memo, key = world.context.memo, (rules, limit() if is_open else inf)
    if key not in memo:
        memo[key] = moment_relation(*key)
    yield memo[key](rules.start, 0, 0, plan, *moment)


def _enough(
    table: StepTable, limit: Bound, paths: Iterator[Path], any_total: bool
) -> Iterator[Path]:
    """As many of the paths as it takes to tell what is possible."""

    @cache
    def in_each_case(move: Term) -> Profile:
        assert table.hints
        return table.hints.profile(move, limit)

    def profile(edge: Edge) -> Profile:
        return in_each_case(edge.move) if table.hints else (edge.cost,)

    quickest = next(paths, None)
    if quickest is None:
        return
    yield quickest
    is_known = all(price and price.known for price in map(table.price, quickest.moves))
    if not (any_total and (is_known or limit == inf)):
        yield from representatives(table, limit, any_total, profile)


def _totalo(table: StepTable, path: Path, total: Term, limit: Bound) -> Call:
    rules = table.rules
    if not rules.unknowns:
        return _quiet_eq(total, exact(path.total))
    if not table.hints:  # any rule may depend on the unknowns, so ask them all again
        return lall(plan_relation(rules, limit)(rules.start, 0, path.moves, total))
    unknown = [price for price in map(table.price, path.moves) if price and not price.known]
    costs, fixed = fresh(len(unknown)), path.total - sum(price.cost for price in unknown)
    goals = [rules.costo(price.move, cost) for price, cost in zip(unknown, costs, strict=True)]
    goals.append(sumo([fixed, *costs], total))
    if limit < inf:
        goals.append(leo(total, limit))
    return lall(*goals)


def _quiet_eq(a: Term, b: Term) -> Call:
    """With no name, a trace leaves it out."""
    return Call(equal, (a, b))


def _proofs(
    table: StepTable, moves: Moves, like: Tracer, known: dict[Hashable, tuple[Proof, ...]]
) -> Iterator[Proof]:
    """The derivation of each step. The table keeps none, so the rules are asked again."""
    place = table.start
    for move, edge in zip(moves, table.edges_along(moves), strict=True):
        key = place, table.key(move)
        if key not in known:
            goals = table.rules.stepo(place.state, move, Fresh()), table.rules.costo(move, Fresh())
            frame = Frame(Tracer(sources=like.sources), Event("call"))
            world = next(solutions(*goals, frame=frame))
            known[key] = resolve(world.notes.frame.proofs, world.bindings)
        yield from known[key]
        place = edge.to

"""Constraints wait in the store, and wake when their variables change.

The store is three dicts of the world:
- `domains`: for each unbound variable that must be a number, the numbers that it may be.
- `waiting`: the constraints that are not yet met.
- `watchers`: for each variable, the constraints to wake, as a linked list.

After each action, `propagate` reads the trail to see what has changed.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Any

from ..core.errors import Inconsistent, Outgrown
from ..core.goals import Call, Todo, before
from ..core.numbers import Bound, exact
from ..core.terms import ATOMS, Term, is_var, variables, walk
from ..core.unify import bind, unify
from ..core.world import ABSENT, Mark, World
from ..search.budget import tick
from .domains import ANY_NUMBER, Domain, MetText, domain_of, intersection
from .text_warning import warn_about_text

Difference = tuple[Term, Term, Bound, bool]  # u - v <= cap, and whether it is strictly less

_MOST_REVISIONS = 2_000  # after one action
_MORE_REVISIONS = 10  # for each constraint that waits
_FIRST_CYCLE_CHECK = 128  # revisions. The gap doubles after each check


@dataclass(frozen=True, eq=False)
class Propagator:
    """A kind of constraint. It is also the action that adds one to the store.

    revise(world, *args) draws what follows from the constraint. It returns True if that is met,
        False if it must wait, or a goal to run in its place. It raises Inconsistent if it fails.
    differences(world, *args) yields the differences between its numbers that it implies.
    last_resort(world, call, ending) is asked when nothing else is left to run. It returns a goal
        to run in the constraint's place, or None.
    is_false(world, call, ending) is a slow check, made if the constraint still waits at the end.
    is_negation: it says nothing of its variables, where other constraints say that they exist.
    is_arithmetic: it computes its last argument, which a fraction among the others may make one.
    gives_fractions: its result need not be whole, even if the other numbers are.
    is_opaque: it runs Python once its arguments are known, and until then says nothing of them.
    """

    name: str
    revise: Callable[..., bool | Call]
    differences: Callable[..., Iterable[Difference]] | None = None
    last_resort: Callable[..., Call | None] | None = None
    is_false: Callable[..., bool] | None = None
    is_negation: bool = False
    is_arithmetic: bool = False
    gives_fractions: bool = False
    is_opaque: bool = False

    @property
    def takes_numbers(self) -> bool:
        return self.is_arithmetic or self.differences is not None

    def of(self, *args: Term) -> Call:
        return Call(self, args, self.name)

    def reject(self, args: tuple[Term, ...], world: World) -> None:
        """Tell a trace that the goal which ran in this constraint's place has failed."""
        if world.context.tracer:
            world.context.tracer.reject(world, self.of(*args))

    def __call__(self, world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
        try:
            while True:
                size = len(world.bindings)
                outcome = self.revise(world, *args)
                if outcome or len(world.bindings) == size:  # nothing watches for what it binds yet
                    break
        except Inconsistent as error:
            if type(error) is MetText and self.takes_numbers:
                warn_about_text(self.name, args, world)
            return None
        if outcome is False:
            wait(self, args, world)
        return before(outcome, rest, depth, world) if isinstance(outcome, Call) else rest


@dataclass(eq=False, slots=True)
class Constraint:
    propagator: Propagator
    args: tuple[Term, ...]
    age: int = field(default_factory=count().__next__)

    @property
    def goal(self) -> Call:
        return self.propagator.of(*self.args)


def wait(propagator: Propagator, args: tuple[Term, ...], world: World) -> None:
    constraint = Constraint(propagator, args)
    world.propagate = propagate
    world.put(world.waiting, constraint, None)
    _watch(variables(args, world.bindings), (constraint,), world)


def narrow(
    term: Term,
    world: World,
    low: Bound = -inf,
    high: Bound = inf,
    whole: bool = False,
    excluded: Iterable[Bound] = (),
) -> None:
    """The term is a number in this domain as well as in its own."""
    term = walk(term, world.bindings)
    old = domain_of(term, world)
    new = intersection(old, low, high, whole, excluded)
    if not is_var(term):
        return
    if new.low == new.high:
        bind(term, exact(new.low), world)
    elif new != old or term not in world.domains:
        world.propagate = propagate
        world.put(world.domains, term, new)


def equate(u: Term, v: Term, world: World) -> None:
    if not unify(u, v, world):
        raise Inconsistent


def propagate(
    world: World, since: Mark, todo: Todo, awake: Iterable[Constraint] = ()
) -> Todo | None:
    """Revise what the changes since the mark affect, until nothing changes. None if that fails.

    Domains can narrow one another for ever. Past a limit it stalls: only bindings wake anything.
    """
    queue = dict.fromkeys(awake)
    replacements: dict[int, Call] = {}  # by the age of their constraints
    revisions, next_cycle_check, stalled = 0, _FIRST_CYCLE_CHECK, False
    constraint = None
    try:
        while True:
            while since is not world.trail:
                changes, since = _changes(world, since), world.trail
                for variable, is_bound in changes:
                    if is_bound or not stalled:
                        _wake(variable, is_bound, world, queue)
            if not queue:
                break
            for constraint in list(queue):
                if constraint in world.waiting:
                    revisions += 1
                    outcome = constraint.propagator.revise(world, *constraint.args)
                    if outcome:
                        world.put(world.waiting, constraint, ABSENT)
                    if isinstance(outcome, Call):
                        replacements[constraint.age] = outcome
            queue.clear()
            if revisions > next_cycle_check:
                tick(next_cycle_check)
                next_cycle_check *= 2
                reject_cycles(world)
            if not stalled and revisions > _MOST_REVISIONS + _MORE_REVISIONS * len(world.waiting):
                stalled = True
                world.note(stalled=True)
    except Inconsistent as error:
        if type(error) is MetText and constraint and constraint.propagator.takes_numbers:
            warn_about_text(constraint.propagator.name, constraint.args, world)
        if world.context.tracer and error.args:
            world.context.tracer.reject(world, error.args[0])
        elif world.context.tracer and constraint:
            world.context.tracer.reject(world, constraint.goal)
        return None
    for age in sorted(replacements, reverse=True):  # so that they run as they were written
        todo = before(replacements[age], todo, todo[3], world)
    return todo


def unstall(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """An action that narrows again, now that more is known, and gives up if it still has no end."""
    if not world.notes.stalled:
        return rest
    world.note(stalled=False)
    todo = propagate(world, world.trail, rest, world.waiting)
    if todo and world.notes.stalled:
        raise Outgrown("the constraints keep narrowing one another in a cycle")
    return todo


def reject_cycles(world: World) -> None:
    """Fail on a cycle such as x < y < x, which narrowing would wear down one unit at a time.

    Each constraint caps some differences u - v. Bellman-Ford looks for a loop of caps that sums
    to less than zero, or to zero with a strict one among them.
    """
    caps: list[Difference] = []
    for constraint in world.waiting:
        if differences := constraint.propagator.differences:
            args = [walk(arg, world.bindings) for arg in constraint.args]
            caps += differences(world, *args)
    caps = [(u, v, cap, strict) for u, v, cap, strict in caps if cap < inf and _are_vars(u, v)]
    reach: dict[Term, tuple[Bound, int]] = {x: (0, 0) for u, v, *_ in caps for x in (u, v)}
    for _ in range(len(reach) + 1):
        earlier = reach.copy()
        for u, v, cap, strict in caps:
            reach[u] = min(reach[u], (reach[v][0] + cap, reach[v][1] - strict))
        if reach == earlier:
            return
        caps.reverse()  # a chain then settles in two rounds, whichever way it was written
    raise Inconsistent


def watching(variable: Term, world: World) -> Iterator[Constraint]:
    """The constraints that wait on an unbound variable."""
    watchers = world.watchers.get(variable)
    while watchers:
        constraint, watchers = watchers
        if constraint in world.waiting:
            yield constraint


def _are_vars(u: Term, v: Term) -> bool:
    return is_var(u) and is_var(v)


def _changes(world: World, since: Mark) -> list[tuple[Term, bool]]:
    """Oldest first, the variables that were bound (True), or whose domain was narrowed."""
    changes, change = [], world.trail
    while change[1] > since[1]:
        change, _, table, variable, _, new = change
        if table is world.bindings or (table is world.domains and new is not ABSENT):
            changes.append((variable, table is world.bindings))
    return changes[::-1]


def _wake(variable: Term, is_bound: bool, world: World, queue: dict[Constraint, None]) -> None:
    """Queue its watchers. If it was bound, its value takes over its watchers and its domain."""
    if variable in world.watchers:
        woken = dict.fromkeys(watching(variable, world))
        queue.update(woken)
        if is_bound and woken and type(world.bindings[variable]) not in ATOMS:
            _watch(variables(variable, world.bindings), woken, world)
    if is_bound and variable in world.domains:
        domain = world.domains[variable]
        world.put(world.domains, variable, ABSENT)
        try:
            narrow(variable, world, *domain)
        except Inconsistent as error:
            if type(error) is MetText:
                _warn_for(variable, domain, world)
            raise Inconsistent(IN_DOMAIN.of(variable, *domain)) from None


def _warn_for(variable: Term, domain: Domain, world: World) -> None:
    """It had to be a number, and is text. If only `numbero` said so, that is a fair test."""
    sources = [each for each in watching(variable, world) if each.propagator.takes_numbers]
    for constraint in sources:
        warn_about_text(constraint.propagator.name, constraint.args, world)
    if not sources and domain != ANY_NUMBER:  # a comparison that was met by narrowing it
        warn_about_text("arithmetic", [variable], world)


def _watch(unknowns: list[Term], constraints: Iterable[Constraint], world: World) -> None:
    for variable in unknowns:
        watchers = world.watchers.get(variable)
        for constraint in constraints:
            watchers = constraint, watchers
        world.put(world.watchers, variable, watchers)


def _revise_in_domain(world: World, x: Term, low: Term, high: Term, *more: Any) -> bool:
    narrow(x, world, walk(low, world.bindings), walk(high, world.bindings), *more)
    return True


IN_DOMAIN = Propagator("range", _revise_in_domain)  # of x, and the fields of its Domain

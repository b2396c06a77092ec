"""The constraint store: goals that wait, and wake when their variables change.

The store is one entry inside kanren's substitution and is never changed in place, so branches
cannot disturb each other. A new constraint is also appended to the substitution, as a key.
A stock `Relation` puts an older store back; `settle` then replays all that it has not seen.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import ceil, floor, inf
from typing import Any, NamedTuple

from unification.core import _unify, stream_eval
from unification.core import unify as kanren_unify

from .budget import tick
from .errors import CutOff, InputError
from .groups import Equation
from .numbers import Bound, exact
from .terms import Compound, Goal, Subst, Term, is_var, variables, walk
from .unify import extend, unifiers

STORE = object()
_MAX_REVISIONS = 50_000
_AUDIT_EVERY = 200  # revisions


class Range(NamedTuple):
    """The numbers from `low` to `high`, both included, or only the whole ones among them."""

    low: Bound = -inf
    high: Bound = inf
    whole: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Constraint:
    """A waiting goal. `revise(solver, *args)` draws what follows and says if the goal is met."""

    name: str
    revise: Callable[..., bool]
    args: tuple[Term, ...]


@dataclass(frozen=True)
class Postponed:
    """A `revise` that leaves a relation for `decide` to run, once its last argument is bound."""

    relation: Callable[..., Goal]

    def __call__(self, *_: Term) -> bool:
        return False


class Store(NamedTuple):
    seen: int  # how many entries of the substitution the fields below account for
    ranges: dict[Term, Range]  # of the unbound variables that must be numbers
    waiting: dict[Constraint, None]  # in the order posted
    watchers: dict[Term, tuple[Constraint, ...]]  # whom to wake for each variable
    tables: dict[Any, Any]  # the one mutable part: shared by all branches of a run


class Conflict(Exception):
    """The constraints cannot all hold."""


class Solver:
    """A working copy of a state, in which constraints are revised until nothing changes."""

    def __init__(self, s: Subst) -> None:
        store: Store = s[STORE]
        self.s, self.seen = s.copy(), store.seen
        self.ranges, self.waiting = store.ranges.copy(), store.waiting.copy()
        self.watchers = store.watchers.copy()
        self.awake: deque[Constraint] = deque()
        self.revisions = 0
        # A check of all constraints together: run at the end, and now and then until then.
        self.audit: Callable[[Solver], None] | None = None

    def range(self, term: Term) -> Range:
        term = walk(term, self.s)
        if is_var(term):
            return self.ranges.get(term, Range())
        if (number := exact(term)) is None:
            if isinstance(term, float):
                raise InputError(
                    f"arithmetic needs finite numbers, not {term}: leave the bound out"
                )
            raise Conflict
        return Range(number, number, type(number) is int)

    def narrow(self, term: Term, low: Bound = -inf, high: Bound = inf, whole: bool = False) -> None:
        term = walk(term, self.s)
        old = self.range(term)
        low, high, whole = max(low, old.low), min(high, old.high), whole or old.whole
        if whole:
            low, high = low if low == -inf else ceil(low), high if high == inf else floor(high)
        if low > high:
            raise Conflict
        if is_var(term) and self.ranges.get(term) != (low, high, whole):
            self.ranges[term] = Range(low, high, whole)
            self.awake += self.watchers.get(term, ())
            if low == high:
                self.s[term] = exact(low)

    def equate(self, u: Term, v: Term) -> None:
        if (s := _extended(self.s, [(u, v)])) is None:
            raise Conflict
        self.s = s

    def settled(self) -> Subst:
        while self._notice_entries() or self.awake:
            if self.awake and (constraint := self.awake.popleft()) in self.waiting:
                self._revise(constraint)
        if self.audit:
            self.audit(self)
        tables = self.s[STORE].tables
        self.s[STORE] = Store(self.seen, self.ranges, self.waiting, self.watchers, tables)
        return self.s

    def _notice_entries(self) -> bool:
        entries = list(islice(reversed(self.s), len(self.s) - self.seen))
        self.seen = len(self.s)
        for key in reversed(entries):
            if type(key) is Constraint:
                self.waiting[key] = None
                self.awake.append(key)
            self.awake += self.watchers.pop(key, ())
            if key in self.ranges:
                self.narrow(key, *self.ranges.pop(key))
        return bool(entries)

    def _revise(self, constraint: Constraint) -> None:
        tick()
        self.revisions += 1
        if self.revisions > _MAX_REVISIONS + 10 * len(self.waiting):
            raise CutOff("the constraints keep narrowing one another in a cycle")
        if self.audit and self.revisions % _AUDIT_EVERY == 0:
            self.audit(self)
        for variable in variables(constraint.args, self.s):
            if constraint not in (watchers := self.watchers.get(variable, ())):
                self.watchers[variable] = (*watchers, constraint)
        if constraint.revise(self, *constraint.args):
            del self.waiting[constraint]


def new_state(tables: dict[Any, Any] | None = None) -> Subst:
    return {STORE: Store(0, {}, {}, {}, {} if tables is None else tables)}


def settle(s: Subst) -> Subst | None:
    """The state after waking the constraints that its latest entries affect. None if one fails."""
    if (seen := s[STORE].seen) == len(s):
        return s
    if is_unconstrained(s) and Constraint not in map(type, islice(s, seen, None)):
        return s
    try:
        return Solver(s).settled()
    except Conflict:
        return None


def primitive(step: Goal) -> Goal:
    """Make a goal of a function that needs a plain state with a store in it."""

    def goal(s: Any) -> Iterator[Subst]:
        if type(s) is not dict:  # kanren's `neq` wraps the state, and must check our bindings
            checked = (s.post_unify_checks(after, None, None) for after in goal(s.data))
            return (after for after in checked if after is not False)
        return step(s if STORE in s else s | new_state())

    return goal


def constraint(name: str, revise: Callable[..., bool], *args: Term) -> Goal:
    """A goal that succeeds at most once, and stays in the store until it is met."""

    @primitive
    def post(s: Subst) -> Iterator[Subst]:
        if after := settle(s | {Constraint(name, revise, args): None}):
            yield after

    return post


def unify(s: Subst, equations: list[Equation]) -> Subst | None:
    """Solve the equations and wake constraints. A choice between pairings of groups waits."""
    after = _extended(s, equations)
    if after is None:
        return None
    if is_unconstrained(s) and type(next(reversed(after))) is not Constraint:
        return after
    return settle(after)


def is_unconstrained(s: Subst) -> bool:
    """Whether binding a variable can wake nothing, so that an entry in `s` is all it takes."""
    store = s[STORE]
    return not (store.waiting or store.ranges)


def decide(s: Subst | None) -> Iterator[Subst]:
    """The state with every choice that waits and is ready made, in each possible way."""
    if s is None:
        return iter(())
    return _choices(s) if s[STORE].waiting else iter((s,))


def _choices(first: Subst) -> Iterator[Subst]:
    todo: list[Subst | None] = [first]
    while todo:
        if s := todo.pop():
            if (ways := _first_choice(s)) is None:
                yield s
            else:
                todo += [settle(way) for way in ways][::-1]


def _first_choice(s: Subst) -> Iterator[Subst] | None:
    store = s[STORE]
    for choice in store.waiting:
        if choice.revise is _revise_pairing:
            return unifiers(s, [choice.args])
        if type(choice.revise) is Postponed and not is_var(walk(choice.args[-1], s)):
            others = {c: None for c in store.waiting if c is not choice}
            return choice.revise.relation(*choice.args)(s | {STORE: store._replace(waiting=others)})
    return None


def _extended(s: Subst, equations: list[Equation]) -> Subst | None:
    if (solved := extend(s, equations)) is None:
        return None
    s, undecided = solved
    for pair in undecided:
        s[Constraint("eq", _revise_pairing, pair)] = None
    return s


def _revise_pairing(solver: Solver, u: Term, v: Term) -> bool:
    ways = list(islice(unifiers(solver.s, [(u, v)]), 2))
    if not ways:
        raise Conflict
    if len(ways) == 1:
        solver.s = ways[0]
    return len(ways) == 1


def _unify_for_kanren(u: Term, v: Term, s: Subst) -> Any:
    """Makes kanren's own `eq` wake our constraints. A state without a store is left to kanren."""
    if STORE in s:
        return unify(s, [(u, v)]) or False
    after = s if u is v else stream_eval(_unify(u, v, s))
    return (settle(after) or False) if after and STORE in after else after


def _unify_compounds(u: Compound, v: Compound, s: Subst) -> Any:
    if (after := _extended(dict(s), [(u, v)])) is None:
        return False
    # kanren's `neq` takes any new entry for a binding, so a store is added only if a choice waits.
    return new_state() | after if Constraint in map(type, after) else after


kanren_unify.add((object, object, dict), _unify_for_kanren)
_unify.add((Compound, Compound, Mapping), _unify_compounds)

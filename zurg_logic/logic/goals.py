"""Disequality, and the goals that combine others.

`lall`, `conde` and `membero` mean what kanren's do. These do not nest generators, so they take
any number of goals, items or answers, and an empty `conde` fails.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from .errors import InputError
from .groups import as_group
from .store import Conflict, Postponed, Solver, constraint, decide, primitive, unify
from .terms import Goal, Subst, Term, is_var, resolve, unroll
from .unify import extend, unifiable, unifiers


def lall(*goals: Goal) -> Goal:
    """All of the goals hold. Unfinished streams take turns, so an endless one starves no other."""

    def conjunction(s: Subst) -> Iterator[Subst]:
        turns = deque([(iter([s]), 0)])
        while turns:
            stream, done = turns.popleft()
            while (state := next(stream, None)) is not None:
                turns.append((stream, done))
                if done == len(goals):
                    yield state
                    break
                stream, done = iter(goals[done](state)), done + 1

    return goals[0] if len(goals) == 1 else conjunction


def conde(*clauses: Sequence[Goal]) -> Goal:
    """All the goals of at least one clause hold."""
    if any(map(callable, clauses)):
        raise InputError("each branch of conde is a list: conde([eq(x, 1)], [eq(x, 2)])")

    def disjunction(s: Subst) -> Iterator[Subst]:
        turns = deque(iter(lall(*clause)(s)) for clause in clauses)
        while turns:
            if (state := next(stream := turns.popleft(), None)) is not None:
                turns.append(stream)
                yield state

    return disjunction


def given(term: Term, make_goal: Callable[[Term], Goal]) -> Goal:
    """The goal that `make_goal` builds from the value that the term has by then."""
    return primitive(lambda s: make_goal(resolve(term, s))(s))


def membero(item: Term, items: Term) -> Goal:
    """The item is in the list, set or group. It waits for any part that is not known yet."""

    @primitive
    def goal(s: Subst) -> Iterator[Subst]:
        known, tail = unroll(items, s)
        if not known and (group := as_group(resolve(tail, s))) is not None:
            known, tail = list(group.members), group.rest
        for candidate in known:
            yield from decide(unify(s, [(item, candidate)]))
        if is_var(tail):
            yield from constraint("membero", Postponed(membero), item, tail)(s)

    return goal


def unlikeo(term: Term, pattern: Term) -> Goal:
    """The term, known by then, does not match the pattern, whose variables mean "anything"."""
    return primitive(lambda s: iter([] if unifiable(resolve(term, s), pattern) else [s]))


def diffo(a: Term, b: Term) -> Goal:
    """The two terms differ, now and whatever is bound later."""
    waiting = constraint("diffo", _revise_different, a, b)
    return primitive(lambda s: waiting(s) if extend(s, [(a, b)]) else iter([s]))


def _revise_different(solver: Solver, a: Term, b: Term) -> bool:
    way = next(unifiers(solver.s, [(a, b)]), None)
    if way is not None and len(way) == len(solver.s):
        raise Conflict
    return way is None

"""Goals about a list that wait for the list, so that they may come before what builds it."""

from collections.abc import Callable, Iterator, Sequence

from .numbers import exact
from .store import Conflict, Solver, constraint, decide, primitive, unify
from .terms import Goal, Subst, Term, as_list, fresh, is_var, resolve, unroll, variables, walk
from .unify import unifiers


def containso(items: Term, pattern: Term, *, shown_as: tuple[Term, ...]) -> Goal:
    """Some item matches the pattern, whose variables mean "anything". It succeeds only once.

    While it waits, it is shown as a call to `shown_as[0]` with the list and `shown_as[1:]`.
    """
    items = as_list(items)

    @primitive
    def goal(s: Subst) -> Iterator[Subst]:
        wanted = resolve(pattern, s)
        blanks = variables(wanted, {})

        def revise(solver: Solver, items: Term, *_: Term) -> bool:
            known, tail = unroll(items, solver.s)
            possible = []
            for item in known:
                unknowns = variables(item, solver.s)
                for way in unifiers(solver.s, [(wanted, item)]):
                    if not any(x in way for x in unknowns):
                        return True
                    possible.append(item)
            if is_var(tail) or len(possible) > 1:
                return False
            if not possible:
                raise Conflict
            renamed = dict(zip(blanks, fresh(len(blanks)), strict=True))
            solver.equate(resolve(wanted, renamed), possible[0])
            return True

        return constraint(shown_as[0], revise, items, *shown_as[1:])(s)

    return goal


def ntho(items: Term, n: Term, item: Term, *, longest: Callable[[], int], shown_as: str) -> Goal:
    """The item is the nth, counted from 1. While the list is open, n runs up to `longest()`."""
    items = as_list(items)

    @primitive
    def goal(s: Subst) -> Iterator[Subst]:
        places: Sequence[Term] = [walk(n, s)]
        if is_var(places[0]):
            known, tail = unroll(items, s)
            places = range(1, 1 + (longest() if is_var(tail) else len(known)))
        for place in places:
            if placed := unify(s, [(n, place)]):
                for after in constraint(shown_as, _revise_nth, items, place, item)(placed):
                    yield from decide(after)

    return goal


def _revise_nth(solver: Solver, items: Term, n: Term, item: Term) -> bool:
    known, tail = unroll(items, solver.s)
    place = exact(n)
    if not isinstance(place, int) or place < 1 or (place > len(known) and not is_var(tail)):
        raise Conflict
    if place <= len(known):
        solver.equate(item, known[place - 1])
    else:  # two goals that wait for the same place mean the same item
        for other in solver.waiting:
            is_twin = other.revise is _revise_nth and other.args[1] == n
            if is_twin and walk(other.args[0], solver.s) is walk(items, solver.s):
                solver.equate(item, other.args[2])
    return place <= len(known)

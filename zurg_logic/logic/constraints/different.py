"""Constraints that say what a term is not: another term, or one of several, or a holder of one."""

from cons.core import ConsPair

from ..core.errors import Inconsistent
from ..core.goals import Call, lall
from ..core.numbers import exact
from ..core.terms import ATOMS, Tail, Term, is_var, parts, resolve, rest_of, variables, walk
from ..core.unify import occurs, refuse_goal
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..store.disequality import DIFFERENT
from ..store.domains import Domain
from ..store.propagation import Propagator, narrow
from ..terms.duplicates import without_duplicates
from ..terms.groups import Group
from ..terms.sequences import known_items, laid_out

_MOST_PLACES = 32  # of a distincto, among which each value is looked for


@goal_builder
def diffo(a: Term, b: Term) -> Call:
    """The two terms differ, now and whatever is bound later."""
    return DIFFERENT.of(a, b)


@goal_builder
def distincto(xs: Term) -> Call:
    """No two items of the list are equal."""
    return DISTINCT.of(laid_out(xs))


@goal_builder
def absento(atom: Term, term: Term) -> Call:
    """The atom occurs nowhere in the term. The tails of a list are parts of it."""
    return _ABSENT.of(atom, term)


def _revise_distinct(world: World, xs: Term) -> bool:
    items, tail = known_items(xs, world)
    items = [walk(item, world.bindings) for item in items]
    unknowns = [item for item in items if is_var(item)]
    values = [item for item in items if not is_var(item)]
    if {int, str}.issuperset(map(type, values)):  # the usual case, quickly
        different, is_known = len(set(values)), True
    else:
        values = resolve(values, world.bindings)
        different, is_known = len(without_duplicates(values, world)), not variables(values, {})
    if different + len(set(unknowns)) < len(items):
        raise Inconsistent
    _exclude_numbers(values, [x for x in unknowns if x in world.domains], world)
    return tail is None and (len(items) < 2 or (is_known and not unknowns))


def _exclude_numbers(values: list[Term], unknowns: list[Term], world: World) -> None:
    numbers = {number for number in map(exact, values) if number is not None}
    domains = [world.domains[x] for x in unknowns]
    for x, (low, high, _, excluded) in zip(unknowns, domains, strict=True):
        taken = [n for n in numbers - excluded if low <= n <= high]
        if taken:
            narrow(x, world, excluded=taken)
    whole = {x: domain for x, domain in zip(unknowns, domains, strict=True) if domain.whole}
    if whole:  # are there more of them than free values?
        low = min(each.low for each in whole.values())
        high = max(each.high for each in whole.values())
        used = sum(type(n) is int and low <= n <= high for n in numbers)
        if high - low + 1 - used < len(whole):
            raise Inconsistent
        if high - low + 1 - used == len(whole) <= _MOST_PLACES:
            _place_each([n for n in range(low, high + 1) if n not in numbers], whole, world)


def _place_each(free: list[int], domains: dict[Term, Domain], world: World) -> None:
    """Every free value is needed, so one that has only one place left goes there."""
    for n in free:
        places = [
            x
            for x, each in domains.items()
            if each.low <= n <= each.high and n not in each.excluded
        ]
        if not places:
            raise Inconsistent
        if len(places) == 1:
            narrow(places[0], world, n, n)


def _revise_absent(world: World, atom: Term, term: Term) -> bool | Call:
    """It becomes a diffo for each known part, and an absento for each unknown one."""
    atom, term = walk(atom, world.bindings), walk(term, world.bindings)
    refuse_goal(atom)
    if is_var(atom) and occurs(atom, term, world):
        raise Inconsistent
    if is_var(term) or (is_var(atom) and parts(term, world.bindings)):
        return False
    could_be_list = type(atom) not in ATOMS
    goals = []
    for part in _all_parts(term, could_be_list, world):
        if is_var(part):
            goals.append(_ABSENT.of(atom, part))
        elif could_be_list or not parts(part, world.bindings):
            goals.append(DIFFERENT.of(atom, part))
    return lall(*goals)


def _all_parts(term: Term, with_tails: bool, world: World) -> list[Term]:
    """The term, its parts, their parts and so on. One that is shared is listed once."""
    found: dict[int, Term] = {}
    todo = [term]
    while todo:
        term = walk(todo.pop(), world.bindings)
        if id(term) in found:
            continue
        found[id(term)] = term
        if with_tails and type(term) in (ConsPair, Tail):
            todo += term.cdr, term.car
        elif with_tails and isinstance(term, list | tuple) and term:
            todo += rest_of(term, 1), term[0]
        elif isinstance(term, Group):
            todo += [part for part in reversed(term.args) if part is not None]
        elif type(term) not in ATOMS and not is_var(term):
            todo += reversed(parts(term, world.bindings))
    return list(found.values())


DISTINCT = Propagator("distincto", _revise_distinct)
_ABSENT = Propagator("absento", _revise_absent)

"""kanren's own constraints, such as `neq` and `isinstanceo`, as constraints in our store."""

from copy import copy
from typing import Any

from kanren.constraints import ConstrainedState, ConstrainedVar, DisequalityStore
from kanren.util import FlexibleSet
from unification import Var

from ..core.errors import Inconsistent
from ..core.goals import Call
from ..core.terms import Atom, Bindings, Term, is_var, resolve, variables
from ..core.world import ABSENT, World
from ..store.disequality import DIFFERENT
from ..store.propagation import Propagator

Entry = tuple[Term, Term]  # what is constrained, and one of its parameters


def goals_for_stores(state: Any) -> list[Call]:
    goals = []
    for store in getattr(state, "constraints", {}).values():
        entries = [(x, each) for x, given in store.lvar_constraints.items() for each in given]
        entries = _unconstrained(entries)
        if type(store) is DisequalityStore:
            goals += [DIFFERENT.of(*entry) for entry in entries]
        elif entries:
            goals.append(_JOINING.of(_Store(store), entries))
    return goals


def without_stores(state: Any) -> Bindings:
    if type(state) is not ConstrainedState:
        return state  # type: ignore[no-any-return]
    return dict(_unconstrained(list(state.items())))


class _Store(Atom):
    """One of kanren's stores, for its class and its settings. Its entries are kept beside it."""

    def __init__(self, store: Any) -> None:
        self.store = store

    def __repr__(self) -> str:
        return type(self.store).__name__

    def __eq__(self, other: object) -> bool:
        return type(other) is _Store and type(other.store) is type(self.store)

    def __hash__(self) -> int:
        return hash(type(self.store))


def _unconstrained(term: Term) -> Term:
    """A `ConstrainedVar` equals its variable, but is another object."""
    twins = {x: Var(x.token) for x in variables(term, {}) if type(x) is ConstrainedVar}
    return resolve(term, twins) if twins else term


def _join(world: World, store: _Store, entries: list[Entry]) -> Call:
    """As in kanren, one store of each class has all the entries: two `isinstanceo` mean either."""
    for other in list(world.waiting):
        if other.propagator is _CHECKING and other.args[0] == store:
            world.put(world.waiting, other, ABSENT)
            entries = [*other.args[1], *entries]
    return _CHECKING.of(store, entries)


def _check(world: World, template: _Store, entries: list[Entry]) -> bool:
    """Ask the store about each constrained term that has a value, as kanren's `unify` would."""
    stand_ins = {id(key): key if is_var(key) else Var() for key, _ in entries}
    terms = {stand_ins[id(key)]: key for key, _ in entries}
    terms |= {x: x for x in variables(entries, {})}
    values = {x: resolve(term, world.bindings) for x, term in terms.items()}
    state = {x: value for x, value in values.items() if value is not x}
    for x in [x for x in stand_ins.values() if x in state]:
        store = copy(template.store)  # anew each time, as its checks change it
        store.lvar_constraints = {}
        for key, parameter in entries:
            store.lvar_constraints.setdefault(stand_ins[id(key)], FlexibleSet([])).add(parameter)
        earlier = {other: value for other, value in state.items() if other is not x}
        if not store.pre_unify_check(earlier, x, state[x]):
            raise Inconsistent
        if not store.post_unify_check(state, x, state[x]):
            raise Inconsistent
    return not variables(entries, world.bindings)


_JOINING = Propagator("constraint", _join)
_CHECKING = Propagator("constraint", _check)

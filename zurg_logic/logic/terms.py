"""Terms: the values that goals relate, with or without variables in them."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Self

from cons.core import ConsPair
from unification.core import _reify, construction_sentinel, reify, unground_lvars
from unification.variable import LVarType, Var

from .numbers import exact

Term = Any
Subst = dict[Any, Any]  # kanren's state: variables to terms, in the order they were bound
Goal = Callable[[Subst], Iterator[Subst]]

ATOMS: set[type] = {int, str, Fraction, float, bool, range, type(None)}  # no variable inside


class Fresh(Var):  # type: ignore[misc]
    """A kanren variable that is never shared by name, and is several times quicker to look up."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __new__(cls, name: str = "_") -> Self:
        variable = object.__new__(cls)
        variable.token = name
        return variable


def fresh(count: int) -> list[Term]:
    return [Fresh() for _ in range(count)]


def is_var(term: Term) -> bool:
    return type(type(term)) is LVarType


class Seq(tuple[Term, ...]):
    """A sequence that unifies with lists and tuples alike."""


class Compound:
    """A term with parts. Two of one class unify part by part."""

    __slots__ = ("args",)

    def __init__(self, *args: Term) -> None:
        self.args = args

    def spelled(self, show: Callable[[Term], str]) -> str:
        """The term as a query would write it, given a way to write its parts."""
        return f"{type(self).__name__.lower()}({', '.join(map(show, self.args))})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)

    def __repr__(self) -> str:
        return self.spelled(repr)


def walk(term: Term, s: Subst) -> Term:
    """Follow a variable to its value, or to the last variable in its chain."""
    while type(type(term)) is LVarType:
        if (bound := s.get(term, term)) is term:
            break
        term = bound
    return term


def unroll(term: Term, s: Subst) -> tuple[list[Term], Term]:
    """The known items of a list, and its tail: empty, or a variable if the list is open."""
    items = []
    while type(term := walk(term, s)) is ConsPair:
        items.append(term.car)
        term = term.cdr
    if isinstance(term, list | tuple):
        return [*items, *term], type(term)() if type(term) in (list, Seq) else ()
    return items, term


def as_list(plan: Term) -> Term:
    """A plan that a search returned stands for its moves."""
    return Seq(plan.moves) if hasattr(plan, "moves") else plan


def resolve(term: Term, s: Subst) -> Term:
    """The term with its variables' values filled in: a quicker `reify`."""
    while type(kind := type(term)) is LVarType:  # `walk`, without the cost of a call
        if (bound := s.get(term, term)) is term:
            return term
        term = bound
    if kind in ATOMS:
        return term
    if isinstance(term, Compound):
        args = []
        for arg in term.args:  # a comprehension is slower here, in the search's inner loop
            args.append(resolve(arg, s))
        return kind(*args)
    if kind in (tuple, list, Seq):
        return kind([resolve(item, s) for item in term])
    if isinstance(term, tuple) and hasattr(kind, "_make"):  # kanren would drop its field names
        return kind._make([resolve(item, s) for item in term])
    if kind is ConsPair:
        items, tail = unroll(term, s)
        items = [resolve(item, s) for item in items]
        closed = isinstance(tail, list | tuple)
        return type(tail)(items) if closed else ConsPair(*items, resolve(tail, s))
    return reify(term, s)


def variables(term: Term, s: Subst) -> list[Term]:
    """The unbound variables in a term, from left to right, each once."""
    found: dict[Term, None] = {}
    todo = [term]
    while todo:
        term = walk(todo.pop(), s)
        if type(term) in ATOMS:
            continue
        if is_var(term):
            found[term] = None
        elif isinstance(term, Compound):
            todo += term.args[::-1]
        elif isinstance(term, list | tuple):
            todo += term[::-1]
        elif type(term) is ConsPair:
            todo += term.cdr, term.car
        else:
            found.update(dict.fromkeys(unground_lvars(term, s)))
    return list(found)


def frozen(term: Term) -> Hashable:
    """A hashable stand-in that is equal for equal terms."""
    if type(term) is float:
        return exact(term) or term
    if type(term) in ATOMS:
        return term  # type: ignore[no-any-return]
    if isinstance(term, list | tuple):
        return isinstance(term, list), *map(frozen, term)
    if type(term) is ConsPair:
        return ConsPair, *map(frozen, unroll(term, {}))
    if isinstance(term, dict):
        return dict, frozenset(map(frozen, term.items()))
    if isinstance(term, set):
        return frozenset(term)
    if not isinstance(term, Hashable):  # an object made @unifiable
        return type(term).__qualname__, frozen(vars(term))
    return term


def _reify_compound(term: Compound, s: Subst) -> Iterator[Any]:
    # kanren's protocol: yield the parts to be reified, a marker, then the result.
    args: Any = yield _reify(list(term.args), s)
    yield construction_sentinel
    yield type(term)(*args) if type(term) not in ATOMS else term


_reify.add((Compound, Mapping), _reify_compound)

"""Reading the items of a list, or of another collection that stands where a list belongs."""

from collections.abc import Iterable, Iterator, MappingView

from cons.core import ConsPair

from ..core.errors import Inconsistent, InputError
from ..core.objects import in_order
from ..core.terms import ATOMS, Items, Seq, Term, fold, is_var, rebuilt, resolve, unroll, walk
from ..core.unify import refuse_goal
from ..core.world import World
from .groups import Group

HIDING_ITEMS = Iterator, MappingView  # no variable can be seen inside these


class HasMoves:
    """A plan that a search returned. As a term, it stands for the list of its moves."""

    __slots__ = ()
    moves: tuple[Term, ...]


def as_list(term: Term) -> Term:
    return Seq(term.moves) if isinstance(term, HasMoves) else term


def laid_out(items: Term) -> Term:
    """A generator or a dict's view as a list."""
    return list(items) if issubclass(type(items), HIDING_ITEMS) else items


def plain_value(term: Term, world: World) -> Term:
    """The term's value, in Python's own types."""
    if type(term) is tuple:  # most answers are flat, and need no fold
        values = tuple([walk(part, world.bindings) for part in term])
        if ATOMS.issuperset(map(type, values)):
            return values
    elif type(term := walk(term, world.bindings)) is ConsPair:
        items, tail = unroll(term, world.bindings)
        items = [walk(item, world.bindings) for item in items]
        if type(tail) in (list, Items) and ATOMS.issuperset(map(type, items)):
            return items

    def join(whole: Term, parts: list[Term]) -> Term:
        value = rebuilt(whole, parts)
        if type(value) is Seq:
            return tuple(value)
        return list(value) if type(value) is Items else value

    return fold(term, world.bindings, join)


def known_items(items: Term, world: World) -> tuple[list[Term], Term]:
    """The items so far, and the variable that holds more, or None."""
    known, tail = unroll(as_list(walk(items, world.bindings)), world.bindings)
    if isinstance(tail, (list, tuple)):
        return known, None
    if is_var(tail):
        return known, tail
    refuse_goal(tail)
    tail = resolve(tail, world.bindings)
    if isinstance(tail, Group):
        return [*known, *tail.members], tail.rest
    if isinstance(tail, set | frozenset):
        return [*known, *in_order(tail)], None
    if isinstance(tail, HIDING_ITEMS):
        raise InputError(f"a {type(tail).__name__} hides its items here: write list(...) round it")
    if isinstance(tail, str) or not isinstance(tail, Iterable):
        raise Inconsistent
    return [*known, *tail], None

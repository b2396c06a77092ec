"""Constraints on a whole list, which wait for it. If nothing closes it, each length is tried."""

from functools import cmp_to_key

from cons.core import ConsPair

from ..core.goals import Call, eq, lall, lany
from ..core.terms import Fresh, Items, Term, fresh, is_var, resolve, variables, walk
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..search.budget import check_table
from ..store.domains import domain_of
from ..store.finishing import Ending, is_out_of_sight
from ..store.propagation import Propagator, narrow
from ..terms.sequences import known_items, laid_out
from .order import comes_before


@goal_builder
def lengtho(items: Term, n: Term) -> Call:
    """The list has n items."""
    return _LENGTH.of(laid_out(items), n)


@goal_builder
def memberso(group: Term, items: Term) -> Call:
    """The list holds the members of the group, in the puzzle's order."""
    return _MEMBERS.of(group, items)


@goal_builder
def sorto(items: Term, ordered: Term) -> Call:
    """The items in ascending order, with any repeats. It waits until they are known."""
    return _SORTED.of(laid_out(items), ordered)


def one_item_more(world: World, call: Call, ending: Ending) -> Call | None:
    """The last resort of a constraint on an open list: the list ends here, or it goes on."""
    could_be_closed = not is_out_of_sight(variables(call, world.bindings), ending, world)
    if could_be_closed and not ending.is_final:
        return None
    _, tail = known_items(call.args[0], world)
    return lall(lany(eq(tail, Items()), eq(tail, ConsPair(Fresh(), Fresh()))), call)


def _revise_length(world: World, items: Term, n: Term) -> bool | Call:
    known, tail = known_items(items, world)
    if tail is None:
        return eq(n, len(known))
    narrow(n, world, low=len(known), whole=True)
    if is_var(walk(n, world.bindings)):
        return False
    length = int(domain_of(n, world).low)
    check_table(length)
    return eq(tail, Items(fresh(length - len(known))))


def _revise_members(world: World, group: Term, items: Term) -> bool | Call:
    known, tail = known_items(group, world)
    return eq(items, known) if tail is None else False


def _revise_sorted(world: World, items: Term, ordered: Term) -> bool | Call:
    if variables(items, world.bindings):
        return False
    known, _ = known_items(resolve(items, world.bindings), world)
    by_order = cmp_to_key(lambda a, b: -1 if comes_before(a, b) else 0)  # sorting asks only `<`
    return eq(ordered, Items(sorted(known, key=by_order)))


_SORTED = Propagator("sorto", _revise_sorted, is_opaque=True)
_LENGTH = Propagator("lengtho", _revise_length, last_resort=one_item_more)
_MEMBERS = Propagator("memberso", _revise_members)

"""Constraints on one item of a list, which wait for the list: its nth item, or any item."""

from collections.abc import Callable

from ..core.errors import Inconsistent
from ..core.goals import Call, Stream, eq, lall, streaming
from ..core.numbers import exact
from ..core.terms import Term, is_var, resolve, unroll, variables, walk
from ..core.world import World
from ..store.propagation import Propagator, equate
from ..terms.groups import unifiers
from ..terms.sequences import as_list, known_items


def holding(name: str, pattern_for: Callable[..., Term]) -> Propagator:
    """The constraint `name(items, *args)`: some item matches `pattern_for(*args)`.

    The pattern's own variables mean "anything". It waits for the list, and succeeds only once.
    """

    def revise(world: World, items: Term, *args: Term) -> bool:
        wanted, mark = pattern_for(*resolve(args, world.bindings)), world.trail
        known, tail = known_items(items, world)
        possible = []
        for item in known:
            unknowns = variables(item, world.bindings)
            for _ in unifiers([(wanted, item)], world):
                if not any(x in world.bindings for x in unknowns):
                    world.go_to(mark)
                    return True
                possible.append(item)
        if tail is not None or len(possible) > 1:
            return False
        if not possible:
            raise Inconsistent
        equate(wanted, possible[0], world)
        return True

    return Propagator(name, revise)


def ntho(items: Term, n: Term, item: Term, longest: Callable[[], int]) -> Call:
    """The item is the nth, counted from 1. While the list is open, n runs up to `longest()`."""
    return Call(_each_place, (items, n, item, longest), "moveo")


@streaming
def _each_place(
    world: World, items: Term, n: Term, item: Term, longest: Callable[[], int]
) -> Stream:
    if not is_var(walk(n, world.bindings)):
        yield _NTH.of(items, n, item)
        return
    known, tail = unroll(as_list(walk(items, world.bindings)), world.bindings)
    mark = world.trail
    last = longest() if is_var(tail) else len(known)
    for place in range(1, last + 1):
        is_there = eq(item, known[place - 1]) if place <= len(known) else _NTH.of(items, n, item)
        yield lall(eq(n, place), is_there)
        world.go_to(mark)


def _revise_nth(world: World, items: Term, n: Term, item: Term) -> bool:
    items, place = walk(items, world.bindings), exact(walk(n, world.bindings))
    known, tail = (items, None) if isinstance(items, list | tuple) else known_items(items, world)
    if not isinstance(place, int) or place < 1 or (place > len(known) and tail is None):
        raise Inconsistent
    if place <= len(known):
        equate(item, known[place - 1], world)
        return True
    # Two goals that wait for the same place mean the same item.
    for other in [each for each in world.waiting if each.propagator is _NTH]:
        its_items, its_place, its_item = (walk(arg, world.bindings) for arg in other.args)
        if its_items is items and its_place == place:
            equate(item, its_item, world)
    return False


_NTH = Propagator("moveo", _revise_nth)

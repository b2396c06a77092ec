"""Which move comes first.

>>> from zurg_logic import run
>>> x = Fresh()
>>> run(0, x, earliero(["db", "api", "web"], x, "web"))
('db', 'api')
"""

from collections.abc import Iterable

from ..logic import (
    Call,
    Fresh,
    Stream,
    Term,
    World,
    equal,
    frozen,
    known_items,
    lall,
    relation,
    resolve,
    streaming,
    walk,
)
from ..logic.core.goals import any_of
from ..logic.store.propagation import Propagator


@relation
def earliero(plan: Term, a: Term, b: Term) -> Call:
    """Some move that matches a comes before some move that matches b."""
    return _EARLIER.of(plan, a, b)


def _revise_earlier(world: World, plan: Term, a: Term, b: Term) -> bool | Call:
    """It waits for the whole plan, and then holds once for each two moves, however often made."""
    moves, tail = known_items(plan, world)
    if tail is not None:
        return False
    moves = resolve(moves, world.bindings)
    firsts = [(moves[n], n) for n in _first_places(moves)]
    place = Fresh()
    return lall(_oneo((a, place), firsts), Call(_each_later, (moves, place, b)))


@streaming
def _each_later(world: World, moves: list[Term], place: Term, move: Term) -> Stream:
    later = moves[walk(place, world.bindings) + 1 :]
    yield _oneo(move, [later[n] for n in _first_places(later)])


def _oneo(term: Term, choices: list[Term]) -> Call:
    """With no names, so that a trace and `why` speak only of `earliero`."""
    return Call(any_of, tuple(Call(equal, (term, each)) for each in choices))


def _first_places(moves: list[Term]) -> Iterable[int]:
    places: dict[object, int] = {}
    for n, move in enumerate(moves):
        places.setdefault(frozen(move), n)
    return places.values()


_EARLIER = Propagator("earliero", _revise_earlier)

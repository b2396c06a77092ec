"""The constraints that a term is not another, and that it does not match a pattern."""

from ..core.errors import Inconsistent
from ..core.numbers import exact
from ..core.terms import ATOMS, Atom, Term, is_var, renamed, variables, walk
from ..core.world import World
from ..terms.groups import are_equal
from .propagation import Propagator, narrow


class Pattern(Atom):
    """A term whose variables mean "anything". They are hidden, so that nothing waits for them."""

    def __init__(self, term: Term) -> None:
        self.term = renamed(term, variables(term, {}))

    def __repr__(self) -> str:
        return repr(self.term)


def _revise_different(world: World, a: Term, b: Term) -> bool:
    a, b = walk(a, world.bindings), walk(b, world.bindings)
    if a is b:
        raise Inconsistent
    if type(a) is type(b) and type(a) in ATOMS:
        if a == b:
            raise Inconsistent
        return True
    for x, other in (a, b), (b, a):
        if is_var(x) and (type(other) in ATOMS or is_var(other)):
            if x in world.domains and (number := exact(other)) is not None:
                narrow(x, world, excluded=[number])
            return False
    verdict = are_equal(a, b, world)
    if verdict:
        raise Inconsistent
    return verdict is False


def _revise_unlike(world: World, term: Term, pattern: Pattern) -> bool:
    if are_equal(term, pattern.term, world) is False:
        return True
    if variables(term, world.bindings):
        return False
    raise Inconsistent


DIFFERENT = Propagator("diffo", _revise_different)
UNLIKE = Propagator("unlikeo", _revise_unlike)

"""Groups: terms whose members have no order, and the ways in which two can be equal.

>>> Group(["a", "b"]) == Group(["b", "a"])
True
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..core.objects import in_order
from ..core.terms import Compound, Fresh, Term, Unordered, is_var, resolve, unroll
from ..core.unify import Equation, unify
from ..core.world import World


class Group(Unordered):
    """Some members and, if `rest` is a variable, any number of others."""

    __slots__ = ()

    def __init__(self, members: Iterable[Term] = (), rest: Term = None) -> None:
        known = None if rest is None else as_group(rest)
        if known is not None:
            members, rest = (*members, *known.members), known.rest
        self.args = (*members, rest)

    def with_args(self, args: Sequence[Term]) -> "Group":
        only_a_group = len(args) == 1 and isinstance(args[0], Group)
        return args[0] if only_a_group else Group(args[:-1], args[-1])

    @property
    def members(self) -> tuple[Term, ...]:
        return self.args[:-1]

    @property
    def rest(self) -> Term:
        return self.args[-1]

    @property
    def size(self) -> int:
        return len(self.args) - 1

    @property
    def is_names(self) -> bool:
        """Whether it is closed, and holds only strings."""
        return self.rest is None and {str}.issuperset(map(type, self.members))

    def spelled(self, show: Callable[[Term], str]) -> str:
        return f"[{show(Bare(*self.args))}]"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        is_as_large = (self.size, self.rest) == (other.size, other.rest)
        return is_as_large and not _without(self.members, other.members)

    def __hash__(self) -> int:
        """A sum, so that the hash of a part of a group follows from the others'."""
        return sum(hash(member) >> 16 for member in self.members if type(member) is str)


class Bare(Compound):
    """A group's members and its rest, to be written with no brackets."""

    def spelled(self, show: Callable[[Term], str]) -> str:
        *members, rest = self.args
        texts = [show(member) for member in members]
        if rest is not None:
            texts.append(f"*{show(rest)}")
        return ", ".join(texts)


def as_group(term: Term) -> Group | None:
    """A group, set or list, even one with an open tail, as a group. None for other terms."""
    if isinstance(term, Group):
        return term
    if isinstance(term, set | frozenset):
        return Group(in_order(term))
    members, tail = unroll(term, {})
    if isinstance(tail, list | tuple):
        return Group(members)
    return Group(members, tail) if members and is_var(tail) else None


def unifiers(equations: list[Equation], world: World) -> Iterator[None]:
    """Bring the world to each way of solving the equations, and at the end back again."""
    start = world.trail
    todo = [(start, equations)]
    while todo:
        mark, equations = todo.pop()
        world.go_to(mark)
        undecided: list[Equation] = []
        if all(unify(u, v, world, undecided) for u, v in equations):
            if undecided:
                ways = pairings(*undecided.pop(), world)
                todo += [(world.trail, way + undecided) for way in reversed(ways)]
            else:
                yield
    world.go_to(start)


def are_equal(u: Term, v: Term, world: World) -> bool | None:
    """True if they are equal already, False if they never can be, and otherwise None."""
    mark, size = world.trail, len(world.bindings)
    verdict: bool | None = False
    for _ in unifiers([(u, v)], world):
        verdict = True if len(world.bindings) == size else None
        break
    world.go_to(mark)
    return verdict


def pairings(u: Term, v: Term, world: World) -> list[list[Equation]]:
    """The ways to begin to make two groups equal, each as what is left to solve."""
    a, b = as_group(resolve(u, world.bindings)), as_group(resolve(v, world.bindings))
    if a is None or b is None:
        return []
    a_rest, b_rest = (None, None) if a.rest is b.rest else (a.rest, b.rest)
    if (a.size > b.size and b_rest is None) or (b.size > a.size and a_rest is None):
        return []
    if not all(rest is None or is_var(rest) for rest in (a_rest, b_rest)):
        return []
    ours, theirs = _without(a.members, b.members), _without(b.members, a.members)
    # Placing a known member has the fewest choices, so start from the side that has one.
    if not ours or (theirs and is_var(ours[0])):
        ours, a_rest, theirs, b_rest = theirs, b_rest, ours, a_rest
    if not ours or not theirs:
        if b_rest is not None:
            return [[(b_rest, Group(ours, a_rest))]]
        return [[] if a_rest is None else [(a_rest, Group())]]
    first, others = ours[0], Group(ours[1:], a_rest)
    ways = [
        [(others, Group(theirs[:i] + theirs[i + 1 :], b_rest)), (first, partner)]
        for i, partner in enumerate(theirs)
        if partner not in theirs[:i]
    ]
    if b_rest is not None:
        smaller = Fresh()
        ways.append([(others, Group(theirs, smaller)), (b_rest, Group([first], smaller))])
    return ways


def _without(members: Iterable[Term], removed: Sequence[Term]) -> list[Term]:
    """The members left once each removed one cancels its equal, variables last."""
    names = Counter(member for member in removed if type(member) is str)
    others = [member for member in removed if type(member) is not str]
    kept = []
    for member in members:
        if type(member) is str and names[member]:
            names[member] -= 1
        elif member in others:
            others.remove(member)
        else:
            kept.append(member)
    return sorted(kept, key=is_var)

"""Choosing groups from a fixed roster, held as bit masks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate, combinations, repeat
from math import ceil, comb, floor, prod
from operator import or_
from typing import Any

from ..core.errors import Inconsistent, InputError
from ..core.goals import SUCCEED, Call, Stream, streaming
from ..core.terms import Atom, Term, is_var, resolve, variables, walk
from ..core.unify import unify
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..store.domains import domain_of
from ..terms.groups import Group, as_group

Split = tuple[Term, Term, Term]  # a part, the rest, and the whole


class Roster:
    """Bit i of a mask stands for `names[i]`. Members are listed in the order of `listed`.

    Each mask in `alike` marks names that can stand in for one another. Of the choices that differ
    only by swapping them, `choose` gives one, and `ways` says how many it stands for.
    If there is a `sieve`, a split chooses only among the masks that it passes.
    Those two apply to a split of a subset that has this roster. Its results have the `plain` one.
    """

    def __init__(self, names: Sequence[str], listed: Sequence[str]) -> None:
        self.names = names
        self.index = {name: i for i, name in enumerate(names)}
        self.position = {name: i for i, name in enumerate(listed)}
        self.everyone = (1 << len(names)) - 1
        self.alike: Sequence[int] = ()
        self.sieve: Callable[[int], bool] | None = None
        self.plain = self
        self._groups: dict[int, Subset] = {}

    def treating_alike(self, classes: Iterable[Iterable[str]]) -> "Roster":
        roster = copy(self)
        roster.alike = [sum(1 << self.index[name] for name in names) for names in classes]
        return roster

    def sieved(self, sieve: Callable[[int], bool]) -> "Roster":
        roster = copy(self)
        roster.sieve = sieve
        return roster

    def group(self, mask: int) -> "Subset":
        """One shared object for each mask, for the small groups that recur."""
        if mask not in self._groups:
            self._groups[mask] = Subset(self.plain, mask)
        return self._groups[mask]

    def mask(self, term: Term) -> int | None:
        """The mask of a known group of different names from the roster. None for other terms."""
        if type(term) is Subset and term.roster.index is self.index:
            return term.mask
        group = as_group(term)
        if group is None or group.rest is not None:
            return None
        names = {name for name in group.members if type(name) is str and name in self.index}
        return sum(1 << self.index[name] for name in names) if len(names) == group.size else None

    def choose(self, pool: int, size: int, *, last: bool = False) -> Iterator[int]:
        """The subsets of the pool with this size. Of names alike, the first or the last ones."""
        if not any(mask & pool for mask in self.alike):
            yield from map(sum, combinations(bits(pool), size))
            return
        classes = [sorted(bits(mask & pool), reverse=last) for mask in self.alike if mask & pool]
        classes += [[bit] for bit in bits(pool & ~sum(self.alike))]
        classes.sort()
        room = list(accumulate(map(len, reversed(classes))))[::-1]
        todo = [(0, size, 0)]
        while todo:
            i, wanted, chosen = todo.pop()
            if not wanted:
                yield chosen
            elif i < len(classes) and wanted <= room[i]:
                more = accumulate(classes[i][:wanted], or_, initial=chosen)
                todo += [(i + 1, wanted - n, mask) for n, mask in enumerate(more)]

    def ways(self, pool: int, chosen: int) -> int:
        return prod(comb((pool & m).bit_count(), (chosen & m).bit_count()) for m in self.alike)

    def swaps(self, pool: int, chosen: int, start: int = 0) -> Iterator[int]:
        """The subsets of the pool that `chosen` stands for."""
        touched = next((i for i in range(start, len(self.alike)) if self.alike[i] & chosen), None)
        if touched is None:
            yield chosen
            return
        mask = self.alike[touched]
        for stand_ins in combinations(bits(pool & mask), (chosen & mask).bit_count()):
            yield from self.swaps(pool, chosen & ~mask | sum(stand_ins), touched + 1)


class Subset(Atom, Group):
    """A known group that is cheap to split and to hash, whatever its size."""

    is_names, rest = True, None

    def __init__(self, roster: Roster, mask: int, digest: int | None = None) -> None:
        self.roster, self.mask, self._digest = roster, mask, digest

    @cached_property
    def args(self) -> tuple[Term, ...]:  # type: ignore[override]
        names = (self.roster.names[bit.bit_length() - 1] for bit in bits(self.mask))
        return *sorted(names, key=self.roster.position.__getitem__), None

    @property
    def size(self) -> int:
        return self.mask.bit_count()

    def __eq__(self, other: object) -> bool:
        if type(other) is Subset and other.roster.index is self.roster.index:
            return self.mask == other.mask
        return super().__eq__(other)

    def __hash__(self) -> int:
        if self._digest is None:
            self._digest = super().__hash__()
        return self._digest


def bits(mask: int) -> list[int]:
    """The mask's bits, lowest first."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask ^= found[-1]
    return found


@goal_builder
def splito(everyone: Term, sizes: Term, part: Term, rest: Term, whole: Term) -> Call:
    """`whole` is `part` and `rest` together, and the size of `part` is in the range `sizes`.

    All three are groups of the names in `everyone`, and may be unknown or partly known.
    """
    return Call(split_by_range, (everyone, sizes, part, rest, whole), "splito")


@streaming
def split_by_range(world: World, everyone: Term, sizes: Term, *groups: Term) -> Stream:
    sizes = walk(sizes, world.bindings)
    if type(sizes) is not range or sizes.step != 1:
        raise InputError("splito needs its sizes to be known, as a range such as range(1, 3)")
    return _each_split(world, _roster(everyone, world), sizes, None, groups)


@streaming
def choose(world: World, owner: Any, size: Term, *groups: Term) -> Stream:
    """Groups (part, rest, whole) from `owner.roster`. The size of the part may be unknown."""
    roster = owner.roster
    try:
        low, high, _, _ = domain_of(size, world)
    except Inconsistent:
        low, high = 1, 0
    sizes = range(ceil(max(low, 0)), floor(min(high, len(roster.names))) + 1)
    return _each_split(world, roster, sizes, size, groups)


def _each_split(
    world: World, roster: Roster, sizes: range, size: Term, groups: Sequence[Term]
) -> Stream:
    mark = world.trail
    groups = [resolve(group, world.bindings) for group in groups]
    for split in splits(roster, sizes, *groups):
        fits = size is None or unify(size, _group(split[0]).size, world)
        if fits and all(map(unify, groups, split, repeat(world))):
            yield SUCCEED
        world.go_to(mark)


def splits(roster: Roster, sizes: range, part: Term, rest: Term, whole: Term) -> Iterator[Split]:
    """A term that holds a variable is replaced by each group that could be in its place."""
    terms = whole, part, rest
    masks = [None if is_var(term) else roster.mask(term) for term in terms]
    for mask, term in zip(masks, terms, strict=True):
        if mask is None and not is_var(term) and not variables(term, {}):
            return
    known_whole, known_part, known_rest = masks
    for group in rest, whole:
        if type(group) is Subset and group.roster.plain is roster.plain is not group.roster:
            roster = group.roster
    # A group's hash is the sum of its members', so a new one's follows from the others'.
    whole_hash = None if known_whole is None else _group(whole).__hash__()
    rest_hash = None if known_rest is None else _group(rest).__hash__()
    for whole_mask, part_mask, rest_mask in _split_masks(roster, sizes, *masks):
        chosen = roster.group(part_mask)
        if known_rest is None:
            digest = None if whole_hash is None else whole_hash - chosen.__hash__()
            rest = Subset(roster.plain, rest_mask, digest)
        if known_whole is None:
            digest = None if rest_hash is None else rest_hash + chosen.__hash__()
            whole = Subset(roster.plain, whole_mask, digest)
        yield chosen if known_part is None else part, rest, whole


def _group(term: Term) -> Group:
    return as_group(term)  # type: ignore[return-value]  # it is known to be one


def _roster(everyone: Term, world: World) -> Roster:
    everyone = resolve(everyone, world.bindings)
    if type(everyone) is Subset and everyone.mask == everyone.roster.everyone:
        return everyone.roster.plain
    group = as_group(everyone)
    if group is None or not group.is_names:
        raise InputError("splito needs everyone to be known, as a list of names")
    memo, key = world.context.memo, (Roster, group.members)
    if key not in memo:
        names = list(dict.fromkeys(group.members))
        memo[key] = Roster(names, names)
    return memo[key]  # type: ignore[no-any-return]


def _split_masks(
    roster: Roster, sizes: range, whole: int | None, part: int | None, rest: int | None
) -> Iterator[tuple[int, int, int]]:
    pool = (roster.everyone if whole is None else whole) & ~(rest or 0)
    if part is None and (whole is None or rest is None):
        # Taking the last of those alike, and adding the first, keeps equal states identical.
        fitting = range(sizes.start, min(sizes.stop, pool.bit_count() + 1))
        parts = (m for size in fitting for m in roster.choose(pool, size, last=rest is None))
    else:
        only = pool if part is None else part
        parts = (m for m in [only] if m.bit_count() in sizes and not m & ~pool)
    for chosen in filter(roster.sieve, parts) if roster.sieve else parts:
        if whole is not None:
            if rest in (None, whole ^ chosen):
                yield whole, chosen, whole ^ chosen
        elif rest is not None:
            yield rest | chosen, chosen, rest
        else:
            for size in range((pool ^ chosen).bit_count() + 1):
                for others in roster.choose(pool ^ chosen, size):
                    yield others | chosen, chosen, others

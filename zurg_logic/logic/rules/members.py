"""Trying each item of a list, or each row of a table."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import tee
from operator import itemgetter
from typing import Any

from cons.core import ConsPair

from ..core.goals import FAIL, SUCCEED, Call, Stream, Todo, eq, lall, lany, streaming
from ..core.objects import in_order
from ..core.terms import (
    ATOMS,
    Bindings,
    Fresh,
    Term,
    fold,
    is_var,
    resolve,
    unroll,
    variables,
    walk,
)
from ..core.unify import refuse_goal, unify
from ..core.world import World
from ..store.propagation import Propagator
from ..terms.duplicates import has_loose_group, rough_hash
from ..terms.groups import Group
from ..terms.origins import Origin
from ..terms.sequences import as_list
from ..terms.variants import OWN_KEYS, frozen
from .assumptions import rechecking

Row = tuple[Term, ...]
_MISSES_PER_TICK = 256  # so that a long list with no match lets other branches run


def members(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """The action of kanren's membero, for any iterable. It tries each place in an open list."""
    return _members(world, args, rest, depth, _at_some_place)


def membero(item: Term, items: Term) -> Call:
    """The item is in the list, set or group. It waits for any part that is not known yet."""
    return Call(members_so_far, (item, items), "membero")


def members_so_far(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    return _members(world, args, rest, depth, _LATER_MEMBER.of)


class Rows:
    """Rows in order. An index on some columns is made when it is first needed."""

    def __init__(self, rows: list[Row], keeps_repeats: bool = False) -> None:
        self.rows = rows if keeps_repeats else list({frozen(row): row for row in rows}.values())
        self._given = rows
        self.origin: Origin | None = None  # if they are a file's
        self._indexes: dict[Hashable, dict[Any, list[Row]]] = {}
        columns = range(len(rows[0]) if rows else 0)
        self.kinds = [set(map(type, map(itemgetter(n), self.rows))) for n in columns]
        self._unindexed = {n for n in columns if not self._can_index(n)}

    def with_repeats(self) -> "Rows":
        """Each row as often as it was given, which is how an aggregate counts them."""
        return self if len(self.rows) == len(self._given) else self._repeated

    @cached_property
    def _repeated(self) -> "Rows":
        return Rows(self._given, keeps_repeats=True)

    def _can_index(self, column: int) -> bool:
        if self.kinds[column] <= ATOMS:
            return True
        items = [row[column] for row in self.rows]
        fold(items, {}, lambda whole, _: refuse_goal(whole))
        return all(map(_has_rough_hash, items))

    def match(self, world: World, args: Row, rest: Todo, depth: int) -> Todo | None:
        world.context.ticks += 1
        values = [resolve(arg, world.bindings) for arg in args]
        rows = self._candidates(values) if self.rows else []
        if self.rows and self.origin and not rows:
            for column, value in enumerate(values):
                self.origin.refuse_mistaken(column, value)
        if len(rows) > 1:
            return _each_match(world, (args, rows), rest, depth)
        return rest if rows and unify(args, rows[0], world) else None

    def index(self, columns: tuple[int, ...]) -> dict[Any, list[Row]]:
        """The rows by their item in one column, or by the tuple of their items in several."""
        return self._index((itemgetter, columns), itemgetter(*columns))

    def _candidates(self, args: list[Term]) -> list[Row]:
        """The rows that may match, by all the columns that are known."""
        known = [n for n, arg in enumerate(args) if _has_rough_hash(arg)]
        columns = tuple(n for n in known if n not in self._unindexed)
        if not columns:
            return self.rows
        if all(type(args[n]) in OWN_KEYS and self.kinds[n] <= OWN_KEYS for n in columns):
            return self.index(columns).get(itemgetter(*columns)(args), [])

        def key_of(row: Sequence[Term]) -> Hashable:
            return tuple(rough_hash(row[n]) for n in columns)

        return self._index(columns, key_of).get(key_of(args), [])

    def _index(self, name: Hashable, key_of: Callable[[Row], Hashable]) -> dict[Any, list[Row]]:
        if name not in self._indexes:
            index: dict[Any, list[Row]] = {}
            for row in self.rows:
                index.setdefault(key_of(row), []).append(row)
            self._indexes[name] = index
        return self._indexes[name]


def _has_rough_hash(term: Term) -> bool:
    if type(term) in ATOMS or is_var(term):
        return not is_var(term)
    return not (variables(term, {}) or has_loose_group([term]))


@streaming
def _each_match(world: World, term: Term, candidates: Iterable[Term]) -> Stream:
    mark = world.trail
    for tried, candidate in enumerate(candidates, 1):
        if not _clash(term, candidate, world.bindings) and unify(term, candidate, world):
            yield SUCCEED
        elif tried % _MISSES_PER_TICK == 0:
            yield FAIL
        if world.trail is not mark:
            world.go_to(mark)


def _clash(term: Term, other: Term, bindings: Bindings, levels: int = 2) -> bool:
    """A glance for two different strings in one place, which is far cheaper than unifying."""
    if type(term) is tuple and type(other) is tuple and levels:
        for ours, theirs in zip(term, other):  # noqa: B905
            if type(ours) is str:
                if type(theirs) is not str:
                    theirs = walk(theirs, bindings)
                if type(theirs) is str and ours != theirs:
                    return True
            elif type(ours) is tuple and _clash(ours, theirs, bindings, levels - 1):
                return True
    return False


def _members(
    world: World, args: Any, rest: Todo, depth: int, in_tail: Callable[[Term, Term], Call]
) -> Todo | None:
    item, items = args
    known, tail = _iterable(walk(items, world.bindings), world)
    if tail is not None:
        world.context.ticks += 1
        later = in_tail(item, tail)
        world.choices.append((world.trail, (later.action, later.args, rest, depth)))
    return _each_match(world, (item, known), rest, depth)


def _at_some_place(item: Term, tail: Term) -> Call:
    more = Fresh()
    further = lall(eq(tail, ConsPair(Fresh(), more)), Call(members, (item, more), "membero"))
    return lany(eq(tail, ConsPair(item, Fresh())), further)


def _iterable(items: Term, world: World) -> tuple[Iterable[Term], Term]:
    """The items so far, and the variable that holds more, or None."""
    if isinstance(items, (list, tuple, range, str)):
        return items, None
    if isinstance(items, Iterator):  # each branch needs all of it
        memo, key = world.context.memo, (tee, id(items))
        if key not in memo:
            memo[key] = items, tee(rechecking(world.context, items), 2)[1]
        return copy(memo[key][1]), None
    known, tail = unroll(as_list(items), world.bindings)
    if is_var(tail):
        return known, tail
    refuse_goal(tail)
    tail = resolve(tail, world.bindings)
    if isinstance(tail, Group):
        return [*known, *tail.members], tail.rest
    if isinstance(tail, OrderedDict):  # as kanren has it
        known += tail.items()
    elif isinstance(tail, set | frozenset):
        known += in_order(tail)
    elif isinstance(tail, Iterable) and type(tail) is not str:
        known += tail
    return known, None


def _revise_later_member(world: World, item: Term, items: Term) -> bool | Call:
    return False if is_var(walk(items, world.bindings)) else membero(item, items)


_LATER_MEMBER = Propagator("membero", _revise_later_member)

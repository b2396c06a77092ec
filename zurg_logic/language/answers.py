"""From the worlds that a search ends in to distinct answers, with their numbers labelled.

A query takes every bounded unknown to be whole. It lists the values of those that it shows, and
of the others it makes sure that they have some.
"""

from collections.abc import Hashable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import ceil, floor, inf
from typing import Any, TypeVar

from ..logic import (
    Call,
    Context,
    Fresh,
    InputError,
    Term,
    World,
    check_table,
    constraints_on,
    frozen,
    is_var,
    lall,
    map_calls,
    resolve,
    variables,
    walk,
)
from ..logic.constraints.infix import in_notation
from ..logic.core.goals import Todo, all_of
from ..logic.core.terms import ATOMS
from ..logic.core.unify import unify
from ..logic.kanren_adapter.foreign import as_called
from ..logic.running import search_or_loops
from ..logic.search.scheduler import answers
from ..logic.store.conditions import conditions_of
from ..logic.store.domains import ANY_NUMBER, bounded
from ..logic.store.finishing import finish
from ..logic.store.labelling import has_fractions, label, label_watched, results_last
from ..logic.terms.variants import by_value
from .vocabulary import Vocabulary

T = TypeVar("T")
Batch = list[tuple[Term, ...]]  # for each of some answers, the values that it shows, all known


@dataclass(frozen=True)
class Answer:
    """Values for a query's variables, which hold on condition of the `pending` goals."""

    values: dict[str, Term]
    pending: tuple[str, ...] = ()
    labelled: bool = field(default=False, repr=False, compare=False)  # one of a range of numbers
    inner: Set[str] = field(default=frozenset(), repr=False, compare=False)  # see Query

    def for_people(self) -> "Answer":
        """Without the variables that are only an aggregate's own."""
        if not self.inner:
            return self
        values = {name: value for name, value in self.values.items() if name not in self.inner}
        return Answer(values, self.pending, self.labelled)


class Answers:
    """The values of the `shown` variables, which are some of the query's `named` ones."""

    def __init__(
        self,
        words: Vocabulary,
        shown: dict[str, Term],
        named: list[Term],
        kept: Term,
        is_notation: bool,
        inner: Set[str],
    ) -> None:
        self._words = words
        self._shown = shown
        self._terms = list(shown.values())
        self._named = named
        self._kept = kept  # see Query
        self._is_notation = is_notation  # it has formulas, so its conditions are too
        self._inner = inner
        self._seen: set[Hashable] = set()
        self._labelled = Fresh()  # it is bound in a branch that has labelled a number

    def of(self, goals: list[Any], context: Context) -> Iterator[Answer]:
        for found in self.in_batches(goals, context):
            if isinstance(found, Answer):
                yield found
            else:
                yield from (Answer(dict(zip(self._shown, row, strict=True))) for row in found)

    def in_batches(self, goals: list[Any], context: Context) -> Iterator[Answer | Batch]:
        """Each answer of the search or, once loops have taken over, many at a time."""
        # Labelling comes first, since it decides negations, and again for what finishing adds.
        labelling = Call(self._label_shown, ())
        ending = lall(labelling, finish(self._kept), labelling, finish(self._kept))
        kept = tuple(dict.fromkeys([*self._terms, *variables(self._kept, {})]))
        for found in search_or_loops(goals, ending, kept, context, not context.exhaustive):
            if isinstance(found, list):
                if len(kept) > len(self._terms):
                    found = [row[: len(self._terms)] for row in found]
                if found and (batch := self._unseen(found, _keys(found))):
                    yield batch
            elif answer := self._answer(found):
                yield from self._unseen([answer], [self._identity(answer)])
            if not self._shown and () in self._seen:
                return  # a plain yes

    def _unseen(self, items: list[T], keys: Iterable[Hashable]) -> list[T]:
        new, seen = [], self._seen
        for item, key in zip(items, keys, strict=True):
            known = len(seen)
            seen.add(key)  # which hashes it once, where `in` and then `add` would twice
            if len(seen) > known:
                new.append(item)
        if new:
            check_table(len(seen))
        return new

    def _label_shown(self, world: World, _: Any, rest: Todo, depth: int) -> Todo | None:
        numbers = _bounded_in(self._terms, world)
        if not numbers:
            return rest
        if self._all_seen(world):
            return None
        if has_fractions(world):  # which ones are whole must not depend on what is shown
            numbers = self._in_order(_bounded_in(self._named, world) + numbers, world)
        unify(self._labelled, True, world)
        return all_of(world, [label(numbers), Call(self._label_shown, ())], rest, depth)

    def _label_named(self, world: World, _: Any, rest: Todo, depth: int) -> Todo:
        numbers = self._in_order(_bounded_in(self._named, world), world)
        return all_of(world, [label(numbers)], rest, depth)

    def _in_order(self, numbers: list[Term], world: World) -> list[Term]:
        """In `y == x / 2`, it is x that is whole, whichever is named first."""
        return results_last(numbers, world) if self._is_notation else numbers

    def _all_seen(self, world: World) -> bool:
        """Whether labelling can only repeat answers, as it mostly does from plan to plan."""
        unknowns, seen = variables(self._terms, world.bindings), self._seen
        domains = [world.domains.get(x, ANY_NUMBER) for x in unknowns]
        if not all(each.whole and each.high - each.low < len(seen) for each in domains):
            return False
        shape = resolve(tuple(self._terms), world.bindings)
        choices = product(*(range(ceil(each.low), floor(each.high) + 1) for each in domains))
        cases = (dict(zip(unknowns, values, strict=True)) for values in choices)
        return all(_key(resolve(shape, case)) in seen for case in cases)

    def _identity(self, answer: Answer) -> Hashable:
        values = tuple(answer.values.values())
        if answer.pending or (not ATOMS.issuperset(map(type, values)) and variables(values, {})):
            return self._words.printer()(values), answer.pending
        return _key(values)

    def _answer(self, world: World) -> Answer | None:
        """None if the hidden numbers have no whole values."""
        conditions: list[Call] = []
        if world.waiting or world.domains:
            mark, unbound = world.trail, variables(self._terms, world.bindings)
            if not self._label_hidden(world):
                return None
            self._refuse_unbounded(world, unbound)
            is_settled = not world.waiting
            world.go_to(mark)
            conditions = (constraints_on if is_settled else conditions_of)(unbound, world)
            conditions = map_calls(conditions, as_called)
        values, conditions = self._with_names((self._terms, conditions), world)
        pending: tuple[str, ...] = ()
        if conditions:
            spell = self._words.printer()
            spell.number(values)
            if self._is_notation:
                conditions = in_notation(conditions, values)
            pending = spell.conditions(conditions)
        is_labelled = self._labelled in world.bindings or bool(self._words.unbounded)
        return Answer(
            dict(zip(self._shown, values, strict=True)), pending, is_labelled, self._inner
        )

    def _label_hidden(self, world: World) -> bool:
        """Bring the world to some whole values for them, if there are any."""
        named = Call(self._label_named, ())
        order = (named, label_watched()) if has_fractions(world) else (label_watched(), named)
        return next(answers(world, lall(*order, finish(self._kept))), None) is not None

    def _refuse_unbounded(self, world: World, shown: list[Term]) -> None:
        """An unknown of the puzzle that matters to the answer must have an upper bound."""
        for unknown, advice in self._words.unbounded.items():
            end = walk(unknown, world.bindings)
            has_no_bound = is_var(end) and end in world.domains and world.domains[end].high == inf
            if has_no_bound and (world.waiting or end in shown):
                raise InputError(advice)

    def _with_names(self, term: Term, world: World) -> Term:
        """Resolved, with each unbound variable by the first name that the query has for it."""
        first: dict[Term, Term] = {}
        for x in (*self._terms, *self._named):
            end = walk(x, world.bindings)
            if is_var(end):
                first.setdefault(end, x)
        renaming = {end: x for end, x in first.items() if end is not x}
        term = resolve(term, world.bindings)
        return resolve(term, renaming) if renaming else term


def _key(values: tuple[Term, ...]) -> Hashable:
    """One that equal values share. It is quick for the atoms that rows hold."""
    are_atoms = ATOMS.issuperset(map(type, values))
    return tuple(map(_atom_key, values)) if are_atoms else frozen(values)


def _keys(rows: Batch) -> Iterable[Hashable]:
    """The same for each row, but a column at a time, since most columns are their own keys."""
    columns: list[Iterable[Hashable]] = []
    for column in zip(*rows, strict=True):
        kinds = set(map(type, column))
        if not kinds <= ATOMS:
            return map(_key, rows)
        columns.append(column if kinds.isdisjoint((Fraction, float)) else map(_atom_key, column))
    return zip(*columns, strict=True) if columns else rows


def _atom_key(atom: Term) -> Hashable:
    """A fraction is slow to hash, so its two numbers stand for it."""
    if type(atom) is float:
        atom = by_value(atom)
    if type(atom) is not Fraction:
        return atom  # type: ignore[no-any-return]
    ratio = atom.as_integer_ratio()
    return ratio[0] if ratio[1] == 1 else ratio


def _bounded_in(terms: list[Term], world: World) -> list[Term]:
    finite = set(bounded(world))
    return [x for x in variables(terms, world.bindings) if x in finite] if finite else []

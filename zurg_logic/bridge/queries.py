"""Queries: any conjunction of goals, written as text.

>>> from zurg_logic import ZURG
>>> [a.values for a in query(ZURG, "escapeo(plan, _), returnso(plan, who)", show=["who"])]
[{'who': 'Buzz'}, {'who': 'Woody'}]
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial, update_wrapper
from inspect import signature
from itertools import combinations, product
from math import ceil, floor, inf

import kanren

from ..logic import arithmetic
from ..logic.budget import Budget, check_table
from ..logic.errors import CutOff, InputError
from ..logic.goals import diffo, membero
from ..logic.labelling import bounded, completed, has_fractions, label, labelo
from ..logic.running import holds, solutions
from ..logic.store import STORE, Range
from ..logic.terms import Goal, Subst, Term, frozen, is_var, resolve, variables, walk
from ..logic.totals import UNSEEN
from . import rules
from .names import Names
from .puzzle import Puzzle
from .results import Answer, Conflict
from .spelling import Speller
from .syntax import Reader, Written

Relations = Mapping[str, Callable[..., Goal]]
_CONFLICT_STEPS = 300_000


def eq(a: Term, b: Term) -> Goal:
    """The two terms are equal."""
    return kanren.eq(a, b)  # type: ignore[no-any-return]


BUILT_IN: list[Callable[..., Goal]] = [
    *(rules.escapeo, rules.stepo, rules.costo, rules.timeo),
    *(rules.returnso, rules.togethero, rules.moveo),
    *(eq, diffo, membero, labelo),
    *(arithmetic.leo, arithmetic.lto, arithmetic.pluso, arithmetic.maxo, arithmetic.betweeno),
]


def vocabulary(puzzle: Puzzle, extra: Relations | None = None) -> Relations:
    """What a query can call. A relation whose first parameter is `puzzle` is given it."""
    relations = {relation.__name__: relation for relation in BUILT_IN} | dict(extra or {})
    for name, relation in relations.items():
        if next(iter(signature(relation).parameters), None) == "puzzle":
            relations[name] = update_wrapper(partial(relation, puzzle), relation, ["__doc__"], [])
            del relations[name].__wrapped__  # type: ignore[attr-defined]
    return relations


class Query:
    def __init__(self, puzzle: Puzzle, text: str, relations: Relations | None = None) -> None:
        reader = Reader(puzzle.toys, text)
        self.relations = vocabulary(puzzle, relations)
        self.written = reader.goals(self.relations)
        self.text = ", ".join(each.text for each in self.written)
        self.goals = [each.goal for each in self.written]
        self._puzzle, self._variables = puzzle, reader.variables
        self._repeated = reader.repeated

    def answers(self, show: Sequence[str] | None = None) -> Iterator[Answer]:
        if show is None:
            names = [name for name in self._variables if not name.startswith("_")]
        else:
            known = Names("variable", self._variables)
            names = [name if name in self._variables else known.find(name) for name in show]
        return self._distinct({name: self._variables[name] for name in names})

    def conflict(self) -> Conflict:
        """For a query with no answer: drop goals while the rest fail, then try each smaller set."""
        failing, smallest, whole = self.written, True, False
        try:
            with Budget(steps=_CONFLICT_STEPS):
                for goal in self.written:
                    fewer = [other for other in failing if other is not goal]
                    failing = failing if self.can_hold(fewer) else fewer
                smaller = (c for n in range(1, len(failing)) for c in combinations(self.written, n))
                failing = next((list(c) for c in smaller if not self.can_hold(c)), failing)
                whole = holds(*(each.goal for each in failing))
        except CutOff:
            smallest = False
        return Conflict(tuple(each.text for each in failing), smallest, whole)

    def can_hold(self, written: Sequence[Written]) -> bool:
        try:
            states = self._solutions(written, shown=[])
            return any(completed(after) for s in states for after in label(s, bounded(s)))
        except InputError:  # labelo without the goals that bound it: there is no end of answers
            return True

    def _solutions(self, written: Sequence[Written], shown: list[Term]) -> Iterator[Subst]:
        """`escapeo` is told which of its arguments nothing else will see, and so lists less."""
        escapes = (
            each for each in written if getattr(each.relation, "func", None) is rules.escapeo
        )
        lone = {arg for each in escapes for arg in each.args if is_var(arg)}
        unseen = {UNSEEN: lone - self._repeated - set(shown)}
        return solutions(lambda s: iter([s | unseen]), *(each.goal for each in written))

    def _distinct(self, shown: dict[str, Term]) -> Iterator[Answer]:
        seen: set[Hashable] = set()
        terms = list(shown.values())
        for state in self._solutions(self.written, terms):
            numbers = [x for x in variables(terms, state) if x in bounded(state)]
            if numbers and _all_seen(terms, state, seen):
                continue
            if numbers and has_fractions(state):  # which ones are whole must not depend on `show`
                named = variables([*self._variables.values()], state)
                numbers = [x for x in named if x in bounded(state)] + numbers
            for s in label(state, numbers) if numbers else [state]:
                if answer := self._answer(shown, s, labelled=bool(numbers)):
                    values = list(answer.values.values())
                    if variables(values, {}) or answer.pending:
                        key: Hashable = Speller(self._puzzle)(values), answer.pending
                    else:
                        key = frozen(tuple(values))
                    if key not in seen:
                        seen.add(key)
                        check_table(len(seen))
                        yield answer
                    if not (shown or answer.pending):
                        return  # a plain yes

    def _answer(self, shown: dict[str, Term], s: Subst, labelled: bool) -> Answer | None:
        if (witness := completed(s)) is None:
            return None
        ranges = witness[STORE].ranges
        for toy, time, *_ in self._puzzle.unknown:
            if ranges.get(walk(time, witness), Range(0, 0)).high == inf and (
                witness[STORE].waiting or walk(time, s) in variables(list(shown.values()), s)
            ):
                raise InputError(
                    f"{toy}'s time has no upper bound: give it a range (--set {toy}=1..100), "
                    "or add escapeo(_, _) and a --limit"
                )
        # An unbound variable goes by the first name that the query has for it.
        named = {walk(x, s): x for x in reversed([*shown.values(), *self._variables.values()])}
        renaming = {end: x for end, x in named.items() if is_var(end) and end is not x}
        values = {name: _renamed(x, s, renaming) for name, x in shown.items()}
        unbound = variables(list(shown.values()), s)
        pending: tuple[str, ...] = ()
        if witness[STORE].waiting or any(x in s[STORE].ranges for x in unbound):
            spell = Speller(self._puzzle)
            spell(list(values.values()))  # so that numbering starts where it does in the values
            calls = (spell.call(name, _renamed(args, s, renaming)) for name, args in _waiting(s))
            pending = tuple(dict.fromkeys(calls))
        return Answer(values, pending, labelled or bool(self._puzzle.unknown))


def query(
    puzzle: Puzzle,
    goals: str,
    show: Sequence[str] | None = None,
    relations: Relations | None = None,
) -> Iterator[Answer]:
    """The distinct answers for the variables in `show`, by default all. Numbers are labelled."""
    return Query(puzzle, goals, relations).answers(show)


def conflict(puzzle: Puzzle, goals: str, relations: Relations | None = None) -> Conflict | None:
    """A smallest set of the query's goals that cannot hold together. None if it has an answer."""
    asked = Query(puzzle, goals, relations)
    return None if asked.can_hold(asked.written) else asked.conflict()


def _renamed(term: Term, s: Subst, renaming: Subst) -> Term:
    return resolve(resolve(term, s), renaming)


def _all_seen(terms: list[Term], s: Subst, seen: set[Hashable]) -> bool:
    """Whether labelling can only repeat answers, as it mostly does from one plan to the next."""
    unknowns, ranges = variables(terms, s), s[STORE].ranges
    spans = [ranges.get(x, Range()) for x in unknowns]
    if not all(span.whole and span.high - span.low < len(seen) for span in spans):
        return False
    shape = resolve(tuple(terms), s)
    choices = product(*(range(ceil(span.low), floor(span.high) + 1) for span in spans))
    return all(frozen(resolve(shape, dict(zip(unknowns, c, strict=True)))) in seen for c in choices)


def _waiting(s: Subst) -> Iterator[tuple[str, tuple[Term, ...]]]:
    calls = [(constraint.name, resolve(constraint.args, s)) for constraint in s[STORE].waiting]
    yield from calls
    for x, (low, high, _) in s[STORE].ranges.items():
        for end, args in (low, (low, x)), (high, (x, high)):
            if abs(end) < inf and ("lto", args) not in calls:
                yield "leo", args

"""From the final states of a search to distinct answers, with their numbers labelled."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from math import ceil, floor, inf

from ..logic.budget import check_table
from ..logic.errors import InputError
from ..logic.labelling import bounded, completed, has_fractions, label
from ..logic.store import STORE, Range
from ..logic.terms import Subst, Term, frozen, is_var, resolve, variables, walk
from .puzzle import Puzzle
from .results import Answer
from .spelling import Speller


def distinct_answers(
    puzzle: Puzzle, states: Iterable[Subst], shown: dict[str, Term], named: list[Term]
) -> Iterator[Answer]:
    """The values of the `shown` variables, which are some of the query's `named` ones."""
    seen: set[Hashable] = set()
    terms = list(shown.values())
    for state in states:
        numbers = _bounded_in(terms, state)
        if numbers and _all_seen(terms, state, seen):
            continue
        if numbers and has_fractions(state):  # which ones are whole must not depend on `shown`
            numbers = _bounded_in(named, state) + numbers
        for s in label(state, numbers) if numbers else [state]:
            if (answer := _answer(puzzle, s, shown, named, bool(numbers))) is None:
                continue
            if (key := _identity(puzzle, answer)) not in seen:
                seen.add(key)
                check_table(len(seen))
                yield answer
            if not (shown or answer.pending):
                return  # a plain yes


def _bounded_in(terms: list[Term], s: Subst) -> list[Term]:
    return [x for x in variables(terms, s) if x in bounded(s)]


def _identity(puzzle: Puzzle, answer: Answer) -> Hashable:
    values = tuple(answer.values.values())
    if variables(values, {}) or answer.pending:
        return Speller(puzzle)(values), answer.pending
    return frozen(values)


def _answer(
    puzzle: Puzzle, s: Subst, shown: dict[str, Term], named: list[Term], labelled: bool
) -> Answer | None:
    if (witness := completed(s)) is None:
        return None
    ranges = witness[STORE].ranges
    for toy, time, *_ in puzzle.unknown:
        if ranges.get(walk(time, witness), Range(0, 0)).high == inf and (
            witness[STORE].waiting or walk(time, s) in variables(list(shown.values()), s)
        ):
            raise InputError(
                f"{toy}'s time has no upper bound: give it a range (--set {toy}=1..100), "
                "or add escapeo(_, _) and a --limit"
            )
    # An unbound variable goes by the first name that the query has for it.
    first = {end: x for x in reversed([*shown.values(), *named]) if is_var(end := walk(x, s))}
    renaming = {end: x for end, x in first.items() if end is not x}
    values = {name: _renamed(x, s, renaming) for name, x in shown.items()}
    unbound = variables(list(shown.values()), s)
    pending: tuple[str, ...] = ()
    if witness[STORE].waiting or any(x in s[STORE].ranges for x in unbound):
        spell = Speller(puzzle)
        spell(list(values.values()))  # so that numbering starts where it does in the values
        calls = (spell.call(name, _renamed(args, s, renaming)) for name, args in _waiting(s))
        pending = tuple(dict.fromkeys(calls))
    return Answer(values, pending, labelled or bool(puzzle.unknown))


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

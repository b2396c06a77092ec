"""A query's answers in the order of some of its variables."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cmp_to_key

from ..logic import CutOff, InputError, Term, frozen, variables
from ..logic.constraints.order import comes_before, comparable
from ..logic.terms.origins import refuse_amount
from ..logic.terms.spellings import spells_amount
from .answers import Answer
from .query import Query


def sorted_answers(
    query: Query, keys: Sequence[str], answers_to: Callable[[Query], Iterator[Answer]]
) -> Iterator[Answer]:
    """A key is a variable, shown or not, with - before it for descending. None comes last."""
    order = [(query.variable(key.removeprefix("-")), key.startswith("-")) for key in keys]
    wider = copy(query)
    wider.shown = query.shown | {name: query.variables[name] for name, _ in order}

    def as_shown(answers: Sequence[Answer]) -> Iterator[Answer]:
        seen = set()
        for answer in answers:
            values = {name: answer.values[name] for name in query.shown}
            if (key := (frozen(tuple(values.values())), answer.pending)) not in seen:
                seen.add(key)
                yield replace(answer, values=values)

    try:
        answers = list(answers_to(wider))
    except CutOff as cut:
        cut.found = tuple(as_shown(cut.found))
        raise
    for name, is_descending in reversed(order):  # each sort keeps the order of its ties
        answers = _sorted_by(name, is_descending, answers)
    yield from answers if wider.shown == query.shown else as_shown(answers)


def _sorted_by(name: str, is_descending: bool, answers: list[Answer]) -> list[Answer]:
    filled = [answer for answer in answers if answer.values[name] is not None]
    values = [answer.values[name] for answer in filled]
    if variables(values, {}):
        raise InputError(f"an answer leaves {name} unknown, so they cannot be sorted by it")
    _refuse_amounts(values)
    try:
        filled.sort(key=lambda answer: comparable(answer.values[name]), reverse=is_descending)
    except TypeError:
        values.sort(key=cmp_to_key(lambda a, b: -comes_before(a, b)))  # which names the two
        raise
    return filled + [answer for answer in answers if answer.values[name] is None]


def _refuse_amounts(values: list[Term]) -> None:
    """As text, '9' follows '10'. One such title among many is no sign, nor are codes like 01001."""
    amounts = list(filter(spells_amount, values))
    are_codes = len(set(map(len, amounts))) == 1 and all(map(str.isdigit, amounts))
    if 2 * len(amounts) > len(values) and not are_codes:
        refuse_amount(amounts[0], "sorting")

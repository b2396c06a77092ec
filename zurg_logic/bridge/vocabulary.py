"""The relations that a query can call."""

from collections.abc import Callable, Mapping
from functools import partial, update_wrapper
from inspect import signature

import kanren

from ..logic import arithmetic
from ..logic.goals import diffo, membero
from ..logic.labelling import labelo
from ..logic.terms import Goal, Term
from . import rules
from .puzzle import Puzzle

Relations = Mapping[str, Callable[..., Goal]]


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

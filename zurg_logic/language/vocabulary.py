"""The names that query text may use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from enum import Enum
from functools import cached_property, partial, update_wrapper
from inspect import Parameter, isfunction
from types import SimpleNamespace
from typing import Any

from kanren import Relation

from ..logic import Facts, Printer, Term, diffo, eq, leo, membero, noto, pluso, relation, sumo
from ..logic.constraints.arithmetic import betweeno, labelo, lto, maxo, mino
from ..logic.constraints.different import absento, distincto
from ..logic.constraints.division import divideo, divmodo
from ..logic.constraints.lists import lengtho, memberso, sorto
from ..logic.constraints.order import beforeo
from ..logic.constraints.products import linearo, timeso
from ..logic.constraints.types import numbero, symbolo
from ..logic.goals.aggregates import aggregateo
from ..logic.goals.collecting import counto, findallo, onceo
from ..logic.goals.facts import keywords_of
from ..logic.goals.relations import is_named_relation
from ..logic.kanren_adapter.closures import read
from ..logic.kanren_adapter.foreign import with_name
from ..logic.terms.records import Record
from ..logic.terms.signatures import signature_of
from ..planning.rules import takes_puzzle
from . import Relations
from .names import Names

Slots = tuple[Names | None, ...]  # for each argument, the constants that it takes. The last repeats
NO_CONSTANT = Names("value", [])

# Where a goal takes only numbers, a lower-case name is a variable, even if a toy has that name.
_NUMERIC: list[Any] = [leo, lto, pluso, maxo, betweeno, timeso, linearo, sumo, labelo]
_NUMERIC += [mino, divideo, divmodo]
_OF_TERMS: list[Any] = [eq, diffo, membero, memberso, lengtho, distincto, symbolo, numbero, absento]
_OTHERS: list[Any] = [beforeo, sorto, noto, findallo, counto, aggregateo, onceo]
BUILT_IN = {goal.__name__: goal for goal in [*_OF_TERMS, *_NUMERIC, *_OTHERS]}


class Clauses(SimpleNamespace):
    """Its attributes are the relations of some clauses, with their records and texts."""


@dataclass(frozen=True)
class Vocabulary:
    """
    types: what makes terms. Those in `open_types` take a final `*rest` as `others`.
    constants: the strings that need no quotes, such as toys. `order` lists them.
    texts: the names that a clause file writes with no quotes. Their letter case matters.
    verbatim: quoted text becomes a constant only where a slot expects one.
    own: a user's relations, if none takes the puzzle. Advice is then about them, and not toys.
    lists_plans: the relations that can list fewer plans if nothing will look at them.
    unbounded: for each unknown of the puzzle, what to say if nothing bounds it.
    """

    relations: Relations = field(default_factory=lambda: BUILT_IN)
    slots: Mapping[str, Slots] = field(
        default_factory=lambda: {r.__name__: (NO_CONSTANT,) for r in _NUMERIC}
    )
    types: Relations = field(default_factory=dict)
    open_types: frozenset[str] = frozenset()
    constants: Names = NO_CONSTANT
    order: Mapping[str, int] = field(default_factory=dict)
    texts: frozenset[str] = frozenset()
    verbatim: bool = False
    own: tuple[str, ...] = ()
    lists_plans: frozenset[str] = frozenset()
    unbounded: Mapping[Term, str] = field(default_factory=dict)

    def adding(self, names: Relations, puzzle: object) -> "Vocabulary":
        """With a user's relations and term types. A first parameter `puzzle` is filled in."""
        types = {name: kind for name, kind in names.items() if isinstance(kind, type)}
        texts = texts_among(names)
        relations = {
            name: given(_named(r, name), puzzle)
            for name, r in names.items()
            if name not in types and name not in texts
        }
        is_about_puzzle = any(takes_puzzle(names[name]) for name in relations)
        return replace(
            self,
            relations={**self.relations, **relations},
            slots={name: slots for name, slots in self.slots.items() if name not in names},
            types={**self.types, **types},
            open_types=self.open_types.difference(names),
            lists_plans=self.lists_plans.difference(names),
            texts=self.texts.union(texts),
            verbatim=self.verbatim or bool(names),  # their "rex" may be a dog
            own=() if is_about_puzzle else (*self.own, *relations),
        )

    @cached_property
    def bare(self) -> dict[str, int]:
        """All that is written with no quotes, and its place in a group."""
        return {**dict.fromkeys(self.texts, len(self.order)), **self.order}

    def printer(self, names: Mapping[Term, str] = {}) -> Printer:
        return Printer(self.bare, names)


def texts_among(names: Mapping[str, Any]) -> set[str]:
    """Those that stand for themselves, as `Ann = "Ann"` does. So does a record with no brackets."""
    return {
        name
        for name, value in names.items()
        if (type(value) is str and value == name and not name[0].islower()) or _is_record(value)
    }


def _is_record(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Record)


def _named(rule: Any, name: str) -> Any:
    """A plain function is made a relation, so that traces show its name and its variables."""
    if isinstance(rule, Relation):
        return lambda *args: with_name(read(rule(*args)), name)
    return relation(rule) if isfunction(rule) and not is_named_relation(rule) else rule


def given(rule: Callable[..., Any], puzzle: object) -> Callable[..., Any]:
    """The rule, with a first parameter `puzzle` filled in."""
    if not takes_puzzle(rule):
        return rule
    filled = update_wrapper(partial(rule, puzzle), rule, ["__doc__"], [])
    del filled.__wrapped__
    return filled


def defined_in(names: Mapping[str, Any]) -> dict[str, Any]:
    """The facts, decorated rules and term types that a file can see, and its own functions."""

    def is_wanted(value: Any) -> bool:
        home = str(getattr(value, "__module__", ""))
        if (
            home.startswith("zurg_logic.")
            and home != names.get("__name__")
            and not isinstance(value, Facts)
        ):
            return False
        if isinstance(value, type):
            is_enum = issubclass(value, Enum) and bool(value.__members__)
            return is_dataclass(value) or hasattr(value, "_fields") or is_enum
        if isfunction(value):
            return value.__module__ == names.get("__name__") or is_named_relation(value)
        return isinstance(value, Facts | Relation)

    public, texts = {name: v for name, v in names.items() if name[0] != "_"}, texts_among(names)
    found = {name: value for name, value in public.items() if name in texts or is_wanted(value)}
    for value in public.values():
        if isinstance(value, Clauses):
            found = defined_in(vars(value)) | found
    return found


def usage(name: str, rule: Callable[..., Any]) -> str:
    """How a call is written, as in `timeo(toy, minutes)`."""
    if isinstance(rule, Facts) and keywords_of(rule):
        return f"{name}({', '.join(keywords_of(rule))})"
    parameters = signature_of(rule).parameters.values()
    names = (f"*{p.name}" if p.kind is Parameter.VAR_POSITIONAL else p.name for p in parameters)
    return f"{name}({', '.join(names)})"

"""A puzzle's rules: four relations, as a rules file defines them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from inspect import unwrap
from itertools import islice
from types import FunctionType
from typing import Any, NamedTuple

from kanren import eq, lall

from ..logic import (
    Bound,
    Call,
    Fresh,
    Goal,
    InputError,
    Term,
    equal,
    frozen,
    resolve,
    solutions,
    variables,
)
from ..logic.checker.checking import checked
from ..logic.goals.relations import is_named_relation
from ..logic.kanren_adapter.closures import KanrenGoal
from ..logic.rules.calls import call_rule
from ..logic.rules.trust import is_our_builder
from ..logic.store.disequality import UNLIKE, Pattern
from ..logic.terms.signatures import signature_of

Relation = Callable[..., Goal]

_PARAMETERS = {
    "starto": "state",
    "endo": "state",
    "stepo": "before, move, after",
    "costo": "move, amount",
    "bound": "state",
    "draw": "state",
}
_REQUIRED = ("starto", "endo", "stepo")
_PLAIN_FUNCTIONS = ("bound", "draw")


def costs_one(move: Term, amount: Term) -> Goal:
    return KanrenGoal(equal, (amount, 1))  # with no name, so that a trace leaves it out


class Restrictions(NamedTuple):
    """What the options add to the rules."""

    forbid: tuple[Term, ...] = ()  # patterns that no move may match
    avoid: tuple[Term, ...] = ()  # patterns that no state may match
    start: Term = None  # in place of the rules' own
    end: Term = None  # a pattern, in place of the rules' own ends

    def on_move(self, move: Term) -> list[Call]:
        return [_unlikeo(move, each) for each in self.forbid]

    def on_states(self, *states: Term) -> list[Call]:
        return [_unlikeo(state, each) for state in states for each in self.avoid]


@dataclass(eq=False)
class RulesFile:
    """What a Python file defines. `names` is empty for rules that came as functions."""

    path: str = ""
    names: Mapping[str, Any] = field(default_factory=dict)

    @property
    def needs_puzzle(self) -> bool:
        return any(self._takes_puzzle.values())

    def rules(self, puzzle: object = None, unknowns: tuple[Term, ...] = ()) -> "Rules":
        """Its rules, with the puzzle filled in where they take it."""
        found: dict[str, Any] = {}
        for name, takes in self._takes_puzzle.items():
            given = [puzzle] if takes else []
            if name in _PLAIN_FUNCTIONS:
                found[name] = partial(self.names[name], *given)
            else:
                found[name] = as_relation(self.names[name], given, name)
        return Rules(**found, puzzle=puzzle, unknowns=unknowns, file=self)

    def fault(self, name: str, message: str) -> InputError:
        """An error that says where in the file a name is defined."""
        code = getattr(unwrap(self.names[name]), "__code__", None) if name in self.names else None
        place = f"{code.co_filename}, line {code.co_firstlineno}" if code else self.path
        return InputError(f"{place}: {message}" if place else message)

    @cached_property
    def _takes_puzzle(self) -> dict[str, bool]:
        """For each rule that it defines. The first use checks their parameters."""
        found = {}
        for name, parameters in _PARAMETERS.items():
            if name in self.names:
                found[name] = takes_puzzle(self.names[name])
                self._check(name, parameters, found[name])
            elif name in _REQUIRED:
                raise InputError(
                    f"{self.path} is not a rules file: it must define {name}({parameters})"
                )
        return found

    def _check(self, name: str, parameters: str, with_puzzle: bool) -> None:
        expected = ["puzzle", *parameters.split()] if with_puzzle else parameters.split()
        try:
            signature_of(self.names[name]).bind(*expected)
        except (TypeError, ValueError):
            advice = f"{name} must be a function of ({parameters}), or of (puzzle, {parameters})"
            raise self.fault(name, advice) from None


@dataclass(frozen=True, eq=False)
class Rules:
    starto: Relation
    endo: Relation
    stepo: Relation
    costo: Relation = costs_one
    bound: Callable[[Term], Bound] | None = None
    draw: Callable[[Term], object] | None = None
    puzzle: Any = None  # the data that they were given, if they take any
    unknowns: tuple[Term, ...] = ()  # variables in that data, on which costs and steps may depend
    file: RulesFile = field(default_factory=RulesFile)

    @cached_property
    def start(self) -> Term:
        state = Fresh()
        found = (resolve(state, world.bindings) for world in solutions(self.starto(state)))
        states = list({frozen(each): each for each in islice(found, 100)}.values())
        if len(states) == 1 and not variables(states, {}):
            return states[0]
        gives = {0: "none", 1: "one that is unknown"}.get(len(states), "several")
        raise self.file.fault("starto", f"starto must give one known state, and gives {gives}")

    def ending_at(self, pattern: Term) -> "Rules":
        """The bound goes, since it is of the way to the rules' own ends. None changes nothing."""
        return self if pattern is None else replace(self, endo=matching(pattern), bound=None)

    def under(self, limits: Restrictions) -> "Rules":
        rules = self.ending_at(limits.end)

        def starto(state: Term) -> Any:
            return self.starto(state) if limits.start is None else eq(state, limits.start)

        def endo(state: Term) -> Any:
            return lall(rules.endo(state), *limits.on_states(state))

        def stepo(before: Term, move: Term, after: Term) -> Any:
            allowed = *limits.on_move(move), *limits.on_states(before, after)
            return lall(self.stepo(before, move, after), *allowed)

        def costo(move: Term, amount: Term) -> Any:
            return lall(self.costo(move, amount), *limits.on_move(move))

        if limits == Restrictions():
            return self
        priced = costo if limits.forbid else self.costo
        return replace(rules, starto=starto, endo=endo, stepo=stepo, costo=priced)


def matching(pattern: Term) -> Relation:
    """The relation that holds of the states that match. Its variables are new at each call."""
    if not variables(pattern, {}):
        return partial(eq, pattern)
    return as_relation(lambda state: eq(state, Pattern(pattern).term), [], "endo")


def _unlikeo(term: Term, pattern: Term) -> Call:
    return KanrenGoal(UNLIKE, (term, Pattern(pattern)), UNLIKE.name)


def takes_puzzle(function: Any) -> bool:
    try:
        return next(iter(signature_of(function).parameters), None) == "puzzle"
    except (TypeError, ValueError):
        return False


def as_relation(function: Any, given: list[Term], name: str = "") -> Relation:
    """A plain function gets what `@relation` gives: a name in traces, and a compiled body."""
    if is_our_builder(function):
        return partial(function, *given)
    if type(function) is not FunctionType or is_named_relation(function):
        return as_relation(lambda *args: function(*args), given)  # so that it runs no sooner
    rule = checked(function)
    return lambda *args: KanrenGoal(call_rule, (rule, *given, *args), name, is_relation=True)

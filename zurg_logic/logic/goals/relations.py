"""Named rules.

>>> from kanren import conde, run, var
>>> from .facts import Facts
>>> parento = Facts("parento", [("Ann", "Bob"), ("Bob", "Cy")])
>>> @relation
... def ancestoro(old, young):
...     child = var()
...     return conde([parento(old, young)], [parento(old, child), ancestoro(child, young)])
>>> who = var()
>>> run(0, who, ancestoro("Ann", who))
('Bob', 'Cy')
"""

from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec

from ..checker.checking import checked
from ..core.goals import Action
from ..core.terms import Goal
from ..kanren_adapter.closures import KanrenGoal
from ..nested.nesting import note_definition
from ..rules.calls import call_rule
from ..rules.slips import Kind, Slip
from ..rules.trust import builder, is_our_builder
from ..terms.signatures import Keywords, signature_of

P = ParamSpec("P")


def relation(rule: Callable[P, Any] | None = None) -> Callable[P, Goal]:
    """Delay a rule until the search reaches it, so it can call itself, and name it in traces."""
    if rule is None:
        raise Slip(Kind.CALLED_DECORATOR)
    return delayed(rule, call_rule)


def delayed(rule: Callable[P, Any], action: Action) -> Callable[P, Goal]:
    """A function that makes a call to the rule, and refuses wrong arguments where it is written."""
    parameters, name = signature_of(rule), getattr(rule, "__name__", "a rule")
    usual = len(parameters.parameters)
    note_definition(rule)
    copy = None  # that is checked

    @wraps(rule)
    def call(*args: Any, **named: Any) -> Goal:
        nonlocal copy
        if copy is None:
            copy = checked(rule)
            note_definition(copy, like=rule)
        if named or len(args) != usual:
            try:
                bound = parameters.bind(*args, **named)
            except TypeError as error:
                raise TypeError(f"{name}({', '.join(parameters.parameters)}): {error}") from None
            args = (*bound.args, Keywords(bound.kwargs)) if bound.kwargs else bound.args
        return KanrenGoal(action, (copy, *args), name, True)

    return builder(call)


def is_named_relation(function: Any) -> bool:
    """Whether it has `@relation` or `@tabled`, even under a user's own decorator."""
    return is_our_builder(unwrap(function, stop=is_our_builder))

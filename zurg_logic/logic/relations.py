"""Named relations: rules and facts.

>>> from kanren import conde, run, var
>>> parento = Facts("parento", [("Ann", "Bob"), ("Bob", "Cy")])
>>> @relation
... def ancestoro(old, young):
...     child = var()
...     return conde([parento(old, young)], [parento(old, child), ancestoro(child, young)])
>>> who = var()
>>> run(0, who, ancestoro("Ann", who))
('Bob', 'Cy')
"""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from inspect import Parameter, Signature, unwrap
from typing import Any, ParamSpec

from .calls import Keywords, call_rule
from .compiler.trust import builder, is_our_builder
from .core.errors import InputError
from .core.goals import Step, Todo
from .core.terms import Goal, Term
from .core.unify import refuse_goal
from .core.world import World
from .kanren_adapter.closures import KanrenGoal
from .members import Row, Rows
from .nesting import note_definition
from .signatures import signature_of
from .slips import check_rule

P = ParamSpec("P")


def relation(rule: Callable[P, Any]) -> Callable[P, Goal]:
    """Delay a rule until the search reaches it, so it can call itself, and name it in traces."""
    return delayed(rule, call_rule)


def delayed(rule: Callable[P, Any], step: Step) -> Callable[P, Goal]:
    """A function that makes a call to the rule, and refuses wrong arguments where it is written."""
    parameters, name = signature_of(rule), getattr(rule, "__name__", "a rule")
    usual = len(parameters.parameters)
    note_definition(rule)
    is_checked = False

    @wraps(rule)
    def call(*args: Any, **named: Any) -> Goal:
        nonlocal is_checked
        if not is_checked:
            check_rule(rule)
            is_checked = True
        if named or len(args) != usual:
            try:
                bound = parameters.bind(*args, **named)
            except TypeError as error:
                raise TypeError(f"{name}(): {error}") from None
            args = (*bound.args, Keywords(bound.kwargs)) if bound.kwargs else bound.args
        return KanrenGoal(step, (rule, *args), name, True)

    return builder(call)


def is_named_relation(function: Any) -> bool:
    """Whether it has `@relation` or `@tabled`, even under a user's own decorator."""
    return is_our_builder(unwrap(function, stop=is_our_builder))


@builder
class Facts:
    """A relation given by its rows. Answers come in the order of the rows, each once.

    A variable in a row is that one variable, not "anything": for that, write a rule.
    """

    def __init__(self, name: str, rows: Iterable[Sequence[Term]]) -> None:
        self.__name__ = name
        self.table = Rows(map(_row, rows))
        note_definition(self)
        rows = self.table.rows
        odd = [row for row in rows if len(row) != len(rows[0])]
        if odd:
            raise InputError(f"the rows of {name} differ in length: {rows[0]} and {odd[0]}")
        self.__doc__ = f"It is one of the {len(rows):,} rows of a table of facts."
        if rows:
            columns = range(1, len(rows[0]) + 1)
            self.__signature__ = Signature(
                [Parameter(f"x{n}", Parameter.POSITIONAL_ONLY) for n in columns]
            )

    def __call__(self, *args: Term) -> KanrenGoal:
        rows = self.table.rows
        if rows and len(args) != len(rows[0]):
            raise InputError(f"{self.__name__} takes {len(rows[0])} arguments, not {len(args)}")
        return KanrenGoal(look_up, (self, *args), self.__name__, True)


def look_up(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    return args[0].table.match(world, args[1:], rest, depth)  # type: ignore[no-any-return]


def _row(row: Sequence[Term]) -> Row:
    if isinstance(row, str) or not isinstance(row, Iterable):
        refuse_goal(row)
        raise InputError(f"each row of facts is a tuple, even with one column: write ({row!r},)")
    return tuple(row)

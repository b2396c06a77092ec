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

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import ParamSpec

from .errors import InputError
from .store import decide, primitive, unify
from .terms import Goal, Subst, Term, frozen, walk
from .tracing import FRAME, traced

P = ParamSpec("P")


def relation(rule: Callable[P, Goal]) -> Callable[P, Goal]:
    """Delay a rule until the search reaches it, so it can call itself, and name it in traces."""
    in_order = argument_reader(rule)

    @wraps(rule)
    def call(*args: P.args, **kwargs: P.kwargs) -> Goal:
        shown = in_order(args, kwargs)

        def goal(s: Subst) -> Iterator[Subst]:
            body = checked(rule(*args, **kwargs), rule.__name__)
            return traced(rule.__name__, shown, body, s) if FRAME in s else body(s)

        return goal

    return call


def argument_reader(rule: Callable[..., Goal]) -> Callable[[Term, dict[str, Term]], Term]:
    """It gives a call's arguments as a trace shows them, and refuses wrong ones where written."""
    parameters = signature(rule)
    usual = len(parameters.parameters)

    def in_order(args: Term, named: dict[str, Term]) -> Term:
        if len(args) == usual and not named:
            return args
        try:
            bound = parameters.bind(*args, **named)
        except TypeError as error:
            raise TypeError(f"{rule.__name__}(): {error}") from None
        return tuple(bound.arguments.values()) if named else args

    return in_order


def checked(goal: Goal, name: str) -> Goal:
    if not callable(goal):
        raise InputError(f"{name} must return a goal, such as eq(x, 1), but returned {goal!r}")
    return goal


class Facts:
    """A relation given by its rows. Answers come in the order of the rows, each once.

    A variable in a row is that one variable, not "anything": for that, write a rule.
    """

    def __init__(self, name: str, rows: Iterable[Sequence[Term]]) -> None:
        self.__name__ = name
        self._rows: list[tuple[Term, ...]] = []
        self._index: dict[tuple[int, Term], list[tuple[Term, ...]]] = defaultdict(list)
        self._unindexed: set[int] = set()  # the columns that hold more than strings and ints
        for row in {frozen(row): row for row in map(_row, rows)}.values():
            self._rows.append(row)
            if len(row) != len(self._rows[0]):
                raise InputError(f"the rows of {name} differ in length: {self._rows[0]} and {row}")
            for column, item in enumerate(row):
                if type(item) in (str, int):
                    self._index[column, item].append(row)
                else:
                    self._unindexed.add(column)
        self.__doc__ = f"It is one of the {len(self._rows):,} rows of a table of facts."
        if self._rows:
            columns = range(1, len(self._rows[0]) + 1)
            self.__signature__ = Signature(
                [Parameter(f"x{n}", Parameter.POSITIONAL_ONLY) for n in columns]
            )

    def __call__(self, *args: Term) -> Goal:
        if self._rows and len(args) != (width := len(self._rows[0])):
            raise InputError(f"{self.__name__} takes {width} arguments, not {len(args)}")

        @primitive
        def lookup(s: Subst) -> Iterator[Subst]:
            keys = enumerate(walk(arg, s) for arg in args)
            narrower = [
                self._index.get((column, item), [])
                for column, item in keys
                if type(item) in (str, int) and column not in self._unindexed
            ]
            for row in min(narrower, key=len, default=self._rows):
                yield from decide(unify(s, [(args, row)]))

        return lambda s: traced(self.__name__, args, lookup, s) if FRAME in s else lookup(s)


def _row(row: Sequence[Term]) -> tuple[Term, ...]:
    if isinstance(row, str) or not isinstance(row, Iterable):
        raise InputError(f"each row of facts is a tuple, even with one column: write ({row!r},)")
    return tuple(row)

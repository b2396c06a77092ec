"""A relation that is given by its rows.

>>> from kanren import run, var
>>> saleso = Facts("saleso", [{"town": "Ur", "items": 3}, {"town": "Kish"}])
>>> n = var()
>>> saleso, run(0, n, saleso(items=n))
(<Facts saleso(town, items): 2 rows>, (3, None))
"""

from collections.abc import Iterable, Sequence
from inspect import Parameter, Signature
from typing import Any

from ..core.errors import InputError
from ..core.goals import Call, Todo
from ..core.terms import Term, fold, fresh, rebuilt
from ..core.world import World
from ..kanren_adapter.closures import KanrenGoal
from ..nested.nesting import note_definition
from ..printer import counted
from ..rules.members import Row, Rows
from ..rules.trust import builder
from ..terms.origins import Origin
from ..terms.signatures import Keywords
from .columns import Columns, rows_and_names


@builder
class Facts:
    """A relation given by its rows. Answers come in the order of the rows, each once.

    `aggregateo` counts a row as often as it was given.
    A row is a tuple, a dict, a named tuple or a dataclass. The rows may also be a pandas frame or a
    DB-API cursor. If the columns have names, a call may give some, and the others then mean "any".
    A variable in a row is that one variable, not "anything": for that, write a rule.
    """

    def __init__(
        self, name: str, rows: Iterable[Any], columns: Sequence[str] | None = None
    ) -> None:
        self._hold(name, *rows_and_names(name, rows, columns), keeps_repeats=False)

    def _hold(self, name: str, rows: list[Row], names: Sequence[str], keeps_repeats: bool) -> None:
        self.__name__ = name
        self.table = Rows(rows, keeps_repeats)
        self._columns = Columns(name, names)
        self._width = len(rows[0]) if rows else len(names)
        note_definition(self)
        self.__doc__ = f"It is one of the {len(self):,} rows of a table of facts."
        if rows or names:
            places = range(1, self._width + 1)
            self.__signature__ = Signature(
                [Parameter(f"x{n}", Parameter.POSITIONAL_ONLY) for n in places]
            )

    def __call__(self, /, *args: Term, **named: Term) -> KanrenGoal:
        is_shapeless = not (self._width or self.table.rows)
        if named and not is_shapeless:
            self._columns.check_call(len(args), named)
        elif len(args) != self._width and not is_shapeless:
            raise InputError(
                f"{self.__name__} takes {self._width} arguments, not {len(args)}"
                f"{self._columns.advice()}"
            )
        if named:
            return KanrenGoal(look_up_by_name, (self, *args, Keywords(named)), self.__name__, True)
        return KanrenGoal(look_up, (self, *args), self.__name__, True)

    def __len__(self) -> int:
        return len(self.table.rows)

    def __bool__(self) -> bool:
        return True  # with no rows, it is still a relation

    def __repr__(self) -> str:
        rows = counted(len(self), "row")
        return f"<Facts {self.__name__}({self._columns}): {rows}>"


def facts_of_file(name: str, rows: list[Row], names: Sequence[str], file: str) -> Facts:
    """A row that stands twice gives two answers, and an error can name the file."""
    facts = Facts.__new__(Facts)
    facts._hold(name, rows, names, keeps_repeats=True)
    facts.table.origin = Origin(file, keywords_of(facts), rows, facts.table.kinds)
    return facts


def keywords_of(facts: Facts) -> list[str]:
    """The names of its columns, as a call writes them."""
    return facts._columns.keywords


def look_up(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    rows: Rows = args[0].table
    if world.notes.within and world.notes.within.asker() == "aggregateo":
        rows = rows.with_repeats()
    return rows.match(world, args[1:], rest, depth)


def look_up_by_name(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """The columns that are left out get their variables only now, so nothing waits for them."""
    return look_up(world, _in_place(args), rest, depth)


def with_every_column(goal: Call) -> Call:
    """The goal, with a new variable written in it for each column that a call leaves out."""

    def join(whole: Term, parts: list[Term]) -> Term:
        if isinstance(whole, Call) and whole.action is look_up_by_name:
            return type(whole)(look_up, _in_place(parts), whole.name, True)
        return rebuilt(whole, parts)

    return fold(goal, {}, join)  # type: ignore[no-any-return]


def _in_place(args: Sequence[Term]) -> tuple[Term, ...]:
    facts, *first, named = args
    row = [*first, *fresh(facts._width - len(first))]
    if facts._width:
        for keyword, term in named.items():
            row[facts._columns.place(keyword)] = term
    return facts, *row

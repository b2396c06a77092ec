"""How and where a goal was written. The search never looks at this: it is for explanations."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import final

from ..core.goals import Call
from ..core.terms import Atom, Term, is_var

Span = tuple[int | None, int | None, int | None]  # the last line, and the two columns, in bytes


@final
@dataclass(frozen=True, slots=True)
class Line(Atom):
    """Where a goal is written. A query's has no file. A formula's has its `text`."""

    file: str
    number: int
    span: Span = field(default=(None, None, None), compare=False)
    text: str = ""


class Label(str):
    """The name of a goal that was read from the notation, with its `line`.

    A formula, such as `s + t <= 30`, may be several goals and is shown as one. Its `pieces` are its
    text, with a number in place of each operand: the place of that among `arguments(goal)`.
    If it only works out a value, that is its last argument.
    """

    line: Line | None = None
    pieces: tuple[str | int, ...] = ()
    is_value = False

    @staticmethod
    def of(goal: Call) -> "Label":
        """An empty one, for a goal that has none."""
        return goal.name if isinstance(goal.name, Label) else _NONE


_NONE = Label()


def labelled(
    goal: Call,
    name: str,
    line: Line | None,
    pieces: Iterable[str | int] = (),
    is_value: bool = False,
) -> Call:
    label = Label(name)
    label.line, label.pieces, label.is_value = line, tuple(pieces), is_value
    return type(goal)(goal.action, goal.args, label, goal.is_relation)


def arguments(goal: Call) -> list[Term]:
    """Its arguments, with each goal among them replaced by its own."""
    found = []
    for arg in goal.args:
        found += arguments(arg) if isinstance(arg, Call) else [arg]
    return found


def temporaries(goals: Iterable[Term]) -> dict[Term, str]:
    """The variables that hold the values of these goals, each with the text that it stands for."""
    values = [goal for goal in goals if isinstance(goal, Call) and Label.of(goal).is_value]
    return {x: str(goal.name) for goal in values if is_var(x := arguments(goal)[-1])}

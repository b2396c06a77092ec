"""Writing terms in the query language."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from keyword import iskeyword

from cons.core import ConsPair

from ..logic.groups import Group
from ..logic.numbers import written
from ..logic.terms import Compound, Term, is_var, unroll, variables
from .moves import State
from .puzzle import Puzzle


class Speller:
    """Variables keep their names. Those with none are numbered as they are met."""

    def __init__(self, puzzle: Puzzle | None = None, names: Mapping[Term, str] = {}) -> None:
        self._position = puzzle.roster.position if puzzle else {}
        self._names = dict(names)
        self._unnamed = 0

    def __call__(self, term: Term) -> str:
        if is_var(term):
            return self._variable(term)
        if isinstance(term, str):
            bare = term in self._position and term.isidentifier() and not iskeyword(term)
            return term if bare else repr(term)
        if isinstance(term, Fraction):
            return written(term)
        if isinstance(term, range):
            return f"{term.start}..{term.stop - 1}"
        if isinstance(term, Group):
            return Group(self.in_order(term.members), term.rest).spelled(self)
        if isinstance(term, State) and isinstance(term.side, str):
            return f"state({term.side}, {self(term.args[1])})"
        if isinstance(term, Compound):
            return term.spelled(self)
        if isinstance(term, list | tuple) or type(term) is ConsPair:
            items, tail = unroll(term, {})
            rest = [] if isinstance(tail, list | tuple) else [f"*{self(tail)}"]
            return f"[{', '.join([*map(self, items), *rest])}]"
        return repr(term)

    def call(self, name: str, args: Iterable[Term]) -> str:
        return f"{name}({', '.join(self(arg) for arg in args if not isinstance(arg, Puzzle))})"

    def in_order(self, toys: Iterable[Term]) -> list[Term]:
        """In the puzzle's order, with anything else after."""
        last = len(self._position)
        return sorted(toys, key=lambda t: self._position.get(t, last) if type(t) is str else last)

    def _variable(self, variable: Term) -> str:
        if variable not in self._names:
            name = str(variable.token)
            self._unnamed += not name.lstrip("_").isidentifier()
            self._names[variable] = name if name.lstrip("_").isidentifier() else f"_{self._unnamed}"
        return self._names[variable]


def spell_pattern(puzzle: Puzzle, pattern: Term) -> str:
    """A pattern as it is typed, with `_` for each variable that has no name."""
    blanks = {x: "_" for x in variables(pattern, {}) if x.token == "_"}
    return Speller(puzzle, blanks)(pattern)


def listed(words: Iterable[str], most: int = 8) -> str:
    """Buzz, Woody and Rex."""
    *first, last = words
    if len(first) >= most:
        first, last = first[: most - 1], f"{len(first) - most + 2:,} more"
    return f"{', '.join(first)} and {last}" if first else last

"""Writing terms as Python expressions, and keeping track of which variables are known."""

from collections.abc import Set
from fractions import Fraction
from functools import cache

from ...core.terms import Term, fresh, is_var, parts, variables, walk
from ...rules.members import Rows
from ...terms.groups import Group
from ..source import Source, tuple_of
from .branch import Branch
from .values import Plainness, is_compound, own_plainness, plainness, plainness_of_column, together


class DoesNotFit(Exception):
    """The goals cannot be written as loops."""


class Expressions:
    """A variable is *known* if a Python name holds its value when the loops run."""

    def __init__(self, source: Source, held: Plainness) -> None:
        self.held = held  # of all the values so far
        self.names: dict[Term, str] = {}  # of the variables that are known
        self.columns: dict[Term, tuple[Rows, int]] = {}  # where some of those come from
        self.fractions: set[Term] = set()  # results that may not be whole
        self._source = source
        self._plainness_of_column = cache(plainness_of_column)

    def know(self, variable: Term) -> str:
        self.names[variable] = self._source.new_name("v")
        return self.names[variable]

    def new_known(self, count: int) -> tuple[list[Term], str]:
        """So many new variables, and the target of an assignment that gives them values."""
        new = fresh(count)
        return new, f"[{', '.join(map(self.know, new))}]"

    def is_known(self, term: Term, at: Branch) -> bool:
        return all(x in self.names for x in variables(term, at.bindings))

    def value(self, term: Term, at: Branch, is_answer: bool = False) -> str:
        """An expression for a term that is known. Only an answer may be made of lists."""
        term = walk(term, at.bindings)
        if is_var(term):
            return self._variable(term, is_answer)
        if not variables(term, {}):
            self.note(plainness(term))
            return self._source.constant(term)
        if is_compound(term):
            return self._compound(term, at)
        is_only_shown = is_answer and type(term) in (tuple, list)
        if not is_only_shown:
            self.note(own_plainness(term))
        inside = tuple_of(self.value(part, at, is_answer) for part in term)
        if type(term) is tuple:
            return inside
        if type(term) is list:
            return f"[*{inside}]"
        return f"record({self._source.constant(type(term))}, {inside})"

    def group(self, term: Term, at: Branch) -> str:
        """For a term that is compared with a known variable. A list of names stands for a group."""
        term = walk(term, at.bindings)
        return self.value(Group(term) if type(term) is list else term, at)

    def same(self, u: Term, v: Term, at: Branch) -> str:
        """A test that two known terms unify."""
        u, v = walk(u, at.bindings), walk(v, at.bindings)
        if type(u) is list and type(v) is list and u and v:  # their order would matter
            raise DoesNotFit
        a, b = self.group(u, at), self.group(v, at)
        if all(is_var(term) or isinstance(term, tuple) for term in (u, v)):
            return f"({a} == {b} and (exact or are_alike({a}, {b})))"
        return f"{a} == {b}"

    def check(self, term: Term, at: Branch) -> None:
        """A term that the writer itself unifies must be one that loops could hold, or `[]`."""
        term = walk(term, at.bindings)
        if is_var(term) or (type(term) is list and not term):
            return
        self.note(own_plainness(term))
        if isinstance(term, tuple) or is_compound(term):
            for part in parts(term, {}):
                self.check(part, at)

    def kinds(self, term: Term) -> Set[type]:
        """The types that it is known to be able to have."""
        if not is_var(term):
            return {type(term)}
        if term in self.columns:
            rows, column = self.columns[term]
            return rows.kinds[column]
        return {Fraction} if term in self.fractions else set()

    def note(self, found: Plainness) -> None:
        """Take in that the loops will hold such a value."""
        self.held = together(self.held, found)
        if self.held is Plainness.NONE:
            raise DoesNotFit

    def note_column(self, rows: Rows, column: int, is_answer: bool = False) -> None:
        self.note(self._plainness_of_column(rows, column, is_answer))

    def _compound(self, term: Term, at: Branch) -> str:
        self.note(Plainness.GROUPED)
        term = term.with_args([walk(arg, at.bindings) for arg in term.args])  # it groups a list
        inside = tuple_of(self.value(arg, at) for arg in term.args)
        return f"compound({self._source.constant(type(term))}, {inside})"

    def _variable(self, variable: Term, is_answer: bool) -> str:
        if variable not in self.names:
            raise DoesNotFit
        if variable in self.columns:  # a column that is never used may hold anything
            self.note_column(*self.columns[variable], is_answer)
        if variable in self.fractions and not is_answer:  # Python's == would miss 0.1
            raise DoesNotFit
        return self.names[variable]

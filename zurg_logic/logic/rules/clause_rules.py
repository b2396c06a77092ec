"""A rule that is given as data, as the clauses of a file are. Each call copies its goal."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from operator import itemgetter

from cons.core import ConsPair

from ..core.goals import FAIL, Call
from ..core.terms import Atom, Term, fresh, is_var, pair, parts, rebuilt, variables
from ..terms.labels import Line
from .trust import builder

Copier = Callable[[Sequence[Term]], Term]  # from the values of the rule's variables


@builder
class ClauseRule(Atom):
    """It stands where a rule's function does. It is defined once the rules that it calls exist."""

    def __init__(self, name: str, parameters: dict[str, Term], line: Line) -> None:
        self.__name__ = name
        kind = Parameter.POSITIONAL_OR_KEYWORD
        self.__signature__ = Signature([Parameter(each, kind) for each in parameters])
        self.parameters = parameters
        self.line = line
        self.define(FAIL, {})

    def define(self, goal: Call, names: dict[Term, str]) -> None:
        """`names` has those of the goal's variables that were written with one."""
        self.goal, self.names = goal, names
        self._variables = variables([*self.parameters.values(), goal], {})
        self._copy = _copier(goal, {x: place for place, x in enumerate(self._variables)})

    def __call__(self, *args: Term) -> Call:
        return self._copy(self._values(args))  # type: ignore[no-any-return]

    def with_scope(self, *args: Term) -> tuple[Call, dict[str, Term]]:
        """The goal, and what each name stands for in it."""
        values = self._values(args)
        pairs = zip(self._variables, values, strict=True)
        return self._copy(values), {self.names[x]: value for x, value in pairs if x in self.names}

    def _values(self, args: Sequence[Term]) -> list[Term]:
        return [*args, *fresh(len(self._variables) - len(args))]


def _copier(term: Term, places: dict[Term, int]) -> Copier:
    """Unlike `resolve`, it does not look into the values, which may be long lists."""
    if is_var(term):
        return itemgetter(places[term])
    if not variables(term, {}):
        return lambda values: term
    copiers = [_copier(part, places) for part in parts(term, {})]
    if type(term) is not ConsPair:
        return lambda values: rebuilt(term, [copy(values) for copy in copiers])

    def copy_list(values: Sequence[Term]) -> Term:
        items = copiers[-1](values)
        for copy in reversed(copiers[:-1]):
            items = pair(copy(values), items)
        return items

    return copy_list

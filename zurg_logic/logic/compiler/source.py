"""Python source, as the compiler writes it. No text of a user's goes into it: values are named."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from types import CodeType
from typing import Any

from cons.core import ConsPair

from ..core.goals import Call
from ..core.terms import Compound, Term, is_var, pair, parts, rebuilt, variables


class Source:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._constants: dict[str, Any] = {}
        self._numbers = count()

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def constant(self, value: Any) -> str:
        name = self.new_name("k")
        self._constants[name] = value
        return name

    def define(self, parameters: str, code: list[str], name: str = "") -> str:
        """The name of a new function."""
        name = name or self.new_name("f")
        self._lines += [f"def {name}({parameters}):", *indented(code)]
        return name

    def term(self, term: Term, name_of: Callable[[Term], str | None]) -> str:
        """An expression for a term, in which some variables have the value of a Python name.

        The parts go in as they are, since a variable in their place would have.
        """
        if not any(map(name_of, variables(term, {}))):
            return self.constant(term)
        if is_var(term):
            return str(name_of(term))
        kind = type(term)
        pieces = [term.car, term.cdr] if kind is ConsPair else parts(term, {})
        inside = tuple_of(self.term(piece, name_of) for piece in pieces)
        if kind is tuple:
            return inside
        if kind is list:
            return f"[{inside[1:-1]}]"
        if kind is ConsPair:
            return f"pair{inside}"
        if isinstance(term, Compound) and not isinstance(term, Call):
            return f"compound({self.constant(kind)}, {inside})"
        if isinstance(term, tuple):
            return f"record({self.constant(kind)}, {inside})"
        return f"rebuilt({self.constant(term)}, [{inside[1:-1]}])"

    def run(self, name: str, tools: dict[str, Any]) -> Any:
        """The function of that name."""
        scope = _TOOLS | tools | self._constants
        exec(_code("\n".join(self._lines)), scope)
        return scope[name]


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def tuple_of(expressions: Iterable[str]) -> str:
    return f"({''.join(f'{each}, ' for each in expressions)})"


@lru_cache(256)
def _code(source: str) -> CodeType:
    return compile(source, "<rule>", "exec")


def _compound(kind: type[Compound], args: tuple[Term, ...]) -> Compound:
    compound = object.__new__(kind)
    compound.args = args
    return compound


_TOOLS = {"pair": pair, "compound": _compound, "record": tuple.__new__, "rebuilt": rebuilt}

"""Answers as text, and back again."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from cons.core import ConsPair
from unification import reify, var
from unification.core import unground_lvars

from .. import CutOff, Term, back, forward, state

OPEN = re.compile(r"~_\d+")  # how an answer shows a variable that no goal has bound
_MAX_REPEATS = 2_000  # in a row
_LONGEST = 320  # characters of one answer, or one table, in a message
_UNBOUND = re.compile(r"~unbound_\d+")
_TERM_CLASSES = {"ConsPair": ConsPair, "Fraction": Fraction}
_BUILTIN_CLASSES = {each.__name__: each for each in (set, frozenset, range, bytearray, slice)}


class ShownAnswer(NamedTuple):
    """An answer as text, which can be stored and sent between processes."""

    key: str  # the same for answers that count as the same
    shown: str
    conditions: tuple[str, ...] = ()  # the constraints on its unbound variables


def as_text(bindings: dict[str, Term], conditions: tuple[str, ...] = ()) -> ShownAnswer:
    """Unbound variables are numbered as they appear, and a list is as good as a tuple.

    >>> as_text({"x": (var("b"), 2.0), "y": [var("a"), var("b")]})[:2]
    ('[[~_0, 2], [~_1, ~_0]]', 'x = (~_0, 2.0), y = [~_1, ~_0]')
    """
    values = list(bindings.values())
    if "~" in repr(values):
        unbound = enumerate(unground_lvars(values, {}))
        values = reify(values, {variable: var(f"unbound_{n}") for n, variable in unbound})
    shown = ", ".join(f"{name} = {value!r}" for name, value in zip(bindings, values, strict=True))
    return ShownAnswer(_renumbered(_key(values)), _renumbered(shown), conditions)


def read_back(shown: str, scope: Mapping[str, Any]) -> dict[str, Term] | None:
    """The bindings that are shown so, or None if the text is anything but data.

    >>> read_back("x = [1, 'a'], y = Fraction(-1, 2)", {})
    {'x': [1, 'a'], 'y': Fraction(-1, 2)}
    >>> read_back("x = <a thing>", {}), read_back("x = f(1)", {"f": print})
    (None, None)
    """
    reader = _TermReader({**_BUILTIN_CLASSES, **scope, **_TERM_CLASSES})
    try:
        # "x = 1, y = 2" is how Python writes the keyword arguments of a call.
        match ast.parse(f"bindings({shown})", mode="eval").body:
            case ast.Call(ast.Name(), [], keywords):
                return reader.fields(keywords)
    except Exception:  # a user's class may refuse its fields with any error
        pass
    return None


class _TermReader:
    """Builds a term from the syntax tree of its `repr`. It calls only the constructors of terms."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names
        self._variables: dict[str, Term] = defaultdict(var)

    def term(self, node: ast.expr) -> Term:
        match node:
            case ast.UnaryOp(ast.Invert(), ast.Name(name)):  # ~_0
                return self._variables[name]
            case ast.List(items):
                return self._terms(items)
            case ast.Tuple(items):
                return tuple(self._terms(items))
            case ast.Set(items):
                return set(self._terms(items))
            case ast.Dict(keys, values):
                return dict(zip(self._terms(keys), self._terms(values), strict=True))
            case ast.Name(name):
                return self._names[name]
            case ast.Attribute(owner, name) if not name.startswith("_"):  # datetime.date
                return getattr(self.term(owner), name)
            case ast.Call(named, arguments, keywords):
                constructor = self.term(named)
                if not _is_constructor(constructor):
                    raise ValueError(f"{ast.unparse(named)} does not build a term")
                return constructor(*self._terms(arguments), **self.fields(keywords))
        return ast.literal_eval(node)

    def fields(self, keywords: list[ast.keyword]) -> dict[str, Term]:
        return {str(keyword.arg): self.term(keyword.value) for keyword in keywords}

    def _terms(self, nodes: Iterable[Any]) -> list[Term]:
        return [self.term(node) for node in nodes]


def _is_constructor(value: Any) -> bool:
    """A class of values, which are equal if their parts are, or a maker of a move or a state."""
    if isinstance(value, type):
        return value.__eq__ is not object.__eq__  # type: ignore[comparison-overlap]
    return value in (forward, back, state)


def _key(term: Term) -> str:
    match term:
        case list() | tuple():
            return f"[{', '.join(map(_key, term))}]"
        case set() | frozenset():
            return f"{{{', '.join(sorted(map(_key, term)))}}}"
        case dict():
            return f"dict({_key(sorted(map(_key, term.items())))})"
        case float() | Fraction() if term % 1 == 0:
            return str(int(term))
    return repr(term)


def _renumbered(text: str) -> str:
    numbers: dict[str, int] = {}
    return _UNBOUND.sub(lambda name: f"~_{numbers.setdefault(name[0], len(numbers))}", text)


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def distinct(answers: Iterable[ShownAnswer]) -> Iterator[ShownAnswer]:
    seen = set()
    repeats = 0
    for answer in answers:
        if answer.key not in seen:
            seen.add(answer.key)
            repeats = 0
            yield answer
        else:
            repeats += 1
            if repeats > _MAX_REPEATS:
                raise CutOff("the same answers keep coming")

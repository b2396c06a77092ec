"""Writing an equation with a pattern as Python, which does less than `unify` would.

A variable that first appears in a pattern is never made. It just names a part of the term that the
pattern meets:

    eq(items, cons(head, tail))    ->    if type(v0) is ConsPair: v1, v2 = v0.car, v0.cdr
"""

from collections.abc import Iterable

from cons.core import ConsPair

from ..core.goals import Call
from ..core.terms import (
    Compound,
    Term,
    Unordered,
    fold,
    is_var,
    parts,
    variables,
)
from ..core.unify import is_goal
from .bodies import Body
from .source import Source, indented

_WALK = "while type(kind := type({t})) is LVarType and (b := get({t}, {t})) is not {t}: {t} = b"


class MatchWriter:
    """In each method, `known` holds the variables that the code has given a name so far."""

    def __init__(self, body: Body) -> None:
        self.source = Source()
        self._own = set(body.own)
        self._changing = self._own | set(filter(is_var, body.arguments))  # from call to call
        self._names: dict[Term, str] = {}

    def name(self, variable: Term) -> str:
        return self._names.setdefault(variable, f"v{len(self._names)}")

    def _walks(self, unknowns: Iterable[Term]) -> list[str]:
        """Code that follows each to its value."""
        return [_WALK.format(t=self.name(x)) for x in dict.fromkeys(unknowns)]

    def _equal(self, goal: Call, known: set[Term]) -> list[str]:
        u, v = goal.args
        for whole, pattern in (u, v), (v, u):
            if is_var(whole) and whole in known:
                return self._match(pattern, self.name(whole), known)
        code = self._make(self._inside([u, v]), known)
        return [*code, f"if not unify({self._build(u)}, {self._build(v)}, world): return"]

    def _match(self, pattern: Term, term: str, known: set[Term]) -> list[str]:
        """Code that unifies the pattern with the term of that name."""
        if is_var(pattern):
            if pattern in self._changing and pattern not in known:
                known.add(pattern)
                return [f"{self.name(pattern)} = {term}"]
            return [f"if not unify({term}, {self._build(pattern)}, world): return"]
        t = self.source.new_name("t")
        made, whole = self._make(self._inside(pattern), set(known)), self._build(pattern)
        code = [f"{t} = {term}", _WALK.format(t=t), "if type(kind) is LVarType:"]
        code += indented([*made, *self._binding(t, pattern, known)])
        code += self._quick_cases(pattern, t, known)
        code += ["else:", *indented([*made, f"if not unify({t}, {whole}, world): return"])]
        known.update(self._inside(pattern))
        return code

    def _binding(self, t: str, pattern: Term, known: set[Term]) -> list[str]:
        """The variable `t` can occur only in those parts of the pattern that are not new."""
        older = [x for x in variables(pattern, {}) if x in known or x not in self._changing]
        if _holds_goal(pattern):
            return [f"bind({t}, {self._build(pattern)}, world)"]  # which refuses it
        texts = map(self._build, older)
        checks = [f"if type({x}) not in WORDS and occurs({t}, {x}, world): return" for x in texts]
        return [*checks, f"link({t}, {self._build(pattern)}, world)"]

    def _quick_cases(self, pattern: Term, t: str, known: set[Term]) -> list[str]:
        """`elif` branches for a term `t` whose type, `kind`, is the pattern's or surely is not."""
        kind = type(pattern)
        if kind is str or kind is int:
            return [
                f"elif kind is {kind.__name__}:",
                f"    if {t} != {self._build(pattern)}: return",
            ]
        if kind is ConsPair:
            pieces = [pattern.car, pattern.cdr]
            fits = f"kind is ConsPair or kind is Tail or (kind is list and {t})"
            values = f"({t}[0], rest_of({t}, 1)) if kind is list else ({t}.car, {t}.cdr)"
            cannot_fit = "kind is str or kind is list"
        elif kind is tuple or kind is list or _is_ordered_compound(pattern):
            pieces = list(parts(pattern, {}))
            values = f"{t}.args" if isinstance(pattern, Compound) else t
            fits = f"kind is {self.source.constant(kind)} and len({values}) == {len(pieces)}"
            cannot_fit = f"kind is str or kind is {self.source.constant(kind)}"
        else:
            return []
        names = [self.source.new_name("t") for _ in pieces]
        code = [f"[{', '.join(names)}] = {values}"]
        for piece, name in zip(pieces, names, strict=True):
            code += self._match(piece, name, known)
        return [f"elif {fits}:", *indented(code), f"elif {cannot_fit}: return"]

    def _build(self, term: Term) -> str:
        """An expression for the term."""
        return self.source.term(term, lambda x: self.name(x) if x in self._changing else None)

    def _make(self, unknowns: list[Term], known: set[Term]) -> list[str]:
        """`Fresh()` for those that have no name yet, without the cost of a call."""
        new = [x for x in unknowns if x not in known]
        known.update(new)
        return [f"{name} = new(Fresh); {name}.born = Var._id" for name in map(self.name, new)]

    def _inside(self, term: Term) -> list[Term]:
        return [x for x in variables(term, {}) if x in self._changing]


def _holds_goal(term: Term) -> bool:
    found: list[Term] = []
    fold(term, {}, lambda whole, _: found.append(whole))
    return any(map(is_goal, found))


def _is_ordered_compound(term: Term) -> bool:
    return isinstance(term, Compound) and not isinstance(term, Unordered | Call)

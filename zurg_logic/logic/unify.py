"""Unification with an occurs check, for kanren's terms and for groups. It wakes no constraint."""

from collections.abc import Iterator
from fractions import Fraction

from cons.core import ConsPair
from unification.core import _unify, stream_eval

from .budget import tick
from .groups import Equation, Group, as_group, pairings
from .numbers import exact
from .terms import ATOMS, Compound, Seq, Subst, Term, is_var, resolve, variables, walk


def extend(s: Subst, equations: list[Equation]) -> tuple[Subst, list[Equation]] | None:
    """A copy of `s` that solves the equations, and the ones that it leaves undecided.

    Those are pairs of groups that match in more than one way. None if there is no solution.
    """
    tick()
    s = s.copy()
    undecided = []
    while equations:
        u, v = equations.pop()
        u, v = walk(u, s), walk(v, s)
        if u is v:
            continue
        if not is_var(u) and is_var(v):
            u, v = v, u
        if is_var(u):
            if type(v) not in ATOMS and u in variables(v, s):
                return None
            s[u] = v
        elif isinstance(u, Group) or isinstance(v, Group):
            ways = _pairings(u, v, s)
            if not ways:
                return None
            if len(ways) == 1:
                equations += ways[0]
            else:
                undecided.append((u, v))
        elif type(u) in ATOMS or type(v) in ATOMS:
            if u != v and not ({type(u), type(v)} == {Fraction, float} and exact(u) == exact(v)):
                return None
        elif (parts := _paired_parts(u, v)) is not None:
            equations += parts
        elif isinstance(u, Compound) or (theirs := stream_eval(_unify(u, v, s.copy()))) is False:
            return None
        else:  # a kind of term that only kanren knows: its bindings need our occurs check
            added = [(key, value) for key, value in theirs.items() if key not in s]
            equations += [entry for entry in added if is_var(entry[0])]
            s.update(entry for entry in added if not is_var(entry[0]))
    return s, undecided


def unifiers(s: Subst, equations: list[Equation]) -> Iterator[Subst]:
    """Every way to solve the equations."""
    todo = [(s, equations)]
    while todo:
        if solved := extend(*todo.pop()):
            s, undecided = solved
            if undecided:
                ways = _pairings(*undecided.pop(), s)
                todo += [(s, undecided + way) for way in reversed(ways)]
            else:
                yield s


def unifiable(u: Term, v: Term) -> bool:
    return next(unifiers({}, [(u, v)]), None) is not None


def _pairings(u: Term, v: Term, s: Subst) -> list[list[Equation]]:
    a, b = as_group(resolve(u, s)), as_group(resolve(v, s))
    return [] if a is None or b is None else pairings(a, b)


def _paired_parts(u: Term, v: Term) -> list[Equation] | None:
    """The parts that must unify, last first. None if the two are not of one known shape."""
    if isinstance(u, Compound) and type(u) is type(v):
        u, v = u.args, v.args
    if type(v) is ConsPair:
        u, v = v, u
    if type(u) is ConsPair:
        if type(v) is ConsPair:
            return [(u.cdr, v.cdr), (u.car, v.car)]
        if type(v) in (tuple, list, Seq) and v:
            return [(u.cdr, type(v)(v[1:])), (u.car, v[0])]
    elif isinstance(u, tuple | list) and isinstance(v, tuple | list) and len(u) == len(v):
        alike = isinstance(u, list) == isinstance(v, list) or Seq in (type(u), type(v))
        return list(zip(u, v, strict=True))[::-1] if alike else None
    return None

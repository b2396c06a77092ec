"""Unification: binding variables so that two terms become equal.

>>> from .terms import Fresh, resolve
>>> world, x = World(context=None), Fresh()
>>> unify((x, 2), (1, 2), world), resolve(x, world.bindings)
(True, 1)
"""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from types import FunctionType

from cons.core import ConsPair
from unification import unify as kanren_unify
from unification.variable import LVarType

from .errors import InputError
from .numbers import exact
from .objects import compared, field_names
from .terms import ATOMS, Atom, Compound, Items, Seq, Tail, Term, Unordered, parts, rest_of, walk
from .world import ABSENT, World

Equation = tuple[Term, Term]

_LARGE = 24  # a term with more parts than this is worth remembering
ANY_VARIABLE = object()  # for `occurs` to look for
_PARTS_PER_TICK = 16  # reading so many takes about as long as calling a rule
_CONSES = (ConsPair, Tail)


class GoalTerm(Compound):
    """A term that is a goal. A goal may hold one, but a variable may not stand for one."""

    __slots__ = ()


def unify(u: Term, v: Term, world: World, undecided: list[Equation] | None = None) -> bool:
    """If it fails, it may leave some bindings, which going back to a mark removes.

    Two unordered terms that match in several ways go into `undecided`, or else become a choice.
    """
    bindings = world.bindings
    equations: Iterator[Equation] = iter(((u, v),))
    outer_equations: list[Iterator[Equation]] = []
    already_opened: dict[tuple[int, int], Equation] = {}
    opened = 0
    while True:
        for u, v in equations:
            # `walk` on each side, without the cost of a call.
            while type(u_kind := type(u)) is LVarType and (value := bindings.get(u, u)) is not u:
                u = value
            while type(v_kind := type(v)) is LVarType and (value := bindings.get(v, v)) is not v:
                v = value
            if u is v:
                continue
            if type(u_kind) is LVarType:
                if v_kind in ATOMS or type(v_kind) is LVarType:
                    link(u, v, world)
                elif not bind(u, v, world):
                    return False
            elif type(v_kind) is LVarType:
                if not bind(v, u, world):
                    return False
            elif u_kind is v_kind and u_kind in ATOMS:
                if u != v:
                    return False
            else:
                opened += 1
                if opened > _LARGE:  # parts that are shared many times over are compared once
                    if (id(u), id(v)) in already_opened:
                        continue
                    already_opened[id(u), id(v)] = u, v
                inner: Iterator[Equation] | None
                if u_kind is v_kind and (u_kind is tuple or u_kind is list):
                    inner = zip(u, v) if len(u) == len(v) else None  # noqa: B905  (strict is slow)
                else:
                    inner = _paired_parts(u, v, world, undecided)
                if inner is None:
                    return False
                outer_equations.append(equations)
                equations = inner
                break
        else:
            if not outer_equations:
                return True
            equations = outer_equations.pop()


def bind(variable: Term, term: Term, world: World) -> bool:
    """Give an unbound variable a value, unless that would make a term that holds itself."""
    kind = type(term)
    has_parts = not (kind in ATOMS or type(kind) is LVarType or isinstance(term, Atom))
    if has_parts and occurs(variable, term, world):
        return False
    link(variable, term, world)
    return True


def link(variable: Term, term: Term, world: World) -> None:
    """`world.put`, for a variable that is unbound, and a term that is known not to hold it."""
    bindings, trail = world.bindings, world.trail
    bindings[variable] = term
    world.trail = trail, trail[1] + 1, bindings, variable, ABSENT, term


def occurs(variable: Term, term: Term, world: World) -> bool:
    """A large term with no variable is noted, so that walking down it does not take n² time."""
    bindings, ground = world.bindings, world.ground
    todo, is_ground = [term], True
    seen: dict[int, Term] = {}
    for term in todo:  # which grows meanwhile
        while type(kind := type(term)) is LVarType:
            if (value := bindings.get(term, term)) is term:
                if term is variable or variable is ANY_VARIABLE:
                    return True
                is_ground = False
                break
            term = value
        else:
            if kind in ATOMS or (key := id(term)) in seen or key in ground:
                continue
            seen[key] = term
            if kind is tuple or kind is list:
                todo += term
            elif kind is ConsPair:
                todo += term.cdr, term.car
            elif kind is Tail:
                if id(term.items) not in ground:
                    occurs(None, term.items, world)  # to note it
                if id(term.items) not in ground:
                    todo += term.items[term.start :]
            else:
                refuse_goal(term)
                todo += parts(term, bindings)
    if len(todo) > _LARGE:
        world.context.charge(len(todo) // _PARTS_PER_TICK)
        if is_ground:
            for key, term in seen.items():
                world.put(ground, key, term)
    return False


def is_goal(value: Term) -> bool:
    """Whether it is one of our goals or kanren's. A user's own cannot be told from a function."""
    if type(value) is FunctionType:
        return str(value.__module__).startswith("kanren.") and value.__name__.endswith("goal")
    return isinstance(value, GoalTerm)


def refuse_goal(term: Term) -> None:
    if is_goal(term):
        raise InputError(
            "a goal stands where a value belongs. Put a variable there, and the goal beside it: "
            "lall(eq(x, y), goal about y)"
        )


def _paired_parts(
    u: Term, v: Term, world: World, undecided: list[Equation] | None
) -> Iterator[Equation] | None:
    """The parts that must unify. None if the two cannot be equal."""
    if type(v) in _CONSES and type(u) not in _CONSES:
        u, v = v, u
    u_kind, v_kind = type(u), type(v)
    if u_kind is v_kind and isinstance(u, Atom):
        return iter(()) if u == v else None
    are_sets = {u_kind, v_kind} <= {set, frozenset}
    if are_sets or isinstance(u, Unordered) or isinstance(v, Unordered):
        return world.context.pair_up(u, v, world, undecided)  # type: ignore[no-any-return]
    if u_kind in _CONSES:
        if v_kind in _CONSES:
            return iter(((u.car, v.car), (u.cdr, v.cdr)))
        if isinstance(v, (list, tuple, range)):
            return iter(((u.car, v[0]), (u.cdr, rest_of(v, 1)))) if v else None
    elif isinstance(u, (list, tuple)) and isinstance(v, (list, tuple)):
        return zip(u, v, strict=True) if len(u) == len(v) and _are_alike(u, v) else None
    elif {u_kind, v_kind} == {Items, range}:
        return zip(u, v, strict=True) if len(u) == len(v) else None
    refuse_goal(u)
    refuse_goal(v)
    if u_kind in ATOMS or v_kind in ATOMS or isinstance(u, Atom) or isinstance(v, Atom):
        is_same = exact(u) == exact(v) if {u_kind, v_kind} == {Fraction, float} else u == v
        return iter(()) if is_same else None
    if isinstance(u, Compound | deque) or isinstance(v, Compound) or field_names(u_kind):  # type: ignore[arg-type]
        ours, theirs = compared(u, parts(u, {})), compared(v, parts(v, {}))
        fits = u_kind is v_kind and len(ours) == len(theirs)
        return zip(ours, theirs, strict=True) if fits else None
    if isinstance(u, dict) and isinstance(v, dict):
        u, v = ({walk(key, world.bindings): item for key, item in d.items()} for d in (u, v))
        return ((u[key], v[key]) for key in u) if u.keys() == v.keys() else None
    found = kanren_unify(u, v, {})  # a kind of term that only kanren knows
    return None if found is False else iter(found.items())


def _are_alike(u: Term, v: Term) -> bool:
    """A list is no tuple, and two kinds of named tuple differ."""
    if type(u) in (Seq, Items) or type(v) in (Seq, Items):
        return True
    if hasattr(u, "_fields") and hasattr(v, "_fields"):
        return type(u) is type(v)
    return isinstance(u, list) == isinstance(v, list)

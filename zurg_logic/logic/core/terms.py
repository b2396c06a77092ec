"""Terms: the values that goals relate, with or without variables in them.

A substitution, here called `bindings`, gives some variables a value. `walk` looks one variable up,
and `resolve` fills in a whole term. Nothing here calls itself, so a term may be of any depth.

>>> x, y = fresh(2)
>>> resolve(("pair", x, ConsPair(x, y)), {x: 1, y: [2]})
('pair', 1, [1, 2])
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Self

from cons.core import ConsPair
from unification.variable import LVarType, Var

from . import objects

Term = Any
Bindings = dict[Any, Any]  # variables to terms, which may hold variables in turn
Goal = Callable[[Bindings], Iterator[Bindings]]  # as kanren has it

ATOMS = frozenset({int, str, Fraction, float, bool, bytes, range, type(None)})
_SHORT = 24  # items, in a list that is cheaper to copy than to point into


class Atom:
    """Like the types in `ATOMS`, a subclass has no parts: nothing looks for variables inside it."""

    __slots__ = ()


class Fresh(Var):  # type: ignore[misc]
    """A kanren variable that is never shared by name, and is several times quicker.

    kanren numbers its variables as they are made. `born` is the number that it had reached.
    """

    __slots__ = ("born",)
    __new__ = object.__new__
    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self) -> None:
        self.born: int = Var._id

    def __deepcopy__(self, _: object = None) -> Self:
        return self  # a copy of one of kanren's variables is the same variable too

    __copy__ = __deepcopy__

    def __getattr__(self, name: str) -> str:
        if name != "token":
            raise AttributeError(f"'Var' object has no attribute {name!r}")
        token: str = Var().token  # most are never printed, so they get a name only now
        object.__setattr__(self, name, token)
        return token


def fresh(count: int) -> list[Term]:
    return [Fresh() for _ in range(count)]


def named(name: str) -> Term:
    variable = Fresh()
    variable.token = name
    return variable


def is_var(term: Term) -> bool:
    return type(type(term)) is LVarType  # far quicker than kanren's isvar


class Seq(tuple[Term, ...]):
    """A tuple that also unifies with a list."""


class Items(list[Term]):
    """A list that also unifies with a tuple or a range."""


class Tail(ConsPair):  # type: ignore[misc]
    """A long list from `start` on, without a copy of it. It has at least one item."""

    __slots__ = ("items", "start")

    def __new__(cls, items: Sequence[Term], start: int) -> Self:
        tail = object.__new__(cls)
        tail.items, tail.start = items, start
        return tail

    @property
    def car(self) -> Term:
        return self.items[self.start]

    @property
    def cdr(self) -> Term:
        return rest_of(self.items, self.start + 1)


def pair(head: Term, tail: Term) -> Term:
    """A cons that does not copy its tail, even if that is a list."""
    cell = object.__new__(ConsPair)
    cell.car = head
    cell.cdr = tail
    return cell


def rest_of(items: Sequence[Term], start: int) -> Term:
    if len(items) - start > _SHORT:
        return Tail(items, start)
    kind = type(items)
    if kind is Seq or kind is Items:
        return kind(items[start:])
    return items[start:]


class Compound:
    """A term with parts. Two of one class unify part by part."""

    __slots__ = ("args",)

    def __init__(self, *args: Term) -> None:
        self.args = args

    def with_args(self, args: Sequence[Term]) -> Self:
        return type(self)(*args)

    def spelled(self, show: Callable[[Term], str]) -> str:
        """The term as a query would write it, given a way to write its parts."""
        return f"{type(self).__name__.lower()}({', '.join(map(show, self.args))})"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)

    def __repr__(self) -> str:
        return self.spelled(repr)


class Unordered(Compound):
    """A term whose parts have no order, so that two can be equal in several ways."""

    __slots__ = ()


def walk(term: Term, bindings: Bindings) -> Term:
    """Follow a variable to its value, or to the last variable in its chain."""
    while type(type(term)) is LVarType:
        value = bindings.get(term, term)
        if value is term:
            break
        term = value
    return term


def unroll(term: Term, bindings: Bindings) -> tuple[list[Term], Term]:
    """The known items of a list, and its tail: empty, or a variable if the list is open."""
    items = []
    term = walk(term, bindings)
    while type(term) is ConsPair:
        items.append(term.car)
        term = walk(term.cdr, bindings)
    if type(term) is Tail:
        items += term.items[term.start :]
        term = term.items
    elif isinstance(term, list | tuple):
        items += term
    else:
        return items, term
    return items, rest_of(term, len(term))


def parts(term: Term, bindings: Bindings) -> Sequence[Term]:
    """What a term is made of. For a chain of conses, that is its items and then its tail."""
    if isinstance(term, Atom):
        return ()
    if isinstance(term, (tuple, list)):
        return term
    if isinstance(term, Compound):
        return term.args
    if type(term) is ConsPair or type(term) is Tail:
        items, tail = unroll(term, bindings)
        return [*items, tail]
    return objects.parts(term)


def rebuilt(term: Term, new_parts: list[Term]) -> Term:
    """A term of the same kind, with other parts."""
    kind = type(term)
    if kind is list:
        return new_parts
    if kind is Items:
        return Items(new_parts)
    if isinstance(term, tuple):
        return tuple.__new__(kind, new_parts)
    if isinstance(term, Compound):
        return term.with_args(new_parts)
    if kind is ConsPair or kind is Tail:
        tail = new_parts[-1]
        if type(tail) in (list, tuple, Seq, Items):
            return type(tail)(new_parts[:-1])
        return ConsPair(*new_parts)
    return objects.rebuilt(term, new_parts)


def fold(term: Term, bindings: Bindings, join: Callable[[Term, list[Term]], Term]) -> Term:
    """Work up from the leaves: `join(term, its parts as they came out)` for each term with parts.

    A part that is shared is done once.
    """
    done: dict[int, tuple[Term, Term]] = {}  # by id. Holding the term keeps its id its own
    unfinished = []
    whole, remaining, results = None, iter((term,)), list[Term]()
    while True:
        for part in remaining:
            while type(kind := type(part)) is LVarType:  # `walk`, without the cost of a call
                if (value := bindings.get(part, part)) is part:
                    break
                part = value
            if kind in ATOMS or type(kind) is LVarType or isinstance(part, Atom):
                results.append(part)
            elif id(part) in done:
                results.append(done[id(part)][1])
            else:
                done[id(part)] = part, part  # in case it is a Python object that holds itself
                unfinished.append((whole, remaining, results))
                whole, remaining, results = part, iter(parts(part, bindings)), []
                break
        else:
            if not unfinished:
                return results[0]
            joined = join(whole, results)
            done[id(whole)] = whole, joined
            whole, remaining, results = unfinished.pop()
            results.append(joined)


def resolve(term: Term, bindings: Bindings) -> Term:
    """The term with its variables' values filled in, as kanren's `reify` gives it."""
    term = walk(term, bindings)
    if type(term) in ATOMS or is_var(term) or isinstance(term, Atom):
        return term
    if type(term) is tuple:  # most are flat, and need no fold
        values = tuple([walk(part, bindings) for part in term])
        if ATOMS.issuperset(map(type, values)):
            return values
    elif isinstance(term, Compound):
        args = [walk(part, bindings) for part in term.args]
        if all(type(part) in ATOMS or isinstance(part, Atom) for part in args):
            return term.with_args(args)
    return fold(term, bindings, rebuilt)


def variables(term: Term, bindings: Bindings) -> list[Term]:
    """The unbound variables in a term, from left to right, each once."""
    found: dict[Term, None] = {}
    seen: dict[int, Term] = {}
    todo = [term]
    while todo:
        term = todo.pop()
        if (kind := type(term)) in ATOMS:
            continue
        if type(kind) is LVarType:
            if (value := bindings.get(term, term)) is term:
                found[term] = None
            else:
                todo.append(value)
        elif id(term) not in seen:
            seen[id(term)] = term
            todo += reversed(term if kind is tuple else parts(term, bindings))
    return list(found)


def renamed(term: Term, unknowns: Sequence[Term]) -> Term:
    """A copy with a new variable for each of these."""
    return resolve(term, {variable: Fresh() for variable in unknowns})

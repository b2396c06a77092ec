"""A search inside a search, as a table, a negation or an aggregate makes.

It has a world of its own, which starts with the variables written in its goal. But a rule can hold
others, in a closure or an object. Every look-up of a variable goes through `bindings.get`, so the
inner world notices such an outer variable at the moment that it really reads one.

A variable is outer if it was made before the inner search began, or if it has a name.
"""

from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, KeysView
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from unification.variable import Var

from ..core.errors import InputError, Restart
from ..core.goals import Call
from ..core.terms import Fresh, Term, is_var
from ..core.world import World
from ..printer import Printer

_DEFINED_AT: WeakKeyDictionary[Any, int] = WeakKeyDictionary()


class Moment:
    """A point in time, told by the number that kanren gives its next variable."""

    __slots__ = ("_marker", "_number", "_tokens")

    def __init__(self) -> None:
        self._marker = Var()
        self._number: int = Var._id
        self._tokens = {self._marker.token}  # of variables made since, as far as we have looked

    def saw_made(self, variable: Term) -> bool:
        """Whether the variable was made since then. One with a name has always been there."""
        born: int | None = getattr(variable, "born", None)
        if born is not None:
            return born >= self._number
        prefix, _, number = str(variable.token).rpartition("_")
        if not (number.isdecimal() and self._number <= int(number) < Var._id):
            return False
        if not prefix:
            return str(variable.token) == f"_{number}"
        # var(prefix="x") is spelt like var("x_7"). kanren keeps both in the order they were made.
        newest_first = reversed(Var._refs.data)
        self._tokens.update(list(takewhile(lambda token: token not in self._tokens, newest_first)))
        return variable.token in self._tokens

    def follows_definition_of(self, thing: Any) -> bool:
        """Whether it is a relation that is surely older, and so holds no variable made since."""
        return callable(thing) and thing in _DEFINED_AT and _DEFINED_AT[thing] < self._number


def note_definition(relation: Callable[..., Any], like: Any = None) -> None:
    """A copy of a relation is as old as the one that it is `like`."""
    with suppress(TypeError):  # not everything can be referred to weakly
        _DEFINED_AT[relation] = Var._id if like is None else _DEFINED_AT[like]


class OuterVariable(Restart):
    """The search that has these bindings has read a variable that it was not told about.

    The variable is None if it has read its state as a whole.
    """

    def __init__(self, bindings: "InnerBindings", variable: Term) -> None:
        self.began = bindings.began
        self.variable = variable


class InnerBindings(dict[Term, Term]):
    """The bindings of an inner search, behind which stand those of its `caller`, if it has one.

    It may bind its own variables, and the outer ones in `borrowed`. To read another that is
    unbound raises OuterVariable, unless `may_borrow` lets it join those.
    """

    def __init__(
        self,
        caller: World | None = None,
        borrowed: list[Term] | None = None,
        may_borrow: Callable[[Term], bool] = lambda variable: False,
    ) -> None:
        self.began = Moment()
        self.caller = caller
        self.borrowed = dict.fromkeys(borrowed or ())
        self.may_borrow = may_borrow
        self.has_all_outer = False  # a table was given all that its caller has bound

    def get(self, variable: Term, default: Any = None) -> Term:
        value = dict.get(self, variable, variable)
        if value is variable and self._is_outer(variable):
            value = self._from_callers(variable)
        return default if value is variable else value

    # kanren's own goals read a state in these ways, and copy it to bind a variable.

    def __contains__(self, key: object) -> bool:
        return self.get(key, key) is not key

    def __missing__(self, key: Term) -> Term:
        if key not in self:
            raise KeyError(key)
        return self.get(key)

    def __iter__(self) -> Iterator[Term]:
        if self.caller is None and not self.has_all_outer:
            raise OuterVariable(self, None)
        outer = self.caller.bindings if self.caller else ()
        return iter(dict.fromkeys([*filter(self._is_outer, outer), *own_keys(self)]))

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __or__(self, other: Any) -> Any:
        return {**self, **other}

    def copy(self) -> "InnerBindings":
        twin = InnerBindings.__new__(InnerBindings)
        # kanren does not look into an empty state.
        twin.update(dict.items(self) or {Fresh(): None})
        vars(twin).update(vars(self))
        return twin

    def _is_outer(self, key: Term) -> bool:
        return is_var(key) and not self.began.saw_made(key) and key not in self.borrowed

    def _from_callers(self, variable: Term) -> Term:
        """Its value in the nearest world that has one, or else the variable itself."""
        passed: list[InnerBindings] = []
        bindings: Any = self
        while isinstance(bindings, InnerBindings) and bindings._is_outer(variable):
            if bindings.caller is None:
                raise OuterVariable(bindings, variable)
            passed.append(bindings)
            bindings = bindings.caller.bindings
            if dict.__contains__(bindings, variable):
                return bindings[variable]
        for bindings in reversed(passed):
            if not bindings.may_borrow(variable):
                raise OuterVariable(bindings, variable)
            bindings.borrowed[variable] = None
        return variable


def own_keys(state: Any) -> Iterable[Term]:
    """The variables that a state binds, less those that only the worlds behind it do."""
    return dict.keys(state) if isinstance(state, InnerBindings) else state


class Within(NamedTuple):
    """What a branch works for: a tabled call, a goal such as `noto`, or (None) a kanren goal."""

    goal: Call | None
    outer: "Within | None"
    table: Any = None
    levels: int = 0  # of goals such as `noto`
    earlier_goal: Hashable = None  # the one at the last level that was a power of two

    def outward(self) -> Iterator["Within"]:
        within: Within | None = self
        while within:
            yield within
            within = within.outer

    def asker(self) -> str:
        """The name of the nearest goal."""
        return next((each.goal.name for each in self.outward() if each.goal), "")


def notice_order_sensitive_goal(world: World) -> None:
    """A goal such as `onceo` can see constraints, which a table leaves out until it is told."""
    within = world.notes.within
    while within and not within.table:
        within = within.outer
    if within:
        within.table.notice_order_sensitive_goal()


def cycle_error(chain: list[Within]) -> InputError:
    """For a chain, innermost first, whose two ends are one goal."""
    goals = [within.goal for within in reversed(chain) if within.goal]
    if len(goals) > 8:
        goals = goals[:4] + goals[-4:]
    culprit = next(within.goal for within in chain if within.goal and not within.table)
    name = "negation" if getattr(culprit.action, "is_negation", False) else culprit.name
    spell = Printer()
    cycle = " -> ".join(spell(goal)[:80] for goal in goals)
    return InputError(
        f"{name} through a recursion has no meaning: "
        f"this cycle makes a goal depend on its own outcome: {cycle}"
    )

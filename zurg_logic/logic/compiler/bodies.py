"""The body of a rule: the goal that its function returns, for any arguments."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from cons.core import ConsPair

from ..core.goals import Call, equal
from ..core.terms import Compound, Fresh, Term, fold
from ..rules.assumptions import Assumption
from ..terms.goal_trees import expanded
from ..terms.records import Record
from ..terms.settings import Setting
from ..terms.variants import by_type, variant
from .purity import pure_reach

_MOST_PARTS = 2_000


class Body(NamedTuple):
    goal: Call
    arguments: list[Term]  # a variable for each, or the setting itself
    own: list[Term]  # the variables that each call makes
    tails: list[Term]  # the arguments that are given to `cons` as a tail
    lists: list[Term]  # those given to a built-in goal, which would lay out a generator
    assumed: list[Assumption]


class LookedAt(Exception):
    """The rule's function depends on the value of an argument."""


class Hole(Fresh):
    """It stands for any argument, so it refuses to answer any question about itself."""

    __slots__ = ()

    def _refuse(self, *_: Any) -> Any:
        raise LookedAt

    __eq__ = __ne__ = __hash__ = __bool__ = _refuse
    __repr__ = __str__ = __format__ = __getattr__ = _refuse


def body_of(
    rule: Callable[..., Any], setting: Setting | None, arity: int, read: Callable[[Any], Call]
) -> Body | None:
    """None if the rule's function has to be run at each call. A setting is its first argument."""
    reach = pure_reach(rule, setting)
    if reach is None:
        return None
    arguments: list[Term] = [] if setting is None else [setting]
    holes = [Hole() for _ in range(arity - len(arguments))]
    arguments += holes
    try:
        goal, again = (expanded(rule(*arguments), read, _MOST_PARTS) for _ in range(2))
    except Exception:  # it looked at a hole, or has a fault that the real call will raise again
        return None
    for hole in holes:
        hole.__class__ = Fresh

    # Two runs differ in just the variables that the rule makes, unless it also makes a function
    # or an iterator, which could hide a hole.
    key, unknowns = variant((holes, goal), _by_type_or_identity)
    other_key, other_unknowns = variant((holes, again), _by_type_or_identity)
    if key != other_key or len(key) > _MOST_PARTS:  # type: ignore[arg-type]
        return None
    own = [x for x, y in zip(unknowns, other_unknowns, strict=True) if x is not y]

    holders = _holders(goal, holes)
    if any(
        isinstance(term, Compound) and not isinstance(term, Call | Record) for term, _ in holders
    ):
        return None  # a move makes a group of a list
    tails = [hole for term, hole in holders if type(term) is ConsPair]
    lists = [hole for term, hole in holders if isinstance(term, Call) and _is_built_in(term)]
    return Body(goal, arguments, own, tails, lists, reach.assumed)


def _by_type_or_identity(atom: Term) -> Hashable:
    """Hashing a setting would read all its data."""
    return (Setting, id(atom)) if isinstance(atom, Setting) else by_type(atom)


def _holders(goal: Call, holes: list[Term]) -> list[tuple[Term, Term]]:
    """Each hole with each term that holds it directly. Of a cons, only the tail counts."""
    found = []

    def look(whole: Term, parts: list[Term]) -> Term:
        for part in parts[-1:] if type(whole) is ConsPair else parts:
            if any(part is hole for hole in holes):
                found.append((whole, part))
        return whole

    fold(goal, {}, look)
    return found


def _is_built_in(goal: Call) -> bool:
    return goal.action is not equal and not goal.is_relation

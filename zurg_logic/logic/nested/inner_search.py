"""The search that a goal about another goal makes, such as `noto` or `findallo`."""

from collections.abc import Callable

from ..core.errors import InputError
from ..core.goals import Call, Stream, lall
from ..core.search import first
from ..core.terms import Term, resolve
from ..core.world import Notes, World
from ..printer import Printer
from ..search.scheduler import fair_search
from ..store.conditions import doubtful
from ..store.contents import as_goals
from ..store.finishing import finish
from ..store.labelling import label_watched
from ..store.propagation import Constraint
from ..terms.variants import variant
from .nesting import InnerBindings, OuterVariable, Within, cycle_error


class InnerWorld(World):
    """It sees the bindings of its caller, which must stay as they are while it runs.

    `asker` is the goal that makes the search, resolved. For the rest, see InnerBindings.
    """

    __slots__ = ()
    bindings: InnerBindings

    def __init__(
        self,
        caller: World,
        asker: Call,
        borrowed: list[Term],
        may_borrow: Callable[[Term], bool],
        is_traced: bool = True,
    ) -> None:
        frame = caller.notes.frame if is_traced else None
        frame = frame and frame.record_goal("inner", asker, None, caller)
        within = _within(asker, caller.notes.within)
        super().__init__(caller.context, Notes(within, frame, named_at=caller.notes.named_at))
        self.bindings = InnerBindings(caller, borrowed, may_borrow)

    def has_raised(self, error: OuterVariable) -> bool:
        return error.began is self.bindings.began


def next_answer(inner: World, stream: Stream, check: Callable[[], None] = lambda: None) -> Stream:
    """Go on to an answer whose constraints surely have a solution. It returns if there is one.

    Bounded unknowns are taken to be whole. `check` sees each answer before they are labelled.
    """
    while (yield from first(stream)):
        check()
        if not inner.waiting:
            return True
        if (yield from first(fair_search(inner, lall(label_watched(), finish(()))))):
            _refuse_doubt(inner)
            return True
    return False


def _refuse_doubt(inner: World) -> None:
    """Numbers, negations and Python's tests can have no solution without having failed yet."""
    if not (inner.domains or any(map(_may_hide_failure, inner.waiting))):
        return
    for unknowns, constraints in doubtful(inner, besides=[]):
        if any(x in inner.domains for x in unknowns) or any(map(_may_hide_failure, constraints)):
            goals = resolve(as_goals(unknowns, constraints, inner), inner.bindings)
            raise InputError(
                f"{inner.notes.within.goal.name} cannot tell whether this can hold: "
                f"{', '.join(Printer().conditions(goals)):.300}. Give its unknowns values or bounds"
            )


def _may_hide_failure(constraint: Constraint) -> bool:
    return constraint.propagator.is_negation or constraint.propagator.is_opaque


def _within(asker: Call, outer: Within | None) -> Within:
    """A goal that comes back inside itself is caught as runaways.py catches a call."""
    levels, earlier = (outer.levels + 1, outer.earlier_goal) if outer else (1, None)
    key = variant(asker)[0] if levels > 1 else None
    within = Within(asker, outer, None, levels, key if levels.bit_count() == 1 else earlier)
    if key and key == earlier:
        chain = list(within.outward())
        again = next(n for n, w in enumerate(chain) if n and w.goal and variant(w.goal)[0] == key)
        raise cycle_error(chain[: again + 1])
    return within

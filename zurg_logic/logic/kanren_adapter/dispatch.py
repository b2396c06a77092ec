"""Teaching kanren's `unify` and `reify` our kinds of term."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from kanren.constraints import ConstrainedState
from unification.core import _reify, _unify, assoc, construction_sentinel

from ..core.goals import eq
from ..core.terms import Atom, Compound, Fresh, Items, Seq, Term, walk
from ..terms.groups import Group
from .closures import new_context
from .states import Waiting, Watched, original, states, waiting_in, with_waiting


def _unify_for_kanren(u: Term, v: Term, state: Any) -> Any:
    """kanren's `eq` gives one state at most, so a choice between several has to wait."""
    found = list(islice(states(eq(u, v), state, new_context), 2))
    if len(found) < 2:
        return found[0] if found else False
    goals, shown, began = waiting_in(state)
    return with_waiting(state, Waiting([*goals, eq(u, v)], [*shown, u, v], began))


def _reify_variable(variable: Fresh, state: Any) -> Iterator[Any]:
    value = walk(variable, state)
    yield original(value) if isinstance(value, Fresh) else _reify(value, state)


def _reify_compound(term: Compound, state: Any) -> Iterator[Any]:
    # kanren's protocol: yield the parts to be reified, a marker, then the result.
    args: Any = yield _reify([] if isinstance(term, Atom) else list(term.args), state)
    yield construction_sentinel
    yield term.with_args(args) if args else term


def teach_kanren_our_terms() -> None:
    """This is how kanren is meant to be extended. Only our own types are registered."""
    assoc.add(
        (Mapping, Watched, object), lambda state, x, value: _unify_for_kanren(x, value, state)
    )
    _reify.add((Compound, Mapping), _reify_compound)
    _reify.add((Fresh, (Mapping, ConstrainedState)), _reify_variable)
    _unify.add((Compound, Compound, Mapping), _unify_for_kanren)
    _unify.add(((Seq, Items), (Seq, Items), Mapping), _unify_for_kanren)
    for ours, theirs in (Seq, list), (Items, tuple), (Group, (list, tuple, set, frozenset)):
        _unify.add((ours, theirs, Mapping), _unify_for_kanren)
        _unify.add((theirs, ours, Mapping), _unify_for_kanren)

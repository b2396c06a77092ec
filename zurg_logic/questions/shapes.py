"""A pattern with a field left out matches nothing, and "never" would then look like a proof."""

from ..logic import Budget, Fresh, InputError, Term, fresh, holds, lany, tick
from ..logic.terms.records import Record
from ..planning.paths import Paths

_TICKS_TO_MATCH = 2_000


def refuse_misshapen(paths: Paths, pattern: Term, is_move: bool) -> None:
    """If it is unlike the first move or state, and the rules take none of its shape either."""
    has_shape = isinstance(pattern, Record) or type(pattern) in (tuple, list, str, int, type)
    if not has_shape or paths.hints:  # the bridge's dialect knows its own shapes
        return
    rules, table = paths.rules, paths.table
    examples = [edge.move for edge in table.exits(table.start)] if is_move else [rules.start]
    if not examples or _shape(pattern) in map(_shape, examples):
        return
    blank = _blank(pattern)
    try:
        if is_move:
            uses = [rules.stepo(Fresh(), blank, Fresh())]
        else:
            uses = [rules.stepo(blank, *fresh(2)), rules.stepo(*fresh(2), blank)]
        with Budget(steps=_TICKS_TO_MATCH):
            if holds(lany(*uses)):
                return
    except Exception:  # rules need not run with no state, and then we cannot tell
        tick(0)  # it raises again if it was the caller's budget that ran out
        return
    spell, noun = paths.wording.printer(), "move" if is_move else "state"
    raise InputError(
        f"the rules have no {noun} with the shape of {spell.pattern(pattern):.200}: "
        f"one of theirs is {spell(examples[0]):.200}"
    )


def _shape(term: Term) -> tuple[type, int]:
    parts = term.args if isinstance(term, Record) else term if type(term) is tuple else ()
    return type(term), len(parts)


def _blank(term: Term) -> Term:
    """With a new variable for each of its parts."""
    kind, size = _shape(term)
    if isinstance(term, Record):
        return term.with_args(fresh(size))
    return kind(fresh(len(term))) if kind in (tuple, list) else term

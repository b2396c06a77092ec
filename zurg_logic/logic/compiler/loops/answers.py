"""Getting answers from loops. This is the one way in."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...core.terms import Term
from ...core.world import Context
from ...rules.assumptions import has_failed
from ...search.budget import has_tick_limit, tick
from .expressions import DoesNotFit
from .values import IDLE, GiveUp, Plainness
from .writer import Writer

_TICKS_PER_PAUSE = 256  # that a pause of the loops counts for
_PATIENCE = 1_000  # pauses with no answer, after which a fair search may find one sooner
_BATCH = 256  # answers


class Loops(NamedTuple):
    function: Any
    context: Context
    wants_all: bool
    is_exact: bool  # equal values in its answers have the same types

    def batches(self, *inputs: Term) -> Iterator[list[Term] | None]:
        """Lists of answers. An empty one is a pause, and None means that the search must go on."""
        batch: list[Term] = []
        pauses = 0
        try:
            for answer in self.function(*inputs):
                if answer is not IDLE:
                    batch.append(answer)
                    if len(batch) < _BATCH:
                        continue
                if batch:
                    yield batch
                    batch, pauses = [], 0
                self.context.ticks += _TICKS_PER_PAUSE
                tick(_TICKS_PER_PAUSE)
                yield []
                pauses += 1
                if pauses > _PATIENCE and not self.wants_all:
                    raise GiveUp
        except GiveUp:
            yield None
        else:
            if batch:
                yield batch


def loops_for(
    context: Context,
    goals: Sequence[Any],
    answer: Term,
    wants_all: bool,
    inputs: Sequence[Term] = (),
    given: Plainness = Plainness.EXACT,
    counts_rows: bool = False,
) -> Loops | None:
    """Loops that give each value of `answer`, or None if the goals do not fit.

    `inputs` are variables whose values they will be given, and `given` is how plain those are.
    With `counts_rows`, a row of facts that was given twice is met twice.
    """
    if given is Plainness.NONE or not may_use_loops(context):
        return None
    writer = Writer(context, given, counts_rows)
    try:
        function = writer.function(goals, inputs, answer)
    except DoesNotFit:
        return None
    if writer.has_choice and not wants_all:  # they try one clause after another, which is not fair
        return None
    return Loops(function, context, wants_all, writer.is_exact)


def may_use_loops(context: Context) -> bool:
    return not (context.tracer or has_tick_limit() or has_failed(context))

"""Verdicts on the best plans of every puzzle whose times rise strictly in one order.

Such a plan has one of `formula`'s totals, so the plans of each total are counted.

>>> from zurg_logic import who_returns
>>> [(t.count, t.answers[1].verdict) for t in who_returns(any_times=True).totals]
[(6, 'never'), (2, 'must')]
"""

from dataclasses import dataclass
from functools import partial

from ..language import Where
from ..logic import InputError, Term, unifiable
from ..planning.exact_totals import ExactTotals
from ..planning.paths import Paths
from ..planning.results import Plan, Result, Verdict
from .formula import Unbeaten
from .verdicts import filled_in, verdict

ASKER = "a verdict for any times"


@dataclass(frozen=True, repr=False)
class TotalVerdicts(Result):
    """The verdicts over the `count` plans that pay each toy's time so often. `plan` is one."""

    weights: tuple[int, ...]
    plan: Plan
    count: int
    answers: tuple[Verdict, ...]


@dataclass(frozen=True, repr=False)
class AnyTimes(Result):
    """For given times, the best plans are those of the least total, or of all that tie for it."""

    question: str
    order: tuple[str, ...]
    totals: tuple[TotalVerdicts, ...]


def verdicts_for_any_times(paths: Paths, pattern: Term) -> AnyTimes:
    unbeaten = Unbeaten(paths, ASKER)
    paths, exact = unbeaten.paths, ExactTotals(unbeaten.table, unbeaten.moments)
    totals = []
    for cost, total in unbeaten.totals.items():
        census = exact.census(cost)
        answers = []
        for bindings, move in filled_in(paths, pattern, census.moves):
            answers.append(verdict(paths, bindings, census.tally(partial(unifiable, move))))
        totals.append(TotalVerdicts(total.weights, total.plan, int(census.count), tuple(answers)))
    return AnyTimes(paths.wording.printer().pattern(pattern), unbeaten.order, tuple(totals))


def refuse_options(where: Where, evidence: bool) -> None:
    if where is not None:
        raise InputError(f"{ASKER} is about all the best plans, so it takes no --where")
    if evidence:
        raise InputError(f"{ASKER} has no evidence, as the price of a verdict depends on the times")

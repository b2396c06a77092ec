"""A formula as lines for a terminal."""

from collections.abc import Iterator, Sequence
from operator import sub

from ...logic import written
from ...questions.formula import Formula
from .plans import no_plan, plan_line
from .terminal import paint, printable


def formula_lines(formula: Formula) -> Iterator[str]:
    names, totals = list(map(printable, formula.order)), formula.totals
    if not totals:
        yield no_plan(None)
        return
    heading = f"For any times with {' <= '.join(names)}, the best time is"
    if len(totals) == 2:
        heading += " the lesser of"
    elif len(totals) > 2:
        heading += " the least of"
    yield paint(f"{heading}:", "bold")
    best = min(total.plan.total for total in totals)
    for n, total in enumerate(totals):
        here, colour = f"{written(total.plan.total)} here", "cyan"
        if len(totals) > 1 and total.plan.total == best:
            here, colour = f"{here}, which wins", "green"
        yield f"{n + 1}. {paint(weighted_sum(total.weights, names), colour)} ({here})"
        if n > 0:
            yield f"   beats {n} when {inequality(total.weights, totals[n - 1].weights, names)}"
        yield f"   {plan_line(total.plan)}"


def inequality(less: Sequence[int], more: Sequence[int], names: Sequence[str]) -> str:
    """That one total is below another, with what they share taken from both sides."""
    extra = list(map(sub, less, more))
    return f"{weighted_sum(extra, names)} < {weighted_sum([-n for n in extra], names)}"


def weighted_sum(weights: Sequence[int], names: Sequence[str]) -> str:
    """Such as `3 * Woody + Hamm`. Only weights above zero count."""
    terms = []
    for weight, name in zip(weights, names, strict=True):
        if weight == 1:
            terms.append(name)
        elif weight > 0:
            terms.append(f"{weight} * {name}")
    return " + ".join(terms) or "0"

"""A formula as lines for a terminal."""

from collections.abc import Iterator, Sequence

from ...logic.printer import written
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
        yield f"{n + 1}. {paint(_sum(total.weights, names), colour)} ({here})"
        if n > 0:
            pairs = zip(total.weights, totals[n - 1].weights, strict=True)
            more = [weight - previous for weight, previous in pairs]
            fewer = [-weight for weight in more]
            yield f"   beats {n} when {_sum(more, names)} < {_sum(fewer, names)}"
        yield f"   {plan_line(total.plan)}"


def _sum(weights: Sequence[int], names: Sequence[str]) -> str:
    """Such as `3 * Woody + Hamm`. Only weights above zero count."""
    terms = []
    for weight, name in zip(weights, names, strict=True):
        if weight == 1:
            terms.append(name)
        elif weight > 0:
            terms.append(f"{weight} * {name}")
    return " + ".join(terms) or "0"

"""The result of `why_not` as lines: why there is no plan, and the changes that give one."""

from collections.abc import Iterator

from ...logic import written
from ...questions.why_not import WhyNot
from .plans import plan_line
from .terminal import paint, printable


def why_not_lines(result: WhyNot, evidence: bool = False) -> Iterator[str]:
    yield paint(printable(result.reason), "bold")
    if result.possible and result.plan:
        yield f"  {plan_line(result.plan)}"
    elif not result.repairs:
        yield "No single change gives a plan."
    else:
        yield "Any one of these gives a plan:"
    for repair in result.repairs:
        yield f"  - {printable(repair.description)} (the plan takes {written(repair.plan.total)})"
        if evidence:
            yield f"    {plan_line(repair.plan)}"
    if result.sampled:
        yield "Not every time was tried, so a change of one toy's time may be missing."

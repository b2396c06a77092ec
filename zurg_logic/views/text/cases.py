"""The cases of some ranges of times, as lines. Neighbours with the same outcome share one."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...logic.printer import written
from .terminal import counted, printable
from .verdicts import evidence_lines, subject, summary

Case = dict[str, Any]  # the toys' `times`, and the fields of the result for those times


def case_lines(cases: Iterable[Case], evidence: bool = False) -> Iterator[str]:
    run: list[Case] = []
    try:
        for case in cases:
            if run and _key(case) != _key(run[0]):
                finished, run = run, []
                yield from _lines(finished, evidence)
            run.append(case)
    except (Exception, KeyboardInterrupt):
        if run:  # what was found is kept
            yield from _lines(run, evidence)
        raise
    yield from _lines(run, evidence)


def _key(case: Case) -> tuple[Any, ...]:
    """Cases share a line if they differ only in the last toy's time."""
    times = list(case["times"].values())
    return times[:-1], _outcome(case)


def _outcome(case: Case) -> str:
    if not case["count"]:
        return "no plan" if "answers" in case else "0 plans"
    if "answers" in case:
        return summary(case["answers"], len(case["answers"]) + 1) or "never"
    plans = counted(case["count"], "plan")
    groups = [f"{group.count:,} at {subject(group)}" for group in case.get("groups", ())]
    return f"{plans} ({', '.join(groups)})" if groups else plans


def _lines(run: list[Case], evidence: bool) -> Iterator[str]:
    times = (f"{toy}={_span([case['times'][toy] for case in run])}" for toy in run[0]["times"])
    limits = [case["limit"] for case in run if case["limit"] is not None]
    scope = f" (limit {_span(limits)})" if limits else ""
    yield f"{printable(', '.join(times))}: {_outcome(run[0])}{scope}"
    if evidence and run[0]["count"]:
        first = ", ".join(f"{toy}={time}" for toy, time in run[0]["times"].items())
        yield printable(f"With {first}:")
        yield from evidence_lines(run[0]["answers"])
        yield ""


def _span(numbers: list[Any]) -> str:
    low, high = min(numbers), max(numbers)
    return written(low) if low == high else f"{written(low)}..{written(high)}"

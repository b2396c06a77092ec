"""The cases of some ranges, as lines. Neighbours with the same outcome share one."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from ...logic import written
from .terminal import printable
from .verdicts import OTHERS_NEVER, evidence_lines, how_many, plans_counted, subject, summary

Case = dict[str, Any]  # the toys' `times`, the `capacity`, and the fields of the result for those


def case_lines(
    cases: Iterable[Case], settings: Container[str], evidence: bool = False
) -> Iterator[str]:
    """`settings` has "limit" and "capacity", if they vary."""
    run: list[Case] = []
    try:
        for case in cases:
            if run and _key(case, settings) != _key(run[0], settings):
                finished, run = run, []
                yield from _lines(finished, settings, evidence)
            run.append(case)
    except (Exception, KeyboardInterrupt):
        if run:  # what was found is kept
            yield from _lines(run, settings, evidence)
        raise
    yield from _lines(run, settings, evidence)


def _varying(case: Case, settings: Container[str]) -> list[tuple[str, int]]:
    others = [(name, case[name]) for name in ("capacity", "limit") if name in settings]
    return [*case["times"].items(), *others]


def _key(case: Case, settings: Container[str]) -> tuple[Any, ...]:
    """Cases share a line if they differ only in the last number that varies."""
    return _varying(case, settings)[:-1], _outcome(case)


def _outcome(case: Case) -> str:
    if not case["count"]:
        return "no plan" if "answers" in case else "0 plans"
    if "answers" in case:
        verdicts = summary(case["answers"], len(case["answers"]) + 1)
        others = OTHERS_NEVER if case.get("others_never") else ""
        return f"{verdicts}{others}" if verdicts else "never"
    plans = plans_counted(case["count"])
    groups = [f"{how_many(group.count)} at {subject(group)}" for group in case.get("groups", ())]
    return f"{plans} ({', '.join(groups)})" if groups else plans


def _lines(run: list[Case], settings: Container[str], evidence: bool) -> Iterator[str]:
    first, last = _varying(run[0], settings), _varying(run[-1], settings)
    ends = zip(first, last, strict=True)
    spans = ", ".join(f"{name}={_span([low, high])}" for (name, low), (_, high) in ends)
    limits = [case["limit"] for case in run if case["limit"] is not None]
    scope = f" (limit {_span(limits)})" if limits and "limit" not in settings else ""
    yield f"{printable(spans)}: {_outcome(run[0])}{scope}"
    if evidence and run[0]["count"]:
        yield printable(f"With {', '.join(f'{name}={value}' for name, value in first)}:")
        yield from evidence_lines(run[0]["answers"], run[0]["limit"])
        yield ""


def _span(numbers: list[Any]) -> str:
    low, high = min(numbers), max(numbers)
    return written(low) if low == high else f"{written(low)}..{written(high)}"

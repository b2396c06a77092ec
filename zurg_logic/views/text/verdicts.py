"""Verdicts (must, may, never) as lines, and the counts of plans on which they rest."""

from collections.abc import Iterator, Sequence

from ...logic.core.numbers import Number
from ...logic.printer import Printer, listed
from ...planning.results import GroupCount, Groups, Verdict, Verdicts
from .plans import no_plan, plan_line, within
from .terminal import counted, paint, printable, table

_COLOURS = {"must": "green", "may": "yellow", "never": "red"}
_LONGEST_BAR = 40


def count_lines(result: Groups, timed: bool = True, where: str | None = None) -> Iterator[str]:
    if result.count or result.groups:
        yield f"{_scope(result.count, result.limit, timed, where)}."
    else:
        yield no_plan(result.limit, timed, where)
    if groups := result.groups:
        most, names = max(group.count for group in groups), list(groups[0].bindings)
        bars = ("#" * max(1, group.count * min(most, _LONGEST_BAR) // most) for group in groups)
        rows = [
            [*binding_cells(group), f"{group.count:,}", paint(bar, "cyan")]
            for group, bar in zip(groups, bars, strict=True)
        ]
        yield from table([[*names, "plans", ""], *rows], numeric=[len(names)])


def verdict_sentence(verdicts: Verdicts, timed: bool = True, where: str | None = None) -> str:
    if not verdicts.count:
        return no_plan(verdicts.limit, timed, where)
    scope = _scope(verdicts.count, verdicts.limit, timed, where)
    question = printable(verdicts.question)
    if not verdicts.answers and verdicts.of_goals:
        return f"No, never: {question} has no answer in any of {scope}."
    if not verdicts.answers:
        lack = "There are too few toys to fill in" if timed else "No move has the shape"
        return f"{lack} {question} ({scope})."
    first = verdicts.answers[0]
    if not first.bindings:
        reply = {"must": "Yes, always", "may": "Sometimes", "never": "No, never"}[first.verdict]
        verb = "holds" if verdicts.of_goals else "is"
        return f"{reply}: {question} {verb} in {first.plans:,} of {scope}."
    asked = "Who returns?" if question == "back(who, *_)" else f"{question}:"
    return f"{asked} {summary(verdicts.answers)} ({scope})."


def summary(answers: Sequence[Verdict], most: int = 6) -> str:
    """Buzz and Woody must; Rex and Hamm never."""
    parts = []
    for verdict in _COLOURS:
        names = [subject(row) for row in answers if row.verdict == verdict]
        if names:
            parts.append(f"{listed(names, most)} {verdict}".strip())
    return "; ".join(parts)


def verdict_lines(
    verdicts: Verdicts, evidence: bool = False, timed: bool = True, where: str | None = None
) -> Iterator[str]:
    yield paint(verdict_sentence(verdicts, timed, where), "bold")
    if verdicts.answers and verdicts.answers[0].bindings:
        names = list(verdicts.answers[0].bindings)
        rows = [
            [*binding_cells(row), paint(row.verdict, _COLOURS[row.verdict]), f"{row.plans:,}"]
            for row in verdicts.answers
        ]
        yield from table([[*names, "verdict", "plans"], *rows], numeric=[len(names) + 1])
    if evidence:
        yield from evidence_lines(verdicts.answers)


def evidence_lines(answers: Sequence[Verdict]) -> Iterator[str]:
    for row in answers:
        if row.bindings:
            yield ""
            yield f"{subject(row)} {row.verdict}"
        for label, plan in ("witness", row.witness), ("counterexample", row.counterexample):
            if plan:
                yield f"  {label}: {plan_line(plan)}"


def binding_cells(row: Verdict | GroupCount) -> list[str]:
    values = row.bindings.values()
    return [printable(v if isinstance(v, str) else Printer()(v).replace("'", "")) for v in values]


def subject(row: Verdict | GroupCount) -> str:
    cells = binding_cells(row)
    return "".join(cells) if len(cells) < 2 else f"({', '.join(cells)})"


def _scope(count: int, limit: Number | None, timed: bool, where: str | None) -> str:
    condition = f" where {printable(where)}" if where else ""
    return f"{counted(count, 'plan')} {within(limit, timed)}{condition}"

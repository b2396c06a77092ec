"""Verdicts (must, may, never) as lines, and the counts of plans on which they rest."""

from collections.abc import Iterator, Sequence
from math import inf

from ...logic import Number, Printer, counted, listed, written
from ...planning.results import GroupCount, Groups, Plan, Verdict, Verdicts
from ...planning.tally import Count
from .plans import no_plan, plan_line, within
from .terminal import paint, printable, table

WHO_RETURNS = "back(who, *_)"
OTHERS_NEVER = "; any other value never"
_COLOURS = {"must": "green", "may": "yellow", "never": "red"}
_LONGEST_BAR = 40


def count_lines(result: Groups, timed: bool = True, where: str | None = None) -> Iterator[str]:
    """With no plan, there are none."""
    if result.count or result.groups:
        scope = _scope(result.count, result.limit, timed, where)
        yield f"{scope[0].upper()}{scope[1:]}."
    if groups := result.groups:
        most = max((group.count for group in groups if group.count < inf), default=1)
        names = list(groups[0].bindings)
        rows = [
            [*binding_cells(group), _figure(group.count), paint(_bar(group.count, most), "cyan")]
            for group in groups
        ]
        yield from table([[*names, "plans", ""], *rows], numeric=[len(names)])


def _bar(count: Count, most: Count) -> str:
    if count == inf:
        return "#" * _LONGEST_BAR + "..."
    return "#" * max(1, int(count * min(most, _LONGEST_BAR) // most))


def _figure(count: Count) -> str:
    return "infinite" if count == inf else f"{count:,}"


def how_many(count: Count) -> str:
    return "infinitely many" if count == inf else f"{count:,}"


def plans_counted(count: Count) -> str:
    return f"{how_many(count)} plans" if count == inf else counted(int(count), "plan")


def verdict_sentence(verdicts: Verdicts, timed: bool = True, where: str | None = None) -> str:
    if not verdicts.count:
        return no_plan(verdicts.limit, timed, where)
    scope = _scope(verdicts.count, verdicts.limit, timed, where)
    question = printable(verdicts.question)
    if not verdicts.answers and (verdicts.of_goals or verdicts.others_never):
        return f"No, never: {question} has no answer in any of {scope}."
    if not verdicts.answers:
        lack = "There are too few toys to fill in" if timed else "No move has the shape"
        return f"{lack} {question} ({scope})."
    first = verdicts.answers[0]
    if not first.bindings:
        reply = {"must": "Yes, always", "may": "Sometimes", "never": "No, never"}[first.verdict]
        verb = "holds" if verdicts.of_goals else "is"
        some = how_many(first.plans)
        if first.plans == inf:
            some = "all" if first.verdict == "must" else "some, but not all,"
        return f"{reply}: {question} {verb} in {some} of {scope}."
    asked = "Who returns?" if question == WHO_RETURNS else f"{question}:"
    others = OTHERS_NEVER if verdicts.others_never else ""
    return f"{asked} {summary(verdicts.answers)}{others} ({scope})."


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
    if evidence:
        yield from evidence_lines(verdicts.answers, verdicts.limit)
    elif verdicts.answers and verdicts.answers[0].bindings:
        yield from _table(verdicts.answers, [""] * len(verdicts.answers), "")


def evidence_lines(answers: Sequence[Verdict], limit: Number | None) -> Iterator[str]:
    """The reason for each verdict, and then each plan that a reason names."""
    numbers: dict[str, int] = {}  # of the plans, as lines

    def name(plan: Plan) -> str:
        return f"plan {numbers.setdefault(plan_line(plan), len(numbers) + 1)}"

    def reason(row: Verdict) -> str:
        if row.witness and row.counterexample:
            has_it, lacks_it = name(row.witness), name(row.counterexample)
            return f"{has_it} is a witness, and {lacks_it} a counterexample"
        if row.otherwise:
            return f"{price(row, limit)} ({name(row.otherwise)})"
        return price(row, limit)

    if not answers:
        return
    reasons = list(map(reason, answers))
    if answers[0].bindings:
        yield from _table(answers, reasons, "because")
    else:
        is_reason = answers[0].otherwise_known is not False
        yield f"Because {reasons[0]}." if is_reason else f"{reasons[0].capitalize()}."
    yield ""
    for line, number in numbers.items():
        yield f"Plan {number}: {line}"
    fitting = answers[0].witness or answers[0].counterexample
    if fitting and all(row.verdict != "may" for row in answers):
        yield f"A plan that fits: {plan_line(fitting)}"


def price(row: Verdict, limit: Number | None) -> str:
    """What it takes to break a "must" or a "never". Empty if that was not asked."""
    if row.otherwise_known is None:
        return ""
    if not row.otherwise_known:
        return "its price is not known: that search was cut off"
    if row.otherwise is None:
        return f"no plan of any length {'does without' if row.verdict == 'must' else 'has'} it"
    case, total = "without it" if row.verdict == "must" else "with it", row.otherwise.total
    return f"{case} the best is {written(total)}, which is {written(total - (limit or 0))} over"


def _table(answers: Sequence[Verdict], reasons: list[str], heading: str) -> Iterator[str]:
    names = list(answers[0].bindings)
    rows = [
        [*binding_cells(row), painted(row.verdict), _figure(row.plans), reason]
        for row, reason in zip(answers, reasons, strict=True)
    ]
    return table([[*names, "verdict", "plans", heading], *rows], numeric=[len(names) + 1])


def painted(verdict: str) -> str:
    return paint(verdict, _COLOURS[verdict])


def binding_cells(row: Verdict | GroupCount) -> list[str]:
    values = row.bindings.values()
    return [printable(v if isinstance(v, str) else Printer()(v).replace("'", "")) for v in values]


def subject(row: Verdict | GroupCount) -> str:
    cells = binding_cells(row)
    return "".join(cells) if len(cells) < 2 else f"({', '.join(cells)})"


def _scope(count: Count, limit: Number | None, timed: bool, where: str | None) -> str:
    such = f" where {printable(where)}" if where else ""
    return f"{plans_counted(count)} {within(limit, timed)}{such}"

"""Verdicts for any times as lines: in sentences where they can be, and otherwise as a table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf
from operator import sub

from ...logic import Bound, counted, listed
from ...planning.results import Verdict
from ...questions.any_times import AnyTimes
from .formula import inequality, weighted_sum
from .plans import no_plan
from .terminal import paint, printable, table
from .verdicts import WHO_RETURNS, binding_cells, painted, subject

_Row = Sequence[Verdict]  # one for each total
_Weights = Sequence[int]


def any_times_lines(result: AnyTimes) -> Iterator[str]:
    if not result.totals:
        yield no_plan(None)
        return
    rows = list(zip(*(total.answers for total in result.totals), strict=True))
    if not rows:
        yield f"There are too few toys to fill in {printable(result.question)}."
        return
    if rows[0][0].bindings and result.question != WHO_RETURNS:
        yield f"{printable(result.question)}:"
    steady = [row[0] for row in rows if len({each.verdict for each in row}) == 1]
    if steady:
        yield paint(_steady_sentences(steady, result.question), "bold")
    varying = [row for row in rows if len({each.verdict for each in row}) > 1]
    sentences = [_conditional_sentence(row, result) for row in varying]
    yield from (paint(sentence, "bold") for sentence in sentences if sentence)
    others = [row for row, sentence in zip(varying, sentences, strict=True) if not sentence]
    if others:
        yield from _by_total(others, result)
    order = " < ".join(map(printable, result.order))
    if len(result.order) > 1:
        yield f"That is for the best plans whenever {order}. Equal times can give other best plans."


def _steady_sentences(rows: Sequence[Verdict], question: str) -> str:
    """Buzz must return, whatever the times. Rex and Hamm never do."""
    sentences: list[str] = []
    for verdict in "must", "may", "never":
        names = [_name(row, question) for row in rows if row.verdict == verdict]
        if not names:
            continue
        is_first = not sentences
        verb = _verb(rows[0], question) if is_first else ""
        ending = ", whatever the times." if is_first else "."
        sentences.append(f"{listed(names, len(names))} {_does(verdict, verb, len(names))}{ending}")
    return " ".join(sentences)


def _conditional_sentence(row: _Row, result: AnyTimes) -> str | None:
    """Woody must if 2 * Woody < Buzz + Rex, may if they are equal, and otherwise never does."""
    deciding = _deciding_totals([each.verdict for each in row], result)
    if deciding is None:
        return None
    first, second = sorted(deciding, key=["must", "never", "may"].index)
    test = inequality(deciding[first], deciding[second], list(map(printable, result.order)))
    tie = "" if second == "may" else " may if they are equal,"
    name = _name(row[0], result.question)
    return f"{name} {_does(first)} if {test},{tie} and otherwise {_does(second)}."


def _deciding_totals(verdicts: Sequence[str], result: AnyTimes) -> dict[str, _Weights] | None:
    """Two verdicts, each with a total: the verdict that holds is that of the lesser total.

    There are such if one total alone has another verdict, and it has a closest rival.
    """
    if len(set(verdicts)) > 2:
        return None
    for verdict, total in zip(verdicts, result.totals, strict=True):
        if verdicts.count(verdict) > 1:
            continue
        (usual,) = set(verdicts) - {verdict}
        rivals = [other.weights for other in result.totals if other is not total]
        rival = _closest_rival(total.weights, rivals)
        if rival is not None:
            return {verdict: total.weights, usual: rival}
    return None


def _closest_rival(total: _Weights, rivals: Sequence[_Weights]) -> _Weights | None:
    """One that beats the total whenever any does, and ties with it whenever any does."""
    leads = [_lead(rival, total) for rival in rivals]
    for rival, lead in zip(rivals, leads, strict=True):
        if all(_covers(lead, other) for other in leads):
            return rival
    return None


def _lead(rival: _Weights, total: _Weights) -> list[int]:
    """By how much the rival is less, as a factor for each gap between one time and the next.

    A gap is part of every slower toy's time, so its factor is the sum of their weights.
    """
    return list(accumulate(reversed(list(map(sub, total, rival)))))


def _covers(lead: _Weights, other: _Weights) -> bool:
    """Whether one lead is at least some positive multiple of the other, whatever the gaps are."""
    low: Bound = 0
    high: Bound = inf
    for mine, its in zip(lead, other, strict=True):
        if its > 0:
            high = min(high, Fraction(mine, its))
        elif its < 0:
            low = max(low, Fraction(mine, its))
        elif mine < 0:
            return False
    return high > 0 and low <= high


def _by_total(rows: Sequence[_Row], result: AnyTimes) -> Iterator[str]:
    yield "It depends on which total is least. If several are, and they differ, it is may."
    numbers = range(1, len(result.totals) + 1)
    heading = [*rows[0][0].bindings, *(f"total {n}" for n in numbers)]
    cells = [[*binding_cells(row[0]), *(painted(each.verdict) for each in row)] for row in rows]
    yield from table([heading, *cells])
    names = list(map(printable, result.order))
    for n, total in zip(numbers, result.totals, strict=True):
        yield f"{n}. {weighted_sum(total.weights, names)} ({counted(total.count, 'plan')})"


def _name(row: Verdict, question: str) -> str:
    return subject(row) if row.bindings else printable(question)


def _verb(row: Verdict, question: str) -> str:
    if question == WHO_RETURNS:
        return "return"
    return "" if row.bindings else "occur"


def _does(verdict: str, verb: str = "", subjects: int = 1) -> str:
    if verdict != "never":
        return f"{verdict} {verb}".strip()
    if subjects > 1:
        return f"never {verb or 'do'}"
    return f"never {verb}s" if verb else "never does"

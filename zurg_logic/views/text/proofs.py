"""The result of `why` as lines: a proof, or the goals that fail."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from ...questions.why import Conjunction, Reason, Stop, Trivial, Why
from .terminal import indent, paint, printable, shortened

_PROOF_LINES, _MOST_STOPS = 200, 8  # that are shown when no depth is asked for
_WIDTH, _PLAN_WIDTH = 200, 2_000  # characters of a goal, and of one about a whole plan


def why_lines(result: Why, depth: int | None = None, is_whole: bool = True) -> Iterator[str]:
    """Unless `is_whole`, the search was cut off."""
    if result.proof:
        condition = f" if {', '.join(result.conditions)}" if result.conditions else ""
        yield paint(_line(f"It holds{condition}:"), "bold")
        yield from _fitted(result.proof, depth)
        return
    yield paint("No answer, because:" if is_whole else "No answer so far, because:", "bold")
    if not result.failures:
        yield "  no clause is left to try" if is_whole else "  nothing has failed yet"
    most = _MOST_STOPS if depth is None else len(result.failures)
    previous: list[str] = []
    for stop in result.failures[:most]:
        calls = stop.within
        if not depth and len(calls) >= 5:
            calls = [calls[0], "...", *calls[-2:]]
        for level in range(_shared_length(calls, previous), len(calls)):
            yield indent(level) + _line(calls[level])
        yield from _stop_lines(stop, len(calls), depth or 3)
        previous = calls
    if more := result.failures[most:]:
        yield paint(f"... and {len(more):,} more: --depth 3 shows them all.", "dim")


def _shared_length(calls: list[str], others: list[str]) -> int:
    """How many calls both lists begin with. Those are shown only once."""
    length = 0
    for call, other in zip(calls, others, strict=False):
        if call != other:
            break
        length += 1
    return length


def _fitted(proof: Reason, depth: int | None) -> Iterator[str]:
    """With no depth, it is the gist of the proof, as deep as fits."""
    top = proof.because if type(proof) is Conjunction else [proof]
    if depth:
        yield from _proof_lines(top, 0, depth, is_gist=False)
        return

    def fits(depth: float) -> bool:
        return next(islice(_proof_lines(top, 0, depth), _PROOF_LINES, None), None) is None

    if fits(inf):
        yield from _proof_lines(top, 0, inf)
        return
    depth = next(depth for depth in range(2, _PROOF_LINES + 3) if not fits(depth + 1))
    yield from _proof_lines(top, 0, depth)
    yield paint(f"The proof is shown to depth {depth}: --depth {depth + 1} shows more.", "dim")


def _proof_lines(
    reasons: list[Reason], start: int, depth: float, is_gist: bool = True
) -> Iterator[str]:
    todo = [(reason, start) for reason in reversed(reasons)]
    while todo:
        reason, level = todo.pop()
        if is_gist and level > start and type(reason) is Trivial:
            continue
        notes = [f"clause {reason.clause}" if reason.clause else None, reason.place]
        width = _PLAN_WIDTH if reason.summary else _WIDTH
        yield indent(level) + printable(shortened(reason.goal, width)) + _noted(notes)
        if level + 1 - start >= depth:
            continue
        if is_gist and reason.summary:
            yield from (indent(level + 1) + _line(line) for line in _ends_of(reason.summary))
            continue
        todo += [(inner, level + 1) for inner in reversed(reason.because)]
        for stop in reason.failures[:3]:
            yield from _stop_lines(stop, level + 1, 1)


def _ends_of(lines: list[str]) -> list[str]:
    """A long plan leaves room for the rest of the proof."""
    shown = _PROOF_LINES // 5
    if len(lines) <= 3 * shown:
        return lines
    return [*lines[:shown], f"... {len(lines) - 2 * shown:,} more moves", *lines[-shown:]]


def _stop_lines(stop: Stop, level: int, depth: int) -> Iterator[str]:
    values = ", ".join(f"{name} = {value}" for name, value in stop.values.items())
    notes = [stop.place]
    if values:
        notes.append(f"with {values}")
    if stop.count > 1:
        notes.append(f"and {stop.count - 1:,} more like it")
    failure = f"{_line(stop.goal)} {_line(stop.reason)}"
    if stop.because:
        failure += ", since:"
    yield indent(level) + paint(failure, "red") + _noted(notes)
    yield from islice(_proof_lines(stop.because, level + 1, depth), 12)


def _line(text: str) -> str:
    return printable(shortened(text, _WIDTH))


def _noted(notes: list[str | None]) -> str:
    text = "; ".join(filter(None, notes))
    return paint(f"  ({_line(text)})", "dim") if text else ""

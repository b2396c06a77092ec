"""The result of `why` as lines: a proof, or the goals that fail."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from ...questions.why import Reason, Stop, Why
from .terminal import indent, paint, printable, shortened

_PROOF_LINES, _MOST_STOPS = 200, 8  # that are shown when no depth is asked for
_WIDTH = 200  # characters of a goal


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
    def fits(depth: float) -> bool:
        return next(islice(_proof_lines([proof], 0, depth), _PROOF_LINES, None), None) is None

    if depth or fits(inf):
        yield from _proof_lines([proof], 0, depth or inf)
        return
    depth = next(depth for depth in range(2, _PROOF_LINES + 3) if not fits(depth + 1))
    yield from _proof_lines([proof], 0, depth)
    yield paint(f"The proof is shown to depth {depth}: --depth {depth + 1} shows more.", "dim")


def _proof_lines(reasons: list[Reason], start: int, depth: float) -> Iterator[str]:
    todo = [(reason, start) for reason in reversed(reasons)]
    while todo:
        reason, level = todo.pop()
        notes = [f"clause {reason.clause}" if reason.clause else None, reason.place]
        yield indent(level) + _line(reason.goal) + _noted(notes)
        if level + 1 - start < depth:
            todo += [(inner, level + 1) for inner in reversed(reason.because)]
            for stop in reason.failures[:3]:
                yield from _stop_lines(stop, level + 1, 1)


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

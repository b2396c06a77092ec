"""A trace as lines: the tree of its events, or the derivation of one answer."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...logic import Event, EventKind, InputError, counted
from ...logic.trace.tracer import MAX_EVENTS
from ...questions.trace import Trace, printer
from .captions import aside, describe, outcome, style_of
from .terminal import indent, paint, printable

_SCREENFUL = 70  # lines that are shown when no depth is asked for
_WORK: dict[EventKind, str] = {
    "call": "call",
    "visit": "visit",
    "pruned": "pruning",
    "table": "table hit",
}
_STYLES = {
    "answer": "green",
    "found": "green",
    "arrived": "green",
    "conditional": "yellow",
    "fail": "red",
    "failed": "red",
    "pruned": "red",
    "table": "cyan",
    "pass": "cyan",
    "stored": "cyan",
}


class Shown(NamedTuple):
    event: Event
    parent: Event | None  # the nearest that is shown
    level: int
    is_summed_up: bool  # a call on the last level, which gets one line


def chosen(trace: Trace, depth: float, only: Collection[str]) -> Iterator[Shown]:
    """The events down to a depth, which counts the calls that are shown."""
    todo: list[Any] = [(event, None, 0, 0, True) for event in reversed(trace._root.children)]
    while todo:
        event, parent, level, calls, is_shown = todo.pop()
        if event.kind == "call":
            is_shown = not only or event.name in only
            if is_shown:
                calls += 1
        if is_shown:
            yield Shown(event, parent, level, calls == depth)
            parent, level = event, level + 1
        if calls < depth:
            todo += [(child, parent, level, calls, is_shown) for child in reversed(event.children)]


def summary(trace: Trace) -> str:
    work = [counted(trace.work[kind], noun) for kind, noun in _WORK.items() if trace.work[kind]]
    so_far = " before the search was cut off" if trace.cut_off else ""
    text = f"{counted(trace.answers, 'answer')}{so_far}. Work: {', '.join(work) or 'none'}."
    if trace.work.total() > MAX_EVENTS:
        text += f" The first {MAX_EVENTS:,} events are recorded."
    return text


def tree_lines(trace: Trace, depth: int | None = None, only: Collection[str] = ()) -> Iterator[str]:
    if depth is None:
        yield from _screenful(trace, only)
    else:
        yield from _lines(trace, depth, only)
    yield paint(summary(trace), "bold")


def _screenful(trace: Trace, only: Collection[str]) -> Iterator[str]:
    """The tree to the greatest depth that fits, which is at least 2."""

    def first_lines(depth: int) -> list[str]:
        return list(islice(_lines(trace, depth, only), _SCREENFUL + 1))

    depth = 2
    shown, deeper = first_lines(depth), first_lines(depth + 1)
    while shown != deeper and len(deeper) <= _SCREENFUL:
        depth += 1
        shown, deeper = deeper, first_lines(depth + 1)
    yield from shown[:_SCREENFUL]
    if len(shown) > _SCREENFUL:
        yield paint(f"... and more: --depth {depth} shows every line.", "dim")
    elif shown != deeper:
        yield paint(f"Calls are shown to depth {depth}: --depth {depth + 1} shows more.", "dim")


def derivation_lines(
    trace: Trace, answer: int, depth: int | None = None, only: Collection[str] = ()
) -> Iterator[str]:
    if not 0 < answer <= len(trace._proofs):
        raise InputError(f"no answer {answer}: the trace holds {len(trace._proofs):,}")
    spell = printer(trace)
    todo = [(proof, 0) for proof in reversed(trace._proofs[answer - 1])]
    while todo:
        proof, level = todo.pop()
        if proof.goal.is_relation and (not only or proof.goal.name in only):
            yield indent(level) + printable(spell(proof.goal))
            level += 1
        if level != depth:
            todo += [(child, level) for child in reversed(proof.because)]


def _lines(trace: Trace, depth: int, only: Collection[str]) -> Iterator[str]:
    spell, is_repeated = printer(trace), _is_one_call(trace._root.children)
    for event, _, level, is_summed_up in chosen(trace, depth, only):
        line = describe(event, spell)
        if is_summed_up:
            kind, words = outcome(event, spell)
            yield f"{indent(level)}{line} {_painted(f'=> {words}', kind)}"
        elif not (event.kind == "found" and is_repeated and not event.args):
            line = indent(level) + _painted(line, style_of(event))
            if remark := aside(event, spell):
                line += paint(remark, "dim")
            yield line


def _is_one_call(top: list[Event]) -> bool:
    """Whether the query is a single call, whose answers the query's own would only repeat."""
    found = [event for event in top if event.kind == "found"]
    if len(top) != len(found) + 1 or top[0].kind != "call":
        return False
    answers = [event for event in top[0].children if event.kind == "answer"]
    return len(answers) == len(found) and all(
        len(answer.values) == len(each.values) for answer, each in zip(answers, found, strict=True)
    )


def _painted(text: str, kind: str) -> str:
    return paint(text, _STYLES[kind]) if kind in _STYLES else text

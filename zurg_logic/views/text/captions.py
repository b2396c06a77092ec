"""The events of a trace in words."""

from ...logic import Event, Printer, counted
from ...logic.goals.negation import NEGATION
from ...logic.trace.sources import place
from ...questions.trace import Trace, events, printer
from .terminal import printable, shortened

_LONGEST = 40  # characters of a value, in an aside
_MOST_CONDITIONS = 4  # that an answer's line spells out


def describe(event: Event, spell: Printer) -> str:
    return printable(_describe(event, spell))


def _describe(event: Event, spell: Printer) -> str:
    match event.kind:
        case "call":
            return _call(event, spell)
        case "clause":
            where = f" ({place(event.line)})" if event.line else ""
            return f"clause {event.note}{where}"
        case "answer":
            return f"answer {_call_if(event, spell)}"
        case "fail":
            return "fails"
        case "failed":
            return f"{_call(event, spell)} fails"
        case "inner":
            return f"inside {_call(event, spell)}"
        case "table":
            return f"table hit: {_call(event, spell) if event.name else event.note}"
        case "stored":
            return f"into the table: {_call(event, spell)}"
        case "round":
            return f"looking for {event.note}"
        case "visit":
            return f"{_step(event, spell)}, {event.note}"
        case "arrived":
            return f"arrived: {_step(event, spell)}, {event.note}"
        case "pruned":
            return f"pruned {_step(event, spell)}: {event.note}"
        case "found":
            return f"answer {event.note} of the query: {_answer(event, spell)}"
        case _:
            return event.note


def _call(event: Event, spell: Printer) -> str:
    return spell(event.goal) if event.goal else spell.call(event.name, event.args)


def _call_if(answer: Event, spell: Printer) -> str:
    """The call, and its own goals that still wait and may yet reject it."""
    text = _call(answer, spell)
    conditions = [spell(goal) for goal in answer.conditions[:_MOST_CONDITIONS]]
    if more := answer.conditions[_MOST_CONDITIONS:]:
        conditions.append(f"and {len(more):,} more")
    return f"{text} if {', '.join(conditions)}" if conditions else text


def _step(event: Event, spell: Printer) -> str:
    return " -> ".join(map(spell, event.args))


def _answer(found: Event, spell: Printer) -> str:
    spelled = {name: spell(value) for name, value in found.scope.items()}
    values = ", ".join(f"{name} = {text}" for name, text in spelled.items() if name != text)
    conditions = ", ".join(spell.conditions(list(found.args)))
    text = values or "yes"
    return f"{text} if {conditions}" if conditions else text


def aside(event: Event, spell: Printer) -> str:
    """What a line of text adds in brackets: what an answer binds, or where and how a goal fails."""
    if event.kind == "answer":
        text = _bindings_made(event, spell)
    elif event.kind == "failed":
        text = _circumstances(event, spell)
    elif event.kind == "call" and event.line and event.line.text:  # it works out an argument
        text = place(event.line) or ""
    elif event.kind == "table" and event.name:
        text = event.note
    else:
        text = ""
    return printable(f"  ({text})") if text else ""


def _bindings_made(answer: Event, spell: Printer) -> str:
    """Long values are left out, since the answer's own line shows them."""
    bound = ((spell(x), spell(value)) for x, value in answer.bound if value is not x)
    return ", ".join(f"{x} = {v}" for x, v in bound if x[0] != "_" and len(v) <= _LONGEST)


def _circumstances(failure: Event, spell: Printer) -> str:
    values = [f"{x} = {shortened(spell(v), _LONGEST)}" for x, v in failure.values.items()]
    notes = [place(failure.line)]
    if has_waited(failure):
        notes.append("it was waiting for values")
    if values:
        notes.append(f"with {', '.join(values)}")
    return "; ".join(filter(None, notes))


def has_waited(event: Event) -> bool:
    """Whether it is a constraint that failed only when its variables got values."""
    return event.note == "woken" and event.action is not NEGATION


def style_of(event: Event) -> str:
    """Its kind, unless it is an answer that may yet be rejected."""
    return "conditional" if event.conditions else event.kind


def outcome(call: Event, spell: Printer) -> tuple[str, str]:
    """What came of a call, and the kind of event that it is most like."""
    answers = [child for child in call.children if child.kind == "answer"]
    if any(child.kind == "fail" for child in call.children):
        return "fail", "fails"
    if len(answers) == 1:
        return style_of(answers[0]), printable(_call_if(answers[0], spell))
    if conditional := [answer for answer in answers if answer.conditions]:
        return "conditional", f"{len(answers):,} answers, {len(conditional):,} of them conditional"
    return ("answer", counted(len(answers), "answer")) if answers else ("call", "...")


def event_rows(trace: Trace) -> list[dict[str, object]]:
    spell = printer(trace)
    return [
        {
            "number": event.number,
            "parent": parent.number if parent else None,
            "kind": event.kind,
            "text": describe(event, spell),
            "place": place(event.line),
            "values": {name: spell(value) for name, value in event.values.items()},
        }
        for event, parent in events(trace)
    ]

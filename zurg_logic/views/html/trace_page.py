"""A trace as one self-contained page. templates/trace.js steps through what is gathered here."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from math import inf

from ...logic import Event, counted, listed
from ...logic.trace.sources import definition_of
from ...logic.trace.tracer import MAX_EVENTS
from ...questions.trace import LEAST_ROOM, Trace, printer
from ..files import MARK
from ..text.captions import describe, has_waited, outcome
from ..text.terminal import printable, shortened
from ..text.tree import Shown, chosen, summary
from .branches import forerunners
from .excerpts import Excerpts, Mark
from .scenes import scenes
from .templates import render

_FOLDED = ("stepo", "costo")
_MOST_TEXT = 4_000_000  # characters, shared among the events
_MOST_BRACKETS = 50_000  # likewise
_MOST_VARIABLES = 40  # of one rule


class _Rules(Event):
    """A row that the page adds, to fold away the calls that a search makes at one state."""


def page(trace: Trace, goals: str, depth: int | None = None, only: Collection[str] = ()) -> str:
    """The text of an HTML file. `goals` is its heading. `depth` and `only` are as for the text."""
    rows = _Rows(trace, list(_gathered(chosen(trace, depth or inf, only))), only)
    end = {"time": trace.work.total() + 1, "kind": "end", "text": _ending(trace)}
    events = [*map(rows.row, rows.tree), end]
    narrowed = []
    if only:
        narrowed.append(f"calls to {listed(only)}")
    if depth:
        narrowed.append(f"to depth {depth}")
    shown = f" Shown: {', '.join(narrowed)}." if narrowed else ""
    return render(
        "trace.html",
        mark=MARK,
        goals=printable(shortened(" ".join(goals.split()), 300)),
        summary=summary(trace) + shown,
        cut_off=trace.cut_off,
        is_whole=trace._is_whole,
        unrecorded=trace.work.total() > MAX_EVENTS,
        search={"events": events, "shared": [*rows.shared], "excerpts": [*rows.excerpts.found]},
    )


class _Rows:
    """Makes the page's row for each event.

    Many rows have the same scene, mark in the source or bindings. So each of those is kept once,
    in `shared`, and a row holds its index there.
    """

    def __init__(self, trace: Trace, tree: list[Shown], only: Collection[str]) -> None:
        self.tree, self.excerpts = tree, Excerpts()
        self.shared: dict[Hashable, int] = {}
        self._spell = printer(trace, LEAST_ROOM + _MOST_BRACKETS // max(len(tree), 50))
        self._scenes = scenes(trace)
        self._room, self._only = _MOST_TEXT // max(len(tree), 1000), only
        self._index = {shown.event: n for n, shown in enumerate(tree)}
        self._after: dict[Event, int | None] = {}  # the nearest forerunner that is shown
        for event, earlier in forerunners(trace, printer(trace)).items():
            if earlier is None:
                self._after[event] = None
                continue
            self._after[event] = self._index.get(earlier, self._after[earlier])
            ends_a_plan = event.kind == "answer" and earlier.kind == "arrived"
            if (ends_a_plan or event.kind == "found") and earlier in self._scenes:
                self._scenes[event] = self._scenes[earlier]

    def row(self, shown: Shown) -> dict[str, object]:
        event, parent, _, is_summed_up = shown
        is_rules = type(event) is _Rules
        text = event.note if is_rules else describe(event, self._spell)
        if is_summed_up:
            text += f" => {outcome(event, self._spell)[1]}"
        # These kinds have no source line or variables, so they show those of the call around them.
        about = parent if parent and event.kind in ("fail", "table", "pass") else event
        row = {
            "time": event.number,
            "parent": self._index[parent] if parent else None,
            "after": self._index[parent] if is_rules and parent else self._after[event],
            "kind": "rules" if is_rules else event.kind,
            "text": shortened(text, self._room),
            "sum": event.note if event.kind == "pruned" else None,
            "waited": True if has_waited(event) else None,
            "conditional": True if event.conditions else None,
            "folded": self._is_folded(event) if parent else None,
            "scene": self._share(self._scenes.get(parent if is_rules and parent else event)),
            "mark": self._share(self._mark(about)),
            "bindings": self._share(self._bindings(about)),
        }
        return {key: value for key, value in row.items() if value is not None}

    def _is_folded(self, event: Event) -> bool:
        if type(event) is _Rules:
            return True
        return event.kind == "call" and event.name in _FOLDED and event.name not in self._only

    def _mark(self, event: Event) -> Mark | None:
        """Where the goal is written. For a call that no rule made, the rule that it calls."""
        if event.line:
            return self.excerpts.mark(event.line)
        line = definition_of(event.goal.args[0]) if event.goal and event.goal.args else None
        mark = self.excerpts.mark(line) if line else None
        return mark._replace(pieces=()) if mark else None

    def _bindings(self, event: Event) -> tuple[tuple[str, str, bool], ...]:
        """Each variable's name, its value, and whether it has one."""
        known, scope = event.values, [*event.scope.items()][:_MOST_VARIABLES]
        return tuple(
            (printable(name), printable(shortened(self._spell(value), self._room)), name in known)
            for name, value in scope
        )

    def _share(self, thing: Hashable) -> int | None:
        return self.shared.setdefault(thing, len(self.shared)) if thing else None


def _gathered(tree: Iterable[Shown]) -> Iterator[Shown]:
    """The calls made at each visit go under one line, or they would bury the search."""
    rules: dict[Event, _Rules] = {}
    tree = list(tree)
    asked: dict[Event, dict[str, None]] = {}
    for event, parent, *_ in tree:
        if event.kind == "call" and parent and parent.kind == "visit":
            asked.setdefault(parent, {})[event.name] = None
    for shown in tree:
        visit = shown.parent
        if shown.event.kind == "call" and visit in asked:
            if visit not in rules:
                note = printable(f"asks {listed(asked[visit])}")
                rules[visit] = _Rules("call", note=note, number=shown.event.number)
                yield Shown(rules[visit], visit, shown.level, False)
            shown = shown._replace(parent=rules[visit])
        yield shown


def _ending(trace: Trace) -> str:
    answers = counted(trace.answers, "answer")
    if trace.cut_off:
        ending = f"the search was cut off, with {answers} so far"
    elif trace._is_whole:
        ending = f"the search is over, with {answers}"
    else:
        ending = f"the search was stopped after {answers}, and there may be more"
    if trace.work.total() > MAX_EVENTS:
        return f"the record ends here; later, {ending}"
    return ending

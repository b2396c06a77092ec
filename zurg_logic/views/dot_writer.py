"""The graph of a puzzle's states, in the language of Graphviz."""

from collections.abc import Iterator

from ..logic import tick, written
from ..planning.rules import costs_one
from ..questions.states import States
from .text.plans import state_lines
from .text.terminal import printable

_QUICKEST = 'color="#17753c", fontcolor="#17753c", penwidth=3'
_DEAD_END = 'color="#b3261e", style=dashed'
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})  # it reads &lt; as <


def dot_lines(result: States) -> Iterator[str]:
    """The start is bold, an end has two frames, a dead end is dashed, a quickest plan green."""
    graph, rules, spell = result.graph, result.paths.rules, result.paths.wording.printer()
    numbers = {place: n for n, place in enumerate(graph.places)}
    yield "digraph states {"
    yield '  node [shape=box, fontname="monospace"]'
    yield '  edge [fontname="sans-serif", fontsize=10]'
    for place, n in numbers.items():
        tick()
        lines = state_lines(place.state, rules.draw or spell)
        looks = [_label(lines)]
        if place is graph.table.start:
            looks.append("penwidth=3")
        if graph.table.is_goal(place):
            looks.append("peripheries=2")
        if graph.is_dead_end(place):
            looks.append(_DEAD_END)
        yield f"  {n} [{', '.join(looks)}]"
    for place, n in numbers.items():
        tick()
        for edge in graph.table.exits(place):
            cost = "" if rules.costo is costs_one else f": {written(edge.cost)}"
            looks = [_label([printable(spell(edge.move)) + cost])]
            if graph.is_on_a_quickest_plan(place, edge):
                looks.append(_QUICKEST)
            yield f"  {n} -> {numbers[edge.to]} [{', '.join(looks)}]"
    yield "}"


def _label(lines: list[str]) -> str:
    """Several lines are set to the left, so that a drawing keeps its shape."""
    ending = "\\l" if len(lines) > 1 else ""
    text = "".join(line.translate(_ESCAPES) + ending for line in lines)
    return f'label="{text}"'

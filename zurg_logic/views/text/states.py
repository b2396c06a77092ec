"""The states that can be reached, and the dead ends among them, as lines."""

from collections.abc import Iterator

from ...logic import counted
from ...questions.states import States
from .plans import plan_line
from .terminal import paint, printable

_MOST_SHOWN = 5


def states_lines(result: States) -> Iterator[str]:
    dead_ends, spell = result.dead_ends, result.paths.wording.printer()
    size = f"{counted(result.count, 'state')} can be reached, by {counted(result.steps, 'step')}."
    if not dead_ends:
        yield paint(f"{size} None is a dead end.", "bold")
        return
    some = "1 is a dead end" if len(dead_ends) == 1 else f"{len(dead_ends):,} are dead ends"
    yield paint(f"{size} {some}, from which no end can be reached:", "bold")
    for each in dead_ends[:_MOST_SHOWN]:
        yield printable(spell(each.state))
        if each.plan and each.plan.moves:
            yield f"  the quickest way in: {plan_line(each.plan)}"
        else:
            yield "  the start"
    if len(dead_ends) > _MOST_SHOWN:
        yield f"and {len(dead_ends) - _MOST_SHOWN:,} more, which --json lists."

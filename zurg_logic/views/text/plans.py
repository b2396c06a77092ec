"""Plans as lines, and the phrases about limits and totals that other views share."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import inf

from ...bridge.moves import FORWARD, State
from ...logic import Bound, Number, Printer, Term, counted, plural, written
from ...planning.results import Plan
from .terminal import paint, printable, table

_MOST_NAMED = 10  # with more toys, a bank shows only how many stand on it
_SEE_WHY_NOT = "`zurg why-not` with the same options says why."


def within(limit: Number | None, timed: bool = True) -> str:
    """Costs are `timed` in minutes where there are toys."""
    if limit is None:
        return "with no limit"
    return f"within {minutes(limit)}" if timed else f"within a total of {written(limit)}"


def minutes(time: Bound) -> str:
    return f"{written(time)} {plural('minute', time)}"


def no_plan(
    limit: Number | None,
    timed: bool = True,
    where: str | None = None,
    best: Bound | None = None,
    searched: int | None = None,
) -> str:
    return f"{lack_of_plans(limit, timed, where, best, searched)} {_SEE_WHY_NOT}"


def lack_of_plans(
    limit: Number | None,
    timed: bool,
    where: str | None,
    best: Bound | None,
    searched: int | None = None,
) -> str:
    """`best` is the least total of any plan, and `searched` the number of states, if known."""
    scope = "" if limit is None else f" {within(limit, timed)}"
    such = f" where {printable(where)}" if where else ""
    lack = f"No plan exists{scope}{such}."
    if best is not None and limit is not None:
        lack += " No limit is enough." if best == inf else f" The best takes {written(best)}."
    if searched:
        lack += f" The search saw all that can be reached: {counted(searched, 'state')}."
    return lack


def outcome(plan: Plan) -> str:
    if not plan.puzzle:
        return "the end is reached"
    some_stay = plan.states and plan.states[-1].args[1].size > 0
    return "the end is reached" if some_stay else "everyone is across"


def state_lines(state: Term, draw: Callable[[Term], object] | None) -> list[str]:
    text = str(draw(state)) if draw else Printer()(state)
    return [printable(line.expandtabs()) for line in text.splitlines()] or [""]


def plan_lines(plan: Plan, number: int = 1) -> Iterator[str]:
    """Each move, the clock after it, and the state that it leads to."""
    spell = plan.printer()
    headings = ["takes", "clock", "left", "right"] if plan.puzzle else ["costs", "total", "state"]
    rows = [["", "move", *headings]]
    steps = [["", "start", "", "0"]]
    timed_moves = zip(plan.moves, plan.times, accumulate(plan.times), strict=True)
    for n, (move, time, clock) in enumerate(timed_moves, 1):
        colour = "cyan" if getattr(move, "direction", FORWARD) == FORWARD else "yellow"
        steps.append([str(n), paint(printable(spell(move)), colour), written(time), written(clock)])
    for step, state in zip(steps, plan.states, strict=True):
        if plan.puzzle:
            rows.append([*step, *_banks(plan, state)])
        else:
            first, *others = state_lines(state, plan.draw or plan.printer())
            rows.append([*step, first])
            rows += [["", "", "", "", line] for line in others]
    limit = "no limit" if plan.limit is None else f"limit {written(plan.limit)}"
    total = f"in {minutes(plan.total)}" if plan.puzzle else f"at a total of {written(plan.total)}"
    if number > 1:
        yield ""
    yield paint(f"Plan {number:,}: {outcome(plan)} {total} ({limit}).", "bold")
    yield from table(rows, numeric=(0, 2, 3))


def _banks(plan: Plan, state: State) -> list[str]:
    toys, on_left = plan.puzzle.toys, state.args[1].size
    if len(toys) > _MOST_NAMED:
        return [counted(on_left, "toy"), counted(len(toys) - on_left, "toy")]
    left = ", ".join(toy for toy in toys if toy in state.left)
    right = ", ".join(toy for toy in toys if toy not in state.left)
    return [left or "-", right or "-"]


def plan_line(plan: Plan) -> str:
    """As `zurg check` reads it."""
    return printable(f"{plan.printer()(list(plan.moves))} takes {written(plan.total)}")

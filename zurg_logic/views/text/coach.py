"""A checked plan as lines, with what the coach says of it."""

from collections.abc import Iterator, Sequence
from math import inf

from ...logic import counted, written
from ...planning.paths import Paths
from ...questions.check import Checked, Coached
from ...questions.coach import WayOn
from ...questions.game import MOST_MOVES
from .plans import within
from .terminal import paint, printable, table
from .verdicts import how_many


def checked_lines(paths: Paths, checked: Checked) -> Iterator[str]:
    if checked.valid:
        yield paint(f"Valid: {checked.arrival}.", "green")
        return
    where = "Not finished" if checked.move is None else f"Move {checked.move} is wrong"
    yield paint(printable(f"{where}: {checked.reason}."), "red")
    if isinstance(checked, Coached):
        yield prospect(paths, checked.lost_at)
        yield from figure_lines(paths, checked.next)


def prospect(paths: Paths, lost_at: int | None) -> str:
    plan = f"plan{scope(paths)}"
    if lost_at is None:
        return f"A {plan} is still possible."
    if lost_at == 0:
        return f"No move is to blame: there was no {plan} from the start."
    return f"It was lost at move {lost_at}: after that, no {plan} was left."


def scope(paths: Paths) -> str:
    """The limit, to follow a noun. Nothing if there is none."""
    return "" if paths.limit is None else f" {within(paths.limit, paths.wording.is_timed)}"


def figure_lines(paths: Paths, ways: Sequence[WayOn]) -> Iterator[str]:
    """Of many moves, those with the least totals."""
    if not ways:
        return
    is_whole = len(ways) <= MOST_MOVES
    shown = ways if is_whole else sorted(ways, key=lambda way: way.best or inf)[:MOST_MOVES]
    spell = paths.wording.printer()
    rows = [["next move", f"plans{scope(paths)}", "best total"]]
    for way in shown:
        best = "none" if way.best is None else written(way.best)
        rows.append([printable(spell(way.move)), how_many(way.plans), best])
    yield from table(rows, numeric=(1, 2))
    if not is_whole:
        yield f"... and {counted(len(ways) - MOST_MOVES, 'other move')}, none of them quicker."

"""A plan of any puzzle as an SVG: each state on a card, with the move that leads to it."""

from html import escape
from itertools import accumulate
from math import ceil

import drawsvg as svg
from rich.cells import cell_len, chop_cells

from ...logic import counted, written
from ...planning.results import Plan
from ..files import MARK
from ..text.plans import state_lines
from ..text.terminal import printable

_MOST_CARDS, _MOST_LINES, _MOST_CELLS = 130, 16, 60
_MARGIN, _TOP, _CHARACTER, _LINE, _PAD, _WIDTH = 24, 76, 8.5, 19, 12, 960  # in pixels
_INK, _GREY, _BLUE, _CARD, _END = "#1c2430", "#5b6675", "#1764b4", "#f0f2f5", "#cfe3f7"


def headline(plan: Plan) -> str:
    return f"{counted(len(plan.moves), 'move')}, at a total of {written(plan.total)}"


def description(plan: Plan) -> str:
    """The picture in words, for those who cannot see it."""
    moves = [printable(plan.printer()(move))[:80] for move in plan.moves[:20]]
    if len(plan.moves) > 20:
        moves.append("and so on")
    return "; ".join(moves)


def storyboard(plan: Plan) -> str:
    """The text of an SVG file. Of a long plan it shows the first moves and the last."""
    clocks, last = [0, *accumulate(plan.times)], len(plan.moves)
    shown = [*range(min(last, _MOST_CARDS - 1)), last]
    cards = []
    for n in shown:
        move = f"{n}. {printable(plan.printer()(plan.moves[n - 1]))}" if n else "start"
        state = _fitted(state_lines(plan.states[n], plan.draw or plan.printer()))
        cards.append((_fitted([move]), state, f"total {written(clocks[n])}"))
    widest = max(cell_len(line) for move, state, total in cards for line in (*move, *state, total))
    width = widest * _CHARACTER + 2 * _PAD
    height = max(len(move) + len(state) + 1 for move, state, _ in cards) * _LINE + 2 * _PAD
    columns = max(1, min(len(cards), int(_WIDTH // (width + _PAD))))
    size = (
        round(max(480, columns * (width + _PAD) - _PAD + 2 * _MARGIN)),
        _TOP + ceil(len(cards) / columns) * (height + _PAD) + _PAD,
    )
    drawing = svg.Drawing(*size, role="img", fill=_INK, font_family="Menlo, Consolas, monospace")
    drawing.append_title(headline(plan))
    drawing.append(svg.Raw(f"<desc>{escape(description(plan))}</desc>"))
    drawing.append(svg.Rectangle(0, 0, *size, rx=8, fill="white"))
    note = "No limit." if plan.limit is None else f"The limit is {written(plan.limit)}."
    if last >= _MOST_CARDS:
        note += f" Moves {shown[-2] + 1:,} to {last - 1:,} are left out."
    drawing.append(svg.Text(headline(plan), 20, _MARGIN, 36, font_weight="bold"))
    drawing.append(svg.Text(note, 14, _MARGIN, 58, fill=_GREY))
    for i, (move_lines, state, total) in enumerate(cards):
        x, y = _MARGIN + i % columns * (width + _PAD), _TOP + i // columns * (height + _PAD)
        fill = _END if shown[i] == last else _CARD
        drawing.append(svg.Rectangle(x, y, width, height, rx=6, fill=fill))
        coloured = [(line, _BLUE) for line in move_lines]
        coloured += [(line, _INK) for line in state]
        coloured.append((total, _GREY))
        for row, (line, colour) in enumerate(coloured):
            place = x + _PAD, y + _PAD + 14 + row * _LINE
            drawing.append(svg.Text(line, 14, *place, fill=colour, style="white-space: pre"))
    return f"<!-- {MARK} -->\n{drawing.as_svg(header='')}\n"


def _fitted(lines: list[str]) -> list[str]:
    lines = [piece for line in lines for piece in chop_cells(line[:2000], _MOST_CELLS) or [""]]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]

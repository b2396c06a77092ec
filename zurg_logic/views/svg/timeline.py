"""A plan as an SVG timeline: a lane for each toy, above the clock and the battery."""

from collections.abc import Iterator
from decimal import Decimal
from html import escape
from itertools import accumulate
from typing import Any

import drawsvg as svg
from rich.cells import cell_len

from ...bridge.moves import BACK, FORWARD, Move
from ...logic import Number, counted, listed, plural, written
from ...planning.results import Plan
from ..files import MARK
from ..text.plans import outcome
from ..text.terminal import printable
from .labels import short_names

MOST_LANES = 40  # with more toys, one chart counts those that are across
_MOST_TOLD = 20  # moves, in the description
_LONGEST_NAME, _LONGEST_NUMBER = 24, 13

# In pixels. Labels are set in a fixed-width font, so that their widths are known.
_MARGIN, _TOP, _AXIS, _CHARACTER, _BATTERY = 24, 116, 720, 8.5, 44
_FIXED = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_SANS = "Helvetica, Arial, sans-serif"
_INK, _GREY, _RULE = "#1c2430", "#5b6675", "#c5ccd6"
_LEFT_BANK, _RIGHT_BANK, _USED, _SPARE = "#f0f2f5", "#cfe3f7", "#f5cf5b", "#7cc795"
_WALKING = {FORWARD: "#1764b4", BACK: "#c2500a"}

Shapes = Iterator[Any]


def timeline(plan: Plan) -> str:
    """The text of an SVG file."""
    layout = _Layout(plan)
    height = layout.bottom + (56 if plan.limit is None else _BATTERY + 84)
    drawing = svg.Drawing(layout.width, height, role="img", font_family=_FIXED, fill=_INK)
    drawing.append_title(headline(plan))
    drawing.append(svg.Raw(f"<desc>{escape(description(plan))}</desc>"))
    drawing.append(svg.Rectangle(0, 0, layout.width, height, rx=8, fill="white"))
    crossings = layout.lanes() if layout.names else layout.headcount()
    drawing.extend([*layout.heading(), *layout.clock(), *crossings, *layout.battery()])
    return f"<!-- {MARK} -->\n{drawing.as_svg(header='')}\n"


def headline(plan: Plan) -> str:
    return f"{outcome(plan).capitalize()} in {_minutes(plan.total)}"


def description(plan: Plan) -> str:
    """The picture in words, for those who cannot see it."""
    told = zip(plan.moves[:_MOST_TOLD], plan.times, strict=False)
    names = short_names(plan.puzzle.toys, _LONGEST_NAME)
    moves = [f"{_walk(move, names)} in {_number(time)}" for move, time in told]
    if len(plan.moves) > _MOST_TOLD:
        moves.append("and so on")
    return f"{_battery_sentence(plan)} {counted(len(plan.moves), 'move')}: {'; '.join(moves)}."


class _Layout:
    """`clocks[n]` is the time after n moves. `names` is empty when there are too many lanes."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.toys = plan, plan.puzzle.toys
        self.clocks: list[Number] = [0, *accumulate(plan.times)]
        # A battery that lasts far longer would squeeze the plan into a corner.
        self.span = plan.limit if plan.limit and plan.limit <= 2 * plan.total else plan.total
        few = len(self.toys) <= MOST_LANES
        self.short = short_names(self.toys, _LONGEST_NAME) if few else {}
        self.names = {toy: (name, _pace(plan, toy)) for toy, name in self.short.items()}
        self.lane = 36 if len(self.toys) <= 10 else 22
        self.bottom = _TOP + (self.lane * len(self.names) if self.names else 200)
        overhang = max(_width(_number(n)) for n in (self.span, plan.limit or 0)) / 2
        labels = [f"{name}  {time}" for name, time in self.names.values()]
        widest = max(_width("battery left") + overhang, *map(_width, [*labels, ""]))
        self.left = round(_MARGIN + widest + 14)
        self.width = round(self.left + _AXIS + overhang + _MARGIN)

    def x(self, time: Number) -> float:
        return round(self.left + float(_AXIS * time / self.span), 1)

    def heading(self) -> Shapes:
        yield _text(headline(self.plan), _MARGIN, 32, 22, font_family=_SANS, font_weight="bold")
        yield _text(_battery_sentence(self.plan), _MARGIN, 58, 15, font_family=_SANS, fill=_GREY)
        key = [(FORWARD, _WALKING[FORWARD]), (BACK, _WALKING[BACK])] if self.names else []
        key += [("left bank", _LEFT_BANK), ("right bank", _RIGHT_BANK)]
        x: float = self.left
        for label, colour in key:
            yield svg.Rectangle(x, 83, 14, 14, rx=3, fill=colour, stroke=_RULE)
            yield _text(label, x + 20, 90, fill=_GREY)
            x += _width(label) + 44

    def lanes(self) -> Shapes:
        height = self.lane - 6
        for row, (toy, (name, time)) in enumerate(self.names.items()):
            y = _TOP + row * self.lane
            middle = y + height / 2
            label = _text(name, _MARGIN, middle, font_weight="bold")
            label.append_title(printable(toy))
            yield label
            yield _text(time, self.left - 14, middle, text_anchor="end", fill=_GREY)
            walks = [n for n, move in enumerate(self.plan.moves) if toy in move.toys]
            yield svg.Rectangle(self.left, y, _AXIS, height, fill=_LEFT_BANK)
            returns = [*(self.clocks[n] for n in walks[1::2]), self.span]
            for n, until in zip(walks[::2], returns, strict=True):
                x = self.x(self.clocks[n + 1])
                yield svg.Rectangle(x, y, round(self.x(until) - x, 1), height, fill=_RIGHT_BANK)
            for n in walks:
                move, start, end = self.plan.moves[n], self.clocks[n], self.clocks[n + 1]
                x, width = self.x(start), max(1.5, round(self.x(end) - self.x(start), 1))
                bar = svg.Rectangle(x, y, width, height, rx=2, fill=_WALKING[move.direction])
                when = f"{_number(start)} to {_number(end)}"
                bar.append_title(f"{n + 1}. {_walk(move, self.short)}, {when}")
                yield bar
                takes = _number(end - start)
                texts = [f"{takes} →", "→"] if move.direction == FORWARD else [f"← {takes}", "←"]
                fitting = [text for text in texts if _width(text) + 4 <= width]
                if fitting:
                    centre = x + width / 2
                    yield _centred(fitting[0], centre, middle, fill="white", font_weight="bold")

    def headcount(self) -> Shapes:
        """How many toys are on the right, with at most one point for each pixel."""
        floor, everyone = self.bottom - 6, len(self.toys)
        changes = (len(m.toys) * (1 if m.direction == FORWARD else -1) for m in self.plan.moves)
        across = zip(self.clocks[1:], accumulate(changes), strict=True)
        steps = {round(self.x(clock)): count for clock, count in across}
        yield svg.Rectangle(self.left, _TOP, _AXIS, floor - _TOP, fill=_LEFT_BANK)
        area = svg.Path(fill=_RIGHT_BANK, stroke=_WALKING[FORWARD]).M(self.left, floor)
        for x, count in steps.items():
            area.H(x).V(round(floor - (floor - _TOP) * count / everyone, 1))
        yield area.H(self.left + _AXIS).V(floor)
        yield _text("toys across", _MARGIN, (_TOP + floor) / 2, fill=_GREY)
        for count, y in (everyone, _TOP + 6), (0, floor - 6):
            yield _text(f"{count:,}", self.left - 14, y, text_anchor="end")

    def clock(self) -> Shapes:
        yield _text("clock", _MARGIN, self.bottom + 22, fill=_GREY)
        for time in self._ticks():
            yield svg.Line(self.x(time), _TOP - 6, self.x(time), self.bottom + 8, stroke=_RULE)
            yield _centred(_number(time), self.x(time), self.bottom + 22)

    def battery(self) -> Shapes:
        """A wedge whose height is the charge that is left."""
        limit = self.plan.limit
        if not limit:
            return
        floor, total = self.bottom + 44 + _BATTERY, self.plan.total
        for start, end, colour in (0, total, _USED), (total, self.span, _SPARE):
            a, b = (round(floor - float(_BATTERY * (limit - t) / limit), 1) for t in (start, end))
            x, to = self.x(start), self.x(end)
            yield svg.Lines(x, floor, x, a, to, b, to, floor, close=True, fill=colour)
        yield _text("battery left", _MARGIN, floor + 16, fill=_GREY)
        for time in self._ticks():
            yield svg.Line(self.x(time), floor, self.x(time), floor + 5, stroke=_GREY)
            yield _centred(_number(limit - time), self.x(time), floor + 16)

    def _ticks(self) -> list[Number]:
        """The moments whose labels have room, the end of the plan first."""
        chosen: dict[Number, tuple[float, float]] = {}
        for time in self.plan.total, 0, self.span, *self.clocks:
            labels = _number(time), _number((self.plan.limit or time) - time)
            x, half = self.x(time), max(map(_width, labels)) / 2 + 9
            if all(abs(x - other) >= half + its_half for other, its_half in chosen.values()):
                chosen[time] = x, half
        return sorted(chosen)


def _battery_sentence(plan: Plan) -> str:
    if plan.limit is None:
        return "The battery has no limit."
    spare = _number(plan.limit - plan.total) if plan.limit > plan.total else "nothing"
    return f"The battery lasts {_minutes(plan.limit)}, with {spare} to spare."


def _text(text: str, x: float, y: float, size: int = 14, **style: str) -> Any:
    return svg.Text(text, size, round(x, 1), y + round(size * 0.35), **style)  # y is its middle


def _centred(text: str, x: float, y: float, **style: str) -> Any:
    return _text(text, x, y, 14, text_anchor="middle", pointer_events="none", **style)


def _width(text: str) -> float:
    return cell_len(text) * _CHARACTER


def _walk(move: Move, names: dict[str, str]) -> str:
    return f"{listed(names[toy] for toy in move.toys)} {move.direction}"


def _number(number: Number) -> str:
    text = written(number)
    if len(text) <= _LONGEST_NUMBER:
        return text
    return f"≈{Decimal(number.numerator) / number.denominator:.4g}"


def _pace(plan: Plan, toy: str) -> str:
    pace = plan.pace(toy)
    return "" if pace is None else _number(pace)


def _minutes(time: Number) -> str:
    return f"{_number(time)} {plural('minute', time)}"

"""The state of the puzzle at each event of a trace: two banks of toys, or what `draw` gives."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import unwrap
from typing import NamedTuple

from ...bridge.moves import BACK, FORWARD, LEFT, RIGHT, Move, State
from ...bridge.puzzle import Puzzle
from ...logic import Event, Term
from ...questions.relations import escapeo
from ...questions.trace import Trace, events, first_puzzle
from ..svg.labels import short_names
from ..text.plans import state_lines
from ..text.terminal import shortened

_MOST_ON_A_BANK, _LONGEST_NAME = 12, 24
_MOST_LINES, _LONGEST_LINE = 60, 200  # of a drawing

Toy = tuple[str, bool]  # its label, and whether it has just crossed


class Banks(NamedTuple):
    flashlight: str
    left: tuple[Toy, ...]
    right: tuple[Toy, ...]


Scene = Banks | str


def scenes(trace: Trace) -> dict[Event, Scene]:
    """An event that names no state happens where its parent does."""
    draws = {paths.rules.draw for paths in trace._puzzles.values()}
    # An event does not say which of several puzzles it is from.
    draw = draws.pop() if len(draws) == 1 else None
    found = dict(_drawings(trace, draw) if draw else _banks(trace))
    for event, parent in events(trace):
        if event not in found and parent in found:
            found[event] = found[parent]
    return found


def _drawings(trace: Trace, draw: Callable[[Term], object]) -> Iterator[tuple[Event, Scene]]:
    for event, _ in events(trace):
        if event.kind in ("visit", "pruned", "arrived"):
            lines = state_lines(event.args[-1], draw)
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES:] = ["…"]
            yield event, "\n".join(shortened(line, _LONGEST_LINE) for line in lines)


def _banks(trace: Trace) -> Iterator[tuple[Event, Scene]]:
    first = first_puzzle(trace)
    if first is None:
        return
    puzzles: dict[Event | None, Puzzle] = {None: first}
    labels = cache(lambda puzzle: short_names(puzzle.toys, _LONGEST_NAME))
    for event, parent in events(trace):
        given = (arg for arg in event.args if isinstance(arg, Puzzle))
        puzzle = puzzles[event] = next(given, puzzles[parent])
        if state := _state(event, puzzle):
            way_here = FORWARD if state.side == RIGHT else BACK
            moves = (a for a in event.args if isinstance(a, Move) and a.direction == way_here)
            yield event, _scene(puzzle, labels(puzzle), state, next(moves, None))


def _state(event: Event, puzzle: Puzzle) -> State | None:
    """The last state among the arguments that is known."""
    if event.goal and event.goal.is_relation and event.goal.args[0] is unwrap(escapeo):
        if event.kind == "answer":
            return State(RIGHT, [])
        return puzzle.start or State(LEFT, puzzle.everyone)
    states = (arg for arg in reversed(event.args) if isinstance(arg, State))
    known = (s for s in states if puzzle.roster.mask(s.args[1]) is not None)
    return next((state for state in known if state.side in (LEFT, RIGHT)), None)


def _scene(puzzle: Puzzle, labels: dict[str, str], state: State, move: Move | None) -> Banks:
    roster = puzzle.roster
    left = roster.mask(state.args[1]) or 0
    walkers = 0
    if move:
        walkers = roster.mask(move.args[1]) or 0

    def bank(mask: int) -> tuple[Toy, ...]:
        # A crowded bank names only those who have just crossed.
        named = mask if mask.bit_count() <= _MOST_ON_A_BANK else mask & walkers
        toys = roster.group(named).members[:_MOST_ON_A_BANK]
        shown = [(labels[toy], bool(walkers >> roster.index[toy] & 1)) for toy in toys]
        others = mask.bit_count() - len(toys)
        if others:
            shown.append((f"{others:,} {'more' if toys else 'toys'}", False))
        return tuple(shown)

    return Banks(state.side, bank(left), bank(roster.everyone ^ left))

"""A trace as one self-contained page. templates/trace.js steps through what is gathered here."""

from ..bridge.moves import LEFT, NOBODY, RIGHT, Move, State
from ..bridge.puzzle import Puzzle
from ..logic.terms import variables
from ..logic.tracing import MAX_EVENTS, Event
from . import MARK
from .templates import render
from .terminal import printable
from .tree import Trace, describe, events, speller, summary

_MOST_ON_A_BANK = 12
_MOST_TEXT = 4_000_000  # characters, shared among the events

Toy = tuple[str, bool]  # its label, and whether it has just crossed
Scene = tuple[str, tuple[Toy, ...], tuple[Toy, ...]]  # the flashlight's side, left bank, right bank


def page(trace: Trace, goals: str) -> str:
    """The text of an HTML file. `goals` is its heading."""
    spell, tree = speller(trace), list(events(trace))
    room = _MOST_TEXT // max(len(tree), 1000)
    scenes = _scenes(tree)
    numbered = {scene: n for n, scene in enumerate(dict.fromkeys(scenes.values()))}
    rows = [
        {
            "number": event.number,
            "parent": parent and parent.number,
            "kind": event.kind,
            "text": _shortened(describe(event, spell), room),
            "scene": numbered[scenes[event]] if event in scenes else None,
            "folded": _is_detail(event, parent),
        }
        for event, parent in tree
    ]
    return render(
        "trace.html",
        mark=MARK,
        goals=printable(_shortened(" ".join(goals.split()), 300)),
        summary=summary(trace),
        cut_off=trace.cut_off,
        events=trace.work.total(),
        recorded=min(trace.work.total(), MAX_EVENTS),
        search={"events": rows, "scenes": list(numbered)},
    )


def _is_detail(event: Event, parent: Event | None) -> bool:
    """How one step or its cost is derived, which would bury the search if it were shown."""
    if event.kind != "call" or parent is None:
        return False
    return parent.kind == "visit" or event.name in ("stepo", "costo")


def _scenes(tree: list[tuple[Event, Event | None]]) -> dict[Event, Scene]:
    """An event that names no state happens where its parent does."""
    found = {event: arg for event, _ in tree for arg in event.args if isinstance(arg, Puzzle)}
    if not found:
        return {}
    puzzles: dict[Event | None, Puzzle] = {None: next(iter(found.values()))}
    scenes: dict[Event, Scene] = {}
    for event, parent in tree:
        puzzle = puzzles[event] = found.get(event, puzzles[parent])
        if state := _state(event, puzzle):
            moves = (arg for arg in event.args if isinstance(arg, Move) and not variables(arg, {}))
            scenes[event] = _scene(puzzle, state, next(moves, None))
        elif parent in scenes:
            scenes[event] = scenes[parent]
    return scenes


def _state(event: Event, puzzle: Puzzle) -> State | None:
    """The last state among the arguments that is known."""
    if event.name == "escapeo":
        return State(RIGHT, NOBODY) if event.kind == "answer" else State(LEFT, puzzle.everyone)
    states = (arg for arg in reversed(event.args) if isinstance(arg, State))
    known = (s for s in states if puzzle.roster.mask(s.args[1]) is not None)
    return next((state for state in known if state.side in (LEFT, RIGHT)), None)


def _scene(puzzle: Puzzle, state: State, move: Move | None) -> Scene:
    roster = puzzle.roster
    left = roster.mask(state.args[1]) or 0
    walkers = (move and roster.mask(move.args[1])) or 0

    def bank(mask: int) -> tuple[Toy, ...]:
        # A crowded bank names only those who have just crossed.
        named = mask if mask.bit_count() <= _MOST_ON_A_BANK else mask & walkers
        toys = roster.group(named).members[:_MOST_ON_A_BANK]
        labels = [
            (printable(_shortened(t, 30)), bool(walkers >> roster.index[t] & 1)) for t in toys
        ]
        if others := mask.bit_count() - len(toys):
            labels.append((f"{others:,} {'more' if toys else 'toys'}", False))
        return tuple(labels)

    return state.side, bank(left), bank(roster.everyone ^ left)


def _shortened(text: str, room: int) -> str:
    """The middle goes, because the end of a line says what came of it."""
    return text if len(text) <= room else f"{text[: room // 2]}…{text[-room // 2 + 1 :]}"

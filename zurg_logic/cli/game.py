"""A game at the terminal, or from piped input."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from textwrap import wrap

from ..logic import CutOff, InputError
from ..questions.game import Game
from ..views.text import game as words
from ..views.text.terminal import paint, printable
from .exit_codes import FOUND, NOT_FOUND
from .loading import Files
from .options import Common, standard_input
from .output import Output

_PATIENCE = 10  # seconds for each turn, unless --timeout is given
_WIDTH = 80


def play_game(common: Common, files: Files) -> int:
    """The exit code."""
    out, loaded = Output(), files.load or ()
    with common.running(out, loaded):
        game = Game(common.paths(files))
        out.lines(line for text in words.story(game.paths) for line in wrap(text, _WIDTH))
        out.lines([_help(game), *_position(game)])
    turn = replace(common, timeout=common.timeout or _PATIENCE)
    lines, hinted_at = _typed_lines(out), None
    while not game.outcome:
        line = next(lines, "quit")
        command = line.lower().removeprefix(":")
        if command in ("quit", "q", "exit"):
            return NOT_FOUND
        try:
            with turn.running(out, loaded):
                out.lines(_obey(game, line, command, is_hinted=hinted_at is game.plan))
        except (InputError, CutOff) as error:
            out.lines([paint(printable(f"Try again: {error}"), "yellow")])
        except KeyboardInterrupt:  # it stops a long hint, and not the game
            out.lines(["", "Stopped."])
        if command == "hint":
            hinted_at = game.plan
    with turn.running(out, loaded):
        out.lines(chain([""], words.ending_lines(game)))
    if game.outcome == "lost":
        return NOT_FOUND
    out.lines([_next_question(game)])
    return FOUND


def _obey(game: Game, line: str, command: str, is_hinted: bool) -> Iterator[str]:
    if command in ("help", "?"):
        yield _help(game)
        yield from _position(game)
    elif command == "hint" and is_hinted:
        yield from words.advice_lines(game)
    elif command == "hint":
        yield from words.outlook_lines(game)
        yield paint("Type hint again for the figures of each move.", "dim")
    elif command == "undo":
        game.undo()
        yield from _position(game)
    else:
        game.play(line)
        move = game.paths.wording.printer()(game.plan.moves[-1])
        yield paint(printable(f"Move {len(game.plan.moves)}: {move}"), "bold")
        yield from _position(game)


def _position(game: Game) -> Iterator[str]:
    if game.walk.fault != "limit":  # that move never arrives
        yield ""
        yield from words.position_lines(game)
    if game.choices:
        yield from words.choice_lines(game)


def _help(game: Game) -> str:
    names = ", or the names of those who walk" if game.plan.puzzle else ""
    return f"Type a move's number or its text{names}.\nThere are also undo, hint and quit."


def _next_question(game: Game) -> str:
    if game.plan.puzzle:
        return "Now ask who must return, in every plan: `zurg who-returns`, with the same options."
    return "Now ask which moves every plan must make: `zurg ask move`, with the same options."


def _typed_lines(out: Output) -> Iterator[str]:
    """Until the input ends. Piped lines are shown, so that the output reads as a game does."""
    if standard_input().isatty():
        from prompt_toolkit import PromptSession

        session: PromptSession[str] = PromptSession("> ")
        try:
            while True:
                if line := session.prompt().strip():
                    yield line
        except (EOFError, KeyboardInterrupt):
            return
    for data in standard_input():
        line = data.decode("utf-8-sig", "replace").strip()
        if line and not line.startswith("#"):
            out.lines([printable(f"> {line}")])
            yield line

"""A game as data for page/board.ts. The page keeps the moves, and each turn plays them again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..bridge.moves import BACK, FORWARD, LEFT, RIGHT, Move
from ..logic import Budget, InputError, written
from ..questions.check import check
from ..questions.game import Game
from ..views.text.coach import prospect, scope
from ..views.text.game import ending_lines, outlook_lines, position_lines, story
from ..views.text.terminal import plain
from ..views.text.verdicts import how_many
from .request import Request, Result
from .steps import steps_of

_MOST_BUTTONS = 200
_MOST_TOYS = 30  # with more, each move has a button, as in any other puzzle
_COACH_SECONDS = 20

_puzzle = lru_cache(maxsize=1)(Request.puzzle)  # or each turn would search for the best total again


def play(request: Request) -> Iterator[Result]:
    """The position first, as what the coach says of it may take a long search."""
    game = Game(_puzzle(replace(request, moves=(), hints=0)), _MOST_BUTTONS)
    try:
        for move in request.moves:
            game.play(move)
    except InputError as refusal:
        yield position(game)
        yield {"kind": "words", "tone": "bad", "lines": [f"That move is not allowed: {refusal}."]}
        return
    yield position(game)
    with Budget(timeout=_COACH_SECONDS):
        said = list(_coaching(game, request.hints))
    yield from said


def position(game: Game) -> Result:
    plan, spell = game.plan, game.paths.wording.printer()
    *_, clock = position_lines(game)
    banks = _banks(game)
    choices = [{"move": spell(edge.move), "cost": written(edge.cost)} for edge in game.choices]
    return {
        "kind": "position",
        "story": " ".join(story(game.paths)),
        "steps": steps_of(plan, game.paths),
        "clock": clock.capitalize(),
        "shares": [float(time / plan.limit) for time in plan.times] if plan.limit else None,
        "banks": banks,
        "choices": [] if banks else choices,
        "hasMore": game.has_more and not banks,
        "isOfToys": any(isinstance(move, Move) for move in plan.moves),
        "outcome": game.outcome,
    }


def _banks(game: Game) -> list[dict[str, Any]] | None:
    plan, state = game.plan, game.plan.states[-1]
    if not plan.puzzle or len(plan.puzzle.toys) > _MOST_TOYS:
        return None
    spell = game.paths.wording.printer()
    toys: dict[str, list[dict[str, Any]]] = {LEFT: [], RIGHT: []}
    for number, name in enumerate(plan.puzzle.toys):
        pace = plan.pace(name)
        toy = {"name": name, "term": spell(name), "number": number, "pace": pace and written(pace)}
        toys[LEFT if name in state.left else RIGHT].append(toy)
    return [
        {"side": side, "way": way, "toys": toys[side], "hasLight": state.side == side}
        for side, way in ((LEFT, FORWARD), (RIGHT, BACK))
    ]


def _coaching(game: Game, hints: int) -> Iterator[Result]:
    """It gives nothing away until the game is over, or it is asked."""
    if game.outcome:
        tone = "good" if game.outcome == "won" else "bad"
        yield {"kind": "words", "tone": tone, "lines": list(map(plain, ending_lines(game)))}
    elif hints == 1:
        yield {"kind": "words", "tone": "open", "lines": list(outlook_lines(game))}
    elif hints:
        yield _figures(game)


def _figures(game: Game) -> Result:
    coached = check(game.to_search(), game.plan.moves, coach=True)
    spell = game.paths.wording.printer()
    table = [["next move", f"plans{scope(game.paths)}", "best total"]]
    for way in coached.next:
        best = "none" if way.best is None else written(way.best)
        table.append([spell(way.move), how_many(way.plans), best])
    lines = [prospect(game.paths, coached.lost_at)]
    return {"kind": "words", "tone": "open", "lines": lines, "table": table}

"""A game in words, for the terminal and the playground."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import cleandoc

from ...bridge.puzzle import ZURG, Puzzle
from ...bridge.standard_rules import shipped
from ...logic import CutOff, Number, listed, written
from ...planning.paths import Paths
from ...questions.check import Coached, check
from ...questions.coach import Coach
from ...questions.game import Game
from ...questions.typed_moves import are_numbered
from .coach import figure_lines, prospect, scope
from .plans import minutes, state_lines
from .terminal import paint, printable, table

Lines = Callable[[Game], Iterator[str]]

_MOST_NAMED = 30  # toys


def story(paths: Paths) -> Iterator[str]:
    """In paragraphs. Only of the bridge's own rules is it known what they say."""
    if paths.hints or shipped() == (paths.rules.file, True):
        yield printable(_bridge_story(paths.puzzle))
    else:
        own = cleandoc(paths.rules.file.names.get("__doc__") or "")
        prose = re.sub(r"(?m)^.*\bzurg [a-z].*$", "", own)  # not the commands to try
        yield from (printable(" ".join(p.split())) for p in prose.split("\n\n") if p.strip())
        if paths.puzzle:
            toys = listed(paths.puzzle.toys, _MOST_NAMED)
            yield printable(f"{toys} must escape, by the rules in {paths.rules.file.path}.")
    if paths.limit is None:
        yield "There is no limit."
    elif paths.wording.is_timed:
        yield f"The battery lasts {minutes(paths.limit)}."
    else:
        yield f"Reach the end{scope(paths)}."
    spell = paths.wording.printer()
    if (end := paths.restrictions.end) is not None:
        yield printable(f"The end is any state that matches {spell.pattern(end)}.")
    for move in paths.restrictions.forbid:
        yield printable(f"No move may match {spell.pattern(move)}.")
    for state in paths.restrictions.avoid:
        yield printable(f"No state may match {spell.pattern(state)}.")


def _bridge_story(puzzle: Puzzle) -> str:
    aim = "escape from Zurg over" if puzzle.toys.keys() == ZURG.toys.keys() else "cross"
    times = (f"{toy} {written(time)}" for toy, time in puzzle.toys.items())
    return (
        f"{listed(puzzle.toys)} must {aim} a bridge that holds {puzzle.capacity}. "
        "Nobody crosses without the one flashlight, and those who walk together keep the pace "
        f"of the slowest. Minutes to cross: {listed(times, _MOST_NAMED)}."
    )


def position_lines(game: Game) -> Iterator[str]:
    """The banks, or what the rules draw, and then the clock."""
    plan, state = game.plan, game.plan.states[-1]
    if plan.puzzle:
        on_left = set(state.left)
        for side in "left", "right":
            toys = [toy for toy in plan.puzzle.toys if (toy in on_left) == (side == "left")]
            light = "  (flashlight)" if state.side == side else ""
            yield printable(f"{side + ':':6} {listed(toys or ['nobody'], _MOST_NAMED)}{light}")
    else:
        yield from state_lines(state, plan.draw or plan.printer())
    name = "clock" if game.paths.wording.is_timed else "total"
    spent = "" if plan.limit is None else f"{written(plan.total)} of "
    yield f"{name}: {spent}{_amount(game, plan.total if plan.limit is None else plan.limit)}"


def choice_lines(game: Game) -> Iterator[str]:
    spell = game.paths.wording.printer()
    has_numbers = are_numbered([edge.move for edge in game.choices])
    rows = [["", "move", "takes" if game.paths.wording.is_timed else "costs"]]
    for n, edge in enumerate(game.choices, 1):
        rows.append(
            [str(n) if has_numbers else "", printable(spell(edge.move)), written(edge.cost)]
        )
    yield from table(rows, numeric=(0, 2))
    if game.has_more:
        yield "... and more, which you can type out."


def _or_cut_off(lines: Lines) -> Lines:
    @wraps(lines)
    def guarded(game: Game) -> Iterator[str]:
        try:
            yield from lines(game)
        except CutOff as cut:
            yield printable(f"The coach was cut off, so anything shown is partial: {cut}.")

    return guarded


@_or_cut_off
def outlook_lines(game: Game) -> Iterator[str]:
    """The first hint, which names no move."""
    lost_at = Coach(game.to_search(), game.plan.moves).lost_at()
    aim = f"{'The escape' if game.paths.puzzle else 'A plan'}{scope(game.paths)}"
    if lost_at is None:
        yield f"{aim} is still possible."
    else:
        yield f"{aim} {'is no longer' if lost_at else 'never was'} possible."


@_or_cut_off
def advice_lines(game: Game) -> Iterator[str]:
    """The second hint: the coach's figures."""
    try:
        coached = check(game.to_search(), game.plan.moves, coach=True)
    except CutOff as cut:
        for part in cut.found:
            if isinstance(part, Coached):
                yield from figure_lines(game.paths, part.next)
        raise
    if coached.lost_at:
        yield prospect(game.paths, coached.lost_at)
    yield from figure_lines(game.paths, coached.next)


@_or_cut_off
def ending_lines(game: Game) -> Iterator[str]:
    """For a game that is over: how it ended and, if it is lost, by which move and at what cost."""
    plan, wording = game.plan, game.paths.wording
    if game.outcome == "won":
        yield paint(f"You win: {wording.arrival(plan.states[-1], plan.total)}.", "green")
        return
    is_stuck = game.walk.fault != "limit"
    end = "no move is left" if is_stuck else wording.over_limit(plan.total, plan.limit or 0, False)
    yield paint(f"You lose: {end}.", "red")

    coach = Coach(game.to_search(), plan.moves)
    lost_at = coach.lost_at()
    if not lost_at:
        yield prospect(game.paths, 0)
        return
    move = printable(wording.printer()(plan.moves[lost_at - 1]))
    yield f"The game was lost at move {lost_at}, {move}."
    before, after = coach.best_after(lost_at - 1), coach.best_after(lost_at)
    if before is None or after is None:
        yield "After it, there was no way to the end."
    else:
        cost = _amount(game, after - before)
        yield f"It cost {cost}: the best total went from {written(before)} to {written(after)}."


def _amount(game: Game, cost: Number) -> str:
    return minutes(cost) if game.paths.wording.is_timed else written(cost)

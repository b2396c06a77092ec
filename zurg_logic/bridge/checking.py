"""Checking a plan. The relations decide; the words here only explain a move that they refuse.

>>> from zurg_logic import ZURG
>>> check(ZURG, "[forward(Buzz, Rex), back(Buzz), forward(Rex, Hamm)]").reason
'Rex is already on the right'
"""

from collections.abc import Sequence

from ..logic.errors import InputError
from ..logic.numbers import Number, exact, written
from ..logic.running import run
from ..logic.terms import Term, as_list, fresh, variables
from ..logic.unify import unifiable
from .moves import FORWARD, LEFT, RIGHT, Move, State
from .names import brief
from .puzzle import Puzzle
from .results import Checked, Plan
from .rules import costo, escapes, stepo
from .spelling import listed, spell_pattern
from .syntax import Reader


def check(puzzle: Puzzle, plan: Plan | Sequence[Move] | str) -> Checked:
    """Whether the plan is an escape and, if not, where it first goes wrong."""
    puzzle.require_known_times("check")
    moves = _moves(puzzle, plan)
    limit = escapes(puzzle).limit
    here = State(LEFT, puzzle.everyone)
    total: Number = 0
    for number, move in enumerate(moves, 1):
        after, minutes = fresh(2)
        step = run(
            1, (after, minutes), stepo(puzzle, here, move, after), costo(puzzle, move, minutes)
        )
        if not step:
            return Checked(False, total, number, _fault(puzzle, here, move), limit)
        here, total = step[0][0], exact(total + step[0][1]) or 0
        if limit is not None and total > limit:
            reason = (
                f"the battery runs out at minute {written(total)}: the limit is {written(limit)}"
            )
            return Checked(False, total, number, reason, limit)
    if left := here.left:
        return Checked(False, total, None, f"the plan ends with {listed(left)} on the left", limit)
    return Checked(True, total, None, None, limit)


def _moves(puzzle: Puzzle, plan: Plan | Sequence[Move] | str) -> list[Move]:
    terms: Sequence[Term]
    if isinstance(plan, str):
        terms = Reader(puzzle.toys, plan).terms()
        if len(terms) == 1 and isinstance(terms[0], tuple):
            terms = terms[0]
    else:
        terms = [plan] if isinstance(plan, Move) else list(as_list(plan))
    if unknown := variables(terms, {}):
        puzzle.refuse_typos(terms)
        raise InputError(
            f"the plan has a variable, {unknown[0].token}. To fill it in, query escapeo(PLAN, _)"
        )
    for term in terms:
        if not isinstance(term, Move):
            raise InputError(f"{brief(term)} is not a move, such as forward(Buzz, Woody)")
    return [puzzle.pattern(move) for move in terms]


def _fault(puzzle: Puzzle, here: State, move: Move) -> str:
    going, toys = move.direction == FORWARD, move.toys
    if not here.left:
        return "everyone is already across"
    if going != (here.side == LEFT):
        return f"the flashlight is on the {here.side}"
    if not toys:
        return "somebody must carry the flashlight"
    for toy in toys:
        if toys.count(toy) > 1:
            return f"{toy} is named twice"
        if (toy in here.left) != going:
            return f"{toy} is already on the {RIGHT if going else LEFT}"
    if len(toys) > puzzle.capacity:
        return f"the bridge holds only {puzzle.capacity}"
    for pattern in puzzle.forbid:
        if unifiable(move, pattern):
            return f"{spell_pattern(puzzle, pattern)} is forbidden"
    rule = "a toy goes forward alone only if it is the last" if going else "only one toy comes back"
    return f"with classic moves, {rule} (--moves free allows this)"

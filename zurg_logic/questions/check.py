"""Is this plan right, and if not, where does it go wrong?

>>> from zurg_logic import ZURG
>>> check(ZURG, "[forward(Buzz, Rex), back(Buzz), forward(Rex, Hamm)]").reason
'Rex is already on the right'
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, overload

from ..language.reader import Reader
from ..logic import (
    Compound,
    CutOff,
    Event,
    Frame,
    Fresh,
    InputError,
    Number,
    Printer,
    Term,
    Tracer,
    as_list,
    brief,
    equal,
    gather,
    name_of,
    solutions,
    unifiable,
    variables,
)
from ..logic.store.disequality import UNLIKE
from ..logic.trace.failures import Failure, failures
from ..logic.trace.sources import place
from ..planning.paths import Paths
from ..planning.results import Plan
from ..planning.walks import Walk
from .coach import Coach, WayOn
from .subject import Subject, with_known_costs
from .vocabulary import vocabulary

Written = Plan | Sequence[Term] | str

_MOST_GOALS = 3  # that are blamed


@dataclass(frozen=True)
class Checked:
    """`total` is the time up to the fault, and `move` the number of the first wrong move."""

    valid: bool
    total: Number
    move: int | None
    reason: str | None
    limit: Number | None
    arrival: str = field(default="", repr=False, compare=False)  # how a valid plan ends, in words


@dataclass(frozen=True)
class Coached(Checked):
    """`next` has each legal move from where the plan stands, which is before any illegal move.

    After move `lost_at`, no plan within the limit was left. It is 0 if there never was one.
    """

    lost_at: int | None = None
    next: tuple[WayOn, ...] = ()


@overload
def check(puzzle: Subject, plan: Written, *, coach: Literal[True]) -> Coached: ...
@overload
def check(puzzle: Subject, plan: Written, *, coach: bool = False) -> Checked: ...
def check(puzzle: Subject, plan: Written, *, coach: bool = False) -> Checked:
    """Whether the plan is right and, if not, where it first goes wrong.

    If the coach is cut off, the error's `found` holds as much of the result as is known.
    """
    paths = with_known_costs(puzzle, "check")
    moves = _moves(paths, plan)
    follower = Coach(paths, moves)
    checked = _verdict(paths, follower.walk, moves)
    if not coach:
        return checked
    try:
        coached = Coached(**vars(checked), lost_at=follower.lost_at())
    except CutOff as cut:
        cut.found = (checked,)
        raise
    ways = gather(follower.ways_on(), keep=lambda some: (replace(coached, next=some),))
    return replace(coached, next=ways)


def _verdict(paths: Paths, walk: Walk, moves: Sequence[Term]) -> Checked:
    if walk.fault:
        return Checked(False, walk.total, walk.move, _in_words(paths, walk, moves), paths.limit)
    arrival = paths.wording.arrival(walk.state, walk.total)
    return Checked(True, walk.total, None, None, paths.limit, arrival)


def _moves(paths: Paths, plan: Written) -> list[Term]:
    terms: list[Term]
    if isinstance(plan, str):
        terms = Reader(vocabulary(paths), plan).terms()
        if len(terms) == 1 and isinstance(terms[0], list | tuple) and not _is_move(paths, terms[0]):
            terms = list(terms[0])
    elif isinstance(plan, Compound):
        terms = [plan]
    elif isinstance(as_list(plan), Iterable):
        terms = list(as_list(plan))
    else:
        raise InputError(f"plan must be a Plan, a list of moves or its text, not {brief(plan)}")
    if unknown := variables(terms, {}):
        paths.dialect.refuse_typos(terms)
        raise InputError(
            f"the plan has a variable, {name_of(unknown[0]) or '_'}. "
            "To fill it in, query escapeo(PLAN, _)"
        )
    return [paths.dialect.checked_move(move) for move in terms]


def _is_move(paths: Paths, term: Term) -> bool:
    """A lone tuple may be a plan, or its only move: it is a move if first moves have its shape."""
    if isinstance(term, list) or paths.hints:  # rules with hints may have very many first moves
        return False
    moves = (edge.move for edge in paths.table.edges(paths.table.start))
    shapes = (list(map(type, move)) for move in moves if isinstance(move, tuple))
    return hasattr(term, "_fields") or list(map(type, term)) in shapes


def _in_words(paths: Paths, walk: Walk, moves: Sequence[Term]) -> str:
    wording = paths.wording
    if walk.fault == "limit":
        return wording.over_limit(walk.total, paths.limit or 0, paths.asked_limit == "best")
    if walk.fault == "ended":
        return wording.after_the_end(walk.state)
    if walk.move is None and paths.restrictions.end is not None:
        spell = wording.printer()
        end = spell.pattern(paths.restrictions.end)
        return f"the plan stops short of the end: {spell(walk.state)} does not match {end}"
    if walk.move is None:
        return wording.short_of_the_end(walk.state)
    return _refusal(paths, walk.state, moves[walk.move - 1])


def _refusal(paths: Paths, state: Term, move: Term) -> str:
    """The rules are asked again under a trace, to see at which goals they fail."""
    rules, root, tracer = paths.restricted_rules, Event("call"), Tracer()
    goals = rules.stepo(state, move, Fresh()), rules.costo(move, Fresh())
    next(solutions(*goals, frame=Frame(tracer, root)), None)
    found = failures(root)
    spell = Printer(paths.wording.bare, tracer.sources.names)
    for failure in found:
        if failure.event.action is UNLIKE:
            term, pattern = failure.event.args
            return (
                f"{spell(pattern)} is {'forbidden' if unifiable(term, move) else 'to be avoided'}"
            )
    # A clause for another move says nothing about this one.
    found = [each for each in found if not _is_about_other_move(each.event, move)] or found
    blamed = "; ".join(_failed(failure, spell) for failure in found[:_MOST_GOALS])
    kindly = paths.wording.refusal(state, move)
    return kindly or blamed or f"{spell.call('stepo', [state, move])} fails"


def _is_about_other_move(event: Event, move: Term) -> bool:
    return event.action is equal and move in event.args


def _failed(failure: Failure, spell: Printer) -> str:
    text = f"{spell(failure.event.goal)} fails"
    for name in dict.fromkeys(call.name for call in reversed(failure.within)):
        text += f" in {name}"
    return f"{text} ({place(failure.event.line)})" if failure.event.line else text

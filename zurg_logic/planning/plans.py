"""What a plan is. The rest of this package gives the same answers, sooner."""

from collections.abc import Callable
from math import inf

from cons import cons
from kanren import conde, eq, lall, vars
from kanren.core import succeed

from ..logic import Bound, Goal, Seq, Term, leo, noto, pluso, relation
from .rules import Rules


def plan_relation(rules: Rules, limit: Bound) -> Callable[..., Goal]:
    @relation
    def plano(state: Term, spent: Term, plan: Term, total: Term) -> Goal:
        """From this state, with that much spent, the plan reaches the end at `total`."""
        move, moves, after, then = vars(4)
        return conde(  # type: ignore[no-any-return]
            [rules.endo(state), eq(plan, Seq()), eq(total, spent)],
            [
                noto(rules.endo(state)),
                eq(plan, cons(move, moves)),
                _advanceo(rules, limit, (state, spent), move, (after, then)),
                plano(after, then, moves, total),
            ],
        )

    return plano


def moment_relation(rules: Rules, limit: Bound) -> Callable[..., Goal]:
    @relation
    def momento(here: Term, made: Term, spent: Term, plan: Term, *moment: Term) -> Goal:
        """The moment (moves made, state, clock) is this one, or comes later in the plan."""
        move, moves, after, then, more = vars(5)
        return conde(  # type: ignore[no-any-return]
            [eq(moment, (made, here, spent))],
            [
                pluso(made, 1, more),
                leo(more, moment[0]),
                noto(rules.endo(here)),
                eq(plan, cons(move, moves)),
                _advanceo(rules, limit, (here, spent), move, (after, then)),
                momento(after, more, then, moves, *moment),
            ],
        )

    return momento


def _advanceo(rules: Rules, limit: Bound, before: Term, move: Term, after: Term) -> Goal:
    """The move leads from one (state, amount spent) to another, within the limit."""
    (state, spent), (next_state, then), (cost,) = before, after, vars(1)
    return lall(  # type: ignore[no-any-return]
        rules.stepo(state, move, next_state),
        rules.costo(move, cost),
        pluso(spent, cost, then),
        leo(then, limit) if limit < inf else succeed,
    )

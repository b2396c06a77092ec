"""The commands that put one question to a puzzle. Each imports what it needs, to start fast."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..bridge import solving
from ..bridge.puzzle import Puzzle
from ..bridge.results import Plan, Verdicts
from ..logic.errors import InputError
from ..logic.numbers import exact
from ..views import text
from .options import argument_text
from .output import Output
from .saving import Force, check_target, save

Evidence = Annotated[bool, Option("--evidence", "-e", help="Show the plans that prove it.")]


def solve(
    puzzle: Puzzle,
    out: Output,
    n: Annotated[int | None, Option("-n", min=1, metavar="N", help="Show N plans.")] = None,
    every: Annotated[bool, Option("--all", help="Show every plan.")] = False,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Draw the first plan.")] = None,
    force: Force = False,
) -> bool:
    """How do they cross? One plan by default, quickest first.

    zurg solve
    zurg solve --all --limit 65
    zurg solve --toys 'Ann=1,Bob=2,Cy=5,Di=10' --svg plan.svg
    """
    if n and every:
        raise InputError("give -n or --all, not both")
    check_target(svg, force)

    def plans() -> Iterator[Plan]:
        for number, plan in enumerate(solving.solve(puzzle), 1):
            out.fields["limit"] = plan.limit
            if svg and number == 1:
                from ..views.timeline import timeline

                save(svg, timeline(plan))
            yield plan
            if number == (n or 1) and not every:
                return

    def lines(found: Iterator[Plan]) -> Iterator[str]:
        return ("\n".join(text.plan_lines(plan, number)) for number, plan in enumerate(found, 1))

    if not (found := out.stream("plans", plans(), lines)):
        out.lines([text.no_plan(exact(puzzle.limit))])
    return found > 0


def count(puzzle: Puzzle, out: Output) -> bool:
    """In how many ways? The plans are counted, not listed.

    zurg count --limit none
    zurg count --moves free --limit 100
    """
    out.fields["count"] = None
    puzzle = solving.with_best_resolved(puzzle)
    limit = out.fields["limit"] = exact(puzzle.limit)
    plans = out.fields["count"] = solving.count(puzzle)
    out.lines(text.count_lines(plans, limit))
    return plans > 0


def who_returns(puzzle: Puzzle, out: Output, evidence: Evidence = False) -> bool:
    """Which toy must return? The same as ask 'back(who, *_)'.

    zurg who-returns
    zurg who-returns --limit 80 --evidence
    """
    from ..bridge import verdicts

    out.fields |= {"count": None, "answers": []}
    return _show_verdicts(out, verdicts.who_returns(puzzle), evidence)


def ask(
    puzzle: Puzzle,
    out: Output,
    pattern: Annotated[str, Argument(help="A move, with lower-case variables or _ in it.")],
    evidence: Evidence = False,
) -> bool:
    """Which moves of this shape are in every plan, in some, or in none?

    zurg ask 'forward(Rex, who)'
    zurg ask 'back(Woody)' --limit 65 --evidence
    """
    from ..bridge import verdicts

    out.fields |= {"count": None, "answers": []}
    return _show_verdicts(out, verdicts.ask(puzzle, argument_text(pattern)), evidence)


def check(
    puzzle: Puzzle,
    out: Output,
    plan: Annotated[str, Argument(help="A list of moves, or - to read it from standard input.")],
) -> bool:
    """Is this plan right, and if not, where does it go wrong?

    zurg check 'forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm)'
    """
    from ..bridge import checking

    out.fields |= dict.fromkeys(["valid", "total", "move"])
    checked = checking.check(puzzle, argument_text(plan))
    out.result(checked, text.checked_lines(checked))
    return checked.valid


def slack(puzzle: Puzzle, out: Output) -> bool:
    """How slow may each toy be, and how small the battery?

    zurg slack
    zurg slack --limit 70
    """
    from ..bridge import margins

    out.fields |= {"best": None, "toys": []}
    result = out.answer(lambda: margins.slack(puzzle), text.slack_lines)
    return result.best is not None and result.best <= (result.limit or 0)


def why_not(puzzle: Puzzle, out: Output, evidence: Evidence = False) -> bool:
    """Why is there no plan, and what is the least change that gives one?

    zurg why-not --limit 59
    zurg why-not --forbid 'forward(Rex, Hamm)' --evidence
    """
    from ..bridge import repairs

    out.fields |= {"best": None, "repairs": []}
    out.answer(lambda: repairs.why_not(puzzle), lambda why: text.why_not_lines(why, evidence))
    return True


def _show_verdicts(out: Output, verdicts: Verdicts, evidence: bool) -> bool:
    out.result(verdicts, text.verdict_lines(verdicts, evidence))
    return verdicts.count > 0

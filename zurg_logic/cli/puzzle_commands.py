"""The commands about a puzzle's plans. Each imports what only it needs, to start fast."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..bridge.standard_rules import SHIPPED
from ..language import Relations
from ..language.text import Text
from ..logic import InputError, Number
from ..planning.paths import Paths
from ..planning.reach import states_searched
from ..planning.results import Groups, Plan, Verdicts
from ..questions import count as counts
from ..questions.cases import cases, has_cases
from ..questions.selection import selected
from ..questions.subject import with_known_costs
from ..views.text.cases import case_lines
from ..views.text.plans import no_plan, plan_lines
from ..views.text.verdicts import count_lines, verdict_lines
from .check import check
from .deadline import in_overtime
from .loading import Files
from .options import argument_text, names_in
from .output import Output, complain
from .output_files import Force, check_target, is_stale, save

Evidence = Annotated[bool, Option("--evidence", "-e", help="Show the plans that prove it.")]
ForAnyTimes = Annotated[
    bool, Option("--any-times", help="Of the best plans, for any times in this order.")
]
Where = Annotated[
    list[str] | None,
    Option(metavar="GOALS", help="Only the plans for which goals about plan and total hold."),
]


def solve(
    paths: Paths,
    out: Output,
    files: Files,
    n: Annotated[int | None, Option("-n", min=1, metavar="N", help="Show N plans.")] = None,
    every: Annotated[bool, Option("--all", help="Show every plan.")] = False,
    where: Where = None,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Draw the first plan.")] = None,
    force: Force = False,
) -> bool:
    """How do they cross? One plan by default, quickest first.

    zurg solve
    zurg solve --all --limit 65
    zurg solve --limit best --where 'not returnso(plan, Woody)'
    zurg solve --toys 'Ann=1,Bob=2,Cy=5,Di=10' --svg plan.svg
    """
    if n and every:
        raise InputError("give -n or --all, not both")
    check_target(svg, force)
    goals = _joined(where)
    paths = selected(with_known_costs(paths, "solve"), goals, files.relations())

    def plans() -> Iterator[Plan]:
        for number, plan in enumerate(map(paths.timed, paths.plans()), 1):
            out.fields["limit"] = plan.limit
            if svg and number == 1:
                save(out, svg, partial(_picture, plan))
            yield plan
            if number == (n or 1) and not every:
                return

    def lines(found: Iterator[Plan]) -> Iterator[str]:
        return ("\n".join(plan_lines(plan, number)) for number, plan in enumerate(found, 1))

    found = out.stream("plans", plans(), lines)
    if not found:
        _say_no_plan(out, paths.limit, goals, lambda: paths)
        if svg:
            old = ": the picture there is from an earlier run" if is_stale(svg) else ""
            complain(f"with no plan, nothing was drawn to {svg}{old}")
    return found > 0


def count(
    paths: Paths,
    out: Output,
    files: Files,
    where: Where = None,
    by: Annotated[
        list[str] | None,
        Option(metavar="a,b", help="Count for each value of total, or of variables in --where."),
    ] = None,
) -> bool:
    """In how many ways? The plans are counted, not listed.

    zurg count --limit none
    zurg count --limit 80 --by total
    zurg count --limit 65 --where 'not returnso(plan, Woody)'
    zurg count --set Hamm=18..27
    zurg count --limit 55..70 --capacity 2..3
    """
    goals, relations = _joined(where), files.relations()

    def counted(paths: Paths) -> Groups:
        if by:
            return counts.count_by(paths, names_in(by), where=goals, relations=relations)
        paths = selected(with_known_costs(paths, "count"), goals, relations)
        out.fields["limit"] = paths.limit
        return Groups(paths.count(), (), paths.limit)

    without = [] if by else ["groups"]
    if has_cases(paths):
        return _show_cases(paths, out, counted, without)
    out.fields["count"] = None
    if by:
        out.fields["groups"] = []
    result = counted(paths)
    out.result(result, count_lines(result, out.timed, goals), without)
    if not result.count:
        _say_no_plan(out, result.limit, goals, partial(selected, paths, goals, relations))
    return result.count > 0


def who_returns(
    paths: Paths,
    out: Output,
    files: Files,
    where: Where = None,
    evidence: Evidence = False,
    any_times: ForAnyTimes = False,
) -> bool:
    """Which toy must return? The same as ask 'back(who, *_)'.

    zurg who-returns
    zurg who-returns --evidence
    zurg who-returns --any-times
    zurg who-returns --limit 80 --where 'togethero(plan, Rex, Hamm)'
    """
    from ..questions.who_returns import who_returns

    goals, relations = _joined(where), files.relations()
    return _show_verdicts(paths, out, who_returns, goals, relations, evidence, any_times)


def ask(
    paths: Paths,
    out: Output,
    files: Files,
    pattern: Annotated[
        str, Argument(help="A move with variables or _ in it, or goals about plan and total.")
    ],
    where: Where = None,
    evidence: Evidence = False,
    any_times: ForAnyTimes = False,
) -> bool:
    """Is it so in every plan, in some, or in none?

    zurg ask 'forward(Rex, who)'
    zurg ask 'togethero(plan, Rex, Hamm)' --limit 80 --evidence
    zurg ask 'back(Woody)' --set Woody=1..25 --limit best
    """
    from ..questions.ask import ask

    goals, relations = _joined(where), files.relations()
    question = partial(ask, pattern=argument_text(pattern))
    return _show_verdicts(paths, out, question, goals, relations, evidence, any_times)


def slack(paths: Paths, out: Output, files: Files, where: Where = None) -> bool:
    """How slow may each toy be, and how small the battery?

    zurg slack
    zurg slack --limit 70
    zurg slack --limit 90 --where 'returnso(plan, Rex)'
    """
    from ..questions.slack import slack
    from ..views.text.slack import slack_lines

    out.fields |= {"best": None, "toys": []}
    goals = _joined(where)
    question = partial(slack, paths, where=goals, relations=files.relations())
    result = out.answer(question, partial(slack_lines, where=goals))
    if not result.sampled:
        out.fields.pop("sampled", None)
    return result.best is not None and result.best <= (result.limit or 0)


def why_not(
    paths: Paths,
    out: Output,
    files: Files,
    where: Where = None,
    evidence: Evidence = False,
) -> bool:
    """Why is there no plan, and what is the least change that gives one?

    zurg why-not --limit 59
    zurg why-not --forbid 'forward(Rex, Hamm)' --evidence
    zurg why-not --where 'returnso(plan, Rex)'
    """
    from ..questions.why_not import why_not
    from ..views.text.repairs import why_not_lines

    out.fields |= {"best": None, "repairs": []}
    question = partial(why_not, paths, where=_joined(where), relations=files.relations())
    if not out.answer(question, partial(why_not_lines, evidence=evidence)).sampled:
        out.fields.pop("sampled", None)
    return True


def formula(paths: Paths, out: Output) -> bool:
    """What is the best time, for any times in this order?

    zurg formula
    zurg formula --toys 1,2,5,8,13 --capacity 3
    """
    from ..questions.formula import formula
    from ..views.text.formula import formula_lines

    out.fields |= {"order": [], "totals": []}
    return bool(out.answer(lambda: formula(paths), formula_lines).totals)


def states(
    paths: Paths,
    out: Output,
    files: Files,  # a rules file may call them
    as_dot: Annotated[bool, Option("--dot", help="Print the graph, for Graphviz.")] = False,
) -> bool:
    """Which states can be reached, whatever the limit, and which are dead ends?

    zurg states
    zurg states --forbid 'back(Buzz)' --forbid 'back(Woody)'
    zurg states --dot | dot -Tsvg > states.svg
    """
    from ..questions.states import states
    from ..views.dot_writer import dot_lines
    from ..views.text.states import states_lines

    if as_dot and out.as_json:
        raise InputError("give --dot or --json, not both")
    out.fields |= {"limit": None, "count": None, "steps": None, "dead_ends": []}
    result = states(paths)
    if as_dot:
        out.data([list(dot_lines(result))])
    else:
        out.result(result, states_lines(result), ["graph", "paths"])
    return True


# These are the commands of the command line, and of the REPL.
COMMANDS: list[Callable[..., bool]] = [
    solve,
    count,
    who_returns,
    ask,
    check,
    slack,
    why_not,
    formula,
    states,
]


def rules() -> None:
    """Print the bridge's rules. Edit a copy, and give it to any command.

    zurg rules > mine.py
    zurg who-returns --rules mine.py
    """
    print(SHIPPED.read_text("utf-8"), end="")


def _picture(plan: Plan) -> str:
    from ..views.svg.pictures import picture

    return picture(plan)


def _joined(where: list[str] | None) -> str | None:
    """Each is put on one line first, or its comment would swallow the next."""
    return ", ".join(Text(goals).line.removesuffix(",") for goals in where) if where else None


def _say_no_plan(
    out: Output, limit: Number | None, where: str | None, chosen: Callable[[], Paths]
) -> None:
    """`chosen` gives the plans that were asked about, and is called only to say more of them."""
    if not out.as_json:
        paths = chosen()
        best = None if limit is None else paths.best_if_cheap()
        out.lines([no_plan(limit, out.timed, where, best, states_searched(paths.table))])


def _show_verdicts(
    paths: Paths,
    out: Output,
    question: Callable[..., Any],
    where: str | None,
    relations: Relations,
    evidence: bool,
    any_times: bool,
) -> bool:
    question = partial(question, where=where, relations=relations, evidence=evidence)
    if any_times:
        from ..views.text.any_times import any_times_lines

        out.fields |= {"order": [], "totals": []}
        return bool(out.answer(partial(question, paths, any_times=True), any_times_lines).totals)
    if has_cases(paths):
        return _show_cases(paths, out, question, ["question", "of_goals"], evidence)
    out.fields |= {"count": None, "answers": []}
    verdicts: Verdicts = question(paths)
    lines = verdict_lines(verdicts, evidence, out.timed, where) if verdicts.count else ()
    without = ["of_goals"] if verdicts.others_never else ["of_goals", "others_never"]
    if any(row.otherwise_known is False for row in verdicts.answers):  # the time may be up
        in_overtime(partial(out.result, verdicts, lines, without))
    else:
        out.result(verdicts, lines, without)
    if not verdicts.count:
        chosen = partial(selected, paths, where, relations)
        _say_no_plan(out, verdicts.limit, where, chosen)
    return verdicts.count > 0


def _show_cases(
    paths: Paths,
    out: Output,
    question: Callable[[Paths], Groups | Verdicts],
    without: list[str],
    evidence: bool = False,
) -> bool:
    limit = None if "limit" in paths.ranges else out.fields["limit"]
    found = False

    def each() -> Iterator[dict[str, Any]]:
        nonlocal found
        for times, case in cases(paths):
            out.about(case)  # a move in JSON has its time, which is that case's
            try:
                result = question(case)
            finally:
                out.fields["limit"] = limit
            if result.count > 0:
                found = True
            shown = {k: v for k, v in vars(result).items() if k not in without}
            if not shown.get("others_never"):
                shown.pop("others_never", None)
            yield {"times": times, "capacity": case.puzzle and case.puzzle.capacity} | shown

    out.stream("cases", each(), partial(case_lines, settings=paths.ranges, evidence=evidence))
    return found

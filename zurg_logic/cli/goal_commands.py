"""The commands that take goals: `query`, `why` and `trace`. They import late, to start fast."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..language import Relations
from ..logic import CutOff, InputError
from ..planning.paths import Paths
from ..views.text.terminal import plain
from .best_so_far import showing_best_so_far
from .deadline import in_overtime
from .loading import Files
from .options import argument_text, names_in
from .output import Output
from .output_files import Force, check_target, save

if TYPE_CHECKING:
    from ..language.answers import Answer, Batch
    from ..language.query import Query

Goals = Annotated[str, Argument(help="Calls separated by commas, or - for standard input.")]
First = Annotated[int | None, Option("-n", min=1, metavar="N", help="Stop after N answers.")]


def query(
    paths: Paths,
    out: Output,
    files: Files,
    goals: Goals,
    show: Annotated[
        list[str] | None, Option(metavar="a,b", help="Show only these variables.")
    ] = None,
    n: First = None,
    least: Annotated[
        str | None, Option("--min", metavar="VAR", help="Only the answers where it is least.")
    ] = None,
    greatest: Annotated[
        str | None, Option("--max", metavar="VAR", help="Only the answers where it is greatest.")
    ] = None,
    sort: Annotated[
        list[str] | None, Option(metavar="a,-b", help="In order of these; - is for descending.")
    ] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print the answers as CSV.")] = False,
) -> bool:
    """Any conjunction of goals. Lower-case names are variables.

    zurg query 'escapeo(plan, total), returnso(plan, who)' --show who
    zurg query 'costo(move, 10)'
    zurg query --set 'Hamm=?' 'escapeo(_, _), timeo(Hamm, t)'
    zurg query --set 'Hamm=?' 'escapeo(plan, _), timeo(Hamm, t)' --max t
    zurg query --facts sales.csv 'sales(town=t, items=n), lto(5, n)' --sort t,-n --csv
    """
    from ..language.conflicts import smallest_conflict
    from ..questions.query import answers_to
    from ..views.csv_writer import csv_batches, csv_header
    from ..views.text.answers import answer_lines, conflict_lines, negation_advice

    if as_csv and out.as_json:
        raise InputError("give --csv or --json, not both")
    out.fields["answers"] = []
    asked = _query(paths, out, goals, files.relations(), names_in(show) if show else None)
    answers = answers_to(asked, least, greatest, every=not n, sort=names_in(sort))
    if n:
        answers = (answer for _, answer in zip(range(n), answers, strict=False))

    def write_csv(found: Iterable["Answer | Batch"]) -> int:
        return out.data(csv_batches(asked.words, found))

    def show_all(found: Iterable["Answer"]) -> int:
        return out.stream(
            "answers", found, partial(answer_lines, asked.words, keeps_order=bool(sort))
        )

    if as_csv:
        out.data([csv_header([name for name in asked.shown if name not in asked.inner])])
        is_picked = n or sort or least is not None or greatest is not None
        with showing_best_so_far(out, write_csv, heading=False):
            return write_csv(answers if is_picked else asked.all_in_batches()) > 0
    with showing_best_so_far(out, show_all):
        count = show_all(answers)
    if count:
        out.lines(negation_advice(asked))
        return True
    out.lines(["No answer."])
    conflict = smallest_conflict(asked)
    out.fields["conflict"] = conflict
    out.lines(conflict_lines(conflict))
    return False


def why(
    paths: Paths,
    out: Output,
    files: Files,
    goals: Goals,
    depth: Annotated[int | None, Option(min=1, metavar="N", help="Show rules this deep.")] = None,
) -> bool:
    """Why do the goals hold, or where do they fail?

    zurg why 'costo(forward(Buzz, Rex), t)'
    zurg why 'escapeo([forward(Buzz, Hamm), *_], total)'
    zurg why --load family.py 'siblingo("Fay", who)'
    """
    from ..questions.why import why_of_query
    from ..views.text.proofs import why_lines

    out.fields |= {"holds": None, "proof": None, "failures": []}
    asked = _query(paths, out, goals, files.relations())
    try:
        result = why_of_query(asked)
    except CutOff as cut:
        for part in cut.found:
            out.fields["failures"] = part.failures
            in_overtime(partial(out.lines, why_lines(part, depth, is_whole=False)))
        raise
    out.result(result, why_lines(result, depth))
    return True


def trace(
    paths: Paths,
    out: Output,
    files: Files,
    goals: Goals = "escapeo(plan, total)",
    n: First = None,
    depth: Annotated[int | None, Option(min=1, metavar="N", help="Show calls this deep.")] = None,
    only: Annotated[
        list[str] | None, Option(metavar="RELATIONS", help="Show only calls to these.")
    ] = None,
    derivation: Annotated[
        int | None, Option(min=1, metavar="N", help="Show only how answer N is derived.")
    ] = None,
    order: Annotated[
        str, Option(metavar="quickest|depth|breadth", help="Which plans to try first.")
    ] = "quickest",
    prune: Annotated[bool, Option(help="Skip branches by a lower bound.")] = True,
    table: Annotated[bool, Option(help="Remember answers.")] = True,
    compare: Annotated[bool, Option("--compare", help="Compare the work of each order.")] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page to step through.")
    ] = None,
    force: Force = False,
) -> bool:
    """How does the search get there? The real run, as a tree.

    zurg trace
    zurg trace --derivation 1
    zurg trace --compare
    zurg trace --load family.py 'ancestoro(who, "Cy")' --html search.html
    """
    from ..questions import trace as tracing
    from ..views.text import tree
    from ..views.text.captions import event_rows
    from ..views.text.comparison import comparison_lines

    if compare and (html or derivation):
        raise InputError("--compare shows several runs, so it takes no --html or --derivation")
    check_target(html, force)
    asked = _query(paths, out, goals, files.relations())
    run = partial(tracing.trace_of_query, asked, n=derivation or n or 0, table=table)
    result = run(order=order, prune=prune)
    out.fields |= {"count": result.answers, "work": result.work}
    chosen = in_overtime(  # the search may have used up the time
        lambda: tracing.relations_named(result, names_in(only), asked.words.relations)
    )

    def show() -> None:
        if derivation and result.answers:
            lines = list(tree.derivation_lines(result, derivation, depth, chosen))
            out.fields["derivation"] = list(map(plain, lines))
            out.lines(lines)
        elif out.as_json:
            out.fields["events"] = event_rows(result)
        else:
            out.lines(tree.tree_lines(result, depth, chosen))

    def make_page() -> str:
        from ..views.html.trace_page import page

        return page(result, asked.text, depth, chosen)

    try:
        if result.cut_off:
            in_overtime(show)
            raise CutOff(result.cut_off)
        if compare:
            out.fields["runs"] = tracing.compare(run)
            out.lines(comparison_lines(out.fields["runs"]))
        else:
            show()
    except CutOff:
        if html:
            save(out, html, make_page)
        raise
    if html:
        save(out, html, make_page)
    return result.answers > 0


COMMANDS: list[Callable[..., bool]] = [query, why, trace]


def _query(
    paths: Paths, out: Output, goals: str, relations: Relations, show: list[str] | None = None
) -> "Query":
    from ..questions.query import read_query

    if out.as_json and not paths.rules.unknowns:
        out.fields["limit"] = paths.limit
    return read_query(paths, argument_text(goals), relations, show)

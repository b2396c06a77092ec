"""What the page can ask about a file. Each command yields its results, as JSON data."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ..course.examiner import examine, untried
from ..course.model import Course, Mark
from ..data.data_files import load_facts
from ..language.conflicts import smallest_conflict
from ..language.vocabulary import usage
from ..logic import Budget, CutOff, Unproved, counted
from ..planning.paths import Paths
from ..planning.reach import states_searched
from ..questions.ask import ask
from ..questions.solve import solve
from ..questions.trace import trace_of_query
from ..questions.why import why_of_query
from ..views.text import plans as text
from ..views.text.answers import UNPROVED, answer_line, conflict_lines
from ..views.text.proofs import why_lines
from ..views.text.verdicts import binding_cells, how_many, price, verdict_sentence
from .playing import play
from .python import python
from .request import Request, Result
from .steps import steps_of

_CHECK_SECONDS = 20  # twice what `zurg learn check` allows, as Python is slower in a browser
_TRACE_SECONDS = 2  # a search that never ends is shown as far as this
_EVIDENCE_SECONDS = 30  # for the prices of verdicts, after which the verdicts come without them
_MOST_VERDICTS = 200


def query(request: Request) -> Iterator[Result]:
    asked, answer = request.query(), None
    try:
        for answer in asked.answers():
            yield {"kind": "answer", "text": answer_line(asked.words, answer)}
    except Unproved as cut:
        lines = [UNPROVED, *(answer_line(asked.words, each) for each in cut.found)]
        yield {"kind": "lines", "lines": lines}
        raise
    if answer is None:
        yield {"kind": "lines", "lines": ["No answer."]}
        yield {"kind": "lines", "lines": list(conflict_lines(smallest_conflict(asked)))}


def why(request: Request) -> Iterator[Result]:
    asked = request.query()
    try:
        reasons = why_of_query(asked)
    except CutOff as cut:
        for part in cut.found:
            yield {"kind": "lines", "lines": list(why_lines(part, is_whole=False))}
        raise
    yield {"kind": "lines", "lines": list(why_lines(reasons))}


def traced(request: Request) -> Iterator[Result]:
    from ..views.html.trace_page import page  # only now, as Jinja is slow to import

    asked = request.query()
    search = trace_of_query(asked, n=request.answers, steps=request.steps, timeout=_TRACE_SECONDS)
    is_stopped = 0 < request.answers == search.answers
    yield {"kind": "trace", "html": page(search, asked.text), "mayHaveMore": is_stopped}


def plans(request: Request) -> Iterator[Result]:
    from ..views.svg.pictures import in_words, picture

    paths, plan = request.puzzle(), None
    for plan in solve(paths):
        steps = steps_of(plan, paths)
        yield {"kind": "plan", "svg": picture(plan), "words": in_words(plan), "steps": steps}
    if plan is None:
        yield _no_plan(paths)


def verdicts(request: Request) -> Iterator[Result]:
    paths, relations = request.puzzle(), request.facts()
    result = ask(paths, request.text, relations=relations)
    if not result.count:
        yield _no_plan(paths)
        return
    with suppress(CutOff), Budget(timeout=_EVIDENCE_SECONDS):
        result = ask(paths, request.text, relations=relations, evidence=True)
    rows = [
        {
            "cells": binding_cells(row),
            "verdict": row.verdict,
            "plans": how_many(row.plans),
            "because": price(row, result.limit),
            "otherwise": row.otherwise and text.plan_line(row.otherwise),
            "witness": row.witness and text.plan_line(row.witness),
            "counterexample": row.counterexample and text.plan_line(row.counterexample),
        }
        for row in result.answers[:_MOST_VERDICTS]
    ]
    yield {
        "kind": "verdicts",
        "sentence": verdict_sentence(result, paths.wording.is_timed),
        "names": list(result.answers[0].bindings) if rows else [],
        "rows": rows,
        "omitted": len(result.answers) - len(rows),
    }


def facts(request: Request) -> Iterator[Result]:
    """What the file of facts that `text` names holds. The program is not run."""
    table = load_facts(request.text)
    yield {
        "kind": "facts",
        "goal": usage(table.__name__, table),
        "size": counted(len(table), "row"),
    }


def check(course: Course, request: Request, send: Callable[[Result], None]) -> Iterator[Result]:
    def if_stopped(mark: Mark) -> None:
        send({"kind": "mark-if-stopped", "mark": asdict(mark)})

    lesson, file = course.lesson(request.file), Path(request.file)
    assert lesson.exam
    with Budget(timeout=_CHECK_SECONDS):
        mark = untried(lesson, file) or examine(lesson.exam, course.helpers, file, if_stopped)
    yield {"kind": "mark", "mark": asdict(mark)}


COMMANDS = {
    "play": play,
    "query": query,
    "why": why,
    "trace": traced,
    "solve": plans,
    "ask": verdicts,
    "facts": facts,
    "python": python,
}


def _no_plan(paths: Paths) -> Result:
    best = paths.best_if_cheap()
    searched = states_searched(paths.table)
    line = text.lack_of_plans(paths.limit, paths.wording.is_timed, None, best, searched)
    return {"kind": "lines", "lines": [line]}

"""What the page can ask about a file. Each command yields its results, as JSON data."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from symtable import symtable
from typing import Any

from ..bridge.puzzle import ZURG
from ..course.examiner import examine, untried
from ..course.model import Course, Mark
from ..language.conflicts import smallest_conflict
from ..language.query import Query
from ..language.user_files import load_module, run_module
from ..language.vocabulary import defined_in
from ..logic import Budget, CutOff, InputError, Unproved
from ..planning.paths import Paths
from ..questions.ask import ask
from ..questions.options import with_options
from ..questions.query import read_query
from ..questions.rules_files import load_rules
from ..questions.solve import solve
from ..questions.subject import as_paths
from ..questions.trace import trace_of_query
from ..questions.why import why_of_query
from ..views.text import plans as text
from ..views.text.answers import UNPROVED, answer_line, conflict_lines
from ..views.text.proofs import why_lines
from ..views.text.verdicts import binding_cells, price, verdict_sentence

Result = dict[str, Any]
_CHECK_SECONDS = 20  # twice what `zurg learn check` allows, as Python is slower in a browser
_TRACE_SECONDS = 2  # a search that never ends is shown as far as this
_EVIDENCE_SECONDS = 30  # for the prices of verdicts, after which the verdicts come without them
_MOST_VERDICTS = 200


@dataclass(frozen=True)
class Request:
    command: str
    file: str
    source: str
    course: str = ""
    text: str = ""  # goals, a move or a line of Python
    limit: str = ""
    toys: str = ""
    answers: int = 0  # a trace stops after so many,
    steps: int | None = None  # or after these


def query(request: Request) -> Iterator[Result]:
    asked, answer = _query(request), None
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
    asked = _query(request)
    try:
        reasons = why_of_query(asked)
    except CutOff as cut:
        for part in cut.found:
            yield {"kind": "lines", "lines": list(why_lines(part, is_whole=False))}
        raise
    yield {"kind": "lines", "lines": list(why_lines(reasons))}


def traced(request: Request) -> Iterator[Result]:
    from ..views.html.trace_page import page  # only now, as Jinja is slow to import

    asked = _query(request)
    search = trace_of_query(asked, n=request.answers, steps=request.steps, timeout=_TRACE_SECONDS)
    yield {"kind": "trace", "html": page(search, asked.text)}


def plans(request: Request) -> Iterator[Result]:
    from ..views.svg.pictures import in_words, picture

    paths, plan = _rules(request), None
    for number, plan in enumerate(solve(paths), 1):
        lines = list(text.plan_lines(plan, number))
        yield {"kind": "plan", "svg": picture(plan), "words": in_words(plan), "lines": lines}
    if plan is None:
        yield _no_plan(paths)


def verdicts(request: Request) -> Iterator[Result]:
    paths = _rules(request)
    result = ask(paths, request.text)
    if not result.count:
        yield _no_plan(paths)
        return
    with suppress(CutOff), Budget(timeout=_EVIDENCE_SECONDS):
        result = ask(paths, request.text, evidence=True)
    rows = [
        {
            "cells": binding_cells(row),
            "verdict": row.verdict,
            "plans": f"{row.plans:,}",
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


def python(request: Request) -> Iterator[Result]:
    """Run the file, or a line as if typed at >>> after it."""
    if request.text.strip():
        line = request.text.strip().removeprefix(">>>").strip()
        exec(compile(f"{line}\n", "your line", "single"), _names(request.file, request.source))
    else:
        run_module(Path(request.file).read_bytes(), Path(request.file), __name__="__main__")
    yield from ()


def check(course: Course, request: Request, send: Callable[[Result], None]) -> Iterator[Result]:
    def if_stopped(mark: Mark) -> None:
        send({"kind": "mark-if-stopped", "mark": asdict(mark)})

    lesson, file = course.lesson(request.file), Path(request.file)
    assert lesson.exam
    with Budget(timeout=_CHECK_SECONDS):
        mark = untried(lesson, file) or examine(lesson.exam, course.helpers, file, if_stopped)
    yield {"kind": "mark", "mark": asdict(mark)}


COMMANDS = {
    "query": query,
    "why": why,
    "trace": traced,
    "solve": plans,
    "ask": verdicts,
    "python": python,
}


def is_rules_file(file: str, source: str) -> bool:
    """Told without running it, so that it is run only once."""
    defined = symtable(source, file, "exec").get_symbols()
    return {"starto", "stepo", "endo"} <= {name.get_name() for name in defined if name.is_local()}


def _rules(request: Request) -> Paths:
    return _with_form(load_rules(request.file), request)


def _query(request: Request) -> Query:
    """As with `--rules` if the file is a puzzle, and otherwise as with `--load`."""
    if is_rules_file(request.file, request.source):
        return read_query(_rules(request), request.text)
    relations = defined_in(vars(load_module(Path(request.file))))
    return read_query(_with_form(as_paths(ZURG), request), request.text, relations)


def _with_form(paths: Paths, request: Request) -> Paths:
    if ".." in request.limit:
        raise InputError("this page takes one limit, and no range: a number, best or none")
    return with_options(paths, toys=request.toys or None, limit=request.limit or None)


@lru_cache(maxsize=1)
def _names(file: str, source: str) -> dict[str, Any]:
    """Kept from line to line, until the source changes."""
    return vars(load_module(Path(file)))


def _no_plan(paths: Paths) -> Result:
    line = text.lack_of_plans(paths.limit, paths.wording.is_timed, None, paths.best_if_cheap())
    return {"kind": "lines", "lines": [line]}

"""Users' own programs, beside their peers, in CPU time."""

import json
import sys
from pathlib import Path
from shutil import which
from typing import NamedTuple

from contenders import SWIPL, US
from jobs import Claims, Job
from targets import Target

PROGRAMS = Path(__file__).with_name("programs")
STOCK = "stock kanren"
PROLOG = "SWI-Prolog"
LOOPS = "plain loops"
SQLITE = "sqlite3"
PEERS = (STOCK, PROLOG, LOOPS, SQLITE)
# Other ways to ask zurg itself, which appear only in the targets.
CLAUSES = "clauses"
LISTING = "listing every route"
RUN = "`run` in Python"
_FLAGS = {
    STOCK: ["--stock"],
    LOOPS: ["--loops"],
    SQLITE: ["--sqlite"],
    CLAUSES: ["--clauses"],
    LISTING: ["--listing"],
    RUN: ["--run"],
}
Field = dict[str, dict[str, Job]]  # by program, and then by contender


class Program(NamedTuple):
    size: int  # 0 if it has only one size
    quick_size: int | None  # in a self-test, which leaves it out if this is None
    peers: tuple[str, ...]  # those that can run it
    file: str = "classics"


_CLASSICS = {
    "zebra": Program(0, None, (STOCK, PROLOG)),
    "reverse": Program(100, None, (STOCK, PROLOG)),
    "shuffle": Program(7, None, (STOCK, PROLOG)),
    "ring": Program(10_000, 100, ()),
    "append": Program(10_000, 100, ()),
    "programs": Program(99, 5, ()),
    "quine": Program(0, None, ()),
    "queens": Program(8, None, (PROLOG,)),
    "money": Program(0, 0, (PROLOG,)),
    "sudoku": Program(0, 0, (PROLOG,), "textbook"),
    "inkala": Program(0, None, (PROLOG,), "textbook"),
    "sort": Program(300, 20, (PROLOG, CLAUSES), "textbook"),
    "fib": Program(21, 8, (PROLOG, CLAUSES), "textbook"),
    "farthest": Program(1_000, 30, (LISTING,), "textbook"),
    "hanoi": Program(7, 3, (PROLOG,), "hanoi"),
    "closure": Program(1_200, 60, (PROLOG, LOOPS, SQLITE), "data"),
    "join": Program(100_000, 500, (PROLOG, LOOPS, SQLITE), "data"),
    "absent": Program(100_000, 500, (PROLOG, LOOPS, SQLITE), "data"),
    "groups": Program(100_000, 500, (SQLITE,), "data"),
    "loading": Program(100_000, 500, (SQLITE,), "loading"),
    "tiles": Program(0, None, (PROLOG, LOOPS), "boards"),
    "blocks": Program(0, None, (PROLOG, LOOPS), "boards"),
}
_WITH_KNOWN_INPUTS = "closure", "join", "absent", "tiles", "blocks"
# How many times as long each may take.
_AGAINST_SQLITE: dict[str, float] = {"loading": 4, "groups": 10}
_SUDOKUS = {"sudoku": 1.5, "inkala": 5}
_EXPORTS = {
    "csv": "`query --csv`",
    "divide": "`query --csv` with `/`",
    "remainder": "`query --csv` with `%`",
    "before": "`query --csv` with `<` on text",
    "computeo": "`query --csv` with `computeo`",
    "guardo": "`query --csv` with `guardo`",
}


def field(quick: bool) -> Field:
    jobs: Field = {}
    for name, program in _CLASSICS.items():
        size = program.quick_size if quick else program.size
        if size is not None:
            jobs[name] = {who: _job(name, size, who) for who in (US, *program.peers)}
    return jobs


def targets(jobs: Field, quick: bool) -> list[Target]:
    rows = [
        Target(name, row[US], PROLOG, row[PROLOG], 4, "cpu")
        for name, row in jobs.items()
        if name in _WITH_KNOWN_INPUTS
    ]
    for name, most in _AGAINST_SQLITE.items():
        rows.append(Target(name, jobs[name][US], SQLITE, jobs[name][SQLITE], most, "cpu"))
    for name, most in _SUDOKUS.items():
        if name in jobs:
            rows.append(Target(name, jobs[name][US], PROLOG, jobs[name][PROLOG], most, "cpu"))
    farthest = jobs["farthest"]
    rows.append(Target("farthest", farthest[US], LISTING, farthest[LISTING], 2, "cpu"))
    return rows + _clause_targets(jobs) + _export_targets(quick) + _growth_targets(jobs, quick)


def _clause_targets(jobs: Field) -> list[Target]:
    """Neither form of a program may be much slower than the other."""
    rows = []
    for name in "sort", "fib":
        python, clauses = jobs[name][US], jobs[name][CLAUSES]
        rows.append(Target(f"{name}, as clauses", clauses, "Python rules", python, 1.3, "cpu"))
        rows.append(Target(f"{name}, as Python rules", python, CLAUSES, clauses, 1.3, "cpu"))
    return rows


def _export_targets(quick: bool) -> list[Target]:
    rows = []
    for name, work in _EXPORTS.items():
        ours, theirs = (_job(name, 100 if quick else 100_000, who) for who in (US, RUN))
        ours.repeats = theirs.repeats = 3  # each run loads the file anew
        rows.append(Target(work, ours, RUN, theirs, 3, "cpu"))
    return rows


def _growth_targets(jobs: Field, quick: bool) -> list[Target]:
    """Ten times the size may take fifteen times as long."""
    smaller = [jobs[name][US] for name in ("ring", "append", "join", "absent")]
    smaller += [_job(name, 20 if quick else 200) for name in ("check", "returnso", "moveo")]
    rows = []
    for job in smaller:
        larger = _job(job.question, 10 * job.toys)
        rows.append(Target(job.question, larger, "a tenth of the size", job, 15, "cpu"))
        if job.question == "join":
            rows.append(Target("join, memory", larger, "a tenth of the size", job, 15, "megabytes"))
    return rows


def _job(name: str, size: int, contender: str = US) -> Job:
    file = _file_of(name)
    words = [] if file == name else [name]
    if size and (file, contender) != ("classics", PROLOG):
        words.append(str(size))
    words += _FLAGS.get(contender, [])
    if contender == PROLOG:
        command = [*SWIPL, str(PROGRAMS / f"{file}.pl"), *words]
    else:
        command = [sys.executable, str(PROGRAMS / f"{file}.py"), *words]
    job = Job(f"{contender}: {name}", size, command, name, _read_answer)
    if contender == PROLOG and not which("swipl"):
        job.outcome = "not installed"
    return job


def _file_of(name: str) -> str:
    if name in _CLASSICS:
        return _CLASSICS[name].file
    return "export" if name in _EXPORTS else "long_plan"


def _read_answer(output: str) -> Claims:
    return {"answer": json.loads(output).get("answer")}

"""Users' own programs, beside their peers and maybe the first release, in CPU time."""

import json
import sys
from pathlib import Path
from shutil import which
from typing import NamedTuple

from contenders import SWIPL, US
from jobs import Claims, Job
from targets import Target, on_release

PROGRAMS = Path(__file__).with_name("programs")
RELEASE = "release"
STOCK = "stock kanren"
PROLOG = "SWI-Prolog"
LOOPS = "plain loops"
SQLITE = "sqlite3"
PEERS = (RELEASE, STOCK, PROLOG, LOOPS, SQLITE)
_FLAGS = {STOCK: ["--stock"], LOOPS: ["--loops"], SQLITE: ["--sqlite"]}
Field = dict[str, dict[str, Job]]  # by program, and then by contender


class Program(NamedTuple):
    size: int  # 0 if it has only one size
    quick_size: int | None  # in a self-test, which leaves it out if this is None
    peers: tuple[str, ...]  # those that can run it
    file: str = "classics"


_CLASSICS = {
    "zebra": Program(0, None, (RELEASE, STOCK, PROLOG)),
    "reverse": Program(100, None, (RELEASE, STOCK, PROLOG)),
    "shuffle": Program(7, None, (RELEASE, STOCK, PROLOG)),
    "ring": Program(10_000, 100, (RELEASE,)),
    "append": Program(10_000, 100, ()),
    "programs": Program(99, 5, ()),
    "quine": Program(0, None, ()),
    "queens": Program(8, None, (PROLOG,)),
    "money": Program(0, 0, (PROLOG,)),
    "hanoi": Program(7, 3, (RELEASE, PROLOG), "hanoi"),
    "closure": Program(1_200, 60, (PROLOG, LOOPS, SQLITE), "data"),
    "join": Program(100_000, 500, (PROLOG, LOOPS, SQLITE), "data"),
    "absent": Program(100_000, 500, (PROLOG, LOOPS, SQLITE), "data"),
    "groups": Program(100_000, 500, (SQLITE,), "data"),
    "loading": Program(100_000, 500, (SQLITE,), "loading"),
    "tiles": Program(0, None, (PROLOG, LOOPS), "boards"),
    "blocks": Program(0, None, (PROLOG, LOOPS), "boards"),
}
_WITH_KNOWN_INPUTS = "closure", "join", "absent", "tiles", "blocks"
_AGAINST_SQLITE = {"loading": 3, "groups": 10}  # how many times as long each may take
# How many times faster each must be than the first release, on the same program or on the zebra.
_AGAINST_RELEASE = {"zebra": 50, "reverse": 50, "shuffle": 5, "ring": 3, "hanoi": 5}
_AGAINST_ZEBRA = {"programs": 5, "quine": 1, "queens": 5, "money": 5}


def field(release: Path | None, quick: bool) -> Field:
    """`release` is the folder that holds the first release, if that is to run too."""
    jobs: Field = {}
    for name, program in _CLASSICS.items():
        size = program.quick_size if quick else program.size
        if size is None:
            continue
        jobs[name] = {US: _job(name, size)}
        for peer in program.peers:
            if peer != RELEASE:
                jobs[name][peer] = _job(name, size, peer)
            elif release:
                jobs[name][peer] = on_release(jobs[name][US], release)
    return jobs


def targets(jobs: Field, quick: bool) -> list[Target]:
    rows = [
        Target(name, row[US], PROLOG, row[PROLOG], 4, "cpu")
        for name, row in jobs.items()
        if name in _WITH_KNOWN_INPUTS
    ]
    for name, most in _AGAINST_SQLITE.items():
        rows.append(Target(name, jobs[name][US], SQLITE, jobs[name][SQLITE], most, "cpu"))
    return rows + _release_targets(jobs) + _growth_targets(jobs, quick)


def _release_targets(jobs: Field) -> list[Target]:
    theirs = {name: row[RELEASE] for name, row in jobs.items() if RELEASE in row}
    rows = []
    for name, job in theirs.items():
        most = 1 / _AGAINST_RELEASE[name]
        rows.append(Target(name, jobs[name][US], "the release", job, most, "cpu"))
    if "zebra" in theirs:
        zebra = theirs["zebra"]
        for name, times in _AGAINST_ZEBRA.items():
            ours = jobs[name][US]
            rows.append(Target(name, ours, "the release's zebra", zebra, 1 / times, "cpu"))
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
    file = _CLASSICS[name].file if name in _CLASSICS else "long_plan"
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


def _read_answer(output: str) -> Claims:
    return {"answer": json.loads(output).get("answer")}

"""Users' own programs, beside the first release, stock kanren and SWI-Prolog. All in CPU time."""

import json
import sys
from pathlib import Path
from shutil import which

from contenders import SWIPL, US
from jobs import Claims, Job
from targets import Target, on_release

PROGRAMS = Path(__file__).with_name("programs")
RELEASE, STOCK, PROLOG = PEERS = "release", "stock kanren", "SWI-Prolog"
Field = dict[str, dict[str, Job]]  # by program, and then by contender

# Each program's size, its size in a self-test, and the peers that can run it.
_CLASSICS: dict[str, tuple[int, int | None, tuple[str, ...]]] = {
    "zebra": (0, None, PEERS),
    "reverse": (100, None, PEERS),
    "shuffle": (7, None, PEERS),
    "ring": (10_000, 100, (RELEASE,)),
    "join": (10_000, 100, ()),
    "programs": (99, 5, ()),
    "quine": (0, None, ()),
    "queens": (8, None, (PROLOG,)),
    "money": (0, 0, (PROLOG,)),
    "hanoi": (7, 3, (RELEASE, PROLOG)),
}
_AGAINST_ZEBRA = {"programs": 5, "quine": 1, "queens": 5, "money": 5}  # times faster


def field(release: Path | None, quick: bool) -> Field:
    jobs: Field = {}
    for name, (size, small, peers) in _CLASSICS.items():
        if quick and small is None:
            continue
        ours = _job(name, small or 0 if quick else size)
        stock, prolog = (_job(name, ours.toys, peer) for peer in (STOCK, PROLOG))
        others = {RELEASE: on_release(ours, release), STOCK: stock, PROLOG: prolog}
        jobs[name] = {US: ours} | {peer: others[peer] for peer in peers}
    return jobs


def targets(jobs: Field, quick: bool) -> list[Target]:
    rows = []
    for name, times in {"zebra": 50, "reverse": 50, "shuffle": 5, "ring": 3, "hanoi": 5}.items():
        if theirs := jobs.get(name, {}).get(RELEASE):
            rows.append(Target(name, jobs[name][US], "the release", theirs, 1 / times, "cpu"))
    for name, times in () if quick else _AGAINST_ZEBRA.items():
        zebra = jobs["zebra"][RELEASE]
        rows.append(Target(name, jobs[name][US], "the release's zebra", zebra, 1 / times, "cpu"))
    smaller = [jobs["ring"][US], jobs["join"][US]]
    smaller += [_job(name, 20 if quick else 200) for name in ("check", "returnso", "moveo")]
    for job in smaller:
        larger = _job(job.question, 10 * job.toys)
        rows.append(Target(job.question, larger, "a tenth of the size", job, 15, "cpu"))
    return rows


def _job(name: str, size: int, contender: str = US) -> Job:
    if name == "hanoi":
        file, words = "hanoi", [str(size)]
    elif name in _CLASSICS:
        file, words = "classics", [name, *[str(size)] * bool(size and contender != PROLOG)]
    else:
        file, words = "long_plan", [name, str(size)]
    program = (SWIPL, ".pl") if contender == PROLOG else ([sys.executable], ".py")
    command = [
        *program[0],
        f"{PROGRAMS / file}{program[1]}",
        *words,
        *["--stock"] * (contender == STOCK),
    ]
    job = Job(f"{contender}: {name}", size, command, name, _read_answer)
    if contender == PROLOG and not which("swipl"):
        job.outcome = "not installed"
    return job


def _read_answer(output: str) -> Claims:
    return {"answer": json.loads(output).get("answer")}

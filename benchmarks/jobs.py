"""Jobs, run as whole processes and in turns, so that a busy moment hits them all alike."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import nan
from pathlib import Path
from signal import SIGKILL
from statistics import median
from typing import Any, Literal, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
LONG = 5  # seconds: a longer run is not repeated
Claims = dict[str, Any]  # what a contender says of each part of the answer, such as "best"


class Run(NamedTuple):
    exit_code: int
    seconds: float
    first_output: float
    megabytes: float
    output: str


@dataclass(eq=False)
class Job:
    """One contender on one puzzle. Jobs that share a `question` must agree on its answer."""

    contender: str
    toys: int  # or whatever else is its size
    command: Sequence[str]
    question: str = ""
    read: Callable[[str], Claims] = lambda output: {}
    by_formula: Claims = field(default_factory=dict)
    repeats: int = 5
    stream_for: float | None = None  # seconds after which it is stopped on purpose
    runs: list[Run] = field(default_factory=list)
    outcome: Literal["ok", "not installed", "not run", "over the cap", "cut off", "failed"] = "ok"

    def median(self, measure: str) -> float:
        """Of a field of `Run`, or else of a figure that the program itself prints."""
        figures = (
            run._asdict().get(measure) or json.loads(run.output).get(measure, nan)
            for run in self.runs
        )
        return float(median(figures))


def compile_package() -> None:
    """As installing does, so that no run pays for it."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", "zurg_logic"], cwd=ROOT, check=True)


def measure(command: Sequence[str], cap: float) -> Run:
    stopwatch = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py"))]
    printed = subprocess.check_output([*stopwatch, str(cap), *command])
    text = printed.decode(errors="replace")
    output, _, cost = text.removesuffix("\n").rpartition("\n")
    return Run._make([*json.loads(cost), output])


def run_all(jobs: Sequence[Job], cap: float, most_repeats: int | None = None) -> None:
    """Fill in each job's runs and outcome. A contender's jobs must come smallest first."""
    for turn in range(most_repeats or max(job.repeats for job in jobs)):
        for job in jobs:
            done = turn >= job.repeats or any(run.seconds > LONG for run in job.runs)
            if job.outcome != "ok" or done:
                continue
            if not job.runs and any(_gave_up_before(other, job) for other in jobs):
                job.outcome = "not run"
                continue
            _run_once(job, job.stream_for or cap)


def _gave_up_before(other: Job, job: Job) -> bool:
    return other.contender == job.contender and other.toys < job.toys and other.outcome != "ok"


def _run_once(job: Job, cap: float) -> None:
    run = measure(job.command, cap)
    job.runs.append(run)
    if run.exit_code == -SIGKILL and run.seconds >= cap:
        job.outcome = "ok" if job.stream_for and run.output else "over the cap"
    elif run.exit_code:
        job.outcome = "cut off" if run.exit_code == 3 else "failed"  # 3: zurg's table is full
    print(f"{job.contender}, size {job.toys}: {run.seconds:.2f} s, {job.outcome}", file=sys.stderr)

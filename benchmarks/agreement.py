"""A time counts only if the answer is right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from jobs import Job


def faults(jobs: Sequence[Job]) -> Iterator[str]:
    """Each job that crashed, and each part of an answer on which contenders or formulas differ."""
    claims: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for job in jobs:
        if job.outcome == "failed":
            yield f"{job.contender}, {job.toys} toys: exit code {job.runs[-1].exit_code}"
        answers = [(job.contender, job.read(run.output)) for run in job.runs if run.exit_code == 0]
        for source, answer in [*answers, ("the formula", job.by_formula)]:
            for key, value in answer.items():
                claims[f"{job.question}, {job.toys} toys, {key}"].add((source, str(value)))
    for topic, said in claims.items():
        if len({value for _, value in said}) > 1:
            yield f"{topic}: " + ", ".join(f"{who} says {value}" for who, value in sorted(said))

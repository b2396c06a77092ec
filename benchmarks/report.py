"""The results, as Markdown."""

import os
import platform
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version

import classics
from contenders import PEERS, US
from jobs import LONG, Job
from targets import Race, Target


def targets_table(targets: Sequence[Target]) -> str:
    header = ["Work", "Size", "Ours", "Against", "Theirs", "Ratio", "At most", "Result"]
    return _table(header, map(_target_row, targets))


def race_table(race: Race) -> str:
    header = ["Toys", US, *PEERS, "Ours / quickest peer"]
    return _table(header, (_race_row(toys, jobs) for toys, jobs in race.items()))


def classics_table(field: classics.Field) -> str:
    entered = {contender for jobs in field.values() for contender in jobs}
    columns = [contender for contender in (US, *classics.PEERS) if contender in entered]
    rows = []
    for name, jobs in field.items():
        ours = jobs[US]
        prolog = jobs.get(classics.PROLOG)
        title = f"{name} {ours.toys:,}" if ours.toys else name
        cells = [_figure(jobs[who], "cpu") if who in jobs else "" for who in columns]
        ratio = ""
        if prolog and prolog.outcome == ours.outcome == "ok":
            ratio = f"{ours.median('cpu') / prolog.median('cpu'):.1f}"
        rows.append([title, *cells, ratio])
    return _table(["Program", *columns, "Ours / Prolog"], rows)


def notes(cap: float) -> Iterator[str]:
    told = ", ".join(name for name, peer in PEERS.items() if peer.told_best)
    yield (
        "Whole processes: wall time and peak memory, as medians of runs taken in turns. A run of "
        f"over {LONG} s is made once. A contender that passes the cap of {cap:g} s is not run on "
        f"more toys. These are told the best time, which the others must find: {told}."
    )
    yield from (f"Skipped {name}: not installed." for name in PEERS if not PEERS[name].installed)
    packages = ["zurg-logic", "miniKanren"]
    if PEERS["clingo"].installed:
        packages.append("clingo")
    versions = [f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in packages)]
    if PEERS["tabled.pl"].installed:
        versions.append(subprocess.check_output(["swipl", "--version"], text=True).strip())
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    yield f"{machine}. {', '.join(versions)}."


def _target_row(target: Target) -> list[str]:
    work, ours, against, theirs, most, measure = target
    if ours.outcome != "ok":
        ratio, result = "", "MISSED"
    elif theirs.outcome != "ok":
        ratio, result = "", "not measured"
    else:
        share = ours.median(measure) / theirs.median(measure)
        ratio, result = f"{share:.3g}", "met" if share <= most else "MISSED"
    figures = _figure(ours, measure), against, _figure(theirs, measure)
    return [work, f"{ours.toys:,}" if ours.toys else "", *figures, ratio, f"{most:g}", result]


def _race_row(toys: int, jobs: dict[str, Job]) -> list[str]:
    seconds = {name: job.median("seconds") for name, job in jobs.items() if job.outcome == "ok"}
    cells = [
        _figure(job, "seconds") + (f", {_figure(job, 'megabytes')}" if name in seconds else "")
        for name, job in jobs.items()
    ]
    ours = seconds.pop(US, None)
    if not seconds:
        return [str(toys), *cells, "no peer finished"]
    rival = min(seconds, key=seconds.__getitem__)
    ratio = "" if ours is None else f"{ours / seconds[rival]:.3g}, "
    won = ours is not None and ours <= seconds[rival]
    return [str(toys), *cells, ratio + (f"ahead of {rival}" if won else f"**lost to {rival}**")]


def _figure(job: Job, measure: str) -> str:
    if job.outcome != "ok":
        return job.outcome
    figure = job.median(measure)
    return f"{figure:,.0f} MB" if measure == "megabytes" else f"{figure:.3g} s"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])

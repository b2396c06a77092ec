"""Marking exercises, each in a process of its own that has a time limit."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .catalogue import Lesson
from .student_code import LOOP

Result = Literal[
    "pass", "no-file", "not-started", "unfinished", "missing", "extra", "error", "timeout"
]
_AT_LOAD = "move your own trials under `if __name__ == '__main__':`, or raise --timeout"


@dataclass(frozen=True)
class Mark:
    """How one exercise did. It stops at the first fault."""

    result: Result
    message: str | None = None  # what is wrong
    query: str | None = None  # the goals that showed it
    facts: str | None = None  # the table that the checker had put in place of the student's
    advice: str | None = None  # a likely cause


def mark(folder: Path, lesson: Lesson, *, timeout: float) -> Mark:
    try:
        source = (folder / lesson.file).read_text("utf-8-sig", "replace")
    except FileNotFoundError:
        return Mark("no-file", f"there is no {lesson.file}: `zurg learn start` puts it back")
    except OSError as error:
        return Mark("error", f"cannot read {lesson.file}: {error.strerror}")
    if source == lesson.starter:
        return Mark("not-started")
    # -B leaves no cache in the folder. -P keeps the student's files from hiding a library.
    python = [sys.executable, "-B", "-P", "-Xutf8", "-m", f"{__package__}.examiner"]
    try:
        child = subprocess.run(
            [*python, lesson.name, lesson.file, str(timeout)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired as stopped:
        report = _last_report(stopped.stdout)
        doing, advice = ("the search", LOOP) if report else (f"loading {lesson.file}", _AT_LOAD)
        return _finished(report, "timeout", f"{doing} did not end within {timeout:g} s", advice)
    message = f"Python stopped in the middle of the check, with exit code {child.returncode}"
    return _finished(_last_report(child.stdout), "error", message)


def mark_all(exercises: Iterable[tuple[Path, Lesson]], timeout: float) -> Iterator[Mark]:
    """The marks in order. Only a few run at once, so that none is starved of its time."""
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        yield from pool.map(lambda each: mark(*each, timeout=timeout), exercises)


def status(marks: Iterable[Mark]) -> Literal["ok", "none", "cut-off"]:
    """Cut off, if more time could have changed a mark."""
    results = {each.result for each in marks}
    return "cut-off" if "timeout" in results else "ok" if results == {"pass"} else "none"


def _last_report(output: bytes | None) -> dict[str, str]:
    whole_lines = (output or b"").split(b"\n")[:-1]
    return json.loads(whole_lines[-1]) if whole_lines else {}


def _finished(
    report: dict[str, str], result: Result, message: str, advice: str | None = None
) -> Mark:
    """The child's own mark if it gave one, or else this, about the question that it was on."""
    if "result" in report:
        return Mark(**report)  # type: ignore[arg-type]
    return Mark(result, message, report.get("query"), report.get("facts"), advice)

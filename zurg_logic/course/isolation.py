"""Running each job in a process of its own that has a time limit, on all cores.

On Linux a job is a fork of this process, which has imported the library and never runs a user's
code. So it starts in milliseconds, and nothing that one job does is there for the next.
Elsewhere each job starts a new Python: Windows cannot fork, and on macOS the system's libraries
may have started threads, which can make a fork crash.
"""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from kanren import membero, var

from .. import run

Key = TypeVar("Key")
# A job is called with a function by which it can send word of how far it has got.
Job = Callable[[Callable[[Any], None]], Any]

_MAX_MEMORY = 1 << 30
_PATIENCE = 1.0  # seconds for which a slow job holds back those after it
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"


class Stopped(NamedTuple):
    """In place of the result of a job that gave none."""

    last_word: Any
    exit_code: int | None  # None if it ran out of time


def run_apart(jobs: Mapping[Key, Job | None], timeout: float) -> Iterator[tuple[Key, Any]]:
    """Each job's result: in order, except that none waits for a slow one. None gives None."""
    x = var()
    run(0, x, membero(x, [[0]]))  # kanren sets itself up on first use: do it before the forks
    keys = list(jobs)
    cores = _cores()
    waiting = deque(enumerate(jobs.values()))
    running: dict[int, _Child] = {}
    done: dict[int, Any] = {}
    try:
        while waiting or running:
            while waiting and len(running) < cores:
                place, job = waiting.popleft()
                if job:
                    running[place] = _Child(job, timeout)
                else:
                    done[place] = None
            wait([child.pipe for child in running.values()], 0.1 if running else 0)
            for place in [place for place, child in running.items() if child.is_over()]:
                done[place] = running.pop(place).end()
            young = [place for place, child in running.items() if child.age() < _PATIENCE]
            first_awaited = min(young, default=len(keys))
            for place in sorted(place for place in done if place < first_awaited):
                yield keys[place], done.pop(place)
    finally:
        for child in running.values():
            child.end()


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait for little more than 60 pipes at once


@contextmanager
def _safe_import_path() -> Iterator[None]:
    """A Python started in this block does not take a student's `signal.py` for the standard one."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


class _Child:
    def __init__(self, job: Job, timeout: float) -> None:
        context: Any = multiprocessing.get_context(_START_METHOD)
        self.pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(job, theirs, timeout))
        with _safe_import_path():
            self._process.start()
        theirs.close()
        self._timeout, self._started = timeout, monotonic()
        self._result: Any = Stopped(None, None)

    def age(self) -> float:
        return monotonic() - self._started

    def is_over(self) -> bool:
        """It reads the pipe before the clock, so work done in time counts however late we look."""
        try:
            while self.pipe.poll():
                finished, word = self.pipe.recv()
                self._result = word if finished else Stopped(word, None)
                if finished:
                    return True
        except (EOFError, OSError):
            self._process.join(1)
            if self.age() <= self._timeout:
                self._result = Stopped(self._result.last_word, self._process.exitcode)
            return True
        return self.age() > self._timeout

    def end(self) -> Any:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever it has started
        self._process.kill()
        self._process.join()
        self._process.close()
        self.pipe.close()
        return self._result


def _work(job: Job, pipe: Any, timeout: float) -> None:
    gc.freeze()  # a collection would touch, and so copy, the memory shared with the parent
    with open(os.devnull, "r+", encoding="utf-8", errors="replace") as nowhere:
        for stream in range(3):
            os.dup2(nowhere.fileno(), stream)
        sys.stdin = sys.stdout = sys.stderr = nowhere
        faulthandler.dump_traceback_later(timeout + 5, exit=True)  # should the parent be killed
        if sys.platform != "win32":
            os.setsid()
        _limit_memory()
        pipe.send((True, job(lambda word: pipe.send((False, word)))))
        os._exit(0)  # without waiting for the student's threads


def _limit_memory() -> None:
    if sys.platform == "linux":
        from resource import RLIMIT_AS, getpagesize, getrlimit, setrlimit

        inherited_pages = int(Path("/proc/self/statm").read_text().split()[0])
        most = _MAX_MEMORY + inherited_pages * getpagesize()
        if not 0 < getrlimit(RLIMIT_AS)[0] < most:
            setrlimit(RLIMIT_AS, (most, most))

"""Making --timeout hold outside the search too: in a user's loop, a sleep, a read or a long print.

The search checks the time itself. For everything else an alarm signal raises `CutOff` wherever
the program is. Python runs a signal's handler only between its own instructions, or when C code
asks it to, so a call such as `sum(range(10**11))` is not stopped before it returns.
"""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from time import monotonic
from typing import TypeVar

from ..logic import CutOff

T = TypeVar("T")

_GRACE = 0.4  # seconds in which the search may stop by itself, and between one alarm and the next
_OVERTIME = 10  # seconds in which to show what was found
_LONGEST = 1_000_000  # seconds, which the timers of every system accept
_HAS_ALARM = hasattr(signal, "setitimer")  # Windows has none
_SIGNAL = signal.SIGALRM if _HAS_ALARM else signal.SIGTERM

_overtime_ends = 0.0  # until then, the alarm is ignored


@contextmanager
def deadline(timeout: float | None) -> Iterator[None]:
    """Raise `CutOff` soon after the timeout, and then again and again, since it may be caught."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if timeout is None or timeout > _LONGEST or not is_main_thread:
        yield
        return

    def stop(*_: object) -> None:
        if is_running and monotonic() > _overtime_ends:
            raise CutOff(f"the timeout of {timeout:g} s ran out")

    is_running = True
    previous = signal.signal(_SIGNAL, stop)
    cancel = _start_alarm(timeout + _GRACE)
    try:
        yield
    finally:
        is_running = False
        cancel()
        signal.signal(_SIGNAL, previous)


def in_overtime(show: Callable[[], T]) -> T:
    """Give `show` some time of its own, or the timeout would cut off the partial result too."""
    global _overtime_ends
    _overtime_ends = monotonic() + _OVERTIME
    try:
        return Context().run(show)  # in an empty context, no Budget applies
    finally:
        _overtime_ends = 0.0


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold the alarm back until the block has ended."""
    if not _HAS_ALARM:
        yield
        return
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [_SIGNAL])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [_SIGNAL])


def _start_alarm(delay: float) -> Callable[[], object]:
    """Returns the function that cancels it."""
    if _HAS_ALARM:
        signal.setitimer(signal.ITIMER_REAL, delay, _GRACE)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)

    # A thread can imitate the signal. That stops Python code, but wakes no sleep or read.
    cancelled = threading.Event()

    def ring() -> None:
        wait = delay
        while not cancelled.wait(wait):
            _thread.interrupt_main(_SIGNAL)
            wait = _GRACE

    def cancel() -> None:
        cancelled.set()
        thread.join()

    thread = threading.Thread(target=ring, daemon=True)
    thread.start()
    return cancel

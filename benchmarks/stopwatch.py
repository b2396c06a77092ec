"""Run one command, pass on its output, and add a last line: what the run cost, as JSON.

    python -I -S stopwatch.py CAP_IN_SECONDS COMMAND...

A process's peak memory starts at its parent's. So the parent is this bare interpreter, which is
smaller than every contender, and not the benchmark, which grows as it collects their output.
"""

import os
import signal
import sys
from time import perf_counter

cap, *command = sys.argv[1:]
reader, writer = os.pipe()
start = perf_counter()
child = os.posix_spawnp(
    command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1)]
)
os.close(writer)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.setitimer(signal.ITIMER_REAL, float(cap))

chunk = os.read(reader, 1 << 16)
first_output = perf_counter() - start
while chunk:
    sys.stdout.buffer.write(chunk)
    chunk = os.read(reader, 1 << 16)

_, status, usage = os.wait4(child, 0)
seconds = perf_counter() - start
signal.setitimer(signal.ITIMER_REAL, 0)
megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
print(f"\n[{os.waitstatus_to_exitcode(status)}, {seconds}, {first_output}, {megabytes}]")

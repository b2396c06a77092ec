"""What --timeout stops, and what it leaves behind. Unstopped, each case would run for minutes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import sleep

import pytest

from zurg_logic import CutOff
from zurg_logic.cli import deadline

posix = pytest.mark.skipif(os.name != "posix", reason="it needs an alarm signal")

RULES = """
import time
from kanren import conde, eq, var
from zurg_logic import relation

@relation
def stucko(x):
    return conde([eq(x, "first")], [latero(x)])

@relation
def latero(x):
    return eq(x, {stuck})

@relation
def loopo(x):
    return loopo(x)

@relation
def nato(n):
    m = var()
    return conde([eq(n, 0)], [eq(n, [m]), nato(m)])
"""


@pytest.fixture
def apart(tmp_path):
    """Runs zurg in its own process, whose standard input stays open and idle."""

    def command(*words, stuck="0", read_after=0):
        (tmp_path / "mine.py").write_text(RULES.format(stuck=stuck))
        idle, writer = os.pipe()
        line = [sys.executable, "-u", "-m", "zurg_logic", *words]
        pipes = {"stdin": idle, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(line, cwd=tmp_path, text=True, **pipes) as process:
            try:
                sleep(read_after)
                out, err = process.communicate(timeout=60)
            finally:
                process.kill()
                os.close(idle)
                os.close(writer)
        return process.returncode, out, err

    return command


@posix
@pytest.mark.parametrize("stuck", ["time.sleep(600)", "10**10**9"])
def test_a_rule_that_is_stuck(apart, stuck):
    words = "query", "--load", "mine.py", "stucko(x)", "--timeout", "1", "--json"
    code, out, _ = apart(*words, stuck=stuck)
    assert (code, json.loads(out)["reason"]) == (3, "the timeout of 1 s ran out")


@posix
@pytest.mark.parametrize("command", ["query", "check"])
def test_an_idle_pipe(apart, command):
    code, out, err = apart(command, "-", "--timeout", "0.2")
    assert (code, out) == (3, "") and err.endswith("partial: the timeout of 0.2 s ran out\n")


@posix
def test_json_stays_whole_for_a_slow_reader(apart):
    words = "query", "--load", "mine.py", "latero(x)", "--timeout", "1", "--json"
    code, out, _ = apart(*words, stuck="'x' * 500_000", read_after=4)
    assert (code, json.loads(out)["status"]) == (3, "cut-off")


@pytest.mark.parametrize("goal", ["loopo(x)", "nato(x)"])
def test_an_endless_trace_leaves_its_tree_and_its_page(apart, tmp_path, goal):
    code, out, err = apart("trace", "--load", "mine.py", goal, "--html", "p.html", "--timeout", "1")
    assert code == 3 and "before the search was cut off" in out and "nothing was" not in err
    assert "the search was cut off, with" in (tmp_path / "p.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["solve --svg", "trace --html"])
def test_a_file_that_was_not_written_is_named(zurg, command):
    Path("loop.py").write_text("while True: pass")
    ran = zurg(f"{command} out --rules loop.py --timeout 0.1 --json")
    assert (ran.code, ran.json["status"]) == (3, "cut-off")
    assert ran.err == "zurg: nothing was written to out\n"


def test_overtime_ends_too(zurg, monkeypatch):
    monkeypatch.setattr(deadline, "_OVERTIME", 0.1)
    doubling = ", ".join(f"eq(x{n}, [x{n + 1}, x{n + 1}])" for n in range(40))
    ran = zurg("trace --html out --timeout 0.5", doubling)
    assert ran.code == 3 and "nothing was written to out" in ran.err


def test_a_timeout_too_long_for_a_timer(zurg):
    assert zurg("count --timeout inf").out == "2 plans within 60 minutes.\n"


def test_a_loop_is_stopped_on_a_system_with_no_alarm(monkeypatch):
    monkeypatch.setattr(deadline, "_HAS_ALARM", False)
    with pytest.raises(CutOff), deadline.deadline(0.01):
        for _ in range(3000):
            sleep(0.01)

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
from zurg_logic.logic.printer import Printer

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
def deepero(x):
    return deepero([x])

@relation
def widero(x):
    return widero([*x, *x[:9]])

@relation
def twiceo(x):
    return twiceo([x, x])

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


@pytest.mark.slow
@posix
@pytest.mark.parametrize("stuck", ["time.sleep(600)", "10**10**9"])
def test_a_rule_that_is_stuck(apart, stuck):
    words = "query", "--load", "mine.py", "stucko(x)", "--timeout", "1", "--json"
    code, out, _ = apart(*words, stuck=stuck)
    assert (code, json.loads(out)["reason"]) == (3, "the timeout of 1 s ran out")


@pytest.mark.slow
@posix
@pytest.mark.parametrize("command", ["query", "check"])
def test_an_idle_pipe(apart, command):
    code, out, err = apart(command, "-", "--timeout", "0.2")
    assert (code, out) == (3, "") and err.endswith("partial: the timeout of 0.2 s ran out\n")


@posix
@pytest.mark.slow
def test_json_stays_whole_for_a_slow_reader(apart):
    words = "query", "--load", "mine.py", "latero(x)", "--timeout", "1", "--json"
    code, out, _ = apart(*words, stuck="'x' * 500_000", read_after=4)
    assert (code, json.loads(out)["status"]) == (3, "cut-off")


@pytest.mark.parametrize("goal", ["loopo(x)", "nato(x)", "deepero(x)", "widero([1])", "twiceo(x)"])
@pytest.mark.slow
def test_an_endless_trace_leaves_its_tree_and_its_page(apart, tmp_path, goal):
    code, out, err = apart("trace", "--load", "mine.py", goal, "--html", "p.html", "--timeout", "1")
    assert code == 3 and "before the search was cut off" in out and "nothing was" not in err
    assert "the search was cut off, with" in (tmp_path / "p.html").read_text("utf-8")


def test_an_endless_trace_abridges_its_terms_in_json(apart):
    code, out, _ = apart("trace", "--load", "mine.py", "twiceo(x)", "--json", "--timeout", "1")
    texts = [event["text"] for event in json.loads(out)["events"]]
    assert (code, texts[1]) == (3, "twiceo([x, x])")
    assert texts[-1].endswith(", …])") and len(texts[-1]) < 500


@pytest.mark.parametrize("command", ["solve --svg", "trace --html"])
def test_a_file_that_was_not_written_is_named(zurg, command):
    Path("loop.py").write_text("while True: pass")
    ran = zurg(f"{command} out --rules loop.py --timeout 0.1 --json")
    assert (ran.code, ran.json["status"]) == (3, "cut-off")
    assert ran.err == "zurg: nothing was written to out\n"


@posix
def test_overtime_ends_too(zurg, monkeypatch):
    monkeypatch.setattr(deadline, "_OVERTIME", 0.1)
    slow_to_write = "type('Slow', (), {'__repr__': lambda _: time.sleep(60)})()"
    Path("mine.py").write_text(RULES.format(stuck=slow_to_write))
    ran = zurg("trace --load mine.py latero(x) --html out --timeout 0.5")
    assert ran.code == 3 and "nothing was written to out" in ran.err


def test_a_timeout_too_long_for_a_timer(zurg):
    assert zurg("count --timeout inf").out == "2 plans within 60 minutes.\n"


def test_a_loop_is_stopped_on_a_system_with_no_alarm(monkeypatch):
    monkeypatch.setattr(deadline, "_HAS_ALARM", False)
    with pytest.raises(CutOff), deadline.deadline(0.01):
        for _ in range(3000):
            sleep(0.01)


@pytest.mark.parametrize(
    "term, text",
    [
        ([[[[1]]], 2, 3, 4], "[[[[1]]], 2, 3, 4]"),
        ([[[[[1]]]], 2], "[[[[…]]], 2]"),
        ([1, 2, 3, 4, 5], "[1, 2, …, 4, 5]"),
    ],
)
def test_an_abridged_term_keeps_its_outside_and_its_ends(term, text):
    assert Printer(room=4)(term) == text


def test_after_very_many_huge_terms_the_rest_get_less_room():
    spell = Printer(room=50)
    texts = [spell(list(range(100))) for _ in range(2_000)]
    assert (texts[0].count(","), texts[-1]) == (50, "[0, 1, 2, 3, …, 96, 97, 98, 99]")

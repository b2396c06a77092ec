import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from shutil import which

import pytest

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"
AGREED = "All that finished agree on the answers."

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the benchmarks need os.wait4")


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return import_module


def quick(*options, path=os.environ["PATH"]):
    command = [sys.executable, BENCHMARKS / "run.py", "--quick", *options]
    environment = os.environ | {"PATH": str(path)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def python(code):
    return [sys.executable, "-c", code]


@pytest.mark.slow
def test_a_missing_peer_is_skipped_and_the_others_agree(tmp_path):
    done = quick(path=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Skipped tabled.pl: not installed." in done.stdout
    assert "| not installed |  | 0.1 | not measured |" in done.stdout
    assert "plain kanren, size 4" in done.stderr and "oracle, size 4" in done.stderr
    assert AGREED in done.stdout


@pytest.mark.slow
@pytest.mark.skipif(not which("swipl"), reason="SWI-Prolog is not installed")
def test_all_peers_agree_and_are_plotted(tmp_path):
    pytest.importorskip("clingo")
    pytest.importorskip("matplotlib")
    done = quick("--plot", tmp_path / "plot.svg")
    assert done.returncode == 0, done.stdout + done.stderr
    assert AGREED in done.stdout and "not installed" not in done.stdout
    assert "bounded.pl" in (tmp_path / "plot.svg").read_text()


@pytest.mark.slow
def test_a_wrong_answer_fails_the_run(tmp_path):
    swipl = tmp_path / "swipl"
    swipl.write_text("""#!/bin/sh\necho '{"must": [3]}'\n""")
    swipl.chmod(0o755)
    done = quick(path=tmp_path)
    assert done.returncode == 1
    assert "FAULT: who-returns, 4 toys, must: bounded.pl says [3]," in done.stdout
    assert AGREED not in done.stdout


def test_a_crash_and_an_answer_against_the_formula_are_faults(module):
    runner = module("jobs")
    jobs = [
        runner.Job("a", 4, python("exit(1)")),
        runner.Job("b", 4, python("""print('{"best": 65}')"""), "q", json.loads, {"best": 60}),
    ]
    runner.run_all(jobs, cap=60, most_repeats=1)
    assert list(module("agreement").faults(jobs)) == [
        "a, 4 toys: exit code 1",
        "q, 4 toys, best: b says 65, the formula says 60",
    ]


def test_two_ways_to_ask_zurg_must_give_one_answer(module):
    classics, run = module("classics"), module("jobs").Run
    ways = classics.RUN, classics.LISTING, classics.CLAUSES
    rows = [row for row in classics.targets(classics.field(False), False) if row.against in ways]
    assert {row.against for row in rows} == set(ways)
    for row in rows:
        assert row.ours.command != row.theirs.command
        row.ours.runs = [run(0, 1, 1, 10, '{"answer": "1"}')]
        row.theirs.runs = [run(0, 1, 1, 10, '{"answer": "2"}')]
        assert len(list(module("agreement").faults([row.ours, row.theirs]))) == 1


def test_a_contender_over_the_cap_is_not_run_again(module):
    runner = module("jobs")
    jobs = [runner.Job("slow", toys, python("import time; time.sleep(600)")) for toys in (4, 5)]
    runner.run_all(jobs, cap=0.1)
    assert [(job.outcome, len(job.runs)) for job in jobs] == [("over the cap", 1), ("not run", 0)]


def test_peak_memory_is_the_childs_own(module):
    measure = module("jobs").measure
    ballast = b"x" * 100_000_000
    assert measure(python("pass"), cap=60).megabytes < len(ballast) / 2e6
    assert measure(python("b'x' * 100_000_000"), cap=60).megabytes > 95


def test_the_report_shows_misses_and_losses(module):
    runner, report, target = module("jobs"), module("report"), module("targets").Target

    def job(*seconds):
        return runner.Job("", 4, [], runs=[runner.Run(0, s, s, 10, "") for s in seconds])

    ours, theirs, capped = job(1, 2, 9), job(1), job(40)
    capped.outcome = "over the cap"
    rows = [(ours, 2), (ours, 1.9), (capped, 100)]
    table = report.targets_table([target("", each, "", theirs, most) for each, most in rows])
    assert [row.split()[-2] for row in table.splitlines()[2:]] == ["met", "MISSED", "MISSED"]
    race = {4: {"zurg": ours, "oracle": theirs, "clingo": capped}}
    assert report.race_table(race).endswith("| over the cap | 2, **lost to oracle** |")


def test_the_formulas_give_the_known_figures(module):
    puzzles = module("puzzles")
    assert [puzzles.best_time(toys) for toys in (4, 8, 12, 16, 20)] == [60, 223, 525, 1191, 1285]
    assert [puzzles.all_plans(toys) for toys in (4, 8)] == [108, 8_001_504_000]

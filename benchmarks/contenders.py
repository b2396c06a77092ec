"""Who runs, with which command, and how its answer is read.

An answer has some of the keys "best", "count" and "must" (toys, numbered from 0).
"""

import json
import sys
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from typing import NamedTuple

from jobs import Claims, Job
from puzzles import all_plans, best_time, times

US = "zurg"
ZURG = [sys.executable, "-m", "zurg_logic"]
SWIPL = ["swipl", "-O", "--table-space=8g"]


class Peer(NamedTuple):
    interpreter: list[str]
    file: str
    installed: bool = True
    told_best: bool = True  # it is spared the search for the best time


PEERS = {
    "tabled.pl": Peer(SWIPL, "tabled.pl", bool(which("swipl")), told_best=False),
    "bounded.pl": Peer(SWIPL, "bounded.pl", bool(which("swipl"))),
    "clingo": Peer([sys.executable], "cautious.py", bool(find_spec("clingo"))),
    "plain kanren": Peer([sys.executable], "plain_kanren.py"),
    "oracle": Peer([sys.executable], "oracle_search.py"),
}


def who_returns(toys: int) -> dict[str, Job]:
    """Who must return in a best plan? One job for each contender."""
    question, known = "who-returns", {"best": best_time(toys)}
    jobs = {US: Job(US, toys, zurg(question, toys, "--json"), question, _read_verdicts, known)}
    for name, peer in PEERS.items():
        numbers = [best_time(toys), *times(toys)] if peer.told_best else times(toys)
        file = Path(__file__).with_name("peers") / peer.file
        command = [*peer.interpreter, str(file), *map(str, numbers)]
        jobs[name] = Job(name, toys, command, question, json.loads, known)
        if not peer.installed:
            jobs[name].outcome = "not installed"
    return jobs


def count_all(toys: int) -> Job:
    command = zurg("count", toys, "--limit=none", "--json")
    return Job(
        "zurg count --limit none", toys, command, "count", _read_count, {"count": all_plans(toys)}
    )


def solve(toys: int, capacity: int) -> Job:
    command = zurg("solve", toys, f"--capacity={capacity}", "--json")
    question = f"solve at capacity {capacity}"
    known = {"best": best_time(toys)} if capacity == 2 else {}
    return Job(f"zurg {question}", toys, command, question, _read_total, known)


def zurg(command: str, toys: int, *options: str) -> list[str]:
    return [*ZURG, command, "--toys", ",".join(map(str, times(toys))), *options]


def _read_verdicts(output: str) -> Claims:
    result = json.loads(output)
    must = [each["bindings"]["who"] for each in result["answers"] if each["verdict"] == "must"]
    numbers = sorted(int(name.removeprefix("T")) - 1 for name in must)
    return {"best": result["limit"], "count": result["count"], "must": numbers}


def _read_total(output: str) -> Claims:
    return {"best": json.loads(output)["plans"][0]["total"]}


def _read_count(output: str) -> Claims:
    return {"count": json.loads(output)["count"]}

import gc
import io
import json
import re
import shlex
import sys
from compileall import compile_dir
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from typer.main import get_command

import zurg_logic
from zurg_logic.cli.app import run
from zurg_logic.logic.compiler import busy_rules
from zurg_logic.logic.compiler.loops.writer import Writer
from zurg_logic.logic.rules import calls

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


THRESHOLDS = {"always": 0, "never": 10**18}


def pytest_addoption(parser):
    parser.addoption("--compile", choices=THRESHOLDS, help="Compile rules at once, or never.")


def pytest_configure(config):
    if config.getoption("--compile"):
        busy_rules.BUSY = calls.LONG = THRESHOLDS[config.getoption("--compile")]


def pytest_sessionstart(session):
    """Many tests start the command, which is twice as quick from bytecode."""
    if not hasattr(session.config, "workerinput"):
        compile_dir(Path(zurg_logic.__file__).parent, rx=re.compile("lessons|page"), quiet=2)


def pytest_collection_finish():
    """As in the `zurg` command. Or each collection of garbage would walk every test's objects."""
    gc.freeze()
    gc.set_threshold(100_000, 50, 50)


@pytest.fixture(scope="module", autouse=True)
def small_heap():
    """What a file of tests leaves in caches is not walked again either."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture
def compiling(monkeypatch):
    """`compiling("always")` or "never" says when to compile rules, and when into loops.

    `.count` counts the compiled rules, and `.loops` the times that loops were run.
    """
    compiled, write_loops = busy_rules.compiled, Writer.function

    def choose(when, loops=None):
        monkeypatch.setattr(busy_rules, "BUSY", THRESHOLDS[when])
        monkeypatch.setattr(calls, "LONG", THRESHOLDS.get(loops or when, loops))

    def counted_loops(*args):
        function = write_loops(*args)

        def run_loops(*inputs):
            choose.loops += 1
            return function(*inputs)

        return run_loops

    def counting(*args, **named):
        choose.count += 1
        return compiled(*args, **named)

    choose.count = choose.loops = 0
    monkeypatch.setattr(Writer, "function", counted_loops)
    monkeypatch.setattr(busy_rules, "compiled", counting)
    return choose


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_float=Decimal)


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    """Loading a user's file adds its folder, where a later test would find that file."""
    monkeypatch.setattr(sys, "path", list(sys.path))


built_once = cache(get_command)  # building the parser takes longer than most commands


@pytest.fixture
def zurg(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("typer.main.get_command", built_once)

    def command(line, *more, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Ran(run([*shlex.split(line), *more]), *capsys.readouterr())

    return command

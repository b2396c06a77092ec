import io
import json
import shlex
import sys
from decimal import Decimal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from zurg_logic.cli.app import run
from zurg_logic.logic import calls

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


BUSY = {"always": 0, "never": 10**18}


def pytest_addoption(parser):
    parser.addoption("--compile", choices=BUSY, help="Compile rules at their first call, or never.")


def pytest_configure(config):
    calls.BUSY = BUSY.get(config.getoption("--compile"), calls.BUSY)


@pytest.fixture
def compiling(monkeypatch):
    """`compiling("always")` or "never" says when to compile rules, and `.count` counts them."""
    compiled = calls.compiled

    def choose(when):
        monkeypatch.setattr(calls, "BUSY", BUSY[when])

    def counting(*args, **named):
        choose.count += 1
        return compiled(*args, **named)

    choose.count = 0
    monkeypatch.setattr(calls, "compiled", counting)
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


@pytest.fixture
def zurg(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(line, *more, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Ran(run([*shlex.split(line), *more]), *capsys.readouterr())

    return command

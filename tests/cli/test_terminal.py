"""The real process: pipes, signals and a terminal."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")

ZURG = [sys.executable, "-m", "zurg_logic"]
ENDLESS = ["--limit", "none", "--toys", ",".join(map(str, range(1, 31)))]


@pytest.fixture
def ctrl_c():
    """A job started with `&` ignores Ctrl-C, and so would every process that it starts."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


class Terminal:
    def __init__(self, arguments, environment):
        self.ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [*ZURG, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)
        self.unread = b""

    def until(self, text):
        """All that appears up to this text."""
        while text.encode() not in self.unread:
            assert select.select([self.ours], [], [], 60)[0], self.unread
            self.unread += os.read(self.ours, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def type(self, keys):
        os.write(self.ours, keys.encode())


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start(*arguments, **variables):
        home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
        plain = {"TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1"}
        opened.append(Terminal(arguments, os.environ | home | plain | variables))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.ours)


def piped(*arguments):
    return subprocess.Popen([*ZURG, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_a_closed_pipe_ends_quietly():
    with piped("solve", "--all", *ENDLESS) as process:
        assert process.stdout.readline().startswith(b"Plan 1")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_ends_quietly(ctrl_c):
    with piped("solve", "--all", *ENDLESS) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_colour_follows_the_terminal_and_no_color(terminal):
    assert "\x1b[" in terminal("solve").until("back(Woody)")
    assert "\x1b[" not in terminal("solve", NO_COLOR="1").until("back(Woody)")
    assert b"\x1b[" not in piped("solve").communicate()[0]


def test_long_work_shows_progress_on_a_terminal(terminal):
    assert "searching: " in terminal("count", *ENDLESS).until(" ticks")


def test_a_terminal_that_lacks_a_letter_gets_an_escape():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"\\u674e" in subprocess.check_output(
        [*ZURG, "solve", "--toys", "李=1"], env=environment
    )


def test_shell_completion():
    asked = {"_ZURG_COMPLETE": "complete_bash", "COMP_WORDS": "zurg who", "COMP_CWORD": "1"}
    assert subprocess.check_output(ZURG, env=os.environ | asked) == b"who-returns\n"


def test_the_prompt_completes_and_remembers(terminal):
    first = terminal("repl")
    first.until("?-")
    first.type("timeo(woo\t")
    first.until("dy")
    first.type(", t)\r")
    first.until("t = 10")
    first.until("?-")
    first.type(":who-r\t")
    first.until("eturns")
    first.type("\r")
    first.until("Buzz and Woody must")
    first.until("?-")
    first.type("\x04")
    assert first.process.wait(60) == 0
    second = terminal("repl")
    second.until("?-")
    second.type("\x1b[A")
    second.until(":who-returns")


def test_ctrl_c_returns_to_the_prompt(ctrl_c, terminal):
    repl = terminal("repl", *ENDLESS)
    repl.until("?-")
    repl.type(":count\r")
    repl.until("searching")
    repl.process.send_signal(signal.SIGINT)
    repl.until("interrupted")
    repl.until("?-")
    repl.type("timeo(T7, t)\r")
    assert "t = 7" in repl.until("for more")


def test_solve_imports_only_what_it_needs():
    command = [sys.executable, "-X", "importtime", "-m", "zurg_logic", "solve"]
    imported = subprocess.run(command, capture_output=True, text=True, cwd=Path.home()).stderr
    assert "kanren" in imported
    for unneeded in "rich", "jinja2", "drawsvg", "prompt_toolkit", "zurg_logic.course", "oracle":
        assert unneeded not in imported

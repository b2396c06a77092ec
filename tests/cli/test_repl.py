"""The prompt, with piped input. The terminal's side is in test_terminal.py."""

import os
from pathlib import Path

import pytest


def session(zurg, *lines, flags=""):
    return zurg(f"repl {flags}", stdin="\r\n".join(lines).encode())


def test_answers_come_on_request(zurg):
    assert session(zurg, "timeo(toy, _).", ";", ":all", ";").out.splitlines() == [
        *("toy = Buzz  ; for more", "toy = Woody  ; for more"),
        *("toy = Rex", "toy = Hamm", "No more answers."),
    ]


def test_an_error_returns_to_the_prompt(zurg):
    ran = session(zurg, "timeo(", ":limt 3", ":limit soon", ":count", ":quit", ":count")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "2 plans within 60 minutes.\n", 3)


def test_a_cut_off_returns_to_the_prompt(zurg):
    ran = session(zurg, ":all betweeno(1, 9999, x)", "eq(x, 7)", flags="--max-table 50")
    assert ran.out == "x = 1..50\nx = 7  ; for more\n" and "cut off" in ran.err


def test_changing_the_puzzle(zurg):
    lines = ":forbid back(Buzz)", ":limit best", ":count", ":reset", ":count"
    assert [line for line in session(zurg, *lines).out.splitlines() if "within" in line] == [
        "6 plans within 75 minutes.",
        "2 plans within 60 minutes.",
    ]


def test_help_for_a_relation(zurg):
    assert session(zurg, ":help COSTO").out.splitlines() == [
        "costo(move, minutes)",
        "The move takes as long as its slowest toy.",
    ]


def test_loading_a_file_and_a_broken_one(zurg):
    Path("pets.py").write_text("from zurg_logic import Facts\npeto = Facts('peto', [('cat',)])\n")
    Path("broken.py").write_text("\n1 / 0\n")
    ran = session(zurg, ":load pets.py", ":load broken.py", "peto(x)", ":help")
    assert "x = 'cat'" in ran.out and "broken.py, line 2" in ran.err and ran.err.count("\n") == 1


@pytest.mark.skipif(os.name != "posix", reason="these are plain file names only on POSIX")
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (r"C:\new\pets.py", r"C:\new\pets.py"),
        (r'"\\server\my files\pets.py"', r"\\server\my files\pets.py"),
        (r"'C:\my files\pets.py'", r"C:\my files\pets.py"),
        (r"my\ pets.py", "my pets.py"),
    ],
)
def test_a_path_keeps_its_backslashes(zurg, typed, name):
    Path(name).write_text("from zurg_logic import Facts\npeto = Facts('peto', [('cat',)])\n")
    ran = session(zurg, f":query peto(x) --load {typed}", f":solve --svg {typed}.svg")
    assert ran.out.startswith("x = 'cat'\n") and Path(f"{name}.svg").exists()


def test_the_last_of_a_repeated_option_wins(zurg):
    assert zurg("count --limit 60 --limit 80").out == "32 plans within 80 minutes.\n"
    assert session(zurg, ":query timeo(toy, _) -n 3 -n 1").out == "toy = Buzz\n"

"""--sort, what a query shows unasked, and CSV that is safe to open."""

import csv
import errno
import io
import sys
from pathlib import Path

import pytest

from zurg_logic import ZURG, load_facts, query
from zurg_logic.cli.app import run
from zurg_logic.cli.exit_codes import BROKEN_PIPE
from zurg_logic.views.spreadsheet import safe_text

SALES = """\
town,n,price,zip,day
Ur,3,$9,01001,9/30/2024
Łódź,,$10,90001,10/1/2024
Ely,2,$1,00002,1/1/2025
Ur,10,$2,01001,1/2/2025
"""
ASK = "query --facts sales.csv"


@pytest.fixture(autouse=True)
def sales(zurg):
    Path("sales.csv").write_text(SALES, "utf-8")


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("--sort n", "t,n Ely,2 Ur,3 Ur,10 Łódź,"),
        ("--sort -n", "t,n Ur,10 Ur,3 Ely,2 Łódź,"),
        ("--sort t,-n", "t,n Ely,2 Ur,10 Ur,3 Łódź,"),
        ("--sort -n -n 1", "t,n Ur,10"),
        ("--sort -n --show t", "t Ur Ely Łódź"),
        ("--sort t --max n", "t,n Ur,10"),
    ],
)
def test_sort(zurg, options, lines):
    assert zurg(f"{ASK} 'sales(town=t, n=n)' --csv {options}").out.split() == lines.split()


def test_sorted_numbers_are_not_folded(zurg):
    assert zurg("query 'betweeno(1, 3, n)' --sort -n").out == "n = 3\nn = 2\nn = 1\n"


def test_sort_in_python_and_codes_of_one_length():
    found = query(ZURG, "sales(zip=z)", None, {"sales": load_facts("sales.csv")}, sort=["-z"])
    assert [answer.values["z"] for answer in found] == ["90001", "01001", "00002"]


@pytest.mark.parametrize(
    ("goals", "message"),
    [
        ("sales(price=x)", "--type price=number"),
        ("sales(day=x)", "--type day=%m/%d/%Y"),
        ("membero(x, [1, 'a'])", "cannot be compared"),
        ("eq(x, y)", "leaves x unknown"),
        ("eq(y, 1)", "unknown variable"),
    ],
)
def test_what_cannot_be_sorted(zurg, goals, message):
    ran = zurg(f"{ASK} --sort x", goals)
    assert ran.code == 2 and message in ran.err


def test_an_aggregates_own_variable_is_left_out(zurg):
    goals = "aggregateo('mean', s, sales(town=t, n=s), mean, by=[t]), eq(t, 'Ur')"
    assert zurg(ASK, goals).out == "t = 'Ur', mean = 6.5\n"
    assert zurg(f"{ASK} --csv", goals).out == "t,mean\nUr,6.5\n"
    assert zurg(f"{ASK} --show s", goals).out == "s = _\n"
    assert list(zurg(f"{ASK} --json", goals).json["answers"][0]) == ["s", "t", "mean"]
    assert "\nk = 3" in "\n" + zurg("repl", stdin=b"counto(c, membero(c, 'abc'), k)").out
    assert zurg(ASK, "eq(t, 'Ur'), counto(s, sales(town=t, n=s), k)").out == "t = 'Ur', k = 2\n"


@pytest.mark.parametrize("text", ["x;=1+1", "a\t=1", "\t\t+1", ' "@a', "a\n-1", "＝1", "x; ＠a"])
def test_no_piece_of_a_cell_is_a_formula(zurg, text):
    [_, [cell]] = csv.reader(io.StringIO(zurg("query --csv", f"eq(x, {text!r})").out))
    assert cell.replace("'", "") == text
    for piece in cell.replace(";", "\t").replace("\n", "\t").split("\t"):
        assert not piece.lstrip(' "').startswith(tuple("=+-@＝＠"))


@pytest.mark.parametrize("loops", ["always", 300])
@pytest.mark.parametrize(
    "goals",
    [
        "long(k, name, price, note)",
        "long(_, name, price, _)",
        "long(k, _, _p, note), _p < 3",
        "long(k, _, _, _), third == k / 3, pair == (k % 2, 'a')",
    ],
)
def test_csv_in_batches_is_the_same_as_answer_by_answer(zurg, compiling, loops, goals):
    notes = ["=1", "", "a;-b", '"x,y"', "ok"]
    rows = (f"{n % 500},n{n % 7},{n % 20 / 4},{notes[n % 5]}\n" for n in range(1200))
    Path("long.csv").write_text("k,name,price,note\n" + "".join(rows))
    compiling("never")
    expected = zurg("query --facts long.csv --csv", goals).out
    compiling("always", loops=loops)
    assert zurg("query --facts long.csv --csv", goals).out == expected and compiling.loops == 1
    assert len(set(expected.splitlines())) == len(expected.splitlines()) > 100


def test_other_text_is_unchanged():
    assert safe_text("2025-03-01; a-b, c=d") == "2025-03-01; a-b, c=d"


def test_csv_is_utf_8_whatever_the_system_prefers(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    run([*ASK.split(), "--csv", "sales(town=t, n=None)"])
    assert sys.stdout.buffer.getvalue().split() == [b"t", "Łódź".encode()]


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with open("out", "wb") as file:
        monkeypatch.setattr(sys, "stdout", Closed(file))
        assert run(["query", "--csv", "eq(x, 1)"]) == BROKEN_PIPE

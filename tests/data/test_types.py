"""Saying what a column is, and how a file is encoded."""

from fractions import Fraction
from pathlib import Path

import pytest
from kanren import var

from zurg_logic import InputError, load_facts, run


@pytest.fixture
def column(tmp_path):
    def values(cells, kind, delimiter=","):
        rows = [f'x{delimiter}"{cell}"' for cell in cells]
        (tmp_path / "t.csv").write_text("\n".join([f"a{delimiter}Unit price", *rows]), "utf-8")
        x = var()
        return list(run(0, x, load_facts(tmp_path / "t.csv", types={"unit_price": kind})("x", x)))

    return values


@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        ("text", ["1.10", "NA", ""], ["1.10", "NA", None]),
        ("number", ["$12.50", "-$3", "($1,000.25)", "0", "n/a"], [12.5, -3, -1000.25, 0, None]),
        ("number", ["1.234,50 €", "12,- €", "7,25- €"], [1234.5, 12, -7.25]),
        ("number", ["0.8 kg", ".5kg"], [Fraction(4, 5), 0.5]),
        ("number", ["1 day", "2 days"], [1, 2]),
        ("number", ["12%"], [12]),
        ("number", ["Rs.5"], [5]),
        ("Number", ["007", "+44", "1,234"], [7, 44, 1234]),
        ("number", ["NA"], [None]),
        ("number:comma", ["1,250", "1.250"], [1.25, 1250]),
        ("number:point", ["1,250", "1.250"], [1250, 1.25]),
        ("%d/%m/%Y", ["1/3/2025", "NA"], ["2025-03-01", None]),
        ("%d.%m.%y %H:%M", ["01.03.25 9:05"], ["2025-03-01 09:05:00"]),
        ("%Y-%m-%d %H:%M %z", ["2025-03-01 00:30 +0100"], ["2025-02-28 23:30:00+00:00"]),
    ],
)
def test_a_column_is_what_it_is_said_to_be(column, kind, cells, values):
    assert column(cells, kind) == values


@pytest.mark.parametrize(
    ("kind", "cells", "message"),
    [
        ("number", ["1", "unknown"], "line 3: 'unknown' under 'Unit price' is not a number"),
        ("number", ["<5"], "'<5' under 'Unit price' is not a number"),
        ("number", ["1 kg", "800 g"], "line 3: '800 g' .* not in the unit of '1 kg'"),
        ("number", ["800", "5k"], "not in the unit"),
        ("number:comma", ["1", "2.5"], "line 3: '2.5' .* another decimal mark"),
        ("%d/%m/%Y", ["9/30/2024"], "line 2: '9/30/2024' .* not a date of the form %d/%m/%Y"),
        ("%d/%m", [], "a date format with a year"),
        ("%d/%d/%Y", [], "not a date format"),
        ("int", [], "text, number, or a date format"),
    ],
)
def test_a_column_that_is_not(column, kind, cells, message):
    with pytest.raises(InputError, match=message):
        column(cells, kind)


def test_number_does_not_guess_the_mark_between_semicolons(column):
    with pytest.raises(InputError, match="If it is 1234, .* and if it is 1.234, number:comma"):
        column(["1,234 kg"], "number", ";")


def test_types_in_json(tmp_path):
    file, row = tmp_path / "t.json", (var(), var(), var())
    file.write_text('[{"a": 5, "b": " $2", "c": 20250301}, {"a": "x", "b": 1.5}]')
    facts = load_facts(file, types={"a": "text", "b": "number", "c": "%Y%m%d"})
    assert run(0, row, facts(*row)) == (("5", 2, "2025-03-01"), ("x", 1.5, None))
    with pytest.raises(InputError, match="t.json, row 2: 'x' under 'a' is not a number"):
        load_facts(file, types={"a": "number"})


@pytest.fixture
def towns(zurg):
    Path("towns.csv").write_text("zip,town\n01001,Ur\n20002,Köln\n", "cp1252")
    Path("people.csv").write_text("who,zip\nIda,20002\n")
    return "--facts towns.csv --facts people.csv --encoding cp1252"


@pytest.mark.parametrize("option", ["zip=text", "ZIP=number", "people.zip=text"])
def test_the_option_mends_a_join(zurg, towns, option):
    line = f"query {towns} 'people(zip=_z), towns(_z, t)'"
    assert zurg(line).code == 2
    assert zurg(f"{line} --type {option}").out == "t = 'Köln'\n"


def test_at_the_prompt(zurg, towns):
    typed = ":facts towns.csv --encoding cp1252\n:facts --type zip=number\ntowns(1001, t)"
    assert "t = 'Ur'" in zurg("repl", stdin=typed.encode()).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "--facts people.csv --type zap=text",
            "'zap', which is no column: the columns are who and",
        ),
        ("--facts people.csv --type zip", "COLUMN=KIND"),
        ("--facts people.csv --encoding klingon", "'klingon' is no encoding"),
        ("--facts people.csv --encoding utf-16", "not utf-16 text"),
        ("--type zip=text", "go with --facts"),
    ],
)
def test_mistakes(zurg, towns, options, message):
    ran = zurg(f"query {options} 'eq(x, 1)'")
    assert ran.code == 2 and message in ran.err

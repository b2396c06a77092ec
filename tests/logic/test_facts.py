"""Facts whose columns have names."""

import sqlite3
from collections import namedtuple
from dataclasses import dataclass

import kanren
import pytest
from kanren import lall, membero, var, vars

from zurg_logic import Facts, InputError, findallo, noto, relation, run, why

Sale = namedtuple("Sale", "town items")


@dataclass
class SaleRecord:
    town: str
    items: int


ROWS = [("Ur", 3), ("Kish", 1), ("Uruk", 3), ("Ur", 3)]
SALES = Facts("sales", ROWS, columns=["town", "items"])


def from_sqlite():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    return [database.execute("SELECT ? AS town, ? AS items", row).fetchone() for row in ROWS]


@pytest.mark.parametrize(
    "rows",
    [
        [Sale(*row) for row in ROWS],
        [SaleRecord(*row) for row in ROWS],
        [{"town": "Ur", "items": 3}, *({"items": n, "town": town} for town, n in ROWS[1:])],
        from_sqlite(),
    ],
)
def test_records_name_the_columns(rows):
    sales, x = Facts("sales", iter(rows)), var()
    assert repr(sales) == "<Facts sales(town, items): 3 rows>"
    assert run(0, x, sales(x, 3)) == run(0, x, sales(items=3, town=x)) == ("Ur", "Uruk")
    assert run(0, x, Facts("some", rows, ["items"])(x)) == (3, 1)


def test_a_missing_key_is_none():
    x = var()
    assert run(0, x, Facts("p", [{"a": 1}, {"b": 2}])(b=x)) == (None, 2)


def test_facts_with_no_rows_are_still_a_relation():
    empty = Facts("p", [])
    assert len(empty) == 0 and empty
    assert run(0, 1, empty(a=1)) == run(0, 1, empty(1, 2)) == ()


@pytest.mark.parametrize("runner", [run, kanren.run])
def test_a_column_that_is_left_out_means_any(runner):
    town = var()
    towns = membero(town, ["Ur", "Lagash"])
    assert runner(0, town, noto(SALES(town=town)), towns) == ("Lagash",)
    assert runner(0, town, towns, SALES(town=town)) == ("Ur",)


def test_findallo_sees_the_columns_that_are_left_out():
    n, found = vars(2)
    assert run(0, found, findallo(n, SALES(items=n), found)) == ([3, 1, 3],)


def test_any_name_can_be_written():
    odd, x = Facts("odd", [(1, 2, 3, 4)], ["Unit price (£)", "from", "2024", "self"]), var()
    assert run(0, x, odd(unit_price=1, from_=2, _2024=3, self=x)) == (4,)
    assert run(0, x, odd(**{"Unit price (£)": x})) == (1,)


@pytest.mark.parametrize("when", ["always", "never"])
def test_named_columns_in_a_compiled_rule(compiling, when):
    @relation
    def alikeo(a, b):
        n = var()
        return lall(SALES(town=a, items=n), SALES(b, items=n))

    compiling(when)
    x = var()
    assert run(0, x, alikeo("Ur", x)) == ("Ur", "Uruk")
    assert bool(compiling.loops) == (when == "always")


def test_a_proof_names_the_columns():
    assert why(SALES(items=1)).proof.goal == "sales(items=1)"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SALES(twon=1), "no column 'twon': it has town, items"),
        (lambda: SALES(1, town=1), "column town twice"),
        (lambda: SALES(1, 2, 3, town=1), "column town twice"),
        (lambda: SALES(1), "takes 2 arguments, not 1. Give all of town, items"),
        (lambda: Facts("p", [(1,)])(a=1), "have no names"),
        (lambda: Facts("p", [(1, 2)], ["a b", "A-b"])(a_b=1), "several columns"),
        (lambda: Facts("p", [(1,)], ["a", "b"]), "has 2 columns"),
        (lambda: Facts("p", [(1, 2)], "ab"), "list of names"),
        (lambda: Facts("p", [(1, 2)], ["a", "a"]), "same name"),
        (lambda: Facts("p", [{"a": 1}], ["b"]), "no row of p has the column 'b'"),
        (lambda: Facts("p", [{"a": 1}, (1,)]), "some have none"),
    ],
)
def test_mistakes(make, message):
    with pytest.raises(InputError, match=message):
        make()

"""Rows from an SQLite file, a cursor or a data frame."""

import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from kanren import vars

from zurg_logic import Facts, InputError, load_facts, run

SHOP = '''
    CREATE TABLE sales(id INTEGER PRIMARY KEY AUTOINCREMENT, town, price);
    INSERT INTO sales(town, price) VALUES ('Ur', 0.1), ('Ur', 0.2), ('Kish', NULL);
    CREATE TABLE "Town ""sizes"""(town, beds TEXT);
    INSERT INTO "Town ""sizes""" VALUES ('Ur', '9');
'''
x, y, z = vars(3)


@pytest.fixture
def shop(zurg):
    with closing(sqlite3.connect("my shop#1.db")) as database:
        database.executescript(SHOP)
        yield database


def test_each_table_is_a_relation(zurg, shop):
    before = Path("my shop#1.db").read_bytes()
    line = "query --facts 'my shop#1.db' 'sales(1, t, p), Town_sizes(t, b), lto(5, b)'"
    assert "column beds of my shop#1.db, table Town" in zurg(line).err
    assert zurg(f"{line} --type beds=number").out == "t = 'Ur', p = 0.1, b = 9\n"
    assert Path("my shop#1.db").read_bytes() == before
    assert "cannot be read" in zurg("query --facts none.db 'eq(x, 1)'").err
    assert not Path("none.db").exists()


def test_load_facts_takes_one_table(shop):
    prices = run(0, x, load_facts("my shop#1.db", "sales")(price=x))
    assert prices == (Fraction(1, 10), Fraction(1, 5), None)
    with pytest.raises(InputError, match="one of its tables: sales and Town"):
        load_facts("my shop#1.db")


def test_a_cursor(shop):
    query = "SELECT town, price, price FROM sales"
    sales = Facts("sales", shop.execute(query))
    assert repr(sales) == "<Facts sales(town, price, price_2): 3 rows>"
    assert run(0, x, sales(town="Kish", price=x)) == (None,)
    assert run(0, x, Facts("towns", shop.execute(query), ["town"])(x)) == ("Ur", "Kish")
    with pytest.raises(InputError, match="execute a SELECT"):
        Facts("sales", shop.cursor())


def test_a_data_frame():
    import pandas  # here, since it is slow to import

    frame = pandas.DataFrame(
        {
            "town": ["Ur", None],
            "items": [3, 4],
            "price": [0.5, float("nan")],
            "beds": pandas.array([9, None], dtype="Int64"),
            "day": pandas.to_datetime([None, None]),
        }
    )
    row = tuple(vars(5))
    found = run(0, row, Facts("sales", frame)(*row))
    assert repr(found) == "(('Ur', 3, 0.5, 9, None), (None, 4, None, None, None))"
    totals = Facts("totals", frame.groupby("town")[["items"]].sum())
    assert run(0, (x, y), totals(town=x, items=y)) == (("Ur", 3),)


def test_a_view_is_read_if_it_is_named(shop):
    shop.execute("CREATE VIEW priced AS SELECT town FROM sales WHERE price > 0.15")
    (town,) = vars(1)
    assert run(0, town, load_facts("my shop#1.db", "priced")(town)) == ("Ur",)

"""A column that is read as the wrong kind stops a query, in the search and in loops alike."""

from fractions import Fraction
from itertools import permutations

import pytest
from kanren import conde, eq, membero, var, vars

from zurg_logic import (
    InputError,
    aggregateo,
    beforeo,
    betweeno,
    computeo,
    diffo,
    guardo,
    leo,
    load_facts,
    lto,
    maxo,
    noto,
    pluso,
    run,
    sumo,
    tabled,
    timeso,
)

x, y, z = vars(3)
FILES = {
    "towns": "zip,town\n01001,Ur\n20002,Kish\n",
    "people": "who,zip\nIda,20002\nJo,30003\n",
    "sales": "items,price,day,share\n3,$12.50,9/30/2024,0.8\n2,$7.25,10/15/2025,0.3\n",
}


@pytest.fixture
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / f"{name}.csv").write_text(text)
    return [load_facts(tmp_path / f"{name}.csv") for name in FILES]


@pytest.fixture(params=["always", "never"])
def refused(request, compiling):
    def in_every_order(message, *goals, fits_loops=True):
        compiling(request.param)
        for order in permutations(goals):
            compiling.loops = 0
            with pytest.raises(InputError, match=message):
                run(0, True, *order)
            assert bool(compiling.loops) == (request.param == "always") or not fits_loops

    return in_every_order


def test_a_join_of_numbers_with_text(files, refused):
    towns, people, _ = files
    message = "in column zip of .*towns.csv.* --type zip="
    refused(message, people(zip=x), towns(zip=x))
    refused(message, people(zip=x), noto(towns(zip=x)))
    refused("the number 20002 .* such as '01001'.* --type zip=number", towns(20002, x))
    refused("the text '20002' is looked up .*people.csv.* --type zip=text", people(x, "20002"))


def test_a_test_of_a_column_is_a_look_up_too(files, refused):
    towns, people, _ = files
    tests = eq(x, 20002), diffo(20002, x), membero(x, [20002]), noto(eq(x, 20002))
    for test in *tests, conde([eq(x, "01001")], [eq(x, 20002)]):
        refused("the number 20002 .*towns.csv", towns(zip=x), test, fits_loops=False)
    refused("'01001' .*people.csv", towns(zip=x), people(zip=y), eq(x, y), fits_loops=False)
    assert run(0, x, conde([towns(x, "Ur")], [eq(x, 5)])) == ("01001", 5)


@pytest.mark.parametrize("goals", ["towns(zip=z), z == 20002", "kisho(z)"])
def test_in_query_text_and_in_a_clause(files, zurg, tmp_path, goals):
    (tmp_path / "r.zurg").write_text("kisho(z) if towns(zip=z), z == 20002\n")
    load = "--load r.zurg" if "kisho" in goals else ""
    assert "--type zip=number" in zurg(f"query --facts towns.csv {load}", goals).err


def test_a_least_table_of_amounts(files):
    @tabled(least="price")
    def cheapesto(price):
        return files[2](price=price)

    with pytest.raises(InputError, match="--type price=number"):
        run(0, x, cheapesto(x))


def test_a_file_with_no_rows_has_nothing_to_mistake(tmp_path):
    (tmp_path / "none.csv").write_text("zip,town\n")
    towns = load_facts(tmp_path / "none.csv")
    assert run(0, x, towns(zip=x), eq(x, 5)) == run(0, x, towns("5", x)) == ()


@pytest.mark.parametrize("when", ["always", "never"])
def test_other_misses_just_fail(files, compiling, when):
    towns, people, _ = files
    compiling(when)
    assert run(0, x, towns(town=x), people(zip=x)) == ()
    assert run(0, x, people(zip=x), towns(town=x)) == ()
    assert run(0, x, towns("30003", x)) == run(0, x, people(x, 1)) == ()


@pytest.mark.parametrize(
    "goal", [timeso(x, y, z), pluso(y, 1, z), lto(5, y), leo(y, x), maxo(x, y, z), sumo([x, y], z)]
)
def test_arithmetic_on_an_amount(files, refused, goal):
    message = r"'\$12.50' \(in column price of .*sales.csv\) is text.* --type price=number"
    refused(message, files[2](x, y, var(), var()), goal)


@pytest.mark.parametrize("text", ["5", "-1.5", "0.8 kg", "12%", "1.234,50 €", "(3)", "USD 7"])
def test_an_amount_that_is_from_no_file(refused, text):
    refused("needs a number", betweeno(1, 9, x), membero(x, [text]))


@pytest.mark.parametrize("text", ["five", "12 Monkeys", "2025-03-01", "A1", ""])
def test_other_text_just_fails(text):
    assert run(0, x, eq(x, text), pluso(x, 1, y)) == ()


@pytest.mark.parametrize("kind", ["sum", "mean", "min", "max"])
def test_a_total_of_amounts(files, refused, kind):
    goal = aggregateo(kind, x, files[2](price=x), y)
    refused("column price of .* --type price=number", goal, fits_loops=False)


def test_dates_out_of_order(files, refused):
    message = r"'9/30/2024' \(in column day of .*sales.csv\).* --type day=%m/%d/%Y "
    refused(message, files[2](day=x), beforeo(x, "2025-01-01"))
    refused(message, files[2](day=x), beforeo((x, 1), ("2025-01-01", 1)))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("01/02/2024", "%d/%m/%Y .*, or %m/%d/%Y"),
        ("30.09.2024 10:15", "%d.%m.%Y %H:%M"),
        ("Sep 30, 2024", "%b %d, %Y"),
        ("30-Sep-24", "%d-%b-%y"),
        ("2024-9-30", "%Y-%m-%d"),
        ("Mon Sep 30 04:01:36 2024 +0200", "%a %b %d %H:%M:%S %Y %z"),
    ],
)
def test_the_error_offers_a_format_that_fits(text, advice):
    with pytest.raises(InputError, match=advice):
        run(0, True, beforeo(text, "2025"))


@pytest.mark.parametrize("text", ["2024/09/30", "2024-09-30 10:15", "1.10.2", "10.0.0.1", "May"])
def test_other_text_is_in_order(text):
    assert run(0, True, beforeo(text, "z")) == (True,)


def test_a_decimal_in_python(files):
    share = files[2](share=x)
    for test in lambda p: p >= 0.8, lambda p: p == 0.8, lambda p: not 2 * p < 1.6:
        assert run(0, x, share, guardo(test, x)) == (Fraction(4, 5),)
    found = run(0, y, share, computeo(lambda p: [(p + p + p,)], [x], y))
    assert repr(found) == "([(Fraction(12, 5),)], [(Fraction(9, 10),)])"

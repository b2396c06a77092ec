"""computeo, guardo and beforeo, and the warning for text in arithmetic."""

import warnings
from datetime import date
from fractions import Fraction
from itertools import permutations

import kanren
import pytest
from kanren import eq, lall, membero, var, vars

from zurg_logic import (
    Facts,
    InputError,
    aggregateo,
    beforeo,
    betweeno,
    computeo,
    diffo,
    guardo,
    labelo,
    leo,
    lto,
    noto,
    numbero,
    relation,
    run,
    tabled,
    why,
)

x, y = vars(2)


@pytest.mark.parametrize("runner", [run, kanren.run])
def test_goals_may_come_in_any_order(runner):
    goals = [
        membero(x, ["ab", "Cd", "efg", "hi"]),
        computeo(str.upper, [x], y),
        guardo(str.islower, x),
        beforeo(y, "F"),
    ]
    for order in permutations(goals):
        assert sorted(runner(0, y, *order)) == ["AB", "EFG"]


def test_a_function_gets_whole_plain_values():
    seen = []
    assert run(0, y, computeo(seen.append, [[1, (x,)]], y), eq(x, 2)) == (None,)
    assert seen == [[1, (2,)]]


def test_a_generator_is_a_list():
    assert run(0, x, computeo(lambda n: (n * k for k in (1, 2)), [3], x)) == ([3, 6],)


def test_a_call_that_still_waits_is_a_condition_and_is_never_tried():
    seen = []
    assert run(0, 1, guardo(seen.append, x), conditions=True) == ((1, ("guardo(append, _1)",)),)
    with pytest.raises(InputError, match="noto cannot tell"):
        run(0, 1, noto(guardo(seen.append, x)))
    assert seen == []


def test_with_negation_labelling_and_tables():
    @tabled
    def oddo(n):
        return guardo(lambda n: n % 2, n)

    assert run(0, x, oddo(x), betweeno(1, 4, x), labelo(x)) == (1, 3)
    assert run(0, x, noto(oddo(x)), membero(x, range(4))) == (0, 2)


def test_an_exception_names_the_function_and_its_arguments():
    def half(n):
        return 1 / n

    with pytest.raises(InputError, match=r"line \d+: computeo: half\(0\) raised Zero") as caught:
        run(0, x, computeo(half, [0], x))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (computeo(len, "abc", x), r"in a list: write \['abc'\]"),
        (computeo([1], len, x), "takes a function first"),
        (guardo(lambda n: eq(n, 1), 2), "a goal stands where a value belongs"),
        (beforeo("a", 1), "'a' and 1 cannot be compared"),
        (beforeo(None, "a"), "diffo"),
    ],
)
def test_mistakes(goal, message):
    with pytest.raises(InputError, match=message):
        run(0, x, goal)


def test_a_variable_used_as_a_value_points_to_computeo():
    @relation
    def shouto(word, loud):
        return eq(loud, word.upper())

    with pytest.raises(AttributeError, match="computeo"):
        run(0, y, eq(x, "a"), shouto(x, y))


@pytest.mark.parametrize(
    ("a", "b"),
    [("B", "a"), (1, 1.5), (date(2020, 1, 2), date(2021, 1, 1)), ((1, "b"), (2, "a")), ([], [0])],
)
def test_order(a, b):
    assert [run(0, 1, beforeo(*pair)) for pair in ((a, b), (b, a), (a, a))] == [(1,), (), ()]


def test_numbers_that_are_equal_are_not_in_order():
    assert run(0, 1, beforeo(Fraction(1, 10), 0.1)) == ()
    assert run(0, 1, beforeo((Fraction(1, 10),), (0.1,))) == ()


def test_order_in_loops(compiling):
    names = Facts("names", [("b",), ("a",), ("c",), (None,)])
    compiling("always")
    found = run(0, (x, y), names(x), diffo(x, None), beforeo(x, y), diffo(y, None), names(y))
    assert sorted(found) == [("a", "b"), ("a", "c"), ("b", "c")] and compiling.loops


def test_why_names_the_goal_that_fails():
    assert why(guardo(str.islower, x), eq(x, "A")).failures[0].goal == "guardo(islower, 'A')"
    assert why(beforeo("b", "a")).failures[0].goal == "beforeo('b', 'a')"


PAIRS = Facts("pairs", [("a", "b"), ("c", "d")])


@pytest.mark.parametrize(
    ("goal", "advice"),
    [
        (lto("a", "b"), "beforeo"),
        (lall(PAIRS(x, y), leo(x, y)), "beforeo"),
        (lall(leo(x, y), PAIRS(x, y)), "beforeo"),
        (lto((1, 2), (1, 3)), "beforeo"),
        (lto([1, 2], [1, 3]), "beforeo"),
        (leo(date(2025, 1, 1), date(2025, 1, 2)), "beforeo"),
        (lall(lto(x, date(2025, 1, 2)), eq(x, date(2025, 1, 1))), "beforeo"),
        (lall(lto(x, y), eq((x, y), (date(2025, 1, 1), date(2025, 1, 2)))), "beforeo"),
    ],
)
def test_arithmetic_on_text_fails_and_warns_once(goal, advice):
    with pytest.warns(UserWarning, match=advice) as caught:
        assert run(0, x, goal) == ()
    assert len(caught) == 1


def test_arithmetic_as_a_filter_does_not_warn():
    with warnings.catch_warnings(action="error"):
        assert run(0, x, lto(x, 5), membero(x, [1, "a", (2, 3), date(2025, 1, 1)])) == (1,)
        assert run(0, x, numbero(x), membero(x, [1, "2"])) == (1,)


def test_guards_that_wait_run_in_the_order_written():
    n = var()
    guards = guardo(lambda v: v is not None, n), guardo(lambda v: v < 3, n), beforeo(n, 3)
    assert run(0, n, *guards, membero(n, [None, 2, 5])) == (2,)


@pytest.mark.parametrize("goals", ["lto(d, 'b'), eq(d, 'a')", "lto(d, e), eq(d, 'a'), eq(e, 'b')"])
def test_a_comparison_of_text_warns_even_if_it_comes_first(zurg, goals):
    assert "beforeo" in zurg("query", goals).err


def test_why_shows_the_value_that_was_found(zurg):
    assert "eq(5, 3) fails" in zurg("why", "aggregateo('sum', n, membero(n, [1, 2]), 5)").out
    assert "eq" not in zurg("why", "aggregateo('sum', n, membero(n, [1, 2]), 3)").out
    assert "eq('B', 'A') fails" in why(computeo(str.upper, ["a"], "B")).text()


def test_slips_in_groups_are_named():
    x, total, sales = var(), var(), Facts("sales", [{"town": "Ur", "n": "9"}, {"n": "10"}])
    with pytest.raises(InputError, match="by takes variables"):
        aggregateo("count", x, sales(n=x), total, by=["town"])
    with pytest.raises(InputError, match="needs a number, and '9'"):
        run(0, total, aggregateo("max", x, sales(n=x), total))
    with pytest.raises(InputError, match="nan"):
        run(0, total, aggregateo("min", x, membero(x, [1, float("nan")]), total))

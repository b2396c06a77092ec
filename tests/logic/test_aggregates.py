"""What aggregateo counts, and its means and lists."""

from fractions import Fraction

import kanren
import pytest
from kanren import var, vars

from zurg_logic import Facts, aggregateo, relation, run


@pytest.mark.parametrize("when", ["always", "never"])
def test_a_row_counts_as_often_as_it_was_given(compiling, when):
    sales = Facts("sales", [("Ur", 5), ("Ur", 5), ("Kish", 1)])
    soldo = relation(lambda n: sales(var(), n))
    town, n, total = vars(3)
    compiling(when)
    for goal in sales(town, n), soldo(n):
        compiling.loops = 0
        assert run(0, total, aggregateo("sum", n, goal, total)) == (11,)
        assert bool(compiling.loops) == (when == "always")
    assert kanren.run(0, total, aggregateo("count", n, sales("Ur", n), total)) == (2,)
    assert run(0, n, aggregateo("count", n, sales("Ur", n), total), sales("Ur", n)) == (5,)


@pytest.mark.parametrize(
    ("kind", "of_groups", "of_nothing"),
    [
        ("mean", (Fraction(4, 3), 2, None), ()),
        ("list", ([1, 1, None, 2], [2.0], [None]), ([],)),
    ],
)
def test_means_and_lists(kind, of_groups, of_nothing):
    rows = [("a", 1), ("a", 1), ("b", 2.0), ("a", None), ("a", 2), ("c", None)]
    sales, (town, n, result) = Facts("sales", rows), vars(3)
    found = run(0, result, aggregateo(kind, n, sales(town, n), result, by=[town]))
    assert repr(found) == repr(of_groups)
    assert run(0, result, aggregateo(kind, n, sales("d", n), result)) == of_nothing

"""Comparisons and arithmetic in query text mean what they do in Python."""

import ast
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from zurg_logic import ZURG, Facts, InputError, conflict, count, query

SALES = [("Ur", 3, 2), ("Ur", 5, 4), ("Kish", 1, 9), (None, None, 1), ("ur", 5, 4)]
RELATIONS = {"sale": Facts("sale", SALES, ["town", "items", "price"])}


def answers(text, show=None):
    found = list(query(ZURG, text, show, RELATIONS))
    assert not any(answer.pending for answer in found)
    rows = [tuple(answer.values.values()) for answer in found]
    return [row[0] if len(row) == 1 else row for row in rows]


def random_value(random, depth, is_whole=False):
    if not depth or random.random() < 0.25:
        return random.choice(["x", "y", "z", str(random.randint(-3, 4))])
    forms = ["({} + {})", "({} - {})", "({} * {})", "max({}, {})", "min({}, {})", "abs({})"]
    forms += ["(-{})", "({} // {})", "({} % {})", *([] if is_whole else ["({} / {})"] * 2)]
    form = random.choice(forms)
    is_whole = is_whole or "//" in form or "%" in form
    return form.format(*(random_value(random, depth - 1, is_whole) for _ in range(2)))


def random_goal(random, depth=2):
    if depth and random.random() < 0.4:
        form = random.choice(["({} and {})", "({} or {})", "(not {})"])
        return form.format(random_goal(random, depth - 1), random_goal(random, depth - 1))
    a, b, c = (random_value(random, 2) for _ in range(3))
    sign = random.choice(["<", "<=", ">", ">=", "==", "!="])
    return random.choice([f"{a} {sign} {b}"] * 4 + [f"{a} < {b} <= {c}", f"{a} in [0, {b}]"])


class Exactly(ast.NodeTransformer):
    """A comparison that divides by zero is false."""

    def visit_Compare(self, node):
        operands = f"[{', '.join(map(ast.unparse, [node.left, *node.comparators]))}]"
        text = f"holds(lambda: {operands} and ({ast.unparse(node)}))"
        return ast.parse(text.replace(" / ", " * ONE / "), mode="eval").body


def holds(test):
    try:
        return test()
    except ZeroDivisionError:
        return False


def by_python(goals, values):
    code = compile(ast.unparse(Exactly().visit(ast.parse(" and ".join(goals)))), "", "eval")
    tools = {"holds": holds, "ONE": Fraction(1)}
    rows = product(values, repeat=3)
    return {row for row in rows if eval(code, tools | dict(zip("xyz", row, strict=True)))}


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 1500), marks=pytest.mark.slow)]
)
def test_random_formulas_agree_with_python_in_any_order(seeds):
    for seed in seeds:
        random = Random(seed)
        goals = [random_goal(random) for _ in range(random.randint(1, 2))]
        expected = by_python(goals, range(-2, 3))
        # A bounded number that a division gives need not be whole, so those are listed.
        ranges = ["{} in range(-2, 3)"] + ["-2 <= {} <= 2"] * all(" / " not in g for g in goals)
        goals += [random.choice(ranges).format(name) for name in "xyz"]
        random.shuffle(goals)
        assert set(answers(", ".join(goals), show=list("xyz"))) == expected, (seed, goals)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 * x + 3 == 11", [4]),
        ("2 * x == 3", []),
        ("x == 5 / 2", [Fraction(5, 2)]),
        ("3 / x == 2", [Fraction(3, 2)]),
        ("x / 4 == 0.75", [3]),
        ("x == 1 / 0", []),
        ("x == 5.5 % 2", []),
        ("x // 3 == 2", [6, 7, 8]),
        ("17 % x == 2", [3, 5, 15]),
        ("abs(x - 1) == 2", [-1, 3]),
        ("x ** 2 == 49", [-7, 7]),
        ("1 <= x <= 5, x / 2 < 2", [1, 2, 3]),
        ("y == x / 2, 1 <= x <= 2", [(Fraction(1, 2), 1), (1, 2)]),
        ("y == x - 0.5, 1 <= x <= 2", [(Fraction(1, 2), 1), (Fraction(3, 2), 2)]),
        ("1 <= x, x < y, y < z, z <= 3", [(1, 2, 3)]),
        ("x < y, y < x", []),
        ("n == len(name), name == 'Hamm'", [(4, "Hamm")]),
        ("len(xs) == 0", [[]]),
        ("x == sum([1, 2 * 3]) + len([0])", [8]),
        ("(1, 'b') <= x, x in [(1, 'a'), (1, 'b'), (2, 'a')]", [(1, "b"), (2, "a")]),
        ("part in 'Woody', part in ['oo', 'ww', 'y']", ["oo", "y"]),
        ("t.lower().startswith('u'), t.endswith('r'), sale(town=t)", ["Ur", "ur"]),
        ("t < 'M', sale(town=t)", ["Kish"]),
        ("sale(town=t), t not in ['Ur', null], t.upper() != 'UR'", ["Kish"]),
        ("x in [true, false, null]", [True, False, None]),
        ("timeo(toy, 2 * 10)", ["Rex"]),
        ("appendo([0], xs, range(3))", [[1, 2]]),
        ("(x == 1 or x == 2)\n  and x > 1", [2]),
    ],
)
def test_what_a_formula_means(text, expected):
    assert answers(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("aggregateo('sum', _n * _p, sale(_, _n, _p), total)", [55]),
        ("aggregateo('count', 1, sale(_t, _n, _) and (_t == 'Ur' or _n > 4), rows)", [3]),
        ("findallo(_x * _x, _x in [1, 2, 3] and (_x > 1 or _x + 1 > 3), xs)", [[4, 9]]),
        ("counto(_t.lower(), sale(town=_t), n)", [2]),
        ("aggregateo('count', 1, (sale(_t, _n, _), sale(_t, 3, _) or lto(4, _n)), rows)", [3]),
        ("aggregateo('count', 1, sale(town='Ur') or sale(town='Kish'), rows)", [3]),
        ("aggregateo('sum', _n, _n == 5 or sale('Ur', _n, _), total)", [13]),
        ("aggregateo('sum', _n, sale('Ur', _n, _) or _n == 5, total)", [13]),
        ("aggregateo('count', 1, (_t == 'Ur' or _n > 4, sale(_t, _n, _)), rows)", [3]),
        ("aggregateo('sum', _n, sale('Ur', _n, _) or sale('ur', _n, _), total)", [13]),
        ("findallo(_i, 1 <= _i <= 3, xs)", [[1, 2, 3]]),
        ("aggregateo('sum', _i * _i, 1 <= _i <= 3, total)", [14]),
    ],
)
def test_a_value_is_worked_out_for_each_answer_and_each_counts_once(text, expected):
    assert answers(text) == expected


@pytest.mark.parametrize(
    "text",
    ["x + y < 30", "x - (y - 1) * 2 != 3", "x % 2 == 0", "x.startswith('a')", "not x + 1 == y"],
)
def test_a_condition_shows_no_variable_of_its_own(text):
    (answer,) = query(ZURG, text)
    assert answer.pending == (text,)


def test_a_filter_may_be_a_comparison():
    puzzle = ZURG.replace(limit=80)
    assert count(puzzle, where="total > 60") == 30
    assert count(puzzle, where="total % 20 == 0 and not returnso(plan, Rex)") == count(
        puzzle, where="membero(total, [60, 80]), not returnso(plan, Rex)"
    )


def test_explanations_show_a_formula_as_it_was_written(zurg):
    assert conflict(ZURG, "x in [1, 2], y == 0, x - 1 > 3").goals == ("x in [1, 2]", "x - 1 > 3")
    for goals in "timeo(Rex, t), t + 1 < 15", "t + 1 < 15, timeo(Rex, t)":
        for command in "why", "trace":
            said = zurg(command, goals).out
            assert "20 + 1 < 15 fails  (t + 1 < 15" in said and "pluso" not in said


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("x = 1", "`==`"),
        ("x >= 2025-03-10", "a date goes in quotes"),
        ("x >= 2025-3-1", "a date goes in quotes"),
        ("x == round(y)", "computeo"),
        ("timeo(from, _)", "from_"),
        ("slow(x) if timeo(x, 25)", ":rule"),
        ("x is 1 + 2", "not `is`"),
        ("x == [h|t]", r"\[head, \*tail]"),
        (r"\+ timeo(x, 5)", "write `not`"),
        ("x =< 3", "`<=`"),
        ("x == 1 or 2", "expected a goal"),
        ("x == [1] + [2]", "appendo"),
        ("x == 'a' + y", "this is text"),
        ("x == 2 ** y", "a power is"),
        ("x == max([1, 2])", "aggregateo"),
        ("x in range(y)", "1 <= x <= n"),
        ("x == y.strip()", "a value may use"),
        ("x == 5, x.startswith('5')", "needs text"),
        ("x == '$9', x < '$10'", "needs a number"),
        ("rex < 3", "both the toy"),
        ("x == " + "-" * 2000 + "y", "nests deeper|not allowed"),
    ],
)
def test_what_is_refused_says_what_to_write(text, advice):
    with pytest.raises(InputError, match=advice):
        answers(text)


def test_quoted_text_names_a_toy_only_where_it_is_a_whole_value():
    assert list(query(ZURG, "'rex' in 'prex', 'prex'.endswith('rex'), 'Rex'.lower() == 'rex'"))
    (answer,) = query(ZURG, "timeo(toy, _), toy in ['rex', 'hamm'], toy != 'hamm'")
    assert answer.values == {"toy": "Rex"}

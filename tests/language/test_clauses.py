"""Clause files: what they mean, what is refused, and that their translation means the same."""

from pathlib import Path

import kanren
import pytest
from kanren import eq, membero, vars

from zurg_logic import ZURG, Facts, InputError, aggregateo, clauses, count, load_rules, query, run

EXAMPLES = Path(__file__).parents[2] / "examples"
# As the first release with clause files read them. Later ones must too.
SAMPLE = Path(__file__).with_name("format_1.zurg")
x, y = vars(2)

QUERIES = [
    (EXAMPLES / "escape.zurg", "escape(_, total)", [60]),
    (EXAMPLES / "escape.zurg", "escape(_moves, _), Back(who) in _moves", ["Buzz", "Woody"]),
    (EXAMPLES / "family.zurg", "ancestor(who, Fay)", ["Ann", "Bob", "Di"]),
    (EXAMPLES / "family.zurg", "sibling(a, _b), a < _b", ["Bob", "Di"]),
    (EXAMPLES / "family.zurg", "childless(who)", ["Cy", "Ed", "Fay"]),
    (EXAMPLES / "frog.zurg", "stepo(2, Hop(n), _)", [1, 3]),
    (SAMPLE, "size([a, b], n), a == 0, b == 0", [0]),
    (SAMPLE, "fib(10, n)", [55]),
    (SAMPLE, "collatz(6, steps)", [8]),
    (SAMPLE, "tree([2, 1], Node(_, root, _))", [1]),
    (SAMPLE, "route(Ur, Nineveh, miles)", [7.5]),
    (SAMPLE, "all_positive([1, 2]), not all_positive([1, 0]), x == 1", [1]),
    (SAMPLE, "short(word)", ["FIG"]),
    (SAMPLE, "eq(x, y)", ["mine"]),
    (SAMPLE, "solve([1, _], first)", [1]),
    (SAMPLE, "roads(n)", [3]),
]


@pytest.mark.parametrize(("file", "goals", "expected"), QUERIES)
def test_a_file_and_its_translation_give_the_same_answers(zurg, compiling, file, goals, expected):
    Path("rules.py").write_text(zurg("translate", str(file)).out, "utf-8")
    found = []
    for when in "never", "always":
        compiling(when)
        found += [
            zurg("query --json --load", str(f), goals).json["answers"] for f in (file, "rules.py")
        ]
    assert found[1:] == found[:-1]
    assert sorted(next(iter(answer.values())) for answer in found[0]) == expected


def test_clauses_are_goals_that_mix_with_kanrens():
    sale = Facts("sale", [("Ur", 3), ("Kish", 9)])
    rules = clauses(
        """
        big(town) if sale(town, n), n > 5
        wrapped(x, Box(x))
        """,
        {"sale": sale},
    )
    for run_by in run, kanren.run:
        assert run_by(0, x, membero(x, ["Ur", "Kish"]), rules.big(x)) == ("Kish",)
        assert run_by(0, y, rules.wrapped(x, y), eq(x, 1)) == (rules.Box(1),)
    assert [a.values for a in query(ZURG, "big(t)", relations=rules.__dict__)] == [{"t": "Kish"}]


def test_clauses_are_compiled_and_go_deep(compiling):
    rules = clauses("down(0, Leaf)\ndown(n, Node(n, t)) if n > 0, down(n - 1, t)")
    assert len(run(0, True, rules.down(20_000, x))) == 1 and compiling.count == 1


def test_a_join_in_clauses_runs_in_loops(compiling):
    compiling("always")
    rules = clauses("n(1)\nn(2)\nlone(a) if n(a), not n(a + 1), not (n(b), b > a)")
    assert run(0, x, rules.lone(x)) == (2,) and compiling.loops == 1


def test_a_puzzle_may_be_clauses_over_a_file_of_facts(zurg):
    assert count(load_rules(EXAMPLES / "frog.zurg", limit=15)) == 13
    Path("road.csv").write_text("start,end\nUr,Kish\nKish,Ely\n")
    Path("trip.zurg").write_text("starto(Ur)\nendo(Ely)\nstepo(a, To(b), b) if road(a, b)\n")
    assert "To(Ely)" in zurg("solve --rules trip.zurg --facts road.csv").out


def test_files_call_each_other_and_the_puzzle(zurg):
    Path("a.zurg").write_text("even(0)\neven(n) if n > 0, odd(n - 1)\n")
    Path("b.zurg").write_text("odd(n) if n > 0, even(n - 1)\nfair(rex) if timeo(rex, t), even(t)")
    assert zurg("query --load a.zurg --load b.zurg 'fair(t)'").out == "t = Woody\nt = Rex\n"
    Path("c.zurg").write_text("odd(1)")
    assert "c.zurg, line 1: odd is also defined in b.zurg" in (
        zurg("query --load a.zurg --load b.zurg --load c.zurg 'odd(n)'").err
    )


def test_a_lower_case_name_in_a_query_stays_a_variable(zurg):
    Path("g.zurg").write_text("edge(A, B)\nedge(B, C)")
    assert zurg("query --load g.zurg 'edge(a, b), a != A'").out == "a = B, b = C\n"


def test_the_prompt_adds_clauses_and_keeps_none_that_is_wrong(zurg):
    lines = [
        ":rule parent(Fay, Gus).",
        ":rule odd(x) if nothing(x)",
        ":rule @tabled near(a, b) if parent(a, b) or near(b, a)",
        ":all near(Gus, who)",
        ":all ancestor(Di, who)",
        ":rules",
    ]
    ran = zurg("repl --load", str(EXAMPLES / "family.zurg"), stdin="\n".join(lines).encode())
    assert ran.out.splitlines()[2:6] == ["who = Fay", "who = Fay", "who = Gus", "parent(Fay, Gus)."]
    assert "odd" not in ran.out and "unknown relation 'nothing'" in ran.err


def test_explanations_name_the_file_and_line(zurg):
    said = zurg("why --load", str(EXAMPLES / "family.zurg"), "sibling(Fay, who)").out
    assert "Fay != Fay fails  (a != b in family.zurg, line 13" in said
    said = zurg("trace --html page.html --load", str(SAMPLE), "fib(2, n)").out
    assert "fib(n - 1, a) in format_1.zurg, line 11" in said and "pluso" not in said
    assert "fib(n - 2, b)" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("parent(ann, Bob)", "line 2: ann is a variable that stands only once.*Ann or 'ann'"),
        ("a(x) if\n  ok(x),\n  ok(why)", "line 4: why is a variable"),
        ("same(X, X)", "line 2: X stands twice.*lower-case"),
        ("first([X, *_], X)", "X stands twice"),
        ("a(X) :- ok(X).", "line 2.*write `if`"),
        (r"a(x) if \+ ok(x)", "write `not`"),
        ("a([h|t], h, t)", r"\[head, \*tail]"),
        ("a(x, y) if x is y + 1", "not `is`"),
        ("a(x) if x = 1", "single `=`"),
        ("a(x) if ok(x), !", "no cut"),
        ("% it's Prolog", "line 2: a comment begins with #"),
        ("a(x) if\n  ok(x),\n  okk(x)", "line 4: unknown relation 'okk': did you mean ok"),
        ("a(x) if ok(x, x)", "line 2: ok takes 1 argument"),
        ("a(x) if a(x, x)", "line 2: wrong number of arguments"),
        ("ok(1, 2)", "line 2: ok has 1 argument in <clauses>, line 1"),
        ("a(x) if ok(x),\nok(x)", "line 2: the clause stops short"),
        ("  ok(2)", "line 2.*write `if`"),
        ("a(1). a(2).", "has its own line"),
        ("a(1\na(2)", "line 2"),
        ("a('b)", "line 2: a quote is never closed"),
        ("Parent(Ann)", "lower-case"),
        ("a(s(n), n)", "a record has a capital"),
        ("@tabled\nok(2)", "first clause"),
        ("@tabled(least='d')\na(x) if ok(x)", "line 3: @tabled needs the name of a parameter"),
        ("@tabled", "needs a clause"),
        ("import os", "line 2"),
        ("a(x) if __import__('os').system(x)", "line 2.*expected a goal"),
        ("a(" + "[" * 60 + "]" * 60 + ")", "line 2: the clause nests deeper than the limit"),
        ("#" * 1_000_000, "longer than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_found_on_loading_with_its_line(text, error):
    with pytest.raises(InputError, match=error):
        clauses(f"ok(1)\n{text}")


def test_a_file_as_windows_saves_it(zurg):
    Path("A.ZURG").write_bytes("a(Zoë) # é\r\nb(x) if\r\n\ta(x)\r\n".encode("utf-8-sig"))
    assert zurg("query --load A.ZURG 'b(x)'").out == "x = Zoë\n"
    Path("b.zurg").write_bytes("a(1)".encode("utf-16"))
    assert "not UTF-8" in zurg("query --load b.zurg 'a(x)'").err


@pytest.mark.parametrize("loops", ["always", "never"])
@pytest.mark.parametrize("tests", ["n > 5 or n % 2 == 0", "even(n) or n > 5", "n > 5 or even(n)"])
def test_a_row_that_passes_both_tests_counts_once(compiling, loops, tests):
    compiling(loops)
    row = Facts("row", [(n,) for n in [2, 3, 7, 8, 8]])
    rules = clauses(f"even(n) if n % 2 == 0\nkept(n) if row(n), {tests}", {"row": row})
    assert run(0, y, aggregateo("sum", x, rules.kept(x), y)) == (25,)
    assert bool(compiling.loops) == (loops == "always")


def test_a_refused_move_is_blamed_on_its_own_clause(zurg):
    steps = "stepo(n, Up, n + 1) if n < 2\nstepo(n, Down, n - 1) if n > 0\n"
    Path("lift.zurg").write_text(f"starto(0)\nendo(2)\n{steps}")
    out = zurg("check --rules lift.zurg Down").out
    assert "n > 0 in lift.zurg, line 4" in out and "Up" not in out


def test_why_gives_the_values_that_it_found(zurg):
    Path("p.zurg").write_text("prime(n) if not (2 <= d < n, n % d == 0)\nafter(n) if prime(n + 1)")
    assert "9 % 3 == 0" in zurg("why --load p.zurg prime(9)").out
    assert "6 + 1 == 7" in zurg("why --load p.zurg after(6)").out


@pytest.mark.parametrize(
    ("body", "total"),
    [
        ("sale(id, n), n > 50 or urgent(id)", 165),
        ("sale(id, n), urgent(id) or n + 1 > 51", 165),
        ("n * 2 > 100 or n % 20 == 0, sale(_, n)", 180),
        ("sale(id, n), (id == 1 or n > 50) or not (urgent(k), k == id)", 180),
        ("sale(id, n), id in [1, 2] or membero(id, [2, 3]) or eq(n, 5)", 185),
        ("n == 60 or sale(1, n)", 120),
        ("sale(1, n) or sale(_, n)", 245),
    ],
)
def test_a_translation_counts_the_rows_of_an_or_as_its_file_does(zurg, compiling, body, total):
    rows = "sale(1, 60)\nsale(2, 100)\nsale(3, 20)\nsale(4, 5)\nurgent(1)\nurgent(4)\n"
    Path("shop.zurg").write_text(f"{rows}picked(n) if {body}\n", "utf-8")
    Path("shop.py").write_text(zurg("translate shop.zurg").out, "utf-8")
    goals = "aggregateo('sum', _n, picked(_n), total)"
    for when in "never", "always":
        compiling(when)
        for file in "shop.zurg", "shop.py":
            assert zurg("query --json --load", file, goals).json["answers"] == [{"total": total}]

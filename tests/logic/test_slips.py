"""Python's own logic on a goal is refused, and no correct rule is."""

import linecache
from pathlib import Path

import pytest
from kanren import conde, eq, lall, var

from zurg_logic import InputError, relation, run

START = """import functools, kanren, zurg_logic
from kanren import *
from kanren.core import fail, succeed
from zurg_logic import Facts, Move, diffo, escapeo, relation, tabled
parento = Facts("parento", [(1, 2)])
stock, seen = Relation(), []
def plain(x): return eq(x, 1)
def noisy(x): seen.append(x); return eq(x, 1)
def maybeo(x): return eq(x, 1) if seen else None
def zero(x): return x == 0
def decided(rule): return functools.wraps(rule)(lambda *a: bool(run(1, 0, rule(*a))))
@decided
@relation
def holdso(x): return eq(x, 1)
"""
LINE = START.count("\n") + 3  # the first of the rule's body
END = "\n@relation\ndef latero(x): return eq(x, 1)"


def rule(body, decorator="relation"):
    """Its source is known only to linecache, as that of a notebook's cell is."""
    names = {"__name__": "mine"}
    body = body.replace("\n", "\n    ")
    source = f"{START}@{decorator}\ndef ruleo(x, extra=None):\n    {body}{END}"
    linecache.cache["mine.py"] = len(source), None, source.splitlines(keepends=True), "mine.py"
    exec(compile(source, "mine.py", "exec"), names)
    return names["ruleo"]


@pytest.mark.parametrize(
    "goal",
    [
        "parento(x, 2)",
        "stock(x)",
        "eq(x, 1)",
        "kanren.appendo([], [], x)",
        "conde([eq(x, 1)], [eq(x, 2) if extra else fail])",
        "lall(*[eq(x, n) for n in (1, 1)])",
        "nullo(x, refs=())",
        "diffo(x, 2)",
        "zurg_logic.noto(fail)",
        "escapeo(extra, x, 60)",
        "ruleo(x)",
        "latero(x)",
        "plain(x)",
    ],
)
@pytest.mark.parametrize(
    "body, words",
    [
        ("return {} and eq(x, 1)", "lall"),
        ("return {} or eq(x, 1)", "conde"),
        ("return x != 2 and {}", "diffo"),
        ("return lall(x not in seen and x != 3 and {}, succeed)", "diffo"),
        ("return (x != 2 and {}) if x else fail", "diffo"),
        ("return x == 1 or {}", "conde"),
        ("return {} and '__main__'", "lall"),
        ("return lall(not {})", "noto"),
        ("if {}:\n    return succeed\nreturn fail", "`if`"),
        ("if not {}:\n    return succeed\nreturn fail", "`if`"),
        ("return succeed if {} else fail", "`if`"),
        ("return lall(*[succeed for _ in (1, 2) if {}])", "`if`"),
        ("{}\nreturn succeed", "dropped"),
        ("{}", "ruleo must return a goal"),
        ("goal = {}", "ruleo must return a goal"),
    ],
)
def test_a_slip_is_refused_with_its_line(body, words, goal):
    with pytest.raises(InputError, match=f"^mine.py, line {LINE}: .*{words}"):
        run(0, x := var(), rule(body.format(goal))(x))


def test_a_tabled_rule_is_refused_each_time():
    ruleo = rule("y = var()\nreturn (parento(x, y)\n    and parento(y, 3))", "tabled")
    for _ in range(2):
        with pytest.raises(InputError, match=f"line {LINE + 1}: `and`"):
            ruleo(1)


def test_a_name_from_a_function_around_the_rule():
    same = eq

    @relation
    def botho(x):
        return same(x, 1) and same(x, 2)

    with pytest.raises(InputError, match="`and`"):
        botho(2)


@pytest.mark.parametrize(
    "body",
    [
        "return lall(eq(x, 1), extra or succeed)",
        "return extra or eq(x, 1)",
        "return not extra and eq(x, 1) or fail",
        "return extra and eq(x, 2) or eq(x, 1)",
        "return extra is not None and eq(x, 2) or eq(x, 1)",
        "return lall(*filter(None, [eq(x, 1), extra and eq(x, 2)]))",
        "more = extra is not None and eq(x, 2)\nreturn more or eq(x, 1)",
        "return eq(x, 1) if extra is None else eq(x, 2)",
        "return (eq(x, 2) if extra else None) or eq(x, 1)",
        "return (None if not extra else eq(x, 2)) or eq(x, 1)",
        "return maybeo(x) or eq(x, 1)",
        "return eq(x, 1) if zero(0) and holdso(1) else fail",
        "return eq(x, 1) if run(1, x, parento(x, 2)) else fail",
        "return eq(x, 1) if list(eq(1, 1)({})) and eq(1, 1)({}) else fail",
        "return eq(x, 1) if eq(x, 1) is not None and Move('back', ['Rex']) else fail",
        "return eq(x, 1) if isvar(x) and var() and Facts('o', []) else fail",
        "parento = max\nreturn eq(x, 1) if parento(1, 2) else fail",
        "parento = max\nreturn lall(*[eq(x, 1) for n in [1] if parento(n, 2)])",
        "fact(stock, 1)\nnoisy(x)\nreturn stock(x)",
        "try:\n    parento(x)\nexcept ValueError:\n    return eq(x, 1)",
        "if extra:\n    return None\nreturn eq(x, 1)",
        "return eq(x, 1) if not extra else None",
    ],
)
def test_a_correct_rule_is_left_alone(body):
    x = var()
    assert run(0, x, rule(body)(x)) == (1,)


def test_a_name_is_judged_by_its_value_when_the_rule_is_used():
    test = eq

    @relation
    def oneo(x):
        return eq(x, 1) if test(1, 2) else eq(x, 2)

    test = max
    x = var()
    assert run(0, x, oneo(x)) == (1,)


def test_a_checked_rule_is_still_compiled(compiling):
    @relation
    def bito(x):
        return conde([eq(x, 0)], [eq(x, 1)])

    compiling("always", loops="never")
    x = var()
    assert run(0, x, lall(bito(x))) == (0, 1)
    assert compiling.count == 1


@pytest.mark.parametrize("line", ["eq(x, 1),", "eq(x, 1), eq(x, 2)", "[eq(x, 1)]"])
def test_a_goal_dropped_with_a_comma_is_refused(line, zurg):
    rule = f"@relation\ndef oneo(x):\n    {line}\n    return eq(x, 3)\n"
    Path("rules.py").write_text(START + rule)
    assert "made and then dropped" in zurg("query --load rules.py 'oneo(x)'").err


@pytest.mark.parametrize(
    "code",
    [
        "if __name__ == '__main__':\n    parento(1, 2)",
        "def test(): assert parento(1, 2)",
        "def test_it_can_be_called(): parento(1, 2)",
    ],
)
def test_a_script_or_an_assert_does_not_stop_a_file_from_loading(code, zurg):
    Path("rules.py").write_text(START + code)
    assert zurg("query --load rules.py 'parento(1, x)'").out == "x = 2\n"


def test_and_between_goals_that_are_held_in_variables():
    with pytest.raises(InputError, match=f"line {LINE + 2}: .*lall"):
        rule("a = parento(x, 2)\nb = eq(x, 1)\nreturn a and b")(var())
    for body in (
        "a = eq(x, 1)\nreturn a or succeed",
        "a = None\nif x:\n    a = eq(x, 1)\nreturn a and succeed",
        "if extra:\n    extra = eq(x, 1)\nreturn (extra and eq(x, 1)) or succeed",
    ):
        assert callable(rule(body)(var()))


def test_a_slip_is_not_blamed_on_another_rule(zurg):
    rules = "def ao(x): return lall(x != 1)\ndef bo(x): return lall(x == 1)\n"
    rules += "def co(x):\n    return all([eq(x, 1)])\n"
    rules = rules.replace("def", "@relation\ndef")
    Path("two.py").write_text(f"from kanren import *\nfrom zurg_logic import relation\n{rules}")
    assert "line 6" in zurg("query --load two.py bo(1)").err
    assert "two.py, line 9: True is not a goal" in zurg("query --load two.py co(1)").err

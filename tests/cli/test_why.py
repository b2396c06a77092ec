"""`zurg why`: the proof of an answer, or where each clause got furthest."""

from pathlib import Path

import pytest
from kanren import var

from zurg_logic import ZURG, CutOff, lto, relation, timeo, why

EXAMPLES = Path(__file__).parents[2] / "examples"
FAMILY = f"--load '{EXAMPLES / 'family.py'}'"


def nodes(proof):
    yield proof
    for inner in proof["because"]:
        yield from nodes(inner)


@pytest.mark.parametrize(
    ("options", "goals", "leaf"),
    [
        (FAMILY, 'ancestoro("Ann", "Fay")', "parento('Di', 'Fay')"),
        (FAMILY, 'siblingo("Bob", who), not parento(who, _)', "diffo('Bob', 'Cy')"),
        (f"--rules '{EXAMPLES / 'hanoi.py'}'", "escapeo(plan, 7)", "diffo('A', 'C')"),
        ("", "betweeno(1, 9, x), timeso(x, x, 49)", "timeso(7, 7, 49)"),
    ],
)
def test_each_line_of_a_proof_is_a_query_that_holds(zurg, options, goals, leaf):
    ran = zurg(f"why --json {options}", goals)
    assert (ran.code, ran.json["holds"], ran.json["failures"]) == (0, True, [])
    lines = {node["goal"] for node in nodes(ran.json["proof"])}
    assert leaf in lines
    for line in lines:
        assert zurg(f"query -n 1 {options}", line).code == 0, line


def test_a_failure_has_its_values_and_the_calls_around_it(zurg):
    ran = zurg(f"why --json {FAMILY}", 'siblingo("Fay", who)')
    assert (ran.code, ran.json["holds"], ran.json["proof"]) == (0, False, None)
    (failure,) = ran.json["failures"]
    assert (failure["goal"], failure["within"]) == ("diffo('Fay', 'Fay')", ["siblingo('Fay', who)"])


def test_a_plan_that_cannot_fit_says_by_how_much(zurg):
    ran = zurg("why", "escapeo([forward(Buzz, Hamm), *_], total)")
    assert "any such plan takes 65 minutes or more, against a limit of 60" in ran.out


def test_a_negation_fails_because_its_goal_holds(zurg):
    (failure,) = zurg(f"why --json {FAMILY}", 'not ancestoro("Ann", "Di")').json["failures"]
    assert failure["because"][0]["goal"] == "ancestoro('Ann', 'Di')"


def test_like_failures_are_folded(zurg):
    ran = zurg("why", "betweeno(1, 500, x), labelo(x), membero(x, [0])")
    assert len(ran.out.splitlines()) < 5 and "499 more like it" in ran.out


def test_a_cut_off_explains_nothing_for_certain(zurg):
    Path("loop.py").write_text("from zurg_logic import relation\n@relation\ndef o(): return o()")
    ran = zurg("why --json --max-table 20000 --load loop.py", "o()")
    assert (ran.code, ran.json["status"], ran.json["holds"]) == (3, "cut-off", None)


def test_at_the_prompt(zurg):
    assert "lto(20, 15) fails" in zurg("repl", stdin=b":why timeo(Rex, t), lto(t, 15)").out


def test_from_python():
    t = var()
    assert why(timeo(ZURG, "Buzz", t), lto(t, 15)).proof.because[1].goal == "lto(5, 15)"
    loopo = relation(lambda n: loopo([n]))
    with pytest.raises(CutOff):
        why(loopo(0), steps=500)


@pytest.mark.parametrize(
    ("options", "goals", "cause"),
    [
        ("--forbid 'back(_)'", "escapeo(p, t)", "no such plan, whatever the limit"),
        ("", "escapeo([_, _, _], t)", "no such plan, whatever the limit"),
        ("", "escapeo([forward(Buzz, Woody)], t)", "short of the end"),
        ("--limit 80", "escapeo(p, 62)", "no such plan has that total. The least is 60"),
        ("--forbid 'forward(_, _)'", "escapeo([forward(Buzz, Rex), *_], t)", "forbidden"),
        ("", "lto(x, y), lto(y, x)", "lto(y, x) fails"),
        ("", "returnso(p, Rex), escapeo(p, t)", "takes 80 minutes or more, against a limit of 60"),
        ("--set 'Hamm=?'", "timeo(Hamm, 30), escapeo(p, t)", "takes 65 minutes or more"),
        ("--set 'Hamm=?'", "escapeo(p, t), timeo(Hamm, h), lto(29, h)", "takes 65 minutes"),
        ("", "escapeo(p, t), not returnso(p, Woody)", "takes 65 minutes or more"),
        ("--set 'Hamm=?'", "escapeo(p, t), lto(t, 30)", "that total. The least is 36"),
        ("--limit 50", "escapeo(p, t), eq(t, 62)", "that total. The least is 60"),
        ("", "escapeo(p, t), lengtho(p, 7)", "whatever the limit"),
        ("", "escapeo(p, 70)", "takes 70 minutes or more"),
        ("--limit 90", "escapeo(p, 60), returnso(p, Rex)", "that total. The least is 80"),
        ("--forbid 'back(Rex)'", "escapeo(p, t), returnso(p, Rex)", "whatever the limit"),
        ("", "escapeo(p, t), returnso(p, Rex), lto(2, 1)", "returnso("),
        ("", "eq(p, [back(Rex), *_]), escapeo(p, t)", "stepo("),
    ],
)
def test_the_cause_is_the_real_one(zurg, options, goals, cause):
    assert cause in zurg(f"why {options}", goals).out


def test_a_loop_and_a_rule_with_no_decorator(zurg):
    Path("mine.py").write_text("""
from kanren import conde, lall, var
from zurg_logic import Facts, lto, relation
linko = Facts("linko", [(1, 2), (2, 1)])
@relation
def patho(a, b):
    return conde([linko(a, b)], [linko(a, via := var()), patho(via, b)])
def downo(a):
    return lall(linko(a, to := var()), lto(to, a))
""")
    ran = zurg("why --load mine.py", "patho(1, 3)")
    assert ran.code == 3 and "3) has no answer" in ran.out and "calls itself" in ran.err
    assert "(mine.py, line 9; with a = 1, to = 2)" in zurg("why --load mine.py", "downo(1)").out

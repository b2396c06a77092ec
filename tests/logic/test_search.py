"""The search is fair, and neither depth nor width nor sharing is too much for it."""

import subprocess
import sys

import kanren
import pytest
from cons import cons
from kanren import conde, eq, lall, lany, membero, var, vars
from kanren.constraints import neq
from kanren.core import Zzz, fail, succeed

from zurg_logic import CutOff, InputError, diffo, lto, pluso, relation, run, tabled
from zurg_logic.logic.kanren_adapter.closures import read
from zurg_logic.logic.kanren_adapter.states import call_opaque

x, y = vars(2)


@relation
def joino(front, back, whole):
    head, tail, rest = vars(3)
    return conde(
        [eq(front, []), eq(back, whole)],
        [eq(front, cons(head, tail)), eq(whole, cons(head, rest)), joino(tail, back, rest)],
    )


@relation
def nevero():
    return nevero()


@relation
def bushyo():
    return conde([bushyo()], [bushyo()])


@relation
def alwayso():
    return conde([succeed], [alwayso()])


@relation
def downo(n):
    less = var()
    return conde([eq(n, 0)], [lto(0, n), pluso(less, 1, n), downo(less)])


ENDLESS = {
    "a loop": nevero,
    "a tree": bushyo,
    "answers that all fail": lambda: lall(alwayso(), fail),
    "an endless list": lambda: membero("absent", map(str, range(10**18))),
    "an endless table": lambda: lall(tabled(lambda n: joino(n, [], n))(var()), fail),
}


@pytest.mark.parametrize("endless", ENDLESS.values(), ids=ENDLESS)
def test_an_answer_is_reached_whatever_the_other_branches_do(endless):
    goal = conde([endless()], [downo(30), eq(x, "found")], [endless()])
    assert run(1, x, goal, timeout=60) == ("found",)


def test_two_endless_branches_both_give_answers():
    assert set(run(20, x, conde([alwayso(), eq(x, 1)], [alwayso(), eq(x, 2)]))) == {1, 2}


def test_a_loop_is_cut_off_and_keeps_the_other_answers():
    with pytest.raises(CutOff) as cut:
        run(0, x, conde([nevero()], [eq(x, 1)]))
    assert cut.value.found == (1,)


def test_a_derivation_may_be_100_000_deep():
    items = list(range(100_000))
    assert run(0, x, joino(items, ["end"], x)) == ([*items, "end"],)


def test_a_deep_countdown_is_no_loop():
    assert run(0, "done", downo(20_000)) == ("done",)


def test_a_conjunction_may_be_10_000_wide():
    cells = vars(10_000)
    assert run(0, cells[0], lall(*map(eq, cells, [*cells[1:], "end"]))) == ("end",)


def test_a_shared_part_costs_once():
    levels = vars(61)
    doubling = [eq(a, [b, b]) for a, b in zip(levels, levels[1:], strict=False)]
    for goals in doubling, doubling[::-1]:
        assert run(0, levels[-1], *goals, eq(levels[-1], 1), timeout=20) == (1,)
        assert run(0, x, *goals, eq(levels[-1], levels[0]), timeout=20) == ()


def test_run_takes_what_kanrens_run_takes():
    goal = membero(x, "aab")
    assert run(0, x, goal, results_filter=lambda found: iter(sorted(set(found)))) == ("a", "b")
    assert list(run(None, x, goal)) == ["a", "a", "b"]
    assert run(0, 1) == kanren.run(0, 1)


def test_run_can_show_conditions():
    found = run(0, x, conde([eq(x, 1)], [diffo(x, 2)]), conditions=True)
    assert [conditions for _, conditions in found] == [(), ("diffo(_1, 2)",)]


@pytest.mark.parametrize(
    "goal",
    [succeed, fail, eq(x, 1), neq(x, 1), lall(fail, fail), lany(fail, fail), conde([fail], [fail])]
    + [membero(x, y), Zzz(eq, x, 1), kanren.Relation()(x)],
)
def test_the_adapter_knows_this_version_of_kanren(goal):
    """If not, answers are still right but slow: teach stock/closures.py the new closure."""
    assert read(goal).action is not call_opaque


def test_any_other_goal_is_called_as_kanren_would():
    def doubleo(a, b):
        return lambda state: eq(b, 2 * kanren.core.reify(a, state))(state)

    assert run(0, y, membero(x, [1, 2, 3]), diffo(y, 4), doubleo(x, y)) == (2, 6)
    assert run(0, x, kanren.appendo(x, (3,), (1, 2, 3))) == ((1, 2),)


def test_importing_us_changes_nothing_about_dicts():
    code = """
from unification.core import _unify
before = _unify.dispatch(dict, dict, dict)
import zurg_logic; zurg_logic.run, zurg_logic.solve
assert _unify.dispatch(dict, dict, dict) is before
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_busy_rule_still_sees_what_it_reads_change():
    seen = []

    @relation
    def noteo(item):
        seen.append(item)
        return succeed

    assert len(run(0, x, membero(x, range(50)), noteo(x))) == len(seen) == 50


@pytest.mark.parametrize(
    ("goal", "advice"),
    [
        (lambda: conde(eq(x, 1), eq(x, 2)), "brackets"),
        (lambda: [eq(x, 1), eq(y, 2)], "lall"),
        (lambda: lall(eq(x, 1), x == 1), "write eq"),
        (lambda: joino, "until it is given arguments"),
        (lambda: eq(x, eq(y, 1)), "goal"),
        (lambda: eq(x, [1, (diffo(y, 1),)]), "goal"),
        (lambda: pluso(eq(x, 1), 1, y), "goal"),
        (lambda: membero(x, eq(y, 1)), "goal"),
    ],
)
def test_goals_and_data_are_not_mixed_up(goal, advice):
    with pytest.raises(InputError, match=advice):
        run(0, x, goal())


def test_a_rule_with_a_state_of_its_own_is_no_loop():
    calls = iter(range(1000))
    waito = relation(lambda: succeed if next(calls) == 500 else waito())
    assert run(0, "done", waito()) == ("done",)

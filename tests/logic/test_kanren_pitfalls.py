"""Queries that go wrong in plain miniKanren, and our goals mixed with its stock ones."""

import os
import subprocess
import sys
from itertools import permutations

import kanren
import pytest
from cons import cons
from kanren import Relation, conde, eq, facts, lall, lany, var
from kanren.constraints import neq
from unification import unify

from zurg_logic import (
    CutOff,
    Facts,
    InputError,
    Paths,
    betweeno,
    diffo,
    forward,
    labelo,
    leo,
    lto,
    pluso,
    relation,
    run,
    tabled,
)
from zurg_logic.logic.kanren_adapter.builders import goal_builder
from zurg_logic.logic.rules import members

membero = goal_builder(members.membero)  # that of query text

x, y, z = var(), var(), var()
either_run = pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])

toyo = Facts("toyo", map(tuple, ["b", "w"]))
stock_toyo, stock_digito = Relation(), Relation()
facts(stock_toyo, ("b",), ("w",))
facts(stock_digito, *[(n,) for n in range(10)])


@either_run
def test_a_stock_relation_does_not_drop_diffo(run):
    for order in permutations([diffo(x, y), stock_toyo(x), stock_toyo(y)]):
        assert sorted(run(0, (x, y), *order)) == [("b", "w"), ("w", "b")]


@either_run
def test_a_stock_relation_does_not_drop_arithmetic(run):
    for order in permutations([pluso(x, y, 3), lto(x, y), stock_digito(x), stock_digito(y)]):
        assert sorted(run(0, (x, y), *order)) == [(0, 3), (1, 2)]


@either_run
def test_labelo_sees_the_bounds_that_follow_from_a_stock_relation(run):
    goals = betweeno(8, y, x), stock_digito(y), labelo(x)
    assert sorted(run(0, (x, y), *goals)) == [(8, 8), (8, 9), (9, 9)]


def test_a_stock_relation_matches_groups_in_each_way():
    crosso = Relation()
    facts(crosso, (forward("b", "w"),))
    assert sorted(run(0, (x, y), crosso(forward(x, y)))) == [("b", "w"), ("w", "b")]
    assert run(0, (x, y), diffo(x, "b"), crosso(forward(x, y))) == (("w", "b"),)


@either_run
def test_facts_do_not_drop_neq(run):
    for order in permutations([neq(x, y), toyo(x), toyo(y)]):
        assert sorted(run(0, (x, y), *order)) == [("b", "w"), ("w", "b")]


@either_run
def test_neq_sees_what_arithmetic_binds(run):
    for order in permutations([neq(x, 2), betweeno(1, 3, x), pluso(x, 1, y)]):
        assert run(0, y, *order, labelo(x)) == (2, 4)
    for order in permutations([neq(x, 2), pluso(x, 1, y), eq(y, 3)]):
        assert run(0, x, *order) == ()


@either_run
def test_neq_tells_moves_apart(run):
    assert run(0, x, neq(forward("b"), forward("b"))) == ()
    assert run(0, x, neq(x, forward("b")), eq(x, forward("b"))) == ()
    assert run(0, x, neq(forward(x), forward("b")), toyo(x)) == ("w",)


def test_neq_rules_out_a_way_to_match_groups():
    assert run(0, (x, y), neq(x, "b"), eq(forward(x, y), forward("b", "w"))) == (("w", "b"),)


def test_kanrens_own_unify_gives_only_bindings():
    assert unify((x, 2), (1, y)) == {x: 1, y: 2}
    assert unify(forward(x), forward("b")) == {x: "b"}


@either_run
def test_branches_do_not_share_a_disequality(run):
    either = lany(lall(diffo(x, 1), eq(x, 2)), eq(x, 1))
    assert sorted(run(0, x, diffo(x, 0), either)) == [1, 2]


@either_run
def test_pairs_differ_if_one_part_does(run):
    assert run(0, (x, y), diffo((x, y), (1, 2)), eq(x, 1), eq(y, 3)) == ((1, 3),)


@either_run
def test_an_empty_disjunction_fails(run):
    assert run(0, x, conde()) == ()
    assert run(0, x, conde([]), eq(x, 1)) == (1,)


def test_conde_without_inner_lists_says_so():
    with pytest.raises(InputError, match="list"):
        run(0, x, conde(eq(x, 1), eq(x, 2)))


@either_run
@pytest.mark.parametrize("items", [{1, 2}, [1, 2], (1, 2), cons(1, [2])], ids=type)
def test_membero_takes_any_collection(run, items):
    assert run(0, x, membero(x, items)) == (1, 2)


@either_run
def test_membero_and_conde_take_any_number_of_items(run):
    many = tuple(range(2_000))
    assert run(0, x, membero(x, many)) == many
    assert run(0, x, conde(*([eq(x, n)] for n in many))) == many


def test_run_takes_any_number_of_goals():
    assert run(0, x, *[eq(x, 1)] * 2_000) == (1,)


def test_membero_waits_for_its_list():
    for order in permutations([membero(x, cons(1, y)), eq(y, [2, 3]), diffo(x, 2)]):
        assert sorted(run(0, x, *order, steps=1_000)) == [1, 3]


@either_run
@pytest.mark.parametrize("plan", [["go", x], ("go", x)], ids=type)
def test_a_plan_is_a_list_or_a_tuple(run, plan):
    trips = Paths(Facts("stepo", [(0, "go", 1), (1, "on", 2)]), 0, lambda at: eq(at, 2))
    assert run(0, x, trips.patho(plan, 2)) == ("on",)


@pytest.mark.parametrize(
    "goals",
    [
        [eq(x, (x,))],
        [eq(x, [1, [x]])],
        [eq(x, cons(1, x))],
        [eq(x, (y,)), eq(y, (x,))],
        [eq((x, y), ((y,), (x,)))],
        [eq(x, {"k": x})],
        [eq({"k": x}, {"k": (x,)})],
    ],
)
def test_no_term_holds_itself(goals):
    assert run(0, z, *goals, steps=1_000) == ()


def test_a_branch_that_never_answers_starves_no_other_and_is_cut_off():
    @relation
    def nevero():
        return lany(nevero())

    assert run(1, x, lany(nevero(), eq(x, 1))) == (1,)
    with pytest.raises(CutOff, match="@tabled") as cut:
        run(0, x, lany(nevero(), eq(x, 1)))
    assert cut.value.found == (1,)


@either_run
def test_a_tabled_branch_that_never_answers_lets_the_next_one_run(run):
    @tabled
    def nevero():
        return lany(nevero())

    assert run(0, x, lany(nevero(), eq(x, 1))) == (1,)


def test_a_named_variable_carries_nothing_from_one_run_to_the_next():
    assert run(0, var("t"), leo(var("t"), 1), eq(var("t"), 1)) == (1,)
    assert run(0, var("t"), eq(var("t"), 5)) == (5,)


@pytest.mark.parametrize(
    "old_init",
    ["from .core import eq", "from collections import Iterator"],
    ids=["imports", "too old to import"],
)
@pytest.mark.parametrize(
    "command", [["-m", "zurg_logic", "solve"], ["-c", "from zurg_logic import run"]], ids=str
)
def test_the_older_kanren_distribution_is_named(tmp_path, old_init, command):
    (tmp_path / "kanren").mkdir()
    (tmp_path / "kanren/__init__.py").write_text(old_init)
    (tmp_path / "kanren/core.py").write_text("def eq(u, v): ...")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = subprocess.run(
        [sys.executable, *command],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        timeout=60,
    )
    *earlier, last = done.stderr.splitlines()
    assert "miniKanren" in last and "pip uninstall kanren" in last
    if "solve" in command:
        assert (done.returncode, earlier) == (2, [])

"""@relation, Facts and diffo."""

import os
import subprocess
import sys
from itertools import permutations, product

import kanren
import pytest
from cons import cons
from hypothesis import given
from hypothesis import strategies as st
from kanren import conde, eq, membero, var

from zurg_logic import Facts, InputError, diffo, relation, run

x, y, z = var(), var(), var()
parento = Facts("parento", [("Ann", "Bob"), ("Bob", "Cy"), ("Ann", "Di")])
either_run = pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])


@relation
def ancestoro(old, young):
    """One descends from the other."""
    child = var()
    return conde([parento(old, young)], [parento(old, child), ancestoro(child, young)])


@relation
def naturalo(n):
    smaller = var()
    return conde([eq(n, "zero")], [eq(n, ("after", smaller)), naturalo(smaller)])


@either_run
def test_a_rule_calls_itself_in_either_direction(run):
    assert sorted(run(0, x, ancestoro("Ann", x))) == ["Bob", "Cy", "Di"]
    assert sorted(run(0, x, ancestoro(x, "Cy"))) == ["Ann", "Bob"]
    assert run(0, x, ancestoro("Cy", x)) == ()


@either_run
def test_an_endless_rule_gives_as_many_answers_as_asked(run):
    assert run(2, x, naturalo(x)) == ("zero", ("after", "zero"))


def test_an_endless_rule_starves_no_other_branch():
    assert "b" in run(10, x, membero(x, ("a", "b")), naturalo(y))


def test_a_rule_keeps_its_name_and_help_and_takes_keywords():
    assert (ancestoro.__name__, ancestoro.__doc__) == ("ancestoro", "One descends from the other.")
    assert run(0, x, ancestoro(young=x, old="Bob")) == ("Cy",)


def test_a_rule_that_returns_no_goal_is_placed():
    @relation
    def wrongo(a):
        return a != 1

    with pytest.raises(InputError, match="facts.py, line .*True is not a goal"):
        run(0, x, wrongo(2))


def test_a_rule_that_lacks_a_return_on_one_path_is_named_with_its_place():
    @relation
    def halfo(a):
        if a == 1:
            return eq(a, 1)

    line = halfo.__wrapped__.__code__.co_firstlineno
    with pytest.raises(InputError, match=f"facts.py, line {line + 3}: halfo must return a goal"):
        run(0, x, halfo(2))


def test_a_comparison_is_not_a_goal():
    with pytest.raises(InputError, match="diffo"):
        run(0, x, x != 1)


@either_run
def test_facts_answer_in_the_order_of_their_rows_each_once(run):
    lettero = Facts("lettero", map(tuple, ["q", "a", "z", "a", "m"]))
    assert run(0, x, lettero(x)) == ("q", "a", "z", "m")
    assert run(0, x, parento("Ann", x)) == ("Bob", "Di")


def test_facts_with_a_repeated_variable():
    assert run(0, x, Facts("likeso", [(1, 2), (3, 3), (2, 1)])(x, x)) == (3,)


def test_facts_hold_compound_terms():
    haso = Facts("haso", [("a", [1, 2]), ("b", (1, 2)), ("c", {"k": 1}), ("d", 1)])
    assert run(0, (x, y), haso(x, [1, y])) == (("a", 2),)
    assert run(0, (x, y), haso(x, {"k": y})) == (("c", 1),)
    assert run(0, x, haso(x, 1)) == ("d",)


def test_facts_find_a_number_however_it_is_written():
    assert run(0, x, Facts("sizeo", [("a", 1), ("b", 2)])(x, 2.0)) == ("b",)
    assert run(0, x, Facts("sizeo", [("a", 1), ("b", 2.0)])(x, 2)) == ("b",)


def test_no_facts_no_answers():
    assert run(0, x, Facts("nevero", [])(x)) == ()


def test_facts_count_their_arguments():
    with pytest.raises(InputError, match="parento takes 2 arguments, not 1"):
        parento(x)


def test_rows_of_different_lengths_are_refused():
    with pytest.raises(InputError, match="rows of oddo differ in length"):
        Facts("oddo", [(1, 2), (3,)])


@pytest.mark.slow
def test_answer_order_does_not_depend_on_the_hash_seed():
    program = """
from kanren import conde, eq, var
from zurg_logic import *
x, y = var(), var()
roado = Facts("roado", map(tuple, ["ab", "ac", "bd", "cd", "da"]))
@tabled
def reacho(a, b):
    via = var()
    return conde([roado(a, b)], [reacho(a, via), reacho(via, b)])
def stepo(a, move, b):
    return conde([roado(a, b), eq(move, b)])
print(run(0, (x, y), roado(x, y)), run(0, (x, y), reacho(x, y)))
print(run(0, (x, y), eq(state("left", [x, y]), state("left", {"Rex", "Hamm"}))))
print(list(Paths(stepo, "a", lambda town: eq(town, "d")).plans()))
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, timeout=60
        )
        for seed in "123"
    }
    assert len(outputs) == 1


@either_run
@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ([diffo(x, 1), membero(x, (1, 2)), eq(y, 0)], [(2, 0)]),
        ([diffo(x, y), eq(x, y)], []),
        ([diffo(x, y), eq(x, z), eq(z, y)], []),
        ([diffo((x, y), (1, 2)), eq(x, 1), membero(y, (2, 3))], [(1, 3)]),
        ([diffo((x, y), (y, x)), eq(x, 1), membero(y, (1, 2))], [(1, 2)]),
        ([diffo(x, (1, 2)), eq(x, (1, y)), membero(y, (2, 3))], [((1, 3), 3)]),
        ([diffo(cons(x, y), [1, 2]), eq(x, 1), membero(y, ([2], [3]))], [(1, [3])]),
        ([diffo({"k": x}, {"k": y}), eq(x, 1), membero(y, (1, 2))], [(1, 2)]),
        ([diffo(x, (x,)), eq(x, 1), eq(y, 2)], [(1, 2)]),
    ],
)
def test_diffo_in_every_goal_order(run, goals, expected):
    for order in permutations(goals):
        assert list(run(0, (x, y), *order)) == expected


@either_run
def test_diffo_in_one_branch_leaves_the_other_alone(run):
    either = conde([diffo(x, 1), eq(y, "not 1")], [diffo(x, 2), eq(y, "not 2")])
    found = run(0, (x, y), diffo(x, 3), either, membero(x, (1, 2, 3)))
    assert sorted(found) == [(1, "not 2"), (2, "not 1")]


terms = st.recursive(
    st.sampled_from([x, y, z, 0, 1]), lambda inner: st.tuples(inner, inner), max_leaves=4
)


def filled(term, values):
    if isinstance(term, tuple):
        return tuple(filled(part, values) for part in term)
    return values.get(term, term)


@given(st.lists(st.tuples(st.booleans(), terms, terms), max_size=4), st.randoms())
def test_eq_and_diffo_agree_with_brute_force(claims, random):
    domain = (0, 1, (0, 1))
    goals = [(eq if same else diffo)(a, b) for same, a, b in claims]
    goals += [membero(unknown, domain) for unknown in (x, y, z)]
    random.shuffle(goals)
    expected = [
        row
        for row in product(domain, repeat=3)
        for values in [dict(zip((x, y, z), row, strict=True))]
        if all((filled(a, values) == filled(b, values)) == same for same, a, b in claims)
    ]
    assert sorted(run(0, (x, y, z), *goals), key=repr) == sorted(expected, key=repr)

"""Groups have no order: matching them, and telling them apart."""

from itertools import permutations, product

import kanren
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanren import eq, membero, var

from zurg_logic import Facts, back, diffo, forward, run, state, tabled

x, y, z, rest = var("x"), var("y"), var("z"), var("rest")
either_run = pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])


def test_equal_groups_are_one_value():
    assert len({forward("a", "b"), forward("b", "a"), back("a", "b"), forward("a")}) == 3


@either_run
def test_a_known_member_matches_at_either_place(run):
    assert run(0, x, eq(forward(x, "a"), forward("a", "b"))) == ("b",)
    assert run(0, x, eq(forward("b", x), forward("a", "b"))) == ("a",)


@either_run
@pytest.mark.parametrize(
    "pattern", [forward(x), forward(x, x), forward(x, "c"), forward(x, y, z), back(x, y)], ids=repr
)
def test_groups_that_do_not_match(run, pattern):
    assert run(0, x, eq(pattern, forward("a", "b"))) == ()


def test_unknown_members_match_in_each_way_once():
    assert run(0, (x, y), eq(forward(x, y), forward("a", "b"))) == (("a", "b"), ("b", "a"))
    found = run(0, (x, y, z), eq(forward(x, y, z), forward(*"abc")))
    assert sorted(found) == list(permutations("abc"))


@either_run
def test_a_later_goal_picks_the_way(run):
    for order in permutations([eq(forward(x, y), z), eq(z, forward("a", "b")), eq(y, "a")]):
        assert run(0, x, *order) == ("b",)


def test_others_stands_for_any_number_more():
    goals = eq(forward(x, others=rest), forward(*"abc")), eq(y, back(others=rest))
    assert run(0, (x, y), *goals) == (("a", back(*"bc")), ("b", back(*"ac")), ("c", back(*"ab")))
    assert run(0, back(others=rest), eq(forward("a", others=rest), forward("a"))) == (back(),)


def test_two_open_groups_take_each_other_in():
    both = eq(forward("a", others=x), forward("b", others=y))
    assert run(0, back(others=y), both, eq(x, ["b", "c"])) == (back("a", "c"),)


@pytest.mark.parametrize("left", [["b", "a"], ("b", "a"), {"a", "b"}], ids=type)
def test_a_state_takes_any_collection(left):
    assert run(0, x, eq(state("left", ["a", x]), state("left", left))) == ("b",)


@either_run
def test_facts_match_groups_in_each_way(run):
    crosso = Facts("crosso", [(forward("a", "b"),), (forward("b", "a"),), (back("a"),)])
    assert sorted(run(0, (x, y), crosso(forward(x, y)))) == [("a", "b"), ("b", "a")]


@either_run
def test_diffo_ignores_order(run):
    differ = diffo(forward(x, "a"), forward("a", "b"))
    assert run(0, x, differ, membero(x, ("b", "c"))) == ("c",)
    assert run(0, x, diffo(forward(x, y), forward(y, x))) == ()


def test_a_match_fails_if_diffo_rules_out_every_way():
    assert run(0, x, diffo(x, "a"), diffo(x, "b"), eq(forward(x, y), forward("a", "b"))) == ()


def test_a_tabled_rule_gives_a_group_once_and_matches_it_in_each_way():
    @tabled
    def crosso(move):
        return membero(move, (forward("a", "b"), forward("b", "a")))

    assert run(0, x, crosso(x)) == (forward("a", "b"),)
    assert sorted(run(0, (x, y), crosso(forward(x, y)))) == [("a", "b"), ("b", "a")]


def test_a_group_cannot_hold_itself():
    assert run(0, y, eq(x, forward(x, "a")), steps=1_000) == ()
    assert run(0, y, eq(forward(others=x), forward("a", others=x)), steps=1_000) == ()


members = st.lists(st.sampled_from([x, y, z, "a", "b"]), max_size=3)
claims = st.lists(st.tuples(st.booleans(), members, members), min_size=1, max_size=2)
lettero = Facts("lettero", map(tuple, "abc"))


@given(claims, st.randoms())
def test_matching_agrees_with_brute_force(claims, random):
    goals = [(eq if same else diffo)(forward(*a), forward(*b)) for same, a, b in claims]
    goals += map(lettero, (x, y, z))
    random.shuffle(goals)

    def filled(group, row):
        return sorted(dict(zip((x, y, z), row, strict=True)).get(m, m) for m in group)

    expected = [
        row
        for row in product("abc", repeat=3)
        if all((filled(a, row) == filled(b, row)) == same for same, a, b in claims)
    ]
    found = run(0, (x, y, z), *goals, steps=50_000)
    assert sorted(set(found)) == expected
    for row in expected:  # two ways to match coincide only where a group repeats a member
        if all(len(set(filled(a, row))) == len(a) for _, a, _ in claims):
            assert found.count(row) == 1


@given(members, st.sets(st.sampled_from("abc")), st.randoms())
def test_open_groups_agree_with_brute_force(pattern, group, random):
    goals = [eq(forward(*pattern, others=rest), forward(*sorted(group))), *map(lettero, (x, y, z))]
    random.shuffle(goals)
    expected = [
        (row, back(*group - set(chosen)))
        for row in product("abc", repeat=3)
        for chosen in [[dict(zip((x, y, z), row, strict=True)).get(m, m) for m in pattern]]
        if len(group & set(chosen)) == len(chosen)
    ]
    assert sorted(run(0, ((x, y, z), back(others=rest)), *goals, steps=50_000)) == expected

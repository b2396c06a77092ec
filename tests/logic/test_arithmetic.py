"""leo, lto, pluso, maxo, betweeno and labelo."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import inf, nan

import kanren
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanren import Relation, conde, eq, facts, lall, membero, var

from zurg_logic import (
    Budget,
    CutOff,
    Facts,
    InputError,
    betweeno,
    diffo,
    distincto,
    labelo,
    lengtho,
    leo,
    lto,
    maxo,
    pluso,
    run,
    tabled,
)
from zurg_logic.logic import World, new_context
from zurg_logic.logic.search.scheduler import answers as worlds

x, y, z = unknowns = var("x"), var("y"), var("z")
HUGE = 10**18
huge_ranges = lall(*(betweeno(0, HUGE, unknown) for unknown in unknowns))


def answers(term, *goals, run=run):
    with Budget(steps=100_000):
        return list(run(0, term, *goals))


@pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])
@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ([pluso(2, 3, x)], [5]),
        ([pluso(2, x, 5)], [3]),
        ([pluso(x, 7, 5)], [-2]),
        ([pluso(x, x, 6)], [3]),
        ([pluso(y, x, y)], [0]),
        ([pluso(x, 1, x)], []),
        ([pluso(x, y, z), eq(y, 1), eq(z, 4)], [3]),
        ([pluso(x, y, 6), eq(x, y)], [3]),
        ([pluso(10**400, 1, x), leo(0, x)], [10**400 + 1]),
        ([maxo(2, 3, x)], [3]),
        ([maxo(2, x, 3)], [3]),
        ([maxo(4, x, 3)], []),
        ([maxo(x, x, 3)], [3]),
        ([maxo(x, 3, 3), membero(x, (2, 3, 4))], [2, 3]),
        ([maxo(y, z, x), leo(y, 2), eq(z, 5)], [5]),
        ([leo(x, 3), leo(3, x)], [3]),
        ([leo(x, 3), lto(3, x)], []),
        ([lto(x, y), eq(x, y)], []),
        ([lto(x, 3), membero(x, (2, 2.5, 3))], [2, 2.5]),
        ([leo(x, 3), leo(3, y), eq(x, y)], [3]),
        ([leo(x, 3), leo(3, x), diffo(x, 3)], []),
        ([betweeno(3, 1, x)], []),
        ([betweeno(x, y, 5), membero(x, (4, 5, 6)), eq(y, 5)], [4, 5]),
    ],
)
def test_in_every_direction_and_goal_order(run, goals, expected):
    for order in permutations(goals):
        assert sorted(answers(x, *order, run=run)) == expected


def test_decimals_are_exact():
    assert answers(x, pluso(0.1, 0.2, x)) == [Fraction(3, 10)]
    assert answers(x, pluso(0.1, 0.2, y), leo(y, 0.3), eq(y, 0.3), eq(x, "fits")) == ["fits"]
    assert answers(x, pluso(Decimal("0.1"), x, 0.3)) == [Fraction(1, 5)]
    assert repr(answers(x, pluso(0.5, 1.5, x))) == "[2]"


def test_a_half_need_not_be_whole():
    assert answers(x, pluso(x, x, 0.6)) == [Fraction(3, 10)]
    assert answers(x, pluso(x, x, 5), membero(x, (2, 2.5, 3))) == [2.5]


@pytest.mark.parametrize("odd", [inf, -inf, nan])
def test_a_number_that_is_not_finite_is_refused(odd):
    with pytest.raises(InputError, match="finite"):
        answers(x, leo(x, odd))


@pytest.mark.parametrize("other", ["a", (1,), None], ids=repr)
@pytest.mark.parametrize(
    "goal",
    [leo(x, 5), leo(x, x), lto(y, x), pluso(x, y, z), pluso(x, 0, x), maxo(x, y, z), maxo(x, x, x)],
    ids=["leo", "leo aliased", "lto", "pluso", "pluso aliased", "maxo", "maxo aliased"],
)
@pytest.mark.filterwarnings("ignore:.* is for numbers")
def test_only_numbers_satisfy_arithmetic(goal, other):
    assert answers(x, goal, eq(x, other)) == answers(x, eq(x, other), goal) == []


def test_branches_keep_their_own_bounds():
    ends = conde([leo(x, 1)], [leo(8, x)])
    assert sorted(answers(x, betweeno(0, 9, x), ends, labelo(x))) == [0, 1, 8, 9]


def test_labelo_counts_upward_through_whole_numbers():
    assert answers(x, betweeno(-2.5, 1.5, x), diffo(x, 0), labelo(x)) == [-2, -1, 1]
    assert answers(x, lto(0, x), lto(x, 3), labelo(x)) == [1, 2]
    assert answers(x, betweeno(0.2, 0.8, x), labelo(x)) == []


def test_labelo_takes_known_values_and_compound_terms():
    goals = betweeno(0, 2, x), pluso(x, y, 2), labelo([x, (y, 7)], x)
    assert answers((x, y), *goals) == [(0, 2), (1, 1), (2, 0)]


def test_labelo_gives_only_values_that_belong_to_a_solution():
    ranges = betweeno(0, 2, x), betweeno(0, 1, y), betweeno(0, 1, z)
    assert answers(x, *ranges, diffo(x, y), diffo(x, z), diffo(y, z), labelo(x)) == [2]


def test_a_labelled_number_may_be_added_to_a_decimal():
    goals = betweeno(0, 1, x), pluso(x, 0.5, y)
    assert answers((x, y), *goals, labelo(x)) == [(0, 0.5), (1, 1.5)]
    assert answers((x, y), *goals, labelo(x, y)) == [(0, 0.5), (1, 1.5)]


@pytest.mark.parametrize(("goal", "side"), [(leo(x, 5), "lower"), (leo(5, x), "upper")])
def test_labelo_says_which_bound_is_missing(goal, side):
    with pytest.raises(InputError, match=f"no {side}"):
        answers(x, goal, labelo(x))


def test_huge_ranges_are_not_stepped_through():
    assert run(3, x, huge_ranges, labelo(x), steps=5_000) == (0, 1, 2)
    assert answers(x, huge_ranges, pluso(x, y, 2 * HUGE - 1), labelo(x)) == [HUGE - 1, HUGE]
    assert answers(x, huge_ranges, pluso(x, x, y), pluso(y, x, 3 * 10**17), labelo(x)) == [10**17]
    assert answers(x, huge_ranges, pluso(x, x, HUGE + 1), labelo(x)) == []


@pytest.mark.parametrize(
    "cycle",
    [
        [lto(x, y), lto(y, x)],
        [lto(x, y), leo(y, z), leo(z, x)],
        [lto(x, y), lto(y, z), eq(z, x)],
        [pluso(x, 1, y), pluso(y, 1, x)],
        [pluso(x, 0.001, y), leo(y, x)],
        [pluso(x, y, z), leo(1, y), leo(z, x)],
        [maxo(x, y, z), lto(z, x)],
        [maxo(x, 5, y), pluso(y, 1, x)],
    ],
)
@pytest.mark.parametrize("ranges", [[], [huge_ranges]], ids=["unbounded", "huge"])
def test_a_cycle_fails_in_a_few_steps(cycle, ranges):
    for order in permutations(cycle + ranges):
        assert run(0, x, *order, steps=2_000) == ()


def test_an_odd_number_has_no_whole_half_whatever_else_is_labelled():
    assert run(0, x, huge_ranges, pluso(z, z, 5), labelo(x, z), steps=5_000) == ()


def test_a_cycle_that_can_hold_does():
    assert run(2, (x, y), huge_ranges, leo(x, y), leo(y, x), labelo(x, y)) == ((0, 0), (1, 1))
    assert run(1, (x, y), huge_ranges, pluso(x, 1, y), pluso(y, -1, x), labelo(x)) == ((0, 1),)


def test_a_cycle_that_only_narrowing_wears_down_fails_or_reports_itself():
    try:
        outcome = answers(x, huge_ranges, maxo(x, y, z), lto(x, z), lto(y, z), labelo(x, y, z))
    except CutOff as cut:
        assert "cycle" in str(cut)
    else:
        assert outcome == []


def test_a_long_chain_of_sums_is_no_cycle():
    chain = [var() for _ in range(300)]
    sums = [pluso(a, 1, b) for a, b in pairwise(chain)]
    assert answers(chain[0], *sums, eq(chain[-1], 299)) == [0]


MEANINGS = {
    leo: lambda a, b: a <= b,
    lto: lambda a, b: a < b,
    eq: lambda a, b: a == b,
    diffo: lambda a, b: a != b,
    pluso: lambda a, b, c: a + b == c,
    maxo: lambda a, b, c: max(a, b) == c,
    betweeno: lambda a, b, c: a <= c <= b,
}
WHOLE = range(-2, 4)
HALVES = [Fraction(n, 2) for n in range(-2, 4)]


def claims(numbers):
    """Up to four calls, such as (pluso, x, 2, x), in which variables may repeat."""
    arg = st.sampled_from([*unknowns * 4, *numbers])
    calls = [
        st.tuples(st.just(goal), *[arg] * meaning.__code__.co_argcount)
        for goal, meaning in MEANINGS.items()
    ]
    return st.lists(st.one_of(calls), min_size=1, max_size=4)


def posted(claims):
    return [goal(*args) for goal, *args in claims]


def brute_force(claims, domain):
    return [
        row
        for row in product(domain, repeat=3)
        for value in [dict(zip(unknowns, row, strict=True))]
        if all(MEANINGS[goal](*(value.get(a, a) for a in args)) for goal, *args in claims)
    ]


def bounds():
    return [betweeno(WHOLE[0], WHOLE[-1], unknown) for unknown in unknowns]


@given(claims([*WHOLE, *HALVES]), st.randoms(), st.sampled_from([run, kanren.run]))
def test_labelling_agrees_with_brute_force(claims, random, run):
    goals = posted(claims) + bounds()
    random.shuffle(goals)
    found = answers(unknowns, *goals, labelo(*unknowns), run=run)
    whole = [row for row in found if all(n == int(n) for n in row)]
    assert sorted(whole) == brute_force(claims, WHOLE)
    # A sum with a decimal in it may force a value that is not whole. It must still be right.
    assert all(row in brute_force(claims, set(row)) for row in found if row not in whole)


@given(claims(WHOLE), st.randoms())
def test_labelling_one_unknown_gives_the_values_that_it_has_in_solutions(claims, random):
    goals = posted(claims) + bounds()
    random.shuffle(goals)
    assert answers(x, *goals, labelo(x)) == sorted({row[0] for row in brute_force(claims, WHOLE)})


stock_halfo = Relation()
facts(stock_halfo, *[(half,) for half in HALVES])
SOURCES = [
    lambda unknown: membero(unknown, HALVES),
    Facts("halfo", [(half,) for half in HALVES]),
    stock_halfo,
]


@given(claims(HALVES), st.data(), st.sampled_from([run, kanren.run]))
def test_constraints_wake_on_values_from_any_goal(claims, data, run):
    goals = posted(claims) + [data.draw(st.sampled_from(SOURCES))(each) for each in unknowns]
    found = answers(unknowns, *data.draw(st.permutations(goals)), run=run)
    assert sorted(found) == brute_force(claims, HALVES)


@given(claims(HALVES), st.data())
def test_constraints_hold_inside_and_around_a_tabled_rule(claims, data):
    inside = data.draw(st.integers(0, len(claims)))

    @tabled
    def someo(*args):
        value = dict(zip(unknowns, args, strict=True))
        return lall(*(goal(*(value.get(a, a) for a in each)) for goal, *each in claims[:inside]))

    goals = [someo(x, y, z), *posted(claims[inside:]), *map(SOURCES[1], unknowns)]
    found = answers(unknowns, *data.draw(st.permutations(goals)))
    assert sorted(found) == brute_force(claims, HALVES)


def test_a_value_with_only_one_place_goes_there():
    a, b, c, d = var(), var(), var(), var()
    whole = [lengtho(var(), n) for n in (a, b, c, d)]  # which says so without labelling
    ranges = [*(betweeno(1, 3, n) for n in (a, b, c)), betweeno(1, 4, d)]
    world = next(worlds(World(new_context()), lall(*whole, *ranges, distincto([a, b, c, d]))))
    assert world.bindings[d] == 4

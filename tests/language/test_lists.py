"""The list library, held to Python's own lists."""

from itertools import permutations

import kanren
import pytest
from kanren import eq, var, vars
from kanren import goals as kanren_goals

from zurg_logic import (
    InputError,
    appendo,
    lasto,
    ntho,
    permutationo,
    reverseo,
    run,
    selecto,
    sorto,
)

x, y, z = vars(3)


@pytest.mark.parametrize("items", [[], [1], [3, 1, 2], (3, 1, 2)])
def test_each_runs_in_every_direction_and_ends(items):
    def lists(term, goal):
        return sorted(map(list, run(0, term, goal)))

    places = range(len(items))
    cuts = tuple((items[:n], items[n:]) for n in range(len(items) + 1))
    assert run(0, (x, y), appendo(x, y, items)) == cuts
    assert all(run(0, x, appendo(front, back, x)) == (items,) for front, back in cuts)
    assert lists(x, reverseo(items, x)) == lists(x, reverseo(x, items)) == [list(items[::-1])]
    orders = sorted(map(list, permutations(items)))
    assert lists(x, permutationo(items, x)) == lists(x, permutationo(x, items)) == orders
    picks = tuple((items[n], items[:n] + items[n + 1 :]) for n in places)
    assert run(0, (x, y), selecto(x, items, y)) == picks
    assert lists(x, selecto(0, x, items)) == sorted([*front, 0, *back] for front, back in cuts)
    assert run(0, x, lasto(items, x)) == tuple(items[-1:])
    assert run(0, (x, y), ntho(items, x, y)) == tuple(enumerate(items, 1))
    assert run(0, y, sorto(x, y), eq(x, items)) == (sorted(items),)


def test_ntho_ends_once_the_place_is_known():
    assert len(run(0, x, ntho(x, 2, "b"))) == 1
    assert run(0, x, ntho(x, 0, "b")) == run(0, x, ntho([1, 2], 1.5, x)) == ()


def test_sorto_keeps_repeats_and_refuses_what_has_no_order():
    assert run(0, x, sorto(["b", "a", "b"], x)) == (["a", "b", "b"],)
    with pytest.raises(InputError, match="cannot be compared"):
        run(0, x, sorto([1, "a"], x))


@pytest.mark.parametrize("size", [3_000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_they_go_deep(size):
    items = list(range(size))
    assert run(0, x, appendo(items, [0], x)) == ([*items, 0],)
    assert run(0, x, appendo(x, [size - 1], items)) == (items[:-1],)
    assert run(0, x, reverseo(items, x)) == run(0, x, reverseo(x, items)) == (items[::-1],)
    assert run(0, x, selecto(size - 1, items, x)) == (items[:-1],)
    assert run(0, x, lasto(items, x)) == run(0, x, ntho(items, size, x)) == (size - 1,)
    assert run(0, x, ntho(items, x, size - 1)) == (size,)


@pytest.mark.parametrize("kind", [list, tuple])
@pytest.mark.parametrize("known", [(0, 1), (0, 2), (1, 2), (2,), (0, 1, 2)])
def test_appendo_can_take_the_place_of_kanrens(kind, known):
    for lists in ([1], [2, 3], [1, 2, 3]), ([1, 2], [], [1, 2]), ([], [], []):
        args = tuple(kind(each) if n in known else var() for n, each in enumerate(lists))
        assert kanren.run(0, args, appendo(*args)) == kanren.run(
            0, args, kanren_goals.appendo(*args)
        )


def test_a_range_is_a_list():
    assert run(0, x, permutationo(range(2), x)) == ([0, 1], [1, 0])
    assert run(0, x, reverseo(range(100), x)) == (list(range(99, -1, -1)),)
    assert run(0, x, lasto(range(5), x)) == (4,)

"""An answer is given only if its bounded unknowns have whole values, however it is asked for."""

from fractions import Fraction
from itertools import permutations
from numbers import Integral

import kanren
import pytest
from kanren import eq, lall, membero, var, vars

from zurg_logic import (
    Paths,
    betweeno,
    distincto,
    leo,
    linearo,
    lto,
    noto,
    pluso,
    relation,
    run,
    tabled,
    timeso,
    why,
)

x, y, z = vars(3)
EVEN = [
    lambda n: timeso(2, var(), n),
    lambda n: pluso(half := var(), half, n),
    lambda n: linearo([2], [var()], n),
]


@pytest.mark.parametrize("even", EVEN)
@pytest.mark.parametrize("wrap", [lambda rule: rule, relation, tabled])
def test_three_is_not_even(even, wrap):
    numbers = membero(x, [1, 2, 3, 4])
    for goals in permutations([numbers, wrap(even)(x)]):
        assert run(0, x, *goals) == (2, 4)
    assert run(0, x, numbers, noto(relation(even)(x))) == (1, 3)
    assert kanren.run(0, x, numbers, relation(even)(x)) == (2, 4)
    assert not why(wrap(even)(3)).holds


@pytest.mark.parametrize("even", EVEN)
def test_a_puzzle_ends_and_steps_only_where_the_numbers_are_whole(even):
    def stepo(state, move, after):
        return lall(membero(move, [1, 2, 3]), pluso(state, move, after), leo(after, 6))

    def even_stepo(state, move, after):
        return lall(stepo(state, move, after), even(after))

    def ends(stepo, endo):
        return {1 + plan.moves[0] for plan in Paths(stepo, 1, endo, limit=1).plans()}

    assert ends(stepo, even) == ends(even_stepo, lambda at: leo(2, at)) == {2, 4}


@pytest.mark.parametrize("shown", [True, (x, y, z)])
def test_there_are_no_three_different_numbers_from_1_to_2(shown):
    assert run(0, shown, *(betweeno(1, 2, n) for n in (x, y, z)), distincto([x, y, z])) == ()


def test_it_is_decided_at_the_end():
    assert run(0, x, lto(0, x), lto(x, 1), eq(x, 0.5)) == (0.5,)
    assert run(0, x, timeso(2, x, 3), eq(x, 1.5)) == (1.5,)


def test_a_shown_unknown_stays_open():
    assert run(0, x, lto(1, x), lto(x, 9)) == (x,)
    assert run(0, x, betweeno(0.2, 0.8, x)) == (x,)
    assert run(0, x, lto(0.2, x), lto(x, 0.8), pluso(x, 1, y)) == (x,)


def test_a_number_that_follows_from_others_need_not_be_whole():
    for goals in permutations([betweeno(1, 3, x), timeso(x, Fraction(1, 10), y), lto(y, 9)]):
        assert len(run(0, y, *goals)) == 1


def test_the_integers_of_other_libraries_are_numbers():
    @Integral.register
    class Int64:
        """As NumPy has them."""

        def __int__(self):
            return 30

    assert run(0, x, lto(5, Int64()), pluso(Int64(), 1, x)) == (31,)

"""A variable that a rule holds, in an object, a closure or a row, is like one that is written."""

from itertools import permutations

import kanren
import pytest
from kanren import conde, eq, lall, membero, var, vars
from kanren.constraints import ConstrainedState, ConstraintStore, isinstanceo
from unification import isvar, reify

from zurg_logic import (
    Facts,
    InputError,
    betweeno,
    counto,
    diffo,
    findallo,
    labelo,
    leo,
    lto,
    noto,
    onceo,
    pluso,
    relation,
    run,
    tabled,
    timeso,
)

x, y, z = vars(3)


class Board:
    def __init__(self, cell):
        self.cell = cell

    @relation
    def showso(self, n):
        return eq(self.cell, n)


CELLS = {
    "plain": var,
    "named": lambda: var("cell"),
    "with a prefix": lambda: var(prefix="cell"),
    "named like one that is yet to come": lambda: var(f"cell{var().token[:-1]}9"),
}


@pytest.fixture(params=CELLS.values(), ids=CELLS)
def board(request):
    return Board(request.param())


@pytest.mark.parametrize("run", [run, kanren.run], ids=["ours", "kanren's"])
def test_negation_and_tables_in_any_order(board, run):
    choice = membero(board.cell, (1, 2, 3))
    for goal, expected in [
        (noto(board.showso(2)), [1, 3]),
        (noto(noto(board.showso(2))), [2]),
        (tabled(lambda n: board.showso(n))(2), [2]),
        (tabled(lambda n: noto(board.showso(n)))(2), [1, 3]),
        (noto(Facts("holdso", [(board.cell,)])(2)), [1, 3]),
    ]:
        for order in permutations([choice, goal]):
            assert sorted(run(0, board.cell, *order)) == expected


def test_aggregates(board):
    choice = membero(board.cell, (1, 2))
    assert run(0, y, choice, findallo(x, board.showso(x), y)) == ([1], [2])
    assert run(0, board.cell, onceo(board.showso(7))) == (7,)
    some = lall(board.showso(x), labelo(x))
    assert run(0, y, betweeno(1, 4, board.cell), counto(x, some, y)) == (4,)


def test_a_shown_variable_keeps_its_negation_as_a_condition(board):
    ((_, conditions),) = run(0, board.cell, noto(board.showso(2)), conditions=True)
    assert len(conditions) == 1 and conditions[0].startswith("noto(showso(")
    assert run(0, x, noto(board.showso(2))) == ()


def test_a_rules_own_variables_are_not_waited_for():
    @relation
    def eveno(n):
        return lall(membero(half := var(prefix="half"), range(3)), pluso(half, half, n))

    @relation
    def counto_odd(n):
        """It ends only if the negation is decided where it stands."""
        return conde([eq(n, 1)], [noto(eveno(2)), counto_odd(n)])

    assert run(0, x, counto_odd(x), steps=1_000) == (1,)


def test_thousands_of_variables_cost_no_more_than_a_few_starts():
    cells = vars(3_000)
    someo = tabled(lambda n: membero(n, cells))
    fill = eq(cells, list(range(3_000)))
    assert run(0, x, fill, noto(relation(lambda: eq(cells[-1], 0))()), eq(x, 1)) == (1,)
    assert len(run(0, x, fill, someo(x), steps=20_000)) == 3_000


def test_an_answer_comes_once_though_its_table_starts_again():
    @relation
    def slowo(n):
        return conde([eq(n, 0)], [lto(0, n), pluso(less := var(), 1, n), slowo(less)])

    somethingo = tabled(lambda n: conde([eq(n, "early")], [slowo(500), eq(n, y)]))
    assert run(0, x, eq(y, "late"), somethingo(x)) == ("early", "late")


def test_a_bound_that_a_table_holds_ends_its_recursion():
    @tabled
    def upo(n):
        less = var()
        return conde([eq(n, 0)], [upo(less), pluso(less, 1, n), leo(n, y)])

    assert sorted(run(0, (y, x), membero(y, (1, 2)), upo(x))) == [
        *[(1, 0), (1, 1)],
        *[(2, 0), (2, 1), (2, 2)],
    ]


def test_a_table_inside_a_table_sees_the_constraints_that_labelo_needs():
    valueo = tabled(lambda n: labelo(n))
    smallo = tabled(lambda n: lall(betweeno(1, 2, n), valueo(n)))
    assert run(0, x, smallo(x)) == (1, 2)
    assert run(0, x, betweeno(4, 5, x), tabled(lambda n: valueo(n))(x)) == (4, 5)


@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ([betweeno(1, 3, y), noto(eq(y, 2))], [()]),
        ([betweeno(1, 3, y), noto(leo(y, 3))], []),
        ([diffo(y, 1), noto(eq(y, 2))], [()]),
        ([leo(5, y), noto(leo(0, y))], []),
        ([diffo(y, z)], [()]),
        ([lto(y, z), lto(1000, y)], [()]),
    ],
)
def test_a_condition_on_hidden_variables_is_shown_only_if_it_may_fail(goals, expected):
    for order in permutations(goals):
        assert [left for _, left in run(0, 0, *order, conditions=True)] == expected


def test_a_negation_that_no_value_could_meet_fails():
    assert run(0, x, noto(eq(x, x))) == run(0, x, noto(conde([eq(x, 1)], []))) == ()


def test_a_negation_says_when_it_cannot_tell():
    a, b, c = vars(3)
    is_even_and_odd = timeso(2, a, c), timeso(2, b, y), pluso(y, 1, c)
    with pytest.raises(InputError, match="noto cannot tell"):
        run(0, 0, noto(*is_even_and_odd))


def test_once_gives_what_findallo_lists_first_wherever_it_stands():
    @relation
    def slowo(n):
        return conde([eq(n, 0)], [lto(0, n), pluso(less := var(), 1, n), slowo(less)])

    either = conde([slowo(40), eq(x, "slow")], [eq(x, "quick")])
    assert set(run(0, x, membero(y, range(30)), slowo(y), onceo(either))) == {"slow"}


class NeverThree(ConstraintStore):
    def pre_unify_check(self, lvar_map, lvar=None, value=None):
        return not (lvar in self and value == 3)

    def post_unify_check(self, lvar_map, lvar=None, value=None, old_state=None):
        return True


def never_threeo(term):
    def goal(state):
        state = ConstrainedState(state)
        state.constraints[NeverThree] = NeverThree()
        state.constraints[NeverThree].add(term, None)
        yield state

    return goal


@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ([isinstanceo(x, int), isinstanceo(x, str)], (2, 3, "a")),
        ([isinstanceo(x, int), isinstanceo(y, str), eq(x, y)], ()),
        ([never_threeo(x)], (2, 3.5, "a")),
    ],
)
def test_kanrens_stores_mean_what_they_do_under_its_run(goals, expected):
    choice = conde(*([eq(x, value)] for value in (2, 3, 3.5, "a")))
    assert run(0, x, *goals, choice) == kanren.run(0, x, *goals, choice) == expected


@pytest.mark.parametrize("kind", [relation, tabled])
def test_a_negation_leaves_two_tables_with_the_variables_it_holds(kind):
    @kind
    def outero(a):
        innero = kind(lambda b: noto(relation(lambda _: eq(a, 1))(b)))
        return innero(a)

    y = var()
    assert run(0, y, outero(y), membero(y, (0, 1, 2))) == (0, 2)


@pytest.mark.parametrize(
    "copy", [dict, lambda s: {**s}, lambda s: dict(s.items()), lambda s: s | {}]
)
def test_a_goal_that_copies_its_state_sees_every_binding(copy):
    held = var()

    def is_large(state):
        value = reify(held, copy(state))
        if not isvar(value) and value > 2:
            yield state

    @tabled
    def loopo():
        return conde([loopo()], [is_large])

    for goal in noto(noto(is_large)), onceo(is_large), loopo(), noto(noto(loopo())):
        assert run(0, held, membero(held, (1, 3, 2, 4)), goal) == (3, 4)


def test_a_table_that_reads_many_held_variables_starts_again_only_a_few_times():
    cells = vars(500)

    @relation
    def zeroso(n):
        return lall(eq(cells[n], 0), zeroso(n + 1)) if n < len(cells) else lall()

    allo = tabled(lambda: zeroso(0))
    assert run(0, 1, eq(cells, [0] * 500), allo(), steps=5_000) == (1,)


def test_a_tabled_rule_may_call_itself_on_a_copy_of_its_state():
    linko = Facts("linko", [(1, 2), (2, 3), (3, 1)])

    @tabled
    def patho(start, end):
        via = var()

        def on_copy(state):
            return patho(start, via)({**state, var(): 0})

        return conde([linko(start, end)], [on_copy, linko(via, end)])

    end = var()
    assert sorted(run(0, end, patho(1, end))) == [1, 2, 3]

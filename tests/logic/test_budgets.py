"""A search that passes a limit is cut off, keeps what it found, and never says "no"."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import kanren
import pytest
from kanren import conde, eq, var

from zurg_logic import Budget, CutOff, Paths, betweeno, labelo, pluso, run, tabled
from zurg_logic.logic.search import budget

x = var()
very_many = kanren.lall(betweeno(0, 10_000, x), labelo(x))
to_99 = kanren.lall(betweeno(0, 99, x), labelo(x))


@tabled
def naturalo(n):
    before = var()
    return conde([eq(n, 0)], [naturalo(before), pluso(before, 1, n)])


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at the clock takes a hundredth of a second."""
    monkeypatch.setattr(budget, "monotonic", count(0, 0.01).__next__)


def test_a_cut_off_run_keeps_the_answers_so_far():
    with pytest.raises(CutOff, match="1,000 ticks") as cut:
        run(0, x, very_many, steps=1_000)
    assert cut.value.found[:3] == (0, 1, 2)
    assert cut.value.found == run(len(cut.value.found), x, very_many)


def test_a_run_that_fits_its_budget_is_whole():
    assert run(0, x, to_99, steps=10_000, timeout=600) == tuple(range(100))
    assert run(2, x, very_many, steps=10_000) == (0, 1)


def test_being_cut_off_before_any_answer_is_not_no_answer():
    with pytest.raises(CutOff) as cut:
        run(0, x, naturalo(x), eq(x, -1), steps=1_000)
    assert cut.value.found == ()


def test_a_timeout_keeps_the_answers_so_far(slow_clock):
    with pytest.raises(CutOff, match="timeout of 5 s") as cut:
        run(0, x, naturalo(x), timeout=5, steps=10_000)
    assert cut.value.found[:3] == (0, 1, 2)


def test_stock_goals_count_as_steps():
    with pytest.raises(CutOff, match="ticks"):
        run(0, x, kanren.membero(x, tuple(range(100))), steps=20)


def test_a_budget_holds_under_kanrens_run():
    with pytest.raises(CutOff), Budget(steps=50):
        kanren.run(0, x, to_99)


def test_runs_share_an_enclosing_budget():
    with pytest.raises(CutOff, match="5,000 ticks"), Budget(steps=5_000):
        for _ in range(100):
            run(0, x, to_99, steps=4_000)


def test_an_enclosing_budget_holds_for_a_lazy_run_made_before_it():
    lazy = run(None, x, to_99)
    with pytest.raises(CutOff), Budget(steps=50):
        list(lazy)


def test_an_enclosing_budget_holds_for_a_budget_made_before_it():
    generous = Budget(steps=10**6)
    with pytest.raises(CutOff), Budget(steps=50), generous:
        run(0, x, to_99)


def test_a_lazy_run_does_not_charge_for_work_between_its_answers():
    lazy = run(None, x, naturalo(x), steps=100)
    assert (next(lazy), len(run(0, x, to_99)), next(lazy)) == (0, 100, 1)
    with pytest.raises(CutOff):
        list(lazy)


def test_a_spent_budget_ends_with_its_block():
    with pytest.raises(CutOff), Budget(steps=1):
        run(0, x, to_99)
    assert len(run(0, x, to_99)) == 100


def test_a_budget_does_not_reach_a_thread_that_is_already_running():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with Budget(steps=1):
            assert len(pool.submit(run, 0, x, to_99).result()) == 100


def test_the_cap_on_a_table_says_how_to_raise_it():
    with pytest.raises(CutOff, match="past 50 entries.*max_table") as cut, Budget(max_table=50):
        run(0, x, naturalo(x), steps=10_000)
    assert cut.value.found[:3] == (0, 1, 2)


def test_an_inner_budget_may_raise_the_cap():
    with Budget(max_table=50), Budget(max_table=500):
        assert run(100, x, naturalo(x)) == tuple(range(100))


def stairso(at, stride, after):
    return conde([kanren.membero(stride, (1, 2)), pluso(at, stride, after)])


@pytest.mark.parametrize("limit", [{"steps": 100}, {"max_table": 20}], ids=str)
@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        (Paths.count, 1_346_269),  # the 31st Fibonacci number
        (Paths.best, 15),
        (lambda paths: next(paths.plans()).moves, (2,) * 15),
        (lambda paths: paths.tally(1).plans, 1_346_268),
    ],
    ids=["count", "best", "plans", "tally"],
)
def test_paths_give_nothing_from_a_partial_table_and_can_be_asked_again(limit, ask, expected):
    climbs = Paths(stairso, 0, lambda at: eq(at, 30), limit=30)
    with pytest.raises(CutOff), Budget(**limit):
        ask(climbs)
    with Budget(steps=100_000):
        assert ask(climbs) == expected


def test_progress_is_reported_only_after_a_second(slow_clock, compiling):
    compiling("never")
    reports = []
    with Budget(progress=reports.append):
        run(1, x, naturalo(x))
        assert reports == []
        run(100, x, naturalo(x))
    assert len(reports) > 1 and reports == sorted(set(reports))

"""Queries as text: their answers, the conditions on them, and why there are none."""

from fractions import Fraction
from itertools import combinations, islice

import brute_force as brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zurg_logic import ZURG, Budget, InputError, Puzzle, conflict, query, timeo


def rows(goals, show=None, puzzle=ZURG, **options):
    return [tuple(a.values.values()) for a in query(puzzle, goals, show, **options)]


@pytest.mark.parametrize(
    ("goals", "show", "expected"),
    [
        ("escapeo(plan, total), returnso(plan, who)", ["who"], [("Buzz",), ("Woody",)]),
        ("escapeo([first, back(Woody), *rest], total)", ["total"], [(60,)]),
        ("escapeo(_plan, total), moveo(_plan, n, back(woody))", None, [(60, 2), (60, 4)]),
        ("escapeo(_, _)", None, [()]),
        ("escapeo(_, 59)", None, []),
        ("timeo(toy, t), lto(20, t)", ["t", "toy"], [(25, "Hamm")]),
        ("conde([timeo(Rex, t)], [eq(t, 20)], [eq(t, 1)])", None, [(1,), (20,)]),
        ("pluso(x, y, 2), leo(0, x), leo(0, y)", None, [(0, 2), (1, 1), (2, 0)]),
        ("betweeno(1, 4, x), diffo(x, 3)", None, [(1,), (2,), (4,)]),
        ("betweeno(1, 3, x), pluso(x, x, y)", ["y"], [(2,), (4,), (6,)]),
        ("betweeno(1, 3, x), pluso(x, x, 5)", [], []),
        ("betweeno(1, 2, x), pluso(x, 0.5, y)", ["y"], [(Fraction(3, 2),), (Fraction(5, 2),)]),
        ("pluso(0.1, 0.2, x), leo(x, 0.3)", None, [(Fraction(3, 10),)]),
    ],
)
def test_distinct_labelled_answers(goals, show, expected):
    assert sorted(rows(goals, show)) == expected


@pytest.mark.parametrize(
    ("goals", "pending"),
    [
        ("leo(x, 5)", ("leo(x, 5)",)),
        ("diffo(x, Rex)", ("diffo(x, Rex)",)),
        ("pluso(x, y, z)", ("pluso(x, y, z)",)),
        ("returnso(plan, Rex)", ("returnso(plan, Rex)",)),
        ("togethero(plan, Rex, Hamm)", ("togethero(plan, Rex, Hamm)",)),
        ("moveo(plan, 2, back(Rex))", ("moveo(plan, 2, back(Rex))",)),
        ("leo(x, 5), eq(x, 3)", ()),
        ("moveo(plan, 2, back(Buzz)), escapeo(plan, _)", ()),
    ],
)
def test_a_goal_that_still_waits_is_the_answers_condition(goals, pending):
    assert [answer.pending for answer in query(ZURG, goals)] == [pending]


def test_a_yes_or_no_query_ends_at_the_first_yes():
    with Budget(steps=20_000):
        assert rows("escapeo(_, _)", puzzle=Puzzle(range(1, 9), limit=None)) == [()]


def test_answers_come_one_at_a_time():
    with Budget(steps=100_000):
        answers = query(Puzzle(range(1, 9), limit=None), "escapeo(plan, total)")
        assert [answer.values["total"] for answer in islice(answers, 2)] == [35, 35]


@pytest.mark.parametrize(
    ("member", "builder"),
    [
        ("membero(back(who), plan)", "escapeo(plan, _)"),
        ("membero(who, toys)", "stepo(state(left, toys), forward(Rex, Hamm), state(right, []))"),
    ],
)
def test_membero_may_come_before_its_list(member, builder):
    after = rows(f"{builder}, {member}", ["who"])
    assert len(after) == 2
    with Budget(steps=5000):
        assert sorted(rows(f"{member}, {builder}", ["who"])) == sorted(after)


def test_a_users_relation_is_given_the_puzzle():
    def slowo(puzzle, toy):
        return timeo(puzzle, toy, 25)

    assert rows("slowo(who)", relations={"slowo": slowo}) == [("Hamm",)]


def test_showing_an_unknown_variable_suggests_the_nearest():
    with pytest.raises(InputError, match="did you mean total"):
        query(ZURG, "escapeo(plan, total)", show=["totl"])


def conditions(puzzle):
    """Goals about `plan` and `total`, each with its meaning for one of the oracle's plans."""
    plans, meanings = brute.plans(puzzle), {}
    for toy in puzzle.toys:
        meanings[f"returnso(plan, {toy})"] = lambda p, x=toy: any(x in g for _, g in p[1::2])
        meanings[f"moveo(plan, 2, back({toy}))"] = lambda p, x=toy: ("back", {x}) in p[1:2]
    for a, b in combinations(puzzle.toys, 2):
        meanings[f"togethero(plan, {a}, {b})"] = lambda p, x={a, b}: any(x <= g for _, g in p)
    for time in sorted(set(plans.values())):
        meanings[f"lto(total, {time})"] = lambda p, x=time: plans[p] < x
    return meanings


@settings(max_examples=25)
@given(brute.puzzles(most_toys=4, most_plans=40, times=[brute.WHOLE]), st.data())
def test_a_conflict_is_a_smallest_set_of_goals_that_fails(puzzle, data):
    meanings, escape = conditions(puzzle), "escapeo(plan, total)"
    chosen = data.draw(st.lists(st.sampled_from(list(meanings)), max_size=4, unique=True))
    goals = data.draw(st.permutations([escape, *chosen]))

    def fails(some):
        if escape not in some:  # any list will do, unless it must have two second moves
            return sum(goal.startswith("moveo") for goal in some) > 1
        tests = [meanings[goal] for goal in some if goal != escape]
        return not any(all(test(plan) for test in tests) for plan in brute.plans(puzzle))

    found = conflict(puzzle, ", ".join(goals))
    assert (found is not None) == fails(goals) == (not rows(", ".join(goals), [], puzzle))
    if found:
        assert found.smallest and fails(found.goals)
        assert not any(map(fails, combinations(goals, len(found.goals) - 1)))


@pytest.mark.parametrize(
    ("goals", "smallest"),
    [
        ("leo(x, y), leo(y, z), lto(z, x), eq(a, 1), eq(a, 2)", ("eq(a, 1)", "eq(a, 2)")),
        ("eq(a, 1), eq(a, 2), leo(x, y), leo(y, z), lto(z, x)", ("eq(a, 1)", "eq(a, 2)")),
        ("escapeo(p, t), leo(t, 70), returnso(p, Rex)", ("escapeo(p, t)", "returnso(p, Rex)")),
        ("betweeno(1, 3, x), labelo(x), eq(x, 5)", ("betweeno(1, 3, x)", "eq(x, 5)")),
        (
            "escapeo(p, _), moveo(p, 2, back(Buzz)), moveo(p, 2, back(Woody))",
            ("moveo(p, 2, back(Buzz))", "moveo(p, 2, back(Woody))"),
        ),
    ],
)
def test_conflicts(goals, smallest):
    assert conflict(ZURG, goals).goals == smallest


@pytest.mark.parametrize(
    ("goals", "limit", "blamed"),
    [
        ("escapeo(plan, _), returnso(plan, Rex)", 60, 60),
        ("escapeo(plan, _), not returnso(plan, Woody)", "best", 60),
        ("escapeo(_, _)", 59, 59),
        ("escapeo(_, t), lto(t, 50)", 60, None),
        ("escapeo(_, t), lto(t, 50)", None, None),
        ("escapeo(_, _), timeo(Rex, 1)", 60, None),
    ],
)
def test_a_conflict_has_the_limit_if_that_is_a_cause(goals, limit, blamed):
    assert conflict(ZURG.replace(limit=limit), goals).limit == blamed

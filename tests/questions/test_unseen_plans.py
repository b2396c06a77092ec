"""A query that ignores the plan tries few plans, and must lose no answer by it."""

from hypothesis import strategies as st
from sweeps import sweep

from zurg_logic import Budget, Puzzle, query

times = st.one_of(st.integers(1, 6), st.sampled_from([1.5, range(1, 4), range(2, 9)]))


@sweep(
    40,
    st.lists(times, min_size=2, max_size=4),
    st.sampled_from([("classic", 16), ("classic", None), ("free", 8)]),
    st.integers(2, 3),
    st.sampled_from([[], ["back(T1)"], ["forward(T1, T2)"]]),
    st.sampled_from([["a", "b"], ["a", "total"], ["total"]]),
)
def test_the_answers_are_those_of_all_plans(toys, rules, capacity, forbid, show):
    puzzle = Puzzle(toys, rules[1], capacity, rules[0], forbid)
    goals = "escapeo(plan, total), timeo(T1, a), timeo(T2, b)"

    def answers(goals):
        return sorted(tuple(answer.values.values()) for answer in query(puzzle, goals, show))

    assert answers(goals) == answers(f"{goals}, eq(plan, _), eq(total, _)")


def test_an_unknown_time_among_eight_toys():
    puzzle = Puzzle([7, 11, 14, 15, 19, 44, 57, range(1, 999)], limit=230)
    with Budget(steps=200_000):
        found = [answer.values["t"] for answer in query(puzzle, "escapeo(_, _), timeo(T8, t)")]
    assert sorted(found) == list(range(1, 75))  # 67 gives a best time of 223

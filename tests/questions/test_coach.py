"""The coach, against a list of all the plans."""

import random
from math import inf

import brute_force as brute
import pytest
from hypothesis import strategies as st
from kanren import eq, lall, membero
from sweeps import sweep

from zurg_logic import ZURG, Budget, CutOff, Facts, Paths, Puzzle, check, pluso

ESCORT = "forward(Buzz, Woody), back(Buzz), forward(Buzz, Rex), back(Buzz), forward(Buzz, Hamm)"


def beginning(plans, moves):
    return sum(plan[: len(moves)] == tuple(moves) for plan in plans)


def first_loss(plans, moves):
    return next((n for n in range(len(moves) + 1) if not beginning(plans, moves[:n])), None)


@sweep(120, brute.puzzles(most_toys=4, most_plans=120, detours=True), st.data())
def test_random_games_on_the_bridge(puzzle, data):
    plans, ahead, limit = brute.plans(puzzle), brute.time_to_finish(puzzle), brute.limit(puzzle)
    banks, made, clock = brute.start(puzzle), [], 0
    while len(made) < 6:
        legal = brute.transitions(puzzle)[banks] if limit is None or clock <= limit else []
        expected = {}
        for crossing, after in legal:
            step, best = brute.step(crossing), clock + crossing.cost + ahead[after]
            expected[step] = beginning(plans, [*made, step]), None if best == inf else best
        found = check(puzzle, brute.as_moves(made), coach=True)
        assert {brute.step(way.move): (way.plans, way.best) for way in found.next} == expected
        assert len(found.next) == len(expected)
        assert found.lost_at == first_loss(plans, made)
        if not legal:
            break
        quickest = min(legal, key=lambda each: each[0].cost + ahead[each[1]])
        crossing, banks = data.draw(st.just(quickest) | st.sampled_from(legal))
        made, clock = [*made, brute.step(crossing)], clock + crossing.cost


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_with_cycles_and_dead_ends(seed):
    pick = random.Random(seed)
    costs = {(a, b): pick.randint(1, 3) for a in range(5) for b in range(6) if pick.random() < 0.4}
    limit = pick.randint(2, 8)
    paths = Paths(
        Facts("roado", [(a, (a, b), b) for a, b in costs]),
        0,
        lambda town: eq(town, 5),
        cost=Facts("tollo", list(costs.items())),
        limit=limit,
    )

    def totals(town, left, seen=None):
        """Of the walks to the end, or with `seen` of those that pass no town twice."""
        if town == 5:
            yield 0
        for (a, b), cost in costs.items():
            if a == town and cost <= left and b not in (seen or ()):
                yield from (cost + rest for rest in totals(b, left - cost, seen and seen | {b}))

    town, made, clock, lost_at = 0, [], 0, None
    while True:
        if lost_at is None and (clock > limit or not list(totals(town, limit - clock))):
            lost_at = len(made)
        legal = [road for road in costs if road[0] == town and clock <= limit]
        expected = {}
        for road in legal:
            then, to = clock + costs[road], road[1]
            fitting = [rest for rest in totals(to, limit - then) if then + rest <= limit]
            best = min((then + rest for rest in totals(to, inf, {to})), default=None)
            expected[road] = len(fitting), best
        found = check(paths, made, coach=True)
        assert {way.move: (way.plans, way.best) for way in found.next} == expected
        assert found.lost_at == lost_at
        if not legal:
            break
        road = pick.choice(legal)
        town, made, clock = road[1], [*made, road], clock + costs[road]


def test_with_no_limit_only_a_cycle_on_the_way_to_the_end_makes_the_plans_endless():
    roads = ["ab", "bb", "bz", "ac", "cz", "cd", "dd", "ad"]
    roado = Facts("roado", [(road[0], road, road[1]) for road in roads])
    paths = Paths(roado, "a", lambda town: eq(town, "z"), limit=None)
    found = check(paths, [], coach=True).next
    assert [(way.move, way.plans, way.best) for way in found] == [
        ("ab", inf, 2),
        ("ac", 1, 2),
        ("ad", 0, None),
    ]
    assert check(paths, ["ac", "cd", "dd"], coach=True).lost_at == 2


def test_endless_plans_in_json_and_text(zurg):
    line = "check [] --coach --moves free --limit none"
    assert zurg(line, "--json").json["next"][0]["plans"] == "inf"
    assert "infinitely many" in zurg(line).out


def test_the_escort_is_lost_at_move_three(zurg):
    assert check(ZURG, ESCORT, coach=True).lost_at == 3
    ran = zurg("check --coach", ESCORT)
    assert ran.code == 1
    assert "It was lost at move 3: after that, no plan within 60 minutes was left." in ran.out


def test_first_moves_in_json(zurg):
    found = zurg("check [] --coach --limit 65 --json").json
    assert found["lost_at"] is None
    assert found["next"][0] == {
        "move": {"direction": "forward", "toys": ["Buzz", "Woody"], "time": 10},
        "plans": 4,
        "best": 60,
    }
    assert [way["plans"] for way in found["next"]] == [4, 2, 2, 0, 0, 0]
    assert not {"next", "lost_at", "arrival"} & zurg("check [] --json").json.keys()


def test_an_illegal_move_is_not_made():
    found = check(ZURG, "forward(Buzz, Woody), back(Rex), back(Buzz)", coach=True)
    assert (found.move, found.lost_at) == (2, None)
    assert found.next == check(ZURG, "forward(Buzz, Woody)", coach=True).next != ()


def test_of_many_moves_the_quickest_are_shown(zurg):
    lines = zurg("check [] --coach --toys 9,8,7,6,2,1").out.splitlines()
    assert lines[3].startswith("forward(T5, T6)")
    assert lines[-1] == "... and 3 other moves, none of them quicker."


def test_a_cut_off_keeps_the_verdict_and_claims_no_loss():
    def stepo(before, move, after):
        return lall(membero(move, [1, 2]), pluso(before, move, after))

    endless = Paths(stepo, 0, lambda n: eq(n, -1), limit=None)
    with Budget(steps=2_000), pytest.raises(CutOff) as cut:
        check(endless, [1], coach=True)
    (found,) = cut.value.found
    assert found.total == 1 and not hasattr(found, "lost_at")


def test_a_cut_off_keeps_the_moves_so_far():
    with Budget(max_table=300), pytest.raises(CutOff) as cut:
        check(Puzzle(range(1, 8)), [], coach=True)
    (found,) = cut.value.found
    assert found.lost_at is None and 0 < len(found.next) < 21


@pytest.mark.parametrize(
    ("limit", "remark"), [(60, "lost at move 3, forward(Buzz, Rex)"), (59, "")]
)
def test_why_names_the_move_that_lost_a_whole_plan(zurg, limit, remark):
    ran = zurg(f"why --limit {limit}", f"escapeo([{ESCORT}], total)")
    assert "takes 65 minutes or more" in ran.out
    assert ran.out.strip().partition(". It was ")[2] == remark

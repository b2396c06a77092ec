"""Each number that `why` gives about plans, against the oracle's plans."""

import re
from fractions import Fraction
from math import inf

import brute_force as brute
import pytest
from cons import cons
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import conde, eq, lall, var, vars
from sweeps import sweep

from zurg_logic import ZURG, Puzzle, escapeo, relation, returnso, why
from zurg_logic.logic.core import terms
from zurg_logic.logic.printer import Printer
from zurg_logic.logic.trace import abridging
from zurg_logic.questions.query import read_query
from zurg_logic.questions.why import why_of_query


def returns(plan, who):
    return any(way == "back" and who in toys for way, toys in plan)


ABOUT_PLAN = {
    "returnso(p, Cy)": lambda plan: returns(plan, "Cy"),
    "not returnso(p, Ann)": lambda plan: not returns(plan, "Ann"),
    "eq(who, Bob), returnso(p, who)": lambda plan: returns(plan, "Bob"),
    "togethero(p, Bob, Cy)": lambda plan: any(toys >= {"Bob", "Cy"} for _, toys in plan),
    "moveo(p, 1, forward(Cy, *_))": lambda plan: "Cy" in plan[0][1],
    "eq(p, [_, back(Bob), *_])": lambda plan: plan[1:2] == (("back", {"Bob"}),),
}
TIMES = st.lists(st.integers(1, 12), min_size=3, max_size=4)


def explained(puzzle, goals):
    return why_of_query(read_query(puzzle, ", ".join(goals)))


def check(result, totals, limit):
    """`totals` are those of all the plans that meet the goals, whatever the limit."""
    least = min(totals, default=inf)
    assert result.holds == (least <= limit)
    said = re.findall(r"takes (\S+) minutes? or more, against a limit of (\S+)", result.text())
    expected = [(least, limit)] if limit < least < inf else []
    assert [tuple(map(Fraction, pair)) for pair in said] == expected
    assert "whatever the limit" not in result.text() or least == inf


@sweep(80, TIMES, st.lists(st.sampled_from(list(ABOUT_PLAN)), max_size=2, unique=True), st.data())
def test_the_least_total_takes_in_the_other_goals(times, texts, data):
    puzzle = Puzzle(dict(zip(brute.NAMES, times, strict=False)), limit=None)
    every = brute.plans(puzzle)
    limit = brute.best(puzzle) + data.draw(st.integers(-1, 4))
    totals = [t for plan, t in every.items() if all(ABOUT_PLAN[text](plan) for text in texts)]
    floor = data.draw(st.sampled_from([0, 0, *sorted(set(totals))[:-1]]))
    goals = [*texts, "escapeo(p, t)"]
    if floor:
        goals.append(f"lto({floor}, t)")
    result = explained(puzzle.replace(limit=limit), data.draw(st.permutations(goals)))
    check(result, [total for total in totals if total > floor], limit)


@settings(max_examples=25)
@given(TIMES, st.integers(1, 12), st.sampled_from(list(ABOUT_PLAN)), st.data())
def test_and_what_is_known_of_an_unknown_time(times, low, text, data):
    known = Puzzle(dict(zip(brute.NAMES, times, strict=False)), limit=None)
    high = low + data.draw(st.integers(0, 2))
    cases = [brute.with_times(known, Cy=time) for time in range(low, high + 1)]
    totals = [t for c in cases for plan, t in brute.plans(c).items() if ABOUT_PLAN[text](plan)]
    limit = brute.best(cases[0]) - 1
    goals = [text, "escapeo(p, t)", "timeo(Cy, m)", f"betweeno({low}, {high}, m)"]
    unknown = brute.with_times(known, Cy=var()).replace(limit=limit)
    check(explained(unknown, data.draw(st.permutations(goals))), totals, limit)


def test_inside_a_rule_the_goals_that_wait_are_taken_in():
    rex_returnso = relation(lambda p: lall(returnso(ZURG, p, "Rex"), escapeo(ZURG, p, var())))
    assert "80 minutes or more" in why(conde([rex_returnso(var())], [eq(1, 2)])).text()


def test_a_proof_reads_as_an_argument(zurg):
    lines = zurg("why", "escapeo(p, t), returnso(p, Woody)").out.splitlines()
    assert lines[2].startswith("| move 1: forward(Buzz, Woody) takes 10")
    assert "10 + 5 + 25 + 10 + 10 = 60, within the limit of 60" in lines[7]
    assert (len(lines), lines[-1]) == (10, "| move 4 is back(Woody)")
    assert "eq('forward', 'forward')" in zurg("why --depth 9", "escapeo(p, t)").out


@relation
def appendo(front, back, whole):
    head, tail, rest = vars(3)
    return conde(
        [eq(front, []), eq(back, whole)],
        [eq(front, cons(head, tail)), eq(whole, cons(head, rest)), appendo(tail, back, rest)],
    )


@pytest.mark.slow
@pytest.mark.parametrize("holds", [True, False])
def test_the_terms_of_a_long_recursion_are_not_copied_whole(holds, monkeypatch):
    """The parts that are visited stand for the time."""

    def parts_seen(length):
        seen = []

        def counting(term, bindings):
            found = parts(term, bindings)
            seen.append(len(found))
            return found

        for module in terms, abridging:
            monkeypatch.setattr(module, "parts", counting)
        items = list(range(length))
        result = why(appendo(items, [0], var() if holds else [*items, 1]))
        assert result.holds == holds
        assert not holds or Printer()(items) in result.proof.goal
        return sum(seen)

    parts = terms.parts
    assert parts_seen(1200) < 5 * parts_seen(300)


def test_an_escapeo_inside_a_rule_takes_in_the_goals_after_it():
    plano = relation(lambda p: escapeo(ZURG, p, var()))
    rexo = relation(lambda p: lall(plano(p), returnso(ZURG, p, "Rex")))
    assert "80 minutes or more" in why(rexo(var())).text()


@pytest.mark.slow
def test_each_branch_has_its_own_reason(zurg):
    branches = ", ".join(f"[timeo(Hamm, {time}), escapeo(p, t)]" for time in (40, 30))
    first, second = zurg("why --set 'Hamm=?'", f"conde({branches})").out.splitlines()[1:]
    assert "Hamm at 40: any such plan takes 75" in first
    assert "Hamm at 30: any such plan takes 65" in second


def test_the_rules_are_not_blamed_for_a_time_that_is_not_whole():
    time = var()
    puzzle = brute.with_times(ZURG, Hamm=time)
    assert "rules allow" not in why(eq(time, 25.5), escapeo(puzzle, var(), var())).text()

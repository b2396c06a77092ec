"""A designer's questions: prices, any times, conditions on repairs, and ranges of settings."""

from pathlib import Path

import pytest

from zurg_logic import ZURG, cases, count, slack, who_returns, why_not

HANOI = Path(__file__).parents[2] / "examples/hanoi.py"
REX_RETURNS = "returnso(plan, Rex)"


def test_evidence_leads_with_the_reason_and_has_no_plan_twice(zurg):
    lines = zurg("who-returns --limit 65 --evidence").out.splitlines()
    assert "without it the best is 75, which is 10 over" in lines[2]
    plans = [line.partition(": ")[2] for line in lines if "forward(" in line]
    assert len(plans) == len(set(plans)) == 5


def test_otherwise_in_json(zurg):
    rows = zurg("who-returns --evidence --json").json["answers"]
    assert [row["otherwise"]["total"] for row in rows] == [75, 65, 80, 90]
    assert zurg("ask --evidence --json 'back(Rex, Hamm)'").json["answers"][0]["otherwise"] is None
    assert "otherwise" not in zurg("who-returns --json").json["answers"][0]


def test_the_verdicts_stand_if_the_price_is_cut_off(zurg):
    line = "who-returns --evidence --toys 1,2,40,50,60,70,80,90,100,110 --max-table 3000"
    ran = zurg(line)
    assert ran.code == 0 and "T1 and T2 must" in ran.out and "its price is not known" in ran.out
    row = zurg(line, "--json").json["answers"][-1]
    assert row["otherwise_known"] is False and "otherwise" not in row


def test_a_notebook_shows_the_price():
    assert "with it the best is 80" in who_returns(evidence=True)._repr_html_()


def test_any_times(zurg):
    found = zurg("who-returns --any-times --json").json
    assert found["order"] == ["Buzz", "Woody", "Rex", "Hamm"]
    assert [(t["count"], t["answers"][1]["plans"]) for t in found["totals"]] == [(6, 0), (2, 2)]
    out = zurg("ask --any-times --toys 1,2,3,4,5,6 'forward(T1, T2)'").out
    assert "It depends" not in out and "whatever the times" in out
    out = zurg("ask --any-times --toys 1,2,3,4,5,6,7,8 'forward(T5, T6)'").out
    assert "total 4" in out or " if " in out


def test_repairs_and_slack_under_a_condition():
    repairs = why_not(where=REX_RETURNS).repairs
    assert [(r.kind, r.toy, r.value) for r in repairs] == [("limit", None, 80), ("time", "Rex", 10)]
    assert [row.max for row in slack(ZURG.replace(limit=90), where=REX_RETURNS).toys] == [
        15,
        25,
        25,
        35,
    ]
    never = why_not(ZURG.replace(limit=None), where="moveo(plan, _, back(Rex, Hamm))")
    assert "no plan of any length passes the filter" in never.reason
    assert [repair.kind for repair in never.repairs] == ["moves"]


@pytest.mark.parametrize(
    "where",
    [
        "not returnso(plan, Buzz)",
        "moveo(plan, 2, back(Rex))",
        "leo(24, total)",
        "timeo(_who, 3), returnso(plan, _who)",
    ],
)
def test_slack_under_a_condition_is_the_greatest_time_that_works(where):
    puzzle = ZURG.replace(toys={"Buzz": 1, "Woody": 3, "Rex": 3, "Hamm": 6}, limit=24)
    for row in slack(puzzle, where=where).toys:
        slower = ((t, puzzle.replace(toys={**puzzle.toys, row.toy: t})) for t in range(24, 0, -1))
        assert row.max == next((t for t, case in slower if count(case, where=where)), None)


def test_ranges_of_limits_and_capacities(zurg):
    found = zurg("count --limit 55..70 --json").json["cases"]
    assert [(c["limit"], c["count"]) for c in found[::5]] == [(55, 0), (60, 2), (65, 8), (70, 20)]
    found = zurg("who-returns --capacity 2..4 --limit best --json").json["cases"]
    assert [(c["capacity"], c["limit"]) for c in found] == [(2, 60), (3, 40), (4, 25)]
    assert (
        zurg(f"count --rules '{HANOI}' --limit 6..7").out == "limit=6: 0 plans\nlimit=7: 1 plan\n"
    )
    assert [count(case) for _, case in cases(ZURG, limit=range(59, 61))] == [0, 2]
    out = zurg("repl", stdin=b":limit 59..60\n:set Rex=21\n:count\n:limit 65\n:count").out
    assert "limit=59: 0 plans\nlimit=60: 2 plans" in out and "2 plans within 65" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --limit 55..70", "needs one limit"),
        ("query --capacity 2..3 'escapeo(p, t)'", "needs one capacity"),
        ("count --limit 70..55", "is empty"),
        ("count --limit 1..999999999999", "more cases than"),
        ("count --limit 1.5..3", "two whole numbers"),
        ("count --capacity 0..2", "capacity"),
        (f"count --rules '{HANOI}' --capacity 2..3", "about toys"),
    ],
)
def test_bad_ranges(zurg, line, cause):
    ran = zurg(line)
    assert ran.code == 2 and cause in ran.err


@pytest.mark.parametrize("command", ["solve", "count", "who-returns", "ask 'back(_)'"])
def test_no_plan_gives_the_best_time(zurg, command):
    Path("sum.py").write_text(zurg("rules").out.replace("maxo", "pluso"))
    assert "within 60 minutes. The best takes 80." in zurg(f"{command} --rules sum.py").out
    assert "The best takes 80." in zurg(command, "--where", REX_RETURNS).out
    assert "No limit is enough." in zurg(f"{command} --capacity 1").out


def test_a_slower_toy_is_a_repair_where_it_is_the_nearest():
    repairs = why_not(ZURG.replace(limit=62), where="eq(total, 62)").repairs
    assert "Hamm at 27, slower by 2" in [repair.description for repair in repairs]


def test_slack_keeps_its_table_when_only_a_change_meets_the_condition(zurg):
    assert "Hamm     25        9" in zurg("slack --where 'lto(total, 50)'").out


def test_the_prompt_refuses_a_query_over_a_range(zurg):
    assert "needs one limit" in zurg("repl", stdin=b":limit 55..70\nescapeo(p, t)").err


def test_times_are_tried_for_a_condition_on_the_total_with_no_limit(zurg):
    assert "Buzz at 4" in zurg("why-not --limit none --where 'eq(total, 63)'").out


@pytest.mark.slow
def test_why_not_says_when_it_samples(zurg):
    line = "why-not --toys 50,100,250 --limit 700 --where 'eq(total, 403)'"
    assert "Not every time was tried" in zurg(line).out
    assert "sampled" not in zurg("why-not --limit 59 --json").json

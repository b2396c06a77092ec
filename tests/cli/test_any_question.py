"""--where, --by, --from, --avoid, ranges and formula, as commands, as JSON and at the prompt."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
RIVER = f"--rules '{EXAMPLES / 'wolf_goat_cabbage.py'}'"
HANOI = f"--rules '{EXAMPLES / 'hanoi.py'}'"


def test_groups_as_json(zurg):
    groups = [{"bindings": {"total": 60}, "count": 2}, {"bindings": {"total": 65}, "count": 6}]
    ran = zurg("count --limit 65 --by total --json")
    assert ran.json == {"status": "ok", "limit": 65, "count": 8, "groups": groups}


def test_best_is_among_the_chosen_plans_and_conditions_add_up(zurg):
    ran = zurg("count --limit best --json --where 'not returnso(plan, Woody) # why not'")
    assert ran.json == {"status": "ok", "limit": 65, "count": 6}
    both = "--where 'returnso(plan, Woody) # a' --where 'not returnso(plan, Woody)'"
    assert zurg(f"solve --limit best --json {both}").json["status"] == "none"


def test_cases_as_json(zurg):
    cases = zurg("count --set Hamm=25..26 --json").json["cases"]
    same = {"capacity": 2, "limit": 60}
    assert cases == [{"times": {"Hamm": 25 + n}, **same, "count": 2 - 2 * n} for n in (0, 1)]
    (case,) = zurg("who-returns --set Hamm=30..30 --limit best --json").json["cases"]
    assert (case["limit"], [row["plans"] for row in case["answers"]]) == (65, [2, 2, 0, 0])
    assert zurg("count --set Hamm=26..27").code == 1


def test_the_formula_as_json(zurg):
    found = zurg("formula --toys Z=9,Y=1,X=4,W=2 --json").json
    assert found["order"] == ["Y", "W", "X", "Z"]
    totals = [(total["weights"], total["plan"]["total"]) for total in found["totals"]]
    assert totals == [([2, 1, 1, 1], 17), ([1, 3, 0, 1], 16)]


def test_start_and_avoid_in_a_file(zurg):
    Path("p.toml").write_text(
        'start = "state(right, [Woody, Hamm])"\navoid = "state(_, [Woody])"\nlimit = "best"\n'
    )
    assert zurg("count --puzzle p.toml --json").json == {"status": "ok", "limit": 45, "count": 1}
    ran = zurg("why-not --puzzle p.toml --avoid 'state(_, [Hamm])' --limit 45 --json")
    assert "avoid" in [repair["kind"] for repair in ran.json["repairs"]]


def test_a_toy_may_be_called_start(zurg):
    Path("p.toml").write_text("[toys]\nStart = 1\navoid = 2\n")
    assert zurg("count --puzzle p.toml --json").json["limit"] == 2


@pytest.mark.parametrize(
    "command", ["solve --svg p.svg", "who-returns", "why-not", "formula", "trace"]
)
def test_starting_at_the_end(zurg, command):
    assert zurg(f"{command} --from 'state(right, [])'").code == 0


def test_all_of_it_with_other_rules(zurg):
    assert zurg(f"count {RIVER} --json --where", "moveo(plan, 3, (_, 'wolf'))").json["count"] == 1
    ran = zurg(f"ask {RIVER} --json", "moveo(plan, _, ('back', who))")
    assert {row["verdict"] for row in ran.json["answers"]} == {"must"}
    ran = zurg(f"count {HANOI} --limit 9 --by total --json")
    assert [group["bindings"]["total"] for group in ran.json["groups"]] == [7, 8, 9]
    assert zurg(f"count {HANOI} --json --from", "('A', 'C', 'C')").json["limit"] == 1
    assert zurg(f"count {HANOI} --json --avoid", "(_, _, 'C')").json["status"] == "none"
    ran = zurg(f"query {HANOI} --min n --show n", "escapeo(p, _), ato(p, n, (_, _, 'C'), _)")
    assert ran.out == "n = 4\n"


def test_a_loaded_relation_as_a_condition(zurg):
    Path("mine.py").write_text(
        "from zurg_logic import lengtho\ndef shorto(p): return lengtho(p, 5)"
    )
    ran = zurg("ask --moves free --limit 70 --load mine.py --json", "shorto(plan)")
    assert (ran.json["answers"][0]["plans"], ran.json["count"]) == (20, 26)


def test_at_the_prompt(zurg):
    lines = [":where not returnso(plan, Woody)", ":count --by total", ":where"]
    lines += [":ask togethero(plan, Rex, Hamm) --evidence", ":max t escapeo(_, t)", ":formula"]
    lines += [":from state(right, [Woody, Hamm])", ":avoid state(_, [Woody])", ":solve -n 1"]
    ran = zurg("repl --limit 65", stdin="\n".join(lines).encode())
    assert (ran.code, ran.err) == (0, "")
    for text in "6 plans within 65", "in 2 of 8", "witness", "t = 65", "lesser of", "across in 45":
        assert text in ran.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count --by k", "unknown variable 'k'"),
        ("count --where 'back(Buzz)'", "this is a term, not a goal"),
        ("count --from 'state(left, [Rex, _])'", "one known state"),
        ("count --from 'state(left, [Rex, Rex])'", "twice"),
        ("count --from 'back(Rex)'", "not one state"),
        ("count --avoid 'state(_, [rexx])'", "did you mean Rex"),
        ("count --avoid 'back(Rex)'", "not one state"),
        ("count --set Hamm=1..99999999999999", "limit of 10,000"),
        ("count --set Hamm=?", "needs known times"),
        ("query 'leo(1, x)' --max x", "known number"),
        ("query 'lengtho(x, n)' --max n --min n", "not both"),
        (f"formula {RIVER}", "takes no rules file"),
        (f"formula --toys {','.join('1' * 15)}", "limit of 14"),
        (f"solve {HANOI} --from 5", "no state with the shape of 5"),
    ],
)
def test_what_is_refused(zurg, line, cause):
    ran = zurg(line)
    assert ran.code == 2 and cause in ran.err and ran.err.count("\n") == 1

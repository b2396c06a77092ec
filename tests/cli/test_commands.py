"""What each command prints, its JSON keys and its exit code."""

import re
from decimal import Decimal
from math import comb, prod
from pathlib import Path

import pytest

import zurg_logic
from zurg_logic import Budget

ESCAPE = "[forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm), back(Woody), forward(Buzz, Woody)]"
FORTY = ",".join(str(n * n) for n in range(1, 41))
QUESTIONS = ["solve", "count", "who-returns", "ask", "query", "check", "slack", "why-not", "trace"]


def test_solve_as_json(zurg):
    ran = zurg("solve --json")
    (plan,) = ran.json["plans"]
    assert (ran.code, ran.json["status"], ran.json["limit"], plan["total"]) == (0, "ok", 60, 60)
    assert plan["moves"][0] == {"direction": "forward", "toys": ["Buzz", "Woody"], "time": 10}


@pytest.mark.parametrize(
    "flags, totals", [("", [60]), ("-n 3", [60, 60, 65]), ("--all", [60] * 2 + [65] * 6)]
)
def test_how_many_plans_are_shown(zurg, flags, totals):
    assert [
        plan["total"] for plan in zurg(f"solve --limit 65 --json {flags}").json["plans"]
    ] == totals


@pytest.mark.parametrize(
    "command, empty",
    [
        ("solve", {"plans": []}),
        ("count", {"count": 0}),
        ("who-returns", {"count": 0, "answers": []}),
        ("ask back(Rex)", {"count": 0, "answers": []}),
        ("query escapeo(p,t)", {"answers": []}),
        ("slack", {"best": 60}),
        ("trace", {"count": 0}),
    ],
)
def test_no_plan_is_exit_1(zurg, command, empty):
    ran = zurg(f"{command} --limit 59 --json")
    assert ran.code == 1 and ran.json.items() >= {"status": "none", "limit": 59, **empty}.items()


@pytest.mark.parametrize("command", QUESTIONS)
def test_best_is_resolved_in_json(zurg, command):
    argument = {"ask": ["back(Rex)"], "query": ["eq(x, 1)"], "check": [ESCAPE]}.get(command, [])
    ran = zurg(f"{command} --limit best --json", *argument)
    assert (ran.code, ran.json["status"], ran.json["limit"], ran.err) == (0, "ok", 60, "")


def test_verdicts_as_json(zurg):
    answer = zurg("who-returns --limit 65 --json").json["answers"][1]
    assert (answer["bindings"], answer["verdict"], answer["plans"]) == ({"who": "Woody"}, "may", 2)
    assert (answer["witness"]["total"], answer["counterexample"]["total"]) == (60, 65)


def test_no_plan_gives_no_verdict(zurg):
    out = zurg("who-returns --limit 59").out
    assert out.startswith("No plan exists within 59 minutes.") and "must" not in out


def test_slack_and_repairs_as_json(zurg):
    assert zurg("slack --json").json["toys"][2] == {"toy": "Rex", "time": 20, "max": 25}
    repair = zurg("why-not --forbid back(Buzz) --capacity 2 --json").json["repairs"][-1]
    assert (repair["kind"], repair["value"], repair["plan"]["total"]) == (
        "forbid",
        "back(Buzz)",
        60,
    )


def test_check_names_the_first_wrong_move(zurg):
    slow = "forward(Buzz,Woody), back(Buzz), forward(Buzz,Rex), back(Buzz), forward(Buzz,Hamm)"
    ran = zurg("check --json", slow)
    assert (ran.code, ran.json["valid"], ran.json["move"], ran.json["total"]) == (1, False, 5, 65)
    assert "runs out at minute 60, and this move would end at 65" in ran.json["reason"]
    assert zurg("check -", stdin=ESCAPE.replace(" back", "\r\nback").encode("utf-8-sig")).code == 0


def test_numbers_are_written_exactly(zurg):
    toys = "0.1,0.1,0.100000000000000000001"
    assert zurg(f"solve --toys {toys} --json").json["limit"] == Decimal("0.300000000000000000001")


def test_a_count_is_exact_however_long(zurg):
    plans = prod(comb(left, 2) for left in range(2, 61)) * prod(range(2, 60))
    assert zurg("count --json --toys", ",".join(["3"] * 60)).json["count"] == plans


@pytest.mark.parametrize(
    "goals, lines",
    [
        ("timeo(Rex, 20)", ["yes"]),
        ("betweeno(1, 5, x), diffo(x, 3)", ["x = 1..2", "x = 4..5"]),
        ("betweeno(1, 3, x), labelo(x)", ["x = 1..3"]),
        ("eq([a, *b], [1, 2])", ["a = 1, b = [2]"]),
        ("returnso(plan, Rex)", ["plan = _ if returnso(plan, Rex)"]),
        ("membero(1, items)", ["items = _ if membero(1, items)"]),
        (
            "lto(1, x), lto(x, 2)",
            ["No answer.", "These goals cannot hold together in whole numbers:"],
        ),
    ],
)
def test_answers_as_text(zurg, goals, lines):
    assert zurg("query", goals).out.splitlines()[:2] == lines


def test_json_lists_each_value_of_a_run(zurg):
    answers = zurg("query --json --set Hamm=? 'escapeo(_, _), timeo(Hamm, t)'").json["answers"]
    assert sorted(answer["t"] for answer in answers) == list(range(1, 26))


def test_terms_as_json(zurg):
    goals = "stepo(s, m, state(right, [Rex, Hamm])), eq(open, [1, *more])"
    assert zurg("query --json -n 1", goals).json["answers"] == [
        {
            "s": {"side": "left", "left": ["Buzz", "Woody", "Rex", "Hamm"]},
            "m": {"direction": "forward", "toys": ["Buzz", "Woody"], "time": 10},
            "open": {"items": [1], "rest": {"var": "more"}},
            "more": {"var": "more"},
        }
    ]


@pytest.mark.parametrize("command", ["count", "who-returns"])
@pytest.mark.parametrize("budget", ["--timeout 0.05", "--max-table 500"])
def test_no_count_or_verdict_comes_from_a_partial_table(zurg, command, budget):
    ran = zurg(f"{command} --toys {FORTY} {budget} --json")
    assert (ran.code, ran.json["status"], ran.json["count"]) == (3, "cut-off", None)
    assert not ran.json.get("answers") and re.search("timeout|--max-table", ran.json["reason"])


def test_a_cut_off_keeps_what_was_found(zurg):
    ran = zurg(f"solve --all --toys {FORTY} --max-table 500 --json")
    assert (ran.code, ran.json["status"], len(ran.json["plans"])) == (3, "cut-off", 1)
    ran = zurg("query 'betweeno(1, 1000000000, x)' --max-table 100")
    assert (ran.code, ran.out) == (3, "x = 1..100\n") and "partial" in ran.err


@pytest.mark.parametrize("command, rows", [("slack", "toys"), ("why-not", "repairs")])
def test_a_cut_off_keeps_the_slack_and_repairs_so_far(zurg, command, rows):
    whole = zurg(f"{command} --limit 59 --json").json
    for steps in range(100, 1000, 10):
        with Budget(steps=steps):
            ran = zurg(f"{command} --limit 59 --json")
        if part := ran.json[rows]:
            break
    assert (ran.code, ran.json["status"], ran.json["best"]) == (3, "cut-off", 60)
    assert 0 < len(part) < len(whole[rows]) and part == whole[rows][: len(part)]


def test_a_loaded_file_prints_outside_the_json(zurg):
    Path("mine.py").write_text(
        "from zurg_logic import timeo\nprint('hello')\n"
        "def slowo(puzzle, toy):\n    return timeo(puzzle, toy, 25)\n"
    )
    ran = zurg("query --load mine.py slowo(who) --json")
    assert (ran.json["answers"], ran.err) == ([{"who": "Hamm"}], "hello\n")


def test_a_trace_is_short_and_says_why_it_prunes(zurg):
    lines = zurg("trace").out.splitlines()
    assert len(lines) <= 72 and len(zurg("trace --limit 100").out.splitlines()) <= 72
    assert any(line.endswith("40 spent + at least 25 = 65, over 60") for line in lines)
    assert any("table hit" in line for line in lines)


def test_a_trace_does_more_work_without_pruning_or_tables(zurg):
    runs = [zurg(f"trace --json {flags}").json for flags in ("", "--no-prune", "--no-table")]
    assert [run["count"] for run in runs] == [2, 2, 2]
    assert runs[1]["work"]["visit"] > runs[0]["work"]["visit"]
    assert runs[2]["work"]["call"] > runs[0]["work"]["call"] and "table" not in runs[2]["work"]


def test_a_trace_of_chosen_relations(zurg):
    lines = zurg("trace --only TIMEO").out.splitlines()[:-1]
    assert lines and all("timeo(" in line for line in lines)


def test_version(zurg):
    assert zurg("--version") == (0, f"zurg-logic {zurg_logic.__version__}\n", "")


@pytest.mark.parametrize("command", ["", *QUESTIONS, "repl"])
def test_the_examples_in_the_help_run(zurg, command, monkeypatch):
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 200)
    for name in "family.py", "data/sales.csv":
        example = Path(__file__).parents[2] / "examples" / name
        Path(example.name).write_bytes(example.read_bytes())
    examples = re.findall(r"^ zurg (.*)", zurg(f"{command} --help").out, re.MULTILINE)
    assert examples and all(zurg(example).code in (0, 1) for example in examples)


def test_loaded_relations_keep_their_own_lists_and_text(zurg):
    Path("dogs.py").write_text(
        "from kanren import eq\nfrom zurg_logic import Facts, relation\n"
        "dogo = Facts('dogo', [('rex', 1), ('Rex', 2)])\n"
        "@relation\ndef pairo(x):\n    return eq(x, [1, 2])\n"
    )
    Path("kennel.py").write_text("from dogs import dogo, pairo\n")
    ran = zurg("query --load kennel.py", "pairo(p), dogo('rex', n), timeo('rex', t)")
    assert ran.out == "p = [1, 2], n = 1, t = 20\n"


def test_an_endless_trace_is_cut_off_and_shows_its_tree(zurg):
    ran = zurg(f"trace --toys {FORTY} --max-table 5000")
    assert ran.code == 3 and ran.out.startswith("escapeo(") and "1,000 events" in ran.err


def test_a_derivation_of_chosen_relations_or_of_no_answer(zurg):
    lines = zurg("trace --derivation 1 --only costo --json").json["derivation"]
    assert lines[:2] == ["costo(forward(Buzz, Woody), 10)", "costo(back(Buzz), 5)"]
    assert zurg("trace --derivation 1 --limit 59").code == 1


@pytest.mark.parametrize(
    "source, advice",
    [
        ("t = Facts('t', [(1, 2)\n(3, 4)])", "missing comma"),
        ("t = Facts('t', ['red'])", "write ('red',)"),
        ("def t(x):\n    a, b = x\n    return a", "take it apart with eq"),
        ("def t(x):\n    return 3", "t must return a goal"),
        ("@relation\ndef t(x):\n    return t()", "line 4: wrong number of arguments: t(x)"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_slip_in_a_loaded_file_gets_fitting_advice(zurg, source, advice):
    Path("slip.py").write_text(f"from zurg_logic import Facts, relation\n{source}\n")
    assert advice in zurg("query --load slip.py t(x)").err

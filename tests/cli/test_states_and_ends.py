"""--to, states, endless plans and complete rows, as the command line and the prompt show them."""

import subprocess
from pathlib import Path
from shutil import which
from xml.etree import ElementTree

import pytest

from zurg_logic import InputError, best_time, load_rules
from zurg_logic.planning import reach

ROADS = r"""
from kanren import eq, membero

print("loading")
ODD = 'say "\\N" &amp; <b>\\'
ROADS = [("a", "z", "z"), ("a", "b", "b"), ("b", "a", "a"), ("b", ODD, ODD), (ODD, "pit", "pit")]

def starto(town): return eq(town, "a")
def endo(town): return eq(town, "z")
def stepo(before, move, after): return membero((before, move, after), ROADS)
"""
ODD = 'say "\\N" &amp; <b>\\'
PLAN = "forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm)"


@pytest.fixture
def roads(zurg):
    Path("roads.py").write_text(ROADS)
    return lambda line, **options: zurg(f"{line} --rules roads.py", **options)


def test_an_endless_count(roads):
    assert "Infinitely many plans with no limit." in roads("count --limit none").out
    assert roads("count --limit none --json").json == {
        "status": "ok",
        "limit": None,
        "count": "inf",
    }
    result = roads("ask x --limit none --json").json
    rows = [(row["verdict"], row["plans"]) for row in result["answers"]]
    assert rows == [("must", "inf"), ("may", "inf"), ("may", "inf"), ("never", 0), ("never", 0)]
    assert result["count"] == "inf" and "others_never" not in result
    assert "is in all of infinitely many plans" in roads("""ask "'z'" --limit none""").out


def test_endless_counts_in_ranges_and_groups(zurg):
    free = "--moves free --limit none --by who --where 'returnso(plan, who)'"
    assert "Rex    infinite" in zurg(f"count {free}").out
    assert "Rex=1..2: infinitely many plans (inf" in zurg(f"count {free} --set Rex=1..2").out


def test_other_values_are_said_to_be_never(roads, monkeypatch):
    monkeypatch.setattr(reach, "_MOST_STEPS", 3)
    assert "x: z must; any other value never (1 plan" in roads("ask x").out
    assert "limit=1..2: z must; any other value never" in roads("ask x --limit 1..2").out
    assert roads("ask x --json").json["others_never"] is True
    assert "No, never" in roads("ask '{x, y}'").out


def test_any_end(zurg, roads):
    assert zurg("solve --to 'state(_, [Buzz])' --json").json["plans"][0]["total"] == 40
    assert zurg("check --to 'state(_, [Buzz])'", PLAN).code == 0
    assert "short of the end" in zurg("check --to 'state(_, [Rex])'", PLAN).out
    assert roads("""solve --to "'pit'" --json""").json["plans"][0]["total"] == 3
    assert "s = 'pit'" in roads("""query 'endo(s)' --to "'pit'" """).out
    Path("mine.toml").write_text('end = "state(_, [Ann])"\n[toys]\nAnn = 1\nBob = 2\nEnd = 3')
    assert zurg("count --puzzle mine.toml").out == "1 plan within 3 minutes.\n"


@pytest.mark.parametrize("end", ["pit", "z", "_", "None"])
def test_an_end_that_would_match_anything_is_refused(roads, end):
    assert roads(f"solve --to {end}").code == 2


def test_a_conflict_names_the_limit(zurg):
    said = zurg("query 'escapeo(plan, _), returnso(plan, Rex)'").out
    assert "cannot hold together within the limit of 60:" in said


def test_the_prompt(zurg):
    typed = b":to state(_, [Buzz])\n:limit best\n:count\n:reset\n:states\n"
    ran = zurg("repl", stdin=typed + b":ask earliero(plan, back(Buzz), back(Woody))")
    assert "to state(_, [Buzz])\n1 plan within 40 minutes." in ran.out
    assert "22 states can be reached, by 48 steps. None is a dead end." in ran.out
    assert "holds in 1 of 2 plans" in ran.out


def test_states(zurg, roads):
    expected = {"status": "ok", "limit": None, "count": 22, "steps": 48, "dead_ends": []}
    assert zurg("states --json --limit 1").json == expected
    assert zurg("states --json --moves free").json["count"] == 26
    assert zurg("states --json --toys 1,1,1,1").json == expected
    first, second = roads("states --json").json["dead_ends"]
    assert (first["state"], first["plan"]["total"], second["state"]) == (ODD, 2, "pit")
    assert "2 are dead ends" in roads("states").out
    assert "and 2 more" in zurg("states --forbid 'back(_)'").out
    assert zurg("states --dot --json").code == 2


def test_no_plan_says_how_many_states_it_saw(roads):
    for command in "solve", "count --limit none", "ask x --limit 1":
        assert "reached: 5 states." in roads(f"{command} --to \"'x'\"").out
    assert "states" not in roads("solve --limit 0").out


@pytest.mark.skipif(not which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_users_text_as_it_is(roads):
    def texts():
        svg = subprocess.check_output(["dot", "-Tsvg"], input=roads("states --dot").out.encode())
        return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]

    assert repr(ODD) in texts()
    Path("roads.py").write_text(ROADS + "def draw(town): return f'{town}\\n\\x1b'")
    assert {ODD, "\\x1b"} <= set(texts())


def test_the_states_of_clauses_that_call_a_file_of_facts(zurg):
    Path("needs.csv").write_text("package,other\napp,lib\napp,old\nlib,libc\n")
    Path("chain.zurg").write_text("starto('app')\nendo('libc')\nstepo(a, b, b) if needs(a, b)\n")
    result = zurg("states --rules chain.zurg --facts needs.csv --json").json
    assert (result["count"], [each["state"] for each in result["dead_ends"]]) == (4, ["old"])


LOCK = Path(__file__).parents[2] / "examples/lock.zurg"


@pytest.mark.parametrize(
    "line",
    [
        "solve --to 'Lock(Waiting, Waiting)'",
        "solve --to Inside",
        "solve --from 'Lock(Waiting, Waiting)'",
        "solve --avoid 'Enter(A)'",
        "solve --forbid 'Enter(A, _)'",
        "ask 'Yield(A, B)'",
        "ask Yield",
        "solve --to '[Idle, Idle, A]'",
        "ask 'earliero(plan, A, Enter(B))'",
        "count --where 'not earliero(plan, Want(A), B)'",
    ],
)
def test_a_pattern_of_no_shape_that_the_rules_have_proves_nothing(zurg, line):
    assert "with the shape of" in zurg(line, "--rules", str(LOCK)).err


def test_a_state_of_another_shape_may_just_be_out_of_reach(zurg):
    Path("r.zurg").write_text("starto(At(0))\nendo(At(1))\nstepo(At(0), Up, At(1))\n")
    assert zurg("solve --rules r.zurg --to 'At(2)'").code == 1
    Path("r.zurg").write_text(Path("r.zurg").read_text() + "stepo(At(5), Up, Crashed)\n")
    assert zurg("solve --rules r.zurg --to Crashed").code == 1


def test_python_takes_the_text_of_a_files_terms():
    lock = load_rules(LOCK)
    assert best_time(lock.replace(end="Lock(Waiting, Waiting, _)")) == 4
    assert best_time(lock.replace(forbid=["Enter(B)"])) is None
    with pytest.raises(InputError, match="shape"):
        lock.replace(end="3")
    with pytest.raises(InputError, match="shape"):
        load_rules(LOCK.with_name("jugs.py")).replace(avoid=[(0, 4, 1)])


def test_an_order_has_a_row_for_equal_values(zurg):
    rows = zurg("ask 'earliero(plan, Want(a), Enter(b))' --json --rules", str(LOCK)).json["answers"]
    assert {"a": "A", "b": "A"} in [row["bindings"] for row in rows]
    assert zurg("ask 'earliero(plan, Buzz, Hamm)'").code == 2

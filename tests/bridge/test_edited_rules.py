"""Edit the rules, and every command follows. The truth is a brute force with the same edit."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import kanren
import pytest

import zurg_logic
from zurg_logic import ZURG, load_rules
from zurg_logic.bridge.standard_rules import SHIPPED, is_standard

SOURCE = SHIPPED.read_text("utf-8")
STEP_END = "partyo(puzzle, way, walkers, staying, left),"
SLOWEST = "combineo(maxo,"
MORE = """
from zurg_logic import lto, pluso

def mino(a, b, least):
    return conde([leo(a, b), eq(a, least)], [lto(b, a), eq(b, least)])
"""


@dataclass
class Edit:
    old: str
    new: str
    limit: int
    times: dict = field(default_factory=lambda: dict(ZURG.toys))
    pace: object = max
    start: tuple = ("left", tuple(ZURG.toys))
    stays: tuple = ()
    going: tuple = (2,)
    returning: tuple = (1,)
    allows: object = lambda way, walkers, left: True

    @property
    def source(self):
        assert SOURCE.count(self.old) == 1
        return SOURCE.replace(self.old, self.new) + MORE

    def plans(self, limit=None, **changed):
        """Each plan within the limit, with its total."""
        times, found = self.times | changed, {}
        todo = [(self.start[0], frozenset(self.start[1]), (), 0)]
        while todo:
            side, left, moves, spent = todo.pop()
            if (side, left) == ("right", set(self.stays)):
                found[moves] = spent
                continue
            here = sorted(left if side == "left" else times.keys() - left)
            way, to = ("forward", "right") if side == "left" else ("back", "left")
            sizes = self.returning if way == "back" else {*self.going, *[1] * (len(left) == 1)}
            for walkers in (frozenset(c) for n in sizes if left for c in combinations(here, n)):
                then = spent + self.pace(times[toy] for toy in walkers)
                if then <= (limit or self.limit) and self.allows(way, walkers, left):
                    todo.append((to, left ^ walkers, (*moves, (way, walkers)), then))
        return found


def banning(toy, **edit):
    ban = f'{STEP_END} diffo(move, Move("back", ["{toy}"])),'
    return Edit(
        STEP_END, ban, allows=lambda way, walkers, _: (way, walkers) != ("back", {toy}), **edit
    )


EDITS = {
    "times add up": Edit(SLOWEST, "combineo(pluso,", 85, pace=sum),
    "the fastest sets the pace": Edit(
        SLOWEST,
        "combineo(mino,",
        30,
        pace=min,
    ),
    "each move takes one more": Edit(
        "walkers, minutes),",
        "walkers, pace := var()), pluso(pace, 1, minutes),",
        70,
        pace=lambda times: max(times) + 1,
    ),
    "three may cross": Edit("puzzle.capacity", "3", 50, going=(2, 3)),
    "one may go alone": Edit("leo(2, n)", "leo(1, n)", 70, going=(1, 2)),
    "two may return": Edit('"back"), eq(n, 1)', '"back"), leo(1, n)', 80, returning=(1, 2)),
    "Hamm stays": Edit('State("right", [])', 'State("right", ["Hamm"])', 60, stays=("Hamm",)),
    "Hamm is across already": Edit(
        'State("left", puzzle.everyone)',
        'State("left", ["Buzz", "Woody", "Rex"])',
        45,
        start=("left", ("Buzz", "Woody", "Rex")),
    ),
    "the flashlight is across": Edit(
        'State("left", puzzle.everyone)',
        'State("right", ["Rex", "Hamm"])',
        55,
        start=("right", ("Rex", "Hamm")),
    ),
    "Buzz may not return": banning("Buzz", limit=80),
    "nor, when tied with Woody": banning("Buzz", limit=70, times={**ZURG.toys, "Woody": 5}),
    "Rex and Hamm are not left alone": Edit(
        STEP_END,
        f'{STEP_END} diffo(staying, ["Rex", "Hamm"]),',
        70,
        allows=lambda way, walkers, left: (
            (left - walkers if way == "forward" else left) != {"Rex", "Hamm"}
        ),
    ),
}


def moves_of(plan):
    return tuple((move["direction"], frozenset(move["toys"])) for move in plan["moves"])


def written(moves):
    return ", ".join(f"{way}({', '.join(walkers)})" for way, walkers in moves)


QUICK = ["times add up", "Hamm stays"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(edit, id=name, marks=() if name in QUICK else pytest.mark.slow)
        for name, edit in EDITS.items()
    ],
)
def test_every_command_follows_the_edit(zurg, edit):
    Path("mine.py").write_text(edit.source)
    toys = ",".join(f"{toy}={time}" for toy, time in edit.times.items())

    def ask(command, *more, limit=edit.limit):
        return zurg(f"{command} --json --rules mine.py --toys {toys} --limit {limit}", *more).json

    plans = edit.plans()
    best = min(plans.values())
    solved = ask("solve --all --svg plan.svg")["plans"]
    assert str(best) in Path("plan.svg").read_text("utf-8")
    assert {moves_of(plan): plan["total"] for plan in solved} == plans
    assert [plan["total"] for plan in solved] == sorted(plans.values())
    assert ask("count")["count"] == ask("trace")["count"] == len(plans)
    assert ask("count", limit="best")["limit"] == best
    assert {row["t"] for row in ask("query", "escapeo(_, t)")["answers"]} == set(plans.values())

    returns = {t: sum(any(w == "back" and t in g for w, g in p) for p in plans) for t in edit.times}
    for rows in ask("who-returns")["answers"], ask("ask", "returnso(plan, who)")["answers"]:
        assert {row["bindings"]["who"]: row["plans"] for row in rows} == returns
    assert (
        ask("count", "--where", "not returnso(plan, Woody)")["count"]
        == len(plans) - returns["Woody"]
    )

    unedited = Edit("", "", 70).plans()
    for moves in [*list(plans)[:3], *unedited]:
        checked = ask("check", written(moves))
        assert checked["valid"] == (moves in plans)
        assert checked["total"] == plans[moves] if checked["valid"] else checked["reason"]

    for row in ask("slack")["toys"]:
        toy, most = row["toy"], row["max"]
        if most == "inf":
            assert edit.plans(**{toy: 10**6})
        else:
            assert edit.plans(**{toy: most})
            assert not any(edit.plans(**{toy: most + more}) for more in (1, 2, 100))

    explained = ask("why-not", limit=best - 1)
    assert (explained["possible"], explained["best"]) == (False, best)
    for repair in explained["repairs"]:
        if repair["kind"] == "time":
            assert moves_of(repair["plan"]) in edit.plans(
                best - 1, **{repair["toy"]: repair["value"]}
            )


def test_check_names_the_goal_that_failed(zurg):
    Path("mine.py").write_text(EDITS["Buzz may not return"].source)
    ran = zurg("check --rules mine.py", "forward(Buzz, Woody), back(Buzz)")
    assert "Move 2 is wrong: diffo(back(Buzz), back(Buzz)) fails in stepo (mine.py, line" in ran.out


def test_the_hints_were_proved_for_these_rules():
    assert is_standard(SHIPPED.read_bytes()), (
        "rules.py has changed, so it now runs without hints. Prove each file of bridge/hints/ "
        "again for the new rules, and then put the new digest in standard_rules.py."
    )


@pytest.mark.parametrize(
    ("change", "plans"),
    [
        (lambda source: EDITS["times add up"].source, 6),
        (lambda source: f"{source}\nfrom zurg_logic import pluso as maxo\n", 6),
        (lambda source: None, len(Edit("", "", 85).plans())),
    ],
    ids=["in the middle", "at the end", "no hints folder"],
)
def test_an_edit_in_place_is_followed_too(tmp_path, change, plans):
    package = shutil.copytree(Path(zurg_logic.__file__).parent, tmp_path / "zurg_logic")
    if edited := change(SOURCE):
        (package / "bridge/rules.py").write_text(edited)
    else:
        shutil.rmtree(package / "bridge/hints")
    command = [sys.executable, "-m", "zurg_logic", "count", "--limit", "85"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert shown == f"{plans} plans within 85 minutes.\n"


def test_a_copy_of_the_rules_runs_under_kanrens_run(zurg):
    Path("mine.py").write_text(zurg("rules").out)
    mine = load_rules("mine.py", ZURG.replace(toys={"A": Fraction(1, 2), "B": 2})).rules
    state, move, after, cost = kanren.vars(4)
    goals = mine.starto(state), mine.stepo(state, move, after), mine.costo(move, cost)
    assert kanren.run(0, cost, *goals, mine.endo(after)) == (2,)


def test_the_rules_fit_a_slide():
    assert len([line for line in SOURCE.splitlines() if line.strip()]) <= 45


@pytest.mark.parametrize(
    "source",
    [
        SOURCE.replace("def endo", "# Mine.\ndef endo").replace("They have", "We have"),
        SOURCE.replace("\n", "\r\n").replace('"left"', "'left'"),
    ],
    ids=["comments and docstrings", "layout"],
)
def test_a_copy_with_the_same_rules_keeps_the_hints(tmp_path, source):
    (tmp_path / "mine.py").write_bytes(source.encode())
    toys = zurg_logic.Puzzle([1, 2, 2, 5, 5, 8], limit=25)
    mine = load_rules(tmp_path / "mine.py", toys)
    assert mine.hints is not None
    assert zurg_logic.who_returns(mine) == zurg_logic.who_returns(toys)
    assert list(zurg_logic.solve(mine)) == list(zurg_logic.solve(toys))
    assert zurg_logic.best_time(mine.replace(toys=range(1, 301))) == 23_395


def test_a_copy_of_format_1_gives_the_same_answers():
    toys = zurg_logic.Puzzle([1, 2, 2, 5], limit=15)
    old = load_rules(Path(__file__).parents[1] / "samples/rules_file_1.py", toys)
    assert zurg_logic.count(old) == zurg_logic.count(toys) > 0
    assert {plan.moves for plan in zurg_logic.solve(old)} == {
        plan.moves for plan in zurg_logic.solve(toys)
    }


def test_an_edited_copy_of_format_1_is_followed(zurg):
    old = (Path(__file__).parents[1] / "samples/rules_file_1.py").read_text("utf-8")
    Path("mine.py").write_text(old.replace("maxo", "pluso"))
    assert zurg("count --rules mine.py --limit 85").out == "6 plans within 85 minutes.\n"


@pytest.mark.parametrize(
    ("edit", "plan", "words"),
    [
        ("times add up", "forward(Buzz, Rex), back(Buzz), forward(Rex, Hamm)", "Rex is already on"),
        ("times add up", "back(Buzz)", "the flashlight is on the left"),
        ("times add up", "forward(Buzz, Rex, Hamm)", "the bridge holds only 2"),
        ("times add up", "forward(Buzz, Rex)", "the plan ends with Woody and Hamm on the left"),
        ("Buzz may not return", "forward(Buzz, Rex), back(Buzz, Rex)", "only one toy comes back"),
        ("three may cross", "forward(Buzz, Woody, Rex, Hamm)", "fails in partyo in stepo"),
        ("Hamm stays", "forward(Buzz, Rex)", "endo(state(right, [Woody, Hamm])) fails"),
    ],
)
def test_check_uses_the_friendly_words_wherever_they_are_true(zurg, edit, plan, words):
    Path("mine.py").write_text(EDITS[edit].source)
    assert words in zurg("check --rules mine.py --limit 99", plan).out


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("count --forbid 'back(Rex)'", b""),
        ("ask 'back(who)' --json --avoid 'state(_, [Rex])' --from 'state(left, [Rex, Hamm])'", b""),
        ("repl", b":forbid back(Rex)\n:where returnso(plan, Buzz)\n:count"),
    ],
)
def test_the_rules_never_get_a_range_as_a_time(zurg, command, typed):
    plus_one = "conde(*([eq(toy, t), eq(minutes, m + 1)] for t, m in puzzle.toys.items()))"
    Path("mine.py").write_text(SOURCE.replace("puzzle.giveno(toy, minutes)", plus_one))
    ran = zurg(f"{command} --rules mine.py --set Woody=9..11 --limit 70", stdin=typed)
    assert (ran.code, ran.err) == (0, "") and "Woody" in ran.out

import re
import subprocess
import sys
from functools import cache
from itertools import combinations, product
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest
from kanren import var, vars

from zurg_logic import ZURG, Puzzle, best_time, load_puzzle, load_rules, run, solve
from zurg_logic.oracle import bridge_problem

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True, timeout=120)


@cache
def load(name):
    return SimpleNamespace(**run_path(str(EXAMPLES / f"{name}.py")))


PRINTS = {
    "design_a_puzzle": ["Times (1, 2, 4, 5): the obvious plan takes 13, the best 12"],
    "escape": ["Who walks back: Buzz Woody", "Before Woody returns: forward('Buzz', 'Woody')"],
    "family": ["Ancestors of Fay: Ann Bob Di", "Descendants of Bob: Di Ed Fay"],
    "hanoi": ["3 discs in 7 moves: AC AB CB AC BA BC AC"],
    "jealous_couples": ["486 plans of 11 crossings"],
    "jugs": ["4 litres in 6 moves:", "Before the last pour: (2, 5)"],
    "missionaries": [
        "4 plans of 11 crossings, such as",
        "Send one of each back: must",
        "The sixth move: ('back', Party(missionaries=1, cannibals=1))",
    ],
    "quine": ["({0} (quote {0}))".format("(lambda (x) (list x (list (quote quote) x)))")],
    "zebra": ["Water: Norway. Zebra: Japan."],
    "side_by_side": ["imperative: Hamm may take 25", "relational: Hamm may take 25"],
    "wolf_goat_cabbage": [
        "2 plans of 7 crossings:",
        "Bring the goat back: must",
        "Bring the wolf back: never",
        "The last move: ('forward', 'goat')",
    ],
}


def as_parameter(file):
    is_slow = file.stem in ("quine", "design_a_puzzle")
    return pytest.param(file, id=file.stem, marks=[pytest.mark.slow] if is_slow else [])


@pytest.mark.parametrize("file", [as_parameter(file) for file in sorted(EXAMPLES.glob("*.py"))])
def test_every_example_runs_and_prints_its_answers(file):
    assert set(PRINTS[file.stem]) <= set(python(file).splitlines())


TEXT = "\n".join(file.read_text() for file in sorted(EXAMPLES.glob("*.*")))


@pytest.mark.parametrize("command", re.findall(r"^[# ]*zurg (.*)", TEXT, re.MULTILINE))
def test_the_commands_in_an_example_give_answers(zurg, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    assert zurg(command, "--json").json["status"] == "ok"


def test_family_rules_give_each_answer_once():
    family, a, b = load("family"), var(), var()
    descendants = {"Ann": "Bob Cy Di Ed Fay", "Bob": "Di Ed Fay", "Di": "Fay"}
    ancestry = [(old, young) for old, names in descendants.items() for young in names.split()]
    assert sorted(run(0, (a, b), family.ancestoro(a, b))) == ancestry
    siblings = [("Bob", "Cy"), ("Cy", "Bob"), ("Di", "Ed"), ("Ed", "Di")]
    assert sorted(run(0, (a, b), family.siblingo(a, b))) == siblings


def test_the_puzzle_file_has_the_published_best_time():
    puzzle = load_puzzle(EXAMPLES / "bridge_and_torch.toml")
    assert (list(puzzle.toys.values()), best_time(puzzle)) == ([1, 2, 5, 8], 15)


def test_the_farmer_has_ten_safe_states_and_can_undo_every_step():
    before, after = vars(2)
    steps = run(0, (before, after), load("wolf_goat_cabbage").stepo(before, var(), after))
    assert len({state for state, _ in steps}) == 10
    assert sorted(steps) == sorted((b, a) for a, b in steps)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "best"),
    [
        ("missionaries", "SEATS = 3, 2", "SEATS = 4, 2", None),
        ("missionaries", "SEATS = 3, 2", "SEATS = 4, 3", 9),
        ("jealous_couples", '"Cy")]', '"Cy"), ("Di", "Dan")]', None),
        ("hanoi", '3, "ABC"', '5, "ABCD"', 13),
    ],
)
def test_larger_puzzles_have_their_known_answers(tmp_path, name, old, new, best):
    (file := tmp_path / "larger.py").write_text(
        (EXAMPLES / f"{name}.py").read_text().replace(old, new)
    )
    assert best_time(load_rules(file)) == best


@pytest.mark.parametrize(
    "name, start, best",
    [
        ("wolf_goat_cabbage", "Banks('left', 'right', 'left', 'right')", 1),
        ("wolf_goat_cabbage", "('left', 'right', 'left', 'right')", 1),
        ("missionaries", "River('left', Party(0, 3), Party(3, 0))", 3),
        ("missionaries", "('left', (0, 3), (3, 0))", 3),
    ],
)
def test_a_state_may_be_typed_as_a_record_or_a_plain_tuple(zurg, name, start, best):
    ran = zurg("solve --rules", str(EXAMPLES / f"{name}.py"), "--from", start)
    assert (ran.code, ran.err) == (0, "") and f"at a total of {best} " in ran.out


def test_missionaries_step_backwards():
    before, move = vars(2)
    last_steps = load("missionaries").stepo(before, move, ("right", (0, 0), (3, 3)))
    assert sorted(run(0, move, last_steps)) == [("forward", c) for c in [(0, 1), (0, 2), (1, 1)]]


def test_jugs_have_exactly_the_steps_of_the_puzzle():
    expected = []
    for small, big in product(range(4), range(6)):
        down, up = min(small, 5 - big), min(big, 3 - small)
        results = {
            "fill small": (3, big),
            "fill big": (small, 5),
            "empty small": (0, big),
            "empty big": (small, 0),
            "pour small into big": (small - down, big + down),
            "pour big into small": (small + up, big - up),
        }
        expected += [((small, big), *step) for step in results.items() if step[1] != (small, big)]
    step = tuple(vars(3))
    assert sorted(run(0, step, load("jugs").stepo(*step))) == sorted(expected)


@pytest.mark.slow
def test_designed_times_are_those_that_brute_force_finds():
    def beats_escorting(times):
        plans = list(bridge_problem(Puzzle(times, limit=None)).solutions())
        escorted = [p for p in plans if all(move.cost == times[0] for move in p[1::2])]
        best, obvious = (min(sum(m.cost for m in p) for p in some) for some in (plans, escorted))
        return best < obvious

    expected = set(filter(beats_escorting, combinations(range(1, 9), 4)))
    times = tuple(vars(4))
    assert (1, 2, 5, 8) in expected
    assert set(run(0, times, load("design_a_puzzle").trickyo(times, slowest=8))) == expected


@pytest.mark.parametrize("battery, plans", [(59, 0), (60, 2), (80, 32)])
def test_side_by_side_finds_the_same_plans(battery, plans):
    searched = list(load("side_by_side").search(dict(ZURG.toys), set(ZURG.toys), battery))
    assert len(searched) == plans
    assert set(searched) == {plan.moves for plan in solve(ZURG.replace(limit=battery))}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(PRINTS.keys() - {"quine"}))
def test_compiling_changes_nothing_that_an_example_prints(name, compiling, capsys):
    printed = []
    for when in "always", "never":
        compiling(when)
        run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] and PRINTS[name][0] in printed[0]

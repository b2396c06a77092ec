"""The bridge's steps, edited or not, are the same from loops as from the search."""

from random import Random

import pytest

from zurg_logic import Puzzle, load_rules
from zurg_logic.bridge.standard_rules import SHIPPED

SOURCE = SHIPPED.read_text("utf-8")
STEP_END = "partyo(puzzle, way, walkers, staying, left),"
STEP_START = "eq(move, Move(way, walkers)),"
MORE = """
from zurg_logic import Facts, back, forward, noto, tabled

pairs = Facts("pairs", [(("B", "A"),), (("C", "D"),), (("A",),)])
moves = Facts("moves", [(forward("B", "A"),), (back("A"),), (forward("C", "D"),)])

@tabled
def sameo(a, b):
    return eq(a, b)
"""

FITTING = [
    'diffo(move, Move("back", ["A"]))',
    'diffo(staying, ["D", "C"])',
    'diffo(after, State("left", ["A", "D"]))',
    'diffo(walkers, "A")',
    "diffo(walkers, staying)",
    'noto(eq(before, State("right", ["C", "D"])), eq(walkers, ["B"]))',
    "noto(eq(move, State(way, walkers)))",
    'conde([eq(way, "back")], [diffo(walkers, ["A", "C"])])',
    "noto(puzzle.chooseo(1, ['D'], var(), walkers), eq(way, 'back'))",
    "puzzle.chooseo(var(), walkers, var(), puzzle.everyone)",
    "noto(moves(move))",
]
# A tuple unifies with a group in any order, and two lists only in the same order.
TRICKY = [
    'diffo(walkers, ("B", "A"))',
    "noto(pairs(walkers))",
    'noto(eq(walkers, (var(), "B")))',
    'noto(eq(walkers, [var(), "B"]))',
    'noto(membero("A", walkers), eq(way, "back"))',
    'noto(membero(walkers, [["B", "A"], ["C"]]))',
    'noto(membero(walkers, [("B", "A"), ("C",)]))',
    'diffo(["A", "B"], ["B", "A"])',
    'noto(eq(x := var(), ["A", "B"]), eq(State(way, x), State(way, walkers)))',
    'conde([eq(way, "back")], [eq(walkers, ["B", "A"])], [eq(walkers, ["D", "C"])])',
    "noto(puzzle.chooseo(1.0, walkers, var(), left), eq(staying, ['D']))",
    "noto(puzzle.chooseo(-1, var(), var(), left))",
    "noto(puzzle.chooseo(1, ['Z'], var(), left))",
    "noto(eq(move, forward('A', others=var())))",
    "sameo(after, var())",
    "sameo(walkers, var())",
]


def all_steps(path, puzzle):
    table = load_rules(path, puzzle).table
    places, steps = [table.start], []
    for place in places:
        edges = table.exits(place)
        steps += [(repr(place.state), repr(e.move), repr(e.to.state)) for e in edges]
        places += [to for to in dict.fromkeys(e.to for e in edges) if to not in places]
    return sorted(steps)


def compare(folder, compiling, place, goals, **settings):
    """The number of steps."""
    path = folder / "mine.py"
    path.write_text(SOURCE.replace(place, " ".join([place, *(f"{g}," for g in goals)]), 1) + MORE)
    puzzle = Puzzle({"A": 1, "B": 2, "C": 5, "D": 8}, **settings)
    compiling("never")
    expected = all_steps(path, puzzle)
    assert compiling.loops == 0
    compiling("always")
    assert all_steps(path, puzzle) == expected
    return len(expected)


@pytest.mark.parametrize("goal", FITTING)
def test_usual_edits_run_as_loops(tmp_path, compiling, monkeypatch, goal):
    assert compare(tmp_path, compiling, STEP_END, [goal])
    monkeypatch.setattr("zurg_logic.planning.step_table.StepTable.ask", None)  # the search
    assert all_steps(tmp_path / "mine.py", Puzzle({"A": 1, "B": 2, "C": 5, "D": 8}))


@pytest.mark.parametrize("place", [STEP_START, STEP_END], ids=["first", "last"])
@pytest.mark.parametrize("goal", TRICKY)
def test_lists_and_tuples_that_meet_a_group(tmp_path, compiling, goal, place):
    assert compare(tmp_path, compiling, place, [goal])


@pytest.mark.parametrize("seed", range(20))
def test_random_edits(tmp_path, compiling, seed):
    random = Random(seed)
    goals = random.sample(FITTING * 3 + TRICKY, 2)
    settings = {"capacity": random.choice([2, 3]), "moves": random.choice(["classic", "free"])}
    place = random.choice([STEP_START, STEP_END])
    assert compare(tmp_path, compiling, place, goals, limit=30, **settings)

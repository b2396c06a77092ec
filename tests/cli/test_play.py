"""`zurg play`, with piped input."""

from pathlib import Path

import pytest

from zurg_logic import Budget, Puzzle
from zurg_logic.questions.game import Game
from zurg_logic.views.text.game import advice_lines

EXAMPLES = Path(__file__).parents[2] / "examples"
ESCAPE = "buzz woody; buzz; rex hamm; woody; buzz woody"
ESCORT = "buzz woody; buzz; buzz rex; buzz; buzz hamm"
COUNTING = """
from kanren import eq, lall, membero
from zurg_logic import pluso

def starto(n): return eq(n, 0)
def endo(n): return eq(n, 5)
def stepo(a, n, b): return lall(membero(n, [3, 2]), pluso(a, n, b))
"""


@pytest.fixture
def play(zurg):
    return lambda lines, *options: zurg("play", *options, stdin=lines.replace(";", "\n").encode())


def test_the_opening_tells_the_story_and_gives_nothing_away(play):
    ran = play("")
    assert ran.code == 1
    text = " ".join(ran.out.split())
    assert "must escape from Zurg over a bridge that holds 2" in text
    assert "Buzz 5, Woody 10, Rex 20 and Hamm 25. The battery lasts 60 minutes." in text
    assert "left: Buzz, Woody, Rex and Hamm (flashlight) right: nobody clock: 0 of 60" in text
    assert "6 forward(Rex, Hamm) 25" in text
    assert not any(word in play("rex hamm; rex").out for word in ("possible", "plans", "lost"))


@pytest.mark.parametrize(
    "moves",
    [
        ESCAPE,
        "1; 1; 3; 1; 1",
        "\ufeffforward(Woody, Buzz)\r; back buzz; ; # hm; Rex, HAMM; back(Woody); buzz and woody",
        f"rex hamm; rex; undo; undo; undo; {ESCAPE}; anything",
    ],
)
def test_a_win(play, moves):
    ran = play(moves)
    assert ran.code == 0
    assert "You win: everyone is across in 60 minutes.\nNow ask who must return" in ran.out


def test_a_loss_names_the_move_and_its_cost(play):
    ran = play(ESCORT)
    assert ran.code == 1
    assert ran.out.splitlines()[-3:] == [
        "You lose: the battery runs out at minute 60, and this move would end at 65.",
        "The game was lost at move 3, forward(Buzz, Rex).",
        "It cost 5 minutes: the best total went from 60 to 65.",
    ]


def test_no_move_is_blamed_where_there_was_no_escape(play):
    ran = play(f"hint; {ESCAPE}", "--limit", "59")
    assert "never was possible" in ran.out and "No move is to blame" in ran.out


def test_a_dead_end(play):
    ran = play("rex hamm", "--forbid", "back(Rex)", "--forbid", "back(Hamm)")
    assert ran.code == 1
    assert "no move is left.\nThe game was lost at move 1" in ran.out
    assert "there was no way to the end" in ran.out


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("rex", "the flashlight is on the right"),
        ("buzz rex", "Rex is already on the left"),
        ("buzz woody", "only one toy comes back"),
        ("buz", "did you mean Buzz?"),
        ("3", "choose from 1 to 2"),
        ("back(who)", "has a variable"),
        ("back(Buzz", "never closed"),
        (",", "somebody must carry the flashlight"),
        ("9" * 5_000, "at most 2,000 characters"),
        ("\x1b[2J", "\\x1b"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_move_is_explained_and_the_game_goes_on(play, typed, reason):
    ran = play(ESCAPE.replace(";", f"; {typed};", 1))
    (refusal,) = (line for line in ran.out.splitlines() if line.startswith("Try again"))
    assert reason in refusal and "\x1b" not in ran.out
    assert ran.code == 0


def test_hints_come_in_two_steps_at_each_position(play):
    _, first, second, third = play("hint; hint; buzz rex; hint").out.split("> hint\n")
    assert "is still possible" in first and "forward" not in first
    assert "forward(Buzz, Woody) 2 60 forward(Buzz, Rex) 0 65" in " ".join(second.split())
    assert "is no longer possible" in third and "back" not in third


def test_another_end(play):
    ran = play("buzz woody; hint; hint; buzz; rex hamm", "--to", "state(_, [Buzz])")
    assert ran.code == 0
    text = " ".join(ran.out.split())
    assert "Hamm 25." in text and "The end is any state that matches state(_, [Buzz])." in text
    assert "back(Buzz) 1 40" in text and "You win: the end is reached at a total of 40" in text


def test_quit_ends_the_game(play):
    ran = play(f"quit; {ESCAPE}")
    assert ran.code == 1 and "Move 1" not in ran.out


def test_names_of_several_words(play):
    assert play("mr potato bo peep", "--toys", "Mr Potato=1,Bo Peep=2").code == 0


def test_of_many_moves_a_few_are_listed_and_any_can_be_made(play):
    toys = ",".join(map(str, range(1, 301)))
    ran = play("t299 t300", "--toys", toys, "--limit", "100000")
    assert ran.out.count("  forward(") == 12 and "... and more" in ran.out
    assert "Move 1: forward(T299, T300)" in ran.out


def test_the_game_outlives_a_coach_that_is_cut_off():
    game = Game(Puzzle(range(1, 8)))
    with Budget(max_table=300):
        *figures, last = advice_lines(game)
        game.play("t1 t2")
    assert figures and "The coach was cut off" in last
    assert len(game.plan.moves) == 1


def test_another_puzzle_has_its_own_story_drawing_and_moves(play):
    moves = "a c; c c; ('B', 'C'); ('A', 'B'); c b; a c; b a; b c; a c"
    ran = play(moves, "--rules", str(EXAMPLES / "hanoi.py"))
    assert ran.code == 0
    assert ran.out.startswith("The towers of Hanoi") and "zurg solve" not in ran.out
    assert "A:32   B:     C:1" in ran.out
    assert "'c c' is not on the list" in ran.out and "fails in shifto" in ran.out


def test_a_move_that_is_a_number_is_not_taken_for_its_place_in_the_list(play):
    Path("counting.py").write_text(COUNTING)
    ran = play("1; 2; 3", "--rules", "counting.py")
    assert ran.code == 0
    assert "Move 1: 2" in ran.out and "membero(1, [3, 2]) fails" in ran.out


def test_the_game_follows_edited_rules(zurg, play):
    rules = zurg("rules").out.replace("combineo(maxo", "combineo(pluso")
    Path("mine.py").write_text(rules.replace("leo, maxo", "leo, pluso"))
    ran = play(ESCAPE, "--rules", "mine.py")
    assert ran.code == 1
    assert "this move would end at 65" in ran.out and "pace of the slowest" not in ran.out


def test_clauses_over_facts_can_be_played_and_coached(zurg, play):
    Path("road.csv").write_text("here,there\na,b\nb,z\na,c\n")
    clauses = "starto('a')\nendo('z')\nstepo(here, there, there) if road(here, there)\n"
    Path("trip.zurg").write_text(clauses)
    options = "--rules", "trip.zurg", "--facts", "road.csv"
    assert play("b; z", *options).code == 0
    assert zurg("check --coach --json", "['c']", *options).json["lost_at"] == 1

"""No silent misreading, no lost file, no traceback and no hang."""

import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import count as naturals
from pathlib import Path

import pytest
from hypothesis import strategies as st
from kanren import eq
from sweeps import sweep

import zurg_logic as z
from zurg_logic.questions.options import with_options
from zurg_logic.questions.subject import as_paths

HUGE = "1e99999999999999999999999"
posix = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell")


def shell(line, cwd=None):
    line = line.replace("zurg", f"'{sys.executable}' -m zurg_logic")
    command = ["bash", "-o", "pipefail", "-c", line]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("query --toys A=1,B=2,C=5,D=10 'timeo(A, a)'", "a is both the toy A and"),
        ("query --toys 1,2 'timeo(toy, t1)'", "t1 is both the toy T1 and"),
        ("count --forbid 'back(buzzz)'", "did you mean Buzz"),
        ("count --forbid 'back(hmam)'", "write _ if you mean that"),
        ("""query "eq(x, 'a' 'b')" """, "need a comma"),
        (f"query 'eq(x, {HUGE})'", "limit of 30 digits"),
        ("count --limit sNaN", "the limit must be"),
        ("query --toys A=1,B=2 'stepo(a, m, after)'", "a is both the toy A and"),
        ("query --toys A=1,B=2 'membero(b, [1, 2])'", "b is both the toy B and"),
        ("ask 'returnso(plan, x)' --where 'returnso(plan, x)'", "share only plan and total"),
    ],
)
def test_what_could_be_misread_is_refused(zurg, line, cause):
    ran = zurg(line)
    assert ran.code == 2 and cause in ran.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[toys]\nA = 1\nlimt = 60", "If you mean limit"), (f"[toys]\nA = {HUGE}", "30 digits")],
)
def test_in_a_file_too(zurg, text, cause):
    Path("p.toml").write_text(text)
    assert cause in zurg("count --puzzle p.toml").err


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ("--set Rex=3 --set Hamm=20..99 --forbid back(Rex)", "t = 20..35"),
        ("--toys A=1,B=2,C=? --capacity 3 --limit 9", "t = 1..9"),
    ],
)
def test_the_hint_for_an_unknown_time_asks_about_the_same_puzzle(zurg, options, times):
    hint = zurg(f"solve {options}").err.partition("for it: zurg")[2]
    assert zurg(hint).out == f"{times}\n"


def test_what_is_plain_is_read_as_meant(zurg):
    assert zurg("query 'timeo(rex, t)'").out == "t = 20\n"
    assert zurg("count --toys A=1 --toys B=2,C=3 --json").json["limit"] == 6
    for space in "\t", "\xa0", "\u3000":
        assert zurg("query --json", f"eq(x, 'a{space}b')").json["answers"] == [{"x": f"a{space}b"}]
    assert zurg("repl", stdin=f"eq(x, {HUGE})\neq(x, 1)".encode()).out.startswith("x = 1")


def test_the_battery_runs_out_at_the_limit(zurg):
    ran = zurg("check", "forward(Rex, Hamm), back(Hamm), forward(Buzz, Hamm)")
    assert "runs out at minute 60, and this move would end at 75" in ran.out


def test_tally_takes_goals_and_text():
    paths = as_paths(z.ZURG.replace(limit=65))
    assert paths.tally(lambda move: eq(move, z.back("Woody"))).plans == 2
    assert paths.tally("back(Woody)").plans == 2
    with pytest.raises(z.InputError, match="use ask"):
        z.Paths(z.Facts("o", [(0, "a", 1)]), 0, lambda n: eq(n, 1)).tally("back(Buzz)")


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: z.load_puzzle(None), "path"),
        (lambda: z.Puzzle(None), "toys"),
        (lambda: z.Puzzle(5), "toys"),
        (lambda: z.Puzzle(naturals(1)), "toys"),
        (lambda: z.Puzzle([1], avoid=5), "avoid"),
        (lambda: z.count(None), "puzzle"),
    ],
)
def test_a_wrong_argument_is_named(call, argument):
    with pytest.raises(z.InputError, match=argument):
        call()


def test_queries_in_threads_leave_the_warnings_alone():
    before = list(warnings.filters)
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda n: next(z.query(z.ZURG, f"eq(x, '\\d{n}')")), range(200)))
    assert warnings.filters == before


def test_a_thousand_chained_lists(zurg):
    goals = ", ".join(f"eq(x{n}, [x{n + 1}])" for n in range(1000))
    for form in "", "--json":
        assert zurg(f"query --show x0 {form}", goals).out.count("[") >= 1000


def test_a_huge_count_has_a_repr():
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        assert "0" * 700 in repr(z.Verdicts("", 10**700, (), None))
    finally:
        sys.set_int_max_str_digits(digits)


@posix
@pytest.mark.parametrize("command", ["solve --svg old", "trace --html old"])
def test_a_failed_write_leaves_the_old_file(tmp_path, command):
    (tmp_path / "old").write_text("mine")
    done = shell(f"ulimit -f 1; zurg {command} --force >/dev/null", tmp_path)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("zurg solve >&-", 2),
        ("zurg query - <&-", 2),
        ("zurg solve --svg /dev/stdout | cat", 0),
        ("zurg solve --all --toys 1,2,3,4,5,6,7 --limit none | head -1", 141),
        ("ulimit -v 500000; zurg count --moves free --limit 1e20", 3),
    ],
)
def test_streams_and_limits(line, code):
    done = shell(line)
    assert done.returncode == code and "Traceback" not in done.stderr


@posix
def test_a_picture_sent_to_standard_output_joins_what_is_there(tmp_path):
    shell("(echo before; zurg solve --svg /dev/stdout) > log", tmp_path)
    text = (tmp_path / "log").read_text()
    assert text.startswith("before") and text.index("</svg>") < text.index("Plan 1")


def test_the_timeout_covers_printing_and_a_users_own_loop(zurg):
    doubling = ", ".join(f"eq(x{n}, [x{n + 1}, x{n + 1}])" for n in range(40))
    assert zurg("query --timeout 0.5", doubling).code == 3
    Path("loop.py").write_text("while True: pass")
    assert zurg("solve --rules loop.py --timeout 0.2").code == 3


PIECES = "eq( timeo( escapeo( back( state( conde( counto( sumo( not plan total x _ *_ Rex rex left"
PIECES += f" ( ) ) ) [ ] {{ }} , , , : . .. ? = - ' \" \\ # 0 1 2.5 1e9 {HUGE} nan 0x1 1j é \0 None"
TEXTS = st.text(max_size=12) | st.lists(
    st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=12
).map("".join)


@sweep(
    400, TEXTS, st.sampled_from(["{}", "eq(x, {})", "timeo({})", "back({})", "state({})", "Rex={}"])
)
def test_any_text_gives_an_answer_or_an_input_error(inside, frame):
    text, paths = frame.format(inside), as_paths(z.ZURG)
    options = [{name: text} for name in ("toys", "limit", "capacity", "moves", "start")]
    options += [{name: [text]} for name in ("times", "forbid", "avoid")]
    readers = [
        lambda: next(z.query(paths, text), None),
        lambda: z.ask(paths, text),
        lambda: z.check(paths, text),
        lambda: z.count(paths, where=text),
        *(lambda option=option: with_options(paths, **option) for option in options),
    ]
    for read in readers:
        try:
            read()
        except z.InputError as error:
            assert str(error)

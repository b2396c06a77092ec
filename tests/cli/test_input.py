"""Input as people type and save it, and input that must be refused."""

from pathlib import Path

import pytest

CLEAN = 'limit = 17\n[toys]\nAnn = 1\nBob = 2\n"Zoë B" = 5\n"李" = 10\n'


def names(ran):
    return [row["toy"] for row in ran.json["toys"]]


@pytest.mark.parametrize(
    "toys",
    ["1,2,5,10", " 10 , 1, 5 ,2, ", "A=1, b = 2,'C d'=5,É=10.0", "1e1,+1,2.00,5", "１,２,５,１０"],
)
def test_typed_toys(zurg, toys):
    assert zurg("count --json --toys", toys).json == {"status": "ok", "limit": 17, "count": 2}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("limit = 17", 'LIMIT = " Best "').replace("toys", "Toys").encode(),
        CLEAN.replace("= 5", '= "5"').replace("= 10", "= 10.0").encode(),
    ],
)
def test_saved_puzzles(zurg, data):
    Path("p.toml").write_bytes(data)
    ran = zurg("slack --puzzle p.toml --json")
    assert (ran.json["limit"], names(ran)) == (17, ["Ann", "Bob", "Zoë B", "李"])


def test_flags_win_over_the_file_and_forbids_add_up(zurg):
    Path("p.toml").write_text('limit = 1\nforbid = ["back(T1)"]\ntoys = [5, 10, 20, 25]\n')
    assert zurg("count --puzzle p.toml --limit best --json").json["limit"] == 75
    assert zurg("count --puzzle p.toml --limit best --forbid back(t2) --json").json["limit"] == 105


def test_any_letter_case(zurg):
    ran = zurg("count --LIMIT Best --moves FREE --set ' hamm = 30 ' --forbid 'Back(REX)' --json")
    assert ran.json["limit"] == 65


def test_a_name_matches_however_its_accent_is_encoded(zurg):
    assert zurg("query --toys 'Zoë B=3'", "timeo('zoe\u0308 b', t)").out == "t = 3\n"


@pytest.mark.parametrize("command", ["solve", "who-returns", "slack", "trace", "query timeo(t,_)"])
def test_markup_in_a_name_prints_as_typed(zurg, command):
    assert "[red]x" in zurg(f"{command} --toys [red]x=1,Bob=2").out


@pytest.mark.parametrize(
    "line, cause",
    [
        ("solve --toys 1,0", "above zero"),
        ("solve --toys A=-1", "above zero"),
        ("solve --toys A=soon", "not a number: 'soon'"),
        ("solve --toys A=nan", "not a number"),
        ("solve --toys 1,,2", "not a number"),
        ("solve --toys A=1e999999999", "30 digits"),
        ("solve --toys Ann=1,ann=2", "duplicate toy name"),
        ("solve --toys Ann=1,5,Bob=2", "ambiguous"),
        ("solve --toys 'Ann=1 Bob=2'", "Ann=1,Bob=2"),
        ("solve --toys '1 2 5'", "Ann=1,Bob=2"),
        ("solve --set Hamm=3,Rex=4", "each --set takes one toy"),
        ("solve --forbid back(buz)", "did you mean Buzz?"),
        ("check forward(buzz,wody)", "did you mean Woody?"),
        ("solve --puzzle ~nobody.toml", "cannot read ~nobody.toml"),
        ("query eq(x,1e99)", "30 digits"),
        ("solve --toys ''", "no toys"),
        ("solve --toys 'A\x1b[2J=1'", "control character"),
        ("solve --toys 'A\u202e=1'", "control character"),
        ("solve --set Ham=3", "did you mean Hamm?"),
        ("solve --set Hamm", "Hamm=30"),
        ("solve --set Hamm=?", "needs known times"),
        ("query --set Hamm=? timeo(Hamm,t)", "no upper bound"),
        ("solve --limit soon", "best or none"),
        ("solve --capacity 1.5", "whole number"),
        ("solve --moves fre", "did you mean free?"),
        ("solve --timeout 0", "above zero"),
        ("solve -n 2 --all", "not both"),
        ("solve --limt 3", "--limit"),
        ("solve --puzzle nowhere.toml", "cannot read nowhere.toml"),
        ("solve --puzzle .", "cannot read ."),
        ("query --load nowhere.py eq(x,1)", "cannot read nowhere.py"),
        ("query escapo(p,t)", "did you mean escapeo?"),
        ("query timeo(Wody,t)", "did you mean Woody? Variables are lower-case"),
        ("query timeo(t)", "timeo(toy, minutes) was given 1"),
        ("query 'timeo(Rex t)'", "timeo(>>>Rex t)"),
        ("query timeo(Rex,t) --show u", "unknown variable 'u'"),
        ("query conde(eq(x,1))", "each branch of conde is a list"),
        ("query ''", "empty"),
        ("ask timeo(Rex,t)", "must speak of the plan"),
        ("check forward(Buzz,who)", "has a variable"),
        ("trace --derivation 3", "no answer 3"),
        ("trace --only stpo", "did you mean stepo?"),
        ("trace --order sideways", "unknown order"),
    ],
)
def test_bad_input_gets_one_line(zurg, line, cause):
    code, out, err = zurg(line, "--json")
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err and "\x1b" not in err


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "no toys"),
        (b"[toys]\n", "no toys"),
        (b"limt = 3\ntoys = [1]", "did you mean limit?"),
        (b"[toys]\nA = 1\nA = 2", "duplicate"),
        (b"[toys]\nA = 1\nlimit = 9", "move it above"),
        (b"[toys]\nA = true", "not a number"),
        (b"[toys]\nMr Potato = 1", 'quotes around such a name: "Mr Potato"'),
        (b"limit = best\ntoys = [1]", 'quotes around text: "best"'),
        ("toys = [1]".encode("utf-16"), "UTF-8"),
        pytest.param(b"toys = [" + b"1," * 10_001 + b"]", "10,000", id="toys"),
        pytest.param(b"toys = [" + b"9" * 900_000 + b"]", "30 digits", id="digits"),
        pytest.param(b"[toys]\n" + b"a." * 40_000 + b"a = 1", "50", id="dots"),
        (b"[[toys]]\ntime = 1", "such as Buzz = 5"),
        pytest.param(b"#" * 1_000_001, "1 MB", id="size"),
        pytest.param(b"toys = " + b"[" * 5000, "50", id="nesting"),
    ],
)
def test_bad_files(zurg, data, cause):
    Path("p.toml").write_bytes(data)
    code, out, err = zurg("solve --puzzle p.toml")
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_query_over_several_lines_with_comments(zurg):
    assert (
        zurg("query", "eq(x, '#'), # first\neq(y, 2)  # it's last\n eq(z, 3)").out
        == "x = '#', y = 2, z = 3\n"
    )


def test_decimals_in_a_query_are_exact(zurg):
    assert zurg("query", "pluso(-0.1234567890123456789, 1, x)").out == "x = 0.8765432109876543211\n"


def test_a_long_open_list(zurg):
    assert zurg("query", f"eq(x, [{'1, ' * 5000}*rest])").out.count("1") == 5000


def test_the_limits_on_a_query(zurg):
    assert "30 digits" in zurg("query", f"eq(x, {'9' * 900_000})").err
    assert zurg("query", f"eq(x, {'[' * 49}{']' * 49})").code == 0
    assert "limit of 50" in zurg("query", f"eq(x, {'[' * 50}{']' * 50})").err
    assert "1 MB" in zurg("query -", stdin=b"eq(x, 1), " * 100_001).err


@pytest.mark.parametrize(
    "goals",
    [
        "open('made', 'w')",
        "eq(x, open('made', 'w'))",
        "eq(x, __import__('os').mkdir('made'))",
        "eq(x, f\"{open('made', 'w')}\")",
        "eq(x, [open('made', 'w') for _ in [1]])",
        "eq(x, (lambda: 1)())",
    ],
)
def test_a_query_never_runs_python(zurg, goals):
    assert zurg("query", goals).code == 2 and not Path("made").exists()


def test_a_puzzle_file_of_the_first_release(zurg):
    sample = Path(__file__).parents[1] / "samples/puzzle_format_1.toml"
    assert zurg("count --puzzle", str(sample)).out == "6 plans within 17.5 minutes.\n"


def test_a_puzzle_file_with_a_start_and_states_to_avoid(zurg):
    sample = Path(__file__).parents[1] / "samples/puzzle_format_2.toml"
    assert zurg("count --puzzle", str(sample)).out == "18 plans within 40 minutes.\n"

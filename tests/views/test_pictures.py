"""The timeline, the notebook displays, and the care taken over other people's files."""

import subprocess
import sys
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from zurg_logic import ZURG, Puzzle, ask, load_rules, solve, who_returns
from zurg_logic.bridge.standard_rules import SHIPPED
from zurg_logic.cli.app import run
from zurg_logic.views.svg.timeline import timeline

MARKUP = {"<b>&": 1, "</script>": 2, "{{7*7}}": 5, '"><i a="': 10}


def first_plan(puzzle):
    return next(iter(solve(puzzle)))


def drawn(puzzle):
    return ElementTree.fromstring(timeline(first_plan(puzzle)))


def rows(picture):
    """The texts at each height, left to right, under the first of them."""
    found = {}
    for text in sorted(picture.findall("{*}text"), key=lambda text: float(text.get("x"))):
        found.setdefault(text.get("y"), []).append(text.text)
    return {first: others for first, *others in found.values()}


class Html(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = {}, []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] = dict(attributes)

    def handle_data(self, data):
        self.texts += [data.strip()] * bool(data.strip())


def test_each_lane_shows_its_toys_crossings():
    lanes = rows(drawn(ZURG))
    assert lanes["Buzz"] == ["5", "10 →", "← 5", "10 →"]
    assert lanes["Woody"] == ["10", "10 →", "← 10", "10 →"]
    assert lanes["Rex"] == ["20", "25 →"]
    assert lanes["Hamm"] == ["25", "25 →"]


def test_a_toy_is_labelled_with_the_time_that_the_rules_give_it(tmp_path):
    given = "puzzle.giveno(toy, minutes)"
    quicker = f'conde([eq(toy, "Hamm"), eq(minutes, 22)], [diffo(toy, "Hamm"), {given}])'
    (tmp_path / "mine.py").write_text(SHIPPED.read_text().replace(given, quicker))
    lanes = rows(drawn(load_rules(tmp_path / "mine.py")))
    assert (lanes["Hamm"], lanes["Rex"]) == (["22", "22 →"], ["20", "22 →"])


def test_bars_are_to_scale_with_the_clock():
    picture = drawn(ZURG)
    bars = {bar.findtext("{*}title"): bar for bar in picture.findall("{*}rect[{*}title]")}
    first = bars["1. Buzz and Woody forward, 0 to 10"]
    third = bars["3. Rex and Hamm forward, 15 to 40"]
    zero, minute = float(first.get("x")), float(first.get("width")) / 10
    assert float(third.get("x")) == zero + 15 * minute
    assert float(third.get("width")) == 25 * minute
    assert {float(t.get("x")) for t in picture.findall("{*}text[.='40']")} == {zero + 40 * minute}


@pytest.mark.parametrize(
    ("limit", "clock", "battery"),
    [
        (60, "0 10 15 40 50 60", "60 50 45 20 10 0"),
        (75, "0 10 15 40 50 60 75", "75 65 60 35 25 15 0"),
        (1000, "0 10 15 40 50 60", "1000 990 985 960 950 940"),
        (None, "0 10 15 40 50 60", ""),
    ],
)
def test_the_battery_runs_down_with_the_clock(limit, clock, battery):
    found = rows(drawn(ZURG.replace(limit=limit)))
    assert found["clock"] == clock.split()
    assert found.get("battery left", []) == battery.split()


def test_decimals_are_exact():
    found = rows(drawn(Puzzle([0.1, 0.2, 0.3], limit=0.7)))
    assert (found["clock"][-2:], found["battery left"][-2:]) == (["0.6", "0.7"], ["0.1", "0"])


def test_a_screen_reader_gets_the_plan_in_words():
    picture = drawn(Puzzle({"Ann": 1}, limit=3))
    assert picture.findtext("{*}title") == "Everyone is across in 1 minute"
    assert picture.findtext("{*}desc") == (
        "The battery lasts 3 minutes, with 2 to spare. 1 move: Ann forward in 1."
    )


def test_a_thousand_toys_make_a_small_picture():
    text = timeline(first_plan(Puzzle(range(1, 1001))))
    picture = ElementTree.fromstring(text)
    assert len(text) < 20_000 and int(picture.get("height")) < 500
    assert {"toys across", "1,000"} <= rows(picture).keys()


def test_names_stay_text_in_the_picture():
    picture = drawn(Puzzle(MARKUP | {"not XML \uffff": 3}))
    assert {*MARKUP, "not XML \\uffff"} <= rows(picture).keys()
    tags = {element.tag.partition("}")[2] for element in picture.iter()}
    assert tags == {"svg", "defs", "title", "desc", "rect", "path", "text"}


@pytest.mark.parametrize(
    ("names", "telling"),
    [
        ([f"Sergeant of the green army, number {n}" for n in (10, 11, 2)], ["r 10", "r 11", "r 2"]),
        ([f"{'a' * 40} {word} {'z' * 40}" for word in ("left", "right")], ["left", "right"]),
        ([f"{'巴斯' * 20}{end}" for end in "光年"], ["光", "年"]),
        (["x" * 50, "x" * 51, "x" * 52], ["#1", "#2", "#3"]),
    ],
)
def test_long_names_keep_what_tells_them_apart(names, telling):
    picture = drawn(Puzzle({name: n for n, name in enumerate(names, 1)}))
    lanes = {text.findtext("{*}title"): text.text for text in picture.findall("{*}text[{*}title]")}
    assert len({*lanes.values()}) == len(names) and max(map(len, lanes.values())) < 28
    for name, part in zip(names, telling, strict=True):
        assert part in lanes[name] and lanes[name] in picture.findtext("{*}desc")


def test_a_plan_shows_its_timeline_in_a_notebook():
    plan = first_plan(Puzzle(MARKUP))
    tags = Html(plan._repr_html_()).tags
    assert list(tags) == ["img"]
    assert b64decode(tags["img"]["src"].partition(",")[2]).decode() == timeline(plan)
    assert all(name in tags["img"]["alt"] for name in MARKUP)


def test_verdicts_show_a_table_with_evidence_in_a_notebook():
    texts = Html(who_returns(ZURG.replace(limit=65))._repr_html_()).texts
    assert texts[0].endswith(
        "Buzz must; Woody may; Rex and Hamm never (8 plans within 65 minutes)."
    )
    assert " ".join(text for text in texts[1:] if " takes " not in text) == (
        "who verdict plans evidence Buzz must 8 witness Woody may 2 witness counterexample "
        "Rex never 0 counterexample Hamm never 0 counterexample"
    )
    witness, counterexample = texts[texts.index("Woody") + 4 :: 2][:2]
    assert "back(Woody)" in witness and "back(Woody)" not in counterexample


def test_verdicts_with_no_plan_show_no_table():
    html = Html(who_returns(ZURG.replace(limit=59))._repr_html_())
    assert "table" not in html.tags and html.texts[0].startswith("No plan exists")


def test_a_long_table_says_what_it_leaves_out():
    html = ask(Puzzle(range(1, 12)), "forward(a, b)")._repr_html_()  # 55 pairs
    assert html.count("<tr>") == 51 and "and 5 more in" in html


def test_names_stay_text_in_a_notebook():
    html = Html(who_returns(Puzzle(MARKUP))._repr_html_())
    assert {*MARKUP} <= {*html.texts} and not {"b", "i"} & html.tags.keys()


def test_the_drawing_libraries_load_only_when_needed():
    code = "import sys; from zurg_logic import *; print({'drawsvg', 'jinja2'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_readme_picture_is_what_the_command_draws(tmp_path):
    assert run(["solve", "--svg", str(path := tmp_path / "plan.svg")]) == 0
    kept = Path(__file__).parents[2] / "docs/plan.svg"
    assert path.read_text("utf-8") == kept.read_text("utf-8"), "run: zurg solve --svg docs/plan.svg"


@pytest.mark.parametrize("command", [["solve", "--svg"], ["trace", "--html"]])
class TestSaving:
    def test_a_file_that_is_not_ours_needs_force(self, command, tmp_path, capsys):
        (path := tmp_path / "mine").write_text("<svg>my homework</svg>")
        assert run([*command, str(path)]) == 2
        assert path.read_text() == "<svg>my homework</svg>"
        (complaint,) = capsys.readouterr().err.splitlines()
        assert "--force" in complaint
        assert run([*command, str(path), "--force"]) == 0
        assert "Woody" in path.read_text("utf-8")

    def test_our_own_file_is_replaced(self, command, tmp_path):
        path = tmp_path / "ours"
        assert run([*command, str(path), "--toys", f"{'long' * 500}=1"]) == 0
        assert run([*command, str(path)]) == 0
        assert "Woody" in path.read_text("utf-8")

    def test_a_missing_folder_is_bad_input(self, command, tmp_path, capsys):
        assert run([*command, str(tmp_path / "missing" / "file")]) == 2
        (complaint,) = capsys.readouterr().err.splitlines()
        assert "cannot write" in complaint


def test_no_plan_draws_nothing(tmp_path):
    assert run(["solve", "--limit", "59", "--svg", str(path := tmp_path / "plan.svg")]) == 1
    assert not path.exists()


def test_no_plan_says_that_the_picture_is_an_old_one(zurg):
    assert "earlier run" not in zurg("solve --limit 59 --svg plan.svg").err
    assert zurg("solve --svg plan.svg").code == 0
    assert "the picture there is from an earlier run" in zurg("solve --limit 59 --svg plan.svg").err

"""The trace page and the timeline, as Chromium shows them."""

import re
import shutil
from html import escape
from itertools import combinations
from pathlib import Path

import pytest
from kanren import conde, eq, var
from kanren.core import fail

from zurg_logic import (
    ZURG,
    Facts,
    Puzzle,
    escapeo,
    forward,
    relation,
    solve,
    state,
    stepo,
    tabled,
    trace,
)
from zurg_logic.cli.app import run
from zurg_logic.views.html.trace_page import page
from zurg_logic.views.svg.timeline import timeline
from zurg_logic.views.text.captions import event_rows

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
EVERYONE = ["Buzz", "Woody", "Rex", "Hamm"]
EXAMPLES = Path(__file__).parents[2] / "examples"
FAMILY = "--load", str(EXAMPLES / "family.py")
MOVE = r"(?:forward|back)\(.*?\)"
SCREENS = [(320, 568), (390, 844), (568, 320), (667, 375), (844, 390), (1280, 720), (1920, 1080)]
LAPTOP = {"width": 1280, "height": 900}

pytestmark = pytest.mark.slow  # they drive a browser


@pytest.fixture(scope="module")
def tab():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH to show the page in")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser.new_page(viewport=LAPTOP)
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Open some text as a file. It must raise no error and ask for no other file."""
    path, errors, requests = tmp_path / "page.html", [], set()
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda message: errors.append(message.text),
        "request": lambda request: requests.add(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def show(text):
        path.write_text(text, "utf-8")
        tab.goto(path.as_uri())

    tab.set_viewport_size(LAPTOP)
    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (errors, requests) == ([], {path.as_uri()})


@pytest.fixture
def show_trace(show, zurg):
    """Open the page that the command writes."""

    def show_trace(*arguments):
        assert zurg("trace --html written.html", *arguments).err == ""
        show(Path("written.html").read_text("utf-8"))

    return show_trace


def escape_page(puzzle=ZURG, **options):
    return page(trace(escapeo(puzzle, var("plan"), var("total")), **options), "escapeo")


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def current(tab):
    return tab.text_content("[aria-selected=true] .text")


def banks(tab):
    side = tab.get_attribute("section:has(#flashlight)", "id")
    return texts(tab, "#left li"), texts(tab, "#right li"), side


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def line(tab, text):
    return tab.get_by_role("treeitem").filter(has_text=text).first


def test_the_command_writes_a_page_that_buttons_and_keys_step_through(tab, show, tmp_path):
    assert run(["trace", "--html", str(path := tmp_path / "written.html")]) == 0
    show(path.read_text("utf-8"))
    assert tab.text_content("h1") == current(tab) == "escapeo(plan, total)"
    assert not texts(tab, ".warning")
    press(tab, "ArrowLeft", "ArrowRight")
    assert current(tab) == "looking for plans that take 60"
    tab.click("#next")
    assert current(tab) == "state(left, [Buzz, Woody, Rex, Hamm]), 0 spent"
    tab.click("#back")
    assert tab.text_content("#position").startswith("Step 2 of")
    tab.click("#answer")
    assert "query: plan = [forward(Buzz, Woody), back(Buzz)" in current(tab)
    press(tab, "ArrowLeft", "ArrowLeft")
    assert current(tab).startswith("arrived")  # just before it in time, far above it in the tree
    tab.click("#last")
    press(tab, "ArrowRight")
    assert current(tab) == "the search is over, with 2 answers"
    assert not texts(tab, ".future") and tab.is_disabled("#answer")
    tab.click("#first")
    press(tab, "ArrowDown", "ArrowDown", "ArrowUp")
    assert current(tab) == "looking for plans that take 60"
    tab.fill("#slider", "4")
    assert current(tab).startswith("forward(Buzz, Woody)")


def test_unfolded_it_steps_through_every_event_in_time_order(tab, show):
    result = trace(escapeo(ZURG, var("plan"), var("total")), order="breadth")
    show(page(result, "escapeo"))
    tab.click("#unfold")
    seen = tab.evaluate("""() => Array.from({length: +$("slider").max + 1}, () => {
        const text = document.querySelector("[aria-selected=true] .text").textContent;
        $("next").click();
        return text;
    })""")
    in_time = sorted(event_rows(result), key=lambda row: row["number"])
    assert [t for t in seen[:-1] if not t.startswith("asks ")] == [r["text"] for r in in_time]


def test_the_banks_follow_the_search(tab, show):
    show(escape_page())
    assert banks(tab) == (EVERYONE, [], "left")
    line(tab, "forward(Rex, Hamm) -> state(right, [Buzz])").click()
    assert banks(tab) == (["Buzz"], ["Woody", "Rex", "Hamm"], "right")
    assert texts(tab, ".crossed") == ["Rex", "Hamm"]
    assert [text.partition(" ->")[0] for text in texts(tab, "#path li")[3:]] == [
        "forward(Buzz, Woody)",
        "back(Buzz)",
        "forward(Rex, Hamm)",
    ]
    line(tab, "pruned back(Rex)").click()
    assert banks(tab) == (["Buzz", "Rex"], ["Woody", "Hamm"], "left")
    assert "60 spent + at least 20 = 80, over 60" in tab.text_content("#meaning")
    press(tab, "Home")
    tab.click("#answer")
    assert banks(tab) == ([], EVERYONE, "right")


def test_a_step_shows_the_state_before_when_called_and_after_when_answered(tab, show):
    show(page(trace(stepo(ZURG, state("left", EVERYONE), forward("Rex", "Hamm"), var())), "stepo"))
    assert banks(tab) == (EVERYONE, [], "left") and not texts(tab, ".crossed")
    tab.click("#answer")
    assert banks(tab) == (["Buzz", "Woody"], ["Rex", "Hamm"], "right")


def test_a_crowded_bank_counts_its_toys(tab, show):
    show(escape_page(Puzzle([1, 2, *[3] * 28]), n=1))
    assert banks(tab) == (["30 toys"], [], "left")
    tab.locator(".row.visit").nth(1).click()
    assert banks(tab) == (["28 toys"], ["T1", "T2"], "right")


def test_branches_fold(tab, show):
    show(escape_page())
    at_first = texts(tab, ".row")
    assert not any("stepo(" in text or "costo(" in text for text in at_first)
    line(tab, "asks stepo and costo").click()
    press(tab, "f")
    assert line(tab, "stepo(").locator(".note").text_content() == "6 answers"
    press(tab, "ArrowRight", "f", "ArrowRight")
    assert current(tab).startswith("clause 1 (rules.py, line ")
    tab.click("#refold")
    assert current(tab) == "asks stepo and costo" and texts(tab, ".row") == at_first
    line(tab, "looking for").locator(".toggle").click()
    starts = [text[:7] for text in texts(tab, ".text")]
    assert starts == ["escapeo", "looking", *["answer "] * 4, "the sea"]


def test_folding_with_the_mouse_keeps_the_place(tab, show):
    show(escape_page())
    line(tab, "pruned forward(Buzz, Rex)").click()
    here = current(tab)
    toggle = line(tab, "asks stepo and costo").locator(".toggle")
    assert min(toggle.bounding_box()[size] for size in ("width", "height")) >= 24
    toggle.click()
    assert current(tab) == here
    line(tab, "looking for").locator(".toggle").click()
    assert current(tab).startswith("looking for") and tab.text_content("#text") == here
    line(tab, "looking for").locator(".toggle").click()
    assert current(tab) == here
    line(tab, "looking for").locator(".toggle").click()
    tab.click("#next")
    assert current(tab).startswith("answer escapeo(")


def stops(tab, button):
    seen = []
    while tab.is_enabled(button):
        tab.click(button)
        seen.append(current(tab))
    return seen


@pytest.mark.parametrize(
    ("most", "answers"), [(15, ["Buzz, minutes = 5", "Woody, minutes = 10"]), (5, [])]
)
def test_the_answer_buttons_stop_only_at_answers_to_the_query(tab, show_trace, most, answers):
    show_trace(f"timeo(toy, minutes), lto(minutes, {most})")
    expected = [f"answer {n} of the query: toy = {text}" for n, text in enumerate(answers, 1)]
    assert stops(tab, "#answer") == expected
    tab.click("#last")
    assert stops(tab, "#previous") == expected[::-1]


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({"n": 1}, "the search was stopped after 1 answer, and there may be more"),
        ({"n": 3}, "the search is over, with 2 answers"),
        ({"steps": 50}, "the search was cut off, with 0 answers so far"),
    ],
)
def test_the_last_line_says_how_the_search_ended(tab, show, options, ending):
    show(escape_page(**options))
    press(tab, "End")
    assert current(tab) == ending


@pytest.mark.parametrize(
    ("goals", "order"),
    [
        ("escapeo(plan, _)", "quickest"),
        ("escapeo(plan, _)", "breadth"),
        ("eq(plan, [_, _, *_]), escapeo(plan, _)", "quickest"),
    ],
)
def test_at_an_answer_the_path_is_its_plan(tab, show_trace, goals, order):
    show_trace(goals, "--order", order, "--limit", "65")
    for _ in range(8):
        tab.click("#answer")
        plan = re.findall(MOVE, current(tab))
        path = [move for text in texts(tab, "#path li")[1:-2] for move in re.findall(MOVE, text)]
        assert len(plan) == 5 and path == plan


def test_at_an_answer_the_path_runs_through_the_table(tab, show_trace):
    show_trace(*FAMILY, 'ancestoro("Bob", who)')
    press(tab, "n", "n", "n")
    assert [text for text in texts(tab, "#path li") if not text.startswith("pass")] == [
        "ancestoro('Bob', who)",
        "clause 2 (family.py, line 21)",
        "ancestoro('Bob', parent)",
        "answer ancestoro('Bob', 'Di')",
        "parento('Di', who)",
        "answer parento('Di', 'Fay')",
        "into the table: ancestoro('Bob', 'Fay')",
        "answer ancestoro('Bob', 'Fay')",
        "answer 3 of the query: who = 'Fay'",
    ]
    assert tab.is_hidden("#scene") and tab.is_hidden("#drawing")


def test_a_step_shows_its_goal_in_the_source_and_the_rules_variables(tab, show_trace):
    show_trace(*FAMILY, 'siblingo("Fay", who)')
    assert "def siblingo" in tab.text_content("#source") and not texts(tab, "mark")
    seen = []
    for _ in range(5):
        tab.click("#next")
        seen.append((*texts(tab, "mark"), ", ".join(texts(tab, "#bindings li"))))
    assert seen == [
        ("parento(parent, a)", "a = 'Fay', b = who, parent = ?"),
        ("parento(parent, a)", "a = 'Fay', b = who, parent = 'Di'"),
        ("parento(parent, b)", "a = 'Fay', b = who, parent = 'Di'"),
        ("parento(parent, b)", "a = 'Fay', b = 'Fay', parent = 'Di'"),
        ("diffo(a, b)", "a = 'Fay', b = 'Fay', parent = 'Di'"),
    ]
    assert tab.text_content("#place") == "family.py, line 28"
    assert "ancestoro" not in tab.content() and str(EXAMPLES) not in tab.content()


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("latin-1", "\n"), ("utf-8", "\r")],
)
def test_source_stays_text_however_it_was_saved(tab, show_trace, encoding, newline):
    goal = "eq(é, '</script><b>{{7*7}}')"
    source = f"# coding: {encoding.removesuffix('-sig')}\nfrom kanren import eq, lall\n"
    source += "from zurg_logic import relation\n@relation\ndef oddo(é):\n"
    source += f"\treturn lall(eq('àé', 'àé'), {goal})  # <i>\n"
    Path("odd.py").write_text(source, encoding, newline=newline)
    show_trace("--load", "odd.py", "oddo(1)")
    tab.click("#next")
    assert texts(tab, "mark") == [goal] and texts(tab, "#bindings li") == ["é = 1"]
    assert "# <i>" in tab.text_content("#source") and not texts(tab, "b, i")


def test_a_rule_with_no_file_has_no_source(tab, show):
    exec("def oneo(x): return eq(x, 1)", names := {"eq": eq, "__name__": "__main__"})
    show(page(trace(relation(names["oneo"])(2)), "oneo(2)"))
    tab.click("#next")
    assert current(tab) == "eq(2, 1) fails" and tab.is_hidden("#source")


def test_the_page_has_only_the_chosen_relations_or_depth(tab, show_trace):
    show_trace("costo(back(Rex), t)", "--only", "timeo")
    ending = ["answer 1 of the query: t = 20", "the search is over, with 1 answer"]
    assert texts(tab, ".text") == ["timeo(Rex, t)", "answer timeo(Rex, 20)", *ending]
    show_trace("costo(back(Rex), t)", "--depth", "1")
    assert texts(tab, ".text") == ["costo(back(Rex), t) => costo(back(Rex), 20)", *ending]
    assert "to depth 1" in tab.text_content("header")


@pytest.mark.parametrize(
    ("file", "start", "end"),
    [
        ("hanoi.py", "A:321  B:     C:   ", "A:     B:     C:321"),
        ("wolf_goat_cabbage.py", "farmer wolf goat cabbage ~~", "~~ farmer wolf goat cabbage"),
    ],
)
def test_a_users_puzzle_is_drawn_by_its_file(tab, show_trace, file, start, end):
    show_trace("--rules", str(EXAMPLES / file))
    press(tab, "ArrowRight", "ArrowRight")
    assert tab.text_content("#drawing") == start and tab.is_hidden("#scene")
    tab.click("#answer")
    assert tab.text_content("#drawing") == end


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_buttons_and_the_explanation_are_in_sight_together(tab, show, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    names = {f"{'Sergeant ' * 8}{name}": time for name, time in ZURG.toys.items()}
    show(page(trace(escapeo(Puzzle(names, limit=60), var(), var())), "escapeo " * 50))
    press(tab, *["ArrowRight"] * 9)
    assert "40 spent + at least 25" in tab.text_content("#meaning")
    for part in tab.locator("button, #now, #meaning").all():
        box = part.bounding_box()
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
    row, view = (tab.locator(part).bounding_box() for part in ("[aria-selected=true]", "#scroller"))
    assert view["y"] <= row["y"] <= view["y"] + view["height"] - row["height"]
    assert view["height"] >= 4 * row["height"]
    assert tab.locator("aside").bounding_box()["height"] >= 80


def test_the_slider_can_be_dragged_on_a_phone_held_sideways(tab, show):
    tab.set_viewport_size({"width": 844, "height": 390})
    show(escape_page())
    assert tab.locator("#slider").bounding_box()["width"] >= 100


def test_an_answer_that_may_yet_be_rejected_is_not_green(tab, show_trace):
    Path("mine.py").write_text(
        "from zurg_logic import diffo\ndef othero(x):\n    return diffo(x, 1)"
    )
    show_trace("--load", "mine.py", "othero(x), membero(x, [1, 2])")
    tab.fill("#slider", "1")
    assert "if the goals that still wait hold" in tab.text_content("#meaning")
    assert texts(tab, ".row.answer") == []


# The least contrast, as WCAG defines it, of any text on show at any step.
LEAST_CONTRAST = r"""() => {
    const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((c) => c / 255)
        .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
        .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0.05);
    const behind = (e) => getComputedStyle(e).backgroundColor.replace(
        /rgba.*/, () => behind(e.parentElement));
    const hasText = (e) => [...e.childNodes].some((n) => n.nodeType == 3 && n.data.trim());
    let least = 21;
    for (let step = 0; step <= $("slider").max; step++, $("next").click()) {
        for (const e of document.querySelectorAll("body *")) {
            if (!hasText(e) || !e.checkVisibility()) continue;
            const style = getComputedStyle(e), ratio = light(style.color) / light(behind(e));
            least = Math.min(least, style.opacity < 1 ? 0 : Math.max(ratio, 1 / ratio));
        }
    }
    return least;
}"""


@pytest.mark.parametrize("arguments", [[], [*FAMILY, 'ancestoro("Bob", x), siblingo(x, y)']])
def test_all_text_has_the_contrast_of_wcag_aa(tab, show_trace, arguments):
    show_trace(*arguments)
    assert 4.5 <= tab.evaluate(LEAST_CONTRAST) < 21


def test_it_works_in_a_sandboxed_frame(tab, show):
    show(f'<iframe sandbox="allow-scripts" width=900 height=600 srcdoc="{escape(escape_page())}">')
    frame = tab.frame_locator("iframe")
    frame.locator("#answer").click()
    assert frame.locator("#text").text_content().startswith("answer 1 of the query")


def test_names_stay_text(tab, show):
    names = ["<b>&", "</script>", "{{7*7}}", "<!--<script>"]
    goal = escapeo(Puzzle(dict(zip(names, [1, 2, 5, 10], strict=True))), var(), var())
    show(page(trace(goal), goals := "</title><b>& {{7*7}}"))
    press(tab, "ArrowRight", "ArrowRight")
    assert banks(tab) == (names, [], "left")
    for selector in "#text", "#path", "#tree":
        assert all(name in tab.text_content(selector) for name in names)
    assert tab.text_content("h1") == goals and tab.title().startswith(goals)
    assert not texts(tab, "b")


def test_a_run_that_was_cut_off_says_why(tab, show):
    show(escape_page(steps=50))
    (warning,) = texts(tab, ".warning")
    assert "cut off" in warning and "50 ticks" in warning


def test_a_run_with_no_events_has_only_its_end(tab, show):
    show(page(trace(fail), "fail"))
    assert texts(tab, ".text") == ["the search is over, with 0 answers"]


def test_a_long_deep_trace_keeps_few_lines_in_the_page(tab, show):
    edgeo = Facts("edgeo", [(n, n + 1) for n in range(5000)])

    @tabled
    def reacho(a, b):
        via = var()
        return conde([edgeo(a, b)], [edgeo(a, via), reacho(via, b)])

    show(page(trace(reacho(0, 5000), steps=50_000), "reacho"))
    assert "The first 20,000 events are recorded" in texts(tab, ".warning")[0]
    press(tab, "End")
    assert current(tab).startswith("the record ends here")
    press(tab, "ArrowLeft")
    assert tab.text_content("#position") == "Step 20000 of 20001"
    selected, view = tab.locator("[aria-selected=true]"), tab.locator("#scroller").bounding_box()
    assert int(selected.get_attribute("aria-level")) > 1000 and len(texts(tab, ".row")) < 50
    box = selected.locator(".text").bounding_box()
    for start, size in ("x", "width"), ("y", "height"):
        assert view[start] <= box[start] <= view[start] + view[size] - box[size]
    tab.locator("#scroller").evaluate("view => view.scrollTop = 0")
    line(tab, "reacho(0, 5000)").click()
    assert tab.text_content("#position") == "Step 1 of 20001"


@pytest.mark.parametrize(
    "puzzle",
    [
        ZURG.replace(limit=None),
        ZURG.replace(limit=61),
        ZURG.replace(limit=10**40),
        Puzzle({"巴斯光年" * 9: 0.001, "W" * 80: 0.25, "é": 1.125}),
        Puzzle([7]),
        Puzzle([1, 2, 10**9, 10**9 + 1]),
        Puzzle(range(1, 31)),
        Puzzle(range(1, 101)),
    ],
)
def test_no_label_of_a_timeline_overlaps_another_or_the_edge(tab, show, puzzle):
    show(timeline(next(iter(solve(puzzle)))))
    measure = "all => all.map(element => element.getBoundingClientRect().toJSON())"
    frame, *labels = tab.locator("svg, text").evaluate_all(measure)
    for box in labels:
        assert frame["left"] < box["left"] < box["right"] < frame["right"]
        assert frame["top"] < box["top"] < box["bottom"] < frame["bottom"]
    for a, b in combinations(labels, 2):
        beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]

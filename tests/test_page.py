"""The trace page and the timeline, as Chromium shows them."""

import shutil
from itertools import combinations

import pytest
from kanren import conde, eq, var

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
from zurg_logic.views.page import page
from zurg_logic.views.timeline import timeline
from zurg_logic.views.tree import event_rows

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


@pytest.fixture(scope="module")
def tab():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH to show the page in")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser.new_page(viewport={"width": 1280, "height": 900})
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

    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (errors, requests) == ([], {path.as_uri()})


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
    assert current(tab).startswith("answer escapeo([forward(Buzz, Woody), back(Buzz)")
    press(tab, "ArrowLeft")
    assert current(tab).startswith("arrived")  # just before it in time, far above it in the tree
    tab.click("#last")
    last = current(tab)
    press(tab, "ArrowRight")
    assert current(tab) == last and not texts(tab, ".future") and tab.is_disabled("#answer")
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
    assert [text for text in seen if not text.startswith("asks ")] == [r["text"] for r in in_time]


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
    assert "60 spent, at least 20 more, limit 60" in tab.text_content("#now")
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
    line(tab, "asks stepo and costo").locator(".toggle").click()
    assert line(tab, "stepo(").locator(".note").text_content() == "6 answers"
    press(tab, "ArrowRight", "f", "ArrowRight")
    assert current(tab).startswith("sizeo(")
    tab.click("#refold")
    assert current(tab) == "asks stepo and costo" and texts(tab, ".row") == at_first
    line(tab, "looking for").locator(".toggle").click()
    assert [text[:7] for text in texts(tab, ".text")] == ["escapeo", "looking", *["answer "] * 2]


def test_a_students_relations_have_a_call_stack_and_no_banks(tab, show):
    parento = Facts("parento", [("Ann", "Bob"), ("Bob", "Cy")])

    @relation
    def ancestoro(old, young):
        child = var()
        return conde([parento(old, young)], [parento(old, child), ancestoro(child, young)])

    show(page(trace(ancestoro("Ann", "Cy")), "ancestoro"))
    line(tab, "answer parento('Bob', 'Cy')").click()
    assert texts(tab, "#path li")[:3] == [
        "ancestoro('Ann', 'Cy')",
        "ancestoro('Bob', 'Cy')",
        "parento('Bob', 'Cy')",
    ]
    assert tab.is_hidden("#scene")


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
    assert "cut off" in warning and "50 steps" in warning


def test_a_run_with_no_events_says_so(tab, show):
    show(page(trace(eq(var(), 1)), "eq(x, 1)"))
    assert "nothing to step through" in tab.text_content(".warning")


def test_a_long_deep_trace_keeps_few_lines_in_the_page(tab, show):
    edgeo = Facts("edgeo", [(n, n + 1) for n in range(5000)])

    @tabled
    def reacho(a, b):
        via = var()
        return conde([edgeo(a, b)], [edgeo(a, via), reacho(via, b)])

    show(page(trace(reacho(0, 5000), steps=50_000), "reacho"))
    assert "The first 20,000 events are recorded" in texts(tab, ".warning")[0]
    press(tab, "End")
    assert tab.text_content("#position") == "Step 20000 of 20000"
    selected, view = tab.locator("[aria-selected=true]"), tab.locator("#scroller").bounding_box()
    assert int(selected.get_attribute("aria-level")) > 1000 and len(texts(tab, ".row")) < 50
    box = selected.locator(".text").bounding_box()
    for start, size in ("x", "width"), ("y", "height"):
        assert view[start] <= box[start] <= view[start] + view[size] - box[size]
    tab.locator("#scroller").evaluate("view => view.scrollTop = 0")
    line(tab, "reacho(0, 5000)").click()
    assert tab.text_content("#position") == "Step 1 of 20000"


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

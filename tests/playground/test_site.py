"""The site in Chromium."""

import json
import re
import shutil
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

from driving import (
    FIRST,
    MARKUP,
    ROOT,
    USES_THE_SITE,
    choose,
    download,
    editor,
    link_to,
    press,
    question,
    results,
    run,
    start,
    sticking_out,
    write,
)
from playwright.sync_api import expect

from zurg_logic.course.catalogue import find_course, shipped_names

pytestmark = USES_THE_SITE


def test_asking_about_zurg(page):
    page.goto("")
    run(page, "Solve")
    press(page, "Next 10")
    assert "No more: 2 plans in all." in results(page)
    for picture in page.get_by_alt_text("Everyone is across in 60 minutes").all():
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert page.locator("#results img").count() == 2
    assert "Buzz and Woody must; Rex and Hamm never" in run(page, "Ask", "back(who)")
    assert "takes 65 minutes" in run(page, "Why", "escapeo([forward(Buzz, Hamm), *_], _)")

    assert run(page, "Query", "escapeo([_, m, *_], _)").split("\n") == ["1", "m = back(Buzz)"]
    press(page, "Trace")
    trace = page.frame_locator("iframe")
    expect(trace.locator("h1")).to_have_text("escapeo([_, m, *_], _)")
    before = trace.locator("body").inner_text()
    trace.locator("body").press("ArrowRight")
    assert trace.locator("body").inner_text() != before
    expect(trace.locator(".warning")).to_contain_text("To see them, press “Trace all”")
    page.set_viewport_size({"width": 667, "height": 375})
    press(page, "Trace all")
    expect(trace.locator("header")).to_contain_text("2 answers.")
    expect(trace.locator(".warning")).to_have_count(0)
    expect(trace.get_by_role("treeitem").nth(4)).to_be_in_viewport()
    expect(trace.get_by_text("Buzz", exact=True)).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.keyboard.press("Escape")
    expect(page.locator("#trace-dialog")).to_be_hidden()
    press(page, "Next")
    assert results(page).endswith("m = back(Woody)")

    page.get_by_label("Toys").fill("Zoë=1,小明=2")
    run(page, "Solve")
    expect(page.get_by_alt_text("小明")).to_be_visible()


def test_the_latest_question_is_the_one_that_is_answered(page):
    page.goto("")
    page.locator("#prompt label", has_text="Solve").click()
    page.evaluate(  # at one go, so that the first has no time to end
        "for (const n of [0, 4]) document.querySelectorAll('#suggestions button')[n].click()"
    )
    expect(question(page)).to_have_value("costo(move, 10)")
    assert results(page).startswith("1\nmove = ")

    start(page, "Python", "while True: print('round')")
    expect(page.locator("#results")).to_contain_text("round")
    press(page, "ask back(who) · limit 80")
    press(page, "ask back(who)")
    assert "2 plans within 60 minutes" in results(page).splitlines()[0]
    assert "round" not in results(page)


def test_results_are_marked_as_old_once_the_program_or_the_question_changes(page):
    old, onward = page.locator("#old"), page.locator("#next")
    page.goto("#examples/mine")
    run(page, "Query", "likeso(a, b)")
    expect(old).to_be_hidden()
    editor(page).press("#")
    expect(old).to_contain_text("the program has changed")
    expect(onward).to_be_hidden()
    page.keyboard.press("Control+z")
    expect(old).to_be_hidden()
    expect(onward).to_be_visible()
    question(page).fill("likeso(b, a)")
    expect(old).to_contain_text("the question has changed")
    expect(onward).to_be_hidden()

    page.goto("#first/01_unification")
    expect(page.locator("#file")).to_have_text(FIRST.file)
    write(page, FIRST.solved)
    press(page, "Check")
    assert results(page) == "It passes."
    expect(old).to_be_hidden()
    page.once("dialog", lambda asked: asked.accept())
    press(page, "Reset")
    expect(old).to_contain_text("the program has changed")


def test_the_marks_of_check_all_are_old_once_another_tab_changes_a_lesson(page):
    page.goto("#first/02_facts")
    press(page, "Check all")
    results(page)
    expect(page.locator("#old")).to_be_hidden()
    other = page.context.new_page()
    other.goto("#first/01_unification")
    write(other, "# changed")
    expect(page.locator("#old")).to_contain_text("the program has changed")


def test_a_trace_is_not_shown_over_another_question_or_program(page):
    trace = page.locator("#trace-dialog")
    page.goto("#first/01_unification")
    page.goto("#examples/mine")
    run(page, "Query", "likeso(a, b)")
    page.evaluate(  # at one go, so that the trace has no time to arrive
        """document.querySelector("#trace").click();
        document.querySelector("[name=command][value=why]").click();"""
    )
    results(page)
    assert not trace.is_visible()

    run(page, "Query")
    press(page, "Trace")
    expect(trace).to_be_visible()
    page.go_back()
    expect(page.locator("#file")).to_have_text(FIRST.file)
    assert not trace.is_visible()


def test_editing_by_keyboard(page):
    page.goto("#examples/mine")
    write(page, "from kanren import eq\n")
    page.keyboard.type("def oneo(x):\nreturn eq(x, one)")
    question(page).fill("oneo(n)")
    page.keyboard.press("Enter")
    assert "mine.py, line 3: NameError" in results(page)
    expect(page.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text("return eq(x, one)")
    press(page, "Go to line 3")
    page.keyboard.type("one = 1\n")
    page.keyboard.press("Control+Enter")
    assert results(page).endswith("n = 1")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("radio", name="Query")).to_be_focused()

    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("one = 1")
    expect(question(page)).to_have_value("oneo(n)")
    assert run(page, "Python", "oneo(two)").startswith("In the line that you typed: NameError")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)


def test_stopping_a_search_and_a_loop(page):
    page.goto("#examples/mine")
    write(
        page,
        "from kanren import conde, eq\nfrom zurg_logic import relation\n"
        "@relation\ndef longo(x): return conde([eq(x, 0)], [longo((x,))])\n"
        "def spin():\n    while True: print('round')\n",
    )
    run(page, "Query", "longo(x)")
    press(page, "Next")
    expect(page.locator("#activity")).to_contain_text(re.compile(r"Searching: [\d,]+ ticks"))
    press(page, "Stop")
    assert re.search("x = 0.*Cut off.*you stopped it", results(page), re.DOTALL)

    start(page, "Python", "spin()")
    expect(page.locator("#results")).to_contain_text("is left out")
    page.keyboard.press("Control+.")
    assert results(page).endswith("you stopped it.")
    assert "there is no input here" in run(page, "Python", "input()")
    assert run(page, "Python", "exit(0)") == "Nothing was printed."
    assert run(page, "Query", "longo(x)").endswith("x = 0")


def test_a_search_that_is_too_deep_for_the_browser_harms_no_other(page):
    page.goto("#examples/mine")
    write(
        page,
        "from kanren import conde, eq, var\nfrom zurg_logic import lto, pluso, relation\n"
        "@relation\ndef downo(n):\n"
        "    return conde([eq(n, 0)], [lto(0, n), pluso(m := var(), 1, n), downo(m), eq(1, 1)])\n",
    )
    assert run(page, "Query", "downo(20000)").endswith("yes")
    assert run(page, "Query", "downo(2)").endswith("yes")


def test_a_course_from_first_look_to_marks(page, zurg, tmp_path):
    page.goto("")
    page.locator("#browse").click()
    page.get_by_role("link", name="1. Unification").click()
    expect(page.locator("#lesson-text")).to_contain_text("A logic program says what is true")
    press(page, "Hint")
    expect(page.locator("#hints .card")).to_have_count(1)
    write(page, FIRST.solved.replace("(second, first)", "(first, second)"))
    press(page, "Check")
    assert re.search(r"Not right yet.*swapo\(\(1, 2\), x\)", results(page), re.DOTALL)
    write(page, FIRST.solved)
    press(page, "Check")
    assert results(page) == "It passes."
    expect(page.locator("#score")).to_contain_text("passed 1 of")

    shutil.copyfile(download(page), tmp_path / "first.zip")
    ZipFile(tmp_path / "first.zip").extractall(tmp_path)
    assert "Passed 1 of " in zurg("learn check first").out

    page.on("dialog", lambda question: question.accept())
    for kind, path in ("A folder", tmp_path / "first"), ("A zip", tmp_path / "first.zip"):
        write(page, "pass")
        expect(page.locator("#score")).to_contain_text("passed 0 of")
        choose(page, kind, path)
        expect(page.locator("#score")).to_contain_text("passed 1 of")

    for lesson in find_course("first").lessons[1:]:  # as Notepad would save them
        (tmp_path / "first" / lesson.file).write_text(lesson.solved, "utf-8-sig", newline="\r\n")
    choose(page, "A folder", tmp_path / "first")
    expect(page.locator("#file")).to_contain_text("02_")
    expect(page.locator("#score")).to_have_text(re.compile(r"passed (\d+) of \1$"))
    press(page, "Check all")
    assert results(page).count("It passes.") == len(find_course("first").lessons)


def test_a_teachers_course(page, site, home, zurg, tmp_path):
    page.goto("#my%20course/01_routes")
    expect(page.locator("#lesson-title")).to_have_text(f"1. {MARKUP}")
    expect(page.locator("#lesson-text ol li").first).to_have_text(f"Read {MARKUP}.")
    expect(editor(page)).to_contain_text("# For year 9'''the lesson's text'''")
    page.get_by_text("Helper file: town.py").click()
    expect(page.get_by_text('ROADS = [("home"')).to_be_visible()

    solved = find_course(str(home / "my course")).lessons[0].solved
    write(page, solved.replace("routeo(secret_via, end)", "routeo(secret_via, start)"))
    press(page, "Check")
    shown = " ".join(results(page).lower().split())
    ZipFile(download(page)).extractall(tmp_path)
    printed = zurg("learn check 'my course'").out.replace("my course/", "").replace("`", "")
    details = re.findall(r"(?m)^ {6,}([a-z ]+): (.*)", printed.lower())
    assert "why" in dict(details)
    assert " ".join(f"{label} {text}" for label, text in details) in shown

    write(page, solved)
    press(page, "Check")
    passes, warning = results(page).split("\n\n")
    assert passes == "It passes."
    assert warning in printed.splitlines()
    assert "'park'" in run(page, "Python", "ROADS")
    ZipFile(download(page)).extractall(tmp_path)
    assert zurg("learn check 'my course'").code == 0

    published = [file.read_bytes() for file in site.rglob("*.*")]
    archive = ZipFile(next(site.glob("*/python.zip")))
    everything = b"".join([*published, *map(archive.read, archive.namelist())])
    assert b"ROADS" in everything
    assert [s for s in (b"secret_via", b"-424242", bytes(home)) if s in everything] == []


def test_a_link_runs_when_asked_and_apart_from_saved_work(page):
    page.goto("#examples/mine")
    write(page, f"import sys\nsys.mine = 'my secret'\nprint({MARKUP!r})")
    assert run(page, "Python", "").strip() == MARKUP
    press(page, "Share")
    page.goto(page.get_by_label("Link", exact=True).input_value())
    press(page, "Close")
    expect(page.locator("#from-link")).to_be_visible()
    expect(page.locator(".cm-content")).to_contain_text("my secret")
    write(page, "# my own changes to the shared program")

    look = (
        "import js, os, sys\nprint(os.listdir(), hasattr(sys, 'mine'), hasattr(js, 'localStorage'))"
    )
    page.goto(link_to(file="mine.py", source=f"{look}\nsys.planted = 1", command="python"))
    expect(page.locator("#health")).to_have_text("Ready")
    assert results(page) == ""
    assert run(page, "Python").strip() == "['mine.py'] False False"

    page.goto("#examples/mine")
    expect(page.locator(".cm-content")).to_contain_text("my secret")
    assert run(page, "Python", "hasattr(sys, 'planted')").endswith("False\n")
    page.locator("#browse").click()
    page.get_by_role("link", name="mine.py").click()
    expect(page.locator(".cm-content")).to_contain_text("my own changes")

    page.goto(link_to(file="mine.py", source=look)[:-20])
    expect(page.locator("#notice")).to_contain_text("damaged or cut short")


def test_a_lesson_can_be_read_without_python_and_a_failed_start_says_so(page, site):
    wasm = next(site.glob("*/*.wasm"))
    hidden = wasm.rename(wasm.with_suffix(".gone"))
    try:
        page.goto("#first/01_unification")
        expect(page.locator("#lesson-text")).to_contain_text("A logic program")
        expect(page.locator("#notice")).to_contain_text("pyodide.asm.wasm did not load")
    finally:
        hidden.rename(wasm)
    assert run(page, "Python", "6 * 7").strip() == "42"


def test_on_a_phone_a_plan_is_readable_and_nothing_sticks_out(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("")
    run(page, "Solve")
    expect(page.locator("#results img")).to_be_hidden()
    last_move = page.locator(".plan li").last
    expect(last_move).to_be_in_viewport()
    expect(last_move).to_contain_text("5. forward(Buzz, Woody)+10 = 60")
    assert last_move.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 12
    for width in 1024, 900, 360:
        page.set_viewport_size({"width": width, "height": 740})
        expect(last_move).to_be_visible()
        assert sticking_out(page) == []
    page.goto("#first/04_recursion")
    expect(page.locator("#lesson-title")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_opened_as_a_file_it_says_what_to_do(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("This page needs a web server")).to_be_visible()


def test_building_again_and_serving(site, home, installed):
    again = shutil.copytree(site, home / "again")
    (again / "CNAME").write_text("the teacher's")
    with installed("playground", "again", "--serve", "--port", "0") as server:
        try:
            address = next(filter(None, (re.search(r"http\S+", line) for line in server.stdout)))[0]
            (assets,) = again.glob("assets-*")
            fetch = build_opener(ProxyHandler({})).open
            assert assets.name in fetch(address).read().decode()
            shelves = json.load(fetch(f"{address}{assets.name}/catalogue.json"))
        finally:
            server.terminate()
    assert {shelf["name"] for shelf in shelves} == {"examples", *shipped_names()}
    offered = {entry["file"] for entry in shelves[0]["entries"]}
    assert offered > {file.name for file in ROOT.glob("examples/*.py")} | {"frog.zurg", "mine.zurg"}
    assert (again / "CNAME").read_text() == "the teacher's"

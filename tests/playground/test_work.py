"""A student's work, in Chromium: it is not lost, and not changed by accident."""

import json
import re
from pathlib import Path
from zipfile import ZipFile

from driving import (
    FIRST,
    USES_THE_SITE,
    a_file,
    choose,
    download,
    editor,
    link_to,
    press,
    question,
    results,
    run,
    write,
)
from playwright.sync_api import expect

pytestmark = USES_THE_SITE

FORMAT_1 = Path(__file__).with_name("format_1")  # made by the first site that was released
FORMAT_2 = Path(__file__).with_name("format_2")  # its links have copies, and its Toys no "only"


def test_tab_passes_through_the_editor_until_it_is_used(page):
    page.goto("#examples/mine")
    write(page, "x")
    page.keyboard.press("Tab")
    assert editor(page).inner_text() == "    x"
    page.locator("#browse").focus()
    for key in "Tab", "Shift+Tab":
        places = []
        for _ in range(9):
            page.keyboard.press(key)
            places.append(page.evaluate("document.activeElement.ariaLabel"))
        assert places.count("Program") == 1
        assert editor(page).inner_text() == "    x"
    editor(page).click()
    page.keyboard.press("Shift+Tab")
    assert editor(page).inner_text() == "x"


def test_solve_keeps_the_typed_question(page):
    page.goto("")
    page.locator("#prompt label", has_text="Query").click()
    question(page).fill("costo(move, 5)")
    page.locator("#prompt label", has_text="Solve").click()
    expect(question(page)).to_be_hidden()
    page.reload()
    page.locator("#prompt label", has_text="Query").click()
    expect(question(page)).to_have_value("costo(move, 5)")


def test_a_link_shows_what_was_shared_and_no_change_to_it_is_lost(page):
    link = link_to(file="a.py", source="# shared", command="query", text="eq(x, 1)")
    offer = page.get_by_role("link", name="Open my changes")
    for mine in "# one", "# two":
        page.goto(link)
        expect(editor(page)).to_have_text("# shared")
        expect(question(page)).to_have_value("eq(x, 1)")
        expect(offer).to_be_visible(visible=mine == "# two")
        write(page, mine)
        expect(offer).to_be_hidden()
        question(page).fill("eq(x, 2)")
        page.reload()
        expect(editor(page)).to_have_text(mine)

    page.goto(link)
    page.get_by_role("link", name="Open my changes").click()
    expect(question(page)).to_have_value("eq(x, 2)")
    expect(editor(page)).to_have_text("# two")
    page.once("dialog", lambda asked: asked.accept())
    press(page, "Reset")
    expect(editor(page)).to_have_text("# shared")
    expect(question(page)).to_have_value("eq(x, 1)")
    page.locator("#browse").click()
    page.get_by_role("link", name="a.py").click()
    expect(editor(page)).to_have_text("# one")


def test_copies_of_a_link_have_dates_and_can_be_deleted(page):
    link, copies = link_to(file="a.py", source="# shared"), page.get_by_role("link", name="a.py")
    for day in 1, 2:
        page.clock.set_fixed_time(f"2030-01-0{day}T12:00")
        page.goto(link)
        expect(editor(page)).to_have_text("# shared")
        write(page, f"# day {day}")
    page.locator("#browse").click()
    expect(copies).to_contain_text(["Jan 2, 2030", "Jan 1, 2030"])
    copies.last.click()
    expect(editor(page)).to_have_text("# day 1")
    page.clock.set_fixed_time("2030-01-03T12:00")
    write(page, "# day 3")
    page.goto(link)
    page.get_by_role("link", name="Open my changes").click()
    expect(editor(page)).to_have_text("# day 3")

    page.locator("#browse").click()
    page.get_by_role("button", name="Delete").first.click()  # the question is answered with no
    expect(copies).to_have_count(2)
    page.once("dialog", lambda asked: asked.accept())
    page.get_by_role("button", name="Delete").first.click()
    expect(copies).to_contain_text(["Jan 2, 2030"])
    expect(copies).to_have_count(1)
    expect(editor(page)).to_have_text("# shared")


def test_opened_lessons_are_checked_even_if_the_student_goes_elsewhere_first(page):
    page.context.route("**/python.zip", lambda held: None)  # Python cannot start yet
    page.goto("")
    choose(page, "A zip", FORMAT_1 / "first.zip")
    expect(page.locator("#score")).to_contain_text("2 not checked yet")
    page.locator("#steps a").nth(3).click()
    expect(page.locator("#file")).to_contain_text("04_")
    page.context.unroute("**/python.zip")
    expect(page.locator("#score")).to_have_text(re.compile(r"passed 1 of \d+$"))
    # The text of other lessons has been reworded since, but nobody had begun them.
    expect(page.locator("#steps .started")).to_have_text(["2"])


def test_work_that_is_only_in_the_browser_is_pointed_out(page):
    page.add_init_script("navigator.storage.persist = async () => { window.askedToKeep = true }")
    warning = page.locator("#undownloaded")
    page.goto("#examples/mine")
    expect(editor(page)).to_contain_text("likeso")
    expect(warning).to_be_hidden()
    write(page, "# mine")
    expect(warning).to_have_text("1 file not downloaded")
    assert page.evaluate("window.askedToKeep")
    download(page)
    expect(warning).to_be_hidden()
    write(page, "# mine, and more")
    page.goto("#first/01_unification")
    page.reload()
    warning.click()
    expect(page.get_by_role("link", name="A Python program")).to_contain_text("not downloaded")


def test_a_copy_of_a_lesson_opens_as_that_lesson(page):
    page.on("dialog", lambda asked: asked.accept())
    page.goto("")
    for added in " (1)", "(2)", "-3", " copy 2", " - Copy":
        choose(page, "A zip", a_file(f"01_unification{added}.py", f"# as{added}"))
        expect(editor(page)).to_have_text(f"# as{added}")
        expect(page.locator("#file")).to_have_text(FIRST.file)
    both = [a_file("01_unification (1).py", "# copy"), a_file(FIRST.file, "# itself")]
    choose(page, "A zip", both)
    expect(editor(page)).to_have_text("# itself")
    expect(page.locator("#notice")).to_contain_text("01_unification (1).py")
    choose(page, "A zip", a_file("cousins (1).py", "# no lesson"))
    expect(page.locator("#file")).to_have_text("cousins (1).py")


def test_the_solution_is_not_shown_by_accident(page):
    page.goto("#first/01_unification")
    for _ in FIRST.hints[:-1]:
        press(page, "Hint")
    page.once("dialog", lambda asked: asked.accept())
    page.locator("#hint").dblclick()
    expect(page.locator("#hints .card")).to_have_count(len(FIRST.hints))
    press(page, "Solution")
    expect(page.locator("#hints")).to_contain_text("One solution")

    page.evaluate("localStorage.clear()")
    page.reload()
    for _ in range(len(FIRST.hints) + 1):  # the question is now answered with no
        page.locator("#hint").press("Enter")
    expect(page.locator("#hints .card")).to_have_count(len(FIRST.hints))


def test_a_double_click_on_the_last_hint_does_not_reach_reset(page):
    page.on("dialog", lambda asked: asked.accept())
    page.goto("#first/01_unification")
    write(page, "# mine")
    for _ in FIRST.hints:
        press(page, "Hint")
    page.locator("#hint").dblclick()
    expect(page.locator("#hint")).to_be_hidden()
    assert editor(page).inner_text() == "# mine"


def test_files_that_cannot_be_opened_change_nothing(page):
    page.goto("#first/01_unification")
    write(page, "# mine")
    for name, content, words in [
        (FIRST.file, FIRST.solved.encode("utf-16"), "is not UTF-8 text"),
        ("first.zip", b"PK", "is not a zip file"),
        ("notes.txt", b"hello", "none of these files"),
        (FIRST.file, b"# older", "your work is as it was"),  # the question is answered with no
    ]:
        choose(page, "A zip", {"name": name, "mimeType": "text/plain", "buffer": content})
        expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator(".cm-content")).to_have_text("# mine")


def test_two_tabs_keep_one_text(page):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto("#examples/mine")
    write(other, "# from the other tab")
    expect(page.locator(".cm-content")).to_have_text("# from the other tab")


def test_saved_work_of_format_1(page):
    stored = json.loads((FORMAT_1 / "storage.json").read_text("utf-8"))
    page.goto("#first/01_unification")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(page.locator("#score")).to_contain_text("passed 1 of")
    expect(page.locator("#hints .card")).to_have_count(1)
    expect(page.locator("#undownloaded")).to_have_text("4 files not downloaded")
    for name in "first/01_unification", "first/02_facts", "examples/zurg":
        page.goto(f"#{name}")
        expect(page.locator("#file")).to_have_text(f"{Path(name).name}.py")
        text = json.loads(stored[f"zurg /class/logic/ {name}"])["text"]
        assert ZipFile(download(page)).read(f"{name}.py").decode() == text
    expect(question(page)).to_have_value("back(who)")
    page.goto((FORMAT_1 / "link.txt").read_text().strip())
    page.get_by_role("link", name="Open my changes").click()
    expect(editor(page)).to_have_text("# my changes to the link")


def test_a_download_and_a_link_of_format_1(page):
    page.goto("")
    choose(page, "A zip", FORMAT_1 / "first.zip")
    expect(page.locator("#score")).to_have_text(re.compile(r"passed 1 of \d+$"))
    expect(page.locator("#undownloaded")).to_be_hidden()
    old, new = ZipFile(FORMAT_1 / "first.zip"), ZipFile(download(page))
    for name in old.namelist():
        assert new.read(name) == old.read(name)

    page.goto((FORMAT_1 / "link.txt").read_text().strip())
    expect(editor(page)).to_contain_text("# Zoë shared this")
    expect(page.get_by_label("Limit")).to_have_value("17")
    press(page, "Run")
    assert "A and B must; C and D never" in results(page)


def test_work_of_format_2(page):
    stored = json.loads((FORMAT_2 / "storage.json").read_text("utf-8"))
    page.goto("#first/01_unification")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(page.locator("#score")).to_contain_text("passed 1 of")
    expect(page.locator("#hints .card")).to_have_count(1)
    expect(page.locator("#undownloaded")).to_have_text("2 files not downloaded")
    for address in "#examples/zurg", (FORMAT_2 / "link.txt").read_text().strip():
        page.goto(address)
        expect(question(page)).to_have_value("back(who)")
        assert "Buzz must; Woody and Rex never (2 plans within 35" in run(page, "Ask")
    page.get_by_role("link", name="Open my changes").click()
    expect(editor(page)).to_have_text("# my changes to the link")
    page.goto("#examples/mine")
    expect(question(page)).to_have_value("peto(who, pet)")
    assert run(page, "Query").endswith("who = 'Sid', pet = 'Scud'")

    page.evaluate("localStorage.clear()")
    choose(page, "A zip", FORMAT_2 / "examples.zip")
    expect(page.locator("#notice")).to_contain_text("Opened 13 files")
    old, new = ZipFile(FORMAT_2 / "examples.zip"), ZipFile(download(page))
    for name in old.namelist():
        assert new.read(name) == old.read(name)

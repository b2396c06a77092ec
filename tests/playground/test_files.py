"""The files that go with a program, in Chromium: what it imports, and its facts."""

import re
import shutil
from zipfile import ZipFile

from driving import USES_THE_SITE, a_file, choose, download, press, results, run, share, write
from playwright.sync_api import expect

pytestmark = USES_THE_SITE


def family(parent):
    return f"from zurg_logic import Facts\nparento = Facts('parento', [({parent!r}, 'Bo')])"


def visit(page, example):
    page.goto(f"#examples/{example}")
    expect(page.locator("#file")).to_have_text(f"{example}.py")


def test_a_program_imports_another_as_it_is_now(page):
    visit(page, "mine")
    write(page, "from family import parento")
    for parent in "Al", "Cy":
        visit(page, "family")
        write(page, family(parent))
        visit(page, "mine")
        assert run(page, "Query", "parento(who, _)").endswith(f"who = '{parent}'")
    link = share(page)
    page.evaluate("localStorage.clear()")
    page.goto(link)
    expect(page.locator("#from-link")).to_be_visible()
    assert run(page, "Query").endswith("who = 'Cy'")


def test_a_csv_file_becomes_facts_and_goes_with_the_program(page, tmp_path):
    page.on("dialog", lambda asked: asked.accept())
    visit(page, "zurg")
    choose(page, "A zip", a_file("Sales 2030.csv", "\ufefftown,items\r\nUr,3\r\nKish,4\r\n"))
    expect(page.locator("#results")).to_contain_text("(town, items), with 2 rows")
    press(page, "Query it")
    press(page, "Run")
    assert results(page).endswith("town = 'Ur', items = 3")
    link = share(page)
    shutil.copyfile(download(page), tmp_path / "examples.zip")

    press(page, "Remove Sales 2030.csv")
    assert "unknown" in run(page, "Query")
    choose(page, "A zip", tmp_path / "examples.zip")
    expect(page.locator("#facts")).to_contain_text("Sales 2030.csv")
    assert run(page, "Query").endswith("items = 3")
    visit(page, "mine")
    expect(page.locator("#facts")).to_be_hidden()
    page.goto(link)
    expect(page.locator("#from-link")).to_be_visible()
    assert run(page, "Query").endswith("items = 3")

    choose(page, "A zip", a_file("ragged.csv", "a,b\n1,2,3\n"))
    expect(page.locator("#results")).to_contain_text("ragged.csv, line 2")


def test_a_program_that_is_opened_with_its_files_is_downloaded_with_them(page, tmp_path):
    page.goto("")
    files = {"main.py": "from kin import parento", "kin.py": family("Al"), "age.csv": "n\n7\n"}
    choose(page, "A zip", [a_file(*each) for each in files.items()])
    expect(page.locator("#file")).to_have_text("main.py")
    shutil.copyfile(download(page), tmp_path / "main.zip")
    visit(page, "mine")
    choose(page, "A zip", tmp_path / "main.zip")
    expect(page.locator("#file")).to_have_text("main.py")
    assert run(page, "Query", "parento(who, _), age(n)").endswith("who = 'Al', n = 7")


def test_a_program_of_your_own_is_a_clause_file(page, zurg, tmp_path):
    page.goto("")
    page.locator("#browse").click()
    page.get_by_role("link", name="A program of your own").click()
    expect(page.locator("#file")).to_have_text("mine.zurg")
    assert run(page, "Query").endswith("a = Buzz, b = Rex")
    assert run(page, "Query", "appendo([1], [2], x)").endswith("x = [1, 2]")
    press(page, "show as Python")
    assert "def rivals(a, b):" in results(page)

    write(page, "")
    page.keyboard.type("big(town) if\nsales(town, n), n > 3  # many\nlikes(Zoë, tea)")
    expect(page.locator(".cm-line")).to_have_text([re.compile(x) for x in ("^b", "^    s", "^l")])
    colours = {"definition": ["big", "likes"], "keyword": ["if"], "string": ["Zoë"]}
    for kind, words in colours.items():
        expect(page.locator(f".tok-{kind}")).to_have_text(words)
    choose(page, "A zip", a_file("sales.csv", "town,items\nUr,3\nKish,4\n"))
    expect(page.locator("#results")).to_contain_text("2 rows")
    assert "mine.zurg, line 3" in run(page, "Query", "big(t)")
    press(page, "Go to line 3")
    page.keyboard.press("Control+/")
    assert "n > 3" in run(page, "Why", "big('Ur')")
    assert run(page, "Query", "big(t)").endswith("t = 'Kish'")
    press(page, "Trace")
    expect(page.frame_locator("iframe").locator("#source")).to_contain_text("big(town) if")
    page.keyboard.press("Escape")

    ZipFile(download(page)).extractall(tmp_path)
    files = "--load examples/mine.zurg --facts examples/mine.zurg.facts/sales.csv"
    assert "Kish" in zurg(f"query {files} 'big(t)'").out
    page.goto(share(page))
    expect(page.locator("#from-link")).to_be_visible()
    assert run(page, "Query").endswith("t = 'Kish'")
    choose(page, "A zip", a_file("other.zurg", "one(1)"))
    expect(page.locator("#file")).to_have_text("other.zurg")
    assert run(page, "Query", "one(x)").endswith("x = 1")

"""Play, in Chromium."""

import re
from urllib.parse import unquote

from driving import MARKUP, USES_THE_SITE, press, results, run, share, sticking_out, write
from playwright.sync_api import expect

from zurg_logic.bridge.standard_rules import SHIPPED

pytestmark = USES_THE_SITE

ESCAPE = "Buzz Woody", "Buzz", "Rex Hamm", "Woody", "Buzz Woody"
ESCORT = "Buzz Woody", "Buzz", "Buzz Rex", "Buzz", "Buzz Hamm"


def toy(page, name):
    return page.locator(".toy", has_text=name)


def cross(page, *moves):
    for move in moves:
        for name in move.split():
            toy(page, name).click()
        page.locator("#send").click()
        results(page)
    return page.locator("#words").inner_text()


def hint(page):
    page.locator("#coach").click()
    results(page)
    return page.locator("#words").inner_text()


def test_a_first_visit_loses_then_wins_and_goes_on_to_ask(page):
    page.context.route("**/python.zip", lambda held: None)  # Python cannot start yet
    page.goto("")
    expect(page.locator("#tale")).to_contain_text("must escape from Zurg")
    expect(toy(page, "Hamm")).to_contain_text("25 min")
    page.context.unroute("**/python.zip")

    assert "the bridge holds only 2" in cross(page, "Buzz Woody Rex")
    assert cross(page, *ESCORT[:2]) == ""
    expect(page.locator("#clock")).to_have_text("Clock: 15 of 60 minutes")
    assert hint(page) == "The escape within 60 minutes is still possible."
    assert "forward(Rex, Hamm)\t1\t60" in hint(page)
    assert "lost at move 3, forward(Buzz, Rex). It cost 5 minutes" in cross(page, *ESCORT[2:])
    for _ in range(3):
        press(page, "Undo")
        results(page)
    assert cross(page, *ESCAPE[2:]) == "You win: everyone is across in 60 minutes."

    press(page, "Ask who must return")
    assert "Buzz and Woody must" in results(page)
    page.locator("#prompt label", has_text="Play").click()
    expect(page.locator("#history li")).to_have_count(5)
    press(page, "Let the machine solve it")
    expect(page.get_by_alt_text("Everyone is across in 60 minutes")).to_be_visible()
    expect(page.locator("#story")).to_have_text(re.compile("^Buzz, Woody"))


def test_by_keyboard_on_a_phone_with_reduced_motion(page):
    page.set_viewport_size({"width": 667, "height": 375})
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script("Element.prototype.animate = () => { window.hasMoved = true }")
    page.goto("")
    expect(toy(page, "Hamm")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    toy(page, "Buzz").focus()
    for key in "Space", "Tab", "Enter", "Tab", "Tab", "Tab":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Send Buzz and Woody across")).to_be_focused()
    page.keyboard.press("Enter")
    far_bank = page.get_by_role("group", name="The right bank, with the flashlight")
    expect(far_bank.get_by_role("button", name="Buzz")).to_be_focused()
    hint(page)
    hint(page)
    assert sticking_out(page) == []
    assert not page.evaluate("window.hasMoved")
    page.emulate_media(reduced_motion="no-preference")
    cross(page, "Buzz")
    assert page.evaluate("window.hasMoved")


def test_the_game_follows_the_editor_and_the_form_and_can_be_shared(page):
    page.goto("")
    page.get_by_label("Toys").fill(f"hamm=30, '{MARKUP}'=1")
    expect(page.locator(".toy b")).to_have_text(["Buzz", "Woody", "Rex", "Hamm", MARKUP])
    expect(toy(page, "Hamm")).to_contain_text("30 min")
    assert cross(page, "Hamm img") == ""
    expect(page.locator("#clock")).to_contain_text("30 of")
    page.get_by_label("Toys").fill("")

    write(page, "def starto(:")
    expect(page.locator("#results")).to_contain_text("zurg.py, line 1: SyntaxError")
    given = "puzzle.giveno(toy, minutes)"
    quicker = f'conde([eq(toy, "Hamm"), eq(minutes, 22)], [diffo(toy, "Hamm"), {given}])'
    write(page, SHIPPED.read_text("utf-8").replace(given, quicker))
    expect(toy(page, "Hamm")).to_contain_text("22 min")
    assert "across in 57 minutes" in cross(page, *ESCAPE)
    link = share(page)
    run(page, "Solve")
    picture = unquote(page.locator("#results img").get_attribute("src"))
    labels = re.findall(r">([^<>]+)</text>", picture)
    assert "22" in labels and "25" not in labels
    expect(page.locator("#story")).to_contain_text("The original puzzle: Buzz")

    page.goto(link)
    expect(page.locator("#from-link")).to_be_visible()
    expect(page.locator("#story")).to_contain_text("must escape from Zurg")
    expect(page.locator("#game")).to_be_hidden()  # a link's code waits for Run
    press(page, "Run")
    expect(toy(page, "Hamm")).to_contain_text("22 min")


def test_another_puzzle_has_its_drawing_and_a_button_for_each_move(page):
    page.goto("#examples/hanoi")
    expect(page.locator("#board pre")).to_contain_text("A:321")
    expect(page.locator(".choices code")).to_have_text(["('A', 'B')", "('A', 'C')"])
    for source, target in "AC", "AB", "CB", "AC", "BA", "BC", "AC":
        page.get_by_role("button", name=str((source, target))).click()
        results(page)
    expect(page.locator("#board pre")).to_contain_text("C:321")
    expect(page.locator("#words")).to_contain_text("You win")
    press(page, "Ask which moves are needed")
    assert "(A, C)\tmust" in results(page)

    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("#examples/deploy.zurg")
    expect(page.locator("#file")).to_have_text("deploy.zurg")
    page.locator("#prompt label", has_text="Play").click()
    expect(page.locator("#board pre")).to_contain_text("Backup, Cron]")
    assert sticking_out(page) == []

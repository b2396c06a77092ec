"""What the tests of the site have in common."""

import json
from base64 import urlsafe_b64encode
from pathlib import Path
from zlib import compress

import pytest
from playwright.sync_api import expect

from zurg_logic.course.catalogue import find_course

USES_THE_SITE = [pytest.mark.slow, pytest.mark.xdist_group("site")]  # so that it is built once
ROOT = Path(__file__).parents[2]
PATIENCE = 90_000  # ms, for a busy machine
MARKUP = "<img src=x onerror=alert(1)>"
FIRST = find_course("first").lessons[0]


def write(page, source):
    editor(page).press("Control+a")
    page.keyboard.insert_text(source)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, command, text=None):
    page.locator("#prompt label", has_text=command).click()
    if text is not None:
        question(page).fill(text)
    press(page, "Run")


def results(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
    return page.locator("#results").inner_text()


def run(page, command, text=None):
    start(page, command, text)
    return results(page)


def choose(page, kind, files):
    press(page, "Open")
    page.get_by_label(kind).set_input_files(files)


def link_to(**fields):
    packed = compress(json.dumps(fields).encode(), wbits=-15)
    return f"#link/{urlsafe_b64encode(packed).decode().rstrip('=')}"


def download(page):
    with page.expect_download() as offered:
        press(page, "Download")
    return offered.value.path()


def share(page):
    press(page, "Share")
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close")
    return link


def a_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def sticking_out(page):
    """What is wider than the room that it has, outside the editor."""
    return page.evaluate(
        """[...document.querySelectorAll("html, #prompt, #output, #results *, #game *")]
        .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
        .filter((each) => !each.matches("#battery"))
        .map((each) => each.outerHTML.slice(0, 80))"""
    )


def question(page):
    return page.get_by_label("Question", exact=True)


def editor(page):
    return page.get_by_label("Program", exact=True)

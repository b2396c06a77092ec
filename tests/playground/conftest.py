"""The site: built once by the installed package, and served under a sub-path."""

import os
import shutil
import subprocess
import sys
from threading import Thread

import pytest
from driving import MARKUP, PATIENCE, ROOT
from playwright.sync_api import expect, sync_playwright

from zurg_logic.course.catalogue import SAMPLE
from zurg_logic.playground.serving import local_server

OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--disable-gpu", "--no-first-run"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("playground")


@pytest.fixture(scope="session")
def installed(home):
    """Starts `zurg` from a wheel's files, outside the checkout."""
    if not shutil.which("npm"):
        pytest.skip("it takes npm")
    left_out = shutil.ignore_patterns(".*", "node_modules", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, home / "checkout", ignore=left_out)
    install = ["pip", "install", "-q", "--no-deps", "--target", "installed", "./checkout"]
    subprocess.run([sys.executable, "-m", *install], cwd=home, check=True)
    environment = os.environ | {"PYTHONPATH": str(home / "installed")}
    return lambda *arguments: subprocess.Popen(
        [sys.executable, "-m", "zurg_logic", *arguments],
        cwd=home,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    )


def write_course(folder):
    folder.mkdir()
    lesson = SAMPLE.read_text("utf-8").replace("Routes", MARKUP).replace("via", "secret_via")
    lesson = lesson.replace("from kanren", "from town import ROADS\nfrom kanren")
    lesson = lesson.replace('[("home", "shop"), ("shop", "park")]', "ROADS")
    lesson = "# For year 9\n" + lesson.replace('"""', "'''", 2)
    lesson = lesson.replace("A relation can", f"1. Read {MARKUP}.\n2. A relation can")
    (folder / "01_routes.py").write_text(lesson.replace("(0, x)", "(-424242, x)"))
    (folder / "town.py").write_text('ROADS = [("home", "shop"), ("shop", "park")]\n')


@pytest.fixture(scope="session")
def site(home, installed):
    """With a shipped course, and a teacher's that has a helper file."""
    write_course(home / "my course")
    courses = "--course", "first", "--course", "my course"
    with installed("playground", "www/class/logic", *courses) as build:
        assert build.wait() == 0
    return home / "www/class/logic"


@pytest.fixture(scope="session")
def address(home, site):
    with local_server(home / "www", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/class/logic/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("it takes chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
    expect.set_options(timeout=None)


@pytest.fixture
def page(browser, address, site):
    """A new student's. It must raise no error, and ask for nothing outside the site."""
    errors, requests = [], []
    with browser.new_context(base_url=address, viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda request: requests.append(request.url))
        yield context.new_page()
    assert errors == []
    assert [r for r in requests if not r.startswith((address, "blob:", site.as_uri()))] == []

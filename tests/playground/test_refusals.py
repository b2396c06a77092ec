"""A site that cannot be built gets one line, and leaves everything as it was."""

import shutil
import socket
import tomllib
from pathlib import Path
from threading import Thread

import pytest

from zurg_logic.playground.serving import local_server

ROOT = Path(__file__).parents[2]
needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="there is no npm on the PATH")


def assert_refused(ran, words):
    assert ran.code == 2
    (line,) = ran.err.splitlines()
    assert words in line


def test_a_folder_that_is_not_ours(zurg):
    Path("site").mkdir()
    Path("site/index.html").write_text("my home page")
    assert_refused(zurg("playground site"), "site has files in it and is not a playground")
    assert_refused(zurg("playground site/index.html"), "is a file")
    assert [file.read_text() for file in Path("site").iterdir()] == ["my home page"]


def test_no_npm(zurg, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_refused(zurg("playground site"), "needs npm: install Node.js")
    assert not Path("site").exists()


@pytest.mark.slow
@needs_npm
def test_a_failed_download(zurg, monkeypatch, tmp_path):
    zurg("learn new mine")
    with local_server(tmp_path / "an empty registry", 0) as registry:
        Thread(target=registry.serve_forever, daemon=True).start()
        monkeypatch.setenv("npm_config_registry", f"http://127.0.0.1:{registry.server_port}/")
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "cache"))
        ran = zurg("playground site --course mine")
        registry.shutdown()
    assert_refused(ran, "npm could not fetch Pyodide and the editor: 404")
    assert not Path("site").exists()


@needs_npm
def test_a_course_that_cannot_be_published(zurg):
    zurg("learn new examples")
    assert_refused(zurg("playground site --course nowhere"), "there is no course nowhere")
    assert_refused(zurg("playground site --course examples"), "already uses the name examples")
    assert not Path("site").exists()


def test_a_port_in_use(zurg):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(zurg(f"playground site --serve --port {port}"), f"serve on port {port}")
    assert_refused(zurg("playground site --port 8001"), "--port goes with --serve")


def test_the_wheel_has_every_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    folders = (file.parent.relative_to(ROOT) for file in ROOT.glob("zurg_logic/**/__init__.py"))
    found = {".".join(folder.parts) for folder in folders}
    assert set(settings["tool"]["setuptools"]["packages"]) == found | {"zurg_logic.examples"}


@pytest.mark.parametrize(("system", "reuses"), [("linux", True), ("win32", False)])
def test_on_windows_a_port_is_never_shared(tmp_path, monkeypatch, system, reuses):
    monkeypatch.setattr("sys.platform", system)
    with local_server(tmp_path, 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses

"""Loading, Play, Run, Stop and Share in Firefox and WebKit.

Playwright drives only its own builds of these, so each has a small WebDriver client here.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from driving import PATIENCE, USES_THE_SITE, link_to

pytestmark = USES_THE_SITE

OFFLINE = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}
SOURCE = "def spin():\n    print('round')\n    while True: pass\n"


def needs(*programs):
    is_missing = not all(map(shutil.which, programs))
    return pytest.mark.skipif(is_missing, reason=f"it takes {' and '.join(programs)}")


def wait_for(attempt):
    """What it returns, or None if it does not succeed in time."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        with suppress(OSError):  # the browser is still starting
            if found := attempt():
                return found
        time.sleep(0.2)
    return None


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Over Marionette, where a message is its length, a colon and JSON."""
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in OFFLINE.items())
    (folder / "user.js").write_text("".join(settings))
    commands = {"url": "Navigate", "execute/sync": "ExecuteScript"}

    def receive():
        length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
        return json.loads(replies.read(int(length)))

    def send(command, **fields):
        message = json.dumps([0, 0, f"WebDriver:{commands.get(command, command)}", fields])
        connection.sendall(f"{len(message)}:{message}".encode())
        *_, error, result = receive()
        assert not error, error
        return result.get("value")

    options = "--headless", "--marionette", "--profile", folder
    with running("firefox-esr", *options, env=os.environ | {"HOME": str(folder)}):
        port = int(wait_for((folder / "MarionetteActivePort").read_text))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE / 1000) as connection,
            connection.makefile("rb") as replies,
        ):
            receive()  # its greeting
            send("NewSession")
            yield send


@contextmanager
def webkit(folder):
    """Over HTTP. It has no headless mode, so it gets a virtual screen."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def call(method, path, fields=None):
        body = fields and json.dumps(fields).encode()
        request = Request(f"http://127.0.0.1:{port}/{path}", body, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE / 1000) as reply:
            return json.load(reply)["value"]

    with running("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE, text=True) as screen:
        own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        with running("WebKitWebDriver", f"--port={port}", env=os.environ | own):
            assert wait_for(lambda: call("GET", "status"))
            session = "session/" + call("POST", "session", {"capabilities": {}})["sessionId"]
            try:
                yield lambda command, **fields: call("POST", f"{session}/{command}", fields)
            finally:
                call("DELETE", session)


@pytest.mark.parametrize(
    "driver",
    [
        pytest.param(firefox, marks=needs("firefox-esr")),
        pytest.param(webkit, marks=needs("WebKitWebDriver", "Xvfb")),
    ],
)
def test_loading_playing_running_stopping_and_sharing(driver, address, tmp_path):
    def on(selector, action):
        script = f"return document.querySelector({selector!r})?.{action}"
        return send("execute/sync", script=script, args=[])

    def see(selector, words):
        is_seen = wait_for(lambda: words in (on(selector, "textContent") or ""))
        assert is_seen, on("body", "innerText")

    with driver(tmp_path) as send:
        send("url", url=address)
        see("#health", "Ready")
        see("#file", "zurg.py")
        for button in ".toy[value=Buzz]", ".toy[value=Rex]", "#send":
            on(button, "click()")
        see("#clock", "20 of 60 minutes")
        on("[value=solve]", "click()")
        on("#run", "click()")
        see("#results", "Plan 1")

        link = link_to(file="a.py", source=SOURCE, command="python", text="spin()")
        send("url", url=address + link)
        see("#file", "a.py")
        on("#run", "click()")
        see("#results", "round")
        on("#stop", "click()")
        see("#results", "you stopped it")

        on("#share", "click()")
        link = on("#link", "value")
        send("url", url="about:blank")
        send("url", url=link)
        see(".cm-content", "while True: pass")
        assert on("[name=text]", "value") == "spin()"

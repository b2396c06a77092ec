"""Serving a site to this computer alone."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ..logic import InputError


class _Quiet(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        """Some Windows machines say that scripts are plain text, which browsers refuse."""
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)

    def log_message(self, *_: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    @property
    def allow_reuse_address(self) -> bool:  # type: ignore[override]
        """On Windows that would let two servers share a port, so a busy one would seem free."""
        return sys.platform != "win32"

    def handle_error(self, *_: Any) -> None:
        """A browser that leaves during a download is no fault."""


def local_server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Quiet, directory=folder))
    except OSError as error:
        raise InputError(f"cannot serve on port {port}: {error.strerror}. Try --port") from None

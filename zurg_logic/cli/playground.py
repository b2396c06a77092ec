"""`zurg playground`."""

from contextlib import nullcontext, suppress
from os.path import expanduser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..logic import InputError
from ..views.text.terminal import printable
from .output import Output


def playground(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="A new folder, or a playground to replace.")
    ],
    courses: Annotated[
        list[str] | None,
        Option(
            "--course", metavar="DIR", help="Publish this course, not the shipped ones. Repeatable."
        ),
    ] = None,
    serve: Annotated[bool, Option("--serve", help="Then serve it on localhost.")] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="For --serve: 8000 by default.")
    ] = None,
) -> None:
    """Write a static site that runs zurg in a browser. Building it needs npm.

    zurg playground site --serve
    zurg playground site --course my-course
    """
    from ..playground.serving import local_server
    from ..playground.site import build_site

    if port is not None and not serve:
        raise InputError("--port goes with --serve")
    folder, out = Path(expanduser(folder)), Output()
    # The port is taken first, so that a refusal wastes no work.
    with local_server(folder, 8000 if port is None else port) if serve else nullcontext() as server:
        out.lines(["Fetching Pyodide and the editor, and building the site..."])
        size = build_site(folder, courses or ())
        out.lines([f"Wrote {printable(str(folder))} ({size / 1e6:.1f} MB), for any web host."])
        if server:
            out.lines([f"Open http://localhost:{server.server_port}/ (Ctrl-C stops the server)."])
            with suppress(KeyboardInterrupt):
                server.serve_forever()

"""What runs in the browser's worker: a request in, and its results out as they are found.

The shapes of both are in page/protocol.ts.
"""

import gc
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from .. import Budget, CutOff, InputError
from ..course.handout import from_json
from ..course.helper_files import importing_from
from ..course.model import Course
from ..language.user_files import explained
from .commands import COMMANDS, Request, Result, check

_MOST_PRINTED = 20_000  # characters for each request


class Session:
    """It writes the page's files into the current folder. `courses` has a JSON file for each."""

    def __init__(
        self, courses: str, send: Callable[[str], None], is_stopped: Callable[[], bool]
    ) -> None:
        self._courses, self._send_text, self._is_stopped = Path(courses), send, is_stopped
        self._search: tuple[Request, Iterator[Result]]
        sys.stdin = io.StringIO()  # so that input() fails, with advice

    def obey(self, message: str) -> None:
        """The last thing sent is always an `end`.

        Pyodide crashes when it frees a chain of thousands of objects, as a deep search leaves.
        So garbage goes between results, where page/engine.ts can start again with nothing lost.
        """
        fields = json.loads(message)
        if "more" in fields:
            request, results = self._search
        else:
            results = self._results(request := Request(**fields))
            if request.command != "trace":  # after a trace, the search can go on
                self._search = request, results
        gc.collect()
        self._answer(request, results, fields.get("more", 1))
        gc.collect()

    def _answer(self, request: Request, results: Iterator[Result], answers: int) -> None:
        printed, helpers = _Printed(self._send), self._course(request).helpers
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                importing_from(Path(), helpers),
                Budget(progress=self._progress),
                explained([Path(request.file)]),
            ):
                self._send({"kind": "end", "status": self._take(results, answers)})
        except (CutOff, KeyboardInterrupt) as cut:
            self._send({"kind": "end", "status": "cut-off", "text": str(cut) or "interrupted"})
        except InputError as error:
            self._send({"kind": "end", "status": "error", "text": str(error)})

    def _results(self, request: Request) -> Iterator[Result]:
        Path(request.file).write_text(request.source, "utf-8", "replace")
        if request.command == "check":
            yield from check(self._course(request), request, self._send)
        else:
            yield from COMMANDS[request.command](request)

    def _take(self, results: Iterator[Result], answers: int) -> str:
        for result in results:
            self._send(result)
            answers -= result["kind"] in ("answer", "plan")
            if not answers:
                return "more"
        return "done"

    def _course(self, request: Request) -> Course:
        return _read(self._courses / f"{request.course}.json")

    def _progress(self, steps: int) -> None:
        if self._is_stopped():
            raise CutOff("you stopped it")
        self._send({"kind": "progress", "steps": steps})

    def _send(self, result: Result) -> None:
        self._send_text(json.dumps(result))


@cache
def _read(file: Path) -> Course:
    return from_json(json.loads(file.read_bytes())) if file.exists() else Course([], {})


class _Printed(io.StringIO):
    """Sends what is printed, up to a limit, or a printing loop would swamp the page."""

    def __init__(self, send: Callable[[Result], Any]) -> None:
        super().__init__()
        self._send, self._room = send, _MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            rest = "\n(The rest of what is printed is left out.)" * (len(text) > self._room)
            self._send({"kind": "printed", "text": text[: self._room] + rest})
            self._room -= len(text)
        return len(text)

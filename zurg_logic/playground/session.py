"""What runs in the browser's worker: a request in, and its results out as they are found.

The shapes of both are in page/protocol.ts.
"""

import gc
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib import invalidate_caches
from linecache import checkcache
from pathlib import Path

from ..course.handout import from_json
from ..course.helper_files import importing_from
from ..course.model import Course
from ..language.user_files import explained
from ..logic import Budget, CutOff, InputError
from .commands import COMMANDS, check
from .messages import for_the_page
from .request import Request, Result
from .streams import NoInput, Printed

_WARNING = re.compile(r'(?<=<p class="warning">)[^<]*')  # on a trace's page


class Session:
    """It writes the page's files into the current folder. `courses` has a JSON file for each."""

    def __init__(
        self, courses: str, send: Callable[[str], None], is_stopped: Callable[[], bool]
    ) -> None:
        self._courses, self._send_text, self._is_stopped = Path(courses), send, is_stopped
        self._search: tuple[Request, Iterator[Result]]
        self._written: dict[str, str] = {}
        sys.stdin = NoInput()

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
        printed = Printed(lambda text: self._send({"kind": "printed", "text": text}))
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                importing_from(Path(), self._course(request).helpers),
                Budget(progress=self._progress),
                explained(request.programs),
            ):
                self._send({"kind": "end", "status": self._take(results, answers)})
        except (CutOff, KeyboardInterrupt) as cut:
            self._send({"kind": "end", "status": "cut-off", "text": str(cut) or "interrupted"})
        except InputError as error:
            text = str(error).replace(f"{Path.cwd()}{os.sep}", "")
            self._send({"kind": "end", "status": "error", "text": text})

    def _results(self, request: Request) -> Iterator[Result]:
        self._write(request.texts)
        if request.command == "check":
            yield from check(self._course(request), request, self._send)
        else:
            yield from COMMANDS[request.command](request)

    def _write(self, texts: dict[str, str]) -> None:
        """Those of earlier requests go, so that nothing can read an old copy."""
        for name in self._written:
            Path(name).unlink(missing_ok=True)
        self._written = texts
        for name, text in texts.items():
            Path(name).write_text(text, "utf-8", "replace")
        invalidate_caches()
        checkcache()

    def _take(self, results: Iterator[Result], answers: int) -> str:
        for result in results:
            self._send(result)
            if result["kind"] in ("answer", "plan"):
                answers -= 1
            if not answers:
                return "more"
        return "done"

    def _course(self, request: Request) -> Course:
        return _read(self._courses / f"{request.course}.json")

    def _progress(self, ticks: int) -> None:
        if self._is_stopped():
            raise CutOff("you stopped it")
        self._send({"kind": "progress", "ticks": ticks})

    def _send(self, result: Result) -> None:
        self._send_text(json.dumps(_reworded(result)))


def _reworded(result: Result) -> Result:
    """Answers and what is printed are the user's own words, and stay as they are."""
    match result:
        case {"kind": "end", "text": text}:
            return result | {"text": for_the_page(text)}
        case {"lines": lines}:
            return result | {"lines": [for_the_page(line) for line in lines]}
        case {"kind": "trace", "html": html}:
            return result | {"html": _WARNING.sub(lambda found: for_the_page(found[0]), html)}
        case {"mark": mark}:
            said = {key: for_the_page(mark[key]) for key in ("message", "advice") if mark[key]}
            why = [for_the_page(line) for line in mark["why"]]
            return result | {"mark": mark | said | {"why": why}}
    return result


@cache
def _read(file: Path) -> Course:
    return from_json(json.loads(file.read_bytes())) if file.exists() else Course([], {})

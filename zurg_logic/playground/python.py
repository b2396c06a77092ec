"""Running the program as a script, or a line as if typed at >>> after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..language.user_files import explained, load_module, run_module
from ..logic import InputError
from ..logic.checker.checking import run_checked
from .request import Request, Result

_LINE = "your line"  # in place of a file's name


def python(request: Request) -> Iterator[Result]:
    line = request.text.strip().removeprefix(">>>").strip()
    if line:
        names = _names(request.file, *request.texts.items())
        with explained([Path(_LINE), *request.programs]), _until_exit():
            run_checked(line, _LINE, names, typed=True)
    else:
        with _until_exit():
            run_module(Path(request.file).read_bytes(), Path(request.file), __name__="__main__")
    yield from ()


@lru_cache(maxsize=1)
def _names(file: str, *texts: tuple[str, str]) -> dict[str, Any]:
    """Kept from line to line, until a file changes."""
    return vars(load_module(Path(file)))


@contextmanager
def _until_exit() -> Iterator[None]:
    try:
        yield
    except SystemExit as ended:
        if ended.code not in (None, 0):
            raise InputError(f"the program ended with sys.exit({ended.code!r})") from None

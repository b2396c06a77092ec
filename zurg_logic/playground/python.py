"""Running the program as a script, or a line as if typed at >>> after it.

A clause file is never run: it is shown as the Python that it stands for.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..language.clause_text import is_clause_file, read_program
from ..language.clauses import defined_by
from ..language.translation import translation
from ..language.user_files import explained, load_module, run_module
from ..logic import InputError
from ..logic.checker.checking import run_checked
from .request import Request, Result

_LINE = "your line"  # in place of a file's name


def python(request: Request) -> Iterator[Result]:
    line = request.text.strip().removeprefix(">>>").strip()
    file = Path(request.file)
    if line:
        names = _names(replace(request, text=""))
        with explained([Path(_LINE), *request.programs]), _until_exit():
            run_checked(line, _LINE, names, typed=True)
    elif is_clause_file(file):
        print("\n".join(translation(read_program(file), request.facts())))
    else:
        with _until_exit():
            run_module(file.read_bytes(), file, __name__="__main__")
    yield from ()


@lru_cache(maxsize=1)
def _names(request: Request) -> dict[str, Any]:
    """Kept from line to line, until a file changes."""
    file = Path(request.file)
    if is_clause_file(file):
        return {"__name__": file.stem, **defined_by(read_program(file), request.facts())}
    return vars(load_module(file))


@contextmanager
def _until_exit() -> Iterator[None]:
    try:
        yield
    except SystemExit as ended:
        if ended.code not in (None, 0):
            raise InputError(f"the program ended with sys.exit({ended.code!r})") from None

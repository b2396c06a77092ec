"""Writing pictures and pages without losing a file of the user's."""

import sys
from collections.abc import Callable
from os.path import expanduser
from pathlib import Path
from typing import Annotated

from typer import Option

from ..logic import InputError
from ..views.files import MARK, is_stream, write_whole
from .deadline import in_overtime
from .output import Output, complain

Force = Annotated[bool, Option("--force", help="Overwrite a file that zurg did not write.")]


def check_target(path: Path | None, force: bool) -> None:
    """Call it before the search, so that a refusal wastes no work."""
    if path is None or force or is_stream(_expanded(path)):
        return
    try:
        with _expanded(path).open("rb") as file:
            start = file.read(1000)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if start and f"<!-- {MARK} -->".encode() not in start:
        raise InputError(f"{path} exists and zurg did not write it: use another name, or --force")


def save(out: Output, path: Path, make_text: Callable[[], str]) -> None:
    """Write the file, even if the timeout has run out."""
    in_overtime(lambda: write_whole(_expanded(path), make_text()))
    out.unwritten = None
    if sys.stderr and sys.stderr.isatty():
        complain(f"wrote {path}")


def is_stale(path: Path) -> bool:
    """Whether an earlier run left a file there."""
    return _expanded(path).is_file() and not is_stream(_expanded(path))


def _expanded(path: Path) -> Path:
    return Path(expanduser(path))

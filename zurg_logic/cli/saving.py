"""Writing pictures and pages without losing a file of the user's."""

from os.path import expanduser
from pathlib import Path
from typing import Annotated

from typer import Option

from ..logic.errors import InputError
from ..views import MARK

Force = Annotated[bool, Option("--force", help="Overwrite a file that zurg did not write.")]


def check_target(path: Path | None, force: bool) -> None:
    """Call it before the search, so that a refusal wastes no work."""
    if path is None or force:
        return
    try:
        with Path(expanduser(path)).open("rb") as file:
            start = file.read(1000)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if start and f"<!-- {MARK} -->".encode() not in start:
        raise InputError(f"{path} exists and zurg did not write it: use another name, or --force")


def save(path: Path, text: str) -> None:
    try:
        Path(expanduser(path)).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None

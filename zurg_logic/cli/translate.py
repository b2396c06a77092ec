"""The `translate` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from ..logic import InputError
from .loading import Files
from .output import Output


def translate(
    files: Files, file: Annotated[Path, Argument(help="A file of clauses, ending in .zurg.")]
) -> None:
    """Print the same rules as Python, with kanren's goals.

    zurg translate family.zurg > family.py
    """
    from ..language.clause_text import is_clause_file, read_program
    from ..language.translation import translation

    if not is_clause_file(file):
        raise InputError(f"{file} is not a clause file: its name does not end in .zurg")
    Output().data([translation(read_program(file), files.relations())])

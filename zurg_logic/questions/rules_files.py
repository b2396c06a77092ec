"""A user's rules file as a puzzle, with the bridge's toys if it asks for them."""

from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Any

from ..bridge.crossings import crossings_by
from ..bridge.puzzle import ZURG, Puzzle
from ..bridge.standard_rules import is_standard
from ..language.user_files import explained, load_module
from ..logic import InputError
from ..planning.paths import Parts, Paths
from ..planning.rules import RulesFile
from .relations import costo

_NO_PUZZLE = (
    "{file} is not a rules file: it must define starto(state). "
    "If it is no puzzle, put your question with zurg query --load {file}"
)


def load_rules(path: str | PathLike[str], puzzle: Puzzle | None = None, limit: Any = ...) -> Paths:
    """Run a rules file. The default limit is the puzzle's if the file takes one, or else "best"."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be the name of a Python file, not {path!r:.80}")
    if not isinstance(puzzle, Puzzle | None):
        raise InputError(f"puzzle must be a Puzzle or None, not {puzzle!r:.80}")
    with explained([Path(path)]):
        names = vars(load_module(Path(path)))
    if "starto" not in names and "endo" not in names:
        raise InputError(_NO_PUZZLE.format(file=f'"{path}"' if " " in str(path) else path))
    file = RulesFile(str(path), names)
    if names.get("costo") is costo:  # `import *` brought it in, and only toys can have meant it
        costless = RulesFile(str(path), {name: v for name, v in names.items() if name != "costo"})
        file = file if costless.needs_puzzle else costless
    if not file.needs_puzzle:
        return Paths.of(Parts(file.rules(), "best" if limit is ... else limit))
    puzzle = puzzle or ZURG
    if limit is not ...:
        puzzle = puzzle.replace(limit=limit)
    return crossings_by(file, is_standard(Path(expanduser(path)).read_bytes()), puzzle)

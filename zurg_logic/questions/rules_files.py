"""A user's rules file as a puzzle, with the bridge's toys if it asks for them."""

from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Any

from ..bridge.crossings import crossings_by
from ..bridge.puzzle import ZURG, Puzzle
from ..bridge.standard_rules import is_standard
from ..language import Relations
from ..language.clause_text import is_clause_file, read_program
from ..language.clauses import defined_by
from ..language.user_files import explained, load_module
from ..language.vocabulary import texts_among
from ..logic import InputError
from ..planning.paths import Parts, Paths
from ..planning.rules import RulesFile
from ..planning.theme import Wording
from .relations import costo
from .typed_terms import TypedVariations

_NO_PUZZLE = (
    "{file} is not a rules file: it must define starto(state). "
    "If it is no puzzle, put your question with zurg query --load {file}"
)


def load_rules(
    path: str | PathLike[str],
    puzzle: Puzzle | None = None,
    limit: Any = ...,
    relations: Relations | None = None,
) -> Paths:
    """Read a rules file. The default limit is the puzzle's if the file takes one, or else "best".

    It is Python or, if its name ends in .zurg, clauses, which may call the other `relations`.
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be the name of a file, not {path!r:.80}")
    if not isinstance(puzzle, Puzzle | None):
        raise InputError(f"puzzle must be a Puzzle or None, not {puzzle!r:.80}")
    names = _names_in(Path(path), relations or {})
    if "starto" not in names and "endo" not in names:
        raise InputError(_NO_PUZZLE.format(file=f'"{path}"' if " " in str(path) else path))
    file = RulesFile(str(path), names)
    if names.get("costo") is costo:  # `import *` brought it in, and only toys can have meant it
        costless = RulesFile(str(path), {name: v for name, v in names.items() if name != "costo"})
        file = file if costless.needs_puzzle else costless
    if not file.needs_puzzle:
        wording = Wording()
        wording.bare = dict.fromkeys(texts_among(names), 0)
        limit = "best" if limit is ... else limit
        return Paths.of(Parts(file.rules(), limit, wording=wording, variations=TypedVariations()))
    puzzle = puzzle or ZURG
    if limit is not ...:
        puzzle = puzzle.replace(limit=limit)
    return crossings_by(file, is_standard(Path(expanduser(path)).read_bytes()), puzzle)


def _names_in(path: Path, relations: Relations) -> dict[str, Any]:
    if is_clause_file(path):
        program = read_program(path)
        return defined_by(program, relations) | {"__doc__": program.comment}
    with explained([path]):
        return vars(load_module(path))

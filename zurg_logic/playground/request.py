"""What the page asks, and the puzzle or the query that it means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from symtable import symtable
from typing import Any

from ..bridge.puzzle import ZURG
from ..data.data_files import SUFFIXES, facts_named
from ..language import Relations
from ..language.clause_text import is_clause_file, read_program
from ..language.query import Query
from ..language.user_files import load_module
from ..language.vocabulary import defined_in
from ..planning.paths import Paths
from ..questions.query import read_query
from ..questions.rules_files import load_rules
from ..questions.subject import as_paths
from .settings import with_settings

Result = dict[str, Any]


@dataclass(frozen=True)
class Request:
    command: str
    file: str
    source: str
    files: dict[str, str] = field(
        default_factory=dict, hash=False
    )  # what it imports, and its facts
    course: str = ""
    text: str = ""  # goals, a move or a line of Python
    limit: str = ""
    toys: str = ""
    answers: int = 0  # a trace stops after so many,
    steps: int | None = None  # or after these
    moves: Sequence[str] = ()  # of a game
    hints: int = 0  # asked for since its last move

    @property
    def texts(self) -> dict[str, str]:
        """Of every file, by name."""
        return self.files | {self.file: self.source}

    @property
    def programs(self) -> list[Path]:
        """The open one first. Python knows the others, which are imported, by their whole paths."""
        others = (Path(name).resolve() for name in self.files if not _is_data(name))
        return [Path(self.file), *others]

    def facts(self) -> Relations:
        return facts_named([name for name in self.files if _is_data(name)])

    def puzzle(self) -> Paths:
        return with_settings(load_rules(self.file, relations=self.facts()), self.limit, self.toys)

    def query(self) -> Query:
        """As with `--rules` if the file is a puzzle, and otherwise as with `--load`."""
        if self._is_puzzle():
            return read_query(self.puzzle(), self.text, self.facts())
        relations = {**self.facts(), **self._own()}
        zurg = with_settings(as_paths(ZURG), self.limit, self.toys)
        return read_query(zurg, self.text, relations)

    def _own(self) -> Relations:
        file = Path(self.file)
        if is_clause_file(file):
            return {self.file: read_program(file)}
        return defined_in(vars(load_module(file)))

    def _is_puzzle(self) -> bool:
        """Told without running it, so that it is run only once."""
        if is_clause_file(Path(self.file)):
            defined = {clause.name for clause in read_program(Path(self.file)).clauses}
        else:
            symbols = symtable(self.source, self.file, "exec").get_symbols()
            defined = {name.get_name() for name in symbols if name.is_local()}
        return {"starto", "stepo", "endo"} <= defined


def _is_data(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)

"""The options that every puzzle command shares."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from typer import Option

from ..bridge.puzzle import ZURG
from ..bridge.standard_rules import SHIPPED, shipped
from ..language.text import MAX_BYTES
from ..logic import Budget, InputError
from ..logic.search.budget import MAX_TABLE
from ..planning.paths import Paths
from ..questions.options import with_options
from ..questions.subject import as_paths
from .deadline import deadline
from .loading import Files
from .output import Output


def _puzzle_option(name: str, metavar: str, help: str) -> Any:
    return Option(name, metavar=metavar, help=help, rich_help_panel="Puzzle (Zurg's by default)")


@dataclass
class Common:
    rules: Annotated[
        Path | None,
        _puzzle_option(
            "--rules", "FILE", "Use the rules of a .zurg or Python file. See `zurg rules`."
        ),
    ] = None
    toys: Annotated[
        list[str] | None,
        _puzzle_option("--toys", "TOYS", "Other toys: 'Ann=1,Bob=2' or 1,2,5,10. Repeatable."),
    ] = None
    file: Annotated[
        Path | None, _puzzle_option("--puzzle", "FILE", "A TOML file. Flags win over it.")
    ] = None
    times: Annotated[
        list[str] | None,
        _puzzle_option("--set", "TOY=TIME", "Hamm=30, 'Hamm=?' or Hamm=10..40. Repeatable."),
    ] = None
    limit: Annotated[
        str | None,
        _puzzle_option("--limit", "N|best|none", "The most that a plan may take, or 55..70."),
    ] = None
    capacity: Annotated[
        str | None, _puzzle_option("--capacity", "N", "How many toys the bridge holds, or 2..4.")
    ] = None
    moves: Annotated[
        str | None, _puzzle_option("--moves", "classic|free", "free: any group, either way.")
    ] = None
    forbid: Annotated[
        list[str] | None,
        _puzzle_option("--forbid", "PATTERN", "No move may match, as in 'back(Buzz)'. Repeatable."),
    ] = None
    start: Annotated[
        str | None, _puzzle_option("--from", "STATE", "Begin there: 'state(right, [Rex, Hamm])'.")
    ] = None
    end: Annotated[
        str | None, _puzzle_option("--to", "PATTERN", "End at any such state: 'state(_, [Buzz])'.")
    ] = None
    avoid: Annotated[
        list[str] | None,
        _puzzle_option("--avoid", "PATTERN", "No state may match: 'state(_, [Rex])'. Repeatable."),
    ] = None
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop there, and keep what was found.")
    ] = None
    max_table: Annotated[
        int, Option(min=1, metavar="N", help="Stop when a table has this many entries.")
    ] = MAX_TABLE
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False

    def paths(self, files: Files | None = None) -> Paths:
        toys = None
        if self.toys:
            toys = ",".join(each.strip().removesuffix(",") for each in self.toys)
        return with_options(
            _first_puzzle(self.rules, files or Files()),
            file=self.file,
            toys=toys,
            times=self.times or (),
            limit=self.limit,
            capacity=self.capacity,
            moves=self.moves,
            forbid=self.forbid or (),
            avoid=self.avoid or (),
            start=self.start,
            end=self.end,
        )

    @contextmanager
    def running(self, out: Output, loaded: Sequence[Path] = ()) -> Iterator[None]:
        """Within the budget, and with a fault in the user's files put into one line."""
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"the timeout must be above zero, not {self.timeout:g}")
        files = list(loaded)
        if self.rules:
            files.append(self.rules)
        _, is_standard = shipped()
        if not is_standard:  # the user has edited the installed rules
            files.append(SHIPPED)
        with ExitStack() as stack:
            stack.enter_context(deadline(self.timeout))
            stack.enter_context(out.showing_warnings())
            stack.enter_context(
                Budget(timeout=self.timeout, max_table=self.max_table, progress=out.progress)
            )
            if files:
                from ..language.user_files import explained

                stack.enter_context(explained(files))
            yield


def _first_puzzle(rules: Path | None, files: Files) -> Paths:
    if rules is None:
        return as_paths(ZURG)
    from ..language.clause_text import is_clause_file
    from ..questions.rules_files import load_rules

    return load_rules(rules, relations=files.relations() if is_clause_file(rules) else None)


def names_in(options: Sequence[str] | None) -> list[str]:
    return " ".join(options or ()).replace(",", " ").split()


def argument_text(text: str) -> str:
    """The argument, or for `-` standard input."""
    if text != "-":
        return text
    return standard_input().read(MAX_BYTES + 4).decode("utf-8-sig", "replace")


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed, so there is nothing to read")
    return sys.stdin.buffer

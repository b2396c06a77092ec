"""The options that every puzzle command shares, and the frame in which such a command runs."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from ..bridge.puzzle import Puzzle
from ..bridge.reading import build_puzzle
from ..bridge.syntax import MAX_BYTES
from ..logic.budget import MAX_TABLE, Budget
from ..logic.errors import CutOff, InputError
from .output import Output

FOUND, NOT_FOUND, BAD_INPUT, CUT_OFF = range(4)
_SUPPLIED = ("common", "puzzle", "out")


def _puzzle_option(name: str, metavar: str, help: str) -> Any:
    return Option(name, metavar=metavar, help=help, rich_help_panel="Puzzle (Zurg's by default)")


@dataclass
class Common:
    toys: Annotated[
        str | None, _puzzle_option("--toys", "TOYS", "Other toys: 'Ann=1,Bob=2' or 1,2,5,10.")
    ] = None
    file: Annotated[
        Path | None, _puzzle_option("--puzzle", "FILE", "A TOML file. Flags win over it.")
    ] = None
    times: Annotated[
        list[str] | None,
        _puzzle_option("--set", "TOY=TIME", "Hamm=30, 'Hamm=?' or Hamm=10..40. Repeatable."),
    ] = None
    limit: Annotated[
        str | None, _puzzle_option("--limit", "N|best|none", "How long the battery lasts.")
    ] = None
    capacity: Annotated[
        str | None, _puzzle_option("--capacity", "N", "How many toys the bridge holds.")
    ] = None
    moves: Annotated[
        str | None, _puzzle_option("--moves", "classic|free", "free: any group, either way.")
    ] = None
    forbid: Annotated[
        list[str] | None,
        _puzzle_option("--forbid", "PATTERN", "No move may match, as in 'back(Buzz)'. Repeatable."),
    ] = None
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop there, and keep what was found.")
    ] = None
    max_table: Annotated[
        int, Option(min=1, metavar="N", help="Stop when a table has this many entries.")
    ] = MAX_TABLE
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False

    def puzzle(self) -> Puzzle:
        return build_puzzle(
            file=self.file,
            toys=self.toys,
            times=self.times or (),
            limit=self.limit,
            capacity=self.capacity,
            moves=self.moves,
            forbid=self.forbid or (),
        )

    def budget(self, out: Output) -> Budget:
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"the timeout must be above zero, not {self.timeout:g}")
        return Budget(timeout=self.timeout, max_table=self.max_table, progress=out.progress)


def with_common(command: Callable[..., int]) -> Callable[..., None]:
    """Make a Typer command of `command(common, ...)`, which returns its exit code."""
    shared = signature(Common).parameters
    own = [p for p in signature(command).parameters.values() if p.name not in _SUPPLIED]

    @wraps(command, assigned=("__name__", "__doc__"))
    def typer_command(**given: Any) -> None:
        raise Exit(command(Common(**{name: given.pop(name) for name in shared}), **given))

    parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in (*own, *shared.values())]
    typer_command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    typer_command.__annotations__ = {p.name: p.annotation for p in parameters}
    return typer_command


def question(command: Callable[..., bool]) -> Callable[..., None]:
    """Make a Typer command of `command(puzzle, out, ...)`, which says if it found an answer."""

    @wraps(command)
    def framed(common: Common, **given: Any) -> int:
        puzzle = common.puzzle()
        out = Output(puzzle, common.as_json)
        try:
            # What a loaded file prints must not end up inside the JSON.
            with common.budget(out), redirect_stdout(sys.stderr if out.as_json else sys.stdout):
                found = command(puzzle, out, **given)
        except CutOff as cut:
            out.finish("cut-off", str(cut))
            return CUT_OFF
        except (InputError, KeyboardInterrupt) as error:
            out.clear_progress()
            if out.streaming:
                out.finish("cut-off", str(error) or "interrupted")
            raise
        out.finish("ok" if found else "none")
        return FOUND if found else NOT_FOUND

    return with_common(framed)


def argument_text(text: str) -> str:
    """The argument, or for `-` standard input."""
    return (
        sys.stdin.buffer.read(MAX_BYTES + 4).decode("utf-8-sig", "replace") if text == "-" else text
    )

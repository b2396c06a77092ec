"""Making Typer commands of plain functions, for the command line and for the prompt."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

from typer import Exit, Typer, TyperException
from typer.main import get_command

from ..logic.core.errors import CutOff, InputError
from ..planning.paths import Paths
from .exit_codes import BROKEN_PIPE, CUT_OFF, FOUND, NOT_FOUND
from .options import Common
from .output import Output

_SUPPLIED = ("common", "paths", "out")  # parameters that we fill in, and that are not options
_BEFORE_OPTIONS = re.compile(r"""(?:'[^']*+'|"[^"]*+"|.)*?(?=(?:^|\s)--?[a-z]|$)""")
_QUOTED_CALL = re.compile(r"""('[^']*\(.*'|"[^"]*\(.*")\s*""")  # as it is typed in a shell


def with_common(command: Callable[..., int]) -> Callable[..., None]:
    """Make a Typer command of `command(common, ...)`, which returns its exit code."""
    shared = signature(Common).parameters

    @wraps(command, assigned=("__name__", "__doc__"))
    def typer_command(**given: Any) -> None:
        common = Common(**{name: given.pop(name) for name in shared})
        try:
            raise Exit(command(common, **given))
        except BrokenPipeError:  # the reader has all that it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise Exit(BROKEN_PIPE) from None

    return _taking(typer_command, command, Common)  # type: ignore[no-any-return]


def question(command: Callable[..., bool]) -> Callable[..., None]:
    """Make a Typer command of `command(paths, out, ...)`, which says if it found an answer."""

    @wraps(command)
    def framed(common: Common, **given: Any) -> int:
        out = Output(common.as_json)
        out.unwritten = _output_file(given)
        printed = sys.stderr if out.as_json or given.get("as_csv") else sys.stdout
        try:
            # What a loaded file prints must not end up inside the JSON or CSV.
            with common.running(out, given.get("load") or ()), redirect_stdout(printed):
                paths = common.paths()
                out.about(paths)
                found = command(paths, out, **given)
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


def run_typed(
    command: Callable[..., bool], paths: Paths, out: Output, typed: str, **more: Iterable[object]
) -> None:
    """Run a command on what was typed after its name at the prompt.

    Its argument needs no quotes there. `more` holds further options, for a command that takes them.
    """

    def given(**options: Any) -> None:
        out.unwritten = _output_file(options)
        command(paths, out, **options)

    argument = _BEFORE_OPTIONS.match(typed)[0]  # type: ignore[index]
    if _QUOTED_CALL.fullmatch(argument):
        argument = ""  # it is split off and unquoted along with the options
    words = _split(typed[len(argument) :])
    for name in more.keys() & signature(command).parameters.keys():
        words += (f"--{name}={value}" for value in more[name])
    if argument:
        words += ["--", argument]
    app = Typer(add_completion=False)
    app.command(help=command.__doc__)(_taking(given, command))
    try:
        made = get_command(app)  # run by hand, since Typer would turn Ctrl-C into an exit
        made.invoke(made.make_context(command.__name__, words))
    except Exit:  # after --help
        pass
    except TyperException as error:
        raise InputError(f"{error.format_message().rstrip('.')}. See :help") from None


def _split(typed: str) -> list[str]:
    """Into words as a shell would, but a backslash escapes only a space or a quote.

    Any other backslash may be part of a Windows path, so it is hidden from shlex as a NUL.
    """
    try:
        words = shlex.split(re.sub(r"""\\(?![ '"])""", "\0", typed))
    except ValueError:
        raise InputError("a quote is not closed") from None
    return [word.replace("\0", "\\") for word in words]


def _output_file(options: dict[str, Any]) -> Path | None:
    return options.get("svg") or options.get("html")


def _taking(function: Any, *sources: Any) -> Any:
    """The function, with the parameters from which Typer is to make its options."""
    found = (p for source in sources for p in signature(source).parameters.values())
    parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in found if p.name not in _SUPPLIED]
    function.__signature__ = Signature(parameters)
    function.__annotations__ = {p.name: p.annotation for p in parameters}
    return function

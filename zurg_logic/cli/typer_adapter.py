"""Making Typer commands of plain functions, for the command line and for the prompt."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from errno import EINVAL
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any, TypeVar

from typer import Exit, Typer, TyperException
from typer.main import get_command

from ..logic import CutOff, InputError
from ..planning.paths import Paths
from .exit_codes import BROKEN_PIPE, CUT_OFF, FOUND, NOT_FOUND
from .loading import Files
from .options import Common
from .output import Output

T = TypeVar("T")
_SUPPLIED = ("common", "paths", "out", "files")  # parameters that we fill in, and are no options
_BEFORE_OPTIONS = re.compile(r"""(?:'[^']*+'|"[^"]*+"|.)*?(?=(?:^|\s)--?[a-z]|$)""")
_QUOTED_CALL = re.compile(r"""('[^']*\(.*'|"[^"]*\(.*")\s*""")  # as it is typed in a shell


def with_common(command: Callable[..., int]) -> Callable[..., None]:
    """Make a Typer command of `command(common, ...)`, which returns its exit code."""

    @wraps(command, assigned=("__name__", "__doc__"))
    def typer_command(**given: Any) -> None:
        common = _gathered(Common, given)
        if _takes_files(command):
            given["files"] = _gathered(Files, given)
        with _ending_at_closed_pipe():
            raise Exit(command(common, **given))

    return _taking(typer_command, command, Common)  # type: ignore[no-any-return]


def with_files(command: Callable[..., None]) -> Callable[..., None]:
    """Make a Typer command of `command(files, ...)`, which is about no puzzle."""

    @wraps(command, assigned=("__name__", "__doc__"))
    def typer_command(**given: Any) -> None:
        with _ending_at_closed_pipe():
            command(_gathered(Files, given), **given)

    return _taking(typer_command, command)  # type: ignore[no-any-return]


@contextmanager
def _ending_at_closed_pipe() -> Iterator[None]:
    """The reader has all that it wants. Windows reports that as an invalid argument."""
    try:
        yield
    except OSError as error:
        as_on_windows = error.errno == EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or as_on_windows):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Exit(BROKEN_PIPE) from None


def question(command: Callable[..., bool]) -> Callable[..., None]:
    """Make a Typer command of `command(paths, out, ...)`, which says if it found an answer."""

    @wraps(command)
    def framed(common: Common, **given: Any) -> int:
        out = Output(common.as_json)
        out.unwritten = _output_file(given)
        loaded = given.get("files", Files()).load or ()
        is_for_programs = out.as_json or given.get("as_csv") or given.get("as_dot")
        printed = sys.stderr if is_for_programs else sys.stdout
        try:
            # What a loaded file prints must not end up inside the JSON, CSV or graph.
            with common.running(out, loaded), redirect_stdout(printed):
                paths = common.paths(given.get("files"))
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
    command: Callable[..., bool],
    paths: Paths,
    out: Output,
    files: Files,
    where: list[str],
    typed: str,
) -> None:
    """Run a command on what was typed after its name at the prompt.

    Its argument needs no quotes there. The prompt's `files` and `where` join those that were typed.
    """

    def given(**options: Any) -> None:
        out.unwritten = _output_file(options)
        if _takes_files(command):
            options["files"] = files.adding(_gathered(Files, options))
        if "where" in options:
            options["where"] = [*(options["where"] or ()), *where]
        command(paths, out, **options)

    argument = _BEFORE_OPTIONS.match(typed)[0]  # type: ignore[index]
    if _QUOTED_CALL.fullmatch(argument):
        argument = ""  # it is split off and unquoted along with the options
    words = _split(typed[len(argument) :])
    if argument:
        words += ["--", argument]
    _invoke(given, command, words)


def files_typed(typed: str) -> Files:
    """What follows :facts at the prompt: a file, which needs no quotes, and then any options."""
    found = [Files()]

    def facts(files: Files) -> None:
        """Use the rows of a file."""

    file = _BEFORE_OPTIONS.match(typed)[0]  # type: ignore[index]
    words = _split(typed[len(file) :])
    if file:
        words += ["--facts", re.sub(r"""^(\w+=)?(['"])(.*)\2$""", r"\1\3", file.strip())]
    _invoke(lambda **options: found.append(_gathered(Files, options)), facts, words)
    return found[-1]


def _invoke(function: Callable[..., None], command: Callable[..., Any], words: list[str]) -> None:
    """Call the function with the command's options, as the words give them."""
    app = Typer(add_completion=False)
    app.command(command.__name__, help=command.__doc__)(_taking(function, command))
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


def _takes_files(command: Callable[..., Any]) -> bool:
    return "files" in signature(command).parameters


def _gathered(kind: Callable[..., T], options: dict[str, Any]) -> T:
    """A dataclass of some of the options, which are taken out of the dict."""
    return kind(**{name: options.pop(name) for name in signature(kind).parameters})


def _taking(function: Any, command: Callable[..., Any], *more: type) -> Any:
    """The function, with the parameters from which Typer is to make its options."""
    sources: list[Any] = [command, Files, *more] if _takes_files(command) else [command, *more]
    found = (p for source in sources for p in signature(source).parameters.values())
    parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in found if p.name not in _SUPPLIED]
    function.__signature__ = Signature(parameters)
    function.__annotations__ = {p.name: p.annotation for p in parameters}
    return function

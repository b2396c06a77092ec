"""The `zurg` command: its subcommands, and how it ends."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from .. import __version__
from ..logic import CutOff, InputError
from . import goal_commands, puzzle_commands
from .exit_codes import BAD_INPUT, CUT_OFF
from .learn import learn
from .loading import Files
from .options import Common
from .output import complain
from .play import play
from .playground import playground
from .translate import translate
from .typer_adapter import question, with_common, with_files

app = typer.Typer(
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    pretty_exceptions_enable=False,
)


def repl(common: Common, files: Files) -> int:
    """Type queries, one answer at a time. :help lists the commands.

    zurg repl --limit 65
    zurg repl --load family.py
    """
    from .repl import Session

    if common.as_json:
        raise InputError("repl is for people: use `zurg query --json` from a program")
    return Session(common, files).run()


app.command()(with_common(play))
for command in (*puzzle_commands.COMMANDS, *goal_commands.COMMANDS):
    app.command()(question(command))
app.command()(with_common(repl))
app.command()(puzzle_commands.rules)
app.command()(with_files(translate))
app.command()(playground)
app.add_typer(learn, name="learn")


@app.callback(invoke_without_command=True)
def zurg(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Four toys, a bridge for two, one flashlight, 60 minutes. Ask forwards or backwards.

    zurg play
    zurg solve
    zurg who-returns --limit 65
    zurg query --set 'Hamm=?' 'escapeo(_, _), timeo(Hamm, t)'
    """
    if version or not context.invoked_subcommand:
        typer.echo(f"zurg-logic {__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str]) -> int:
    """The exit code."""
    sys.set_int_max_str_digits(0)  # counts are exact, however long
    if sys.stdout is None:
        complain("standard output is closed, so there is nowhere to write")
        return BAD_INPUT
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return app(arguments, prog_name="zurg", standalone_mode=False) or 0
    except InputError as error:
        complain(str(error))
    except CutOff as cut:
        complain(str(cut))
        return CUT_OFF
    except typer.TyperException as error:
        complain(error.format_message())
    except OSError as error:  # such as a full disk
        complain(str(error))
    return BAD_INPUT

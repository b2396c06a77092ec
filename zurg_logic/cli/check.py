"""The command that checks a plan."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from ..planning.paths import Paths
from .loading import Files
from .options import argument_text
from .output import Output


def check(
    paths: Paths,
    out: Output,
    files: Files,  # which the clauses of --rules may call
    plan: Annotated[str, Argument(help="A list of moves, or - to read it from standard input.")],
    coach: Annotated[
        bool, Option("--coach", help="Say what can come next, and which move lost it.")
    ] = False,
) -> bool:
    """Is this plan right, and if not, where does it go wrong?

    zurg check 'forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm)'
    zurg check 'forward(Buzz, Woody), back(Buzz)' --coach
    """
    from ..questions.check import Checked, check
    from ..views.text.coach import checked_lines

    out.fields |= dict.fromkeys(["valid", "total", "move"])
    question = partial(check, paths, argument_text(plan), coach=coach)
    try:
        checked: Checked = out.answer(question, partial(checked_lines, paths))
    finally:
        out.fields.pop("arrival", None)
    return checked.valid

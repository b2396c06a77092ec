"""The command that checks a plan."""

from typing import Annotated

from typer import Argument

from ..planning.paths import Paths
from ..views.text.plans import checked_lines
from .options import argument_text
from .output import Output


def check(
    paths: Paths,
    out: Output,
    plan: Annotated[str, Argument(help="A list of moves, or - to read it from standard input.")],
) -> bool:
    """Is this plan right, and if not, where does it go wrong?

    zurg check 'forward(Buzz, Woody), back(Buzz), forward(Rex, Hamm)'
    """
    from ..questions.check import check

    out.fields |= dict.fromkeys(["valid", "total", "move"])
    checked = check(paths, argument_text(plan))
    out.result(checked, checked_lines(checked), without=["arrival"])
    return checked.valid

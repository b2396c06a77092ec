"""Arithmetic fails on text. It is an error if the text spells an amount, and a slip also warns."""

import re
import warnings
from collections.abc import Sequence

from ..core.terms import Term, is_var, resolve
from ..core.world import World
from ..terms.origins import refuse_amount
from .domains import ANY_NUMBER, ORDERED

WHY_TEXT = "In a file, one cell such as n/a or 007 keeps a whole column text"
_NUMERAL = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
_CONVERT = "Convert it with int() or float(), as in computeo(int, [text], n)"


class TextInArithmetic(UserWarning):
    """Its words hold no values, so that Python shows it once, however many rows there are."""


def spells_number(value: Term) -> bool:
    return isinstance(value, str) and _NUMERAL.fullmatch(value) is not None


def warn_about_text(goal: str, args: Sequence[Term], world: World) -> None:
    args = resolve(list(args), world.bindings)
    texts: list[str] = []
    for arg in args:
        items = arg if isinstance(arg, list | tuple) else [arg]
        texts += (item for item in items if isinstance(item, str))
    for text in texts:
        refuse_amount(text, goal)
    if len(texts) > 1 or (goal in ("leo", "lto") and _compares_other_values(args, world)):
        _warn(f"{goal} is for numbers. To compare text, dates or tuples, use beforeo", world)


def _compares_other_values(args: Sequence[Term], world: World) -> bool:
    """A comparison that is written first may have nothing yet on one side."""
    unknown = [x for x in args if is_var(x) and world.domains.get(x, ANY_NUMBER) == ANY_NUMBER]
    ordered = [arg for arg in args if isinstance(arg, ORDERED)]
    return bool(ordered) and len(ordered) + len(unknown) == 2


def warn_about_order(goal: str, world: World) -> None:
    _warn(f"{goal} compares text as text, so '9' is after '10'. {_CONVERT}. {WHY_TEXT}", world)


def _warn(message: str, world: World) -> None:
    if TextInArithmetic not in world.context.memo:
        world.context.memo[TextInArithmetic] = True
        warnings.warn(message, TextInArithmetic, stacklevel=1)

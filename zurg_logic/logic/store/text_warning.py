"""Arithmetic fails on text. Where that looks like a slip, and not like a filter, it also warns."""

import re
import warnings
from collections.abc import Sequence

from ..core.terms import Term, resolve
from ..core.world import World

_NUMERAL = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")


class TextInArithmetic(UserWarning):
    """Its words hold no values, so that Python shows it once, however many rows there are."""


def warn_about_text(goal: str, args: Sequence[Term], world: World) -> None:
    if TextInArithmetic in world.context.memo:
        return
    texts: list[str] = []
    for arg in resolve(list(args), world.bindings):
        items = arg if isinstance(arg, list | tuple) else [arg]
        texts += (item for item in items if isinstance(item, str))
    if any(map(_NUMERAL.fullmatch, texts)):
        message = (
            f"{goal} fails on text, even if that spells a number. Convert it with int() or "
            "float(), as in computeo(int, [text], n), or leave out its quotes"
        )
    elif len(texts) > 1:
        message = f"{goal} is for numbers, and fails on text. To compare text, use beforeo"
    else:
        return
    world.context.memo[TextInArithmetic] = True
    warnings.warn(message, TextInArithmetic, stacklevel=1)

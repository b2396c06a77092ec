"""Arithmetic fails on text. It is an error if the text spells an amount, and a slip also warns."""

import warnings
from collections.abc import Sequence

from ..core.terms import Term, is_var, resolve
from ..core.world import World
from ..terms.origins import refuse_amount
from .domains import ANY_NUMBER, ORDERED


class TextInArithmetic(UserWarning):
    """Its words hold no values, so that Python shows it once, however many rows there are."""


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


def _warn(message: str, world: World) -> None:
    if TextInArithmetic not in world.context.memo:
        world.context.memo[TextInArithmetic] = True
        warnings.warn(message, TextInArithmetic, stacklevel=1)

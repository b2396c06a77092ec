"""What a run's compiled rules rest on, such as the value of a global name."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..core.world import Context

Assumption = tuple[Callable[[], Any], Any]  # how to look something up, and what it had better be

_ASSUMED, _HAS_FAILED = object(), object()  # keys in the context's `rules` and `memo`


def assume(context: Context, assumptions: list[Assumption]) -> None:
    context.rules.setdefault(_ASSUMED, []).extend(assumptions)


def recheck(context: Context) -> None:
    """Call it when a user's code has run, since that can change what a compiled rule reads."""
    for look_up, value in context.rules.get(_ASSUMED, ()):
        if look_up() is not value:
            context.rules.clear()
            context.memo[_HAS_FAILED] = True
            return


def rechecking(context: Context, items: Iterable[Any]) -> Iterator[Any]:
    """For a user's iterator, whose code runs before each item."""
    for item in items:
        recheck(context)
        yield item
    recheck(context)


def has_assumed(context: Context) -> bool:
    return bool(context.rules.get(_ASSUMED))


def has_failed(context: Context) -> bool:
    """Whether this run has seen something change under a compiled rule."""
    return _HAS_FAILED in context.memo

"""The functions and classes that make a goal or a term, and do nothing else.

They are known by identity. An attribute would be copied by `functools.wraps`, and inherited.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar
from weakref import WeakSet

import kanren
from cons import cons
from kanren.core import Zzz, fail, succeed

F = TypeVar("F", bound=Callable[..., Any])

_OURS: WeakSet[Any] = WeakSet()
_KANRENS = [kanren.eq, kanren.conde, kanren.lall, kanren.lany, kanren.membero, Zzz, succeed, fail]
_KANRENS += [kanren.conso, kanren.heado, kanren.tailo, kanren.var, kanren.vars, cons]
_PYTHONS = (len, list, tuple, range, zip, enumerate, reversed, map, abs, divmod)


def builder(maker: F) -> F:
    """Vouch for a function or class. If its instances can be called, vouch for them too."""
    _OURS.add(maker)
    return maker


def is_our_builder(value: Any) -> bool:
    if type(value) is FunctionType or type(value) is type:
        return value in _OURS
    return callable(value) and type(value) in _OURS


def is_trusted(value: Any) -> bool:
    if is_our_builder(value) or type(value) is kanren.Relation:
        return True
    return any(value is each for each in (*_KANRENS, *_PYTHONS))

"""Python's other values as terms: dicts, sets, dataclasses, and classes that kanren was taught."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cache
from operator import is_
from typing import Any

from unification.core import _reify, reify, unground_lvars

from .errors import InputError


def parts(term: Any) -> Sequence[Any]:
    if isinstance(term, dict):
        return [part for pair in term.items() for part in pair]
    if isinstance(term, set | frozenset):
        return in_order(term)
    if isinstance(term, deque):
        return list(term)
    kind: Any = type(term)
    if names := field_names(kind):
        return [getattr(term, name, None) for name in names]
    if has_parts_for_kanren(kind):
        return sorted(unground_lvars(term, {}), key=str)
    return ()


def compared(term: Any, its_parts: Sequence[Any]) -> Sequence[Any]:
    """The parts, less the fields of a dataclass that take no part in equality."""
    kind: Any = type(term)
    if not field_names(kind):
        return its_parts
    return [part for part, field in zip(its_parts, fields(term), strict=True) if field.compare]


def rebuilt(term: Any, new_parts: list[Any]) -> Any:
    if isinstance(term, list | deque | dict | set | frozenset):
        return _refilled(term, new_parts)
    old = parts(term)
    if all(map(is_, old, new_parts)):
        return term
    kind: Any = type(term)
    names = field_names(kind)
    if not names:
        return reify(term, {x: new for x, new in zip(old, new_parts, strict=True) if x is not new})
    term = copy(term)
    for name, part in zip(names, new_parts, strict=True):
        object.__setattr__(term, name, part)  # even if it is frozen
    return term


def _refilled(collection: Any, items: list[Any]) -> Any:
    """A copy keeps the class, and such settings as a defaultdict's factory."""
    try:
        if isinstance(collection, set | frozenset):
            return type(collection)(items)
        collection = copy(collection)
        collection.clear()
        if isinstance(collection, dict):
            for key, item in zip(items[::2], items[1::2], strict=True):
                collection[key] = item
        else:
            collection.extend(items)
    except TypeError as error:
        raise InputError(f"a member of a set, or a key, has got a value of {error}") from None
    return collection


def in_order(items: set[Any] | frozenset[Any]) -> list[Any]:
    """A set's own order differs from run to run."""
    return sorted(items, key=lambda item: (0, item) if type(item) is int else (1, repr(item)))


@cache
def field_names(kind: type) -> tuple[str, ...]:
    """The fields of a dataclass. Any other class has none."""
    return tuple(f.name for f in fields(kind)) if is_dataclass(kind) else ()


def has_parts_for_kanren(kind: type) -> bool:
    """Whether kanren was taught to look inside the class, as `@unifiable` does."""
    return _has_parts_for_kanren(kind, len(_reify.funcs))


@cache
def _has_parts_for_kanren(kind: type, _taught_so_far: int) -> bool:
    # To look inside an iterator would use it up.
    taught = _reify.dispatch(kind, dict) is not _reify.dispatch(object, dict)
    return taught and not issubclass(kind, Iterator)

"""Recursion that does not use Python's stack.

Write the function as a generator and its recursive call as `result = yield call(...)`.
"""

from collections.abc import Generator
from types import GeneratorType
from typing import Any, TypeVar

T = TypeVar("T")
Deep = Generator[Any, Any, T]


def stream(call: Deep[T]) -> Generator[Any, None, T]:
    """Run the call, passing on whatever it yields that is not itself a call."""
    stack: list[Deep[Any]] = [call]
    result: Any = None
    while stack:
        try:
            item = stack[-1].send(result)
        except StopIteration as returned:
            stack.pop()
            result = returned.value
            continue
        result = None
        if isinstance(item, GeneratorType):
            stack.append(item)
        else:
            yield item
    return result  # type: ignore[no-any-return]


def value(call: Deep[T]) -> T:
    """The result of a call that yields only calls."""
    try:
        next(stream(call))
    except StopIteration as returned:
        return returned.value  # type: ignore[no-any-return]
    raise TypeError("the call yielded a value: use stream()")

"""Exact numbers in a user's function, where a cell of 0.8 has to equal the 0.8 that is typed.

>>> Fraction(4, 5) >= 0.8, call_python(lambda share: share >= 0.8, [Fraction(4, 5)])
(False, True)
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from operator import eq, ge, gt, is_, le, lt
from typing import Any

from ..core.terms import Term


class Exact(Fraction):
    """A fraction that compares with a float as the nearest float would. So do its results."""

    __slots__ = ()
    __hash__ = Fraction.__hash__


def call_python(function: Callable[..., Term], args: Sequence[Term]) -> Term:
    given = [_converted(Fraction, Exact, arg) for arg in args]
    result = function(*given)
    if all(map(is_, given, args)):
        return result
    plain = partial(_converted, Exact, Fraction)
    return map(plain, result) if isinstance(result, Iterator) else plain(result)


def _converted(old: type[Fraction], new: type[Fraction], value: Term) -> Term:
    """With each number of the old type as the new, in tuples and lists too."""
    if type(value) is old:
        return new(value.numerator, value.denominator)
    if type(value) in (tuple, list) and not {old, tuple, list}.isdisjoint(map(type, value)):
        return type(value)(_converted(old, new, item) for item in value)
    return value


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Exact, Any], bool]:
    exactly = getattr(Fraction, f"__{compare.__name__}__")
    return lambda a, b: compare(float(a), b) if isinstance(b, float) else exactly(a, b)


def _operation(exactly: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: _converted(Fraction, Exact, exactly(*args))


for _compare in eq, lt, le, gt, ge:
    setattr(Exact, f"__{_compare.__name__}__", _comparison(_compare))
for _name in "add radd sub rsub mul rmul truediv rtruediv mod rmod pow neg abs round".split():  # noqa: SIM905
    setattr(Exact, f"__{_name}__", _operation(getattr(Fraction, f"__{_name}__")))

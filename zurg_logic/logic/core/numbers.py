"""Exact numbers: 0.1 + 0.2 is 0.3."""

from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Integral
from typing import Any

Number = int | Fraction
Bound = int | Fraction | float  # the only floats are the two infinities


def exact(value: Any) -> Number | None:
    """The number as written, as an int where it is whole. None for anything else."""
    if type(value) is int:
        return value
    is_finite_float = isinstance(value, float) and isfinite(value)
    if is_finite_float or (isinstance(value, Decimal) and value.is_finite()):
        value = Fraction(str(value))
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else value
    if isinstance(value, Integral) and not isinstance(value, int):  # NumPy's, and not True
        return int(value)
    return None

"""Division: exact, and of whole numbers with a remainder. To divide by zero fails.

>>> from kanren import run, var
>>> x, y = var(), var()
>>> run(0, x, divideo(5, 2, x)), run(0, x, divmodo(x, 5, 3, 2))
((Fraction(5, 2),), (17,))
"""

from fractions import Fraction
from math import inf

from ..core.goals import Call
from ..core.numbers import Bound
from ..core.terms import Term
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..store.domains import Domain, domain_of
from ..store.propagation import Propagator, narrow
from .products import PRODUCT, balance


@goal_builder
def divideo(a: Term, b: Term, quotient: Term) -> Call:
    """a / b = quotient, exactly."""
    return QUOTIENT.of(a, b, quotient)


@goal_builder
def divmodo(a: Term, b: Term, quotient: Term, remainder: Term) -> Call:
    """a // b = quotient and a % b = remainder, as in Python. All four are whole."""
    return DIVMOD.of(a, b, quotient, remainder)


def _revise_quotient(world: World, a: Term, b: Term, quotient: Term) -> bool:
    narrow(b, world, excluded=[0])
    dividend = domain_of(a, world)
    for known, other in (b, quotient), (quotient, b):
        divisor = domain_of(known, world)
        if dividend.low == dividend.high and divisor.low == divisor.high != 0:
            _fix(other, Fraction(dividend.low) / divisor.low, world)
            return True
    PRODUCT.revise(world, quotient, b, a)
    return False


def _revise_divmod(world: World, a: Term, b: Term, quotient: Term, remainder: Term) -> bool:
    narrow(a, world, whole=True)
    narrow(b, world, whole=True, excluded=[0])
    x, y = domain_of(a, world), domain_of(b, world)
    if x.low == x.high and y.low == y.high:
        _fix(quotient, x.low // y.low, world)
        _fix(remainder, x.low % y.low, world)
        return True
    narrow(quotient, world, -_size(x), _size(x), whole=True)
    narrow(remainder, world, min(0, y.low + 1), max(0, y.high - 1), whole=True)
    q, r = domain_of(quotient, world), domain_of(remainder, world)

    # The remainder has the divisor's sign, and a - remainder is quotient * b.
    narrow(b, world, r.low + 1 if r.low > 0 else -inf, r.high - 1 if r.high < 0 else inf)
    if y.low == y.high:
        balance([y.low, 1, -1], [quotient, remainder, a], world)
    elif q.low == q.high:
        balance([q.low, 1, -1], [b, remainder, a], world)
    if q.low > 0 or q.high < -1:
        narrow(b, world, -_size(x), _size(x))
    elif x.low > r.high or x.high < r.low:  # so the quotient is not zero
        narrow(b, world, -_size(x) - _size(r), _size(x) + _size(r))
    return False


def _fix(term: Term, number: Bound, world: World) -> None:
    narrow(term, world, number, number)


def _size(numbers: Domain) -> Bound:
    return max(-numbers.low, numbers.high)


QUOTIENT = Propagator("divideo", _revise_quotient, is_arithmetic=True, gives_fractions=True)
DIVMOD = Propagator("divmodo", _revise_divmod, is_arithmetic=True)

"""Products and weighted sums, which narrow domains as the plain sum does.

>>> from kanren import run, var
>>> x = var()
>>> run(0, x, timeso(x, 6, 42)), run(0, x, linearo([2, 3], [x, 4], 22))
((7,), (5,))
"""

from fractions import Fraction
from math import ceil, floor, inf, isqrt

from ..core.errors import Inconsistent, InputError
from ..core.goals import Call, lall
from ..core.numbers import Bound, exact
from ..core.terms import Term, is_var, walk
from ..core.unify import bind
from ..core.world import World
from ..kanren_adapter.builders import goal_builder
from ..store.domains import Domain, domain_of
from ..store.propagation import Propagator, narrow
from ..terms.sequences import known_items, laid_out
from .arithmetic import same
from .lists import lengtho, one_item_more

_HUGE = 1 << 4096  # a bound past this is dropped: squaring it again and again would fill memory


@goal_builder
def timeso(a: Term, b: Term, product: Term) -> Call:
    """a * b = product."""
    return PRODUCT.of(a, b, product)


@goal_builder
def linearo(weights: Term, xs: Term, total: Term) -> Call:
    """Each x times its weight, added up, is the total."""
    return _LINEAR.of(laid_out(weights), laid_out(xs), total)


@goal_builder
def sumo(numbers: Term, total: Term) -> Call:
    """The numbers in the list add up to the total."""
    return TOTAL.of(laid_out(numbers), total)


def _times(a: Bound, b: Bound) -> Bound:
    """Zero times infinity is zero here, and a huge int does not overflow."""
    if not a or not b:
        return 0
    if float in (type(a), type(b)):
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


def _revise_product(world: World, a: Term, b: Term, product: Term) -> bool:
    x, y = domain_of(a, world), domain_of(b, world)
    if x.low is x.high and y.low is y.high and is_var(unknown := walk(product, world.bindings)):
        return bind(unknown, exact(x.low * y.low), world)  # the usual case, quickly
    corners = [_times(p, q) for p in x[:2] for q in y[:2]]
    low = max(0, min(corners)) if same(a, b, world) else min(corners)
    _narrow_roughly(product, world, low, max(corners), x.whole and y.whole)
    if (x.low == x.high and y.low == y.high) or x[:2] == (0, 0) or y[:2] == (0, 0):
        narrow(a, world)  # both must still be numbers
        narrow(b, world)
        return True
    z = domain_of(product, world)
    if same(a, b, world):
        _narrow_root(a, world, z)
    for factor, other in (a, y), (b, x):
        narrow(factor, world, excluded=[] if z.low <= 0 <= z.high else [0])
        if other.low > 0 or other.high < 0 or (0 in other[:2] and not z.low <= 0 <= z.high):
            ends = [_quotient(p, q, other) for p in z[:2] for q in other[:2]]
            _narrow_quotient(factor, world, min(ends), max(ends), z.whole and other.whole)
        elif other.whole and not z.low <= 0 <= z.high:  # it is at least 1 from zero
            most = max(-z.low, z.high)
            _narrow_roughly(factor, world, -most, most, False)
    return False


def _quotient(p: Bound, q: Bound, divisors: Domain) -> Bound:
    if type(p) is float or q == 0:
        return _times(p, inf if divisors.high > 0 else -inf)
    return 0 if type(q) is float else Fraction(p) / q


def _narrow_root(x: Term, world: World, square: Domain) -> None:
    if square.high < inf:
        root = isqrt(ceil(square.high))
        if root * root < square.high:
            root += 1
        narrow(x, world, -root, root)
    root = isqrt(floor(square.low))
    domain = domain_of(x, world)
    if domain.low > -root:
        narrow(x, world, low=root)
    elif domain.high < root:
        narrow(x, world, high=-root)


def _narrow_quotient(x: Term, world: World, low: Bound, high: Bound, from_whole: bool) -> None:
    """5 / 2 is left open, so that whole numbers in give whole numbers out."""
    if from_whole and not domain_of(x, world).whole and low == high:
        low, high = floor(low), ceil(high)
    _narrow_roughly(x, world, low, high, False)


def _narrow_roughly(x: Term, world: World, low: Bound, high: Bound, whole: bool) -> None:
    """Bounds are rounded outward to whole numbers, or their digits could grow without end."""
    if low != high:
        is_rounded_anyway = whole or domain_of(x, world).whole
        if not -_HUGE <= low <= _HUGE:
            low = -inf
        elif not is_rounded_anyway:
            low = floor(low)
        if not -_HUGE <= high <= _HUGE:
            high = inf
        elif not is_rounded_anyway:
            high = ceil(high)
    narrow(x, world, low, high, whole)


def _revise_linear(world: World, weights: Term, xs: Term, total: Term) -> bool | Call:
    factors, more = known_items(weights, world)
    terms, tail = known_items(xs, world)
    if more is None and tail is not None:
        return lall(lengtho(xs, len(factors)), _LINEAR.of(weights, xs, total))
    factors = [walk(factor, world.bindings) for factor in factors]
    if more is not None or any(map(is_var, factors)):
        return False
    if len(factors) != len(terms):
        raise InputError(f"linearo has {len(factors)} weights for {len(terms)} numbers")
    return balance([*(domain_of(w, world).low for w in factors), -1], [*terms, total], world)


def _revise_total(world: World, numbers: Term, total: Term) -> bool | Call:
    terms, tail = known_items(numbers, world)
    return tail is None and _CLOSED_SUM.of(terms, total)


def _revise_closed_total(world: World, terms: list[Term], total: Term) -> bool:
    return balance([*[1] * len(terms), -1], [*terms, total], world)


def balance(weights: list[Bound], terms: list[Term], world: World) -> bool:
    """The weighted sum is zero. Each unknown is narrowed to what the others leave room for."""
    known: Bound = 0
    weight_of: dict[Term, Bound] = {}
    for weight, term in zip(weights, terms, strict=True):
        term = walk(term, world.bindings)
        if is_var(term):
            weight_of[term] = weight_of.get(term, 0) + weight
        else:
            known += weight * domain_of(term, world).low
    spans: dict[Term, list[Bound]] = {}
    for x, weight in weight_of.items():
        if x not in world.domains:
            narrow(x, world)
        if weight:
            spans[x] = sorted(_times(weight, end) for end in world.domains[x][:2])
    if not spans and known:
        raise Inconsistent
    sums = [_Sum(known, [span[end] for span in spans.values()]) for end in (0, 1)]
    is_whole = {x: world.domains[x].whole and weight_of[x] % 1 == 0 for x in spans}
    inexact = sum(not whole for whole in is_whole.values()) + (known % 1 != 0)
    for x, span in spans.items():
        rooms = (-each.without(end) for each, end in zip(sums, span, strict=True))
        low, high = sorted(_times(room, 1 / Fraction(weight_of[x])) for room in rooms)
        from_whole = inexact == (not is_whole[x]) and weight_of[x] % 1 == 0
        _narrow_quotient(x, world, low, high, from_whole)
        if from_whole and abs(weight_of[x]) == 1:
            narrow(x, world, whole=True)
    return not spans


class _Sum:
    """A sum from which one term can be taken out again, even if some are infinite."""

    def __init__(self, start: Bound, terms: list[Bound]) -> None:
        self._infinite = [term for term in terms if type(term) is float]
        self._finite = sum((term for term in terms if type(term) is not float), start)

    def without(self, term: Bound) -> Bound:
        if type(term) is float:
            return term if len(self._infinite) > 1 else self._finite
        return self._infinite[0] if self._infinite else self._finite - term


PRODUCT = Propagator("timeso", _revise_product, is_arithmetic=True)
_LINEAR = Propagator("linearo", _revise_linear, is_arithmetic=True)
_CLOSED_SUM = Propagator("sumo", _revise_closed_total, is_arithmetic=True)
TOTAL = Propagator("sumo", _revise_total, last_resort=one_item_more, is_arithmetic=True)

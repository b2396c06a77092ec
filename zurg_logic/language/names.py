"""Names and numbers as people type them."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from unicodedata import normalize

from ..logic import InputError, brief

MAX_DIGITS = 30  # on each side of a number's point
_MOST_LISTED = 20  # names, in a message


def normalised(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or how an accent is encoded."""
    return " ".join(normalize("NFKC", name).casefold().split())


class Names:
    """The names of one kind of thing, such as "toy"."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._names = {normalised(name): name for name in names}

    def get(self, typed: str) -> str | None:
        return self._names.get(normalised(typed))

    def nearest(self, typed: str, likeness: float = 0.5) -> str | None:
        from difflib import get_close_matches

        close = get_close_matches(normalised(typed)[:100], self._names, 1, likeness)
        return self._names[close[0]] if close else None

    def find(self, typed: str, advice: str = "") -> str:
        """The name that was meant, or an error that suggests the nearest."""
        name = self.get(typed)
        if name is not None:
            return name
        if close := self.nearest(typed):
            hint = f"did you mean {close}?"
        else:
            listed = list(self._names.values())
            if len(listed) > _MOST_LISTED:
                listed[_MOST_LISTED:] = ["..."]
            hint = f"choose from {', '.join(listed)}."
        raise InputError(f"unknown {self._kind} {brief(typed)}: {hint} {advice}".rstrip())


def typed_number(typed: str | int) -> Decimal:
    """Exactly as typed. It raises InvalidOperation for what is no number."""
    if isinstance(typed, str) and re.fullmatch(r"\s*[-+]?[\d_.]+[eE][-+]?[\d_]{9,}\s*", typed):
        raise InputError(f"{brief(typed)} has more than the limit of {MAX_DIGITS} digits")
    number = Decimal(typed)
    if number.is_nan():
        raise InvalidOperation
    exponent = number.as_tuple().exponent
    if isinstance(exponent, int) and (number.adjusted() >= MAX_DIGITS or exponent < -MAX_DIGITS):
        raise InputError(f"{brief(number)} has more than the limit of {MAX_DIGITS} digits")
    return number

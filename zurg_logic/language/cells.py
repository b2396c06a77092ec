"""From the text in a column's cells to its values: numbers if all are, and None where empty."""

import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from itertools import filterfalse

from ..logic.core.numbers import Number

# Not 007 or +44, which are codes. The limits on digits keep exact arithmetic quick.
NUMERAL = re.compile(r"-?((0|[1-9]\d{0,99})(\.\d{0,100})?|\.\d{1,100})([eE][-+]?\d{1,3})?", re.A)
_DECIMAL_COMMA = re.compile(r"-?(0|[1-9]\d*),\d+([eE][-+]?\d+)?", re.A)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|([. \xa0\u202f]\d{3})+,\d+)", re.A)


class UnclearNumber(Exception):
    """The cell is a number with a comma in it, and what that means is not sure."""

    def __init__(self, cell: str) -> None:
        self.cell = cell


def number_in(numeral: str) -> Number:
    if numeral.removeprefix("-").isdigit():
        return int(numeral)
    top, bottom = Decimal(numeral).as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)


def values_of(cells: list[str], may_have_decimal_commas: bool) -> list[str | Number | None]:
    """Each distinct text is read once, and equal cells share one value."""
    texts = list(dict.fromkeys(cells))
    if "" in texts:
        texts.remove("")
    numerals = _as_numerals(texts, may_have_decimal_commas)
    value_of: dict[str, str | Number | None] = {"": None}
    value_of.update(
        zip(texts, texts if numerals is None else map(number_in, numerals), strict=True)
    )
    return list(map(value_of.__getitem__, cells))


def _as_numerals(texts: list[str], may_have_decimal_commas: bool) -> Collection[str] | None:
    """None if the column is text."""
    with_commas = []
    for text in filterfalse(NUMERAL.fullmatch, texts):
        if not (_DECIMAL_COMMA.fullmatch(text) or _THOUSANDS.fullmatch(text)):
            return None
        with_commas.append(text)
    if not with_commas:
        return texts
    numerals = [text.replace(",", ".") for text in texts]
    is_sure = (
        may_have_decimal_commas
        and not all(map(_THOUSANDS.fullmatch, with_commas))  # 1,234 could be either
        and not any("." in text for text in texts)
        and all(map(NUMERAL.fullmatch, numerals))
    )
    if not is_sure:
        raise UnclearNumber(with_commas[0])
    return numerals

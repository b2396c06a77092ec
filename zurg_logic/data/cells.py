"""From the text in a column's cells to its values: numbers if all are, and None where empty."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import filterfalse

from ..logic import Number

# Not 007 or +44, which are codes. The limits on digits keep exact arithmetic quick.
NUMERAL = re.compile(r"-?((0|[1-9]\d{0,99})(\.\d{0,100})?|\.\d{1,100})([eE][-+]?\d{1,3})?", re.A)
_DECIMAL_COMMA = re.compile(r"-?(0|[1-9]\d*),\d+([eE][-+]?\d+)?", re.A)  # 0,8
# 1,234 and 1,234.5; or 1.234,5 and 1 234,5
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|([. \xa0\u202f]\d{3})+,\d+)", re.A)
_THOUSANDS_POINT = re.compile(r"-?[1-9]\d{0,2}\.\d{3}", re.A)  # 1.234

Value = str | Number | None


class UnclearNumber(Exception):
    """The cell is a number with a comma or a point in it, and what that means is not sure."""

    def __init__(self, column: str, cell: str) -> None:
        self.column, self.cell = column, cell


def has_decimal_comma(cell: str) -> bool:
    return _DECIMAL_COMMA.fullmatch(cell.strip()) is not None


def number_in(numeral: str) -> Number:
    if numeral.removeprefix("-").isdigit():
        return int(numeral)
    top, bottom = Decimal(numeral).as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)


def columns_of(cells: dict[str, list[str]], delimiter: str) -> list[list[Value]]:
    """Each distinct text of a column is read once, and equal cells share one value."""
    may_have_decimal_commas = delimiter != ","
    columns, numeric = [], {}
    for name, column in cells.items():
        texts = list(filter(None, dict.fromkeys(column)))
        numerals = _as_numerals(name, texts, may_have_decimal_commas)
        if numerals is not None:
            numeric[name] = texts
        values = texts if numerals is None else map(number_in, numerals)
        value_of: dict[str, Value] = {"": None}
        value_of.update(zip(texts, values, strict=True))
        columns.append(list(map(value_of.__getitem__, column)))
    if may_have_decimal_commas:
        _refuse_thousands_points(numeric, delimiter)
    return columns


def _refuse_thousands_points(numeric: dict[str, list[str]], delimiter: str) -> None:
    """Where the comma is the decimal mark, 1.500 may be fifteen hundred.

    Semicolons suggest that it is, unless another cell has a point that is surely decimal.
    """
    has_decimal_commas = any("," in "".join(texts) for texts in numeric.values())
    if not has_decimal_commas and delimiter != ";":
        return
    unclear = []
    for name, texts in numeric.items():
        for text in texts:
            if "." not in text:
                continue
            if _THOUSANDS_POINT.fullmatch(text):
                unclear.append((name, text))
            elif not has_decimal_commas:
                return  # as in 2.5
    if unclear:
        raise UnclearNumber(*unclear[0])


def _as_numerals(name: str, texts: list[str], may_have_decimal_commas: bool) -> list[str] | None:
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
        raise UnclearNumber(name, with_commas[0])
    return numerals

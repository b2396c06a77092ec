"""Numbers as people write them. A column has one decimal mark, which all its cells must fit.

>>> [decimal_marks(column) for column in (["1.234,56"], ["1,234", "2.5"], ["1,234"], ["007"])]
[',', '.', '.,', None]
"""

import re
from decimal import Decimal
from fractions import Fraction

from ..logic import Number
from ..logic.terms.spellings import spells_amount

# Not 007, which is a code. The limits on digits keep exact arithmetic quick.
_WHOLE, _POWER = r"0|[1-9]\d{0,99}", r"(?:[eE][-+]?\d{1,3})?"
NUMERAL = re.compile(rf"-?(?:(?:{_WHOLE})(?:\.\d{{0,100}})?|\.\d{{1,100}}){_POWER}", re.A)

_GAPS = " \xa0\u202f'’"  # between thousands, beside either mark
_ADDRESS = r"(?:(?:[01]?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$"  # 192.168.100.200


def _written_with(mark: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:{thousands}|(?:[{_GAPS}]\d{{3}}){{1,30}})"
    number = rf"(?:{_WHOLE}|{grouped})(?:[{mark}]\d{{1,100}})?{_POWER}"
    return re.compile(rf"(?!{_ADDRESS})[-−+]?{number}", re.A)


_WITH_POINT = _written_with(".", r"(?:,\d{3}){1,30}|(?:,\d\d){1,9},\d{3}")  # also as in India
_WITH_COMMA = _written_with(",", r"(?:\.\d{3}){1,30}")
_AS_NUMERAL = {
    ".": str.maketrans("−", "-", f"+,{_GAPS}"),
    ",": str.maketrans("−,", "-.", f"+.{_GAPS}"),
}
_DIGITS = re.compile(r"(?:(?<![^\W\d])[.,])?\d(?:.*\d)?")  # the point in Rs.5 is not among them


def decimal_marks(texts: list[str]) -> str | None:
    """Those with which every text is a number. None if some text is one with neither."""
    others = [text for text in texts if not NUMERAL.fullmatch(text)]
    if not all(_WITH_POINT.fullmatch(text) or _WITH_COMMA.fullmatch(text) for text in others):
        return None
    marks = "." if all(map(_WITH_POINT.fullmatch, others)) else ""
    if has_mark(texts) and all(map(_WITH_COMMA.fullmatch, texts)):
        marks += ","
    return marks


def has_mark(texts: list[str]) -> bool:
    whole = "".join(texts)
    return "." in whole or "," in whole


def are_codes(texts: list[str]) -> bool:
    """+44 and 612 345 678 are numbers only beside a minus or a decimal mark."""
    whole = "\n" + "\n".join(texts)
    return ("\n+" in whole or " " in whole) and not any(sign in whole for sign in "-−.,")


def numbers_in(texts: list[str], mark: str) -> list[Number]:
    """For texts that fit the decimal mark."""
    numerals = "\n".join(texts).translate(_AS_NUMERAL[mark]).split()
    return list(map(number_in, numerals))


def number_in(numeral: str) -> Number:
    if numeral.removeprefix("-").isdigit():
        return int(numeral)
    top, bottom = Decimal(numeral).as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)


def digits_and_unit(text: str) -> tuple[str, str]:
    """Text that is no amount comes back as it is.

    >>> [digits_and_unit(text) for text in ("-$5", "(1,50 €)", "007", "<5")]
    [('-5', '$'), ('-1,50', '€'), ('7', ''), ('<5', '')]
    """
    found = _DIGITS.search(text)
    if not found:
        return text, ""
    around = text[: found.start()] + re.sub("^[.,]-?", "", text[found.end() :])  # 12,- is twelve
    unit = re.sub(r"[-−+()\s]", "", around)
    if not (spells_amount(text) or (unit.isalpha() and around.replace(" ", "") == unit)):
        return text, ""
    sign = "-" if re.search(r"[-−(]", around) else ""
    return sign + re.sub(r"^0+(?=\d)", "", found[0]), unit

"""Text that spells something else, and so would give a wrong answer if it were taken as text.

>>> [spells_amount(each) for each in ("5", "$12.50", "0.8 kg", "12 Monkeys", "2025-03-01", 5)]
[True, True, True, False, False, False]
>>> [spells_unordered_date(each) for each in ("9/30/2024", "1 Mar 2025", "2025-03-01", "1.2.10")]
[True, True, False, False]
"""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

_CURRENCY = r"[A-Z]{0,2}[$¢£¤¥\u20a0-\u20bf]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|Rs\.?"
_AMOUNT = re.compile(
    rf"""\s*[-+−(]?\s?(?:(?:{_CURRENCY})\s?[-+−(]?)?
    (?: (?:\d{{1,3}}(?:,\d\d)*(?:[,.'’\s]\d{{3}})+ | \d+) (?:[.,]\d*)? | [.,]\d+ ) (?:[eE][-+]?\d+)?
    (?:[-)]\s)?\s?
    (?: {_CURRENCY} | [%‰] | (?:°?[^\W\d_]{{1,3}}|[a-z]{{4,12}}) (?:/[a-z]+)? [²³.]? | ° )?
    [-)]?\s*""",
    re.VERBOSE,
)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_UNORDERED_DATE = re.compile(
    rf"""\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s)?
    (?: \d\d?[-/.]\s?\d\d?[-/.]\s?\d{{4}}                     # 30.9.2024
      | \d\d?[-/]\d\d?[-/]\d\d | \d\d\.\d\d\.\d\d             # 9/30/24
      | \d\d?/(?:19|20)\d\d                                   # 9/2024
      | \d\d?(?:st|nd|rd|th|\.)?[-/\s]{_MONTH},?[-/\s]\d\d(?:\d\d)?  # 30 Sep 2024
      | {_MONTH}[-/\s]+\d{{1,4}}(?:st|nd|rd|th)?              # Sep 30, 2024
      | \d{{4}}[-/\s]{_MONTH}(?:[-/\s]\d\d?)?                 # 2024-Sep-30, which sorts by letter
      | \d{{4}}[-/](?:\d[-/]\d\d?|\d\d[-/]\d)                 # 2024-9-30, which follows 2024-10-01
    )(?:$|[\s,T])""",
    re.VERBOSE | re.IGNORECASE,
)
_ORDERED_DATE = re.compile(r"\d{4}[-/]\d\d(?:[-/]\d\d)?(?:$|[\sT])")
_USUAL_FORMATS = (
    *(mark.join(order) for mark in "/.-" for order in (("%d", "%m", "%Y"), ("%m", "%d", "%Y"))),
    *("%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%Y-%m-%d", "%Y/%m/%d", "%d-%b-%Y", "%d-%b-%y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%a %b %d %H:%M:%S %Y %z"),
)

# Each comparison of text asks, and a column repeats its values.
_match_amount = lru_cache(maxsize=2**12)(_AMOUNT.fullmatch)
_match_date = lru_cache(maxsize=2**12)(_UNORDERED_DATE.match)


def spells_amount(value: object) -> bool:
    """Whether it is text with a number in it, and at most a currency sign, % or a unit."""
    return isinstance(value, str) and _match_amount(value) is not None


def spells_unordered_date(value: object) -> bool:
    """Whether it is text with a date whose order in time is not its order as text."""
    return isinstance(value, str) and _match_date(value) is not None


def spells_date(value: object) -> bool:
    is_in_order = isinstance(value, str) and _ORDERED_DATE.match(value) is not None
    return is_in_order or spells_unordered_date(value)


def date_formats(text: str) -> list[str]:
    """The usual formats that it fits."""
    found = []
    for day in _USUAL_FORMATS:
        for time in "", " %H:%M", " %H:%M:%S":
            with suppress(ValueError, re.error):  # the second is for a time that stands twice
                datetime.strptime(text, day + time)
                found.append(day + time)
    return found

"""CSV that is safe to open in a spreadsheet.

>>> csv_records([[safe_text("=1+1"), safe_text("x;=1+1"), -2, None, "a,b"]])
['\\'=1+1,x;\\'=1+1,-2,,"a,b"']
"""

import csv
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace

Cell = str | int | None

# Spreadsheets may start a new cell at a semicolon, a tab or a line end, even between quotes.
_FORMULA = re.compile(
    r"""(?:^|(?<=[;\t\r\n])) (?= (?:[^\S\t\r\n]|["\0])* [-=+@＝＋－＠] ) | ^(?=[\t\r])""",
    re.VERBOSE,
)


def safe_text(text: str) -> str:
    """With a ' before whatever could be run as a formula."""
    return text if text.isalnum() else _FORMULA.sub("'", text)


def safe_texts(texts: Sequence[str]) -> Iterable[str]:
    return texts if "".join(texts).isalnum() else map(safe_text, texts)


def csv_records(rows: Iterable[Iterable[Cell]]) -> list[str]:
    """Without their line ends. The text in the rows must be safe already."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return [line.removesuffix("\r\n") for line in lines]

"""Laying out Python: what is in brackets stays on one line if it fits, or else takes one each.

>>> lines_of(Brackets("f(", ["x", Brackets("[", ["1", "2"], "]")]))
['f(x, [1, 2])']
"""

from typing import NamedTuple

WIDTH = 96


class Brackets(NamedTuple):
    opening: str
    items: list["Code"]
    closing: str = ")"

    def __str__(self) -> str:
        return f"{self.opening}{', '.join(map(str, self.items))}{self.closing}"


Code = str | Brackets


def lines_of(code: Code, indent: str = "", before: str = "", after: str = "") -> list[str]:
    line = f"{indent}{before}{code}{after}"
    if len(line) <= WIDTH or isinstance(code, str) or not code.closing:
        return [line]
    inside = [each for item in code.items for each in lines_of(item, f"{indent}    ", after=",")]
    return [f"{indent}{before}{code.opening}", *inside, f"{indent}{code.closing}{after}"]

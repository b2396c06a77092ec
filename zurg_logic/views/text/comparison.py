"""The work that each way of searching does on the same goals."""

from collections.abc import Iterator
from typing import Any

from .terminal import table


def comparison_lines(rows: list[dict[str, Any]]) -> Iterator[str]:
    heading = [key.replace("_", " ") for key in rows[0]]
    cells = [[_cell(value) for value in row.values()] for row in rows]
    return table([heading, *cells], numeric=range(2, len(heading)))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "-" if value is None else str(value)

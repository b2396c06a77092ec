"""The result of `slack` as lines: how slow each toy may be."""

from collections.abc import Iterator
from math import inf

from ...logic import written
from ...questions.slack import Slack
from .plans import minutes, no_plan, within
from .terminal import paint, printable, table


def slack_lines(slack: Slack, where: str | None = None) -> Iterator[str]:
    if slack.best is None:
        yield paint(no_plan(None, where=where), "bold")
        if all(row.max is None for row in slack.toys):
            return
    else:
        such = f" where {printable(where)}" if where else ""
        battery = f"The smallest battery that works{such}"
        yield paint(f"{battery} lasts {minutes(slack.best)}.", "bold")
    yield f"The slowest each toy may be, the others unchanged, to escape {within(slack.limit)}:"
    rows = [["toy", "time", "slowest", "slack"]]
    for row in slack.toys:
        if row.max is None:
            slowest, spare = "none", "-"
        elif row.max == inf:
            slowest, spare = "any", "-"
        else:
            slowest, spare = written(row.max), written(row.max - row.time)
        rows.append([row.toy, written(row.time), slowest, spare])
    yield from table(rows, numeric=(1, 2, 3))
    if slack.sampled:
        yield "Not every time was tried. Where a slower toy can help, it may be slower yet."

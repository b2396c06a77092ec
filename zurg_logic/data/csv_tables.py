"""A table from CSV text, as people type it or a spreadsheet saves it."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from ..logic import InputError, brief, plural
from ..logic.rules.members import Row
from .cells import UnclearNumber, columns_of, has_decimal_comma

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 20, 200_000  # from which the delimiter is told
_TITLE = "If line {} is a title, delete it: the header comes first"


def read_table(text: str, delimiters: str) -> tuple[list[Row], list[str]]:
    """The rows, and the names in the header. Spaces round a cell and blank rows are dropped."""
    delimiter = max(delimiters, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))
    records = list(_records(_reader(text, delimiter)))
    if not records:
        raise InputError("it is empty: it needs a header, which names its columns")

    def line_of(record: int) -> int:
        reader = _reader(text, delimiter)
        next(islice(_records(reader), record, None))
        return reader.line_num  # type: ignore[no-any-return]

    header = [name.strip() for name in records[0]]
    if len(set(map(len, records))) > 1:
        ragged = next(n for n, record in enumerate(records) if len(record) != len(header))
        advice = f"A cell with {delimiter!r} in it needs quotes, and an empty one its {delimiter!r}"
        if ragged == 1:
            advice += f". {_TITLE.format(line_of(0))}"
        raise InputError(
            f"line {line_of(ragged)}: the header has {len(header)} {plural('cell', len(header))}, "
            f"and this row has {len(records[ragged])}. {advice}"
        )

    if not header[0] and all(header[1:]) and any(record[0].strip() for record in records):
        header[0] = "row" if "index" in header else "index"  # pandas and R leave it with no name

    texts: dict[str, list[str]] = {}
    for place, name in enumerate(header):
        cells = list(map(str.strip, map(itemgetter(place), records)))[1:]
        if not (name or any(cells)):
            continue  # a spreadsheet saves columns that were once used
        if not name:
            raise InputError(
                f"line {line_of(0)}: column {place + 1} has no name. {_TITLE.format(line_of(0))}"
            )
        if name in texts:
            raise InputError(f"line {line_of(0)}: two columns are called {brief(name)}")
        texts[name] = cells
    try:
        columns = columns_of(texts, delimiter)
    except UnclearNumber as error:
        raise InputError(
            f"line {line_of(1 + texts[error.column].index(error.cell))}: {brief(error.cell)} under "
            f"{brief(error.column)} may have a decimal comma or a thousands separator. "
            "Write numbers with a point and no separator, as in 1234.5, and commas between cells"
        ) from None
    return list(zip(*columns, strict=True)), list(texts)


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)


def _records(reader: Any) -> Iterator[tuple[str, ...]]:
    """Those that are not blank."""
    ended = 0  # the last line of the latest record
    try:
        for record in reader:
            if record and (record[0].strip() or "".join(record).strip()):
                yield tuple(record)  # which the garbage collector need not look at again
            ended = reader.line_num
    except csv.Error as error:
        too_long = "a cell that is too long, or " if "limit" in str(error) else ""
        raise InputError(
            f"line {ended + 1}: {error}. Look for {too_long}a quote that is out of place"
        ) from None


class _Fit(NamedTuple):
    """How well a delimiter suits the first rows. Each field decides only if those above it tie."""

    rows: int  # that it splits into the same number of cells
    splits_header: bool
    leaves_no_quotes: bool  # as it would by splitting a cell that is in quotes
    leaves_decimal_commas: bool
    width: int


def _fit(sample: str, delimiter: str) -> _Fit:
    records = []
    with suppress(InputError):  # it is the wrong delimiter, or the sample ends inside quotes
        for record in islice(_records(_reader(sample, delimiter)), _SAMPLE_ROWS):
            records.append(record)
    widths = Counter(len(record) for record in records if len(record) > 1)
    if not widths:
        return _Fit(0, False, delimiter == ",", False, 1)  # one column
    width, rows = widths.most_common(1)[0]
    return _Fit(
        rows,
        splits_header=len(records[0]) > 1,
        leaves_no_quotes=not any('"' in cell for record in records for cell in record),
        leaves_decimal_commas=any(has_decimal_comma(cell) for cell in records[-1]),
        width=width,
    )

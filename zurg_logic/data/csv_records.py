"""Splitting CSV text into records: which delimiter it has, and whether its quotes are quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from ..logic import InputError

Record = tuple[str, ...]

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 20, 200_000  # from which the delimiter is told
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?[,;\t ]*(?=\n)', re.I)
_DECIMAL_COMMA = re.compile(r"\s*[-+]?[\d.]+,\d+\s*")


class Sheet:
    """`records` holds those that are not blank."""

    def __init__(self, text: str, delimiters: str) -> None:
        if hint := _EXCEL_HINT.match(text):
            text, delimiters = text[hint.end() :], hint[1]
        elif "," in delimiters and "|" in text[: text.find("\n")]:
            delimiters += "|"
        sample = text[:_SAMPLE_CHARACTERS]
        self.delimiter = max(delimiters, key=lambda each: _fit(sample, each))
        self._text = text
        self._is_quoted = self.delimiter != "\t" or _tabs_are_quoted(text)
        self.records = list(_records(self._reader()))
        if all(len(record) == 1 for record in self.records):
            self._text = re.sub('(?m)^""$', "\0", text)  # pandas' empty cell, and no blank line
            self.records = [(cell.strip("\0"),) for (cell,) in _records(self._reader())]

    def line_of(self, record: int) -> int:
        reader = self._reader()
        next(islice(_records(reader), record, None))
        return reader.line_num  # type: ignore[no-any-return]

    def _reader(self) -> Any:
        return _reader(self._text, self.delimiter, self._is_quoted)


def usual_width(records: Iterable[Record]) -> tuple[int, int]:
    """The commonest number of cells, or the greatest of several, and how many records have it."""
    widths = Counter(map(len, records))
    return max(widths.items(), key=lambda each: each[::-1], default=(0, 0))


def _reader(text: str, delimiter: str, is_quoted: bool = True) -> Any:
    return csv.reader(
        StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=delimiter != " ",
        strict=True,
    )


def _records(reader: Any) -> Iterator[Record]:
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


def _tabs_are_quoted(text: str) -> bool:
    """Many programs never quote between tabs. Then taking quotes as such loses whole rows."""
    if '"' not in text:
        return True
    try:
        _, quoted = usual_width(_records(_reader(text, "\t")))
    except InputError:
        return False
    width, plain = usual_width(_records(_reader(text, "\t", is_quoted=False)))
    return quoted >= plain or (width == 1 and "\t" in text)


class _Fit(NamedTuple):
    """How well a delimiter suits the first rows. Each field decides only if those above it tie."""

    rows: int  # that it splits into the same number of cells
    splits_header: bool
    leaves_no_quotes: bool  # as it would by splitting a cell that is in quotes
    leaves_decimal_commas: bool
    width: int


def _fit(sample: str, delimiter: str) -> _Fit:
    records = []
    is_quoted = delimiter != "\t" or _tabs_are_quoted(sample)
    with suppress(InputError):  # it is the wrong delimiter, or the sample ends inside quotes
        for record in islice(_records(_reader(sample, delimiter, is_quoted)), _SAMPLE_ROWS):
            records.append(record)
    width, rows = usual_width(record for record in records if len(record) > 1)
    if not rows:
        return _Fit(0, False, delimiter == ",", False, 1)  # one column
    return _Fit(
        rows,
        splits_header=len(records[0]) > 1,
        leaves_no_quotes=not any('"' in cell for record in records for cell in record),
        leaves_decimal_commas=any(map(_DECIMAL_COMMA.fullmatch, records[-1])),
        width=width,
    )

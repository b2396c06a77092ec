"""Files of rows as facts: CSV and TSV with a header, JSON, JSON Lines and SQLite."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from os.path import expanduser
from pathlib import Path

from ..logic import Facts, InputError, listed
from ..logic.goals.columns import as_identifier, rows_and_names
from ..logic.goals.facts import facts_of_file
from ..logic.rules.members import Row
from .cells import BadCell, column_of_values
from .column_types import Types
from .csv_tables import read_table
from .json_tables import json_lines, json_list

_DATABASES = ".db", ".sqlite", ".sqlite3"
SUFFIXES = ".csv", ".tsv", ".json", ".jsonl", ".ndjson", *_DATABASES
MAX_BYTES = 500_000_000
MAX_LINES = 5_000_000  # in all but JSON, which may spread a row over many
_MOST_CELLS = 100_000_000  # where objects have different keys, most cells are empty
_SAY_ENCODING = (
    "Save it as UTF-8, or say what it is, as with --encoding {0} (in Python, encoding={0!r})"
)


def load_facts(
    path: str | PathLike[str],
    name: str | None = None,
    *,
    types: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Facts:
    """The file's rows, with its names for their columns. The default name is the file's.

    Numbers are read exactly, and an empty cell is None. `types` says what some columns are:
    "text", "number", or a date format. Of an SQLite file, `name` chooses the table.
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be the name of a file, not {path!r:.80}")
    told = Types({} if types is None else types)
    [facts] = _relations(Path(path), name, told, encoding, partial(_one_table, name))
    told.refuse_unused()
    return facts


def facts_named(
    options: Sequence[str], types: Mapping[str, str] | None = None, encoding: str | None = None
) -> dict[str, Facts]:
    """Each is FILE or NAME=FILE."""
    told, found = Types(types or {}), dict[str, Facts]()
    for option in options:
        name, _, path = map(str.strip, option.partition("="))
        if path and name.isidentifier() and not Path(option).exists():
            relations = _relations(Path(path), name, told, encoding, partial(_one_table, name))
        else:
            relations = _relations(Path(option), None, told, encoding, lambda tables, _: tables)
        for facts in relations:
            if found.setdefault(facts.__name__, facts) is not facts:
                raise InputError(
                    f"two files are both called {facts.__name__}: name one, as NAME=FILE"
                )
    told.refuse_unused()
    return found


def _relations(
    given: Path,
    name: str | None,
    types: Types,
    encoding: str | None,
    choose: Callable[[list[str], list[str]], list[str]],
) -> Iterator[Facts]:
    """The file's one relation, or those that are chosen from a database."""
    file, suffix = Path(expanduser(given)), given.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            f"{given} must end in one of {', '.join(SUFFIXES)}. From a spreadsheet, save it as CSV"
        )
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_BYTES // 1_000_000} MB")
        if suffix in _DATABASES:
            from .sqlite_tables import sqlite_tables  # not every Python has sqlite3

            for table, rows, columns in sqlite_tables(file, choose):
                relation = name or as_identifier(table)
                rows = _typed(rows, columns, types.kinds_in(relation, columns))
                yield facts_of_file(relation, rows, columns, f"{given}, table {table}")
        else:
            name = name or as_identifier(file.stem)
            table_in_text = _table(_text_of(file, encoding or "UTF-8"), suffix, name, types)
            yield facts_of_file(name, *table_in_text, str(given))
    except OSError as error:
        raise InputError(f"{given}: it cannot be read: {error.strerror}") from None
    except InputError as error:
        between = ", " if str(error).startswith(("line ", "row ")) else ": "
        raise InputError(f"{given}{between}{error}") from None


def _one_table(name: str | None, tables: list[str], views: list[str]) -> list[str]:
    """An only table takes any name, as a CSV file does."""
    wanted = as_identifier(name or "").casefold()
    found = [each for each in tables + views if as_identifier(each).casefold() == wanted] or tables
    if len(found) > 1:
        raise InputError(f"give it the name of one of its tables: {listed(tables, 20)}")
    return found


def _text_of(file: Path, encoding: str) -> str:
    try:
        text = file.read_text(encoding).removeprefix("\ufeff")
    except (LookupError, TypeError):
        raise InputError(f"{encoding!r:.60} is no encoding: try utf-8, cp1252 or utf-16") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        advice = _SAY_ENCODING.format("utf-16" if b"\0" in error.object else "cp1252")
        raise InputError(f"line {line}: this is not {encoding} text. {advice}") from None
    except UnicodeError as error:
        raise InputError(f"it is not {encoding} text: {error}") from None
    if "\0" in text:
        raise InputError(f"it is not {encoding} text. {_SAY_ENCODING.format('utf-16-le')}")
    return text


def _table(text: str, suffix: str, name: str, types: Types) -> tuple[list[Row], list[str]]:
    if suffix != ".json" and text.count("\n") > MAX_LINES:
        raise InputError(f"it has more than the limit of {MAX_LINES:,} lines")
    if suffix in (".csv", ".tsv"):
        return read_table(text, "\t" if suffix == ".tsv" else "\t;,", partial(types.kinds_in, name))
    records = json_list(text) if suffix == ".json" else json_lines(text)
    if len(records) * len(set().union(*records)) > _MOST_CELLS:
        raise InputError(f"its rows times its keys pass the limit of {_MOST_CELLS:,} cells")
    rows, columns = rows_and_names(name, records, None)
    return _typed(rows, columns, types.kinds_in(name, columns)), columns


def _typed(rows: list[Row], names: list[str], kinds: dict[str, str]) -> list[Row]:
    if not (rows and names):
        return rows
    columns = []
    for name, values in zip(names, zip(*rows, strict=True), strict=True):
        try:
            columns.append(column_of_values(name, values, kinds.get(name)))
        except BadCell as error:
            row = next((n for n, v in enumerate(values, 1) if str(v).strip() == error.cell), None)
            raise InputError(f"row {row}: {error}" if row else str(error)) from None
    return list(zip(*columns, strict=True))

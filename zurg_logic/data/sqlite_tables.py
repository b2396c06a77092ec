"""The tables of an SQLite file, which is never written to."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from ..logic import InputError, Term, exact
from ..logic.rules.members import Row

_NAMES = r"""
    SELECT name, type FROM sqlite_master
    WHERE type IN ('table', 'view')
    AND name NOT LIKE 'sqlite\_%' ESCAPE '\' AND sql NOT LIKE 'CREATE VIRTUAL%'
"""
Choice = Callable[[list[str], list[str]], list[str]]  # from the names of the tables and the views


def sqlite_tables(file: Path, choose: Choice) -> Iterator[tuple[str, list[Row], list[str]]]:
    """The name, rows and columns of each that is chosen."""
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("BEGIN")  # so that all the tables are of one moment
            kinds = dict(database.execute(_NAMES))
            tables, views = ([n for n in kinds if kinds[n] == kind] for kind in ("table", "view"))
            if not tables:
                raise InputError("it has no tables")
            for name in choose(tables, views):
                quoted = name.replace('"', '""')
                cursor = database.execute(f'SELECT * FROM "{quoted}"')
                rows = [tuple(map(_as_written, row)) for row in cursor]
                yield name, rows, [column for column, *_ in cursor.description]
    except sqlite3.Error as error:
        raise InputError(f"SQLite cannot read it: {error}") from None


def _as_written(value: Term) -> Term:
    number = exact(value) if type(value) is float else None
    return value if number is None else number

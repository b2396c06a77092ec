"""Files of rows as facts: CSV and TSV with a header, a JSON list of objects, and JSON Lines."""

import json
from collections.abc import Sequence
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Any

from ..logic import InputError
from ..logic.goals.columns import as_identifier, rows_and_names
from ..logic.goals.facts import Facts, facts_of_file
from .cells import NUMERAL, number_in
from .csv_tables import read_table

SUFFIXES = ".csv", ".tsv", ".json", ".jsonl", ".ndjson"
MAX_BYTES = 500_000_000
MAX_LINES = 5_000_000  # in all but JSON, which may spread a row over many
_MOST_CELLS = 100_000_000  # where objects have different keys, most cells are empty


def load_facts(path: str | PathLike[str], name: str | None = None) -> Facts:
    """The file's rows, with its names for their columns. The default name is the file's.

    Numbers are read exactly, and an empty cell is None. A row that stands twice counts twice.
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be the name of a file, not {path!r:.80}")
    file = Path(path)
    suffix, name = file.suffix.lower(), name or as_identifier(file.stem)
    if suffix not in SUFFIXES:
        raise InputError(
            f"{file} must end in one of {', '.join(SUFFIXES)}. From a spreadsheet, save it as CSV"
        )
    try:
        text = _text_of(file)
        if suffix != ".json" and text.count("\n") > MAX_LINES:
            raise InputError(f"it has more than the limit of {MAX_LINES:,} lines")
        if suffix in (".csv", ".tsv"):
            return facts_of_file(
                name, *read_table(text, "\t" if suffix == ".tsv" else "\t;,"), str(file)
            )
        records = _json_list(text) if suffix == ".json" else _json_lines(text)
        if len(records) * len(set().union(*records)) > _MOST_CELLS:
            raise InputError(f"its rows times its keys pass the limit of {_MOST_CELLS:,} cells")
        return facts_of_file(name, *rows_and_names(name, records, None), str(file))
    except InputError as error:
        between = ", " if str(error).startswith("line ") else ": "
        raise InputError(f"{file}{between}{error}") from None


def facts_named(options: Sequence[str]) -> dict[str, Facts]:
    """Each is FILE or NAME=FILE."""
    found: dict[str, Facts] = {}
    for option in options:
        name, _, path = option.partition("=")
        if path and name.strip().isidentifier() and not Path(option).exists():
            facts = load_facts(path.strip(), name.strip())
        else:
            facts = load_facts(option)
        if facts.__name__ in found:
            raise InputError(f"two files are both called {facts.__name__}: name one, as NAME=FILE")
        found[facts.__name__] = facts
    return found


def _text_of(file: Path) -> str:
    file = Path(expanduser(file))
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_BYTES // 1_000_000} MB")
        text = file.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not UTF-8 text. Save it as UTF-8") from None
    if "\0" in text:
        raise InputError("it is not UTF-8 text. Save it as UTF-8")
    return text


def _json_list(text: str) -> list[dict[str, Any]]:
    records = _parsed(text, first_line=1)
    if not isinstance(records, list):
        raise InputError('it must hold a list of objects, as in [{"town": "Ur"}]')
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f'item {number} of its list is not an object, as {{"town": "Ur"}} is')
    return records


def _json_lines(text: str) -> list[dict[str, Any]]:
    records = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            records.append(_parsed(line, first_line=number))
            if not isinstance(records[-1], dict):
                raise InputError(f'line {number}: each line must be an object, as {{"town": "Ur"}}')
    return records


def _parsed(text: str, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        advice = ". With an object on each line, name it .jsonl" if "Extra" in error.msg else ""
        raise InputError(f"line {line}: this is not JSON: {error.msg}{advice}") from None
    except RecursionError:
        raise InputError("its lists and objects nest too deeply") from None


def _json_number(text: str) -> Any:
    if not NUMERAL.fullmatch(text):
        raise InputError(f"the number {text:.40} has too many digits")
    return number_in(text)


_DECODER = json.JSONDecoder(parse_float=_json_number, parse_int=_json_number)

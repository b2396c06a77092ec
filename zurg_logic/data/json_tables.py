"""A table from a JSON list of objects, or from JSON Lines."""

import json
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Any

from ..logic import InputError, brief, listed
from .numerals import NUMERAL, number_in

Object = dict[str, Any]


def json_list(text: str) -> list[Object]:
    records = _parsed(text, first_line=1)
    if isinstance(records, dict):
        records = _only_list(records)
    if not isinstance(records, list):
        raise InputError('it must hold a list of objects, as in [{"town": "Ur"}]')
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f'item {number} of its list is not an object, as {{"town": "Ur"}} is')
    return records


def json_lines(text: str) -> list[Object]:
    records = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            records.append(_parsed(line, first_line=number))
            if not isinstance(records[-1], dict):
                raise InputError(f'line {number}: each line must be an object, as {{"town": "Ur"}}')
    return records


def _only_list(whole: Object) -> list[Any] | None:
    """A web service wraps its rows in an object, beside a count or a link to the next page."""
    lists = list(_lists_in(whole))
    tables = [(key, items) for key, items in lists if any(type(item) is dict for item in items)]
    if len(tables) > 1:
        keys = listed(brief(key) for key, _ in tables)
        raise InputError(f"it has several lists of objects, {keys}. Put each in a file of its own")
    if tables:
        return tables[0][1]
    return [] if [items for _, items in lists] == [[]] else None


def _lists_in(whole: Object) -> Iterator[tuple[str, list[Any]]]:
    objects = [whole]
    for each in objects:
        objects += (value for value in each.values() if isinstance(value, dict))
        yield from ((key, value) for key, value in each.items() if isinstance(value, list))


def _parsed(text: str, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        advice = ". With an object on each line, name it .jsonl" if "Extra" in error.msg else ""
        raise InputError(f"line {line}: this is not JSON: {error.msg}{advice}") from None
    except RecursionError:
        raise InputError("its lists and objects nest too deeply") from None


def _number(text: str) -> Any:
    if not NUMERAL.fullmatch(text):
        raise InputError(f"the number {text:.40} has too many digits")
    return number_in(text)


def _object(pairs: list[tuple[str, Any]]) -> Object:
    made = dict(pairs)
    if len(made) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"an object has the key {brief(key)} twice")
    return made


_DECODER = json.JSONDecoder(
    parse_float=_number,
    parse_int=_number,
    parse_constant={"NaN": None, "Infinity": inf, "-Infinity": -inf}.get,
    object_pairs_hook=_object,
)

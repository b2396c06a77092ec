"""Puzzles from what people type and save: options and TOML files."""

import re
from collections.abc import Sequence
from decimal import InvalidOperation
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Any

from ..language.names import MAX_DIGITS, Names, typed_number
from ..language.text import MAX_BYTES, MAX_NESTING
from ..logic import Fresh, InputError, Term, brief
from .puzzle import ZURG, Puzzle, checked_limit, checked_toys, numbered

# tomllib takes quadratic time over these two, so they are refused before it sees them.
_LONG_NUMBER = re.compile(r"\d[\da-fA-F_x]{500}")
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){{{MAX_NESTING}}}""")
_KEYS = Names("key", ["toys", "limit", "capacity", "moves", "forbid", "start", "end", "avoid"])
_NUMERIC_KEYS = Names("key", ["limit", "capacity"])  # misspelt, their values pass for times


def load_puzzle(path: str | Path) -> Puzzle:
    """The puzzle in a TOML file."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be the name of a TOML file, not {brief(path)}")
    return build_puzzle(file=path)


def build_puzzle(
    base: Puzzle = ZURG,
    *,
    file: str | Path | None = None,
    toys: str | None = None,
    times: Sequence[str] = (),
    limit: Any = ...,
    capacity: str | None = None,
    moves: str | None = None,
) -> Puzzle:
    """The options win over the file, and the file over `base`."""
    settings = {} if file is None else _read_file(Path(file))
    if toys is not None:
        settings["toys"] = _typed_toys(toys)
    if "toys" in settings:
        settings.setdefault("limit", "best")
    elif file is not None and not settings:
        raise InputError(f"{file} has no toys: add [toys] with lines such as Buzz = 5")
    if limit is not ...:
        settings["limit"] = limit
    typed = {"capacity": capacity, "moves": moves}
    settings |= {key: _number(text) for key, text in typed.items() if text is not None}
    cast = settings["toys"] = dict(settings.get("toys", base.toys))
    names = Names("toy", cast)
    for assignment in times:
        name, equals, time = assignment.rpartition("=")
        if not equals or ("=" in name and not names.get(_unquoted(name))):
            raise InputError(
                f"each --set takes one toy and its time, as in Hamm=30, not {brief(assignment)}"
            )
        cast[names.find(_unquoted(name))] = _time(time)
    return base.replace(**settings)


def typed_limit(text: str | None) -> Any:
    """The limit that the text gives, or `...` for no text."""
    return ... if text is None else checked_limit(_number(text))


def typed_range(text: str) -> range:
    ends = re.fullmatch(r"\s*(\d{1,30})\s*\.\.\s*(\d{1,30})\s*", text)
    if not ends:
        raise InputError(f"a range is two whole numbers, as in 10..40, not {brief(text)}")
    return range(int(ends[1]), int(ends[2]) + 1)


def _typed_toys(text: str) -> dict[str, Term]:
    if unclear := re.search(r"=\s*\d+,\d+(?=\s*(,|$))", text):  # a decimal comma, or another toy?
        raise InputError(
            f"{brief(unclear[0][1:])} is ambiguous: "
            "write a decimal with a point, or give the next toy a name"
        )
    named = []
    items = text.strip().removesuffix(",").split(",") if text.strip(", ") else []
    for default_name, item in numbered(items):
        name, equals, time = item.rpartition("=")
        unseparated = "=" in name and _unquoted(name) == name.strip()
        if unseparated or re.search(r"[^\s.][\s:;，、]+\d", time):
            raise InputError(f"write the toys as Ann=1,Bob=2 or as 1,2, not as {brief(item)}")
        named.append((_unquoted(name) if equals else default_name, _time(time)))
    return checked_toys(named)


def _read_file(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with open(expanduser(path), "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError("the file is larger than the limit of 1 MB")
        text = data.decode("utf-8-sig")
        if _LONG_NUMBER.search(text):
            raise InputError(f"a number has more than the limit of {MAX_DIGITS} digits")
        if _DEEP_KEY.search(text):
            raise InputError(f"a key nests deeper than the limit of {MAX_NESTING}")
        return _settings(tomllib.loads(text, parse_float=_number))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path} nests deeper than the limit of {MAX_NESTING}") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_toml_fault(str(error), text)}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _toml_fault(message: str, text: str) -> str:
    lines = text.split("\n")
    at = re.search(r"at line (\d+)", message)
    line = lines[int(at[1]) - 1 if at else -1].strip()
    if "overwrite" in message:
        return f"duplicate name in {brief(line)}: {message}"
    name, _, value = (part.strip() for part in line.partition("="))
    advice = ""
    if value and not re.fullmatch(r"[\w-]+|[\"'].*", name, re.ASCII):
        advice = f'. TOML needs quotes around such a name: "{name[:60]}"'
    elif value[:1].isalpha() or value == "?" or ".." in value:
        advice = f'. TOML needs quotes around text: "{value[:60]}"'
    return f"syntax error in {brief(line)}: {message}{advice}"


def _settings(document: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for typed, value in document.items():
        key = _KEYS.find(typed)
        if key in settings:
            raise InputError(f"duplicate key {key}")
        settings[key] = _saved_toys(value) if key == "toys" else _number(value)
    for key in "forbid", "avoid":
        if not isinstance(settings.get(key, []), list):
            settings[key] = [str(settings[key])]
    return settings


def _saved_toys(value: Any) -> dict[str, Term]:
    if not isinstance(value, dict | list):
        raise InputError("toys must be a [toys] table of names and times, or a list of times")
    named = list(value.items() if isinstance(value, dict) else numbered(value))
    for name, time in named:
        # TOML puts every line after [toys] into that table. A toy may be called Start or End.
        key = _KEYS.get(name)
        if key and (key not in ("start", "end", "avoid") or "(" in str(time)):
            raise InputError(f"{name} is under [toys], where it would be a toy: move it above")
        if meant := _NUMERIC_KEYS.nearest(name, 0.8):
            raise InputError(
                f"{brief(name)} under [toys] would be a toy. If you mean {meant}, write that "
                "above [toys]; if not, give the toy a name less like it"
            )
        if isinstance(time, dict):
            raise InputError(
                f"{brief(name)} is a table, where a time is expected: under [toys], write a line "
                "such as Buzz = 5, and put a name that has a dot in quotes"
            )
    return checked_toys((name, _time(time)) for name, time in named)


def _time(value: Any) -> Term:
    if isinstance(value, str):
        if value.strip() == "?":
            return Fresh()
        if ".." in value:
            return typed_range(value)
    return _number(value)


def _number(value: Any) -> Any:
    """The number that a value spells. Anything else is left for `Puzzle` to judge."""
    if type(value) not in (str, int):
        return value
    try:
        return typed_number(value)
    except InvalidOperation:
        return value.strip()


def _unquoted(name: str) -> str:
    name = name.strip()
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"" else name

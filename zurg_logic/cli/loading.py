"""The options that bring in a user's own relations."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option

from ..language import Relations
from ..logic import InputError, brief

T = TypeVar("T")


@dataclass
class Files:
    """A command that has a parameter `files` gets these options."""

    load: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Use the relations of a .zurg or Python file. Repeatable."),
    ] = None
    facts: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]FILE", help="Use a CSV, JSON or SQLite file. Repeatable."),
    ] = None
    types: Annotated[
        list[str] | None,
        Option(
            "--type",
            metavar="COLUMN=KIND",
            help="A column of --facts is text, number, or a date such as %d/%m/%Y. Repeatable.",
        ),
    ] = None
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="Of --facts, such as cp1252. UTF-8 by default.")
    ] = None

    def adding(self, more: "Files") -> "Files":
        return Files(
            _both(self.load, more.load),
            _both(self.facts, more.facts),
            [*(self.types or ()), *(more.types or ())],
            more.encoding or self.encoding,
        )

    def relations(self) -> Relations:
        """The files are read once. To read them again, make a new object with `adding`."""
        return self._relations

    @cached_property
    def _relations(self) -> Relations:
        if (self.types or self.encoding) and not self.facts:
            raise InputError("--type and --encoding go with --facts")
        if not (self.load or self.facts):
            return {}
        from ..data.data_files import facts_named
        from ..language.user_files import load_relations

        rules = load_relations(self.load or ())
        types = dict(map(_column_and_kind, self.types or ()))
        tables = facts_named(self.facts or (), types, self.encoding)
        for name in rules.keys() & tables.keys():
            raise InputError(
                f"{name} is in a loaded file and is a file of facts: name that NAME=FILE"
            )
        return rules | tables


def _column_and_kind(option: str) -> tuple[str, str]:
    column, _, kind = map(str.strip, option.rpartition("="))
    if not column:
        raise InputError(f"--type takes COLUMN=KIND, as in zip=text, not {brief(option)}")
    return column, kind


def _both(first: list[T] | None, second: list[T] | None) -> list[T]:
    return list(dict.fromkeys([*(first or ()), *(second or ())]))

"""The options that bring in a user's own relations."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option

from ..language import Relations
from ..logic import InputError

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
        Option(metavar="[NAME=]FILE", help="Use the rows of a CSV or JSON file. Repeatable."),
    ] = None

    def adding(self, more: "Files") -> "Files":
        return Files(_both(self.load, more.load), _both(self.facts, more.facts))

    def relations(self) -> Relations:
        if not (self.load or self.facts):
            return {}
        from ..data.data_files import facts_named
        from ..language.user_files import load_relations

        rules, tables = load_relations(self.load or ()), facts_named(self.facts or ())
        for name in rules.keys() & tables.keys():
            raise InputError(
                f"{name} is in a Python file and is a file of facts: name that NAME=FILE"
            )
        return rules | tables


def _both(first: list[T] | None, second: list[T] | None) -> list[T]:
    return list(dict.fromkeys([*(first or ()), *(second or ())]))

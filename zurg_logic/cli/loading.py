"""The relations in a user's own Python files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import isfunction
from pathlib import Path

from kanren import Relation

from ..course.student_code import explain, load_module, usual_mistake
from ..logic.errors import CutOff, InputError
from ..logic.relations import Facts
from ..logic.terms import Goal


@contextmanager
def explained(files: Sequence[Path]) -> Iterator[None]:
    """A fault in the user's code becomes one line that says where it is."""
    try:
        yield
    except (InputError, CutOff, BrokenPipeError) as error:
        if mistake := usual_mistake(error, *files):
            raise InputError(mistake) from None
        raise
    except (Exception, SystemExit) as error:
        if not files:
            raise
        raise InputError(explain(error, *files)) from None


def load_relations(files: Sequence[Path]) -> dict[str, Callable[..., Goal]]:
    """The tables of facts in the files, and the public functions that they define."""
    relations: dict[str, Callable[..., Goal]] = {}
    for file in files:
        with explained([file]):
            module = load_module(file)
        found = {
            name: value
            for name, value in vars(module).items()
            if not name.startswith("_")
            and (
                isinstance(value, Facts | Relation)
                or (isfunction(value) and value.__module__ == module.__name__)
            )
        }
        if not found:
            raise InputError(f"{file} defines no relation")
        relations |= found
    return relations

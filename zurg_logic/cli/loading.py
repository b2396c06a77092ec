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


class Explained(InputError):
    """Already in its final words."""


@contextmanager
def explained(files: Sequence[Path]) -> Iterator[None]:
    """A fault in the user's code becomes one line that says where it is."""
    try:
        yield
    except Explained:
        raise
    except (InputError, CutOff, BrokenPipeError) as error:
        if mistake := usual_mistake(error, *files):
            raise Explained(mistake) from None
        raise
    except (Exception, SystemExit) as error:
        if not files:
            raise
        raise Explained(explain(error, *files)) from None


def load_relations(files: Sequence[Path]) -> dict[str, Callable[..., Goal]]:
    """The facts and decorated rules that the files can see, and the functions that they define."""
    relations: dict[str, Callable[..., Goal]] = {}
    for file in files:
        with explained([file]):
            module = load_module(file)
        public = ((name, value) for name, value in vars(module).items() if name[0] != "_")
        found = {name: value for name, value in public if _is_relation(value, module.__name__)}
        if not found:
            raise InputError(f"{file} defines no relation")
        relations |= found
    return relations


def _is_relation(value: object, module: str) -> bool:
    if not isfunction(value):
        return isinstance(value, Facts | Relation)
    is_ours = value.__module__.startswith("zurg_logic.")
    return value.__module__ == module or (hasattr(value, "__wrapped__") and not is_ours)

"""Running a user's file."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os.path import expanduser
from pathlib import Path
from types import ModuleType
from typing import Any

from ..data.data_files import SUFFIXES
from ..logic import CutOff, InputError
from ..logic.checker.checking import run_checked
from .clause_text import is_clause_file, read_program
from .faults import explain, slip_behind
from .vocabulary import defined_in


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
        if slip := slip_behind(error, files):
            raise Explained(str(slip)) from None
        raise
    except (Exception, SystemExit) as error:
        if not files:
            raise
        raise Explained(explain(error, *files)) from None


def load_module(path: Path) -> ModuleType:
    """Run the file as it is now, never from cached bytecode."""
    if path.suffix.lower() in SUFFIXES:
        raise InputError(
            f"{path} is data, not Python. Give it with --facts, or :facts at the prompt, "
            "or load_facts in Python"
        )
    try:
        source = Path(expanduser(path)).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if b"\0" in source:
        raise InputError(f"{path} is not UTF-8 text: save it again, as UTF-8")
    return run_module(source, path)


def run_module(source: bytes, path: Path, **given: object) -> ModuleType:
    module = ModuleType(f"student_{path.stem}")
    vars(module).update(given)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(str(Path(expanduser(path)).resolve().parent))  # for its neighbours
    run_checked(source, str(path), vars(module))
    return module


def load_relations(files: Sequence[Path]) -> dict[str, Any]:
    """The relations and term types of the files. A clause file stays whole, until it is linked."""
    relations: dict[str, Any] = {}
    for file in files:
        if is_clause_file(file):
            relations[str(Path(expanduser(file)).resolve())] = read_program(file)
            continue
        with explained([file]):
            found = defined_in(vars(load_module(file)))
        if not found:
            raise InputError(f"{file} defines no relation")
        relations |= found
    return relations

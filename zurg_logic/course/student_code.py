"""Running a user's Python file, and putting its faults into words."""

import sys
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from ..logic.errors import InputError


def load_module(path: Path) -> ModuleType:
    """Run the file as it is now, never from cached bytecode."""
    try:
        source = path.expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    module = ModuleType(f"student_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(str(path.parent))  # so that it can import its neighbours
    exec(compile(source, path, "exec"), vars(module))
    return module


def explain(error: BaseException, *files: Path) -> str:
    """One line: where in the files it went wrong, and how."""
    frames = [f for f in extract_tb(error.__traceback__) if Path(f.filename) in files]
    place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(files[0])
    return f"{place}: {type(error).__name__}: {error}"

"""Whether an exercise leans on something that the lesson rules out, or on its solution.

Only what the exercise can reach counts: a student may still compare theirs with the real thing
in a trial of their own. It stops short cuts, and is no defence against someone who hides one.
"""

import re
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from dis import get_instructions
from functools import partial
from inspect import isfunction, ismodule, unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from .model import Exam

_THE_COURSE = re.compile(rb"(?m)^[^#\n]*\bzurg_logic(\.| +import +)course\b")


def forbidden_use(
    exam: Exam, module: ModuleType, file: Path, helpers: Container[str]
) -> str | None:
    if _THE_COURSE.search(file.read_bytes()):
        return f"{file} may not use zurg_logic.course, which holds the solutions: write your own"
    folder, seen = file.resolve().parent, set()
    todo = [(name, vars(module)[name]) for name in exam.names]
    while todo:
        name, value = todo.pop()
        while isinstance(value, partial):
            value = value.func
        value = unwrap(value) if callable(value) else value
        home = Path(value.__code__.co_filename).resolve() if isfunction(value) else None
        if home and home.parent == folder and home.name not in helpers:
            if value not in seen:
                seen.add(value)
                todo += _used_by(value)
        elif home and home.name == file.name:
            return f"{file}: {name} comes from {home}: write your own"
        elif ruled_out := {name, getattr(value, "__name__", name)}.intersection(exam.forbidden):
            return f"{file}: this exercise may not use {min(ruled_out)}: write your own"
    return None


def _used_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    """What a function names: globals, what it closes over, and what it takes from modules."""
    steps = [step for code in _codes(function.__code__) for step in get_instructions(code)]
    used = {s.argval: function.__globals__.get(s.argval) for s in steps if "GLOBAL" in s.opname}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it was never given a value
            used[name] = cell.cell_contents
    yield from used.items()
    yield from (("", default) for default in function.__defaults__ or ())
    yield from ((step.argval, None) for step in steps if step.opname == "IMPORT_FROM")
    modules = [value for value in used.values() if ismodule(value)]
    modules += [
        sys.modules[s.argval]
        for s in steps
        if s.opname == "IMPORT_NAME" and s.argval in sys.modules
    ]
    words = {step.argval for step in steps if isinstance(step.argval, str)}
    yield from ((word, getattr(m, word)) for m in modules for word in words if hasattr(m, word))


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)

"""Whether an exercise leans on something that the lesson rules out, or on its solution.

Only what the exercise can reach counts: a student may still compare theirs with the real thing
in a trial of their own. It stops short cuts, and is no defence against someone who hides one.
"""

import builtins
import re
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from dis import get_instructions
from functools import partial
from inspect import isfunction, ismethod, ismodule, unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .model import Exam

Named = tuple[str, Any]  # a value, with the name that the code calls it by, or ""

_THE_COURSE = re.compile(rb"(?m)^[^#\n]*\bzurg_logic(\.| +import +)course\b")
# Python's ways to find a module or a value from a string. Code that uses none of them can reach
# only what it names outright.
_LOOKUPS = (__import__, eval, exec, getattr, globals, vars, sys.modules, vars(builtins))
_LOOKUP_NAMES = {
    "import_module",
    "find_spec",
    "spec_from_file_location",
    "resolve_name",
    "run_module",
    "run_path",
    "attrgetter",
    "methodcaller",
    "getmembers",
    "modules",
    "__import__",
    "__dict__",
    "__globals__",
    "__getattr__",
}


def forbidden_use(
    exam: Exam, module: ModuleType, file: Path, helpers: Container[str]
) -> str | None:
    no_course = f"{file} may not use zurg_logic.course, which holds the solutions: write your own"
    if _THE_COURSE.search(file.read_bytes()):
        return no_course
    reach = _Reach(file.resolve().parent, helpers)
    for name, value in reach.from_names(exam.names, module):
        if isfunction(value) and _file_of(value).name == file.name:
            return f"{file}: {name} comes from {_file_of(value)}: write your own"
        if _module_name(value).startswith("zurg_logic.course"):
            return no_course
        for called in sorted({name, _own_name(value)}):
            if called in exam.forbidden:
                return f"{file}: this exercise may not use {called}: write your own"
    if {"zurg_logic", "course"} <= reach.words_looked_up():
        return no_course
    return None


class _Reach:
    """A walk through the student's own code, to all that it uses and the student did not write."""

    def __init__(self, folder: Path, helpers: Container[str]) -> None:
        self._folder = folder
        self._helpers = helpers
        self._seen: dict[tuple[str, int], Any] = {}  # the values are kept, so that no id is reused
        self._modules: list[ModuleType] = []
        self._taken: set[tuple[ModuleType, str]] = set()  # the attributes of those, once followed
        self._own_globals: dict[int, dict[str, Any]] = {}  # of each of the student's files
        self._attributes: set[str] = set()  # the names that follow a dot
        self._strings: set[str] = set()
        self._uses_lookup = False

    def from_names(self, names: list[str], module: ModuleType) -> Iterator[Named]:
        todo = [(name, vars(module)[name]) for name in names]
        while todo:
            yield from self._walk(todo)
            todo = [each for each in self._indirect() if not self._has_seen(*each)]

    def words_looked_up(self) -> set[str]:
        """In code that finds things from strings, any word of a string may be a name."""
        if not self._uses_lookup:
            return set()
        return self._attributes | set(re.findall(r"\w+", " ".join(self._strings)))

    def _has_seen(self, name: str, value: Any) -> bool:
        return (name, id(value)) in self._seen

    def _walk(self, todo: list[Named]) -> Iterator[Named]:
        while todo:
            name, value = todo.pop()
            if self._has_seen(name, value):
                continue
            self._seen[name, id(value)] = value
            value = _unwrapped(value)
            if isfunction(value) and self._is_own(_file_of(value)):
                todo += self._used_by(value)
            elif isinstance(value, type) and self._is_own_class(value):
                todo += [("", base) for base in value.__bases__]
                members = vars(value).items()
                todo += [("", each) for key, each in members if key not in ("__doc__", "__dict__")]
            else:
                self._note(name, value)
                todo += [("", part) for part in self._parts(value)]
                yield name, value

    def _note(self, name: str, value: Any) -> None:
        if ismodule(value):
            self._modules.append(value)
        elif isinstance(value, str):
            self._strings.add(value)
        if _is_lookup(name, value):
            self._uses_lookup = True

    def _parts(self, value: Any) -> list[Any]:
        """What a collection holds, or an object of the student's own class."""
        if isinstance(value, dict) and not _is_lookup("", value):
            return list(value.values())
        if isinstance(value, list | tuple | set | frozenset):
            return list(value)
        if self._is_own_class(type(value)):
            return [type(value), *getattr(value, "__dict__", {}).values()]
        return []

    def _used_by(self, function: FunctionType) -> Iterator[Named]:
        """What a function names, imports, closes over or has as a default."""
        self._own_globals[id(function.__globals__)] = function.__globals__
        visible = vars(builtins) | function.__globals__
        for code in _with_nested(function.__code__):
            for step in get_instructions(code):
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    yield step.argval, visible.get(step.argval)
                elif step.opname == "IMPORT_NAME":
                    package = step.argval.partition(".")[0]
                    yield "", sys.modules.get(package)
                    yield "", sys.modules.get(step.argval)
                elif step.opname == "IMPORT_FROM":
                    self._attributes.add(step.argval)
                    yield step.argval, None  # its module may not be loaded yet
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    self._attributes.add(step.argval)
                    if step.argval in _LOOKUP_NAMES:
                        self._uses_lookup = True
                elif step.opname == "LOAD_CONST":
                    yield "", step.argval
        cells = function.__closure__ or ()
        for name, cell in zip(function.__code__.co_freevars, cells, strict=True):
            with suppress(ValueError):  # it was never given a value
                yield name, cell.cell_contents
        yield "", function.__defaults__
        yield "", function.__kwdefaults__

    def _indirect(self) -> Iterator[Named]:
        """What the code that was walked may take from a module, or find from a string."""
        words = self.words_looked_up()
        for word in sorted(self._attributes | words):
            if word.startswith("__"):
                continue
            for module in self._modules:
                if (module, word) not in self._taken and hasattr(module, word):
                    self._taken.add((module, word))
                    yield word, getattr(module, word)
        for word in sorted(words):
            yield word, None
            yield "", sys.modules.get(word)
            for names in self._own_globals.values():
                yield word, names.get(word)

    def _is_own(self, file: Path) -> bool:
        if file.name.startswith("<frozen "):  # a part of Python, with no file to say so
            return False
        return file.parent == self._folder and file.name not in self._helpers

    def _is_own_class(self, value: type) -> bool:
        file = getattr(sys.modules.get(value.__module__), "__file__", None)
        return file is not None and self._is_own(Path(file).resolve())


def _is_lookup(name: str, value: Any) -> bool:
    if name in _LOOKUP_NAMES or _own_name(value) in _LOOKUP_NAMES:
        return True
    return any(value is each for each in _LOOKUPS)


def _unwrapped(value: Any) -> Any:
    """The function behind decorators, `partial` and a method."""
    while isinstance(value, partial):
        value = value.func
    if ismethod(value) or isinstance(value, classmethod):
        value = value.__func__
    return unwrap(value) if callable(value) else value


def _file_of(function: FunctionType) -> Path:
    return Path(function.__code__.co_filename).resolve()


def _own_name(value: Any) -> str:
    return str(getattr(value, "__name__", ""))


def _module_name(value: Any) -> str:
    return _own_name(value) if ismodule(value) else str(getattr(value, "__module__", ""))


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions, lambdas and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)

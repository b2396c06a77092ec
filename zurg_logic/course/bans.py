"""Whether an exercise leans on something that the lesson rules out, or on its solution.

Only what the exercise can reach counts: a student may still compare theirs with the real thing
in a trial of their own. It stops short cuts, and is no defence against someone who hides one.
"""

import ast
import re
from collections.abc import Container, Iterable, Iterator
from copy import copy
from inspect import isfunction, unwrap
from pathlib import Path
from types import ModuleType

from .library import taken_from_library
from .model import Exam

_THE_COURSE = re.compile(rb"(?m)^[^#\n]*\bzurg_logic(\.| +import +)course\b")
# Python's ways to find a module or a value from a string.
_LOOKUPS = {"eval", "exec", "getattr", "globals", "attrgetter", "methodcaller", "getmembers"}
_LOOKUPS |= {"modules", "import_module", "find_spec", "spec_from_file_location", "resolve_name"}
_LOOKUPS |= {"run_module", "run_path", "__import__", "__dict__", "__globals__", "__getattr__"}
_Import = ast.Import | ast.ImportFrom
_Definition = ast.FunctionDef | ast.ClassDef


def forbidden_use(
    exam: Exam, module: ModuleType, file: Path, helpers: Container[str]
) -> str | None:
    for name, value in vars(module).items():
        rule = unwrap(value) if isfunction(value) else None
        origin = Path(rule.__code__.co_filename) if isfunction(rule) else file
        if origin.name == file.name and origin.resolve() != file.resolve():
            return f"{file}: {name} comes from {origin}: write your own"
    others = {each.stem: each for each in file.parent.glob("*.py") if each.name not in helpers}
    used = _borrowed(file, exam.names, others)
    text = file.read_bytes() + "\n".join(["", *used]).encode()
    if _THE_COURSE.search(text) or {"zurg_logic", "course"} <= used:
        return f"{file} may not use zurg_logic.course, which holds the solutions: write your own"
    for name in exam.forbidden:
        if name in used:
            return f"{file}: this exercise may not use {name}: write your own"
    if taken := taken_from_library(exam, module, used):
        return f"{file}: this exercise may not use zurg_logic's {taken}: write your own"
    return None


def _borrowed(file: Path, names: Iterable[str], others: dict[str, Path]) -> set[str]:
    """The words for what those definitions take from outside the student's own files."""
    definitions = _definitions(file)
    words, strings = set[str](), set[str]()
    todo, seen = {"*", *names}, set[str]()
    lookups = _LOOKUPS | ({"vars"} - definitions.keys())  # kanren has a `vars` too
    while todo:
        seen |= todo
        statements = [each for name in todo for each in definitions.get(name, ())]
        nodes = [node for statement in statements for node in ast.walk(statement)]
        strings.update(_words_of_strings(nodes))
        words.update(_imported_or_dotted(nodes))
        named = {name for statement in statements for name in _globals_in(statement)}
        if not lookups.isdisjoint(words | named):
            named |= strings
        words |= named - definitions.keys()
        todo = named - seen
    classes = (s for name in seen for s in definitions.get(name, ()) if isinstance(s, ast.ClassDef))
    words -= {s.name for each in classes for s in each.body if isinstance(s, ast.FunctionDef)}
    for stem in sorted(others.keys() & {word.partition(".")[0] for word in words}):
        rest = {name: path for name, path in others.items() if name != stem}
        theirs = _borrowed(others[stem], words, rest)
        words = words.difference(_definitions(others[stem])) | theirs
    return words


def _definitions(file: Path) -> dict[str, list[ast.stmt]]:
    """The statements that give each name its value. An import is split into one for each name."""
    found: dict[str, list[ast.stmt]] = {}
    try:
        statements = ast.parse(file.read_bytes()).body
    except (SyntaxError, ValueError):  # a neighbour, whose import will report it
        return found
    for statement in statements:
        if isinstance(statement, _Import):
            for alias in statement.names:
                single = copy(statement)
                single.names = [alias]
                found.setdefault(_bound_by(alias), []).append(single)
        elif isinstance(statement, _Definition):  # it takes the place of an import
            earlier = (s for s in found.get(statement.name, ()) if not isinstance(s, _Import))
            found[statement.name] = [*earlier, statement]
        elif not re.match(r"if .*__main__", text := ast.unparse(statement)):
            changed = re.findall(r"^(\w+)[.\[]", text)  # as by ways.append(...)
            for name in (*_bound_in(statement), *changed):
                found.setdefault(name, []).append(statement)
    return found


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _bound_in(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                yield name
            case ast.FunctionDef(name) | ast.ClassDef(name) if node is not statement:
                yield name
            case ast.alias():
                yield _bound_by(node)


def _globals_in(statement: ast.stmt) -> set[str]:
    names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return names.difference(_bound_in(statement)) if isinstance(statement, _Definition) else names


def _imported_or_dotted(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Attribute(_, name, ast.Load()):
                yield name
            case ast.Import(aliases):
                yield from (part for alias in aliases for part in alias.name.split("."))
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    yield from (alias.name, f"{module}.{alias.name}")


def _words_of_strings(nodes: list[ast.AST]) -> Iterator[str]:
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings:
            yield from re.findall(r"\w+", str(node.value))

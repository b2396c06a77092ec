"""The text of a clause file, cut into clauses. It is parsed, never run."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os.path import expanduser
from pathlib import Path
from typing import NoReturn

from ..logic import InputError
from ..logic.terms.labels import Line
from .text import LAYOUT, MAX_BYTES, STRING, Text, on_one_line

_IN_A_LINE = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|#.*|['"()\[\]{}]""")
_IF = re.compile(rf"{STRING}|(?P<word>\bif\b)")
_TABLED = re.compile(
    r"""@\s*tabled\s*(?:\(\s*(?:(least|most)\s*=\s*(['"]?)(\w+)\2\s*)?\)\s*)?""",
)


class Placed(InputError):
    """It names its file and line already."""


class Clause(Text):
    """A `head`, and the goals of its `body`. `tabled` has the options of a `@tabled` above it."""

    def __init__(self, typed: str, file: str, number: int) -> None:
        self.typed, self.file, self.number = typed, file, number
        self.tabled: dict[str, str] | None = None
        self.comment = ""  # the lines just above it
        self._if: int | None = None
        with self.blaming():
            super().__init__(typed)
        if not self.items:
            self.fail("a clause is missing")
        head, *self.body = self.items
        if self.line.endswith(","):
            self.fail("the clause stops short. If it goes on, indent its next line")
        if not (isinstance(head, ast.Call) and isinstance(head.func, ast.Name)) or head.keywords:
            self.fail("a clause begins with a name and its arguments, and has its own line")
        if self._if is not None and self._if < len(self.of(head)):
            self.fail("`if` comes after the head, as in a(x) if b(x)")
        neck = self.between(0, self.body[0].col_offset) if self.body else ""
        if self.body and (self._if is None or self._if > len(neck)):
            self.refuse(self.body[0], "write `if` before this, or begin a new line with no indent")
        self.head, self.name = head, head.func.id
        if self.name[0].isupper():
            self.fail(f"a relation's name is lower-case: write {self.name.lower()}(...)")

    def line_of(self, node: ast.expr, text: str = "") -> Line:
        first, start = self._position(node.col_offset)
        last, end = self._position(node.end_col_offset or 0)
        return Line(self.file, first, (last, start, end), text)

    def fail(self, cause: str, node: ast.expr | None = None) -> NoReturn:
        number = self.line_of(node).number if node else self.number
        raise Placed(f"{self.file}, line {number}: {cause}") from None

    @contextmanager
    def blaming(self, node: ast.expr | None = None) -> Iterator[None]:
        try:
            yield
        except Placed:
            raise
        except InputError as error:
            self.fail(str(error).replace("the query", "the clause"), node)
        except RecursionError:
            self.fail("the clause nests too deep", node)

    def _position(self, offset: int) -> tuple[int, int]:
        before = self.typed.encode(errors="replace")[:offset]
        return self.number + before.count(b"\n"), offset - before.rfind(b"\n") - 1

    def _laid_out(self, typed: str) -> str:
        """On one line, with a comma for `if`. Each byte keeps its place, so its line is known."""

        def padded(token: re.Match[str]) -> str:
            text = on_one_line(token)
            return text if token["string"] else text.strip().ljust(len(token[0].encode()))

        line = LAYOUT.sub(padded, typed)
        self._if = next((each.start() for each in _IF.finditer(line) if each["word"]), None)
        return line if self._if is None else f"{line[: self._if]}, {line[self._if + 2 :]}"

    def _point(self, at: int, cause: str) -> NoReturn:
        number, _ = self._position(len(self.line[:at].encode(errors="replace")))
        line = (
            self.line
            if self._if is None
            else f"{self.line[: self._if]}if{self.line[self._if + 2 :]}"
        )
        place = " ".join(f"{line[max(0, at - 30) : at]}>>>{line[at : at + 30]}".split())
        raise Placed(f"{self.file}, line {number}, at {place}: {cause}") from None


@dataclass(eq=False)
class Program:
    """The clauses of one file, which are not yet linked to what they call."""

    file: str
    clauses: list[Clause]
    comment: str  # with which it opens


def is_clause_file(path: Path) -> bool:
    return path.suffix.lower() == ".zurg"


def read_program(path: Path) -> Program:
    try:
        with open(expanduser(path), encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it again, as UTF-8") from None
    return parse_program(text, str(path))


def parse_program(text: str, file: str) -> Program:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(f"{file} is longer than the limit of 1 MB. Give many facts with --facts")
    lines = text.split("\n")
    clauses: list[Clause] = []
    decorator: tuple[int, re.Match[str]] | None = None
    for number, typed in _statements(lines, file):
        if not typed.startswith("@"):
            clauses.append(clause := Clause(typed, file, number))
            clause.comment = _comment_above(lines, decorator[0] if decorator else number)
            if decorator:
                side, _, parameter = decorator[1].groups()
                clause.tabled = {side: parameter} if side else {}
            decorator = None
        elif not decorator and (options := _TABLED.fullmatch(typed)):
            decorator = number, options
        else:
            advice = "a clause may have @tabled above it, or @tabled(least='name') or most="
            raise InputError(f"{file}, line {number}: {advice}")
    if decorator:
        raise InputError(f"{file}, line {decorator[0]}: @tabled needs a clause below it")
    if not clauses:
        raise InputError(f"{file} defines no relation")
    opening = next(n for n, line in enumerate(lines, 1) if not line.startswith("#"))
    return Program(file, clauses, _comment_above(lines, opening))


def _statements(lines: list[str], file: str) -> list[tuple[int, str]]:
    """Each with the number of its first line, and without its comments."""
    found: list[tuple[int, list[str]]] = []
    depth = 0
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith(("%", "/*", "//")) and depth <= 0:
            raise InputError(f"{file}, line {number}: a comment begins with #")
        goes_on = depth > 0 or not line[:1].strip()
        for token in _IN_A_LINE.finditer(line):
            if token[0] in ("'", '"'):
                raise InputError(f"{file}, line {number}: a quote is never closed")
            if token[0][0] == "#":
                line = line[: token.start()]
            depth += (token[0] in "([{") - (token[0] in ")]}")
        if found and (goes_on or not line.strip()):
            found[-1][1].append(line)
        elif line.strip():
            found.append((number, [line.lstrip()]))
    return [(number, "\n".join(its_lines).rstrip()) for number, its_lines in found]


def _comment_above(lines: list[str], number: int) -> str:
    start = number - 1
    while start and lines[start - 1].startswith("#"):
        start -= 1
    return "\n".join(line[1:].removeprefix(" ").rstrip() for line in lines[start : number - 1])

"""Query text as a Python syntax tree. It is parsed, never run."""

import ast
import re
from keyword import iskeyword
from typing import NoReturn

from ..logic import InputError
from .names import MAX_DIGITS

MAX_BYTES = 1_000_000
MAX_NESTING = 50

_STRING = r"""(?P<string>'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)"""
_LAYOUT = re.compile(
    rf"{_STRING}|(?P<comment>#[^\n]*)|(?P<call>\))[ \t\r]*+(?:#[^\n]*+)?\n(?=\s*+\w)|[^\S ]", re.S
)
# Python warns about an unknown escape and about `1or`, and no thread can safely silence it.
_ESCAPE = re.compile(r"""\\(?:([\\'"abfnrtvxuUN0-3])|)|[\r\n]""")
_TOKEN = re.compile(
    rf"{_STRING}(?P<joined> *+(?=['\"]))?|[][(){{}}]|(?P<long>\d\w{{500}})"
    r"|(?P<prefix>\w(?=['\"]))|[^\W\d]\w*\w(?!['\"])|(?P<glued>\d[\w.]*?(?:and|else|for|i[fns]|not|or))"
)


class Text:
    """`items` are the expressions that commas or line ends separate."""

    def __init__(self, typed: str) -> None:
        if not isinstance(typed, str):
            raise InputError(f"a query is text, such as 'escapeo(plan, total)', not {typed!r:.80}")
        if len(typed.encode(errors="replace")) > MAX_BYTES:
            raise InputError("the query is longer than the limit of 1 MB")
        # On one line, a column says where a fault is. A full stop is a habit from Prolog.
        self.line = _LAYOUT.sub(_on_one_line, typed).strip().removesuffix(".").rstrip()
        self._source = self.line.encode(errors="replace")
        self._check_tokens()
        try:
            ended = f"{self.line.removesuffix(',')}," if self.line else "()"
            tree = ast.parse(ended, mode="eval").body
        except SyntaxError as error:
            cause = re.sub(r" \(detected at line \d+\)", "", error.msg)
            word = re.match(r"(\w+) *=(?!=)", self.line[(error.offset or 1) - 1 :])
            if word and iskeyword(word[1]):
                cause = f"{word[1]} is a word of Python's, so a column of that name is {word[1]}_"
            elif "comma" in cause:
                cause += " A name with a space needs quotes."
            self._point(min((error.offset or len(ended)) - 1, len(self.line)), cause)
        except (ValueError, RecursionError, MemoryError):
            raise InputError("the query holds something that is not allowed in one") from None
        self.items = tree.elts if isinstance(tree, ast.Tuple) else [tree]

    def of(self, node: ast.expr) -> str:
        return self._source[node.col_offset : node.end_col_offset].decode()

    def refuse(self, node: ast.expr, cause: str) -> NoReturn:
        if isinstance(node, ast.Starred) and "*" not in cause:
            cause = "*rest goes last in a list or a move"
        self._point(len(self._source[: node.col_offset].decode()), cause)

    def _check_tokens(self) -> None:
        depth = 0
        for token in _TOKEN.finditer(self.line):
            if token["long"]:
                raise InputError(f"a number has more than the limit of {MAX_DIGITS} digits")
            if token["joined"] is not None:
                self._point(token.end(), "two texts in quotes need a comma between them")
            if token["prefix"] or token["glued"]:
                self._point(token.start(), "a comma is missing, or a name with signs needs quotes")
            if token[0] in ("(", "[", "{"):
                depth += 1
            elif token[0] in (")", "]", "}"):
                depth -= 1
            if depth > MAX_NESTING:
                raise InputError(f"the query nests deeper than the limit of {MAX_NESTING}")
            if depth < 0:
                self._point(token.start(), f"unmatched '{token[0]}'")

    def _point(self, at: int, cause: str) -> NoReturn:
        place = f"{self.line[max(0, at - 30) : at]}>>>{self.line[at : at + 30]}"
        raise InputError(f"syntax error at column {at + 1}, {place}: {cause}") from None


def _on_one_line(token: re.Match[str]) -> str:
    """Comments go, a line's end between two calls is a comma, and quoted text stays as typed."""
    if token["string"]:
        return _ESCAPE.sub(
            lambda escape: escape[0] if escape[1] else repr(escape[0])[1:-1], token[0]
        )
    if token["comment"]:
        return ""
    return "), " if token["call"] else " "

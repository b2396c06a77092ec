"""Query text as a Python syntax tree. It is parsed, never run."""

import ast
import re
from keyword import iskeyword
from typing import NoReturn

from ..logic import InputError
from ..logic.terms.labels import Line
from .names import MAX_DIGITS

MAX_BYTES = 1_000_000
MAX_NESTING = 50
PROMPT = "<prompt>"  # as a file, whose clauses may add to another's relation

STRING = r"""(?P<string>'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)"""
_NEXT_GOAL = r"(?=\s*+(?!(?:and|or|if|in|not\s+in)\b)\w)"
LAYOUT = re.compile(
    rf"{STRING}|(?P<comment>#[^\n]*)|(?P<call>\))[ \t\r]*+(?:#[^\n]*+)?\n{_NEXT_GOAL}|[^\S ]", re.S
)
# Python warns about an unknown escape and about `1or`, and no thread can safely silence it.
_ESCAPE = re.compile(r"""\\(?:([\\'"abfnrtvxuUN0-3])|)|[\r\n]""")
_TOKEN = re.compile(
    rf"{STRING}(?P<joined> *+(?=['\"]))?|[][(){{}}]|(?P<long>\d\w{{500}})"
    r"|(?P<date>\b(?:19|20)\d\d-\d\d?-\d\d?\b)"
    r"|(?P<prefix>\w(?=['\"]))|[^\W\d]\w*\w(?!['\"])|(?P<glued>\d[\w.]*?(?:and|else|for|i[fns]|not|or))"
)
# What to say of a syntax error, if the text has one of Prolog's spellings.
_PROLOG = {
    r":-": "`:-` is Prolog's: write `if`, as in a(x) if b(x), c(x)",
    r"\\\+": "`\\+` is Prolog's: write `not`",
    r"\\=|<>": "write `!=` for two things that differ",
    r"=<": "`=<` is Prolog's: write `<=`",
    r"=:=": "`=:=` is Prolog's: write `==`",
    r"->": "`->` is Prolog's: write (test and a) or (not test and b)",
    r";": "`;` is Prolog's: write `or`",
    r"!(?!=)": "there is no cut, `!`. Give the other clauses the opposite test, or use onceo(goal)",
    r"\smod\s": "`mod` is Prolog's: write `%`",
    r"\.\s+%": "a comment begins with #",
}


class Text:
    """`items` are the expressions that commas or line ends separate."""

    def __init__(self, typed: str) -> None:
        if not isinstance(typed, str):
            raise InputError(f"a query is text, such as 'escapeo(plan, total)', not {typed!r:.80}")
        if len(typed.encode(errors="replace")) > MAX_BYTES:
            raise InputError("the query is longer than the limit of 1 MB")
        # On one line, a column says where a fault is. A full stop is a habit from Prolog.
        self.line = self._laid_out(typed).strip().removesuffix(".").rstrip()
        self._source = self.line.encode(errors="replace")
        self._check_tokens()
        try:
            ended = f"{self.line.removesuffix(',')}," if self.line else "()"
            tree = ast.parse(ended, mode="eval").body
        except SyntaxError as error:
            self._point(min((error.offset or len(ended)) - 1, len(self.line)), self._cause(error))
        except (ValueError, RecursionError, MemoryError):
            raise InputError("the query holds something that is not allowed in one") from None
        self.items = tree.elts if isinstance(tree, ast.Tuple) else [tree]

    def of(self, node: ast.expr) -> str:
        return self.between(node.col_offset, node.end_col_offset)

    def between(self, start: int | None, end: int | None) -> str:
        return self._source[start:end].decode()

    def line_of(self, node: ast.expr, text: str = "") -> Line:
        return Line("", 0, text=text)

    def refuse(self, node: ast.expr, cause: str) -> NoReturn:
        if isinstance(node, ast.Starred) and "*" not in cause:
            cause = "*rest goes last in a list or a move"
        self._point(len(self._source[: node.col_offset].decode()), cause)

    def _laid_out(self, typed: str) -> str:
        return LAYOUT.sub(on_one_line, typed)

    def _cause(self, error: SyntaxError) -> str:
        unquoted = re.sub(STRING, "''", self.line)
        for spelling, advice in _PROLOG.items():
            if re.search(spelling, unquoted):
                return advice
        cause = re.sub(r" \(detected at line \d+\)", "", error.msg)
        from_there = self.line[(error.offset or 1) - 1 :]
        word = re.match(r"(\w+) *(?:=(?!=)|[,)])", from_there)
        if word and iskeyword(word[1]):
            return f"{word[1]} is a word of Python's: name a column or a variable {word[1]}_"
        if "expected 'else'" in cause:
            return "a rule goes in a .zurg file or, at the prompt, after :rule"
        if re.match("=(?!=)", from_there) or "'=='" in cause:
            return "write `==` for two things that are equal, and not a single `=`"
        return f"{cause} A name with a space needs quotes." if "comma" in cause else cause

    def _check_tokens(self) -> None:
        depth = 0
        for token in _TOKEN.finditer(self.line):
            if token["long"]:
                raise InputError(f"a number has more than the limit of {MAX_DIGITS} digits")
            if token["date"]:
                self._point(token.start(), f"a date goes in quotes: '{token[0]}'")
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


def on_one_line(token: re.Match[str]) -> str:
    """Comments go, a line's end between two calls is a comma, and quoted text stays as typed."""
    if token["string"]:
        return _ESCAPE.sub(
            lambda escape: escape[0] if escape[1] else repr(escape[0])[1:-1], token[0]
        )
    if token["comment"]:
        return ""
    return "), " if token["call"] else " "

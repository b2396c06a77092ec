"""Goals as Python has them, and so as a lesson's check prints them: the puzzle first, and var()."""

import ast
import re
from typing import Any

from ..bridge.puzzle import ZURG, Puzzle
from ..language.text import Text
from ..logic import InputError
from ..planning.paths import Paths

_SETTINGS = ("limit", "capacity", "moves")


def as_query_text(paths: Paths, goals: str, taken: set[str]) -> tuple[Paths, str]:
    """The puzzle that the goals name, and the goals without it. A name that is `taken` is left."""
    if not (isinstance(goals, str) and re.search(r"\b(ZURG|Puzzle\(|var\(\))", goals)):
        return paths, goals
    text = Text(goals)
    toys = {toy.upper() for toy in paths.puzzle.toys} if paths.puzzle else {"ZURG", "Puzzle"}
    names = {"ZURG", "Puzzle"} - taken - toys
    edits, puzzles = [], {}
    for node in (node for item in text.items for node in ast.walk(item)):
        match node:
            case ast.Call(ast.Name("var"), [], []) if "var" not in taken:
                edits.append((node.col_offset, node.end_col_offset, b"_"))
            case ast.Call(ast.Name(), [first, *rest]):
                if re.split("[.(]", text.of(first))[0] in names:
                    puzzles[ast.dump(first)] = _puzzle(first, text)
                    end = rest[0].col_offset if rest else first.end_col_offset
                    edits.append((first.col_offset, end, b""))
    if len(puzzles) > 1:
        raise InputError(f"a query is about one puzzle, and this names {len(puzzles)}")
    line = bytearray(text.line.encode(errors="replace"))
    for start, end, instead in sorted(edits, reverse=True):
        line[start:end] = instead
    for puzzle in puzzles.values():
        paths = paths.replace(**{name: getattr(puzzle, name) for name in ("toys", *_SETTINGS)})
    return paths, line.decode()


def _puzzle(node: ast.expr, text: Text) -> Puzzle:
    def data(part: ast.expr) -> Any:
        try:
            return ast.literal_eval(part)
        except (ValueError, TypeError):
            text.refuse(part, "a puzzle in a query is made of plain numbers and text")

    keywords = getattr(node, "keywords", ())
    settings = {each.arg: data(each.value) for each in keywords}
    match node:
        case ast.Name("ZURG"):
            return ZURG
        case ast.Call(ast.Name("Puzzle"), [toys]) if settings.keys() <= {*_SETTINGS}:
            return Puzzle(data(toys), **settings)
        case ast.Call(ast.Attribute(ast.Name(), "replace"), []) if settings.keys() <= {*_SETTINGS}:
            return ZURG.replace(**settings)
    text.refuse(node, "write it as Puzzle({'Ann': 1, 'Bob': 2}, limit=7, capacity=2)")

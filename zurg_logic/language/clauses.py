"""Clauses as relations, for a Python program.

>>> from kanren import run, var
>>> family = clauses('''
...     parent(Ann, Bob)
...     parent(Ann, Cy)
...     sibling(a, b) if parent(p, a), parent(p, b), a != b
... ''')
>>> who = var()
>>> run(0, who, family.sibling("Bob", who))
('Cy',)
"""

from textwrap import dedent
from typing import Any

from ..logic import InputError
from . import Relations
from .clause_text import Program, parse_program
from .linking import linked, with_files
from .lists import LIBRARY
from .vocabulary import BUILT_IN, Clauses, Vocabulary


def clauses(text: str, relations: Relations | None = None) -> Clauses:
    """An object whose attributes are the text's relations. They may call other `relations`."""
    if not isinstance(text, str):
        raise InputError(f"clauses takes their text, not {text!r:.80}")
    program = parse_program(dedent(text.replace("\r\n", "\n")).removeprefix("\ufeff"), "<clauses>")
    return Clauses(**defined_by(program, relations or {}))


def defined_by(program: Program, others: Relations) -> dict[str, Any]:
    """The names of a file that is read with no puzzle at hand."""
    return linked([program], with_files(standard_words(), others, puzzle=None))


def standard_words() -> Vocabulary:
    return Vocabulary({**BUILT_IN, **LIBRARY}, verbatim=True)

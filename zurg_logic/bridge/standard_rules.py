"""Telling the bridge's own rules from an edited copy. The hints are proved only for its own."""

import ast
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..planning.rules import RulesFile
from . import rules

SHIPPED = Path(rules.__file__).with_suffix(".py")

# After a change to rules.py, prove each file in hints/ again before you put its digest here.
_DIGEST = "6d8c7c246042d0a5852415a8ea4e55cb90ff1eab24b5f51f83050f6a7475ccf7"


def digest(source: bytes) -> str:
    """Of the syntax tree, so that layout, comments and docstrings make no difference."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return sha256(ast.unparse(tree).encode()).hexdigest()


def is_standard(source: bytes) -> bool:
    return digest(source) == _DIGEST


@cache
def shipped() -> tuple[RulesFile, bool]:
    """Its rules, and whether they are standard: a student may edit the file where it lies."""
    return RulesFile(str(SHIPPED), vars(rules)), is_standard(SHIPPED.read_bytes())

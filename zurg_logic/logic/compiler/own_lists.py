"""A rule may append to a list of clauses that it has just made: nobody else can see that one."""

import ast
from collections.abc import Iterator
from types import CodeType

from ..checker.checking import source_of
from ..checker.scopes import assignments

GROWING = frozenset({"append", "extend"})
_NEW = ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Tuple, ast.Constant


def changes_only_its_own(code: CodeType) -> bool:
    """Whether all that it changes in place is named by a local that only ever holds new things."""
    function = source_of(code)
    if function is None:
        return False
    nodes = list(ast.walk(function))
    own = assignments(function).keys() - _names_of_anything(nodes)
    made_here = {name for name in own if any(assignments(function)[name])}
    return all(isinstance(each, ast.Name) and each.id in made_here for each in _changed(nodes))


def _names_of_anything(nodes: list[ast.AST]) -> set[str]:
    """Those that may be given something that is not new. A parent comes before its parts."""
    names, harmless = set(), set()
    for node in nodes:
        match node:
            case ast.Assign([target], value) if isinstance(value, _NEW):
                harmless.add(target)
            case ast.AugAssign(target):
                harmless.add(target)
            case ast.Name(name, ast.Store()) | ast.arg(name) if node not in harmless:
                names.add(name)
    return names


def _changed(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        match node:
            case ast.Attribute(changed, method) if method in GROWING:
                yield changed
            case ast.AugAssign(changed) | ast.Subscript(changed, _, ast.Store()):
                yield changed

"""The list library, which is written as clauses, in lists.zurg.

>>> from kanren import run, vars
>>> front, back = vars(2)
>>> run(0, (front, back), appendo(front, back, [1, 2]))
(([], [1, 2]), ([1], [2]), ([1, 2], []))
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..logic import Call, Goal, Term, World, equal, is_var, walk
from ..logic.core.goals import Todo
from ..logic.core.terms import Items, Tail
from .clause_text import read_program
from .linking import linked
from .vocabulary import BUILT_IN, Vocabulary


def _empty_like(empty: Term, items: Term) -> Call:
    """As in kanren's own appendo, the parts of a tuple are tuples."""
    return Call(_make_empty, (empty, items))


def _make_empty(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    empty, items = (walk(arg, world.bindings) for arg in args)
    is_tuple = type(items.items if type(items) is Tail else items) is tuple
    return equal(world, (empty, () if is_tuple and is_var(empty) else Items()), rest, depth)


_program = read_program(Path(__file__).with_name("lists.zurg"))
_words = Vocabulary({**BUILT_IN, "_empty_like": _empty_like})
_defined = linked([_program], _words, module=__name__, as_tuples=True)

LIBRARY: dict[str, Callable[..., Goal]] = {n: each for n, each in _defined.items() if n[0] != "_"}
appendo = LIBRARY["appendo"]
selecto = LIBRARY["selecto"]
permutationo = LIBRARY["permutationo"]
reverseo = LIBRARY["reverseo"]
lasto = LIBRARY["lasto"]
ntho = LIBRARY["ntho"]

"""What a query about a puzzle can name."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from ..bridge.puzzle import ZURG
from ..language import Relations
from ..language.clauses import standard_words
from ..language.linking import with_files
from ..language.vocabulary import Vocabulary, defined_in, given
from ..logic import Goal, Term, is_var
from ..planning.order import earliero
from ..planning.paths import Paths
from .relations import ato, costo, endo, escapeo, moveo, starto, stepo
from .shapes import refuse_misshapen


def vocabulary(paths: Paths, extra: Relations | None = None) -> Vocabulary:
    """The built-in goals, the puzzle's own names, and a user's `extra` relations and term types."""
    defined = paths.rules.file.names
    own = {
        name: each for name, each in defined_in(defined).items() if name not in ("bound", "draw")
    }
    puzzle = paths.puzzle or ZURG  # for a user's relation that takes one
    words = paths.dialect.vocabulary(standard_words().adding(own, puzzle))

    about_plans = {}
    for rule in escapeo, stepo, costo, starto, endo, moveo, ato, earliero:
        name = rule.__name__
        about_plans[name] = given(rule, paths)
        if name in own and own[name].__doc__:  # the file's own words are better
            about_plans[name].__doc__ = own[name].__doc__
    about_plans["earliero"] = _checking_moves(paths, about_plans["earliero"])
    others = {name: each for name, each in words.relations.items() if name not in about_plans}
    words = replace(words, relations=about_plans | others, lists_plans=frozenset({"escapeo"}))
    return with_files(words, extra or {}, puzzle)


def _checking_moves(paths: Paths, relation: Callable[..., Goal]) -> Callable[..., Goal]:
    @wraps(relation)
    def checked(plan: Term, *moves: Term) -> Goal:
        for move in moves:
            if is_var(plan) and not is_var(move):
                refuse_misshapen(paths, paths.dialect.checked_move(move), is_move=True)
        return relation(plan, *moves)

    return checked

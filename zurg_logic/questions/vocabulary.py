"""What a query about a puzzle can name."""

from dataclasses import replace

from ..bridge.puzzle import ZURG
from ..language import Relations
from ..language.clauses import standard_words
from ..language.linking import with_files
from ..language.vocabulary import Vocabulary, defined_in, given
from ..planning.order import earliero
from ..planning.paths import Paths
from .relations import ato, costo, endo, escapeo, moveo, starto, stepo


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
    others = {name: each for name, each in words.relations.items() if name not in about_plans}
    words = replace(words, relations=about_plans | others, lists_plans=frozenset({"escapeo"}))
    return with_files(words, extra or {}, puzzle)

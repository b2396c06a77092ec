"""The page's Limit and Toys, as they are typed."""

import re

from ..logic import InputError
from ..planning.paths import Paths
from ..questions.options import with_options

_ONLY = re.compile(r"(?i)only\s+(?!=)")


def with_settings(paths: Paths, limit: str, toys: str) -> Paths:
    if ".." in limit:
        raise InputError("this page takes one limit, and no range: a number, best or none")
    return with_options(_with_toys(paths, toys) if toys else paths, limit=limit or None)


def _with_toys(paths: Paths, typed: str) -> Paths:
    """They change or join the puzzle's own, unless they follow "only" or are several strangers."""
    only = _ONLY.match(typed)
    alone = with_options(paths, toys=typed[only.end() :] if only else typed)
    names, given = paths.puzzle.names, alone.puzzle.toys
    if only or (len(given) > 1 and not any(map(names.get, given))):
        return alone
    changes = {names.get(toy) or toy: time for toy, time in given.items()}
    return alone.replace(toys={**paths.puzzle.toys, **changes})

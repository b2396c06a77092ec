"""From the options as typed to the puzzle that they mean."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..bridge.crossings import Crossings, as_paths
from ..bridge.moves import State
from ..bridge.puzzle import ZURG
from ..bridge.puzzle_files import build_puzzle, typed_limit
from ..logic.errors import InputError
from ..planning.paths import Paths

_FLAGS = {"file": "--puzzle", "times": "--set"}


def first_puzzle(rules: Path | None) -> Paths:
    if rules is None:
        return as_paths(ZURG)
    from ..bridge.loading import load_rules

    return load_rules(rules)


def changed(
    paths: Paths,
    *,
    limit: str | None = None,
    forbid: Sequence[str] = (),
    avoid: Sequence[str] = (),
    start: str | None = None,
    **of_toys: Any,
) -> Paths:
    """With the options applied. Patterns add up."""
    if isinstance(paths, Crossings):
        paths = Crossings(
            build_puzzle(paths.puzzle, limit=limit, **of_toys), paths.file, paths.others
        )
    else:
        for name, value in of_toys.items():
            if value not in (None, ()):
                flag = _FLAGS.get(name, f"--{name}")
                raise InputError(
                    f"{flag} is about toys, and {paths.rules.file} has none: "
                    "no relation there takes `puzzle`"
                )
        if limit is not None:
            paths = paths.replace(limit=typed_limit(limit))
    if not forbid and not avoid and start is None:
        return paths
    from ..bridge.dialect import read_ban, read_start

    before = paths.restrictions
    return paths.replace(
        forbid=[*before.forbid, *(read_ban(paths, text) for text in forbid)],
        avoid=[*before.avoid, *(read_ban(paths, text, State) for text in avoid)],
        start=before.start if start is None else read_start(paths, start),
    )

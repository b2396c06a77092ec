"""From options as they are typed, such as --limit and --toys, to the puzzle that they mean."""

from collections.abc import Sequence
from typing import Any, cast

from ..bridge.puzzle_files import typed_limit
from ..planning.paths import Paths


def with_options(
    paths: Paths,
    *,
    limit: str | None = None,
    forbid: Sequence[str] = (),
    avoid: Sequence[str] = (),
    start: str | None = None,
    **of_toys: Any,
) -> Paths:
    """Patterns add up. `of_toys` are those that `build_puzzle` takes."""
    given = {name: value for name, value in of_toys.items() if value not in (None, ())}
    paths = cast(Paths, paths.variations.with_options(paths, typed_limit(limit), given))
    if not forbid and not avoid and start is None:
        return paths
    from .typed_terms import read_ban, read_start  # without these, most commands start sooner

    before = paths.restrictions
    return paths.replace(
        forbid=[*before.forbid, *(read_ban(paths, text, is_move=True) for text in forbid)],
        avoid=[*before.avoid, *(read_ban(paths, text, is_move=False) for text in avoid)],
        start=before.start if start is None else read_start(paths, start),
    )

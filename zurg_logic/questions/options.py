"""From options as they are typed, such as --limit and --toys, to the puzzle that they mean."""

from collections.abc import Sequence
from typing import Any, cast

from ..bridge.puzzle_files import typed_limit, typed_range
from ..logic import InputError
from ..planning.paths import Paths
from .cases import first_case


def with_options(
    paths: Paths, *, limit: str | None = None, capacity: str | None = None, **others: Any
) -> Paths:
    """A limit or a capacity that is a range is noted for `cases`, and its first value is set."""
    typed, ranges = {"capacity": capacity, "limit": limit}, dict(paths.ranges)
    for name, text in typed.items():
        if text and ".." in text:
            ranges[name] = typed_range(text)
            if not ranges[name]:
                raise InputError(f"the range {text.strip()} is empty: put the lower number first")
            typed[name] = str(ranges[name].start)
        elif text is not None:
            ranges.pop(name, None)
    paths = _with_values(paths, limit=typed["limit"], capacity=typed["capacity"], **others)
    return paths if ranges == paths.ranges else paths.with_parts(ranges=ranges)


def _with_values(
    paths: Paths,
    *,
    limit: str | None,
    forbid: Sequence[str] = (),
    avoid: Sequence[str] = (),
    start: str | None = None,
    end: str | None = None,
    **of_toys: Any,
) -> Paths:
    """Patterns add up. `of_toys` are those that `build_puzzle` takes."""
    given = {name: value for name, value in of_toys.items() if value not in (None, ())}
    paths = cast(Paths, paths.variations.with_options(paths, typed_limit(limit), given))
    if not forbid and not avoid and start is None and end is None:
        return paths
    # Without these, most commands start sooner.
    from .typed_terms import read_ban, read_end, read_start

    before, case = paths.restrictions, first_case(paths)
    return paths.replace(
        forbid=[*before.forbid, *(read_ban(case, text, is_move=True) for text in forbid)],
        avoid=[*before.avoid, *(read_ban(case, text, is_move=False) for text in avoid)],
        start=before.start if start is None else read_start(case, start),
        end=before.end if end is None else read_end(case, end),
    )

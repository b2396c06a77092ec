"""Only the plans for which some goals hold: `where=` in Python, and `--where`."""

from ..language import Relations, Where
from ..planning.paths import Paths


def selected(paths: Paths, where: Where, relations: Relations | None) -> Paths:
    if where is None:
        return paths
    # Most commands have no filter, and start sooner without the query language.
    from ..language.plan_goals import read_filter
    from .vocabulary import vocabulary

    return paths.selecting_by(lambda each: read_filter(vocabulary(each, relations), where))

"""Only the plans for which some goals hold: `where=` in Python, and `--where`."""

from ..language import Relations, Where
from ..planning.paths import Paths
from .subject import Subject, with_known_costs


def selected(puzzle: Subject, asker: str, where: Where, relations: Relations | None) -> Paths:
    paths = with_known_costs(puzzle, asker)
    if where is None:
        return paths
    # Most commands have no condition, and start sooner without the query language.
    from ..language.plan_goals import read_condition
    from .vocabulary import vocabulary

    return paths.selecting_by(lambda each: read_condition(vocabulary(each, relations), where))

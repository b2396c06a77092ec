"""What a question is about: the one place where a `Puzzle` becomes a `Paths`."""

from ..bridge.crossings import crossings
from ..bridge.puzzle import Puzzle
from ..logic import InputError
from ..planning.paths import Paths

Subject = Puzzle | Paths


def as_paths(subject: Subject) -> Paths:
    """A puzzle stands for the shipped rules with its toys."""
    if isinstance(subject, Puzzle):
        return crossings(subject)
    if not isinstance(subject, Paths):
        raise InputError(f"puzzle must be a Puzzle or a Paths, not {subject!r:.80}")
    return subject


def with_one_case(subject: Subject, asker: str) -> Paths:
    paths = as_paths(subject)
    if paths.ranges:
        name, values = next(iter(paths.ranges.items()))
        raise InputError(
            f"{asker} needs one {name}, not the range {values[0]}..{values[-1]}. Ranges are for "
            "the commands count, ask and who-returns, without --any-times"
        )
    return paths


def with_known_costs(subject: Subject, asker: str) -> Paths:
    paths = with_one_case(subject, asker)
    paths.variations.require_known(asker)
    return paths


def with_toys(subject: Subject, asker: str) -> Paths:
    """For the questions that only toys have."""
    paths = with_known_costs(subject, asker)
    if paths.puzzle is None:
        raise InputError(
            f"{asker} is about toys, and these rules have none: no relation of theirs takes "
            "`puzzle`. For any puzzle there are ask and query"
        )
    return paths

"""From toys and a rules file to a puzzle like any other."""

from ..planning.paths import Parts, Paths
from ..planning.rules import Restrictions, RulesFile
from .bridge import Bridge
from .dialect import ToyDialect
from .puzzle import Puzzle
from .standard_rules import shipped
from .variations import ToyVariations
from .wording import ToyWording

try:
    from .hints import BridgeHints
except ImportError:  # without that folder, every answer is the same, only slower
    BridgeHints = None  # type: ignore[assignment, misc]


def crossings(puzzle: Puzzle) -> Paths:
    """By the shipped rules."""
    return crossings_by(*shipped(), puzzle)


def crossings_by(
    file: RulesFile, is_standard: bool, puzzle: Puzzle, others: Restrictions | None = None
) -> Paths:
    """`others` are restrictions that a `Puzzle` cannot hold, as they are no `Move` or `State`."""
    others = others or Restrictions()
    start = puzzle.start if others.start is None else others.start
    end = puzzle.end if others.end is None else others.end
    forbid, avoid = puzzle.forbid + others.forbid, puzzle.avoid + others.avoid
    restrictions = Restrictions(forbid, avoid, start, end)
    is_proved = is_standard and end is None  # the hints are about getting everyone across
    rules = file.rules(puzzle, tuple(puzzle.logic_variables))
    bridge = Bridge(puzzle, rules, restrictions, is_standard)

    def rebuild(puzzle: Puzzle, others: Restrictions) -> Paths:
        return crossings_by(file, is_standard, puzzle, others)

    parts = Parts(
        rules=rules,
        limit=puzzle.limit,
        restrictions=restrictions,
        hints=BridgeHints(puzzle) if is_proved and BridgeHints is not None else None,
        dialect=ToyDialect(bridge),
        wording=ToyWording(bridge),
        variations=ToyVariations(bridge, others, rebuild),
    )
    return Paths.of(parts)

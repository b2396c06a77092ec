"""Must, may and never: of how many paths something holds."""

from math import inf
from typing import Literal, NamedTuple

from .step_table import Path

Modality = Literal["must", "may", "never"]
Count = int | float  # exact, or `inf` if there is no end to the plans


def added(a: Count, b: Count) -> Count:
    """Python cannot add `inf` to an int that is too large for a float."""
    return inf if inf in (a, b) else a + b


class Bundle(NamedTuple):
    """Paths that a question cannot tell apart: how many, and one of them."""

    plans: Count
    sample: Path


class Tally(NamedTuple):
    """How many of `total` paths hold some kind of move, one that does, and one that does not."""

    plans: Count = 0
    total: Count = 0
    witness: Path | None = None
    counterexample: Path | None = None

    def adding(self, bundle: Bundle, holds: bool) -> "Tally":
        total = added(self.total, bundle.plans)
        if holds:
            witness = self.witness or bundle.sample
            return Tally(added(self.plans, bundle.plans), total, witness, self.counterexample)
        return Tally(self.plans, total, self.witness, self.counterexample or bundle.sample)

    @property
    def verdict(self) -> Modality | None:
        """None if there is no path at all."""
        if not self.total:
            return None
        if not self.plans:
            return "never"
        return "may" if self.counterexample else "must"

"""Must, may and never: of how many paths something holds."""

from typing import Literal, NamedTuple

from .step_table import Path

Modality = Literal["must", "may", "never"]


class Bundle(NamedTuple):
    """Paths that a question cannot tell apart: how many, and one of them."""

    plans: int
    sample: Path


class Tally(NamedTuple):
    """How many of `total` paths hold some kind of move, one that does, and one that does not."""

    plans: int = 0
    total: int = 0
    witness: Path | None = None
    counterexample: Path | None = None

    def adding(self, bundle: Bundle, holds: bool) -> "Tally":
        total = self.total + bundle.plans
        if holds:
            witness = self.witness or bundle.sample
            return Tally(self.plans + bundle.plans, total, witness, self.counterexample)
        return Tally(self.plans, total, self.witness, self.counterexample or bundle.sample)

    @property
    def verdict(self) -> Modality | None:
        """None if there is no path at all."""
        if not self.total:
            return None
        if not self.plans:
            return "never"
        return "must" if self.plans == self.total else "may"

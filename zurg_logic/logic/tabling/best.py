"""Tables that keep only the least value of one parameter, or the greatest.

A call is tabled with that parameter unknown, and its caller sees nothing until the table is
complete. The rule's own recursive calls do read the best so far, which may later be *beaten*. That
is sound if a better value never leads to a worse result. To be sure, the rules are run once more on
the final values alone, and must give each of them again.
"""

from collections.abc import Callable, Hashable
from inspect import Parameter
from typing import Any, NamedTuple

from ..constraints.order import comes_before
from ..core.errors import InputError, Outgrown
from ..core.goals import Call
from ..core.terms import Term
from ..printer import Printer
from ..search.budget import table_cap
from ..terms.origins import refuse_amount
from ..terms.signatures import signature_of
from ..terms.variants import frozen

_MOST_GAINS_EACH = 1_000


class Preference(NamedTuple):
    parameter: str
    place: int  # among the rule's parameters
    wants_greatest: bool

    @staticmethod
    def of(rule: Callable[..., Any], least: str | None, most: str | None) -> "Preference":
        if least is not None and most is not None:
            raise InputError("@tabled takes least= or most=, not both")
        in_order = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
        parameters = signature_of(rule).parameters.values()
        names = [p.name for p in parameters if p.kind in in_order and p.default is p.empty]
        name = most if least is None else least
        if name not in names:
            raise InputError(
                f"@tabled needs the name of a parameter that has no default, not {name!r:.60}: "
                f"choose from {', '.join(names)}"
            )
        return Preference(name, names.index(name), most is not None)

    def __str__(self) -> str:
        return f"the {'greatest' if self.wants_greatest else 'least'} {self.parameter}"


class Leaders:
    """For one table, the best entry so far for each value of the other parameters."""

    def __init__(self, preference: Preference) -> None:
        self.preference = preference
        self.beaten: set[int] = set()  # the places of entries in the table
        self._leaders: dict[Hashable, tuple[int, Call]] = {}  # an entry's place, and its answer
        self._unconfirmed: dict[Hashable, tuple[int, Call]] = {}

    def admits(self, answer: Call, place: int) -> bool:
        """Whether an answer is the best so far, and so becomes the entry at that place.

        One that only equals the best confirms it.
        """
        others = list(answer.written_args)
        value = others.pop(self.preference.place)
        key = frozen(tuple(others))
        if key in self._leaders:
            old_place, leader = self._leaders[key]
            best = leader.written_args[self.preference.place]
            if not self._is_better(value, best):
                if not self._is_better(best, value):
                    self._unconfirmed.pop(key, None)
                return False
            self.beaten.add(old_place)
        self._leaders[key] = place, answer
        return True

    def watch_for_endless_gain(self, call: Call) -> None:
        """For a table that its own recursion reads."""
        if len(self.beaten) > max(table_cap() // 50, _MOST_GAINS_EACH * len(self._leaders)):
            raise Outgrown(
                f"{self.preference} of {call.name} has improved {len(self.beaten):,} times. "
                "Look for a cycle that always gains, such as one of negative length"
            )

    def doubt_all(self) -> None:
        self._unconfirmed = dict(self._leaders)

    def require_confirmed(self) -> None:
        if self._unconfirmed:
            _, answer = next(iter(self._unconfirmed.values()))
            raise InputError(
                f"{answer.name} cannot keep only {self.preference}: {Printer()(answer):.200} "
                "follows only from a value that was later beaten. In its recursion, a better "
                "value must never give a worse result, or none"
            )

    def refuse_unknown(self, answer: Call) -> None:
        raise InputError(
            f"to keep {self.preference}, each answer of {answer.name} must be wholly known, with "
            f"no goal left waiting, and {Printer()(answer):.200} is not. "
            "Bind its arguments in the call, or in the rule"
        )

    def _is_better(self, value: Term, other: Term) -> bool:
        if value is None or other is None:  # as for an empty cell: any value is better
            return value is not None
        refuse_amount(value, str(self.preference))
        if self.preference.wants_greatest:
            return comes_before(other, value)
        return comes_before(value, other)

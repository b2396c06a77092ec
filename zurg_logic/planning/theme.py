"""What a puzzle is about: how it is typed, how it is spoken of, and how it can be varied.

These three classes suit any puzzle. The bridge has its own of each, which know about toys.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ..logic import (
    Bindings,
    InputError,
    Number,
    Printer,
    Term,
    eq,
    frozen,
    name_of,
    resolve,
    solutions,
    variables,
    written,
)
from .results import Plan
from .rules import Rules

Words = TypeVar("Words")


class Dialect:
    """The names that text may use, and checks on the moves and states that a user gives."""

    move_example = "pattern"
    state_example = "pattern"

    def vocabulary(self, plain: Words) -> Words:
        """The query language's own, with this puzzle's names."""
        return plain

    def checked_move(self, pattern: Term, asker: str = "that question") -> Term:
        return pattern

    def checked_start(self, state: Term, text: str) -> Term:
        return state

    def check_ban(self, pattern: Term, text: str, is_move: bool) -> None:
        """Refuse a pattern for --forbid, --avoid or --to that cannot be what was meant."""

    def refuse_typos(self, term: Term) -> None:
        """Refuse a variable that is more likely a misspelt name."""

    def candidates(self, pattern: Term, choices: Callable[[], list[Term]]) -> Iterator[Bindings]:
        """The values of a pattern's variables that each get a verdict, given the moves on offer."""
        unknowns = [x for x in variables(pattern, {}) if not (name_of(x) or "_").startswith("_")]
        if not unknowns:
            yield {}
            return
        seen = set()
        for move in choices():
            for world in solutions(eq(move, pattern)):
                values = resolve(unknowns, world.bindings)
                if frozen(values) not in seen:
                    seen.add(frozen(values))
                    yield dict(zip(unknowns, values, strict=True))


class Wording:
    """The words for a puzzle's plans, and for their faults."""

    bare: Mapping[str, int] = {}  # the names that need no quotes, in order
    is_timed = False  # costs are minutes
    limit_name = "limit"

    def summary(self, rules: Rules, limit: str) -> list[str]:
        return [f"{rules.file.path}, limit {limit}"]

    def printer(self) -> Printer:
        return Printer(self.bare)

    def dressed(self, plan: Plan) -> Plan:
        """The plan as it is to be shown."""
        return replace(plan, bare=self.bare)

    def move(self, move: Term, plan: Plan) -> str:
        return self.printer()(move)

    def arrival(self, state: Term, total: Number) -> str:
        return f"the end is reached at a total of {written(total)}"

    def over_limit(self, total: Number, limit: Number, is_best: bool) -> str:
        fault = (
            f"this move brings the total to {written(total)}, over the limit of {written(limit)}"
        )
        return f"{fault}, which is the best total (--limit none lifts it)" if is_best else fault

    def after_the_end(self, state: Term) -> str:
        return "the plan has already reached its end"

    def short_of_the_end(self, state: Term) -> str:
        return f"the plan stops short of the end: {self.printer().call('endo', [state])} fails"

    def refusal(self, state: Term, move: Term) -> str | None:
        """Why the rules refuse the move. None leaves that to the goals which fail."""
        return None

    def impasse(self) -> str:
        return "no moves that the rules allow lead from the start to the end"


class Change(NamedTuple):
    """One change to a puzzle that might give it a plan. `paths` is the changed puzzle."""

    kind: str
    toy: str | None
    value: Number | str
    description: str
    paths: Any


class Variations:
    """The settings that can be changed: the limit, the start, the end, and what is ruled out.

    `paths` is the `Paths` that has these variations, and the results are others.
    """

    def changed(self, paths: Any, changes: dict[str, Any]) -> Any:
        for name in changes.keys() & {"forbid", "avoid"}:
            if not isinstance(changes[name], list):  # a tuple could be one pattern
                raise InputError(f"{name} must be a list of patterns, not {changes[name]!r:.80}")
            _refuse_text(changes[name])
            changes[name] = tuple(changes[name])
        _refuse_text([changes.get("start"), changes.get("end")])
        limit = changes.pop("limit", paths.asked_limit)
        return paths.with_parts(limit=limit, restrictions=paths.restrictions._replace(**changes))

    def with_options(self, paths: Any, limit: Any, of_toys: dict[str, Any]) -> Any:
        """With another limit, unless that is `...`, and options such as --toys, as typed."""
        for name in of_toys:
            flag = {"file": "puzzle", "times": "set"}.get(name, name)
            raise InputError(
                f"--{flag} is about toys, and {paths.rules.file.path} has none: "
                "no relation there takes `puzzle`"
            )
        return paths if limit is ... else paths.replace(limit=limit)

    def ranges(self) -> dict[str, range]:
        """The numbers that are given as ranges, by name."""
        return {}

    def require_known(self, asker: str) -> None:
        """Refuse a question that needs every number to be known, if one is not."""

    def repairs(self, paths: Any, has_any_plan: bool) -> Iterator[Change]:
        """For a puzzle with no plan within its limit, the single changes that are worth trying."""
        for kind in "forbid", "avoid":
            patterns = getattr(paths.restrictions, kind)
            for n, pattern in enumerate(patterns):
                text = paths.wording.printer().pattern(pattern)
                fewer = {kind: [*patterns[:n], *patterns[n + 1 :]]}
                yield Change(kind, None, text, f"allowing {text}", paths.replace(**fewer))


def is_typed(term: Term) -> bool:
    """Whether it is the text of a term, and not a term that is text."""
    return isinstance(term, str) and term.rstrip().endswith((")", "]"))


def _refuse_text(terms: Sequence[Term]) -> None:
    for term in terms:
        if is_typed(term):
            raise InputError(f"write the term itself, and not its text, {term!r:.80}")

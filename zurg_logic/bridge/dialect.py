"""How toys, moves and states are typed, and which of them a question is about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from itertools import combinations
from typing import Any

from ..logic import Bindings, Group, InputError, Term, brief, name_of, variables
from ..planning.theme import Dialect
from .bridge import Bridge
from .moves import Move, State

_NO_UPPER_BOUND = (
    "{0}'s time has no upper bound: give it a range (--set {0}=1..100), "
    "or add escapeo(_, _) and a --limit"
)


class ToyDialect(Dialect):
    move_example = "move, such as 'forward(Rex, _)'"
    state_example = "state, such as 'state(_, [Rex, *_])'"

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._puzzle = bridge.puzzle

    def vocabulary(self, plain: Any) -> Any:
        # Most commands read no query, and start sooner without these.
        from ..language.vocabulary import NO_CONSTANT, given
        from .relations import returnso, togethero
        from .toy_words import with_toys

        puzzle, is_standard = self._puzzle, self._bridge.is_standard
        words = with_toys(plain, puzzle.names, puzzle.roster.position)
        relations = {
            rule.__name__: self._if_toy_moves(rule.__name__, given(rule, puzzle))
            for rule in (returnso, togethero)
        }
        slots = dict(words.slots)
        if is_standard:  # where an edited copy might put a toy, these rules never do
            slots |= dict.fromkeys(["escapeo", "stepo", "costo", "moveo", "ato"], (NO_CONSTANT,))
        if "timeo" in self._bridge.rules.file.names:
            relations["timeo"] = given(self._bridge.rules.file.names["timeo"], puzzle)
        return replace(
            words,
            relations={**relations, **words.relations},
            slots=slots,
            verbatim=not is_standard,
            unbounded={time: _NO_UPPER_BOUND.format(toy) for toy, time, *_ in puzzle.unknown},
        )

    def checked_move(self, pattern: Term, asker: str = "that question") -> Term:
        if not (isinstance(pattern, Move) or self._bridge.has_toy_moves):
            return pattern
        self._bridge.require_toy_moves(asker)
        return self._puzzle.pattern(pattern)

    def checked_start(self, state: Term, text: str) -> Term:
        if self._bridge.is_standard or isinstance(state, State):
            return self._puzzle.replace(start=text).start
        return state

    def check_ban(self, pattern: Term, text: str, is_move: bool) -> None:
        self.refuse_typos(pattern)
        if isinstance(pattern, Move):
            self._bridge.require_toy_moves(brief(text))
        if self._bridge.is_standard and not isinstance(pattern, Move if is_move else State):
            example = self.move_example if is_move else self.state_example
            raise InputError(f"{brief(text)} is not one {example}")

    def refuse_typos(self, term: Term) -> None:
        self._puzzle.refuse_typos(term)

    def candidates(self, pattern: Term, choices: Callable[[], list[Term]]) -> Iterator[Bindings]:
        """Each set of toys, once, whether or not any plan has it."""
        if not isinstance(pattern, Move):
            yield from super().candidates(pattern, choices)
            return
        asked = [x for x in variables(pattern.toys, {}) if name_of(x)]
        free = [toy for toy in self._puzzle.toys if toy not in pattern.toys]
        rest = pattern.args[1].rest
        if rest is None or (name_of(rest) or "_").startswith("_"):
            for toys in combinations(free, len(asked)):
                yield dict(zip(asked, toys, strict=True))
            return
        moves = [] if self._bridge.is_standard else choices()  # edited rules may take more toys
        sizes = [len(move.toys) for move in moves if isinstance(move, Move)]
        room = max([self._puzzle.capacity, *sizes]) - len(pattern.toys)
        for toys in combinations(free, len(asked)):
            others = [toy for toy in free if toy not in toys]
            for size in range(min(room, len(others)) + 1):
                for group in combinations(others, size):
                    yield dict(zip([*asked, rest], [*toys, Group(group)], strict=True))

    def _if_toy_moves(self, name: str, rule: Any) -> Any:
        @wraps(rule)
        def checked(*args: Term) -> Any:
            self._bridge.require_toy_moves(name)
            return rule(*args)

        return checked

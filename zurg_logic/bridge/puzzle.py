"""A puzzle, as data.

>>> ZURG.replace(limit=70).toys["Rex"]
20
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from math import inf
from types import MappingProxyType
from typing import Any, Literal
from unicodedata import category

from ..language.names import Names, normalised
from ..logic import (
    Call,
    Facts,
    Fresh,
    Group,
    InputError,
    Number,
    Printer,
    Setting,
    Term,
    as_group,
    brief,
    exact,
    fresh,
    goal_builder,
    is_var,
    lall,
    lany,
    name_of,
    variables,
)
from ..logic.goals.subsets import Roster, Subset, choose
from ..logic.rules.slips import wrong_arguments
from ..logic.store.propagation import IN_DOMAIN
from .combined_times import COMBINED
from .moves import SIDES, Move, State

MAX_TOYS = 10_000
_REORDERING = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"  # they turn the rest of a line round


@dataclass(frozen=True, init=False, eq=False)
class Puzzle(Setting):
    """Who must cross, and under which rules. It is immutable: see `replace`.

    toys: names and times, or only times for toys called T1, T2, ... A time is a number above
        zero. A logic variable, or a `range`, is an unknown whole number.
    limit: a number, "best" (the least time in which all can cross) or None.
    moves: "classic" (two or more go, one returns) or "free" (any group, either way).
    forbid: patterns that no move may match, such as "forward(Rex, _)".
    start: a state such as "state(right, [Woody, Hamm])". By default all begin on the left.
    avoid: patterns that no state may match, such as "state(_, [Rex, *_])".
    end: a pattern for the last state, such as "state(_, [Buzz])". By default all must cross.
    """

    toys: Mapping[str, Term]
    limit: Number | Literal["best"] | None
    capacity: int
    moves: str
    forbid: tuple[Move, ...]
    start: State | None
    avoid: tuple[State, ...]
    end: State | None

    readable = frozenset({"toys", "limit", "capacity", "moves", "everyone"})
    readable |= {"giveno", "chooseo", "combineo"}

    def __init__(
        self,
        toys: Mapping[str, Term] | Iterable[Term],
        limit: Any = "best",
        capacity: int = 2,
        moves: str = "classic",
        forbid: Iterable[Move | str] = (),
        start: State | str | None = None,
        avoid: Iterable[State | str] = (),
        end: State | str | None = None,
    ) -> None:
        if isinstance(toys, str) or not isinstance(toys, Iterable):
            raise InputError(f"toys must map names to times, or list times, not {brief(toys)}")
        named = toys.items() if isinstance(toys, Mapping) else numbered(toys)
        vars(self).update(
            toys=MappingProxyType(checked_toys(named)),
            limit=checked_limit(limit),
            capacity=exact(capacity),
            moves=Names("kind of moves", ["classic", "free"]).find(str(moves)),
        )
        if type(self.capacity) is not int or self.capacity < 1:
            raise InputError(f"capacity must be a whole number above zero, not {brief(capacity)}")
        vars(self).update(
            forbid=tuple(map(self.pattern, _patterns("forbid", forbid))),
            start=None if start is None else self._start(start),
            avoid=tuple(map(self._state, _patterns("avoid", avoid))),
            end=None if end is None else self._state(end),
        )
        self.refuse_typos((self.forbid, self.avoid, self.end))

    def replace(self, **changes: Any) -> "Puzzle":
        """A copy with some of the constructor's arguments changed."""
        return Puzzle(**{f.name: getattr(self, f.name) for f in fields(self)} | changes)

    def pattern(self, move: Move | str) -> Move:
        """A move or its text, checked against this puzzle's toys."""
        if isinstance(move, str):
            example = "move, such as 'forward(Rex, _)'"
            text, move = move, self._read(move, example)
            if not isinstance(move, Move):
                raise InputError(f"{brief(text)} is not one {example}")
        group = as_group(move.args[1]) if isinstance(move, Move) else None
        if not isinstance(move, Move) or group is None:
            raise InputError(f"{brief(move)} is not a move: use forward(...) or back(...)")
        return Move(move.direction, self._named(group))

    def _state(self, state: State | str) -> State:
        example = "state, such as 'state(right, [Woody, Hamm])'"
        term = self._read(state, example) if isinstance(state, str) else state
        if not isinstance(term, State):
            raise InputError(f"{brief(state)} is not one {example}")
        side, left = term.args
        group = Group((), left) if is_var(left) else as_group(left)
        if group is None:
            raise InputError(f"the toys on the left go in a list: write a {example}")
        if len(set(group.members)) < group.size:
            raise InputError(f"{brief(state)} names a toy twice")
        return State(side if is_var(side) else SIDES.find(str(side)), self._named(group))

    def _start(self, state: State | str) -> State:
        start = self._state(state)
        self.refuse_typos(start)
        if variables(start, {}):
            raise InputError(f"the start must be one known state, and {brief(state)} is a pattern")
        return State(start.side, Subset(self.roster, self.roster.mask(start.args[1]) or 0))

    def _read(self, text: str, example: str) -> Term:
        # Most commands read no text, and start sooner without these.
        from ..language.reader import Reader
        from ..language.vocabulary import Vocabulary
        from .toy_words import with_toys

        words = with_toys(Vocabulary(), self.names, self.roster.position)
        return Reader(words, text).term(example)

    def _named(self, group: Group) -> Group:
        if any(toy is group.rest for toy in group.members):
            raise InputError("one variable cannot stand for both a toy and the rest of the group")
        toys = (toy if is_var(toy) else self.names.find(str(toy)) for toy in group.members)
        return Group(toys, group.rest)

    def refuse_typos(self, term: Term) -> None:
        """A misspelt toy in lower case reads as a variable, which would stand for any toy."""
        for name in (name_of(x) or "_" for x in variables(term, {})):
            toy = self.names.nearest(name, 0.8) if len(name) > 2 else None
            if toy:
                raise InputError(
                    f"unknown toy {brief(name)}: did you mean {toy}? For any toy, use _"
                )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[Any, ...]]:
        return Puzzle, (dict(self.toys), *(getattr(self, f.name) for f in fields(self)[1:]))

    @cached_property
    def _identity(self) -> Hashable:
        terms = tuple(map(Printer().pattern, (*self.forbid, self.start, *self.avoid, self.end)))
        return tuple(self.toys.items()), self.limit, self.capacity, self.moves, terms

    @cached_property
    def names(self) -> Names:
        return Names("toy", self.toys)

    # What follows is the same data in the forms that the rules and the search read.

    @cached_property
    def unknown(self) -> list[tuple[str, Term, int, float]]:
        """(toy, its variable, least, most) for each unknown time."""
        return [
            (toy, Fresh(), time[0], time[-1]) if isinstance(time, range) else (toy, time, 1, inf)
            for toy, time in self.toys.items()
            if exact(time) is None
        ]

    @property
    def logic_variables(self) -> list[Term]:
        return [time for _, time, *_ in self.unknown]

    @cached_property
    def least_times(self) -> dict[str, Number]:
        return {**self.toys, **{toy: least for toy, _, least, _ in self.unknown}}

    @goal_builder
    def giveno(self, toy: Term, minutes: Term) -> Call:
        """The puzzle gives the toy that time. An unknown one is a whole number in its range."""
        if not self.unknown:
            return self._known(toy, minutes)
        least, most = fresh(2)
        unknown = (
            self._unknown(toy, minutes, least, most),
            IN_DOMAIN.of(minutes, least, most, True, ()),
        )
        return lany(self._known(toy, minutes), lall(*unknown))

    @goal_builder
    def chooseo(self, n: Term, some: Term, others: Term, both: Term) -> Call:
        """The group `both` is made up of `some`, which is n toys, and `others`."""
        return Call(choose, (self, n, some, others, both), "chooseo")

    @goal_builder
    def combineo(self, by: Any, timeo: Any, toys: Term, minutes: Term) -> Call:
        """Each toy has a time by `timeo`. Two at a time, `by(a, b, both)` makes them `minutes`."""
        if slip := wrong_arguments(by, 3):
            raise slip
        return Call(COMBINED, (self, by, timeo, toys, minutes), "combineo", is_relation=True)

    @cached_property
    def _known(self) -> Facts:
        return Facts("giveno", [row for row in self.toys.items() if exact(row[1])])

    @cached_property
    def _unknown(self) -> Facts:
        return Facts("unknowno", self.unknown)

    @cached_property
    def roster(self) -> Roster:
        """The toys, fastest first."""
        return Roster(sorted(self.toys, key=self.least_times.__getitem__), list(self.toys))

    @cached_property
    def everyone(self) -> Subset:
        return Subset(self.roster, self.roster.everyone)


def _patterns(name: str, given: Any) -> Iterable[Any]:
    if not isinstance(given, Iterable | Move | State):
        raise InputError(f"{name} must be a list of patterns, not {brief(given)}")
    return [given] if isinstance(given, str | Move | State) else given


def numbered(times: Iterable[Term]) -> Iterator[tuple[str, Term]]:
    return ((f"T{n}", time) for n, time in enumerate(times, 1))


def checked_toys(named: Iterable[tuple[str, Term]]) -> dict[str, Term]:
    toys: dict[str, tuple[str, Term]] = {}
    for name, time in named:
        if len(toys) == MAX_TOYS:
            raise InputError(f"there are more toys than the limit of {MAX_TOYS:,}")
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"a toy needs a name, not {brief(name)}")
        if any(category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _REORDERING for c in name):
            raise InputError(f"the name {name[:60]!r} holds a control character")
        if normalised(name) in toys:
            raise InputError(f"duplicate toy name {brief(name.strip())}")
        toys[normalised(name)] = name.strip(), _checked_time(name, time)
    if not toys:
        raise InputError("there are no toys: a puzzle needs at least one")
    return dict(toys.values())


def _checked_time(toy: str, time: Term) -> Term:
    if isinstance(time, range):
        if time and time.start > 0 and time.step == 1:
            return time
        raise InputError(
            f"the range of {toy}'s time must start above zero and rise, as 10..40 does"
        )
    if is_var(time):
        return time
    number = exact(time)
    if number is None:
        raise InputError(f"the time of {toy} is not a number: {brief(time)}")
    if number <= 0:
        raise InputError(f"the time of {toy} must be above zero, not {time}")
    return number


def checked_limit(limit: Any) -> Number | str | None:
    word = normalised(limit) if isinstance(limit, str) else None
    if limit is None or word in ("none", "best"):
        return "best" if word == "best" else None
    number = exact(limit)
    if number is None or number < 0:
        raise InputError(
            f"the limit must be a number from zero up, best or none, not {brief(limit)}"
        )
    return number


ZURG = Puzzle({"Buzz": 5, "Woody": 10, "Rex": 20, "Hamm": 25}, limit=60)

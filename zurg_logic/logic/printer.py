"""Writing terms and goals as a query would have them."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from keyword import iskeyword
from math import inf

from cons.core import ConsPair

from .core.goals import Action, Call, all_of, any_of
from .core.numbers import Bound, Number, exact
from .core.objects import in_order
from .core.terms import Atom, Compound, Seq, Tail, Term, is_var, parts, unroll, variables
from .search.budget import tick
from .store.disequality import Pattern
from .store.propagation import IN_DOMAIN
from .terms.groups import Bare
from .terms.labels import Label, arguments, temporaries
from .terms.settings import Setting
from .terms.signatures import Keywords

Show = Callable[[Term], str]

_JOINERS: dict[Action, str] = {all_of: "and", any_of: "or"}
_GAP = "\0"
_MANY_OMISSIONS, _TIGHT_ROOM = 1_000, 8
_LONG = 100_000  # pieces of text


class Unwritten(Call):
    """A goal that the engine has added among the arguments of another. It is not shown."""

    __slots__ = ()


class Printer:
    """Variables keep their names. Those with none are numbered as they are met.

    `bare` gives the strings that need no quotes, such as toys, their order in a group.
    With a `room`, only that many of a term's brackets are opened, and each shows only that many
    items. The rest is written as `…`, so that a huge term is quick to write.
    """

    def __init__(
        self, bare: Mapping[str, int] = {}, names: Mapping[Term, str] = {}, room: int | None = None
    ) -> None:
        self._position = bare
        self._room = room
        self._omissions = 0
        self._names: ChainMap[Term, str] = ChainMap({}, names)  # type: ignore[arg-type]  # a trace may name more later
        self._unnamed = 0

    def __call__(self, term: Term) -> str:
        """Each term is written with a gap for each of its parts, so depth takes no stack."""
        pieces: list[str] = []
        todo: list[tuple[bool, Term]] = [(False, term)]
        opened = 0
        while todo:
            is_text, term = todo.pop()
            if is_text or not _has_parts(term):
                pieces.append(term if is_text else self._atom(term))
                continue
            if self._room is not None and opened >= self._room:
                pieces.append(self._omission())
                continue
            opened += 1
            if len(pieces) > _LONG:
                tick(0)  # shared parts can make a small term very long
            texts, inside = self._with_gaps(term)
            todo.append((True, texts.pop()))
            for text, part in zip(reversed(texts), reversed(inside), strict=True):
                todo += (False, part), (True, text)
        return "".join(pieces)

    def pattern(self, term: Term) -> str:
        """As it is typed, with `_` for each variable that has no name."""
        blanks = {x: "_" for x in variables(term, {}) if name_of(x) is None}
        return Printer(self._position, blanks)(term)

    def call(self, name: str, args: Iterable[Term]) -> str:
        return _call(name, args, self)

    def number(self, term: Term) -> None:
        """Give the term's variables their numbers, as writing it would."""
        for variable in variables(term, {}):
            self._variable(variable)

    def conditions(self, goals: list[Call]) -> tuple[str, ...]:
        """Goals that wait. A domain is written as the bounds that the others do not state."""
        texts = [self(goal) for goal in goals if goal.action is not IN_DOMAIN]
        domains = [goal.args for goal in goals if goal.action is IN_DOMAIN]
        for x, low, high, *_ in domains:
            for end, args in (low, (low, x)), (high, (x, high)):
                if abs(end) < inf and self.call("lto", args) not in texts:
                    texts.append(self.call("leo", args))
        if not texts:
            texts = [self.call("numbero", [x]) for x, *_ in domains]
        return tuple(dict.fromkeys(texts))

    def in_order(self, members: Iterable[Term]) -> list[Term]:
        """In the puzzle's order, with anything else after."""
        position, last = self._position, len(self._position)
        return sorted(members, key=lambda t: position.get(t, last) if type(t) is str else last)

    def _with_gaps(self, term: Term) -> tuple[list[str], list[Term]]:
        """The texts that stand around the term's parts, and those parts."""
        inside: list[Term] = []

        def gap(part: Term) -> str:
            inside.append(part)
            return _GAP

        return self._outermost(term, gap).split(_GAP), inside

    def _items(self, items: Sequence[Term], show: Show) -> list[str]:
        if self._room is None or len(items) <= self._room:
            return list(map(show, items))
        half = self._room // 2
        return [*map(show, items[:half]), self._omission(), *map(show, items[-half:])]

    def _omission(self) -> str:
        """Thousands of huge terms are slow even when abridged, so the later ones get less room."""
        self._omissions += 1
        if self._omissions == _MANY_OMISSIONS:
            self._room = _TIGHT_ROOM
        return "…"

    def _outermost(self, term: Term, show: Show) -> str:
        if isinstance(term, Call):
            self._names.update(temporaries(term.args))
            return spell_goal(term, show)
        if isinstance(term, Bare):
            return Bare(*self.in_order(term.args[:-1]), term.args[-1]).spelled(show)
        if isinstance(term, Compound):
            return term.spelled(show)
        if type(term) is tuple:
            inside = ", ".join(self._items(term, show))
            return f"({inside},)" if len(term) == 1 else f"({inside})"
        if isinstance(term, list | Seq) or type(term) in (ConsPair, Tail):
            items, tail = unroll(term, {})
            shown = self._items(items, show)
            if not isinstance(tail, list | tuple):
                shown.append(f"*{show(tail)}")
            return f"[{', '.join(shown)}]"
        return f"{type(term).__name__}({', '.join(map(show, parts(term, {})))})"

    def _atom(self, term: Term) -> str:
        if is_var(term):
            return self._variable(term)
        if type(term) is str:
            is_bare = term in self._position and term.isidentifier() and not iskeyword(term)
            return term if is_bare else repr(term)
        if type(term) is Pattern:
            return self.pattern(term.term)
        if isinstance(term, Enum):
            return f"{type(term).__name__}.{term.name}"
        if isinstance(term, set | frozenset) and term:
            return f"{{{', '.join(map(self, in_order(term)))}}}"
        if isinstance(term, Fraction):
            return written(term)
        if isinstance(term, range) and term.step == 1:
            return f"{term.start}..{term.stop - 1}"
        return getattr(term, "__name__", repr(term)) if callable(term) else repr(term)

    def _variable(self, variable: Term) -> str:
        if variable not in self._names:
            name = name_of(variable)
            if name is None:
                self._unnamed += 1
                name = f"_{self._unnamed}"
            self._names[variable] = name
        return self._names[variable]


def name_of(variable: Term) -> str | None:
    name = str(variable.token)
    return name if name.lstrip("_").isidentifier() else None


def written(number: Bound) -> str:
    """The number in decimals with no rounding, or as a fraction such as 1/3."""
    places = decimal_places(number) if isinstance(number, Fraction) else None
    if not places:
        return str(number)
    top, bottom = number.as_integer_ratio()
    whole, part = divmod(abs(top) * 10**places // bottom, 10**places)
    return f"{'-' if top < 0 else ''}{whole}.{part:0{places}}"


def decimal_places(number: Number) -> int | None:
    """How many digits follow the point. None if they never end."""
    places = range(number.denominator.bit_length())
    return next((n for n in places if 10**n % number.denominator == 0), None)


def plural(noun: str, number: object) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{Decimal(number):,} {plural(noun, number)}"


def listed(words: Iterable[str], most: int = 8) -> str:
    """Buzz, Woody and Rex."""
    *first, last = words
    if len(first) >= most:
        first, last = first[: most - 1], f"{len(first) - most + 2:,} more"
    return f"{', '.join(first)} and {last}" if first else last


def brief(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    text = str(value)
    return f"'{text[:60]}...'" if len(text) > 60 else f"'{text}'"


def spell_goal(goal: Call, show: Show) -> str:
    if text := _in_notation(goal, show):
        return text
    if goal.action is any_of:
        clauses = (g.args if getattr(g, "action", None) is all_of else [g] for g in goal.args)
        return f"conde({', '.join(show(list(clause)) for clause in clauses)})"
    if goal.action is IN_DOMAIN:
        return _spell_domain(show, *goal.args)
    name = goal.name or (getattr(goal.args[0], "__name__", "") if goal.args else "") or "goal"
    if not (goal.name or goal.is_relation):
        return f"{name.removesuffix('_goal')}(...)"
    return _call(name, goal.written_args, show)


def _in_notation(goal: Call, show: Show) -> str | None:
    """For a formula, and for the `not`, `and` or `or` of goals that were read with one."""
    if pieces := Label.of(goal).pieces:
        values = arguments(goal)
        return "".join(piece if isinstance(piece, str) else show(values[piece]) for piece in pieces)
    word = "not" if getattr(goal.action, "is_negation", False) else _JOINERS.get(goal.action)
    inner = [each for each in goal.args if isinstance(each, Call) and type(each) is not Unwritten]
    if not (word and any(isinstance(each.name, Label) for each in [goal, *inner])):
        return None
    texts = [show(each) for each in inner if not Label.of(each).is_value]
    text = (" or " if word == "or" else " and ").join(texts)
    if len(texts) != 1:
        text = f"({text})"
    return f"not {text}" if word == "not" else text


def _spell_domain(show: Show, x: Term, low: Bound, high: Bound, _: bool, excluded: Term) -> str:
    """As the goal that is nearest to it or, for a number, the goal that this fails."""
    number = exact(x)
    if number is not None and low <= number <= high:
        return _call("diffo", (x, x), show) if number in excluded else _call("whole", [x], show)
    if low > -inf and high < inf:
        return _call("betweeno", (low, high, x), show)
    if low > -inf:
        return _call("leo", (low, x), show)
    return _call("leo", (x, high), show) if high < inf else _call("numbero", [x], show)


def _call(name: str, args: Iterable[Term], show: Show) -> str:
    shown: list[str] = []
    for arg in args:
        if type(arg) is Keywords:
            shown += (f"{keyword}={show(value)}" for keyword, value in arg.items())
        elif not isinstance(arg, Setting | Unwritten):
            shown.append(show(arg))
    return f"{name}({', '.join(shown)})"


def _has_parts(term: Term) -> bool:
    if isinstance(term, Compound | list | tuple) or type(term) in (ConsPair, Tail):
        return True
    return is_dataclass(term) and not isinstance(term, type | Atom)

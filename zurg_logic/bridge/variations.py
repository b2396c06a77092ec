"""What can be changed about the bridge: the toys, their times, its capacity and the moves."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from ..logic import InputError, Printer, Term, exact, written
from ..planning.paths import Paths
from ..planning.rules import Restrictions
from ..planning.theme import Change, Variations
from .bridge import Bridge
from .moves import Move, State
from .puzzle import ZURG, Puzzle
from .puzzle_files import build_puzzle
from .slowest_times import nearest_slower, slowest, with_time
from .standard_rules import SHIPPED

_MOST_TOYS = 30  # that advice writes out


class ToyVariations(Variations):
    """`others` are the restrictions that the puzzle does not hold."""

    def __init__(
        self, bridge: Bridge, others: Restrictions, rebuild: Callable[[Puzzle, Restrictions], Paths]
    ) -> None:
        self._bridge = bridge
        self._puzzle = bridge.puzzle
        self._others = others
        self._rebuild = rebuild

    def changed(self, paths: Paths, changes: dict[str, Any]) -> Paths:
        others: dict[str, Any] = {}
        for name, kind in ("forbid", Move), ("avoid", State):
            patterns = changes.get(name)
            if isinstance(patterns, list):
                changes[name] = [each for each in patterns if self._is_for_puzzle(each, kind)]
                others[name] = tuple(p for p in patterns if not self._is_for_puzzle(p, kind))
            elif name in changes:
                others[name] = ()
        for name in changes.keys() & {"start", "end"}:
            others[name] = None
            if not self._is_for_puzzle(changes[name], State):
                changes[name], others[name] = None, changes[name]
        puzzle = self._puzzle.replace(**changes) if changes else self._puzzle
        return self._rebuild(puzzle, self._others._replace(**others))

    def with_options(self, paths: Paths, limit: Any, of_toys: dict[str, Any]) -> Paths:
        return self._rebuild(build_puzzle(self._puzzle, limit=limit, **of_toys), self._others)

    def ranges(self) -> dict[str, range]:
        return {toy: time for toy, time in self._puzzle.toys.items() if isinstance(time, range)}

    def require_known(self, asker: str) -> None:
        if self._puzzle.unknown:
            toy = self._puzzle.unknown[0][0]
            raise InputError(
                f"{asker} needs known times, and {toy}'s is unknown. Give it one (--set {toy}=25), "
                f"or ask for it: {self._query_for(toy)}"
            )

    def repairs(self, paths: Paths, has_any_plan: bool) -> Iterator[Change]:
        puzzle, is_standard = self._puzzle, self._bridge.is_standard
        # By the standard rules, times matter only to the limit, and to a filter.
        where_sees_times = paths.where is not None and not paths.where.sees_only_moves
        sees_times = where_sees_times or not is_standard
        if where_sees_times or (paths.limit is not None and (has_any_plan or sees_times)):
            for toy in puzzle.toys:
                yield from self._other_time(paths, toy, may_be_slower=sees_times)
        yield from self._wider_bridge(paths)
        yield from super().repairs(paths, has_any_plan)
        # By the standard rules, free moves give no quicker plan unless something is ruled out.
        is_narrowed = any(paths.restrictions) or paths.where is not None
        if puzzle.moves == "classic" and (is_narrowed or not is_standard):
            yield Change("moves", None, "free", "free moves", paths.replace(moves="free"))

    def _other_time(self, paths: Paths, toy: str, may_be_slower: bool) -> Iterator[Change]:
        """The nearest that gives a plan."""
        now = self._puzzle.toys[toy]
        time = exact(slowest(paths, toy, below=now))
        if may_be_slower:
            time = nearest_slower(paths, toy, below=2 * now - time if time else inf) or time
        if time:
            change = f"{'faster' if time < now else 'slower'} by {written(abs(now - time))}"
            text = f"{toy} at {written(time)}, {change}"
            yield Change("time", toy, time, text, with_time(paths, toy, time))

    def _wider_bridge(self, paths: Paths) -> Iterator[Change]:
        """The narrowest that gives a plan."""

        def has_plan(capacity: int) -> bool:
            return next(paths.replace(capacity=capacity).plans(), None) is not None

        wider = range(self._puzzle.capacity + 1, len(self._puzzle.toys) + 1)
        if wider and (not self._bridge.is_standard or has_plan(wider[-1])):
            capacity = next(filter(has_plan, wider), None)
            if capacity:
                text = f"a bridge that holds {capacity}"
                yield Change("capacity", None, capacity, text, paths.replace(capacity=capacity))

    def _is_for_puzzle(self, term: Term, kind: type) -> bool:
        is_text = type(term) is str and "(" in term
        return type(term) is kind or is_text or self._bridge.is_standard

    def _query_for(self, toy: str) -> str:
        """The command that asks for its time. Double quotes are read by Windows shells too."""
        puzzle, file = self._puzzle, self._bridge.rules.file
        spell = Printer(puzzle.roster.position, dict.fromkeys(puzzle.logic_variables, "?"))
        goals = f'"escapeo(_, _), timeo({spell(toy)}, t)"'
        if len(puzzle.toys) > _MOST_TOYS:
            return f"zurg query {goals}, with the same options and a --limit"
        quoted = [] if file.path == str(SHIPPED) else [("rules", file.path)]
        times = {name: f"{name}={spell(time)}" for name, time in puzzle.toys.items()}
        if list(puzzle.toys) == list(ZURG.toys):
            changed = [name for name, time in ZURG.toys.items() if puzzle.toys[name] != time]
            quoted += [("set", times[name]) for name in changed]
        else:
            quoted.append(("toys", ",".join(times.values())))
        quoted += [("forbid", spell.pattern(move)) for move in puzzle.forbid]
        quoted += [("avoid", spell.pattern(state)) for state in puzzle.avoid]
        if puzzle.start:
            quoted.append(("from", spell(puzzle.start)))
        if puzzle.end:
            quoted.append(("to", spell.pattern(puzzle.end)))
        options = [f'--{name} "{value}"' for name, value in quoted]
        if puzzle.capacity != ZURG.capacity:
            options.append(f"--capacity {puzzle.capacity}")
        if puzzle.moves != ZURG.moves:
            options.append(f"--moves {puzzle.moves}")
        options.append(f"--limit {written(exact(puzzle.limit) or 60)}")
        return f"zurg query {' '.join(options)} {goals}"

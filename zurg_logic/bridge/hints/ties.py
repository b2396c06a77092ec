"""Toys with equal times mirror one another, so the table holds one case of each kind."""

from collections.abc import Callable, Iterable, Iterator

from ...logic import Group, Number, Term, exact, fold
from ...logic.goals.subsets import Roster, Subset
from ...planning.hints import Moves
from ..moves import FORWARD, Move, State
from ..puzzle import Puzzle


def ties(puzzle: Puzzle, apart: Iterable[str] = ()) -> list[list[str]]:
    """The sets of toys that nothing tells apart: not time, side, a pattern or being in `apart`."""
    named = {
        *apart,
        *(toy for term in puzzle.forbid + puzzle.avoid for toy in term.args[1].members),
    }
    on_left = set(puzzle.start.left if puzzle.start else ())
    by_time: dict[tuple[Number, bool], list[str]] = {}
    for toy, time in puzzle.toys.items():
        if toy not in named and exact(time):
            by_time.setdefault((time, toy in on_left), []).append(toy)
    return [toys for toys in by_time.values() if len(toys) > 1]


def names_in(term: Term) -> list[str]:
    inside: list[Term] = []
    fold([term], {}, lambda _, parts: inside.extend(parts))
    members = [name for part in inside if type(part) is Subset for name in part.members]
    return [part for part in inside if type(part) is str] + members


class Ties:
    def __init__(self, roster: Roster, ties: list[list[str]]) -> None:
        self._roster = roster
        self._tie_of = {toy: tie for tie in ties for toy in tie}

    def representative(self, pattern: Move) -> tuple[Move, Callable[[Moves], Moves]]:
        """The pattern with the first toys of each tie in place of those that it names."""
        swap: dict[str, str] = {}
        for toy in pattern.toys:
            if toy in self._tie_of and toy not in swap:
                tie = self._tie_of[toy]
                named_first = sorted(tie, key=lambda other: other not in pattern.toys)
                swap.update(zip(named_first, tie, strict=True))
        back = {stand_in: toy for toy, stand_in in swap.items()}
        return _swapped(pattern, swap), lambda moves: tuple(_swapped(m, back) for m in moves)

    def ways(self, state: State, move: Move) -> int:
        """How many moves this one stands for."""
        return self._roster.ways(self._pool(self._mask(state), move), self._mask(move))

    def mirrors(self, state: State, moves: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
        """All the plans that this one stands for."""
        chosen: list[Move] = []
        untried: list[tuple[int, Iterator[int]]] = []  # for each move: who is left, who could walk
        left = self._mask(state)
        while True:
            if len(chosen) == len(moves):
                yield tuple(chosen)
            else:
                move = moves[len(chosen)]
                untried.append((left, self._roster.swaps(self._pool(left, move), self._mask(move))))
            walkers = None
            while walkers is None:
                if not untried:
                    return
                walkers = next(untried[-1][1], None)
                if walkers is None:
                    untried.pop()
            n = len(untried) - 1
            left = untried[n][0] ^ walkers
            chosen[n:] = [Move(moves[n].direction, self._roster.group(walkers))]

    def _mask(self, term: State | Move) -> int:
        return self._roster.mask(term.args[1]) or 0

    def _pool(self, left: int, move: Move) -> int:
        return left if move.direction == FORWARD else self._roster.everyone ^ left


def _swapped(move: Move, swap: dict[str, str]) -> Move:
    if not swap:
        return move
    return Move(move.direction, Group((swap.get(toy, toy) for toy in move.toys), move.args[1].rest))

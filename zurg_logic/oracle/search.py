"""A lazy search over any state that knows its own moves."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from heapq import merge
from itertools import chain, count
from typing import Generic, Literal, Protocol, Self, TypeVar

M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
Strategy = Literal["depth-first", "breadth-first"]


class SearchState(Protocol[M_co]):
    def is_terminal(self) -> bool: ...

    def successors(self) -> Iterable[tuple[M_co, Self]]: ...


@dataclass(frozen=True)
class SearchProblem(Generic[M]):
    """A candidate is the moves from `start` to a terminal state. A solution is one that `accepts`.

    Where states repeat, `viable` must turn down every long enough run of moves.
    """

    start: SearchState[M]
    accepts: Callable[[tuple[M, ...]], bool] | None = None
    viable: Callable[[tuple[M, ...]], bool] | None = None

    def candidates(self, strategy: Strategy = "depth-first") -> Iterator[tuple[M, ...]]:
        """One at a time. Only the current path is held, whatever the strategy."""
        return self._search(strategy, ((), self.start))

    def solutions(
        self, strategy: Strategy = "depth-first", workers: int = 1
    ) -> Iterator[tuple[M, ...]]:
        """With several workers, processes share the first moves. The order stays the same."""
        if workers == 1 or self.start.is_terminal():
            return filter(self.accepts or _anything, self.candidates(strategy))
        from concurrent.futures import ProcessPoolExecutor

        with ProcessPoolExecutor(workers) as pool:
            parts = list(pool.map(partial(self._solve, strategy), self._children((), self.start)))
        return chain(*parts) if strategy == "depth-first" else iter(merge(*parts, key=len))

    def first(self, strategy: Strategy = "depth-first") -> tuple[M, ...] | None:
        return next(self.solutions(strategy), None)

    def _solve(self, strategy: Strategy, root: "Node[M]") -> list[tuple[M, ...]]:
        return list(filter(self.accepts or _anything, self._search(strategy, root)))

    def _search(self, strategy: Strategy, root: "Node[M]") -> Iterator[tuple[M, ...]]:
        if strategy == "depth-first":
            yield from (moves for moves, state in self._walk(root, None) if state.is_terminal())
        elif strategy == "breadth-first":
            # Walking to each level anew gives breadth-first order without holding a level.
            for depth in count(len(root[0])):
                deeper = False
                for moves, state in self._walk(root, depth):
                    if len(moves) == depth:
                        deeper = True
                        if state.is_terminal():
                            yield moves
                if not deeper:
                    return
        else:
            raise ValueError(f"the strategy is depth-first or breadth-first, not {strategy!r}")

    def _walk(self, root: "Node[M]", depth: int | None) -> Iterator["Node[M]"]:
        stack = [iter([root])]
        while stack:
            if (node := next(stack[-1], None)) is None:
                stack.pop()
                continue
            yield node
            if len(node[0]) != depth and not node[1].is_terminal():
                stack.append(self._children(*node))

    def _children(self, moves: tuple[M, ...], state: SearchState[M]) -> Iterator["Node[M]"]:
        for move, after in state.successors():
            if (self.viable or _anything)(longer := (*moves, move)):
                yield longer, after


Node = tuple[tuple[M, ...], SearchState[M]]


def _anything(moves: object) -> bool:
    return True

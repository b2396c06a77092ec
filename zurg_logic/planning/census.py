"""Counting the paths in the table of steps without listing them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from math import inf
from typing import Any

from ..logic import Bound, InputError, Number, Stream, Term, check_table, next_of
from .endless import EndlessPaths
from .shortest_path import path_along, quickest, unlinked
from .step_table import Edge, Path, Place, StepTable
from .tally import Bundle, Count, Tally

_OPEN_WEIGHT = 7  # a node that is still being built takes the memory of so many more
_BITS_PER_ENTRY = 1_024  # of a large count


@dataclass(eq=False, slots=True)
class Node:
    """The paths to a goal from one place with some time left."""

    place: Place
    count: int = 0
    longest: Number = 0
    unlimited: bool = True  # the limit cut nothing off, so more time would change nothing
    branches: list[tuple[Edge, int, "Node"]] = field(default_factory=list)  # with their `ways`


class _Cycle(Exception):
    """A path can go round it as often as it likes."""


def no_end(asked: str) -> InputError:
    return InputError(f"there is no end to the plans, so {asked} needs a limit")


class Census:
    """All the paths within a limit, folded into one acyclic graph of nodes.

    If no such graph can hold them, `count` is `inf`, and `EndlessPaths` answers the rest.
    """

    def __init__(self, table: StepTable, limit: Bound, start: Place | None = None) -> None:
        self._start = start or table.start
        self._table = table
        self._nodes: dict[tuple[Place, Bound], Node | None] = {}  # None while being built
        self._unlimited: dict[Place, Node] = {}
        self._hopeless: dict[Place, Bound] = {}  # the most time known to be too little
        self._live: list[Node] = []  # those with a path, each after all that it leads to
        self._tallies: dict[frozenset[int], Tally] = {}
        self._on_path: Counter[Place] = Counter()
        self._size = self._depth = 0
        if not table.hints:  # what that search learns keeps this one off the long ways round
            quickest(table, self._start, limit)
        self.count: Count = inf
        with suppress(_Cycle):
            self._root: Node = next_of(self._build(self._start, limit))
            self.count = self._root.count

    @cached_property
    def _endless(self) -> EndlessPaths:
        return EndlessPaths(self._table, self._start)

    @cached_property
    def _moves(self) -> dict[int, Term]:
        """By id, as the table has one object for each move."""
        if self.count == inf:
            return {id(move): move for move in self._endless.moves()}
        edges = (edge for node in reversed(self._live) for edge, _, _ in node.branches)
        return {id(edge.move): edge.move for edge in edges}

    def _build(self, place: Place, left: Bound) -> Stream:
        """It returns the node, and yields its recursive calls, so that they take no stack."""
        table, node = self._table, Node(place)
        self._nodes[place, left] = None
        node.count = int(table.is_goal(place))
        done = node.count or table.bound(place) > left
        edges = [] if done else table.edges(place, within=left)
        node.unlimited = place.omitted == inf
        self._on_path[place] += 1
        self._depth += 1
        for edge in edges:
            _, cost, to = edge
            then = left - cost
            if self._on_path.get(to):
                quickest(table, to, then)  # or it would go round the cycle to use up a gap
            if table.bound(to) == inf:
                continue
            if table.bound(to) > then or self._hopeless.get(to, -1) >= then:
                node.unlimited = False
                continue
            child = self._known(to, then) or (yield self._build(to, then))
            node.unlimited &= child.unlimited
            if child.count:
                ways = table.symmetry.ways(place.state, edge.move) if table.symmetry else 1
                node.count += ways * child.count
                node.longest = max(node.longest, cost + child.longest)
                node.branches.append((edge, ways, child))
        self._on_path[place] -= 1
        self._depth -= 1
        self._size += 1 + len(node.branches) + node.count.bit_length() // _BITS_PER_ENTRY
        check_table(table.size + self._size / 2)
        self._nodes[place, left] = node
        if node.unlimited:
            self._unlimited[place] = node
        if node.count:
            self._live.append(node)
        elif not node.unlimited:
            self._hopeless[place] = left
        return node

    def _known(self, place: Place, left: Bound) -> Node | None:
        check_table(self._table.size + len(self._nodes) + _OPEN_WEIGHT * self._depth)
        node = self._unlimited.get(place)
        if node and node.longest <= left:
            return node
        node = self._nodes.get((place, left))
        if node is None and left == inf and (place, left) in self._nodes:
            raise _Cycle
        return node

    def most_moves(self) -> int:
        if self.count == inf:
            raise no_end("a move at any place of an unknown plan")
        moves: dict[Node, int] = {}
        for node in self._live:
            moves[node] = max((1 + moves[to] for _, _, to in node.branches), default=0)
        return moves[self._root]

    def moves(self) -> list[Term]:
        """Those that some path makes."""
        return list(self._moves.values())

    def tally(self, matches: Callable[[Term], bool]) -> Tally:
        """How many paths have a matching move."""
        marked = frozenset(key for key, move in self._moves.items() if matches(move))
        if marked not in self._tallies:
            bundles = self.bundles(lambda move, marks: marks | (id(move) in marked))
            self._tallies[marked] = _tally(bundles, marked)
        return self._tallies[marked]

    def bundles(self, mark: Callable[[Term, int], int], by_total: bool = False) -> list[Bundle]:
        """The paths, sorted by their marks and by total.

        `mark(move, marks)` gives the marks of a move and those after it, from those of the latter.
        """
        marking = {key: cache(partial(mark, move)) for key, move in self._moves.items()}
        if self.count == inf:
            if by_total:
                raise no_end("a question about their total")
            return self._endless.bundles(marking)
        # For each node and bundle: how many paths, and the first as a linked list of edges.
        onward: dict[Node, dict[tuple[int, Number], list[Any]]] = {}
        size = 0
        for node in self._live:
            bundles = onward[node] = {} if node.branches else {(0, 0): [1, None]}
            for edge, ways, child in node.branches:
                marked, cost = marking[id(edge.move)], edge.cost if by_total else 0
                for (marks, total), (count, rest) in onward[child].items():
                    key = marked(marks), total + cost
                    if key in bundles:
                        bundles[key][0] += ways * count
                    else:
                        bundles[key] = [ways * count, (edge, rest)]
            size += len(bundles)
            check_table(size / 4)  # each is smaller than a step
        found = onward.get(self._root, {}).values()
        return [Bundle(count, path_along(unlinked(edges))) for count, edges in found]


class Listing:
    """What a census tells, of paths that have to be listed. It keeps one for each set of moves."""

    def __init__(self, table: StepTable, paths: Iterable[Path]) -> None:
        self._moves: dict[Hashable, Term] = {}
        self._bundles: dict[frozenset[int], Bundle] = {}
        for path in paths:
            moves = tuple(self._moves.setdefault(table.key(move), move) for move in path.moves)
            key = frozenset(map(id, moves))
            count, sample = self._bundles.get(key, (0, None))
            self._bundles[key] = Bundle(count + 1, sample or Path(moves, path.total))
            check_table(len(self._bundles) * 4)
        self.count = sum(bundle.plans for bundle in self._bundles.values())

    def moves(self) -> list[Term]:
        return list(self._moves.values())

    def tally(self, matches: Callable[[Term], bool]) -> Tally:
        marked = {id(move) for move in self._moves.values() if matches(move)}
        return _tally(self._bundles.values(), marked)


def _tally(bundles: Iterable[Bundle], marked: Set[int]) -> Tally:
    tally = Tally()
    for bundle in bundles:
        tally = tally.adding(bundle, not marked.isdisjoint(map(id, bundle.sample.moves)))
    return tally

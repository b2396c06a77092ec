"""Which branch of a search runs next, and for how long.

When a turn ends, the choice points that it left untried become branches of their own, in a tree
of forks. Each fork shares the work evenly between its two sides, much as miniKanren's interleaving
does. So an answer at a finite depth is reached, whatever the other branches do.
"""

from collections.abc import Iterator
from math import inf
from typing import Any

from ..core.errors import Outgrown, Restart
from ..core.goals import Action, Stream, Todo, draw
from ..core.search import PAUSE, Branch, next_of, search
from ..core.world import World
from .budget import MAX_TABLE, table_cap, tick

TURN = 24  # ticks. Longer turns cost less, and shorter ones find a shallow answer sooner
_ANSWER_WORK = 32  # an answer uses up so much of a turn, or quick answers would crowd out others
_ORDER_KEEPING_WORK = 250  # for so long, a stream's next item is not started beside its last one
_MOST_DROPPED = 50  # branches that outgrow a limit, before the whole search gives up

# Changing branches has a cost, so a turn is made one tick longer for each so many...
_REDONE_CHANGES_PER_TICK = 16  # changes to the world that were redone to get there
_FORKS_PER_TICK = 16  # forks above it
_BRANCHES_PER_TICK = 256  # branches in all, which also makes a wide search widen slowly
_TICKS_PER_EXTRA_TICK = 64  # ticks so far, up to a limit, if all answers are wanted anyway
_LONGEST_TURN = 256  # ticks
_HEAD_START = 2  # ticks


class Fork:
    """`last` is the side that had the latest turn. It has done `lead` more work than the other."""

    __slots__ = ("other", "last", "lead")

    def __init__(self, other: "Fork | Branch", last: "Fork | Branch", lead: float = 0) -> None:
        self.other = other
        self.last = last
        self.lead = lead


class FairScheduler:
    """For its first `patience` ticks the search is depth first, and so keeps Prolog's order."""

    def __init__(self, world: World, patience: float = 0) -> None:
        self._world = world
        self._context = world.context
        self._patience = patience
        self._path = [Fork([], [])]  # the forks above the running branch, under a stand-in root
        self._branches = 1
        self._outgrown: list[Outgrown] = []
        self._start_turn()

    def answered(self) -> None:
        self._context.charge(_ANSWER_WORK)
        self._work_before += _ANSWER_WORK  # it ends the turn sooner, but is not held against it

    def suspend(self, branch: Branch) -> None:
        work = self._context.work() - self._work_before
        for fork in self._path:
            fork.lead += work
        self._patience -= self._context.ticks - self._ticks_before
        self._path[-1].last = self._forked(branch) if self._patience <= 0 else branch

    def resume(self) -> Branch:
        del self._path[1:]
        self._start_turn()
        self._context.turn_ends += _HEAD_START + self._branches // _BRANCHES_PER_TICK
        if self._context.exhaustive:
            longer = self._context.ticks // _TICKS_PER_EXTRA_TICK
            self._context.turn_ends += min(longer, _LONGEST_TURN)
        return self._descend()

    def replace(self) -> Branch:
        if len(self._path) > 1:  # the other side takes the fork's place
            other = self._path.pop().other
            self._path[-1].last = other
            self._branches -= 1
            return self._descend()
        if self._outgrown:
            raise self._outgrown[0]
        return []

    def drop(self, reason: Outgrown | Restart, todo: Todo) -> None:
        if not isinstance(reason, Outgrown):
            raise reason
        self._context.dropped += 1
        self._outgrown.append(reason)
        if len(self._outgrown) == _MOST_DROPPED:
            raise reason

    def _start_turn(self) -> None:
        self._ticks_before = self._context.ticks
        self._work_before = self._context.work()

    def _descend(self) -> Branch:
        """Go down from the lowest fork of the path, always to the side that has done less."""
        side = self._path[-1].last
        while isinstance(side, Fork):
            self._path.append(side)
            if side.lead >= 0:
                side.other, side.last, side.lead = side.last, side.other, -side.lead
            side = side.last
        mark, _ = side[-1]
        journey = self._world.go_to(mark) // _REDONE_CHANGES_PER_TICK
        self._context.extra_work += journey
        self._context.turn_ends += journey + len(self._path) // _FORKS_PER_TICK
        return side

    def _forked(self, branch: Branch) -> Fork | Branch:
        """A tree in which the older choice points are branches of their own."""
        now, ripe = self._context.work(), 0
        for _, (action, args, _, _) in branch[:-1]:
            if action is draw and now - args[2] < _ORDER_KEEPING_WORK:
                break
            ripe += 1
        tree: Fork | Branch = branch[ripe:]
        for choice in reversed(branch[:ripe]):
            _, (action, _, _, _) = choice
            tree = Fork([choice], tree, lead=-inf if action is when_exhausted else 0)
        self._branches += ripe
        if self._branches > MAX_TABLE // 2 and self._branches > table_cap() // 2:
            raise Outgrown(
                f"the search has {self._branches:,} branches open. If the same call can come back, "
                "its rule needs @tabled; if not, raise --max-table (in Python, "
                "Budget(max_table=...))"
            )
        return tree


def when_exhausted(world: World, args: tuple[Action, Any], rest: Todo, depth: int) -> Todo | None:
    """A choice point with this action gets no turn until all the later ones have run out."""
    action, its_args = args
    return action(world, its_args, rest, depth)


def fair_search(world: World, goal: Any, patience: float = 0) -> Stream:
    return search(world, goal, FairScheduler(world, patience))


def depth_first_search(world: World, goal: Any) -> Stream:
    return fair_search(world, goal, patience=inf)


def turns(world: World, goal: Any) -> Iterator[World | None]:
    """Give the search its turns, and charge the budget for them.

    It yields the world at each answer, and None after each turn.
    """
    context, stream = world.context, fair_search(world, goal)
    context.turn_ends = context.ticks + TURN
    while True:
        ticks_before = context.ticks
        item = next_of(stream)
        tick(context.ticks - ticks_before)
        if item is None:
            return
        if item is PAUSE:
            context.turn_ends = context.ticks + TURN
        yield None if item is PAUSE else world


def answers(world: World, goal: Any, most_ticks: float = inf) -> Iterator[World]:
    """The world at each answer. It stops with no word after `most_ticks`."""
    last_tick = world.context.ticks + most_ticks
    for found in turns(world, goal):
        if found:
            yield found
        if world.context.ticks > last_tick:
            return

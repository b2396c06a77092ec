"""The search: do the next action, and when one fails, go back to the latest choice point.

That alone is Prolog's depth-first search, in which a branch with no end hides all the others. So
a branch runs only for a turn, and then a scheduler says which is next.

A search is a stream. To run one stream inside another, yield it: its next item is sent back, or
None at its end. `next_of` does that with a list, so nested searches take no Python stack either.
"""

from types import GeneratorType
from typing import Any, Protocol

from .errors import Outgrown, Restart
from .goals import SUCCEED, Choice, Stream, Todo, before, draw
from .world import World

ANSWER = object()  # what a search yields when the world holds an answer
PAUSE = object()  # what a stream yields when the turn is over and it has nothing yet

Branch = list[Choice]  # the last is where it stopped, and the others are left to try
_DONE: Any = (None, (), None, 0)


class Scheduler(Protocol):
    def answered(self) -> None:
        """The running branch has found an answer."""

    def suspend(self, branch: Branch) -> None:
        """Its turn is over."""

    def resume(self) -> Branch:
        """The branch that gets the next turn."""

    def replace(self) -> Branch:
        """It has nothing left to try. Another branch, or an empty one if there is none."""

    def drop(self, reason: Outgrown | Restart, todo: Todo) -> None:
        """It cannot go on with `todo`. Raise the reason if the whole search has to stop."""


def search(world: World, goal: Any, scheduler: Scheduler) -> Stream:
    """Yield ANSWER for each way in which the goal holds."""
    context = world.context
    branch: Branch = [(world.trail, before(goal, _DONE, 0, world))]
    todo: Any
    while branch:
        mark, todo = branch.pop()
        if mark is not world.trail:
            world.go_to(mark)
        world.choices = branch
        is_turn_over = False
        try:
            while todo and not is_turn_over:
                action, args, rest, depth = todo
                mark = world.trail
                if todo is _DONE:
                    scheduler.answered()
                    yield ANSWER
                    todo = None
                elif action is not draw:
                    todo = action(world, args, rest, depth)
                else:
                    context.ticks += 1
                    item = yield args[0]
                    world.choices = branch
                    if item is PAUSE:
                        is_turn_over = True
                        break
                    todo = _take(item, todo, world)
                    mark = world.trail if item is ANSWER else args[1]  # a search has propagated
                if todo and world.propagate and mark is not world.trail:
                    todo = world.propagate(world, mark, todo)
                is_turn_over = context.ticks >= context.turn_ends
        except (Outgrown, Restart) as reason:
            world.choices = branch
            scheduler.drop(reason, todo)
            todo = None
        if todo:
            branch.append((world.trail, todo))
        if not branch:
            branch = scheduler.replace()
        elif is_turn_over:
            scheduler.suspend(branch)
            yield PAUSE
            branch = scheduler.resume()


def _take(item: Any, drawing: Todo, world: World) -> Todo | None:
    """Go on with what a stream gave, and leave a choice point for its next item."""
    if item is None:
        return None
    _, (stream, began, _, args), rest, depth = drawing
    again = stream, began, world.context.work(), args
    world.choices.append((world.trail, (draw, again, rest, depth)))
    if item is ANSWER or item is SUCCEED:
        return rest  # type: ignore[no-any-return]
    return before(item, rest, depth, world)


def next_of(stream: Stream) -> Any:
    """The stream's next item, or what it returns. It may yield other streams to get theirs."""
    callers: list[Stream] = []
    item: Any = None
    error: BaseException | None = None
    while True:
        try:
            item = stream.throw(error) if error else stream.send(item)
        except StopIteration as stop:
            item = stop.value
        except BaseException as raised:
            if not callers:
                raise
            stream, error = callers.pop(), raised
            continue
        error = None
        if type(item) is GeneratorType:
            callers.append(stream)
            stream, item = item, None
        elif callers:
            stream = callers.pop()
        else:
            return item


def first(stream: Stream) -> Stream:
    """For `item = yield from first(stream)` in a stream, which pauses when that one does."""
    while (item := (yield stream)) is PAUSE:
        yield PAUSE
    return item

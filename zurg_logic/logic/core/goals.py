"""Goals as data, and the four from which the rest are made: equal, all, any and a stream.

A goal is an action with its arguments. An action is given what is left to do after it. It returns
what is left to do now, or None if it fails. If there is another way to go on, it leaves a choice
point in the world. So no action waits for another, and Python's stack never grows.
"""

from collections.abc import Callable, Generator, Sequence
from copy import copy
from typing import Any, Self

from .terms import Term
from .unify import GoalTerm, unify
from .world import Mark, World

# What is left to do: an action, its arguments, what is left after it, and its depth in rule calls.
Todo = tuple["Action", Any, Any, int]
Action = Callable[[World, Any, Todo, int], Todo | None]
Choice = tuple[Mark, Todo]  # a choice point: an alternative, and the moment from which it starts
Stream = Generator[Any, Any, Any]


class Call(GoalTerm):
    """A goal. It is also a term, so that its variables can be found, and it can be copied.

    `name` is only for showing it. If `is_relation`, the first argument is the rule or the facts.
    """

    __slots__ = ("action", "name", "is_relation")

    def __init__(
        self, action: Action, args: tuple[Term, ...], name: str = "", is_relation: bool = False
    ) -> None:
        self.action = action
        self.args = args
        self.name = name
        self.is_relation = is_relation

    @property
    def written_args(self) -> tuple[Term, ...]:
        return self.args[1:] if self.is_relation else self.args

    def with_args(self, args: Sequence[Term]) -> Self:
        return type(self)(self.action, tuple(args), self.name, self.is_relation)

    __eq__ = object.__eq__
    __hash__ = object.__hash__


def before(goal: Any, rest: Todo, depth: int, world: World) -> Todo:
    """What is left to do, with the goal in front."""
    call = world.context.read(goal)
    return call.action, call.args, rest, depth


def equal(world: World, terms: tuple[Term, Term], rest: Todo, depth: int) -> Todo | None:
    return rest if unify(terms[0], terms[1], world) else None


def all_of(world: World, goals: Sequence[Any], rest: Todo, depth: int) -> Todo:
    for goal in reversed(goals):
        rest = before(goal, rest, depth, world)
    return rest


def any_of(world: World, goals: Sequence[Any], rest: Todo, depth: int) -> Todo | None:
    return _any_from(world, (goals, 0), rest, depth) if goals else None


def _any_from(world: World, args: tuple[Sequence[Any], int], rest: Todo, depth: int) -> Todo:
    goals, n = args
    if n + 1 < len(goals):
        world.choices.append((world.trail, (_any_from, (goals, n + 1), rest, depth)))
    return before(goals[n], rest, depth, world)


def any_of_lazily(world: World, args: tuple[Any], rest: Todo, depth: int) -> Todo | None:
    """The goals come from an iterator that can be copied, and may have no end."""
    world.context.ticks += 1
    goals = copy(args[0])
    for goal in goals:
        world.choices.append((world.trail, (any_of_lazily, (goals,), rest, depth)))
        return before(goal, rest, depth, world)
    return None


def draw(world: World, args: Any, rest: Todo, depth: int) -> None:
    """Take the next alternative from a stream. The search does this itself.

    Its arguments are the stream, the moment at which that began, the work done by the time of its
    latest alternative, and the arguments of the goal.
    """
    raise NotImplementedError


def streaming(generator: Callable[..., Stream]) -> Action:
    """An action from `generator(world, *args)`, which yields a goal for each alternative.

    The generator may change the world, and always finds it again as it left it.
    """

    def action(world: World, args: Any, rest: Todo, depth: int) -> Todo:
        return draw, (generator(world, *args), world.trail, 0, args), rest, depth

    return action


def eq(a: Term, b: Term) -> Call:
    """The two terms are equal."""
    return Call(equal, (a, b), "eq")


def lall(*goals: Any) -> Call:
    return Call(all_of, goals, "lall")


def lany(*goals: Any) -> Call:
    return Call(any_of, goals, "lany")


SUCCEED = lall()
FAIL = lany()

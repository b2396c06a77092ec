"""The world: what one branch of a search knows.

There is one world, which is changed in place. Each change goes on a trail, so the world can be
taken back to an earlier moment, or forward again to another branch.

>>> world = World(context=None)
>>> before = world.trail
>>> world.put(world.bindings, "x", 1)
>>> after = world.trail
>>> _ = world.go_to(before); world.bindings
{}
>>> _ = world.go_to(after); world.bindings
{'x': 1}
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .terms import Bindings, Term

# The latest change: (the change before it, how many there have been, dict, key, old, new).
# A change is never altered, so it also marks a moment to which the world can be brought.
Mark = tuple[Any, int, Any, Any, Any, Any]
ABSENT: Any = object()  # as `old` or `new`: the dict has no such key
BEGINNING: Mark = (None, 0, None, None, None, None)


@dataclass(slots=True, eq=False)
class Context:
    """What all the branches of a run share. Its functions come from outside the core."""

    compiler: ClassVar[Any]  # quicker ways to the same answers: see compiler/__init__.py

    read: Callable[[Any], Any]  # makes a `Call` of any goal, such as one of kanren's
    pair_up: Callable[..., Any]  # the equations that make two unordered terms equal
    ticks: int = 0  # rule calls, and alternatives drawn from streams
    extra_work: int = 0  # such as reading a large term, in ticks' worth
    turn_ends: int = 0  # at this tick, the branch that is running gives way
    dropped: int = 0  # branches that were given up, and so have not failed
    exhaustive: bool = False  # all answers are wanted, so a loop can only fail to end
    is_order_sensitive: bool = False  # a goal has run whose answers depend on where it stands
    tracer: Any = None
    rules: dict[Any, Any] = field(default_factory=dict)  # the action to use for each compiled rule
    memo: dict[Hashable, Any] = field(default_factory=dict)  # tables and such, made once in a run

    def work(self) -> int:
        return self.ticks + self.extra_work

    def charge(self, ticks: int) -> None:
        """Count other work as so many ticks of the running branch's turn."""
        self.extra_work += ticks
        self.turn_ends -= ticks


@dataclass
class Notes:
    """What the rest of the engine remembers for one branch. Change it with `World.note`."""

    within: Any = None  # the table, negation or aggregate that the branch works for
    frame: Any = None  # its place in a trace
    earlier_call: Any = None  # one that a loop would come back to
    named_at: Any = ()  # the places of the var("name") that its rules have made
    ending: Any = None  # which variables its answer shows, once it has ended with negations left
    stalled: bool = False  # propagation was stopped before it came to rest


class World:
    __slots__ = (
        "context",
        "notes",
        "bindings",
        "ground",
        "trail",
        "choices",
        "propagate",
        "domains",
        "waiting",
        "watchers",
    )

    def __init__(self, context: Context, notes: Notes | None = None) -> None:
        self.context = context
        self.notes = notes or Notes()
        self.bindings: Bindings = {}
        self.ground: dict[int, Term] = {}  # by id, large terms that hold no unbound variable
        self.trail = BEGINNING
        self.choices: list[Any] = []  # the running branch's choice points, latest last

        # The constraint store. Once it is used, the search calls `propagate` after each change.
        self.propagate: Callable[..., Any] | None = None
        self.domains: dict[Term, Any] = {}
        self.waiting: dict[Any, None] = {}
        self.watchers: dict[Term, Any] = {}

    def put(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        """Change one of this world's dicts, in a way that can be undone."""
        old = dict.get(table, key, ABSENT)
        self.trail = (self.trail, self.trail[1] + 1, table, key, old, value)
        if value is ABSENT:
            del table[key]
        else:
            table[key] = value

    def note(self, **changes: Any) -> None:
        for name, value in changes.items():
            self.put(vars(self.notes), name, value)

    def go_to(self, mark: Mark) -> int:
        """Undo changes back to what both moments share, redo those up to the mark, say how many."""
        here, there, redo = self.trail, mark, []
        while here is not there:
            if here[1] >= there[1]:
                here, _, table, key, old, _ = here
                if old is ABSENT:
                    del table[key]
                else:
                    table[key] = old
            else:
                redo.append(there)
                there = there[0]
        self.trail = mark
        for _, _, table, key, _, new in reversed(redo):
            if new is ABSENT:
                del table[key]
            else:
                table[key] = new
        return len(redo)

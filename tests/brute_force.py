"""Random puzzles, and their answers by brute force over the oracle.

Here a step is (direction, set of names) and a plan is a tuple of steps, so that no comparison
leans on the terms or the unification under test.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import inf

from hypothesis import assume
from hypothesis import strategies as st

from zurg_logic import Puzzle, back, forward
from zurg_logic.oracle import bridge_problem

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
WHOLE = st.integers(1, 4) | st.integers(1, 12)  # the narrow range makes ties
DECIMAL = WHOLE.map(lambda n: Fraction(n, 10))


def step(move):
    return move.direction, frozenset(getattr(toy, "name", toy) for toy in move.toys)


def steps(moves):
    return tuple(map(step, moves))


def as_move(direction, names):
    return (forward if direction == "forward" else back)(*sorted(names))


def as_moves(plan):
    return [as_move(*each) for each in plan]


def start(puzzle):
    return bridge_problem(puzzle.replace(limit=0)).start


@cache
def transitions(puzzle):
    """For each state that can be reached, its (crossing, next state) pairs."""
    found, todo = {}, [start(puzzle)]
    while todo:
        if (banks := todo.pop()) not in found:
            found[banks] = [] if banks.is_terminal() else list(banks.successors())
            todo += [after for _, after in found[banks]]
    return found


@cache
def time_to_finish(puzzle):
    """For each state that can be reached, by Bellman-Ford."""
    graph = transitions(puzzle)
    least, before = {banks: 0 if banks.is_terminal() else inf for banks in graph}, None
    while least != before:
        before = least.copy()
        for banks, edges in graph.items():
            least[banks] = min([least[banks], *(move.cost + least[to] for move, to in edges)])
    return least


def best(puzzle):
    least = time_to_finish(puzzle)[start(puzzle)]
    return None if least == inf else least


def limit(puzzle):
    return best(puzzle) if puzzle.limit == "best" else puzzle.limit


def possible(puzzle):
    return best(puzzle) is not None and (limit(puzzle) is None or best(puzzle) <= limit(puzzle))


def solutions(puzzle):
    if not possible(puzzle):
        return iter([])
    most = limit(puzzle)
    problem = bridge_problem(puzzle.replace(limit=most))
    ahead = {(b.flashlight, b.left): time for b, time in time_to_finish(puzzle).items()}

    def can_finish(crossings):  # only saves time: free moves wander a long way
        left = problem.start.left
        for crossing in crossings:
            left ^= set(crossing.toys)
        side = "right" if crossings[-1].direction == "forward" else "left"
        return most is None or sum(c.cost for c in crossings) + ahead[side, left] <= most

    return replace(problem, viable=can_finish).solutions()


@cache
def plans(puzzle):
    """Each plan within the limit, with its total."""
    return {steps(plan): sum(c.cost for c in plan) for plan in solutions(puzzle)}


def replayed(puzzle, plan):
    """The total of a `Plan` that the oracle accepts move by move. Anything else fails the test."""
    banks = start(puzzle)
    for move, time in zip(plan.moves, plan.times, strict=True):
        assert not banks.is_terminal()
        crossing, banks = {step(c): (c, after) for c, after in banks.successors()}[step(move)]
        assert time == crossing.cost
    assert banks.is_terminal()
    assert plan.total == sum(plan.times)
    return plan.total


def with_times(puzzle, **times):
    return puzzle.replace(toys={**puzzle.toys, **times})


@st.composite
def patterns(draw, names, blanks=("_",)):
    toys = draw(st.lists(st.sampled_from(names), max_size=2, unique=True))
    toys += draw(st.lists(st.sampled_from(blanks), min_size=not toys, max_size=2 - len(toys) // 2))
    toys += draw(st.sampled_from([[], ["*_"]]))
    return f"{draw(st.sampled_from(['forward', 'back']))}({', '.join(toys)})"


@st.composite
def states(draw, names, is_pattern):
    toys = draw(st.lists(st.sampled_from(names), unique=True))
    toys += draw(st.sampled_from([[], ["_"], ["*_"]])) if is_pattern else []
    side = draw(st.sampled_from(["left", "right", *["_"] * is_pattern]))
    return f"state({side}, [{', '.join(toys)}])"


@st.composite
def rules(
    draw, most_toys=5, times=(WHOLE, WHOLE, DECIMAL), capacities=(2, 3, 2, 3, 4, 1), detours=False
):
    """A puzzle whose limit is "best". With `detours`, it may have a start and states to avoid."""
    names = NAMES[: draw(st.sampled_from([most_toys - 1, most_toys, *range(most_toys, 0, -1)]))]
    time = draw(st.sampled_from(times))
    return Puzzle(
        {name: draw(time) for name in names},
        capacity=draw(st.sampled_from(capacities)),
        moves=draw(st.sampled_from(["classic", "free"])),
        forbid=draw(st.just([]) | st.lists(patterns(names), min_size=1, max_size=2)),
        start=draw(st.none() | states(names, False)) if detours else None,
        avoid=draw(st.lists(states(names, True), max_size=2)) if detours else (),
    )


@st.composite
def puzzles(draw, most_toys=5, most_plans=300, **choices):
    """With a limit that is "best", just met, just missed, loose or absent."""
    puzzle = draw(rules(most_toys, **choices))
    least, unit = best(puzzle) or 5, min(puzzle.toys.values())
    limits = [least + unit * n for n in (2, 1, 0, 4, -1) if least + unit * n >= 0]
    endless = [None] if puzzle.moves == "classic" else []
    puzzle = puzzle.replace(limit=draw(st.sampled_from([*limits, "best", *endless])))
    assume(all(n < most_plans for n, _ in enumerate(solutions(puzzle))))
    return puzzle

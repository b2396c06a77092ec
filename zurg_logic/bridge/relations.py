"""Relations about the toys in a plan."""

from collections import defaultdict

from ..logic import (
    Call,
    Fresh,
    Group,
    Stream,
    Term,
    World,
    as_list,
    diffo,
    equal,
    fresh,
    is_var,
    lall,
    membero,
    relation,
    resolve,
    streaming,
    variables,
    walk,
)
from ..logic.constraints.positions import holding
from ..planning.move_tests import move_test
from .moves import BACK, Move
from .puzzle import Puzzle


@relation
@move_test
def returnso(puzzle: Puzzle, plan: Term, toy: Term) -> Call:
    """The toy walks back somewhere in the plan."""
    moves = Fresh()
    return lall(Call(_toy_in, (puzzle, plan, toy, moves)), _RETURNS.of(moves, toy))


@relation
@move_test
def togethero(puzzle: Puzzle, plan: Term, a: Term, b: Term) -> Call:
    """Two different toys share a move."""
    with_a, with_both = fresh(2)
    toys = Call(_toy_in, (puzzle, plan, a, with_a)), Call(_toy_in, (puzzle, with_a, b, with_both))
    return lall(*toys, diffo(a, b), _TOGETHER.of(with_both, a, b))


@streaming
def _toy_in(world: World, puzzle: Puzzle, plan: Term, toy: Term, moves: Term) -> Stream:
    """Each toy, with the plan's moves. Of a known plan, only the moves that name it, for speed."""
    is_any_toy = is_var(walk(toy, world.bindings))
    known = resolve(as_list(walk(plan, world.bindings)), world.bindings) if is_any_toy else None
    if not isinstance(known, list | tuple) or variables(known, {}):
        yield lall(membero(toy, puzzle.everyone), Call(equal, (moves, plan)))
        return
    naming = defaultdict(list)
    for move in known:
        if type(move) is Move and isinstance(move.args[1], Group):
            for name in {each for each in move.toys if type(each) is str}:
                naming[name].append(move)
    mark = world.trail
    for name in sorted(
        filter(puzzle.toys.__contains__, naming), key=puzzle.roster.position.__getitem__
    ):
        yield Call(equal, ((toy, moves), (name, naming[name])))
        world.go_to(mark)


_RETURNS = holding("returnso", lambda toy: Move(BACK, Group([toy], Fresh())))
_TOGETHER = holding("togethero", lambda a, b: Move(Fresh(), Group([a, b], Fresh())))

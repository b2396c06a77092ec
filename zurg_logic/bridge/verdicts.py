"""Must, may and never: what holds in every plan, in some, or in none.

>>> [(row.bindings["who"], row.verdict) for row in who_returns(ZURG).answers]
[('Buzz', 'must'), ('Woody', 'must'), ('Rex', 'never'), ('Hamm', 'never')]
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, product

from ..logic.budget import check_table, tick
from ..logic.counting import Tally
from ..logic.errors import InputError
from ..logic.graph import Path
from ..logic.groups import Group
from ..logic.running import holds
from ..logic.terms import Fresh, Goal, Seq, Subst, Term, resolve, variables
from .crossings import Crossings
from .moves import Move, back
from .puzzle import ZURG, Puzzle
from .results import Plan, Verdict, Verdicts
from .rules import escapes
from .spelling import spell_pattern


def who_returns(puzzle: Puzzle = ZURG) -> Verdicts:
    """Which toys walk back."""
    return ask(puzzle, back(Fresh("who"), others=Fresh()))


def ask(puzzle: Puzzle, pattern: Move | str) -> Verdicts:
    """For each choice of toys for the pattern's variables: how many plans hold such a move."""
    puzzle.require_known_times("a verdict")
    pattern = puzzle.pattern(pattern)
    question, paths = spell_pattern(puzzle, pattern), escapes(puzzle)
    if not paths.count():
        return Verdicts(question, 0, (), paths.limit)
    # Tied toys get the same verdict, so only the first of each tie is counted for.
    ties = {toy: tie for tie in puzzle.ties(pattern.toys) for toy in tie}
    tied = {toy for tie in puzzle.ties() for toy in tie}
    rows = []
    cases: dict[frozenset[str], dict[Move, None]] = {}  # the moves, by the tied toys they name
    for binding in _bindings(puzzle, pattern):
        move = resolve(pattern, binding)
        swap = _to_first_of_ties(move, ties)
        case = _swapped(move, swap)
        cases.setdefault(frozenset(tied.intersection(case.toys)), {})[case] = None
        rows.append((binding, case, {stand_in: toy for toy, stand_in in swap.items()}))
        check_table(len(rows))
    tallies: dict[Move, Tally] = {}
    for apart, moves in cases.items():
        table = paths.telling_apart(apart) if apart else paths
        tallies |= {move: table.tally(move) for move in moves}
    answers = tuple(
        _verdict({str(x.token): toy for x, toy in binding.items()}, tallies[case], paths, swap)
        for binding, case, swap in rows
    )
    return Verdicts(question, paths.count(), answers, paths.limit)


def ask_goal(puzzle: Puzzle, goal: Callable[..., Goal], **choices: Iterable[Term]) -> Verdicts:
    """The same question for any `goal(plan, **binding)`, over each combination of the choices.

    A goal can look at a whole plan, so this runs it on every plan, where `ask` only counts.
    """
    puzzle.require_known_times("a verdict")
    paths = escapes(puzzle)
    if any(isinstance(values, str) for values in choices.values()):
        raise InputError('the choices for a variable go in a list, as in who=["Buzz"]')
    bindings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    tallies = [Tally(0, 0, None, None) for _ in bindings]
    total = 0
    for total, path in enumerate(paths.plans(), 1):
        for i, binding in enumerate(bindings):
            plans, _, witness, counterexample = tallies[i]
            if holds(goal(Seq(path.moves), **binding)):
                tallies[i] = Tally(plans + 1, total, witness or path, counterexample)
            else:
                tallies[i] = Tally(plans, total, witness, counterexample or path)
    answers = (_verdict(*row, paths, {}) for row in zip(bindings, tallies, strict=True) if total)
    name = getattr(goal, "__name__", "")
    return Verdicts(name if name.isidentifier() else "the goal", total, tuple(answers), paths.limit)


def _bindings(puzzle: Puzzle, pattern: Move) -> Iterator[Subst]:
    """A group has no order, so each set of toys is given to the variables once."""
    named = [x for x in variables(pattern.toys, {}) if x.token != "_"]
    free = [toy for toy in puzzle.toys if toy not in pattern.toys]
    rest = pattern.args[1].rest
    for toys in combinations(free, len(named)):
        binding: Subst = dict(zip(named, toys, strict=True))
        if rest is None or str(rest.token).startswith("_"):
            yield binding
            continue
        others = [toy for toy in free if toy not in toys]
        sizes = range(min(puzzle.capacity - len(pattern.toys), len(others)) + 1)
        for group in chain.from_iterable(combinations(others, size) for size in sizes):
            yield binding | {rest: Group(group)}


def _to_first_of_ties(move: Move, ties: dict[str, list[str]]) -> dict[str, str]:
    """A renaming of tied toys under which the move names the first ones of each tie."""
    swap: dict[str, str] = {}
    for toy in move.toys:
        if toy in ties and toy not in swap:
            in_move_first = sorted(ties[toy], key=lambda other: other not in move.toys)
            swap.update(zip(in_move_first, ties[toy], strict=True))
    return swap


def _swapped(move: Move, swap: dict[str, str]) -> Move:
    return Move(move.direction, Group((swap.get(t, t) for t in move.toys), move.args[1].rest))


def _verdict(
    bindings: dict[str, Term], tally: Tally, paths: Crossings, swap: dict[str, str]
) -> Verdict:
    def evidence(path: Path | None) -> Plan | None:
        tick()
        if path and swap:
            path = path._replace(moves=tuple(_swapped(move, swap) for move in path.moves))
        return paths.timed(path) if path else None

    witness, counterexample = evidence(tally.witness), evidence(tally.counterexample)
    assert tally.verdict  # with no plan there are no rows
    return Verdict(bindings, tally.verdict, tally.plans, witness, counterexample)

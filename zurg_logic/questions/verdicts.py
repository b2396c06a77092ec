"""From tallies to the result that `ask` and `who-returns` share."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..logic import Term, check_table, resolve
from ..planning.paths import Paths
from ..planning.results import Verdict, Verdicts
from ..planning.tally import Tally
from .evidence import evidence_on_moves

Row = tuple[dict[str, Term], Tally]  # values for the question's variables, and their tally


def verdicts(paths: Paths, question: str, rows: Iterable[Row], of_goals: bool = False) -> Verdicts:
    """`rows` is read only if there is a plan: with none, there are no verdicts."""
    answers = tuple(verdict(paths, *row) for row in rows) if paths.count() else ()
    return Verdicts(question, paths.count(), answers, paths.limit, of_goals)


def verdict(paths: Paths, bindings: dict[str, Term], tally: Tally) -> Verdict:
    assert tally.verdict
    witness = tally.witness and paths.timed(tally.witness)
    counterexample = tally.counterexample and paths.timed(tally.counterexample)
    return Verdict(bindings, tally.verdict, tally.plans, witness, counterexample)


def verdicts_on_move(paths: Paths, pattern: Term, evidence: bool) -> Verdicts:
    """For each value of the pattern's variables: how many plans have such a move."""
    others_never = False

    def moves() -> list[Term]:
        nonlocal others_never
        others_never = paths.every_move is None
        return paths.moves()

    filled = filled_in(paths, pattern, moves) if paths.count() else []
    patterns = [each for _, each in filled]
    rows = zip((bindings for bindings, _ in filled), paths.tallies(patterns), strict=True)
    result = verdicts(paths, paths.wording.printer().pattern(pattern), rows)
    result = replace(result, others_never=others_never)
    return evidence_on_moves(paths, result, patterns) if evidence else result


def filled_in(
    paths: Paths, pattern: Term, choices: Callable[[], list[Term]]
) -> list[tuple[dict[str, Term], Term]]:
    """The values of the pattern's variables that get a verdict, each with the pattern it makes."""
    found = []
    for values in paths.dialect.candidates(pattern, choices):
        bindings = {str(x.token): value for x, value in values.items()}
        found.append((bindings, resolve(pattern, values)))
        check_table(len(found))
    return found

"""From tallies to the result that `ask` and `who-returns` share."""

from collections.abc import Iterable

from ..logic.budget import check_table
from ..logic.core.terms import Term, resolve
from ..planning.paths import Paths
from ..planning.results import Verdict, Verdicts
from ..planning.tally import Tally

Row = tuple[dict[str, Term], Tally]  # values for the question's variables, and their tally


def verdicts(paths: Paths, question: str, rows: Iterable[Row], of_goals: bool = False) -> Verdicts:
    """`rows` is read only if there is a plan: with none, there are no verdicts."""
    answers = []
    for bindings, tally in rows if paths.count() else ():
        assert tally.verdict
        witness = tally.witness and paths.timed(tally.witness)
        counterexample = tally.counterexample and paths.timed(tally.counterexample)
        answers.append(Verdict(bindings, tally.verdict, tally.plans, witness, counterexample))
    return Verdicts(question, paths.count(), tuple(answers), paths.limit, of_goals)


def verdicts_on_move(paths: Paths, pattern: Term) -> Verdicts:
    """For each value of the pattern's variables: how many plans have such a move."""
    return verdicts(paths, paths.wording.printer().pattern(pattern), _rows(paths, pattern))


def _rows(paths: Paths, pattern: Term) -> Iterable[Row]:
    candidates = []
    for values in paths.dialect.candidates(pattern, paths.counter.choices):
        candidates.append(values)
        check_table(len(candidates))
    tallies = paths.tallies([resolve(pattern, values) for values in candidates])
    for values, tally in zip(candidates, tallies, strict=True):
        yield {str(x.token): value for x, value in values.items()}, tally

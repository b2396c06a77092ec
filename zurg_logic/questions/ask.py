"""Is it so in every plan, in some, or in none?

>>> from zurg_logic import ZURG
>>> [row.verdict for row in ask(ZURG, "forward(Rex, Hamm)").answers]
['must']
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Literal, overload

from ..language import Relations, Where
from ..language.plan_goals import read_filter
from ..language.reader import Reader
from ..language.vocabulary import Vocabulary
from ..logic import Goal, InputError, Seq, Term, frozen, holds, is_var, new_context
from ..planning.answer_counts import answer_counts
from ..planning.filters import Filter
from ..planning.paths import Paths
from ..planning.results import Verdicts
from ..planning.tally import Bundle, Tally
from .any_times import ASKER, AnyTimes, refuse_options, verdicts_for_any_times
from .evidence import evidence_on_goals
from .selection import selected
from .shapes import refuse_misshapen
from .subject import Subject, with_known_costs
from .verdicts import Row, verdicts, verdicts_on_move
from .vocabulary import vocabulary


@overload
def ask(puzzle: Subject, pattern: Term, *, any_times: Literal[True]) -> AnyTimes: ...
@overload
def ask(
    puzzle: Subject,
    pattern: Term,
    *,
    where: Where = None,
    relations: Relations | None = None,
    evidence: bool = False,
) -> Verdicts: ...
def ask(
    puzzle: Subject,
    pattern: Term,
    *,
    where: Where = None,
    relations: Relations | None = None,
    evidence: bool = False,
    any_times: bool = False,
) -> Verdicts | AnyTimes:
    """For each value of the variables: in how many plans there is a move of that pattern.

    In place of a pattern, the text may be goals about `plan` and `total`. With `evidence`, each
    "must" and "never" has the quickest plan that breaks it. With `any_times`, the verdicts are on
    the best plans for all times that rise in the same order.
    """
    every_plan = with_known_costs(puzzle, ASKER if any_times else "a verdict")
    if any_times:
        refuse_options(where, evidence)
    paths = selected(every_plan, where, relations)
    if callable(pattern):
        raise InputError("ask takes a move or text. For a function of the plan, use ask_goal")
    if isinstance(pattern, str):
        words = vocabulary(every_plan, relations)
        reader = Reader(words, pattern)
        if reader.has_goals():
            if any_times:
                raise InputError(f"{ASKER} is about a move, such as 'back(who)', and not goals")
            asked = read_filter(words, pattern, None).over(paths.moves)
            _refuse_shared(asked.shown, words, where)
            result = verdicts(paths, reader.line, _rows_of_goals(paths, asked), of_goals=True)
            return evidence_on_goals(paths, result, asked) if evidence else result
        pattern = reader.term("move, or goals about plan")
    move = paths.dialect.checked_move(pattern)
    refuse_misshapen(every_plan, move, is_move=True)
    if any_times:
        return verdicts_for_any_times(paths, move)
    return verdicts_on_move(paths, move, evidence)


def ask_goal(puzzle: Subject, goal: Callable[..., Goal], **choices: Iterable[Term]) -> Verdicts:
    """The same question for any `goal(plan, **binding)`, over each combination of the choices.

    A goal can look at a whole plan, so this runs it on every plan, where `ask` only counts.
    """
    paths = with_known_costs(puzzle, "a verdict")
    if any(isinstance(values, str) for values in choices.values()):
        raise InputError('the choices for a variable go in a list, as in who=["Buzz"]')
    bindings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    tallies, context = [Tally() for _ in bindings], new_context()
    for path in paths.all_plans():
        for n, binding in enumerate(bindings):
            does = holds(goal(Seq(path.moves), **binding), context=context)
            tallies[n] = tallies[n].adding(Bundle(1, path), does)
    name = getattr(goal, "__name__", "")
    question = name if name.isidentifier() else "the goal"
    return verdicts(paths, question, zip(bindings, tallies, strict=True))


def _rows_of_goals(paths: Paths, asked: Filter) -> Iterator[Row]:
    """Where the variables have domains, the values that no plan gives are listed too."""
    found = [
        (dict(zip(asked.shown, values, strict=True)), tally)
        for values, tally in answer_counts(paths, asked)
    ]
    # A variable that no answer binds, such as the template of a counto, is the goals' own.
    names = [
        name
        for name, x in asked.shown.items()
        if x in asked.with_domains or any(not is_var(values[name]) for values, _ in found)
    ]
    rows = [({name: values[name] for name in names}, tally) for values, tally in found]
    if len(names) != len(asked.with_domains):
        yield from rows
        return
    tallies = {frozen(list(values.values())): tally for values, tally in rows}
    never = Tally(0, paths.count(), None, next(paths.plans()))
    for case in asked.cases():
        values = [case[asked.shown[name]] for name in names]
        if frozen(values) in tallies or asked.makes_sense(case):
            yield dict(zip(names, values, strict=True)), tallies.get(frozen(values), never)


def _refuse_shared(names: Iterable[str], words: Vocabulary, where: Where) -> None:
    if not isinstance(where, str):
        return
    both = read_filter(words, where, None).shown.keys() & names
    if both:
        raise InputError(
            f"{min(both)} is in the question and in the filter, which share only plan and "
            "total: put both goals in the question, or rename one"
        )

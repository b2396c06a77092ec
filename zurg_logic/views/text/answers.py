"""A query's answers as lines, with runs of whole numbers folded into `1..25`."""

from collections.abc import Iterable, Iterator

from ...language.answers import Answer
from ...language.conflicts import Conflict
from ...language.query import Query
from ...language.vocabulary import Vocabulary
from ...logic import written
from .terminal import paint, printable

UNPROVED = "The best so far, which is not proved the best:"


def answer_lines(
    words: Vocabulary, answers: Iterable[Answer], keeps_order: bool = False
) -> Iterator[str]:
    """Answers that may belong to a run wait for the end. The others show as they are found."""
    held = []
    try:
        for answer in map(Answer.for_people, answers):
            may_fold = answer.labelled or {*map(type, answer.values.values())} == {int}
            if may_fold and not keeps_order:
                held.append(answer)
            else:
                yield answer_line(words, answer)
    except (Exception, KeyboardInterrupt):
        yield from _folded(words, held)  # what was found is kept
        raise
    yield from _folded(words, held)


def answer_line(words: Vocabulary, answer: Answer) -> str:
    spell = words.printer()
    spelled = ((name, spell(value)) for name, value in answer.for_people().values.items())
    line = ", ".join(f"{name} = {'_' if text == name else text}" for name, text in spelled)
    condition = f" if {', '.join(answer.pending)}" if answer.pending else ""
    return printable(f"{line or 'yes'}{condition}")


def conflict_lines(conflict: Conflict) -> Iterator[str]:
    whole = " in whole numbers" if conflict.whole_numbers else ""
    if conflict.limit is not None:
        whole += f" within the limit of {written(conflict.limit)}"
    if len(conflict.goals) == 1:
        yield f"This goal cannot hold{whole}:"
    else:
        caveat = "" if conflict.smallest else " (the search for fewer was cut off)"
        yield f"These goals cannot hold together{whole}{caveat}:"
    yield from (paint(f"  {printable(goal)}", "red") for goal in conflict.goals)
    if conflict.list_met_tuple:
        yield "A list met a tuple, and the two never match: (a, b) is a tuple, and [a, b] a list."


def negation_advice(query: Query) -> Iterator[str]:
    """For a shown variable that stands only inside `not`, where "any" is what is usually meant."""
    if query.only_negated:
        name = query.only_negated[0]
        yield paint(
            f'{name} stands only inside not. If you mean "any {name}", write _{name}.', "dim"
        )


def _folded(words: Vocabulary, answers: list[Answer]) -> Iterator[str]:
    """Fold the last variable that is always a whole number."""
    names = list(answers[0].values) if answers else []
    whole = [name for name in names if all(type(a.values[name]) is int for a in answers)]
    if not whole:
        yield from (answer_line(words, answer) for answer in answers)
        return
    name = whole[-1]
    alike: dict[str, list[Answer]] = {}
    for answer in answers:
        alike.setdefault(_with(words, answer, name, 0), []).append(answer)
    groups = list(alike.values())
    if whole == names:
        groups.sort(key=lambda group: list(group[0].values.values()))
    for group in groups:
        for run in _runs(sorted(answer.values[name] for answer in group)):
            yield _with(words, group[0], name, run if len(run) > 1 else run[0])


def _with(words: Vocabulary, answer: Answer, name: str, value: int | range) -> str:
    return answer_line(words, Answer(answer.values | {name: value}, answer.pending))


def _runs(numbers: list[int]) -> list[range]:
    runs: list[range] = []
    for number in numbers:
        if runs and runs[-1].stop == number:
            runs[-1] = range(runs[-1].start, number + 1)
        else:
            runs.append(range(number, number + 1))
    return runs

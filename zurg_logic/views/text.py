"""Results as lines for a terminal."""

from collections.abc import Iterator

from ..bridge.moves import FORWARD
from ..bridge.puzzle import Puzzle
from ..bridge.results import Checked, Plan, Slack, Verdict, Verdicts, WhyNot
from ..bridge.spelling import Speller, listed
from ..logic.numbers import Number, written
from .terminal import counted, paint, table

_MOST_NAMED = 10  # with more toys, a bank shows only how many stand on it
_COLOURS = {"must": "green", "may": "yellow", "never": "red"}


def within(limit: Number | None) -> str:
    return "with no limit" if limit is None else f"within {minutes(limit)}"


def minutes(time: Number) -> str:
    return f"{written(time)} minute{'s' * (time != 1)}"


def no_plan(limit: Number | None) -> str:
    scope = "" if limit is None else f" {within(limit)}"
    return f"No plan exists{scope}. `zurg why-not` with the same options says why."


def puzzle_lines(puzzle: Puzzle) -> Iterator[str]:
    spell = Speller(puzzle, {time: "?" for _, time, *_ in puzzle.unknown})
    yield listed((f"{toy}={spell(time)}" for toy, time in puzzle.toys.items()), _MOST_NAMED)
    limit = puzzle.limit
    limit_text = "none" if limit is None else limit if isinstance(limit, str) else written(limit)
    yield f"limit {limit_text}, capacity {puzzle.capacity}, {puzzle.moves} moves"
    yield from (f"forbid {spell(pattern)}" for pattern in puzzle.forbid)


def plan_lines(plan: Plan, number: int = 1) -> Iterator[str]:
    """Each move, the clock after it, and who then stands where."""
    toys, spell = plan.puzzle.toys, Speller(plan.puzzle)
    left = set(toys)

    def banks() -> list[str]:
        if len(toys) > _MOST_NAMED:
            return [counted(len(left), "toy"), counted(len(toys) - len(left), "toy")]
        return [", ".join(t for t in toys if (t in left) == side) or "-" for side in (True, False)]

    rows = [["", "move", "takes", "clock", "left", "right"], ["", "start", "", "0", *banks()]]
    clock: Number = 0
    for n, (move, time) in enumerate(zip(plan.moves, plan.times, strict=True), 1):
        left ^= set(move.toys)
        clock += time
        shown = paint(spell(move), "cyan" if move.direction == FORWARD else "yellow")
        rows.append([str(n), shown, written(time), written(clock), *banks()])
    limit = "no limit" if plan.limit is None else f"limit {written(plan.limit)}"
    yield from [""] * (number > 1)
    yield paint(f"Plan {number:,}: everyone is across in {minutes(plan.total)} ({limit}).", "bold")
    yield from table(rows, numeric=(0, 2, 3))


def plan_line(plan: Plan) -> str:
    """As `zurg check` reads it."""
    return f"{Speller(plan.puzzle)(plan.moves)} takes {written(plan.total)}"


def count_lines(count: int, limit: Number | None) -> Iterator[str]:
    yield f"{counted(count, 'plan')} {within(limit)}." if count else no_plan(limit)


def checked_lines(checked: Checked) -> Iterator[str]:
    if checked.valid:
        yield paint(f"Valid: everyone is across in {minutes(checked.total)}.", "green")
    else:
        where = "Not finished" if checked.move is None else f"Move {checked.move} is wrong"
        yield paint(f"{where}: {checked.reason}.", "red")


def verdict_sentence(verdicts: Verdicts) -> str:
    if not verdicts.count:
        return no_plan(verdicts.limit)
    scope = f"{counted(verdicts.count, 'plan')} {within(verdicts.limit)}"
    if not verdicts.answers:
        return f"There are too few toys to fill in {verdicts.question} ({scope})."
    if not (first := verdicts.answers[0]).bindings:
        reply = {"must": "Yes, always", "may": "Sometimes", "never": "No, never"}[first.verdict]
        return f"{reply}: {verdicts.question} is in {first.plans:,} of {scope}."
    parts = [
        f"{listed(names, 6)} {verdict}"
        for verdict in _COLOURS
        if (names := [_subject(row) for row in verdicts.answers if row.verdict == verdict])
    ]
    question = "Who returns?" if verdicts.question == "back(who, *_)" else f"{verdicts.question}:"
    return f"{question} {'; '.join(parts)} ({scope})."


def binding_cells(row: Verdict) -> list[str]:
    return [
        v if isinstance(v, str) else Speller()(v).replace("'", "") for v in row.bindings.values()
    ]


def verdict_lines(verdicts: Verdicts, evidence: bool = False) -> Iterator[str]:
    yield paint(verdict_sentence(verdicts), "bold")
    if verdicts.answers and (names := list(verdicts.answers[0].bindings)):
        rows = [
            [*binding_cells(row), paint(row.verdict, _COLOURS[row.verdict]), f"{row.plans:,}"]
            for row in verdicts.answers
        ]
        yield from table([[*names, "verdict", "plans"], *rows], numeric=[len(names) + 1])
    for row in verdicts.answers if evidence else ():
        yield from ["", f"{_subject(row)} {row.verdict}"] if row.bindings else []
        for label, plan in ("witness", row.witness), ("counterexample", row.counterexample):
            if plan:
                yield f"  {label}: {plan_line(plan)}"


def slack_lines(slack: Slack) -> Iterator[str]:
    if slack.best is None:
        yield paint(no_plan(None), "bold")
        return
    yield paint(f"The smallest battery that works lasts {minutes(slack.best)}.", "bold")
    yield f"The slowest each toy may be, the others unchanged, to escape {within(slack.limit)}:"
    rows = [
        [row.toy, written(row.time)]
        + (["none", "-"] if row.max is None else [written(row.max), written(row.max - row.time)])
        for row in slack.toys
    ]
    yield from table([["toy", "time", "slowest", "slack"], *rows], numeric=(1, 2, 3))


def why_not_lines(result: WhyNot, evidence: bool = False) -> Iterator[str]:
    yield paint(result.reason, "bold")
    if result.possible and result.plan:
        yield f"  {plan_line(result.plan)}"
    elif not result.repairs:
        yield "No single change gives a plan."
    else:
        yield "Any one of these gives a plan:"
    for repair in result.repairs:
        yield f"  - {repair.description} (the plan takes {written(repair.plan.total)})"
        if evidence:
            yield f"    {plan_line(repair.plan)}"


def _subject(row: Verdict) -> str:
    cells = binding_cells(row)
    return cells[0] if len(cells) == 1 else f"({', '.join(cells)})"

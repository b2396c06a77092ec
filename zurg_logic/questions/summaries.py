"""The gist of a proof about a plan: its moves and their sum, or the move that a goal means."""

from inspect import unwrap

from ..bridge.relations import returnso, togethero
from ..logic import Bindings, Call, Printer, holds, resolve, unroll, variables, written
from ..planning.paths import Sought
from ..planning.shortest_path import path_along
from .obstacles import seeks_plan, sought_by, with_times

_ABOUT_ONE_MOVE = unwrap(returnso), unwrap(togethero)
_MOST_TERMS = 15  # of a sum that is written out


def summary(goal: Call, bindings: Bindings, spell: Printer) -> list[str]:
    """Of a goal that holds. Most have none."""
    if seeks_plan(goal):
        return _moves_and_sum(sought_by(goal), bindings, spell)
    if goal.is_relation and any(goal.args[0] is rule for rule in _ABOUT_ONE_MOVE):
        rule, puzzle, plan, *toys = resolve(goal.args, bindings)
        for n, move in enumerate(unroll(plan, {})[0], 1):
            alone = goal.with_args([rule, puzzle, [move], *toys])
            if not variables(alone, {}) and holds(alone):
                return [f"move {n} is {spell(move)}"]
    return []


def _moves_and_sum(sought: Sought, bindings: Bindings, spell: Printer) -> list[str]:
    paths = sought.paths
    if paths.rules.unknowns:
        times = resolve(paths.rules.unknowns, bindings)
        if variables(times, {}):
            return []
        paths = with_times(paths, times)
    edges = paths.table.edges_along(resolve(sought.plan, bindings))
    verb = "takes" if paths.wording.is_timed else "costs"
    lines = []
    for n, (move, cost, to) in enumerate(edges, 1):
        step = f"{spell(move)} {verb} {written(cost)}"
        lines.append(f"move {n}: {step}, and leads to {spell(to.state)}")
    total = written(path_along(edges).total)
    if 1 < len(edges) <= _MOST_TERMS:
        total = f"{' + '.join(written(edge.cost) for edge in edges)} = {total}"
    limit = "" if paths.limit is None else f", within the limit of {written(paths.limit)}"
    return [*lines, f"that is the end, at a total of {total}{limit}"]

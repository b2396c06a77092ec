"""A tabled call: finding its table, and reading the answers.

>>> from kanren import conde, eq, run, var
>>> @tabled
... def friendso(a, b):
...     return conde([eq((a, b), ("Ann", "Bob"))], [friendso(b, a)])
>>> who = var()
>>> run(0, who, friendso("Bob", who))
('Ann',)
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, ParamSpec, overload

from ..core.errors import CutOff, InputError
from ..core.goals import Action, Call, Stream, Todo, all_of, before, eq, lall, streaming
from ..core.search import PAUSE
from ..core.terms import Fresh, Goal, Term, is_var, renamed, resolve
from ..core.unify import unify
from ..core.world import BEGINNING, World
from ..goals.relations import delayed
from ..kanren_adapter.closures import as_data
from ..nested.nesting import Moment, Within, cycle_error, notice_order_sensitive_goal
from ..printer import plural
from ..rules.calls import call_rule, is_long
from ..store.conditions import summary
from ..store.contents import constraints_on, is_watched
from ..terms.variants import by_type, variant
from .best import Leaders, Preference
from .tables import Entry, Evaluation, Needs, Table, Tables, produce

P = ParamSpec("P")
_NO_NEEDS = Needs()
_MANY_RESTARTS = 16  # after which a table takes all the bound variables, not one more at a time


@overload
def tabled(rule: Callable[P, Goal]) -> Callable[P, Goal]: ...
@overload
def tabled(
    *, least: str | None = None, most: str | None = None
) -> Callable[[Callable[P, Goal]], Callable[P, Goal]]: ...
def tabled(rule: Any = None, *, least: str | None = None, most: str | None = None) -> Any:
    """Like `@relation`, and each answer comes once. The tables last for one run.

    `least` or `most` names a parameter. Only its best value is kept, for each value of the others.
    """
    if rule is None:
        return partial(tabled, least=least, most=most)
    if not callable(rule):
        raise InputError(f"write @tabled(least={rule!r:.60}) or @tabled(most={rule!r:.60})")
    if least is None and most is None:
        return delayed(rule, call_tabled)
    return delayed(rule, _CallForBest(Preference.of(rule, least, most)))


@dataclass(frozen=True)
class _CallForBest:
    """The action of such a call. Whatever it gives for that parameter is compared afterwards."""

    preference: Preference

    def __call__(self, world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
        general, best, place = list(args), Fresh(), 1 + self.preference.place
        general[place] = best
        comparing = before(eq(args[place], best), rest, depth, world)
        return _call(world, tuple(general), comparing, depth, self)


class _Request(NamedTuple):
    """All that a call's answers depend on, resolved."""

    key: Hashable
    key_of_arguments: Hashable
    needs: Needs
    arguments: tuple[Term, ...]
    outer_values: list[Term]
    constraints: list[Call]
    unknowns: list[Term]


def call_tabled(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    tracer = world.context.tracer
    if tracer and not tracer.table:
        return call_rule(world, args, rest, depth)
    return _call(world, args, rest, depth, call_tabled)


def _call(world: World, args: Any, rest: Todo, depth: int, action: Action) -> Todo | None:
    context, within = world.context, world.notes.within
    context.ticks += 1
    filling: Table | None = within and within.table
    if filling and filling.is_void:
        return None
    if filling and action is not call_tabled and args[0] not in filling.rules:
        filling = None  # only a recursion may read the best so far, so this call waits for the end
    goal = None if filling else _in_loops(world, args, action)
    if goal:
        return before(goal, rest, depth, world)
    tables = Tables.of(context)
    request = _request(world, args, tables, action)
    table = tables.by_key.get(request.key)
    if table and table.is_cut_short and within:
        raise CutOff("a negation or a total needs the whole table")
    if filling and not (table and table.is_complete):
        table = filling.evaluation.tables.get(request.key)
    is_new = table is None
    if table is None:
        evaluation = filling.evaluation if filling else Evaluation(context)
        table = _new_table(world, args[0], request, action, evaluation)
    elif world.notes.frame:
        world.notes.frame.record(
            "table", table.call.name, *request.arguments, note=_progress(table)
        )
    if not table.has_constrained_reader and _has_constraints(world, args[0], request.unknowns):
        table.has_constrained_reader = True

    unknowns = tuple(request.unknowns)
    reading: Todo = _read, (table, 0, unknowns, args), rest, depth
    if table.is_complete or (filling and not is_new):
        return reading
    if filling:  # fill the new table first, and then read it
        world.choices += (world.trail, reading), (BEGINNING, (produce, (table,), rest, 0))
        return None
    tables.by_key[request.key] = table
    if is_new and table.leaders:
        tables.for_best.append(table)
    return _read_from_outside(world, (table, unknowns, args), rest, depth)


def _in_loops(world: World, args: Any, action: Action, given: Iterable[Term] = ()) -> Call | None:
    if not (action is call_tabled and is_long(world.context)):
        return None
    return world.context.compiler.tabled_call_in_loops(world, args, given)  # type: ignore[no-any-return]


def _request(world: World, args: Any, tables: Tables, action: Action) -> _Request:
    rule, arguments = args[0], args[1:]
    if any(map(callable, arguments)):  # a goal among them has to show its variables
        arguments = as_data(Call(call_tabled, args, is_relation=True)).written_args
    arguments = resolve(arguments, world.bindings)
    shape, unknowns = variant(arguments, by_type)
    key_of_arguments = rule, action, shape
    key: Hashable = key_of_arguments
    needs = tables.needs.get(key_of_arguments, _NO_NEEDS)
    outer_values, constraints = [], []
    if needs.whole_state or needs.restarts >= _MANY_RESTARTS:
        needs.restarts = 0
        needs.outer_variables[:] = dict.fromkeys([*needs.outer_variables, *_bound_outside(world)])
    if needs.outer_variables:
        outer_values = resolve(needs.outer_variables, world.bindings)
        _, unknowns = variant((arguments, outer_values))
    if needs.constraints:
        world.context.is_order_sensitive = True
        notice_order_sensitive_goal(world)
        if _has_constraints(world, rule, unknowns):
            constraints = resolve(constraints_on(unknowns, world), world.bindings)
    if outer_values or constraints:
        shape, unknowns = variant((arguments, outer_values, constraints), by_type)
        key = key_of_arguments, shape
    return _Request(key, key_of_arguments, needs, arguments, outer_values, constraints, unknowns)


def _bound_outside(world: World) -> list[Term]:
    """The bound variables, less those of the table being filled, which differ at each level."""
    table = _nearest_table(world.notes.within)
    return [x for x in world.bindings if is_var(x) and not (table and table.began.saw_made(x))]


def _has_constraints(world: World, rule: Any, unknowns: list[Term]) -> bool:
    """Those on a recursive call do not count: each level could add more, and never come back."""
    if not (world.propagate and any(is_watched(x, world) for x in unknowns)):
        return False
    return rule not in _rules_being_tabled(world.notes.within)


def _rules_being_tabled(within: Within | None) -> frozenset[Any]:
    table = _nearest_table(within)
    return table.rules if table else frozenset()


def _nearest_table(within: Within | None) -> Table | None:
    return next((each.table for each in within.outward() if each.table), None) if within else None


def _new_table(
    world: World, rule: Any, request: _Request, action: Action, evaluation: Evaluation
) -> Table:
    within, frame, began = world.notes.within, world.notes.frame, Moment()
    given = request.arguments, request.outer_values, request.constraints, tuple(request.unknowns)
    arguments, outer_values, constraints, unknowns = renamed(given, request.unknowns)
    if frame:
        frame.tracer.sources.copy_names(request.unknowns, unknowns)
    rules = _rules_being_tabled(within)
    table = Table(
        key=request.key,
        key_of_arguments=request.key_of_arguments,
        began=began,
        call=Call(action, (rule, *arguments), getattr(rule, "__name__", ""), True),
        outer_values=dict(zip(request.needs.outer_variables, outer_values, strict=True)),
        constraints=constraints,
        unknowns=unknowns,
        caller=within,
        rules=rules if rule in rules else rules | {rule},
        frame=frame and frame._replace(opened=None),
        evaluation=evaluation,
        sees_constraints=request.needs.constraints,
        sees_whole_state=request.needs.whole_state,
        leaders=Leaders(action.preference) if isinstance(action, _CallForBest) else None,
    )
    table.evaluation.add(table)
    return table


def _progress(table: Table) -> str:
    found = f"{len(table.entries)} {plural('answer', len(table.entries))}"
    return found if table.is_complete else f"{found} so far"


def _read(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """Read entry n of a table that is complete, or that this very search fills."""
    table, n, unknowns, call_args = args
    world.context.ticks += 1
    frame = world.notes.frame
    if table.is_void:  # what it gives twice, the reader's own table drops
        return table.call.action, call_args, rest, depth
    while table.is_beaten(n):
        n += 1
    if n == len(table.entries):
        if not table.is_complete:
            table.waiting.append((world.trail, (_read, (table, n, *args[2:]), rest, depth)))
            if frame:
                frame.postpone_failures(table.evaluation.on_completion)
        return None
    if frame:
        world.note(frame=frame.reading(n, len(table.entries)))
    if n + 1 < len(table.entries) or not table.is_complete:
        world.choices.append((world.trail, (_read, (table, n + 1, *args[2:]), rest, depth)))
    return _use(world, (table.entries[n], unknowns), rest, depth)


@streaming
def _read_from_outside(world: World, table: Table, unknowns: Term, call_args: Any) -> Stream:
    """Branches that make the same call share its evaluation, even while it is unfinished."""
    evaluation, mark, n = table.evaluation, world.trail, 0
    has_tried_loops = is_long(world.context)

    def has_entry() -> bool:
        return n < len(table.entries) and (table.is_complete or not table.leaders)

    while True:
        if has_entry():
            if not table.is_beaten(n):
                yield Call(_use, (table.entries[n], unknowns))
                world.go_to(mark)
            n += 1
        elif table.is_complete:
            return
        elif table.is_void:
            yield lall(Call(table.call.action, call_args), Call(_unless_given, (table, unknowns)))
            return
        elif evaluation.error:
            raise evaluation.error
        elif evaluation.is_running:
            return _came_back(table, world)
        elif not has_tried_loops and is_long(world.context):
            has_tried_loops = True
            given = (entry.values for entry in table.entries)
            if goal := _in_loops(world, call_args, table.call.action, given):
                yield goal
                return
        else:
            yield from evaluation.advance(table)
            if not (has_entry() or table.is_complete):
                yield PAUSE


def _unless_given(world: World, args: Any, rest: Todo, depth: int) -> Todo | None:
    """Fail on an answer that a table gave before it was void."""
    table, unknowns = args
    key, no_conditions = summary(resolve(unknowns, world.bindings), [])
    return None if no_conditions in table.seen.get(key, ()) else rest


def _came_back(table: Table, world: World) -> None:
    """The call is inside itself, by way of a negation, an aggregate or a goal of kanren's."""
    chain = [Within(table.call, world.notes.within, table)]
    for within in world.notes.within.outward() if world.notes.within else ():
        chain.append(within)
        if within.table is table:
            break
    if any(within.goal and not within.table for within in chain):
        raise cycle_error(chain)
    for within in chain:
        if within.table and within.table.leaders:
            raise InputError(
                f"{within.table.call.name} cannot keep only {within.table.leaders.preference} "
                "while it calls itself from a function of a state: write that goal as a @relation"
            )
    for within in chain:
        if within.table and within.table.evaluation is not table.evaluation:
            within.table.evaluation.is_tentative = True
    if table.evaluation.peeked_at is None:
        table.evaluation.peeked_at = table.evaluation.size


def _use(world: World, args: tuple[Entry, Term], rest: Todo, depth: int) -> Todo | None:
    (values, conditions, inside, proof), unknowns = args
    if inside:
        values, conditions, proof = renamed((values, conditions, proof), inside)
    if proof and world.notes.frame:
        world.note(frame=world.notes.frame._replace(clause=proof[0], proofs=proof[1]))
    if not unify(unknowns, values, world):
        return None
    return all_of(world, conditions, rest, depth)

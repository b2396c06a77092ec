"""Answer tables, and the search that fills them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.errors import Outgrown, Restart
from ..core.goals import Call, Choice, Stream, Todo, all_of, draw, lany
from ..core.search import search
from ..core.terms import Atom, Term, resolve, variables
from ..core.world import BEGINNING, Context, World
from ..goals.negation import portable
from ..nested.nesting import InnerBindings, Moment, OuterVariable, Within
from ..rules.calls import interpret
from ..search.budget import check_table
from ..search.scheduler import FairScheduler
from ..store.conditions import conditions_of, summary
from ..store.finishing import finish
from .best import Leaders

_LONGER_TURN = 64  # ticks. The callers are all waiting for this search anyway
_PATIENCE = 1_000  # ticks, so that a small table has the same order whenever it is filled


class Entry(NamedTuple):
    """An answer in a table."""

    values: tuple[Term, ...]  # of the call's variables
    conditions: list[Call]  # still waiting when the rule ended
    unknowns: list[Term]  # renamed at each use
    proof: Any  # in a trace, the clause that was used and the proofs of its goals


@dataclass
class Needs:
    """What a call has turned out to depend on, besides its arguments."""

    outer_variables: list[Term] = field(default_factory=list)
    restarts: int = 0  # to take in more of those
    whole_state: bool = False  # a goal of kanren's copies it, and could then read anything
    constraints: bool = False


@dataclass
class Tables:
    """Those of one run: complete ones, and the outermost of each evaluation under way."""

    by_key: dict[Hashable, "Table"] = field(default_factory=dict)
    needs: dict[Hashable, Needs] = field(default_factory=dict)  # by the key of the arguments
    for_best: list["Table"] = field(default_factory=list)  # outermost ones, even if cut off

    @staticmethod
    def of(context: Context) -> "Tables":
        if Tables not in context.memo:
            context.memo[Tables] = Tables()
        return context.memo[Tables]  # type: ignore[no-any-return]


@dataclass(eq=False, slots=True)
class Table(Atom):
    key: Hashable
    key_of_arguments: Hashable
    began: Moment  # the variables in the next four fields are newer
    call: Call
    outer_values: dict[Term, Term]
    constraints: list[Call]
    unknowns: tuple[Term, ...]
    caller: Within | None
    rules: frozenset[Any]  # its own, and those of the tables that it is filled for
    frame: Any
    evaluation: "Evaluation"
    sees_constraints: bool
    sees_whole_state: bool
    leaders: Leaders | None  # if it keeps only the best answers
    has_constrained_reader: bool = False
    is_complete: bool = False
    is_void: bool = False
    is_cut_short: bool = False  # it only passes for complete: see unfinished.py
    entries: list[Entry] = field(default_factory=list)
    seen: dict[Hashable, list[frozenset[Hashable]]] = field(default_factory=dict)  # their summaries
    waiting: list[Choice] = field(default_factory=list)  # the readers that have used every entry

    @property
    def needs(self) -> Needs:
        return self.evaluation.of_run.needs.setdefault(self.key_of_arguments, Needs())

    def is_beaten(self, n: int) -> bool:
        return self.leaders is not None and n in self.leaders.beaten

    def notice_order_sensitive_goal(self) -> None:
        """This call needs its caller's constraints, and so do those that it is made for."""
        unaware = []
        for within in Within(self.call, self.caller, self).outward():
            if within.table and within.table.sees_constraints:
                break
            if within.table:
                unaware.append(within.table)
        for table in unaware:
            table.sees_constraints = table.needs.constraints = True
        if self.is_void or any(table.has_constrained_reader for table in unaware):
            raise _Void([self, *unaware])


class _Void(Restart):
    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables


class Evaluation:
    """The tables of one outermost call. Other calls share them once all are complete."""

    def __init__(self, context: Context) -> None:
        self.world = World(context)
        self.world.bindings = InnerBindings()
        self.of_run = Tables.of(context)
        self.tables: dict[Hashable, Table] = {}
        self.size = 0
        self.is_running = False
        self.error: BaseException | None = None
        self.on_completion: list[Callable[[], None]] = []
        # A goal of kanren's cannot wait at a table. It reads the entries so far, and if more
        # arrive, the whole search is made again.
        self.peeked_at: int | None = None  # its size at the first such reading
        self.is_tentative = False  # it rests on such a reading of another evaluation
        self.keeps_best = False  # so an answer in any of its tables may yet be withdrawn
        self._is_confirming = False
        self._search: Stream | None = None

    def add(self, table: Table) -> None:
        self.tables[table.key] = table
        self.keeps_best = self.keeps_best or table.leaders is not None
        self.grow()

    def grow(self) -> None:
        self.size += 1
        check_table(self.size)

    def advance(self, root: Table) -> Stream:
        """Run for a turn."""
        if self._search is None:
            self._search = self._filling(root, [root])
        else:
            self.world.context.turn_ends += _LONGER_TURN
        self.is_running = True
        try:
            if (yield self._search):
                return
        except BaseException as error:
            self._fail(root, error)
            return
        finally:
            self.is_running = False
        if self.peeked_at not in (None, self.size) or self._starts_confirming():
            self.peeked_at = None
            self._search = self._filling(root, list(self.tables.values()))
        else:
            self._complete(root)
        for table in self.tables.values():
            table.waiting.clear()

    def _filling(self, root: Table, tables: list[Table]) -> Stream:
        goal = lany(*(Call(produce, (table,)) for table in tables))
        return search(self.world, goal, _Scheduler(self, root))

    def _starts_confirming(self) -> bool:
        """If an answer was beaten, forget all that may have followed from it. See best.py."""
        tables = self.tables.values()
        if self._is_confirming or not any(t.leaders and t.leaders.beaten for t in tables):
            return False
        self._is_confirming = True
        for table in tables:
            if table.leaders:
                table.leaders.doubt_all()
            else:
                table.entries.clear()
                table.seen.clear()
        return True

    def _complete(self, root: Table) -> None:
        for table in self.tables.values():
            if table.leaders:
                table.leaders.require_confirmed()
        for table in self.tables.values():
            table.is_complete = True
        if self.is_tentative:
            del self.of_run.by_key[root.key]
        else:
            self.of_run.by_key.update(self.tables)
        for action in self.on_completion:
            action()

    def _fail(self, root: Table, error: BaseException) -> None:
        if not root.is_complete:
            self.of_run.by_key.pop(root.key, None)
        if isinstance(error, _Void):
            root.is_void = True
            if all(table.evaluation is self for table in error.tables):
                return
        else:
            self.error = error
        if not isinstance(error, Outgrown):
            raise error


class _Scheduler(FairScheduler):
    """It also deals with a branch that finds its table void."""

    def __init__(self, evaluation: Evaluation, root: Table) -> None:
        super().__init__(evaluation.world, _PATIENCE)
        self._evaluation = evaluation
        self._root = root

    def drop(self, reason: Outgrown | Restart, todo: Todo) -> None:
        world = self._evaluation.world
        if isinstance(reason, OuterVariable):
            table = world.notes.within.table
            known = table.needs.outer_variables
            if reason.variable is None:
                table.needs.whole_state = True
            else:
                table.needs.restarts += 1
                known[:] = dict.fromkeys([*known, reason.variable, *_outer_variables(todo, table)])
            reason = _Void([table])
        if not isinstance(reason, _Void):
            return super().drop(reason, todo)
        if any(t is self._root or t.evaluation is not self._evaluation for t in reason.tables):
            raise reason
        if world.notes.frame:
            world.notes.frame.postpone_failures([])  # for ever
        for table in reason.tables:
            if not (table.is_void or table.is_complete):
                table.is_void = True
                del self._evaluation.tables[table.key]
                world.choices += table.waiting


def _outer_variables(todo: Any, table: Table) -> list[Term]:
    """Those that the branch was about to meet as well, so that one new start does for them all."""
    terms = []
    while todo:
        action, args, todo, _ = todo
        terms.append(args[-1] if action is draw else args)
    return [x for x in variables(terms, {}) if not table.began.saw_made(x)]


def produce(world: World, args: tuple[Table], rest: Todo, depth: int) -> Todo | None:
    """The action that runs a table's rule, in an empty world, and records each answer."""
    (table,) = args
    world.go_to(BEGINNING)
    world.put(vars(world.bindings), "began", table.began)
    world.put(vars(world.bindings), "has_all_outer", table.sees_whole_state)
    for variable, value in table.outer_values.items():
        world.put(world.bindings, variable, value)
    levels = (table.caller.levels, table.caller.earlier_goal) if table.caller else ()
    world.note(within=Within(table.call, table.caller, table, *levels), frame=table.frame)
    body = Call(interpret, table.call.args)
    goals = *table.constraints, body, finish(table.unknowns, is_final=False)
    return all_of(world, goals, (_record, (table,), None, 0), 0)


def _record(world: World, args: tuple[Table], rest: Todo, depth: int) -> None:
    (table,) = args
    if table.is_void:
        return
    values = resolve(table.unknowns, world.bindings)
    conditions = conditions_of(values, world)
    if conditions:
        unknowns = variables([values, conditions], world.bindings)
        conditions = [
            portable(each, unknowns, world, table.call, table.began) for each in conditions
        ]
        conditions = resolve(conditions, world.bindings)
    if table.leaders:
        answer = resolve(table.call, world.bindings)
        if conditions or variables(values, {}):
            table.leaders.refuse_unknown(answer)
        if table.waiting:
            table.leaders.watch_for_endless_gain(table.call)
        if not table.leaders.admits(answer, len(table.entries)):
            return
    elif not _is_new(table, values, conditions):
        return
    proof = world.notes.frame and world.notes.frame.stored(world)
    table.entries.append(Entry(values, conditions, variables([values, conditions], {}), proof))
    world.choices += table.waiting
    table.waiting = []
    if not (values or conditions or table.evaluation.keeps_best):  # a plain yes is all there is
        table.is_complete = True
        table.evaluation.of_run.by_key[table.key] = table
    table.evaluation.grow()


def _is_new(table: Table, values: Term, conditions: list[Call]) -> bool:
    """It is not if the table has the same values on the same conditions, or on fewer."""
    key, condition_keys = summary(values, conditions)
    known = table.seen.setdefault(key, [])
    if any(fewer <= condition_keys for fewer in known):
        return False
    known.append(condition_keys)
    return True

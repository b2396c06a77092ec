"""Writing goals as loops."""

import re
from collections.abc import Sequence
from itertools import combinations, compress
from typing import Any

from ...constraints.arithmetic import SUM
from ...constraints.different import DISTINCT
from ...constraints.division import DIVMOD
from ...constraints.products import TOTAL
from ...core.goals import Call, all_of, any_of, eq, equal, lany
from ...core.terms import Fresh, Term, fresh, is_var, parts, resolve, variables, walk
from ...core.world import Context
from ...goals.facts import look_up, look_up_by_name, with_every_column
from ...goals.negation import NEGATION, awaited, owns
from ...goals.overlaps import rule_out
from ...goals.subsets import choose
from ...rules.calls import call_rule
from ...rules.members import members, members_so_far
from ...store.disequality import DIFFERENT, UNLIKE
from ...tabling.tabled import call_tabled
from ..busy_rules import body_for
from ..source import Source, indented, tuple_of
from .branch import PAUSE, Branch, Code, Pending
from .constraints import (
    NARROWING,
    NARROWING_ALONE,
    RUNNING_PYTHON,
    TOOLS,
    WRITABLE,
    Constraints,
    whole_divisions,
)
from .expressions import DoesNotFit, Expressions
from .loop_tables import Tables
from .values import (
    IDLE,
    GiveUp,
    Plainness,
    are_alike,
    is_compound,
    not_found,
    shallow,
    splits_of_size,
    typed,
)

_MOST_GOALS = 3_000  # that are written. What follows a conde is written once for each clause
_MOST_ITEMS = 100_000  # of a range
_USUAL_LENGTH = 10  # of a tuple that is not known until the loops run
_MOST_UNPRUNED = 1_000  # items that loops may try where the search might have tried none


class Writer:
    def __init__(self, context: Context, given: Plainness, counts_rows: bool) -> None:
        self.has_choice = False  # a conde was met
        self._context = context
        self._source = Source()
        self._terms = Expressions(self._source, given)
        self._constraints = Constraints(self._source, self._terms, context)
        self._fillers: dict[Any, str] = {}
        self._written = 0
        self._counts_rows = counts_rows

    @property
    def is_exact(self) -> bool:
        return self._terms.held is not Plainness.LOOSE

    def function(self, goals: Sequence[Any], inputs: Sequence[Term], answer: Term) -> Any:
        """A generator function of the inputs' values. It yields IDLE, and values of `answer`."""
        parameters = [self._terms.know(x) for x in inputs]
        tables = Tables(may_cut_off=self._context.exhaustive)
        branch = Branch((), lambda at: [f"yield {self._terms.value(answer, at, True)}"], tables)
        try:
            name = self._define(parameters, self._write(branch.then(*goals)))
            return self._source.run(name, _TOOLS | {"exact": self.is_exact, "work": 0})
        except (RecursionError, SyntaxError, MemoryError):  # too many goals or loops in a row
            raise DoesNotFit from None

    def _write(self, branch: Branch) -> Code:
        self._written += 1
        if self._written > _MOST_GOALS:
            raise DoesNotFit
        for goal in sorted(branch.waiting, key=lambda each: each.call.action in RUNNING_PYTHON):
            if self._is_ready(goal.call, branch):
                others = tuple(other for other in branch.waiting if other is not goal)
                return self._constraint(goal, branch._replace(waiting=others), has_waited=True)
        if not branch.goals:
            return self._finish(branch)
        goal, branch = branch.goals[0], branch._replace(goals=branch.goals[1:])
        call, within = self._context.read(goal.call), goal.within
        if call.action is all_of:
            return self._write(branch.then(*call.args, within=within))
        if call.action is owns:
            return self._write(branch)
        if call.action is any_of:
            self.has_choice = self.has_choice or not branch.is_filling
            clauses = (self._write(branch.then(clause, within=within)) for clause in call.args)
            return [line for code in clauses for line in code]
        if call.action is equal:
            return self._equal([call.args], branch)
        if call.action in (members, members_so_far):
            return self._member(call.args[0], call.args[1], branch)
        if call.action is choose:
            return self._choose(call, branch)
        if call.action is look_up:
            return self._facts(call, branch)
        if call.action is look_up_by_name:
            return self._facts(with_every_column(call), branch)
        if call.action is call_rule and call.args[0] not in within:
            return self._write(branch.then(self._body(call.args), within=within | {call.args[0]}))
        if call.action is call_tabled:
            return self._tabled(call, branch)
        if call.action is rule_out:
            negation, may_wait = call.args
            if self._counts_rows and (may_wait or self._is_ready(negation, branch)):
                branch = branch.then(negation, within=within)
            return self._write(branch)
        if call.action is DISTINCT:
            pairs = combinations(_items(call.args[0], branch), 2)
            return self._write(branch.then(*(DIFFERENT.of(*pair) for pair in pairs)))
        if call.action is TOTAL:
            return self._write(branch.then(*_sums(_items(call.args[0], branch), call.args[1])))
        if call.action is UNLIKE:
            return self._write(branch.then(NEGATION.of(eq(call.args[0], call.args[1].term))))
        if call.action is DIVMOD:
            return self._write(branch.then(*whole_divisions(*call.args)))
        if call.action not in (NEGATION, *WRITABLE):
            raise DoesNotFit
        if self._is_ready(call, branch):
            return self._constraint(Pending(call, within), branch, has_waited=False)
        return self._write(branch._replace(waiting=(*branch.waiting, Pending(call, within))))

    def _finish(self, branch: Branch) -> Code:
        """Only negations may still wait. No answer shows their unknowns, so those mean "any"."""
        if not branch.waiting:
            return branch.end(branch)
        if any(goal.call.action is not NEGATION for goal in branch.waiting):
            raise DoesNotFit
        return self._negation(branch.waiting[0], branch._replace(waiting=branch.waiting[1:]))

    # Unification.

    def _equal(self, equations: list[Any], branch: Branch) -> Code:
        if not equations:
            return self._write(branch)
        (u, v), others = equations[0], equations[1:]
        u, v = walk(u, branch.bindings), walk(v, branch.bindings)
        if u is v:
            return self._equal(others, branch)
        for x, term in (u, v), (v, u):
            if is_var(x) and x not in self._terms.names:
                if x in variables(term, branch.bindings):
                    return []
                self._terms.check(term, branch)
                return self._equal(others, branch._replace(bindings=branch.bindings | {x: term}))
        if self._terms.is_known((u, v), branch):
            return _guarded(self._terms.same(u, v, branch), self._equal(others, branch))
        if is_var(u) or is_var(v):
            value, pattern = (u, v) if is_var(u) else (v, u)
            return self._take_apart(self._terms.value(value, branch), pattern, others, branch)
        self._terms.check(u, branch)
        self._terms.check(v, branch)
        if is_compound(u) and type(u) is type(v):
            u, v = u.args, v.args
        if not (isinstance(u, tuple) and isinstance(v, tuple) and len(u) == len(v)):
            return []
        if tuple not in (type(u), type(v)) and type(u) is not type(v):
            return []
        return self._equal([*zip(u, v, strict=True), *others], branch)

    def _take_apart(self, value: str, pattern: Term, others: list[Any], branch: Branch) -> Code:
        self._terms.check(pattern, branch)
        kind = self._source.constant(type(pattern))
        if is_compound(pattern):
            test, value, pattern = f"type({value}) is {kind}", f"{value}.args", pattern.args
        elif type(pattern) is tuple:
            test = f"isinstance({value}, tuple)"
        else:
            test = f"type({value}) in (tuple, {kind})"
        test += f" and len({value}) == {len(pattern)}"
        found, names = self._terms.new_known(len(pattern))
        rest = self._equal([*zip(pattern, found, strict=True), *others], branch)
        return _guarded(test, [f"{names} = {value}", *rest] if rest else [])

    # Loops.

    def _member(self, item: Term, items: Term, branch: Branch) -> Code:
        items, before = walk(items, branch.bindings), []
        if is_var(items):
            values = self._terms.value(items, branch)
            before = [f"if not isinstance({values}, tuple): raise GiveUp"]
        elif type(items) is str or (
            type(items) is range and len(items[:_MOST_ITEMS]) == len(items)
        ):
            values = self._source.constant(items)
        elif self._terms.is_known(items, branch):
            values = tuple_of(self._terms.value(each, branch) for each in _items(items, branch))
        else:
            choices = [eq(item, each) for each in _items(items, branch)]
            return self._write(branch.then(lany(*choices)))
        branch = self._entering(_USUAL_LENGTH if is_var(items) else len(items), branch)
        [each], _ = self._terms.new_known(1)
        body = self._equal([(item, each)], branch)
        return before + self._loop(self._terms.names[each], values, body)

    def _facts(self, call: Call, branch: Branch) -> Code:
        rows, args = call.args[0].table, call.written_args
        if self._counts_rows:
            rows = rows.with_repeats()
        if not rows.rows:
            return []
        columns = tuple(n for n, arg in enumerate(args) if self._terms.is_known(arg, branch))
        keys = [self._terms.value(args[n], branch) for n in columns]
        for n in columns:
            self._terms.note_column(rows, n)
        keys_in_use = len(rows.index(columns)) if columns else 1
        branch = self._entering(len(rows.rows) // keys_in_use, branch)
        if columns:
            index = self._source.constant(rows.index(columns))
            found = f"{index}.get({keys[0] if len(keys) == 1 else tuple_of(keys)}, ())"
            for n, key in zip(columns, keys, strict=True):
                kinds = self._terms.kinds(walk(args[n], branch.bindings)) or {str, int}
                if rows.origin and rows.origin.may_mistake(n, kinds):
                    found += f" or not_found({self._source.constant(rows.origin)}, {n}, {key})"
        else:
            found = self._source.constant(rows.rows)
        row, names = self._terms.new_known(len(args))
        self._terms.columns |= {x: (rows, n) for n, x in enumerate(row)}
        others = [(args[n], row[n]) for n in range(len(args)) if n not in columns]
        body = self._equal(others, branch)
        for n, key in zip(columns, keys, strict=True):
            body = _guarded(f"(exact or are_alike({key}, {self._terms.names[row[n]]}))", body)
        return self._loop(names, found, body)

    def _choose(self, call: Call, branch: Branch) -> Code:
        """One size at a time, so that the constraints on the size come before the groups."""
        owner, size, *groups = (walk(arg, branch.bindings) for arg in call.args)
        most = len(owner.roster.names)
        if not self._terms.is_known(size, branch):
            return self._member(size, range(most + 1), branch.then(call))
        self._terms.note(Plainness.GROUPED)
        unknown = [g for g in groups if is_var(g) and g not in self._terms.names]
        given = [self._source.constant(owner.roster), self._terms.value(size, branch)]
        for group in groups:
            given.append("UNKNOWN" if group in unknown else self._terms.group(group, branch))
        branch = self._entering(2**most, branch)
        found, names = self._terms.new_known(len(groups))
        pairs = [pair for pair in zip(groups, found, strict=True) if pair[0] in unknown]
        splits = f"splits_of_size({', '.join(given)})"
        return self._loop_in_batches(names, splits, self._equal(pairs, branch))

    def _entering(self, size: int, branch: Branch) -> Branch:
        """The search narrows numbers before they are known, and so may rule out a whole loop.

        That takes a known value, and a product, a maximum, or two constraints on one unknown.
        """
        waiting = [goal.call for goal in branch.waiting if goal.call.action in NARROWING]
        each_has = [variables(call.args, branch.bindings) for call in waiting]
        unknowns = [x for some in each_has for x in some if x not in self._terms.names]
        are_linked = len(set(unknowns)) < len(unknowns)
        can_narrow = are_linked or any(call.action in NARROWING_ALONE for call in waiting)
        if not (can_narrow and any(x in self._terms.names for some in each_has for x in some)):
            return branch._replace(unpruned=1)
        if branch.unpruned * size > _MOST_UNPRUNED:
            raise DoesNotFit
        return branch._replace(unpruned=branch.unpruned * size)

    def _loop(self, target: str, values: str, body: Code) -> Code:
        """Every loop over values is written here, and so counts its work."""
        if not body:
            return []
        items = self._source.new_name("items")
        code = [f"{items} = {values}", f"work += len({items})", *PAUSE]
        return [*code, f"for {target} in {items}:", *indented(body)]

    def _loop_in_batches(self, target: str, batches: str, body: Code) -> Code:
        """For values that are made as they are needed. An empty batch is a pause."""
        batch = self._source.new_name("batch")
        each = [f"if not {batch}: yield IDLE", *self._loop(target, batch, body)]
        return [f"for {batch} in {batches}:", *indented(each)]

    # Constraints.

    def _is_ready(self, call: Call, branch: Branch) -> bool:
        if call.action is NEGATION:
            return self._terms.is_known(awaited(call.args, branch.bindings), branch)
        return self._constraints.is_ready(call, branch)

    def _constraint(self, goal: Pending, branch: Branch, has_waited: bool) -> Code:
        if goal.call.action is NEGATION:
            return self._negation(goal, branch)
        before, test, then, equations = self._constraints.statements(goal.call, branch, has_waited)
        rest = self._equal(list(equations), branch)
        body = [*then, *rest] if rest else []
        return [*before, *(_guarded(test, body) if test else body)]

    def _negation(self, goal: Pending, branch: Branch) -> Code:
        inner = Branch(
            goals=tuple(Pending(each, goal.within) for each in goal.call.args),
            end=lambda at: ["yield"],
            tables=Tables(),  # which it can complete, while the outer ones are still being filled
            bindings=branch.bindings,
            being_filled=branch.being_filled,
            negated_in=branch.being_filled,
        )
        known = set(self._terms.names.values())
        code = self._write(inner)
        given = _used(code, known)
        search = f"{self._define(given, code)}({', '.join(given)})"
        rest = self._write(branch) or ["pass"]
        unless = ["if item is not IDLE: break", "yield IDLE"]
        return [f"for item in {search}:", *indented(unless), "else:", *indented(rest)]

    # Rules.

    def _body(self, args: tuple[Term, ...]) -> Call:
        body = body_for(self._context, args)
        if body is None or body.tails:
            raise DoesNotFit
        values = {x: arg for x, arg in zip(body.arguments, args[1:], strict=True) if is_var(x)}
        values |= {x: Fresh() for x in body.own}
        if not values.keys() >= set(variables(body.goal, {})):  # it holds an outer variable
            raise DoesNotFit
        return resolve(body.goal, values)  # type: ignore[no-any-return]

    def _tabled(self, call: Call, branch: Branch) -> Code:
        """Outside a table, the call is a loop over `tables.read(table)`. Inside one, it is

        def resume(batch):
            for answer in batch: rest
        tables.wait(table, resume)
        """
        args = [walk(arg, branch.bindings) for arg in call.written_args]
        mode = tuple(self._terms.is_known(arg, branch) for arg in args)
        outputs = [arg for arg, is_input in zip(args, mode, strict=True) if not is_input]
        if outputs != variables(outputs, branch.bindings) or call.args[0] in branch.negated_in:
            raise DoesNotFit
        inputs = self._stored(list(compress(args, mode)), branch)
        tables, fill = self._source.constant(branch.tables), self._filler(call, mode, branch)
        code = [f"inputs = {inputs}"]
        table = f"{tables}.table({fill}, inputs if exact else typed(inputs), inputs)"
        known = set(self._terms.names.values())
        answer, names = self._terms.new_known(len(outputs))
        rest = self._equal(list(zip(outputs, answer, strict=True)), branch) or ["pass"]
        if branch.waiting:  # from which the search might know more, and fill a smaller table
            branch.tables.may_cut_off = False
        if not branch.is_filling:
            return [*code, *self._loop_in_batches(names, f"{tables}.read({table})", rest)]
        kept = "".join(f", {name}={name}" for name in _used(rest, known))
        resume = ["global work", *self._loop(names, "batch", rest)]
        code += [f"def resume(batch{kept}):", *indented(resume)]
        return [*code, f"{tables}.wait({table}, resume)"]

    def _filler(self, call: Call, mode: tuple[bool, ...], caller: Branch) -> str:
        """The name of the function that fills a table of the rule, from its inputs."""
        rule, key = call.args[0], (call.args[0], mode, caller.tables)
        if key in self._fillers:
            return self._fillers[key]
        name = self._fillers[key] = self._source.new_name("fill")
        args = [Fresh() for _ in mode]
        inputs = [self._terms.know(x) for x in compress(args, mode)]
        outputs = [x for x in args if x not in self._terms.names]
        tables = self._source.constant(caller.tables)

        def store(at: Branch) -> Code:
            code = [f"answer = {self._stored(outputs, at)}"]
            code.append("key = answer if exact else typed(answer)")
            return [*code, f"if key not in seen: {tables}.add(table, key, answer)"]

        branch = Branch((), store, caller.tables, is_filling=True, negated_in=caller.negated_in)
        branch = branch._replace(being_filled=caller.being_filled | {rule})
        code = self._write(branch.then(self._body((rule, *args))))
        self._define(["table", *inputs], ["seen = table.seen", *code], name)
        return name

    def _stored(self, terms: list[Term], branch: Branch) -> str:
        text = tuple_of(self._terms.value(term, branch) for term in terms)
        values = (walk(term, branch.bindings) for term in terms)
        is_built = any(not is_var(value) and parts(value, {}) for value in values)
        return f"shallow({text})" if is_built else text

    def _define(self, parameters: list[str], code: Code, name: str = "") -> str:
        """A generator function, even if the code never yields. All share one count of work."""
        code = ["global work", *code, "yield from ()"]
        return self._source.define(", ".join(parameters), code, name)


def _items(items: Term, branch: Branch) -> list[Term]:
    items = walk(items, branch.bindings)
    if not isinstance(items, list | tuple):
        raise DoesNotFit
    return list(items)


def _sums(numbers: list[Term], total: Term) -> list[Call]:
    so_far = [0, *fresh(len(numbers))]
    sums = map(SUM.of, so_far, numbers, so_far[1:])
    return [*sums, SUM.of(so_far[-1], 0, total)]


def _guarded(test: str, body: Code) -> Code:
    """Two tests in a row share one `if`, since Python allows only a hundred levels."""
    if not body:
        return []
    is_one_test = body[0].startswith("if ") and body[0].endswith(":")
    if is_one_test and all(line.startswith(" ") for line in body[1:]):
        return [f"if {test} and {body[0].removeprefix('if ')}", *body[1:]]
    return [f"if {test}:", *indented(body)]


def _used(code: Code, names: set[str]) -> list[str]:
    return sorted(names.intersection(re.findall(r"\bv\d+\b", "\n".join(code))))


_TOOLS = TOOLS | {
    "IDLE": IDLE,
    "GiveUp": GiveUp,
    "are_alike": are_alike,
    "not_found": not_found,
    "typed": typed,
    "shallow": shallow,
    "splits_of_size": splits_of_size,
    "UNKNOWN": Fresh(),
}

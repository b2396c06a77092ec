"""Writing a rule's body as actions in Python, which do less than its goals would.

A variable that first appears in a pattern is never made. It just names a part of the term that the
pattern meets:

    eq(items, cons(head, tail))    ->    if type(v0) is ConsPair: v1, v2 = v0.car, v0.cdr

Nor is the result of arithmetic on ints. And a clause that cannot match leaves no choice point.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile
from typing import Any

from cons.core import ConsPair
from unification.variable import LVarType, Var

from ..core.goals import Action, Call, any_of, equal, lall
from ..core.terms import (
    Compound,
    Fresh,
    Items,
    Tail,
    Term,
    Unordered,
    fold,
    is_var,
    parts,
    rest_of,
    variables,
)
from ..core.unify import bind, is_goal, link, occurs, unify
from ..core.world import World
from ..terms.goal_trees import flattened
from ..terms.records import Record
from ..terms.sequences import HIDING_ITEMS
from .bodies import Body
from .late_formulas import is_open, late_formula
from .shortcuts import FORMULAS, TESTS, cannot_match, on_ints
from .source import Source, indented, tuple_of

# No builder tells a value of these types from a variable that has that value.
_ORDINARY = frozenset({Var, Fresh, int, str, float, bool, Fraction, list, tuple, ConsPair, Tail})
_MOST_GLANCES = 8  # at later clauses, to see if one could match


def compiled(rule: Any, body: Body, otherwise: Action) -> Action:
    """An action for a call of the rule. It leaves arguments of unusual types to `otherwise`."""
    writer = _Writer(rule, body)
    unusual = [f"type({writer.name(x)}) not in ORDINARY" for x in dict.fromkeys(body.tails)]
    unusual += [f"hides_items({writer.name(x)})" for x in dict.fromkeys(body.lists)]
    guard = [f"if {test}: return otherwise(world, args, rest, depth)" for test in unusual]
    name = writer.function([body.goal], [None, *body.arguments], guard)
    return writer.source.run(name, _TOOLS | {"otherwise": otherwise})  # type: ignore[no-any-return]


class _Writer:
    """Each function that it writes is an action. `known` holds the variables that have a name."""

    def __init__(self, rule: Any, body: Body) -> None:
        self.source = Source()
        self._rule = rule
        self._own = set(body.own)
        self._changing = self._own | set(filter(is_var, body.arguments))  # from call to call
        self._names: dict[Term, str] = {}

    def function(self, goals: list[Call], given: list[Term], first: list[str]) -> str:
        """The name of an action that takes `given`, and does `first` and then the goals."""
        known = set(filter(is_var, given))
        code = [f"[{', '.join(self.name(x) if is_var(x) else '_' for x in given)}] = args"]
        code += ["get = world.bindings.get", *first]
        goals = flattened(goals)
        at_once = self._at_once(goals, known)
        may_put_off = any("put_off" in line for line in at_once)
        code += ["put_off = ()", *at_once] if may_put_off else at_once

        # The goals up to the next such one are queued, and one more function takes all from there.
        split = next((n for n, goal in enumerate(goals) if _is_done_at_once(goal)), len(goals))
        queued, later = goals[:split], goals[split:]
        for n, goal in enumerate(queued):
            needed = self._inside(goal)
            if goal.action is any_of:  # its clauses make the variables that only they use
                shared = self._inside([queued[n + 1 :], later])
                needed = [x for x in needed if x in shared]
            code += self._make(needed, known)
        if later:
            given = [x for x in self._inside(later) if x in known]
            action = self.function(later, given, [])
            code.append(f"rest = {action}, {tuple_of(map(self.name, given))}, rest, depth")
        for goal in reversed(queued):
            code.append(f"rest = {self._action(goal, known)}, rest, depth")
        if may_put_off:
            code.append("for action, args in put_off: rest = action, args, rest, depth")
        if queued and queued[0].action is any_of and not at_once:  # nothing can have woken
            code.append("return rest[0](world, rest[1], rest[2], depth)")
        else:
            code.append("return rest")
        return self.source.define("world, args, rest, depth", code)

    def name(self, variable: Term) -> str:
        return self._names.setdefault(variable, f"v{len(self._names)}")

    def _at_once(self, goals: list[Call], known: set[Term]) -> list[str]:
        """Code for the equations and arithmetic at the front, which it takes from the list."""
        code: list[str] = []
        while goals:
            if formula := late_formula(goals, known, self._rule):
                del goals[: len(formula)]
                code += self._late(formula, goals, known)
            elif not _is_done_at_once(goals[0]):
                break
            elif goals[0].action is equal:
                code += self._early_tests(goals, known) if code else []
                code += self._equal(goals.pop(0), known)
            else:
                code += self._on_ints(goals.pop(0), known)
        return code

    def _early_tests(self, goals: list[Call], known: set[Term]) -> list[str]:
        """A test that is about to fail saves building the terms that stand before it."""
        tests = [goal for goal in takewhile(_is_done_at_once, goals) if goal.action is not equal]
        test, looks_at = self._glance(lall(*tests), list(known))
        walks = [_WALK.format(t=self.name(x)) for x in looks_at]
        return [*walks, f"if {test}: return"] if test else []

    def _late(self, formula: list[Call], later: list[Call], known: set[Term]) -> list[str]:
        result, needed = formula[-1].args[2], self._inside(later)
        operands = [x for x in self._inside(formula) if x in known and x is not result]
        code = [_WALK.format(t=self.name(x)) for x in operands]
        inputs = tuple_of(self.name(x) for x in needed if x in known)
        code += self._make([x for x in self._inside(formula) if x in needed], known)
        given = [x for x in self._inside(formula) if x in known]
        action = f"{self.function(formula, given, [])}, {tuple_of(map(self.name, given))}"
        return [
            *code,
            f"if {self._are_ints(operands)} and is_open({self.name(result)}, {inputs}, world):",
            f"    rest = {action}, rest, depth",
            "else:",
            f"    put_off = (({action}), *put_off)",
        ]

    def _action(self, goal: Call, known: set[Term]) -> str:
        """An expression for the goal's action and its arguments."""
        if goal.action is any_of and goal.args:
            given = [x for x in self._inside(goal) if x in known]
            return f"{self._choice(goal.args, given)}, {tuple_of(map(self.name, given))}"
        return f"{self.source.constant(goal.action)}, {self._arguments(goal)}"

    def _choice(self, clauses: tuple[Call, ...], given: list[Term]) -> str:
        """The action of the first clause. Each passes on to the next, or leaves it as a choice."""
        action = self.function([clauses[-1]], given, [])
        glances = [self._glance(clause, given) for clause in clauses]
        for n in reversed(range(len(clauses) - 1)):
            (test, looks_at), others = glances[n], glances[n + 1 :]
            choice = f"world.choices.append((world.trail, ({action}, args, rest, depth)))"
            if len(others) <= _MOST_GLANCES and all(other for other, _ in others):
                choice = f"if not ({' and '.join(other for other, _ in others)}): {choice}"
                looks_at = [*looks_at, *(x for _, some in others for x in some)]
            code = [_WALK.format(t=self.name(x)) for x in dict.fromkeys(looks_at)]
            if test:
                passed = f"{action}(world, args, rest, depth)"
                if len(others) > _MOST_GLANCES:  # so many calls would use up Python's stack
                    passed = f"{action}, args, rest, depth"
                code.append(f"if {test}: return {passed}")
            action = self.function([clauses[n]], given, [*code, choice])
        return action

    def _glance(self, clause: Call, given: list[Term]) -> tuple[str, list[Term]]:
        """A test by which the clause surely fails, if there is one, and what that looks at."""
        for goal in map(on_ints, takewhile(_is_done_at_once, flattened([clause]))):
            unknowns = [x for x in goal.args if is_var(x)]
            if not (unknowns and set(unknowns) <= set(given)):
                continue
            if goal.action is equal and len(unknowns) == 1:
                pattern = next(arg for arg in goal.args if not is_var(arg))
                if test := cannot_match(self.name(unknowns[0]), pattern, self.source.constant):
                    return f"({test})", unknowns
            elif goal.action in TESTS:
                test = TESTS[goal.action].format(*map(self._build, goal.args))
                return f"({self._are_ints(unknowns)} and not {test})", unknowns
        return "", []

    def _on_ints(self, goal: Call, known: set[Term]) -> list[str]:
        """Python's own arithmetic. With other values, the goal is put off until the action ends."""
        action, args = on_ints(goal).action, on_ints(goal).args
        new = [
            n for n, x in enumerate(args) if is_var(x) and x in self._changing and x not in known
        ]
        made, texts = self._make(self._inside(goal), known), list(map(self._build, args))
        slow = f"put_off = (({self._action(goal, known)}), *put_off)"
        place = new[0] if new else len(args) - 1
        if len(new) > 1 or (new and place not in FORMULAS.get(action, ())):
            return [*made, slow]
        looked_at = [x for n, x in enumerate(args) if is_var(x) and n not in new]
        if not self._changing.issuperset(looked_at):
            return [*made, slow]
        code = [_WALK.format(t=self.name(x)) for x in dict.fromkeys(looked_at)]
        if action in TESTS:
            test, quick = self._are_ints(args), f"if not {TESTS[action].format(*texts)}: return"
        else:
            test = self._are_ints([arg for n, arg in enumerate(args) if n != place])
            result, formula = texts[place], FORMULAS[action][place].format(*texts)
            quick = f"{result} = {formula}" if new else f"link({result}, {formula}, world)"
            test += "" if new else f" and type(type({result})) is LVarType"
        return [*code, f"if {test}:", f"    {quick}", "else:", *indented([*made, slow])]

    def _are_ints(self, terms: Iterable[Term]) -> str:
        tests = [f"type({self.name(x)}) is int" for x in terms if is_var(x)]
        return " and ".join(tests) or "True"

    def _arguments(self, goal: Call) -> str:
        texts = []
        for arg in goal.args:
            text = self._build(arg)
            if goal.is_relation and is_var(arg) and arg in self._own:
                text = f"({text} if type({text}) in ORDINARY else as_variable({text}, world))"
            texts.append(text)
        return tuple_of(texts)

    def _equal(self, goal: Call, known: set[Term]) -> list[str]:
        u, v = goal.args
        for whole, pattern in (u, v), (v, u):
            if is_var(whole) and whole in known:
                return self._match(pattern, self.name(whole), known)
        code = self._make(self._inside([u, v]), known)
        return [*code, f"if not unify({self._build(u)}, {self._build(v)}, world): return"]

    def _match(self, pattern: Term, term: str, known: set[Term]) -> list[str]:
        """Code that unifies the pattern with the term of that name."""
        if is_var(pattern):
            if pattern in self._changing and pattern not in known:
                known.add(pattern)
                return [f"{self.name(pattern)} = {term}"]
            return [f"if not unify({term}, {self._build(pattern)}, world): return"]
        t = self.source.new_name("t")
        made, whole = self._make(self._inside(pattern), set(known)), self._build(pattern)
        code = [f"{t} = {term}", _WALK.format(t=t), "if type(kind) is LVarType:"]
        code += indented([*made, *self._binding(t, pattern, known)])
        code += self._quick_cases(pattern, t, known)
        code += ["else:", *indented([*made, f"if not unify({t}, {whole}, world): return"])]
        known.update(self._inside(pattern))
        return code

    def _binding(self, t: str, pattern: Term, known: set[Term]) -> list[str]:
        """The variable `t` can occur only in those parts of the pattern that are not new."""
        older = [x for x in variables(pattern, {}) if x in known or x not in self._changing]
        if _holds_goal(pattern):
            return [f"bind({t}, {self._build(pattern)}, world)"]  # which refuses it
        texts = map(self._build, older)
        checks = [f"if type({x}) not in WORDS and occurs({t}, {x}, world): return" for x in texts]
        return [*checks, f"link({t}, {self._build(pattern)}, world)"]

    def _quick_cases(self, pattern: Term, t: str, known: set[Term]) -> list[str]:
        """`elif` branches for a term `t` whose type, `kind`, is the pattern's or surely is not."""
        kind = type(pattern)
        if kind is str or kind is int:
            return [
                f"elif kind is {kind.__name__}:",
                f"    if {t} != {self._build(pattern)}: return",
            ]
        if kind is ConsPair:
            pieces = [pattern.car, pattern.cdr]
            fits = f"kind is ConsPair or kind is Tail or (kind is list and {t})"
            values = f"({t}[0], rest_of({t}, 1)) if kind is list else ({t}.car, {t}.cdr)"
            cannot_fit = "kind is str or kind is list"
        elif kind is tuple or kind is list or _is_ordered_compound(pattern):
            pieces = list(parts(pattern, {}))
            values = f"{t}.args" if isinstance(pattern, Compound) else t
            fits = f"kind is {self.source.constant(kind)} and len({values}) == {len(pieces)}"
            cannot_fit = f"kind is str or kind is {self.source.constant(kind)}"
        else:
            return []
        names = [self.source.new_name("t") for _ in pieces]
        code = [f"[{', '.join(names)}] = {values}"]
        for piece, name in zip(pieces, names, strict=True):
            code += self._match(piece, name, known)
        return [f"elif {fits}:", *indented(code), f"elif {cannot_fit}: return"]

    def _build(self, term: Term) -> str:
        """An expression for the term."""
        return self.source.term(term, lambda x: self.name(x) if x in self._changing else None)

    def _make(self, unknowns: list[Term], known: set[Term]) -> list[str]:
        """`Fresh()` for those that have no name yet, without the cost of a call."""
        new = [x for x in unknowns if x not in known]
        known.update(new)
        return [f"{name} = new(Fresh); {name}.born = Var._id" for name in map(self.name, new)]

    def _inside(self, term: Term) -> list[Term]:
        return [x for x in variables(term, {}) if x in self._changing]


def _is_done_at_once(goal: Call) -> bool:
    goal = on_ints(goal)
    if goal.action in TESTS or goal.action in FORMULAS:
        return all(is_var(arg) or type(arg) is int for arg in goal.args)
    return goal.action is equal


def _holds_goal(term: Term) -> bool:
    found: list[Term] = []
    fold(term, {}, lambda whole, _: found.append(whole))
    return any(map(is_goal, found))


def _is_ordered_compound(term: Term) -> bool:
    return isinstance(term, Compound) and not isinstance(term, Unordered | Call)


def _as_variable(value: Term, world: World) -> Term:
    if isinstance(value, Compound) and not isinstance(value, Call):
        return value
    variable = Fresh()
    bind(variable, value, world)
    return variable


def _hides_items(value: Term) -> bool:
    return type(value) not in _ORDINARY and issubclass(type(value), HIDING_ITEMS)


_WALK = "while type(kind := type({t})) is LVarType and (b := get({t}, {t})) is not {t}: {t} = b"
_TOOLS: dict[str, Any] = {
    "LVarType": LVarType,
    "Var": Var,
    "Fresh": Fresh,
    "ConsPair": ConsPair,
    "Tail": Tail,
    "Record": Record,
    "ORDINARY": _ORDINARY,
    "WORDS": frozenset({str, int}),
    "SEQUENCES": frozenset({list, tuple, Items}),
    "CONSES": frozenset({ConsPair, Tail}),
    "is_open": is_open,
    "link": link,
    "occurs": occurs,
    "new": object.__new__,
    "rest_of": rest_of,
    "bind": bind,
    "unify": unify,
    "as_variable": _as_variable,
    "hides_items": _hides_items,
}

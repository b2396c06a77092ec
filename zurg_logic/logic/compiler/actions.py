"""Writing a rule's body as actions in Python, which do less than its goals would.

Equations and arithmetic on ints are done on the spot, and a clause that cannot match leaves no
choice point.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple

from cons.core import ConsPair
from unification.variable import LVarType, Var

from ..core.goals import Action, Call, any_of, equal, lall
from ..core.terms import (
    Compound,
    Fresh,
    Items,
    Tail,
    Term,
    is_var,
    rest_of,
)
from ..core.unify import bind, link, occurs, unify
from ..core.world import World
from ..terms.goal_trees import flattened
from ..terms.records import Record
from ..terms.sequences import HIDING_ITEMS
from .bodies import Body
from .late_formulas import is_open, late_formula
from .matching import MatchWriter
from .shortcuts import FORMULAS, TESTS, cannot_match, on_ints
from .source import indented, tuple_of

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


class _Glance(NamedTuple):
    """Code that is true only if a clause is sure to fail, and the variables that it looks at."""

    test: str
    unknowns: list[Term]


class _Writer(MatchWriter):
    """Each function that it writes is an action."""

    def __init__(self, rule: Any, body: Body) -> None:
        super().__init__(body)
        self._rule = rule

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
        glance = self._glance(lall(*tests), list(known))
        return [*self._walks(glance.unknowns), f"if {glance.test}: return"] if glance else []

    def _late(self, formula: list[Call], later: list[Call], known: set[Term]) -> list[str]:
        """Code that queues the formula after the `later` goals if it may, or else before them."""
        result, needed = formula[-1].args[2], self._inside(later)
        operands = [x for x in self._inside(formula) if x in known and x is not result]
        code = self._walks(operands)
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
            opening = self._opening(glances[n], glances[n + 1 :], next_action=action)
            action = self.function([clauses[n]], given, opening)
        return action

    def _opening(
        self, own: _Glance | None, later: list[_Glance | None], next_action: str
    ) -> list[str]:
        """Code that skips a hopeless clause, and leaves a choice unless all the later ones are."""
        are_few = len(later) <= _MOST_GLANCES
        code = []
        if own:
            # Too many calls in a row would use up Python's stack.
            called, queued = f"{next_action}(world, args,", f"({next_action}, args,"
            code += self._walks(own.unknowns)
            code.append(f"if {own.test}: return {called if are_few else queued} rest, depth)")
        choice = f"world.choices.append((world.trail, ({next_action}, args, rest, depth)))"
        if not (are_few and all(later)):
            return [*code, choice]
        glances = list(filter(None, later))
        walked = own.unknowns if own else []
        code += self._walks(x for each in glances for x in each.unknowns if x not in walked)
        return [*code, f"if not ({' and '.join(each.test for each in glances)}): {choice}"]

    def _glance(self, clause: Call, given: list[Term]) -> _Glance | None:
        for goal in map(on_ints, takewhile(_is_done_at_once, flattened([clause]))):
            unknowns = [x for x in goal.args if is_var(x)]
            if not (unknowns and set(unknowns) <= set(given)):
                continue
            if goal.action is equal and len(unknowns) == 1:
                pattern = next(arg for arg in goal.args if not is_var(arg))
                if test := cannot_match(self.name(unknowns[0]), pattern, self.source.constant):
                    return _Glance(f"({test})", unknowns)
            elif goal.action in TESTS:
                test = TESTS[goal.action].format(*map(self._build, goal.args))
                return _Glance(f"({self._are_ints(unknowns)} and not {test})", unknowns)
        return None

    def _on_ints(self, goal: Call, known: set[Term]) -> list[str]:
        """Python's own arithmetic. With other values, the goal is put off until the action ends."""
        unknowns = [x for x in goal.args if is_var(x)]
        new, older = [x for x in unknowns if x not in known], [x for x in unknowns if x in known]
        slow = self._make(self._inside(goal), known)
        slow.append(f"put_off = (({self._action(goal, known)}), *put_off)")
        quick = self._arithmetic(on_ints(goal), new) if self._changing >= {*unknowns} else None
        if quick is None:
            return slow
        test, statement = quick
        return [*self._walks(older), f"if {test}:", f"    {statement}", "else:", *indented(slow)]

    def _arithmetic(self, goal: Call, new: list[Term]) -> tuple[str, str] | None:
        """A test of the types, and what to do if it passes. One variable may be `new`."""
        texts = list(map(self._build, goal.args))
        if goal.action in TESTS:
            statement = f"if not {TESTS[goal.action].format(*texts)}: return"
            return None if new else (self._are_ints(goal.args), statement)
        place = goal.args.index(new[0]) if new else 2  # of the result
        if len(new) > 1 or place not in FORMULAS[goal.action]:
            return None
        test = self._are_ints(arg for n, arg in enumerate(goal.args) if n != place)
        result, formula = texts[place], FORMULAS[goal.action][place].format(*texts)
        if new:
            return test, f"{result} = {formula}"
        return f"{test} and type(type({result})) is LVarType", f"link({result}, {formula}, world)"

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


def _is_done_at_once(goal: Call) -> bool:
    goal = on_ints(goal)
    if goal.action in TESTS or goal.action in FORMULAS:
        return all(is_var(arg) or type(arg) is int for arg in goal.args)
    return goal.action is equal


def _as_variable(value: Term, world: World) -> Term:
    if isinstance(value, Compound) and not isinstance(value, Call):
        return value
    variable = Fresh()
    bind(variable, value, world)
    return variable


def _hides_items(value: Term) -> bool:
    return type(value) not in _ORDINARY and issubclass(type(value), HIDING_ITEMS)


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

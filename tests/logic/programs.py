"""Random programs that mix all the goals, as text, each with a Python test of its truth.

The unknowns are x, y and z, which range over DOMAIN.
"""

from itertools import product
from random import Random
from types import SimpleNamespace

import kanren
from unification import reify

import zurg_logic

DOMAIN = (0, 1, 2)
LINKS = [(0, 1), (1, 2), (2, 1)]
REACHES = [(0, 1), (0, 2), (1, 1), (1, 2), (2, 1), (2, 2)]
ATOMS = {
    "eq({0}, {1})": "{0} == {1}",
    "eq(({0}, {1}), ({1}, {2}))": "{0} == {1} == {2}",
    "conde([eq({0}, 1)], [eq(({1}, 0), (2, {2}))])": "{0} == 1 or ({1}, 0) == (2, {2})",
    "diffo({0}, {1})": "{0} != {1}",
    "diffo(({0}, {1}), ({2}, 1))": "({0}, {1}) != ({2}, 1)",
    "leo({0}, {1})": "{0} <= {1}",
    "lto({0}, {1})": "{0} < {1}",
    "pluso({0}, {1}, {2})": "{0} + {1} == {2}",
    "timeso({0}, {1}, {2})": "{0} * {1} == {2}",
    "maxo({0}, {1}, {2})": "max({0}, {1}) == {2}",
    "sumo([{0}, {1}], {2})": "{0} + {1} == {2}",
    "distincto([{0}, {1}, {2}])": "len({{{0}, {1}, {2}}}) == 3",
    "absento([{0}], [{1}, {2}])": "{0} != {2}",
    "membero({0}, [{1}, {2}])": "{0} in ({1}, {2})",
    "linko({0}, {1})": "({0}, {1}) in LINKS",
    "reacho({0}, {1})": "({0}, {1}) in REACHES",
}
PRELUDE = """
linko = Facts("linko", LINKS)

@tabled
def reacho(a, b):
    via = var()
    return conde([reacho(a, via), linko(via, b)], [linko(a, b)])
"""
# The ways in which a rule can come by x, y and z without being given them.
HIDING_PLACES = ["{}", "board.{}", "cells[PLACES['{}']]"]


class Program:
    """`goals` are about x, y and z, and may call the rules in `source`. All are text."""

    def __init__(self, seed, hides=False):
        self._random, self._hides = Random(seed), hides
        self._numbers = iter(range(1000))
        self.source = PRELUDE
        pairs = [self._formula(dict(zip("xyz", "xyz", strict=True)), 3) for _ in range(2)]
        self.goals = [goal for goal, _ in pairs]
        test = eval(f"lambda x, y, z: {' and '.join(truth for _, truth in pairs)}")
        self.truth = {values for values in product(DOMAIN, repeat=3) if test(*values)}

    def load(self):
        """Its names, with new variables for x, y and z."""
        names = {name: getattr(zurg_logic, name) for name in zurg_logic.__all__}
        names |= {name: getattr(kanren, name) for name in ("eq", "conde", "lall", "membero", "var")}
        cells = kanren.vars(1200 if self._hides else 3)
        unknowns = dict(zip("xyz", cells[-3:], strict=True))
        names |= unknowns | {"board": SimpleNamespace(**unknowns), "cells": cells}
        names |= {"PLACES": {"x": -3, "y": -2, "z": -1}, "LINKS": LINKS, "eveno": eveno}
        exec(self.source, names)
        return names

    def shuffled(self, *more):
        goals = [*self.goals, *more]
        self._random.shuffle(goals)
        return goals

    def _formula(self, scope, depth):
        """`scope` gives the text by which each variable in sight is reached from here."""
        random = self._random
        if not depth or random.random() < 0.2:
            goal, truth = random.choice(list(ATOMS.items()))
            args = random.choices([*scope, *scope, *DOMAIN], k=3)
            return goal.format(*(scope.get(arg, arg) for arg in args)), f"({truth.format(*args)})"
        kinds = [self._not, self._and, self._or, self._exists, self._count, self._once]
        kinds += [self._rule] * 3 + [self._closure, self._hand_written] * self._hides
        return random.choice(kinds)(scope, depth - 1)

    def _not(self, scope, depth):
        goal, truth = self._formula(scope, depth)
        return f"noto({goal})", f"(not {truth})"

    def _and(self, scope, depth):
        (a, is_a), (b, is_b) = self._formula(scope, depth), self._formula(scope, depth)
        return f"lall({a}, {b})", f"({is_a} and {is_b})"

    def _or(self, scope, depth):
        (a, is_a), (b, is_b) = self._formula(scope, depth), self._formula(scope, depth)
        return f"conde([{a}], [{b}])", f"({is_a} or {is_b})"

    def _exists(self, scope, depth):
        def body(scope, v):
            known = len(self.source)
            goal, truth = self._formula(scope | {v: v}, depth)
            some = self._random.choice([f"membero({v}, [0, 1, 2])", f"betweeno(0, 2, {v})"])
            if "timeso" in goal + self.source[known:]:  # unlabelled, it could also be a half
                some = f"membero({v}, [0, 1, 2])"
            return f"lall({goal}, {some})", f"any({truth} for {v} in DOMAIN)"

        return self._define(scope, body)

    def _count(self, scope, depth):
        """An aggregate runs where it stands, so a double negation makes it wait for its values."""

        def body(scope, v):
            goal, truth = self._formula(scope | {v: v}, depth)
            goal, n = f"lall(membero({v}, [0, 1, 2]), {goal})", self._random.randrange(3)
            if self._random.random() < 0.5:
                return f"counto({v}, {goal}, {n})", f"(sum({truth} for {v} in DOMAIN) == {n})"
            found = f"[{v} for {v} in DOMAIN if {truth}]"
            once = f"lall(membero({v}, [0, 1, 2]), noto(noto({goal})))"
            return f"findallo({v}, {once}, [{n}])", f"({found} == [{n}])"

        goal, truth = self._define(scope, body)
        return f"noto(noto({goal}))", truth

    def _once(self, scope, depth):
        goal, truth = self._formula(scope, depth)
        return f"noto(onceo({goal}))", f"(not {truth})"

    def _rule(self, scope, depth):
        return self._define(scope, lambda scope, _: self._formula(scope, depth))

    def _closure(self, scope, depth):
        goal, truth = self._formula(scope, depth)
        return f"{self._decorator()}(lambda: {goal})()", truth

    def _hand_written(self, scope, depth):
        name = self._random.choice(list(scope))
        return f"noto(eveno({scope[name]}))", f"({name} % 2 == 1)"

    def _define(self, scope, body):
        """A call of a new rule, which has one variable of its own."""
        n, inner = next(self._numbers), {name: name for name in scope}
        given = list(scope)
        if self._hides:
            inner |= {name: self._random.choice(HIDING_PLACES).format(name) for name in "xyz"}
            given = given[3:]
        goal, truth = body(inner, f"v{n}")
        self.source += f"\n@{self._decorator()}\ndef rule{n}o({', '.join(given)}):\n"
        self.source += f"    v{n} = var()\n    return {goal}\n"
        return f"rule{n}o({', '.join(scope[name] for name in given)})", truth

    def _decorator(self):
        return self._random.choice(["relation", "tabled"])


def eveno(term):
    """It reads the state, and raises an error if the term has no value."""

    def goal(state):
        if reify(term, state) % 2 == 0:
            yield state

    return goal

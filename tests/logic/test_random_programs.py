"""Whole answer sets of seeded random programs, against stock kanren and against brute force."""

from collections import Counter
from itertools import product
from random import Random

import kanren
import pytest
from cons import cons
from kanren import conde, eq, lall, membero, vars
from unification import isvar

import zurg_logic as z
from zurg_logic.logic.core.terms import resolve
from zurg_logic.logic.printer import Printer
from zurg_logic.logic.trace.failures import outcome
from zurg_logic.logic.trace.sources import Sources

DOMAIN = range(-1, 4)


def term(random, depth=2):
    if depth and random.random() < 0.35:
        shape = random.choice(["({}, {})", "[{}, {}]", "cons({}, [{}])", "cons({}, {})"])
        return shape.format(term(random, depth - 1), term(random, depth - 1))
    return random.choice([*"abcde", "'a'", "'b'"])


def clause(random, callees):
    def goal():
        kind = random.choice(["eq", "eq", "member", *range(callees), *range(callees)])
        if kind == "member":
            return f"membero({term(random)}, ({term(random)}, {term(random)}))"
        return f"{kind if kind == 'eq' else f'rule{kind}'}({term(random)}, {term(random)})"

    return f"[{', '.join(goal() for _ in range(random.randint(1, 3)))}]"


def program(seed, decorator, eq=eq, membero=membero):
    """Written out as a user would, so that it can be compiled. A rule calls only earlier ones."""
    random = Random(seed)
    names = {"conde": conde, "cons": cons, "vars": vars, "eq": eq, "membero": membero}
    for n in range(4):
        clauses = ", ".join(clause(random, n) for _ in range(random.randint(1, 3)))
        exec(f"def rule(a, b):\n c, d, e = vars(3)\n return conde({clauses})", names)
        names[f"rule{n}"] = decorator(names["rule"])
    return names["rule3"]


def canonical(answers):
    def written(answer):
        spell = Printer()
        spell.number(answer)
        return spell(answer)

    return Counter(map(written, answers))


def has_cycle(state):
    def reaches(term, path):
        if isvar(term):
            return term in path or (term in state and reaches(state[term], {*path, term}))
        inside = term if isinstance(term, tuple | list) else ()
        if type(term) is cons:
            inside = term.car, term.cdr
        return any(reaches(part, path) for part in inside)

    return any(reaches(variable, set()) for variable in state)


def acyclic(goal, fuel):
    """Stock kanren has no occurs check, and takes minutes over the largest of these programs."""

    def checked(*args):
        return lambda state: (s for s in goal(*args)(state) if fuel.pop() and not has_cycle(s))

    return checked


def test_answers_are_those_of_stock_kanren(compiling):
    compared = 0
    for seed in range(150):
        x, y = shown = tuple(vars(2))
        fuel = [True] * 100
        stock = program(seed, lambda rule: rule, acyclic(eq, fuel), acyclic(membero, fuel))
        try:
            expected = canonical(kanren.run(0, shown, stock(x, y)))
        except IndexError:
            continue
        compared += bool(expected)
        for when in "always", "never":
            compiling(when)
            assert canonical(z.run(0, shown, program(seed, z.relation)(x, y))) == expected, seed
        assert set(canonical(z.run(0, shown, program(seed, z.tabled)(x, y)))) == set(expected), seed
    assert compared > 60 and compiling.count > 250


ATOMS = [
    (eq, 2, lambda a, b: a == b),
    (z.diffo, 2, lambda a, b: a != b),
    (z.lto, 2, lambda a, b: a < b),
    (z.leo, 2, lambda a, b: a <= b),
    (z.pluso, 3, lambda a, b, c: a + b == c),
    (z.timeso, 3, lambda a, b, c: a * b == c),
    (z.maxo, 3, lambda a, b, c: max(a, b) == c),
    (lambda *xs: z.distincto(xs), 3, lambda *xs: len(set(xs)) == 3),
    (lambda a, b, c: z.sumo([a, b, a], c), 3, lambda a, b, c: 2 * a + b == c),
    (lambda a, b, c: z.linearo([2, -3], [a, b], c), 3, lambda a, b, c: 2 * a - 3 * b == c),
    (lambda a, b, c: z.absento(a, [b, (c,)]), 3, lambda a, b, c: a not in (b, c)),
    (lambda a, b, c: membero(a, [b, c]), 3, lambda a, b, c: a in (b, c)),
]


def formula(random, depth=2):
    """A function from three terms to a goal, and one from three numbers to its truth."""
    if not depth or random.random() < 0.5:
        goal, arity, truth = random.choice(ATOMS)
        places = [random.choice([0, 1, 2, 0, 1, 2, 3, 4, 5]) for _ in range(arity)]
        return [lambda xs, f=f: f(*([*xs, 0, 1, 2][n] for n in places)) for f in (goal, truth)]
    (a, is_a), (b, is_b) = formula(random, depth - 1), formula(random, depth - 1)
    decorator = random.choice([z.relation, z.tabled])
    return random.choice(
        [
            (lambda xs: z.noto(a(xs)), lambda ns: not is_a(ns)),
            (lambda xs: z.noto(a(xs), b(xs)), lambda ns: not (is_a(ns) and is_b(ns))),
            (lambda xs: conde([a(xs)], [b(xs)]), lambda ns: is_a(ns) or is_b(ns)),
            (decorator(lambda xs: lall(a(xs), b(xs))), lambda ns: is_a(ns) and is_b(ns)),
        ]
    )


def constrained(seed):
    random, xs = Random(seed), tuple(vars(3))
    formulas = [formula(random) for _ in range(random.randint(1, 3))]
    goals = [goal(xs) for goal, _ in formulas]
    for x in xs:
        domain = lall(z.betweeno(DOMAIN[0], DOMAIN[-1], x), z.labelo(x))
        goals.insert(random.randint(0, len(goals)), random.choice([domain, membero(x, DOMAIN)]))
    truths = [truth for _, truth in formulas]
    return xs, goals, {ns for ns in product(DOMAIN, repeat=3) if all(t(ns) for t in truths)}


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (100, 200))]
)
def test_negation_and_constraints_agree_with_brute_force(first):
    for seed in range(first, first + 100):
        xs, goals, expected = constrained(seed)
        assert set(z.run(0, xs, *goals)) == expected, seed


def test_every_proof_can_be_replayed():
    """Each goal of a proof holds when it is run alone, and a failure has a cause."""
    replayed = 0
    for seed in range(120):
        _, goals, expected = constrained(seed)
        for query, holds in (goals, bool(expected)), ([program(seed, z.relation)(*vars(2))], None):
            found = outcome(query, Sources(), 100_000)
            assert (found.proofs is not None) == (
                bool(z.run(1, 0, *query)) if holds is None else holds
            )
            assert found.proofs is not None or found.failures, seed
            todo = list(resolve(found.proofs or (), found.bindings))
            while todo:
                todo += (proof := todo.pop()).because
                assert z.run(1, 0, proof.goal, *(inner.goal for inner in proof.because)), seed
                replayed += 1
    assert replayed > 500

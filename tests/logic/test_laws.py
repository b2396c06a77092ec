"""A goal has one meaning: each law over seeded random programs, against a brute force."""

from collections import namedtuple
from itertools import permutations, product
from random import Random

import pytest
from cons import cons
from kanren import eq, membero, var, vars
from programs import DOMAIN, Program

import zurg_logic as z

SEEDS = [range(25), pytest.param(range(25, 800), marks=pytest.mark.slow)]
seeded = pytest.mark.parametrize("seeds", SEEDS, ids=["quick", "sweep"])


def answers(program, goals):
    names = program.load()
    return z.run(0, eval("(x, y, z)", names), *(eval(goal, names) for goal in goals))


@seeded
def test_compiling_a_rule_changes_nothing(seeds, compiling):
    for seed in seeds:
        program = Program(seed)
        goals = program.shuffled(*(f"membero({x}, [0, 1, 2])" for x in "xyz"))
        compiling("never")
        interpreted = answers(program, goals)
        assert set(interpreted) == program.truth, seed
        for loops in "never", "always", 20:  # the last takes over in the middle of a search
            compiling("always", loops)
            assert sorted(answers(program, goals)) == sorted(interpreted), (seed, loops)
    assert compiling.count > len(seeds) / 2 and compiling.loops > len(seeds) / 2


@seeded
def test_a_variable_is_the_same_variable_everywhere(seeds):
    for seed in seeds:
        program = Program(seed, hides=True)
        domains = ["membero(x, [0, 1, 2])", "lall(betweeno(0, 2, y), labelo(y))"]
        goals = program.shuffled(*domains, "membero(z, [0, 1, 2])")
        assert set(answers(program, goals)) == program.truth, seed


@seeded
def test_showing_and_optimising_only_select(seeds):
    for seed in seeds:
        program, random = Program(seed), Random(seed)
        rules = {name: rule for name, rule in program.load().items() if name[:4] in RULE_NAMES}
        text = ", ".join(program.shuffled(*(f"betweeno(0, 2, {x})" for x in "xyz")))
        places = sorted(random.sample(range(3), random.randint(1, 3)))
        show, best = ["xyz"[n] for n in places], random.randrange(3)

        def found(**optimum):
            listed = list(z.query(z.ZURG, text, show, rules, **optimum))  # noqa: B023
            assert not any(answer.pending for answer in listed), seed  # noqa: B023
            return sorted(tuple(answer.values.values()) for answer in listed)

        def shown(rows):
            return sorted({tuple(row[n] for n in places) for row in rows})  # noqa: B023

        assert found() == shown(program.truth), seed
        for name, choose in ("min", min), ("max", max):
            value = choose((row[best] for row in program.truth), default=None)
            expected = shown(row for row in program.truth if row[best] == value)
            assert found(**{name: "xyz"[best]}) == expected, seed


RULE_NAMES = ("rule", "link", "reac")


@seeded
def test_labelling_only_some_unknowns_only_selects(seeds):
    for seed in seeds:
        program = Program(seed)
        names = program.load()
        goals = [*program.shuffled(*(f"betweeno(0, 2, {x})" for x in "xyz")), "labelo(x)"]
        found = z.run(0, names["x"], *(eval(goal, names) for goal in goals))
        assert set(found) == {x for x, _, _ in program.truth}, seed


Point, Size = namedtuple("Point", "x y"), namedtuple("Size", "w h")
VALUES = [1, 1.0, 2, "a", [], [2], [1, 2], (2,), (1, 2), Point(1, 2), Size(1, 2), [(1, 2)]]


def are_equal(a, b):
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        kinds = {type(a), type(b)}
        is_alike = len(kinds) == 1 or (tuple in kinds and list not in kinds)
        return is_alike and len(a) == len(b) and all(map(are_equal, a, b))
    return a == b


def parts_of(term):
    yield term
    if isinstance(term, list | tuple) and term:
        yield from parts_of(term[0])
        yield from parts_of(term[1:])


def is_absent(atom, term):
    return not any(are_equal(atom, part) for part in parts_of(term))


def with_head(tail):
    return [1, *tail] if isinstance(tail, list) else (1, *tail) if type(tail) is tuple else None


CONSTRAINTS = [
    (z.diffo, lambda a, b: not are_equal(a, b)),
    (lambda a, b: z.distincto([a, b]), lambda a, b: not are_equal(a, b)),
    (lambda a, b: z.distincto([[a], [b]]), lambda a, b: not are_equal(a, b)),
    (lambda a, b: z.noto(eq(a, b)), lambda a, b: not are_equal(a, b)),
    (lambda a, b: z.noto(z.counto(c := var(), membero(c, [a, b]), 2)), are_equal),
    (z.absento, is_absent),
    (lambda a, b: z.absento(a, [2, b]), lambda a, b: is_absent(a, [2, b])),
    (lambda a, b: z.symbolo(a), lambda a, b: isinstance(a, str)),
    (lambda a, b: z.numbero(b), lambda a, b: isinstance(b, int | float)),
    (lambda a, b: z.lengtho(a, b), lambda a, b: isinstance(a, list | tuple) and len(a) == b),
]


@pytest.mark.parametrize("first", range(len(CONSTRAINTS)))
def test_the_order_of_constraints_does_not_matter(first):
    random = Random(first)
    for a, b in product(VALUES, repeat=2):
        x, y = vars(2)
        (one, is_one), (other, is_other) = CONSTRAINTS[first], random.choice(CONSTRAINTS[:7])
        goals = [one(x, y), other(y, x), eq(x, a), eq(y, b)]
        expected = is_one(a, b) and is_other(b, a)
        for order in random.sample(list(permutations(goals)), 4):
            assert bool(z.run(0, 0, *order)) == expected, (a, b, order)


def test_a_tail_is_a_part_whenever_it_becomes_known():
    for atom, tail in product(VALUES, filter(with_head, VALUES)):
        x, t = vars(2)
        for order in permutations([z.absento(x, cons(1, t)), eq(t, tail), eq(x, atom)]):
            assert bool(z.run(0, 0, *order)) == is_absent(atom, with_head(tail)), (atom, tail)


def test_the_programs_are_not_trivial():
    sizes = [len(Program(seed).truth) for seed in range(150)]
    assert sum(0 < size < len(DOMAIN) ** 3 for size in sizes) > 60

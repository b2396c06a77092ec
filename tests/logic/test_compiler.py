"""A rule gives the same answers, or the same error, whether or not it is compiled."""

import cProfile
import sys
from collections import Counter, namedtuple
from enum import Enum
from functools import wraps
from random import Random
from typing import NamedTuple

import kanren
import pytest
from cons import cons
from kanren import conde, eq, lall, membero, var, vars

from zurg_logic import (
    ZURG,
    Facts,
    Move,
    Puzzle,
    back,
    clauses,
    computeo,
    count,
    diffo,
    forward,
    lengtho,
    leo,
    relation,
    run,
    sumo,
    trace,
)
from zurg_logic.logic import Call
from zurg_logic.logic.compiler import actions, late_formulas

x = var()
Point = namedtuple("Point", "east north")
SLOW_MOVES, PAIRS = (forward("Rex", "Hamm"),), (cons(1, 2),)


class Colour(Enum):
    RED = 1


class Lenient(NamedTuple):
    value: int

    def __eq__(self, other):
        return other == 1 if type(other) is int else False


LENIENT = Lenient(0)


def any_case(goal):
    @wraps(goal)
    def wrapper(name, value):
        return goal(name.lower() if isinstance(name, str) else name, value)

    return wrapper


class Shouting(Facts):
    def __call__(self, name, value):
        return super().__call__(name.upper() if isinstance(name, str) else name, value)


colouro = any_case(relation(lambda thing, colour: eq((thing, colour), ("sky", "blue"))))
loudo = Shouting("loudo", [("SKY", "BLUE")])
prefixo = relation(lambda tail, out: eq(out, cons(0, tail)))
looko = relation(lambda value, out: eq(out, isinstance(value, int)))


def by_way_of_a_variable(callee):
    def ruleo(value, out):
        inner = var()
        return lall(eq(value, inner), callee(inner, out))

    return ruleo


CASES = {
    "in a tuple of moves": (lambda m, out: eq(out, m in SLOW_MOVES), forward("Rex", "Hamm")),
    "a move on the left": (lambda m, out: eq(out, SLOW_MOVES[0] == m), forward("Rex", "Hamm")),
    "a move made of it": (lambda t, out: eq(out, Move("back", [t]) == SLOW_MOVES[0]), "Rex"),
    "a cons on the left": (lambda p, out: eq(out, PAIRS[0] == p), cons(1, 2)),
    "a cons made of it": (lambda t, out: eq(out, cons(1, t) == [1, 2]), [2]),
    "a tuple's own method": (lambda m, out: eq(out, SLOW_MOVES.count(m)), forward("Rex", "Hamm")),
    "a record's own ==": (lambda n, out: eq(out, LENIENT == n), 1),  # noqa: SIM300
    "a decorated relation": (lambda thing, out: colouro(thing, out), "Sky"),
    "a subclass of Facts": (lambda thing, out: loudo(thing, out), "sky"),
    "a dict's values": (lambda numbers, out: sumo(numbers, out), {"a": 1, "b": 2}.values()),
    "a dict's keys": (lambda items, out: lengtho(items, out), {"a": 1}.keys()),
    "a list in a move": (lambda t, out: lall(eq(Move("back", t), back("a", "b"))), ["b", "a"]),
    "cons onto a record": (lambda tail, out: eq(out, cons(0, tail)), Point(1, 2)),
    "cons onto None": (lambda tail, out: eq([0], cons(0, tail)), None),
    "cons onto a range": (lambda tail, out: eq(cons(0, tail), cons(out, range(3))), range(3)),
    "a record, by way of a variable": (by_way_of_a_variable(prefixo), Point(1, 2)),
    "None, by way of a variable": (by_way_of_a_variable(prefixo), None),
    "a callee that looks": (by_way_of_a_variable(looko), 1),
    "a setting's method": (lambda t, out: eq(out, ZURG.roster.mask(t)), ["Rex"]),
}


def outcome(rule, argument):
    try:
        return repr(run(0, x, relation(rule)(argument, x)))
    except TypeError as error:
        return f"TypeError: {error}"


@pytest.mark.parametrize(("rule", "argument"), CASES.values(), ids=CASES)
def test_what_could_tell_a_hole_from_a_value(rule, argument, compiling):
    compiling("never")
    expected = outcome(rule, argument)
    compiling("always")
    assert outcome(rule, argument) == expected


def test_an_attribute_of_a_relation_is_read_each_time(compiling):
    compiling("always")
    marko = relation(lambda: eq(1, 1))
    reado = relation(lambda out: eq(out, Point(marko.east, 0)))
    marko.east, seen = 0, []
    for answer in run(None, x, membero(var(), range(3)), reado(x)):
        seen.append(answer.east)
        marko.east += 1
    assert seen == [0, 1, 2]


def test_a_list_or_a_name_that_changes_is_read_again(compiling):
    compiling("always", loops="never")
    items, offset, seen = [1], 0, []
    reado = relation(lambda out: eq(out, len(items) + offset))
    for answer in run(None, x, membero(var(), range(3)), reado(x)):
        seen.append(answer)
        items.append(1)
        offset += 10 * (len(seen) == 2)
    assert seen == [1, 2, 13] and compiling.count == 3


def test_a_rule_with_an_effect_runs_each_time(compiling):
    compiling("always")
    calls = []
    noteo = relation(lambda n: eq(n, calls.append(1)))
    run(0, x, membero(var(), range(20)), noteo(x))
    assert (len(calls), compiling.count) == (20, 0)


def ordinary_rules():
    def records(a, out):
        return conde([eq(out, Point(a, Colour.RED))], [eq(out, cons(a, var()))])

    def comprehensions(a, out):
        cells = vars(3)
        return eq(out, tuple(a if n == 1 else cells[n] for n in range(3)))

    def modules(a, out):
        return kanren.lall(*[kanren.eq(a, out) for _ in range(2)])

    return records, comprehensions, modules


@pytest.mark.parametrize("rule", ordinary_rules())
def test_ordinary_rules_are_compiled(rule, compiling):
    compiling("always", loops="never")
    assert run(0, x, relation(rule)(1, x)) and compiling.count == 1


def test_the_bridges_rules_are_compiled(compiling):
    compiling("always")
    assert count(Puzzle([1, 2, 5, 10])) == 2 and compiling.count >= 5


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons run annotations at once")
def test_an_annotation_may_name_what_is_not_imported():
    names = {"relation": relation, "eq": eq}
    exec("@relation\ndef sameo(a: Term, b: Term) -> Goal:\n    return eq(a, b)", names)
    assert run(0, x, names["sameo"](x, 1)) == (1,)


def test_a_rule_that_might_change_an_outer_list_is_only_ever_called_for_real(compiling):
    compiling("always", loops="never")
    places, tally = [0, 2], {"calls": 0}

    @relation
    def markso(mark, out):
        cells = [None] * 3
        for place in 0, 2:
            cells[place] = mark
        cells.append("end")
        return eq(out, tuple(cells))

    @relation
    def counto(out):
        tally["calls"] += 1
        places.append(1)
        return eq(out, tally["calls"])

    assert run(0, x, markso(7, x)) == ((7, None, 7, "end"),) and compiling.count == 1
    assert run(0, x, membero(var(), range(3)), counto(x)) == (1, 2, 3)
    assert (places, compiling.count) == ([0, 2, 1, 1, 1], 1)


def test_a_rule_is_not_compiled_under_a_debugger(compiling):
    compiling("always")
    sameo, stops = relation(lambda a, b: eq(a, b)), []
    previous = sys.gettrace()
    sys.settrace(lambda frame, *_: stops.append((frame.f_code.co_filename, frame.f_lineno)))
    try:
        run(0, x, membero(x, range(50)), sameo(x, x))
    finally:
        sys.settrace(previous)
    assert stops.count((__file__, sameo.__wrapped__.__code__.co_firstlineno)) == 50


def test_a_trace_leaves_a_profiler_running():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        trace(relation(lambda a: eq(a, 1))(x))
        afterwards()
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]


def test_a_clause_that_cannot_match_is_not_tried(compiling):
    rules = clauses(
        """
        total([], 0)
        total([n, *ns], s) if n > 0, total(ns, t), s == t + n
        """
    )
    for when in "never", "always":
        compiling(when, loops="never")
        seen = []
        note = Call(
            lambda world, _, rest, depth, seen=seen: seen.append(world.choices[:]) or rest, ()
        )
        assert run(0, x, rules.total([1, 2], x), note) == (3,)
        assert bool(seen[0]) == (when == "never")


@pytest.mark.parametrize("seed", range(40))
def test_arithmetic_in_a_compiled_step_is_the_same_on_any_values(compiling, seed):
    random = Random(seed)
    forms = ["{} < {}", "{} <= {}", "{} != {}", "{} == {} + {}", "{} == {} - {}", "{} == {} * {}"]

    def body():
        goals = random.choices(forms, k=3)
        return ", ".join(
            form.format(*random.sample(["a", "b", "c", "_d", "2"], 3)) for form in goals
        )

    rule = clauses("".join(f"r(a, b, c) if {body()}, _ == [a, b, c]\n" for _ in range(3))).r
    a, b, c = vars(3)
    values = [0, 2, 3, 0.5, None]
    goals = [membero(a, values), membero(b, values), membero(c, values)]
    goals.insert(random.randrange(4), rule(a, b, c))
    compiling("never")
    expected = Counter(run(0, (a, b, c), *goals))
    compiling("always", loops="never")
    assert Counter(run(0, (a, b, c), *goals)) == expected and compiling.count == 1


SIZES = clauses(
    """
    size([], 0)
    size([_, *xs], n + 1) if size(xs, n)
    height(Leaf, 0)
    height(Node(left, right), 1 + max(a, b)) if height(left, a), height(right, b)
    total([], 0)
    total([n, *ns], n + rest) if total(ns, rest)
    """
)
TREE = SIZES.Node(SIZES.Node("Leaf", "Leaf"), "Leaf")


@pytest.mark.parametrize(
    "goals, expected, is_late",
    [
        ([SIZES.size([5, 6, 7], x)], 3, True),
        ([SIZES.height(TREE, x)], 2, True),
        ([SIZES.total([1, 2, 0.5], x)], 3.5, True),
        ([diffo(x, 0), SIZES.size([5], x)], 1, True),
        ([leo(x, 9), SIZES.size([5, 6], x)], 2, False),
        ([SIZES.size([x, 0], x)], 2, True),
        ([SIZES.size([0, x], x)], 2, False),
    ],
)
def test_a_sum_in_a_head_goes_last_if_it_has_no_bound(
    compiling, monkeypatch, goals, expected, is_late
):
    verdicts = []

    def noted(*args):
        verdicts.append(late_formulas.is_open(*args))
        return verdicts[-1]

    monkeypatch.setitem(actions._TOOLS, "is_open", noted)
    compiling("always", loops="never")
    assert run(0, x, *goals) == (expected,)
    assert verdicts[0] == is_late


def test_a_function_for_computeo_may_use_the_methods_of_text(compiling):
    def shout(text):
        return text.upper()

    loudo = relation(lambda text, loud: computeo(shout, [text], loud))
    compiling("always", loops="never")
    assert run(0, x, loudo("hi", x)) == ("HI",) and compiling.count == 1


@pytest.mark.parametrize(
    "lines, is_compiled",
    [
        ("own = []; own.append(OUTER[0])", True),
        ("own = [n for n in OUTER]; own += [3]; own[0] = 1", True),
        ("own = OUTER; own.append(3)", False),
        ("own = []; own = OUTER; own += [3]", False),
        ("own = [OUTER]; own[0].append(3)", False),
        ("own = [OUTER]; own[0] += [3]", False),
        ("own, other = [OUTER, 1]; own.append(3)", False),
        ("own = []; [own.append(3) for own in [OUTER]]", False),
        ("own = []; (lambda own: own.append(3))(OUTER)", False),
        ("add = OUTER.append; add(3)", False),
    ],
)
def test_a_rule_that_reads_an_outer_list_may_change_only_its_own(
    compiling, tmp_path, lines, is_compiled
):
    file = tmp_path / "mine.py"
    file.write_text(f"OUTER = [1, 2]\ndef oneo(out):\n    {lines}\n    return eq(out, OUTER[0])\n")
    names = {"eq": eq}
    exec(compile(file.read_text(), file, "exec"), names)
    compiling("always", loops="never")
    assert run(0, x, relation(names["oneo"])(x)) == (1,)
    assert (compiling.count, len(names["OUTER"])) == ((1, 2) if is_compiled else (0, 3))

"""The second course's exercises are marked rightly. test_lessons.py checks its text."""

import sys

import pytest
from marking_tools import BY_NAME, FURTHER, IMPORTS, changed, exam, marked, saved

from zurg_logic import Budget

pytestmark = pytest.mark.usefixtures("zurg")  # for its empty folder


@pytest.fixture(autouse=True)
def with_its_own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize(
    "name, goals, answers",
    [
        ("negation", 'readyo(x, "film")', ["'Ida'"]),
        ("collecting", "wortho(x, y)", ["'Ida', 8", "'Jo', 8", "'Kit', 1", "'Lev', 0"]),
        ("domains", "queenso([1, 5, 8, 6, 3, x, y, z]), labelo(x, y, z)", ["7, 2, 4"]),
        ("search", "withouto(x, [4, 5, 4], [5])", ["4"]),
        ("graphs", 'gateo("a", "f", x)', ["'d'", "'e'"]),
        ("graphs", 'eveno("a", x)', ["'a'", "'c'", "'e'"]),
        # Buzz takes each of the others over, and walks back twice: 10 + 20 + 25 + 2 * 10.
        ("rules", "eq(x, best(ZURG, stepo, costo))", ["75"]),
        (
            "types",
            'typeo(("fun", "n", ("fun", "n", "n")), [], x)',
            ["['to', ~_0, ['to', ~_1, ~_1]]"],
        ),
    ],
)
def test_the_solutions_give_answers_worked_out_without_them(name, goals, answers):
    question = next(q for q in exam(BY_NAME[name]).questions if q.goals == goals)
    assert set(question.answers) == {f"[{answer}]" for answer in answers}


def test_a_student_needs_no_option_once_the_course_is_started(zurg, monkeypatch):
    assert "Wrote 10 lessons" in zurg("learn start ann --course further").out
    monkeypatch.chdir("ann")
    saved(lesson := BY_NAME["rules"], lesson.solved)
    assert "Passed 1 of 10" in zurg("learn check").out
    assert zurg("learn hint 8").out.startswith("Keep the call to the usual relation")
    verdicts = zurg("who-returns --rules 08_rules.py --limit best").out
    assert "Buzz must; Woody, Rex and Hamm never (6 plans within 75 minutes)" in verdicts


OTHER_WAYS = {
    "negation": """
@relation
def lackso(student, course):
    other = var()
    return lall(noto(passedo(student, other)), needso(course, other))
def readyo(s, c): return lall(noto(lackso(s, c)), noto(passedo(s, c)), courseo(c), studento(s))
def basico(c): return lall(courseo(c), counto(x := var(), needso(c, x), 0))
""",
    "collecting": """
def richesto(child):
    total, other, who = var(), var(), var()
    return lall(wortho(child, total), counto(who, lall(wortho(who, other), lto(total, other)), 0))
""",
    "domains": """
def queenso(qs):
    goals = [betweeno(1, len(qs), q) for q in qs]
    for i, a in enumerate(qs):
        for j, b in enumerate(qs[:i]):
            gap = var()
            goals += [pluso(a, gap, b), diffo(gap, 0), diffo(gap, i - j), diffo(gap, j - i)]
    return lall(*goals)
""",
    "zebra": """
def clueso(s):  # in the order in which they were first printed
    return lall(
        membero(house(nation="England", colour="red"), s),
        membero(house(nation="Spain", pet="dog"), s),
        membero(house(colour="green", drink="coffee"), s),
        membero(house(nation="Ukraine", drink="tea"), s),
        just_lefto(house(colour="ivory"), house(colour="green"), s),
        membero(house(smoke="Old Gold", pet="snails"), s),
        membero(house(colour="yellow", smoke="Kools"), s),
        besideo(house(smoke="Chesterfield"), house(pet="fox"), s),
        besideo(house(smoke="Kools"), house(pet="horse"), s),
        membero(house(smoke="Lucky Strike", drink="orange juice"), s),
        membero(house(nation="Japan", smoke="Parliament"), s),
        besideo(house(nation="Norway"), house(colour="blue"), s),
    )
""",
    "search": """
def reverseo(a, b): return lall(same_lengtho(b, a), ontoo(b, [], a))
def palindromeo(bits): return lall(bitso(bits), reverseo(bits, bits))
""",
    "graphs": """
@tabled
def oddo(a, b): return conde([chuteo(a, b)], [chuteo(a, c := var()), eveno(c, b)])
@tabled
def eveno(a, b): return lall(chuteo(a, c := var()), oddo(c, b))
@tabled
def avoido(a, b, shut):
    return lall(chuteo(a, c := var()), diffo(c, shut), conde([eq(c, b)], [avoido(c, b, shut)]))
""",
    "grammar": """
@relation
def claimo(tree, words, rest):
    a, b, p, q, r, label, middle = (var() for _ in range(7))
    forms = [("if", "if", "then"), ("or", "either", "or")]
    return conde(
        [
            eq((tree, words), ((label, a, b), cons(first := var(), p))),
            membero((label, first, middle), forms),
            claimo(a, p, cons(middle, q)),
            claimo(b, q, rest),
        ],
        [eq(words, cons("not", r)), eq(tree, ("not", a)), claimo(a, r, rest)],
        [simpleo(tree, words, rest)],
    )
""",
    "rules": """
def stepo(puzzle, before, move, after):
    a, b = var(), var()
    together = lany(*(eq(move, way(a, b, others=var())) for way in (forward, back)))
    return lall(usual.stepo(puzzle, before, move, after), noto(quarrelo(a, b), together))
def costo(puzzle, move, minutes):
    level = var()
    uphill = eq(move, back(others=var()))
    return conde(
        [usual.costo(puzzle, move, level), uphill, pluso(level, level, minutes)],
        [eq(move, Move("forward", var())), usual.costo(puzzle, move, minutes)],
    )
""",
    "types": """
@relation
def typeo(code, scope, kind):  # it writes programs in another order
    a, b, p, q = var(), var(), var(), var()
    is_function = eq((code, kind), (("fun", a, b), ("to", p, q)))
    return conde(
        [eq(code, ("call", a, b)), typeo(b, scope, p), typeo(a, scope, ("to", p, kind))],
        [is_function, typeo(b, cons((a, p), scope), q), symbolo(a)],
        [symbolo(code), lookupo(code, scope, kind)],
        [eq(code, ("zero?", a)), eq(kind, "bool"), typeo(a, scope, "int")],
        [eq(code, ("number", a)), numbero(a), eq(kind, "int")],
    )
""",
    "quine": """
def fitso(body, examples):
    return lall(*(evalo(body, ("x", given, ()), wanted) for given, wanted in reversed(examples)))
def quineo(code):
    f = ("lambda", ("x",), body := var())
    return lall(eq(code, (f, ("quote", f))), fitso(body, [(f, code)]))
""",
}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", FURTHER.lessons, ids=lambda lesson: lesson.name)
def test_a_right_answer_written_another_way_passes(lesson):
    text = lesson.solved.replace("\n# Exercise\n", IMPORTS) + OTHER_WAYS[lesson.name]
    assert marked(lesson, text).result == "pass"


EVERY = "noto(needso(course, earlier), noto(passedo(student, earlier)))"
QUARREL = "noto(quarrelo(a, b), membero(a, toys), membero(b, toys))"


# Plausible wrong answers. That the words fit each one is model-labelled.
@pytest.mark.parametrize(
    "name, right, wrong, message",
    [
        ("negation", "lall(courseo(course), noto", "lall(noto", "extra answer: x = ~_0 (~ marks"),
        ("negation", EVERY, "needso(course, earlier), passedo(student, earlier)", "x = 'film'"),
        (
            "negation",
            "noto(passedo(student, course))",
            "not passedo(student, course)",
            "noto(a) for `not`",
        ),
        ("collecting", "        childo(child),\n", "", "extra answer: x = ~_0, y = 17"),
        ("collecting", "noto(wortho(var(), other), lto(total, other))", "lto(0, total)", "'Kit'"),
        ("domains", "distincto(falling),", "", "x = 1, y = 2, z = 3; expected no answer"),
        ("domains", "(1, len(columns), column)", "(0, len(columns), column)", "answer: x = 0"),
        ("domains", "distincto(rising)", "distincto([c + 1 for c in columns])", "Use pluso"),
        ("zebra", 'nation="England", colour="red"), s', 'nation="English"), s', "'English'"),
        ("search", "reverseo(bits, bits), bitso(bits)", "reverseo(bits, bits)", "x = ~_0, y = ~_1"),
        ("graphs", ", noto(avoido(a, b, gate))", "", "extra answer: x = 'b'; expected x = 'd'"),
        ("graphs", "[eveno(a, via), chuteo(via", "[noto(eveno(a, via)), chuteo(via", "a recursion"),
        ("grammar", "claimo(a, at_a, after_a)", "claimo(a, at_a, rest)", "extra answer"),
        ("rules", QUARREL, 'diffo(move, forward("Rex", "Hamm"))', "x = forward('Buzz', 'Hamm');"),
        ("rules", "timeso(level, 2, minutes)", "eq(minutes, level * 2)", "Use timeso"),
        ("types", "symbolo(a),", "", "x = 0; a variable that your answer leaves open must not"),
        ("quine", "fitso(body, rest),", "", "extra answer: x = ('a', 'a'), y = ~_0"),
    ],
)
def test_a_wrong_answer_is_shown_and_no_cause_is_made_up(name, right, wrong, message):
    mark = changed(BY_NAME[name], right, wrong)
    assert message in mark.message and (mark.advice, mark.why) == (None, ())


@pytest.mark.parametrize(
    "name, right, wrong, why",
    [
        (
            "facts",
            "parento(parent, child)",
            "parento(child, parent)",
            "parento('Cy', 'Ann') has no",
        ),
        ("states", "leo(0, stay)", "leo(1, stay)", "('right', 0, 5)), leo(1, 0) fails"),
        ("escape", "leo(total, puzzle.limit)", "leo(total, puzzle.limit - 1)", "leo(7, 6) fails"),
        ("negation", "(student, course))", "(student, var()))", "since passedo('Jo', 'art')"),
        ("domains", "(column, row, rising[row])", "(column, row, row)", "pluso(1, 0, 0) fails"),
        ("search", "cons(first, kept)", "cons(item, kept)", "eq([2, 3], [1, *kept]) fails"),
        ("rules", QUARREL, "noto(quarrelo(a, b), membero(a, toys))", "since quarrelo("),
    ],
)
def test_a_missing_answer_is_traced_to_the_line_that_is_wrong(name, right, wrong, why):
    lesson = BY_NAME[name]
    mark = changed(lesson, right, wrong)
    line = lesson.solved.partition(right)[0].count("\n") + 1
    assert (mark.result, mark.advice) == ("missing", None)
    assert why in mark.why[0] and f"({lesson.file}, line {line}" in mark.why[0]


def test_the_deepest_failure_comes_first():
    mark = changed(BY_NAME["types"], "cons((a, of_a), scope)", "scope")
    assert mark.message == "missing answer: x = ('to', ~_0, ~_0); got no answer"
    assert mark.why[0].startswith("in lookupo('n', [], ")


def test_an_answer_that_is_only_checked_is_told_apart_from_one_that_fails():
    text = f"{IMPORTS}\ndef richesto(child): return onceo(membero(child, ['Ida', 'Jo']))"
    mark = marked(BY_NAME["collecting"], BY_NAME["collecting"].solved + text)
    assert mark.message == "missing answer: x = 'Jo'; got x = 'Ida'"
    assert mark.why == ("it holds when it is given, but the search does not find it",)


@pytest.mark.parametrize(
    "name, right, wrong, blamed",
    [
        ("graphs", "@tabled\ndef eveno", "@relation\ndef eveno", "eveno"),
        # These run a recursion that the lesson gave them, and that is not theirs to mend.
        ("search", "same_lengtho(items, backwards), ", "", None),
        (
            "quine",
            "lall(eq(code, (function, (",
            "lall(evalo(code, (), code), eq(code, (function, (",
            None,
        ),
    ],
)
def test_an_endless_search_is_blamed_only_on_the_students_recursion(name, right, wrong, blamed):
    exam(BY_NAME[name])
    with Budget(steps=8_000):
        mark = changed(BY_NAME[name], right, wrong)
    assert mark.result == "timeout"
    assert mark.advice.startswith(f"if it is {blamed} that") if blamed else mark.advice is None

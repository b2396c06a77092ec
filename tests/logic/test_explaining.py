"""`trace` and `why` on goals that the engine cannot read, and on goals that fail late."""

import inspect
from functools import partial

import pytest
from kanren import Relation, appendo, conde, conso, eq, lall, membero, nullo, permuteo, rembero, var
from unification import reify

from zurg_logic import Facts, diffo, lto, noto, onceo, query, relation, run, tabled, trace, why
from zurg_logic.bridge.puzzle import ZURG
from zurg_logic.questions.query import read_query
from zurg_logic.questions.why import why_of_query

who = var("who")
parento = Facts("parento", [("Ann", "Bob")])
likes = Relation()


def place_of(rule, text):
    lines, first = inspect.getsourcelines(rule)
    (number,) = (n for n, line in enumerate(lines, first) if text in line)
    return f"test_explaining.py, line {number}"


@relation
def reverseo(items, out):
    head, tail, rest = var(), var(), var()
    return conde(
        [nullo(items), nullo(out)],
        [conso(head, tail, items), reverseo(tail, rest), appendo(rest, [head], out)],
    )


def test_kanrens_appendo_is_blamed_and_not_the_base_case():
    goal, place = reverseo([1, 2, 3], [1, 2, 3]), place_of(reverseo, "appendo")
    assert f"appendo([3, 2], [1], [1, 2, 3]) fails  ({place}; with" in trace(goal).text()
    (stop,) = why(goal).failures
    assert (stop.goal, stop.place) == ("appendo([3, 2], [1], [1, 2, 3])", place)


def multipleo(n, factor):
    def goal(state):
        if reify(n, state) % factor == 0:
            yield state

    return goal


def never(x, state):
    return iter(())


@pytest.mark.parametrize(
    "make, text",
    [
        (lambda x: rembero(x, [1, 3], [3]), "rembero(3, [1, 3], [3])"),
        (lambda x: permuteo([x, 1], [1, 2]), "permuteo([3, 1], [1, 2])"),
        (lambda x: nullo([x]), "nullo([3])"),
        (lambda x: likes(x, "tea"), "likes(3, 'tea')"),
        (lambda x: multipleo(x, 2), "multipleo(3, 2)"),
    ],
)
def test_a_goal_is_named_with_its_values_and_line(make, text):
    @relation
    def threeo(x):
        return lall(eq(x, 3), make(x))

    (stop,) = why(threeo(who)).failures
    assert (stop.goal, stop.within) == (text, ["threeo(who)"])
    assert stop.place == f"test_explaining.py, line {make.__code__.co_firstlineno}"
    assert text in trace(threeo(who)).text()


@relation
def no_prefixo(items):
    front, rest = var(), var()
    return lall(eq(front, [1]), noto(appendo(front, rest, items)))


def test_a_goal_inside_a_negation_is_named_and_explained_with_its_values():
    (stop,) = why(no_prefixo([1, 2])).failures
    assert stop.goal == "noto(appendo([1], rest, [1, 2]))"
    assert [reason.goal for reason in stop.because] == ["appendo([1], [2], [1, 2])"]
    negation = why(no_prefixo([2])).proof.because[-1]
    assert [stop.goal for stop in negation.failures] == ["appendo([1], rest, [2])"]
    text = trace(no_prefixo([1, 2])).text()
    assert "inside noto(appendo([1], rest, [1, 2]))" in text
    assert "noto(appendo([1], rest, [1, 2])) fails" in text


def test_a_goal_is_named_at_any_depth_inside_another():
    goal = onceo(conde([appendo([1], [2], [3])], [nullo([1])]))
    assert "inside onceo(conde([appendo([1], [2], [3])], [nullo([1])]))" in trace(goal).text()


def test_a_goal_is_named_in_a_condition():
    goal, condition = noto(appendo([1], [2], who)), "noto(appendo([1], [2], who))"
    assert why(goal).conditions == (condition,)
    assert f"yes if {condition}" in trace(goal).text()


def test_a_goal_outside_any_rule():
    assert why(partial(never, 3)).failures[0].goal == "never(3)"
    assert why(appendo([1], [2], who)).proof.goal == "appendo([1], [2], [1, 2])"
    assert "who = [1, 2]" in trace(appendo([1], [2], who)).text()


def test_a_query_knows_what_a_kanren_relation_is_called():
    assert list(query(ZURG, "likes(1, x)", relations={"likes": likes})) == []
    (stop,) = why_of_query(read_query(ZURG, "likes(1, x)", {"likes": likes})).failures
    assert stop.goal == "likes(1, x)"


@relation
def childlesso(person):
    return noto(parento(person, "Bob"))


@relation
def strangero(person):
    return diffo(person, "Ann")


@relation
def knowno(name):
    return membero(name, ["Ann"])


@pytest.mark.parametrize(
    "rule, condition",
    [(childlesso, "noto(parento({}, 'Bob'))"), (strangero, "diffo({}, 'Ann')")],
)
def test_a_call_that_its_own_goal_rejects_later(rule, condition):
    goals, name, place = (rule(who), knowno(who)), rule.__name__, place_of(rule, "return")
    failed = condition.format("'Ann'")
    call, answer, failure, *_ = trace(*goals).text().splitlines()
    assert call == f"{name}(who)"
    assert answer == f"| answer {name}(who) if {condition.format('who')}"
    assert failure.startswith(f"| {failed} fails  ({place}; ")
    assert failure.endswith("with person = 'Ann')")
    assert f"=> {name}(who) if " in trace(*goals).text(depth=1)
    (stop,) = why(*goals).failures
    assert (stop.goal, stop.within, stop.place) == (failed, [call], place)
    assert stop.values == {"person": "'Ann'"}


def test_an_answer_is_conditional_only_on_its_own_goals_that_still_wait():
    @relation
    def decidedo(x):
        return lall(lto(x, 5), eq(x, 1))

    text = trace(strangero(who), decidedo(var("n"))).text()
    assert "| answer decidedo(1)  (n = 1)" in text.splitlines()


def test_an_answer_from_a_table_is_conditional_too():
    @tabled
    def othero(x):
        return diffo(x, "Ann")

    lines = trace(othero(who), knowno(who)).text().splitlines()
    assert lines[2].startswith("| answer othero(") and " if diffo(" in lines[2]
    assert lines[3].startswith("| diffo('Ann', 'Ann') fails")


def test_a_negation_that_fails_at_once_is_shown_once():
    assert trace(childlesso("Ann")).text().count("noto(parento('Ann', 'Bob')) fails") == 1


def test_a_condition_names_the_arguments_of_a_kanren_goal():
    x = var()
    ((_, conditions),) = run(0, x, noto(appendo([1], x, [1, 2])), conditions=True)
    assert conditions == ("noto(appendo([1], _1, [1, 2]))",)

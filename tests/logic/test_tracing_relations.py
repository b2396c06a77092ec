"""`trace` on relations that a user writes."""

import sys

import pytest
from kanren import Relation, conde, eq, facts, lall, membero, var
from kanren.constraints import neq

from zurg_logic import Facts, InputError, Paths, diffo, findallo, lto, relation, run, tabled, trace

who = var("who")
parento = Facts("parento", [("Ann", "Bob"), ("Bob", "Cy")])


@relation
def grandparento(old, young):
    parent = var("parent")
    return lall(parento(old, parent), parento(parent, young))


@relation
def ancestoro(old, young):
    child = var()
    return conde([parento(old, young)], [parento(old, child), ancestoro(child, young)])


@tabled
def forebearo(old, young):
    child = var()
    return conde([parento(old, young)], [forebearo(old, child), parento(child, young)])


def test_calls_are_shown_with_their_bindings_and_answers():
    assert trace(grandparento("Ann", who)).text().splitlines() == [
        "grandparento('Ann', who)",
        "| parento('Ann', parent)",
        "| | answer parento('Ann', 'Bob')  (parent = 'Bob')",
        "| parento('Bob', who)",
        "| | answer parento('Bob', 'Cy')  (who = 'Cy')",
        "| answer grandparento('Ann', 'Cy')  (who = 'Cy')",
        "1 answer. Work: 3 calls.",
    ]


def test_failures_are_shown():
    assert trace(grandparento("Cy", who)).text().splitlines() == [
        "grandparento('Cy', who)",
        "| parento('Cy', parent)",
        "| | fails",
        "| fails",
        "0 answers. Work: 2 calls.",
    ]


def place(rule, lines_down):
    return (
        f"test_tracing_relations.py, line {rule.__wrapped__.__code__.co_firstlineno + lines_down}"
    )


def test_a_goal_that_fails_has_its_place_and_values_and_comes_before_its_call_fails():
    @relation
    def siblingo(a, b):
        parent = var()
        return lall(parento(parent, a), parento(parent, b), diffo(a, b))

    values = "a = 'Cy', b = 'Cy', parent = 'Bob'"
    assert trace(siblingo("Cy", who)).text().splitlines()[-3:-1] == [
        f"| diffo('Cy', 'Cy') fails  ({place(siblingo, 3)}; with {values})",
        "| fails",
    ]


def test_each_clause_has_its_line():
    @relation
    def parityo(n, word):
        return conde(
            [eq(n, 0), eq(word, "even")],
            [eq(n, 1), eq(word, "odd")],
        )

    assert trace(parityo(1, who)).text().splitlines()[1:-1] == [
        f"| clause 1 ({place(parityo, 3)})",
        f"| | eq(1, 0) fails  ({place(parityo, 3)}; with n = 1)",
        f"| clause 2 ({place(parityo, 4)})",
        "| answer parityo(1, 'odd')  (who = 'odd')",
    ]


def test_answers_to_the_query_are_told_from_those_that_a_later_goal_rejects():
    assert trace(parento(var(), who), diffo(who, "Bob")).text(depth=1).splitlines() == [
        "parento(_1, who) => 2 answers",
        "diffo('Bob', 'Bob') fails  (with who = 'Bob')",
        "answer 1 of the query: who = 'Cy'",
        "1 answer. Work: 1 call.",
    ]


def test_a_constraint_that_waits_is_shown_where_it_fails_or_as_a_condition():
    n = var("n")
    assert (
        "lto(5, 3) fails  (it was waiting for values)" in trace(lto(n, 3), membero(n, [5])).text()
    )
    assert "answer 1 of the query: yes if lto(n, 3)" in trace(lto(n, 3)).text()


def test_the_command_has_the_answers_of_query(zurg):
    assert zurg("trace --json", "betweeno(1, 9, x), timeso(x, x, 50)").json["count"] == 0
    events = zurg("trace --json", "betweeno(1, 2, x)").json["events"]
    assert [event["values"] for event in events] == [{"x": "1"}, {"x": "2"}]


def test_each_answer_goes_into_its_table_once():
    @tabled
    def friendso(a, b):
        return conde([eq((a, b), ("Ann", "Bob"))], [friendso(b, a)])

    lines = trace(friendso(who, var())).text().splitlines()
    assert [line for line in lines if "into the table" in line] == [
        "| into the table: friendso('Ann', 'Bob')",
        "| into the table: friendso('Bob', 'Ann')",
    ]


def test_a_pass_covers_the_answers_that_are_new_since_the_last():
    def passes(*goals):
        lines = trace(*goals).text(depth=9).splitlines()
        return [line.lstrip("| ") for line in lines if "over the table" in line]

    assert passes(forebearo(var(), who)) == [
        "pass 1 over the table: answers 1 to 2",
        "pass 2 over the table: answer 3",
    ]
    complete = passes(findallo(who, forebearo(var(), who), var()), forebearo(var(), var()))
    assert complete[2:] == ["pass 1 over the table: answers 1 to 3"]


def test_only_a_trace_watches_a_rule():
    profilers = []

    @relation
    def spyo():
        profilers.append(sys.getprofile())
        return lall()

    trace(spyo())
    run(0, who, spyo())
    assert [profiler is None for profiler in profilers] == [False, True]


def test_the_last_level_shown_sums_up_each_call():
    assert trace(ancestoro("Ann", who)).text(depth=1).splitlines() == [
        "ancestoro('Ann', who) => 2 answers",
        "2 answers. Work: 9 calls.",
    ]


def test_only_the_chosen_relations():
    assert trace(grandparento("Ann", who)).text(only=["parento"]).splitlines() == [
        "parento('Ann', parent)",
        "| answer parento('Ann', 'Bob')  (parent = 'Bob')",
        "parento('Bob', who)",
        "| answer parento('Bob', 'Cy')  (who = 'Cy')",
        "1 answer. Work: 3 calls.",
    ]


@pytest.mark.parametrize("decorator", [relation, tabled])
def test_keyword_arguments_are_shown(decorator):
    @decorator
    def childo(young, old):
        return parento(old, young)

    call = trace(childo(young=who, old="Ann")).text(depth=1)
    assert "who" in call and "'Ann'" in call and "'Bob'" in call


def test_a_derivation_holds_only_the_calls_that_prove_its_answer():
    assert trace(ancestoro("Ann", who)).derivation(2).splitlines() == [
        "ancestoro('Ann', 'Cy')",
        "| parento('Ann', 'Bob')",
        "| ancestoro('Bob', 'Cy')",
        "| | parento('Bob', 'Cy')",
    ]


def test_a_derivation_runs_through_a_table():
    assert trace(forebearo("Ann", who)).derivation(2).splitlines() == [
        "forebearo('Ann', 'Cy')",
        "| forebearo('Ann', 'Bob')",
        "| | parento('Ann', 'Bob')",
        "| parento('Bob', 'Cy')",
    ]


def test_there_is_no_derivation_of_a_missing_answer():
    with pytest.raises(InputError, match="no answer 3"):
        trace(ancestoro("Ann", who)).derivation(3)


def test_table_hits_are_shown_and_without_tables_left_recursion_is_cut_off():
    assert "table hit: forebearo('Ann', " in trace(forebearo("Ann", who)).text()
    untabled = trace(forebearo("Ann", who), table=False, steps=2_000)
    assert untabled.cut_off and untabled.work["table"] == 0
    assert "2 answers before the search was cut off" in untabled.text()


def test_a_trace_stops_at_n_answers_or_at_its_budget():
    first = trace(ancestoro("Ann", who), n=1)
    assert (first.answers, first.cut_off, first.work["call"]) == (1, None, 2)
    assert "ticks" in trace(ancestoro("Ann", who), steps=2).cut_off


@pytest.mark.parametrize("differ", [diffo, neq])
@pytest.mark.parametrize("ruleo", [ancestoro, forebearo])
def test_tracing_does_not_change_the_answers(differ, ruleo):
    assert trace(differ(who, "Bob"), ruleo("Ann", who)).answers == 1


def test_a_stock_relation_inside_a_traced_rule():
    stocko = Relation()
    facts(stocko, ("Ann",), ("Zed",))

    @relation
    def known_parento(old):
        return lall(stocko(old), parento(old, var()))

    assert trace(known_parento(who)).derivation().splitlines() == [
        "known_parento('Ann')",
        "| stocko('Ann')",
        "| parento('Ann', 'Bob')",
    ]


def test_a_pruned_branch_says_why_and_is_searched_with_pruning_off():
    trips = Paths(
        Facts("stepo", [("a", "ab", "b"), ("b", "bz", "z"), ("a", "az", "z")]),
        "a",
        lambda town: eq(town, "z"),
        cost=Facts("costo", [("ab", 1), ("bz", 4), ("az", 3)]),
        limit=4,
        bound={"a": 3, "b": 4, "z": 0}.get,
    )
    goal = trips.patho(var(), var())
    pruned, unpruned = trace(goal), trace(goal, prune=False)
    assert "pruned 'ab' -> 'b': 1 spent + at least 4 = 5, over 4" in pruned.text()
    assert pruned.derivation().splitlines() == ["stepo('a', 'az', 'z')", "costo('az', 3)"]
    assert "'ab' -> 'b', 1 spent" in unpruned.text(depth=9)
    assert pruned.answers == unpruned.answers == 1

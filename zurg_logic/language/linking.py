"""From clauses to relations. All are made first, so that each can call any other."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..logic import Facts, Fresh, Term, counted, lany, relation
from ..logic.goals.column_tests import refuse_mistaken_tests
from ..logic.rules.clause_rules import ClauseRule
from ..logic.tabling.tabled import tabled
from . import Relations
from .clause_reader import ClauseReader, is_plain_fact, is_variable
from .clause_text import Clause, Program
from .text import PROMPT
from .vocabulary import NO_CONSTANT, Vocabulary


def with_files(words: Vocabulary, names: Relations, puzzle: object) -> Vocabulary:
    """With a user's relations, and those of the clause files among them, which may call all."""
    programs = [each for each in names.values() if isinstance(each, Program)]
    others = {name: each for name, each in names.items() if not isinstance(each, Program)}
    words = words.adding(others, puzzle)
    for clause in (clause for program in programs for clause in program.clauses):
        if clause.name in others:
            clause.fail(f"{clause.name} is also in a file of facts or of Python: rename one")
    return words.adding(linked(programs, words), puzzle) if programs else words


def names_of(relations: Relations) -> list[str]:
    """Those of a user's relations and term types, with a clause file's in place of the file."""
    names: list[str] = []
    for name, each in relations.items():
        names += [clause.name for clause in each.clauses] if isinstance(each, Program) else [name]
    return list(dict.fromkeys(names))


def linked(
    programs: Iterable[Program], words: Vocabulary, module: str = "clauses", as_tuples: bool = False
) -> dict[str, Any]:
    """The relations, records and texts of the files. With `as_tuples`, `[]` matches `()` too."""
    words = replace(words, constants=NO_CONSTANT, slots={}, verbatim=True)
    definitions = _by_name(programs)
    relations: dict[str, Any] = {}
    rules: list[ClauseRule] = []
    terms: dict[str, Any] = {}
    for name, clauses in definitions.items():
        first = clauses[0]
        if first.head.args and not first.tabled and all(map(is_plain_fact, clauses)):
            rows = [ClauseReader(words, clause, {}, terms).row() for clause in clauses]
            relations[name] = Facts(name, rows)
        else:
            rules.append(ClauseRule(name, _parameters(clauses), first.line_of(first.head)))
            with first.blaming():
                delay: Any = relation if first.tabled is None else tabled(**first.tabled)
                relations[name] = delay(rules[-1])
            relations[name].__module__ = module
        relations[name].__doc__ = first.comment or f"It has {counted(len(clauses), 'clause')}."

    words = replace(words, relations={**words.relations, **relations}, own=tuple(relations))
    for rule in rules:
        shared: dict[str, Term] = {}
        goals = []
        for clause in definitions[rule.__name__]:
            reader = ClauseReader(words, clause, shared, terms)
            reader.lists_are_tuples = as_tuples
            goals.append(reader.goal(list(rule.parameters.values())))
        names = {x: name for name, x in rule.parameters.items() if not _is_made_up(name)}
        names |= {x: f"{name}_" if name in rule.parameters else name for name, x in shared.items()}
        rule.define(goals[0] if len(goals) == 1 else lany(*goals), names)
        refuse_mistaken_tests([rule.goal])
    return terms | relations


def _by_name(programs: Iterable[Program]) -> dict[str, list[Clause]]:
    found: dict[str, list[Clause]] = {}
    for program in sorted(programs, key=lambda each: each.file == PROMPT):
        for clause in program.clauses:
            found.setdefault(clause.name, []).append(clause)
            first = found[clause.name][0]
            there = f"{first.file}, line {first.number}"
            if clause.file not in (first.file, PROMPT):
                clause.fail(f"{clause.name} is also defined in {there}: rename one")
            if len(clause.head.args) != len(first.head.args):
                arguments = counted(len(first.head.args), "argument")
                clause.fail(f"{clause.name} has {arguments} in {there}: give this another name")
            if clause.tabled is not None and clause is not first:
                clause.fail(f"@tabled stands above the first clause of {clause.name}, in {there}")
    return found


def _parameters(clauses: list[Clause]) -> dict[str, Term]:
    """Each is named by the first head that has a variable there."""
    names: list[str] = []
    for place in range(len(clauses[0].head.args)):
        nodes: Iterable[Any] = (clause.head.args[place] for clause in clauses)
        given = (node.id for node in nodes if is_variable(node) and node.id not in names)
        name = next(given, f"arg{place + 1}")
        while name in names or (name == "puzzle" and not place):  # which would be filled in
            name += "_"
        names.append(name)
    return {name: Fresh() for name in names}


def _is_made_up(name: str) -> bool:
    return name.removeprefix("arg").isdecimal()

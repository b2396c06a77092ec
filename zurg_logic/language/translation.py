"""A clause file as Python: the same relations, written with kanren's goals."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from inspect import unwrap
from typing import Any

from cons.core import ConsPair

from ..logic import (
    Call,
    Facts,
    InputError,
    Term,
    calls_in,
    equal,
    flattened,
    is_var,
    variables,
    written,
)
from ..logic.constraints.arithmetic import DIFFERENCE
from ..logic.core.goals import all_of, any_of
from ..logic.core.terms import parts
from ..logic.goals.negation import owns
from ..logic.goals.overlaps import rule_out
from ..logic.rules.clause_rules import ClauseRule
from ..logic.rules.members import members_so_far
from ..logic.store.propagation import Propagator
from ..logic.terms.records import Record
from ..logic.terms.signatures import Keywords
from . import Relations
from .clause_text import Clause, Program
from .clauses import defined_by, standard_words
from .layout import WIDTH, Brackets, Code, lines_of
from .lists import LIBRARY
from .vocabulary import texts_among

_HOMES = dict.fromkeys(["conde", "eq", "lall", "membero", "var", "vars"], "kanren")
_HOMES |= {"Fraction": "fractions", "cons": "cons"}
_NAMES: dict[Any, str] = {equal: "eq", members_so_far: "membero"}  # their label may be a formula


def translation(program: Program, others: Relations) -> list[str]:
    """The lines of a Python file. `others` are the outside relations that the clauses may call."""
    names = defined_by(program, others)
    writer = _Writer(names)
    firsts = {clause.name: clause for clause in reversed(program.clauses)}
    blocks = [writer.terms()]
    for clause in program.clauses:
        if firsts[clause.name] is clause:
            blocks.append(writer.relation(clause, has_comment=clause.comment != program.comment))
    lines = [*_docstring(program.comment or f"Translated from {program.file}."), ""]
    lines += writer.imports()
    for block in filter(None, blocks):
        lines += ["", "", *block]
    return lines


class _Writer:
    def __init__(self, defined: dict[str, Any]) -> None:
        self._defined = defined
        self._imported: dict[str, str] = {}  # each with its name here
        self._outside: dict[str, None] = {}  # names that another file defines
        self._built_in = {*standard_words().relations, *_HOMES, "compareo", "eithero", "valueo"}
        self._variables: dict[Term, str] = {}  # of the rule that is being written

    def imports(self) -> list[str]:
        """Of all that has been written."""
        by_home: dict[str, list[Code]] = {}
        for name, alias in sorted(self._imported.items()):
            home = _HOMES.get(name, "zurg_logic")
            by_home.setdefault(home, []).append(name if alias == name else f"{name} as {alias}")
        lines = []
        for home, names in sorted(by_home.items()):
            line = f"from {home} import {', '.join(map(str, names))}"
            lines += (
                [line] if len(line) <= WIDTH else lines_of(Brackets(f"from {home} import (", names))
            )
        if self._outside:
            lines += [
                "",
                f"# Import these, or make them with load_facts: {', '.join(self._outside)}",
            ]
        return lines

    def terms(self) -> list[str]:
        lines = []
        for name in sorted(texts_among(self._defined)):
            is_text = isinstance(self._defined[name], str)
            lines.append(
                f'{name} = "{name}"' if is_text else f'{name} = {self._use("record")}("{name}")'
            )
        return ["# A query may write these as they stand, with no quotes.", *lines] if lines else []

    def relation(self, first: Clause, has_comment: bool) -> list[str]:
        name, comment = first.name, first.comment if has_comment else ""
        lines = [f"# {line}".rstrip() for line in comment.splitlines()]
        relation = self._defined[name]
        if isinstance(relation, Facts):
            rows = Brackets("[", self._terms(relation.table.rows), "]")
            return lines + lines_of(
                Brackets(f"{name} = {self._use('Facts')}(", [f'"{name}"', rows])
            )
        rule: Any = unwrap(relation)
        self._name_variables(rule)
        parameters = list(map(self._variables.pop, rule.parameters.values()))
        own = list(self._variables.values())
        self._variables |= zip(rule.parameters.values(), parameters, strict=True)
        decorator = self._use("relation" if first.tabled is None else "tabled")
        for side, parameter in (first.tabled or {}).items():
            decorator += f'({side}="{self._variables[rule.parameters[parameter]]}")'
        lines += [f"@{decorator}", f"def {name}({', '.join(parameters)}):"]
        if own:
            made = f"{self._use('vars')}({len(own)})" if len(own) > 1 else f"{self._use('var')}()"
            lines.append(f"    {', '.join(own)} = {made}")
        return lines + lines_of(self._goal(rule.goal), "    ", "return ")

    def _name_variables(self, rule: ClauseRule) -> None:
        """One that was written `_`, or that holds a value that is worked out, gets a name too."""
        given = {x: name for name, x in rule.parameters.items()} | rule.names
        calls = [call for call in calls_in(rule.goal) if call.action is not owns]
        uses = Counter(x for call in calls for x in call.args if is_var(x))
        self._variables = {}
        for x in variables([*given, rule.goal], {}):
            stem = given.get(x) or ("value" if uses[x] > 1 else "anything")
            name, number = stem, 1
            while self._is_taken(name):
                number += 1
                name = f"{stem}{number}"
            self._variables[x] = name

    def _is_taken(self, name: str) -> bool:
        groups = self._defined, self._built_in, self._outside, self._variables.values()
        return any(name in group for group in groups) or name.rstrip("_") in self._built_in

    def _goal(self, goal: Call) -> Code:
        action, args = goal.action, goal.written_args
        if action is all_of:
            goals = list(map(self._goal, flattened(args)))
            return goals[0] if len(goals) == 1 else self._call("lall", goals)
        if action is any_of:
            return self._choice(args)
        if action is owns:
            return Brackets("own=[", self._terms(args), "]")
        if action is DIFFERENCE:
            return self._call("pluso", self._terms(args[::-1]))
        if action is members_so_far and not isinstance(args[1], list | tuple | range):
            return self._call("compareo", self._terms([args[0], "among", args[1]]))  # which waits
        name = action.name if isinstance(action, Propagator) else _NAMES.get(action, str(goal.name))
        if goal.is_relation and (name in self._defined or name not in LIBRARY):
            if name not in self._defined:
                self._outside[name] = None
            return Brackets(f"{name}(", self._terms(args))
        return self._call(name, self._terms(args))

    def _choice(self, branches: Iterable[Call]) -> Code:
        """The guards of an `or` are left out. `eithero` makes them again, given their `own`."""
        codes: list[Code] = []
        negations: list[Call] = []
        for branch in branches:
            goals = flattened([branch])
            negations += (goal.args[0] for goal in goals if goal.action is rule_out)
            inside = [self._goal(goal) for goal in goals if goal.action is not rule_out]
            codes.append(Brackets("[", inside, "]"))
        owned = [goal for negation in negations for goal in negation.args if goal.action is owns]
        if own := variables(owned, {}):
            codes.append(Brackets("own=[", self._terms(own), "]"))
        return self._call("eithero" if negations else "conde", codes)

    def _terms(self, terms: Iterable[Term]) -> list[Code]:
        codes: list[Code] = []
        for term in terms:
            if type(term) is Keywords:
                codes += (
                    Brackets(f"{key}=", [self._term(value)], "") for key, value in term.items()
                )
            else:
                codes.append(self._term(term))
        return codes

    def _term(self, term: Term) -> Code:
        kind = type(term)
        if is_var(term):
            return self._variables[term]
        if isinstance(term, Call):
            return self._goal(term)
        if kind is str:
            return term if self._defined.get(term) == term else _quoted(term)
        if kind is Fraction:
            return self._call("Fraction", [_quoted(written(term))])
        if kind is ConsPair:
            return self._call("cons", self._terms(parts(term, {})))
        if kind is dict:
            pairs = zip(self._terms(term), self._terms(term.values()), strict=True)
            return Brackets("{", [f"{key}: {value}" for key, value in pairs], "}")
        inside = self._terms(parts(term, {}))
        if kind is list or kind is frozenset:
            return (
                Brackets("[", inside, "]")
                if kind is list
                else Brackets("frozenset([", inside, "])")
            )
        if kind is tuple:
            return f"({inside[0]},)" if len(term) == 1 else Brackets("(", inside)
        if isinstance(term, Record):
            return Brackets(f"{kind.__name__}(", inside)
        if kind in (int, bool, range) or term is None:
            return repr(term)
        raise InputError(f"{term!r:.80} is a term from another file, which cannot be translated")

    def _call(self, name: str, args: list[Code]) -> Code:
        return Brackets(f"{self._use(name)}(", args)

    def _use(self, name: str) -> str:
        """What the file calls something that it imports."""
        alias = name
        while alias in self._defined:
            alias += "_"
        return self._imported.setdefault(name, alias)


def _quoted(text: str) -> str:
    return f'"{text}"' if _needs_no_escape(text) else repr(text)


def _docstring(text: str) -> list[str]:
    lines = text.split("\n")
    if not all(map(_needs_no_escape, lines)):
        return [repr(text)]
    return [f'"""{text}"""'] if len(lines) == 1 else f'"""{text}\n"""'.split("\n")


def _needs_no_escape(text: str) -> bool:
    return text.isprintable() and '"' not in text and "\\" not in text

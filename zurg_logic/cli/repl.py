"""The interactive prompt."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from inspect import getdoc
from pathlib import Path
from typing import Any

from ..language.answers import Answer
from ..language.clause_text import Program, parse_program
from ..language.conflicts import smallest_conflict
from ..language.linking import names_of
from ..language.names import Names
from ..language.plan_goals import read_filter
from ..language.query import Query
from ..language.text import PROMPT
from ..language.vocabulary import Vocabulary, usage
from ..logic import CutOff, Facts, InputError
from ..questions.cases import first_case
from ..questions.options import with_options
from ..questions.query import read_query
from ..questions.vocabulary import vocabulary
from ..views.text.answers import answer_line, answer_lines, conflict_lines, negation_advice
from ..views.text.puzzle import puzzle_lines
from ..views.text.terminal import paint, printable, table
from . import goal_commands, puzzle_commands
from .best_so_far import showing_best_so_far
from .exit_codes import BAD_INPUT, FOUND
from .loading import Files
from .options import Common, standard_input
from .output import Output, complain
from .typer_adapter import files_typed, run_typed

HELP = """\
GOALS              the first answer, as in: escapeo(plan, total)
;                  the next answer (Enter works too at a terminal)
:all [GOALS]       every remaining answer
:min VAR GOALS, :max VAR GOALS
                   the answers in which a variable is least, or greatest
:why GOALS         the proof of an answer, or where the goals fail
:trace GOALS       the search, as a tree
:help [RELATION]   this list, or what a relation means
:puzzle [FILE]     show the puzzle, or read another
:toys, :set, :limit, :capacity, :moves, :forbid, :from, :to, :avoid VALUE
                   change the puzzle, like the options of the same names
:where [GOALS]     from now on, only the plans for which the goals hold; or all again
:reset             go back to the puzzle you started with, and read its rules file again
:rule CLAUSE       add a clause, as in :rule slow(toy) if timeo(toy, t), t > 15
:rules             list those that you have added
:load [FILE]       use the relations in a .zurg or Python file, or read the files again
:facts [NAME=]FILE use the rows of a CSV or JSON file. With no file, read them again
:solve, :count, :who-returns, :ask, :check, :slack, :why-not, :formula, :states, :query
                   like the commands, as in :ask back(who) --evidence, or :count --by total
:quit              leave (so does Ctrl-D)"""
SYNTAX = {
    "conde": "conde([goal, ...], [goal, ...]): all the goals of at least one list hold.",
    "forward": "forward(Rex, who): a move to the right. forward(Rex, *_) is Rex with any others.",
    "back": "back(who): a move to the left. back(Rex, *_) is Rex with any others.",
    "state": "state(left, [Rex, Hamm]): the flashlight's side, and the toys on the left.",
}


class Session:
    def __init__(self, common: Common, files: Files) -> None:
        self._common, self._out = common, Output()
        with common.running(self._out, files.load or ()):
            self._paths = common.paths(files)
            self._use(files, [])
        self._out.about(self._paths)
        self._answers: Iterator[Answer] = iter(())  # what is left of the last query
        self._where: list[str] = []
        self._commands: dict[str, Callable[[str], object]] = {
            "all": self._all,
            "help": self._help,
            "rule": self._add_rule,
            "rules": self._list_rules,
            "load": self._load,
            "facts": self._load_facts,
            "reset": self._reset,
            "puzzle": lambda file: self._change(file=_path(file) if file else None),
            "toys": lambda value: self._change(toys=value),
            "set": lambda value: self._change(times=[value]),
            "limit": lambda value: self._change(limit=value),
            "capacity": lambda value: self._change(capacity=value),
            "moves": lambda value: self._change(moves=value),
            "forbid": lambda value: self._change(forbid=[value]),
            "from": lambda value: self._change(start=value),
            "to": lambda value: self._change(end=value),
            "avoid": lambda value: self._change(avoid=[value]),
            "where": self._select,
            "min": partial(self._extreme, "--min"),
            "max": partial(self._extreme, "--max"),
        }
        for question in [*puzzle_commands.COMMANDS, *goal_commands.COMMANDS]:
            self._commands[question.__name__.replace("_", "-")] = partial(self._ask, question)

    def run(self) -> int:
        """The exit code. With piped input it says whether any line was bad."""
        interactive = standard_input().isatty()
        if interactive:
            from .line_editor import typed_lines

            self._out.lines(["Type goals such as escapeo(plan, total), or :help. Ctrl-D leaves."])
            lines = typed_lines(self._words)
        else:
            lines = (line.decode("utf-8-sig", "replace") for line in standard_input())
        code = FOUND
        for line in map(str.strip, lines):
            if line.lower() in (":quit", ":q", ":exit", "quit", "exit", "halt."):
                break
            if line.startswith("#") or not (line or interactive):
                continue
            self._out.unwritten = None
            try:
                with self._common.running(self._out, self._files.load or ()):
                    self._obey(line)
            except InputError as error:
                self._out.clear_progress()
                complain(str(error))
                code = FOUND if interactive else BAD_INPUT
            except (CutOff, KeyboardInterrupt) as stop:
                if isinstance(stop, KeyboardInterrupt) and not interactive:
                    raise
                self._answers = iter(())
                self._out.finish("cut-off", str(stop) or "interrupted")
            self._out.clear_progress()
        return code

    def _obey(self, line: str) -> None:
        if line in ("", ";"):
            if not self._next():
                self._out.lines(["No more answers."])
        elif line.startswith(":") or line.lower() == "help":
            name, _, argument = line.removeprefix(":").partition(" ")
            self._commands[Names("command", self._commands).find(name)](argument.strip())
        else:
            asked = self._query(line)
            if self._next():
                self._out.lines(negation_advice(asked))
            else:
                self._no_answer(asked)

    def _vocabulary(self) -> Vocabulary:
        return vocabulary(self._paths, self._relations)

    def _query(self, goals: str) -> Query:
        query = read_query(self._paths, goals.removeprefix("?-"), self._relations)
        self._answers = query.answers()
        return query

    def _next(self) -> bool:
        """Show the next answer, and say whether there was one."""
        with showing_best_so_far(self._out, self._show):
            answer = next(self._answers, None)
        if answer is None:
            return False
        self._out.lines([answer_line(self._vocabulary(), answer) + paint("  ; for more", "dim")])
        return True

    def _all(self, goals: str) -> None:
        query = self._query(goals) if goals else None
        with showing_best_so_far(self._out, self._show):
            if self._show(self._answers):
                return
        if query:
            self._no_answer(query)
        else:
            self._out.lines(["No more answers."])

    def _show(self, answers: Iterable[Answer]) -> int:
        return self._out.stream("answers", answers, partial(answer_lines, self._vocabulary()))

    def _no_answer(self, query: Query) -> None:
        self._out.lines(["No answer."])
        self._out.lines(conflict_lines(smallest_conflict(query)))

    def _help(self, name: str) -> None:
        relations = self._vocabulary().relations
        if name.lower() in SYNTAX:
            self._out.lines([SYNTAX[name.lower()]])
            return
        if name:
            name = Names("relation", relations).find(name)
            doc = getdoc(relations[name]) or ""
            self._out.lines(map(printable, [usage(name, relations[name]), *doc.splitlines()]))
            return
        rows = [
            [usage(name, goal), printable((getdoc(goal) or "").partition("\n")[0])]
            for name, goal in relations.items()
        ]
        self._out.lines([HELP, "", *table([["relation", "holds when"], *rows])])

    def _load(self, file: str) -> None:
        files = self._files.adding(Files(load=[_path(file)] if file else []))
        if not files.load:
            raise InputError("name a file, as in :load family.zurg")
        self._use(files, self._rules)
        self._out.lines([printable(f"Loaded {', '.join(names_of(self._relations))}.")])

    def _load_facts(self, typed: str) -> None:
        files = self._files.adding(files_typed(typed))
        if not files.facts:
            raise InputError("name a CSV or JSON file, as in :facts sales.csv")
        self._use(files, self._rules)
        tables = [each for each in self._relations.values() if isinstance(each, Facts)]
        self._out.lines(printable(repr(facts)) for facts in tables)

    def _use(self, files: Files, rules: list[str]) -> None:
        """Nothing changes unless all of it can be read."""
        relations = dict(files.relations())
        if rules:
            relations[PROMPT] = parse_program("\n".join(rules), PROMPT)
        if any(isinstance(each, Program) for each in relations.values()):
            vocabulary(first_case(self._paths), relations)  # which links them
        self._files, self._rules, self._relations = files, rules, relations

    def _add_rule(self, clause: str) -> None:
        if not clause:
            raise InputError("give a clause, as in :rule slow(toy) if timeo(toy, t), t > 15")
        on_two_lines = re.sub(r"^(@\s*tabled\s*(\(.*?\))?)\s*", r"\1\n", clause)
        self._use(self._files, [*self._rules, on_two_lines])
        self._out.lines(["Added."])

    def _list_rules(self, _: str) -> None:
        lines = "\n".join(self._rules).splitlines()
        self._out.lines(map(printable, lines or ["No clause yet: add one with :rule."]))

    def _reset(self, _: str) -> None:
        self._paths, self._where = self._common.paths(self._files), []
        self._change()

    def _change(self, **options: Any) -> None:
        self._paths = with_options(self._paths, **options)
        self._answers = iter(())
        self._out.lines(puzzle_lines(self._paths))
        self._out.lines(printable(f"where {goals}") for goals in self._where)

    def _select(self, goals: str) -> None:
        words = vocabulary(first_case(self._paths), self._relations)
        read_filter(words, goals or None)  # to refuse it now, if it is wrong
        self._where = [goals] if goals else []
        self._change()

    def _extreme(self, option: str, typed: str) -> None:
        name, _, goals = typed.partition(" ")
        if not goals:
            raise InputError("name a variable and then the goals, as in :max t escapeo(plan, t)")
        self._ask(goal_commands.query, f"{goals} {option} {name}")

    def _ask(self, question: Callable[..., bool], typed: str) -> None:
        run_typed(question, self._paths, self._out, self._files, self._where, typed)

    def _words(self) -> list[str]:
        words = self._vocabulary()
        toys = map(words.printer(), words.order)
        commands = (f":{name}" for name in [*self._commands, "quit"])
        return [*words.relations, *words.types, "conde", *toys, *words.texts, *commands]


def _path(typed: str) -> Path:
    return Path(typed.strip("'\""))

"""A lesson's questions, with the answers that the teacher's solution gives to them."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from symtable import symtable
from types import ModuleType

from .. import Budget, CutOff, InputError, Term
from ..language.faults import explain
from ..language.user_files import load_module
from .helper_files import importing_from
from .library import LIST_RELATIONS
from .model import Course, Exam, Lesson, Question
from .queries import UNKNOWNS, answers_to, goals_of, names_in
from .samples import samples

_MAX_ANSWERS = 2_000
_SAMPLE_TICKS = 50_000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")  # it differs from run to run


class Paper:
    """What a lesson's `questions` function is given, to write on."""

    def __init__(self) -> None:
        self.questions: list[Question] = []
        self.forbidden: list[str] = []

    def ask(
        self,
        goals: str,
        *,
        facts: Mapping[str, Iterable[Sequence[Term]] | str] | None = None,
        hidden: bool = False,
        first: int | None = None,
    ) -> None:
        if not isinstance(goals, str):
            raise InputError('write the goals in quotes, as in ask("swapo((1, 2), x)")')
        if first is not None and first not in range(1, _MAX_ANSWERS + 1):
            raise InputError(f"first must be a whole number from 1 to {_MAX_ANSWERS}")
        tables = {
            name: rows if isinstance(rows, str) else repr(list(rows))
            for name, rows in (facts or {}).items()
        }
        self.questions.append(Question(goals, tables, hidden, first))
        try:
            goals_of(self.questions[-1])
        except SyntaxError as error:
            raise InputError(f"the goals are not Python: {error.msg}") from None

    def forbid(self, *names: str) -> None:
        if not all(isinstance(name, str) for name in names):
            raise InputError('write each name in quotes, as in forbid("escapeo", "solve")')
        self.forbidden += names


def exam_for(course: Course, lesson: Lesson) -> Exam:
    """This runs the teacher's file. A fault in it is bad input, and never a student's mark."""
    if lesson.exam:
        return lesson.exam
    assert course.folder
    file = course.folder / lesson.file
    asked = ""
    with importing_from(course.folder, course.helpers):
        try:
            module = load_module(file)
            exam = _unanswered(module, lesson)
            answered = []
            for question in exam.questions:
                asked = f" (asked {question.goals})"
                answered += _answered(question, exam, module)
        except (Exception, SystemExit) as error:
            raise InputError(explain(error, file) + asked) from None
    is_endless = any(question.is_endless for question in answered)
    return replace(exam, questions=answered, referee=lesson.solved if is_endless else "")


def _unanswered(module: ModuleType, lesson: Lesson) -> Exam:
    """The exam, as yet without the solution's answers."""
    symbols = symtable(lesson.solved, "", "exec").get_symbols()
    defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    if "questions" in defined or not hasattr(module, "questions"):
        raise InputError("write `def questions(exam):` below # <questions>, and not above")
    paper = Paper()
    module.questions(paper)
    if all(question.hidden for question in paper.questions):
        raise InputError("it needs a question that is not hidden, for students to check with")
    tables = {name for question in paper.questions for name in question.facts}
    unknown = tables - set(vars(module))
    if unknown:
        raise InputError(f"a question brings facts for {min(unknown)}, but there is no such table")
    used = names_in(*(goal for question in paper.questions for goal in goals_of(question)))
    used = (used | tables) - set(UNKNOWNS)
    return Exam(
        names=sorted(used & defined & set(vars(module))),
        imports=_imports_of(used | LIST_RELATIONS, lesson),
        given=_ready_made(lesson),
        forbidden=paper.forbidden,
        questions=paper.questions,
    )


def _imports_of(names: set[str], lesson: Lesson) -> list[str]:
    """The lesson's import statements that may bring in one of the names."""
    imports = []
    for statement in ast.parse(lesson.solved).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            brought = {(each.asname or each.name).partition(".")[0] for each in statement.names}
            if "*" in brought or brought & names:
                imports.append(ast.unparse(statement))
    return imports


def _ready_made(lesson: Lesson) -> list[str]:
    """The functions that are the same in the starter as in the solution."""
    lines = lesson.solved.split("\n")
    names = []
    for statement in ast.parse(lesson.solved).body:
        if isinstance(statement, ast.FunctionDef):
            text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
            if text in lesson.starter:
                names.append(statement.name)
    return names


def _answered(question: Question, exam: Exam, module: ModuleType) -> list[Question]:
    """The question and, if its answers leave a variable open, one about values for that."""
    with answers_to(question, exam, module) as answers:
        found = list(islice(answers, question.first or _MAX_ANSWERS + 1))
    if len(found) > _MAX_ANSWERS:
        raise InputError(f"there are over {_MAX_ANSWERS} answers: ask for a few, with first=5")
    if any(_ADDRESS.search(each.shown) for each in found):
        raise InputError("an answer holds an object with no repr of its own: make it a dataclass")
    answered = [replace(question, answers={each.key: each.shown for each in found})]
    among = samples(found)
    if among:
        sampled = replace(question, among=among)
        # The teacher did not ask this one, so a solution that cannot answer it is not at fault.
        budget = Budget(steps=_SAMPLE_TICKS)
        with suppress(CutOff, InputError), budget, answers_to(sampled, exam, module) as answers:
            answered.append(replace(sampled, answers={each.key: each.shown for each in answers}))
    return answered

"""Running a user's Python file, and putting its faults into words."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from os.path import expanduser
from pathlib import Path
from traceback import FrameSummary, extract_tb, walk_tb
from types import ModuleType
from typing import Any

from ..data.data_files import SUFFIXES
from ..logic import CutOff, InputError, listed
from ..logic.rules.calls import VARIABLE_AS_VALUE
from ..logic.rules.slips import NO_RETURN, Slip, check_code
from .mistakes import AND_OR, BRACKETS, COMPARISON, lines_of_rule, missing_returns, mistakes
from .vocabulary import defined_in

LOOP = (
    "put the recursive call after the goals that make the question smaller, "
    "or use @tabled if the same question can come back"
)
_HOMES = (
    "eq, conde, lall, membero and var come from kanren, cons from cons, "
    "and run, relation, Facts, diffo and the rest from zurg_logic"
)
_COMMON_NAMES = (
    "eq|lall|conde|var|cons|run|relation|tabled|Facts|(member|diff|l[et]|plus|max|between|label"
    "|not|findall|count|once|length|sum|times|linear|distinct|symbol|number|absent"
    "|compute|guard|before|aggregate)o"
)
# By a pattern in "ErrorType: message". These errors keep their own words, and get advice.
_ADVICE = {
    r"(?i)^(Import|Module).*'(\w*kanren|zurg|cons\b)": f"Check the spelling: {_HOMES}",
    rf"^NameError: name '({_COMMON_NAMES})'": f"Import it: {_HOMES}",
    r"not supported between .*'(Var|Fresh)'": "Use lto(a, b), leo(a, b) or beforeo(a, b)",
    r"for [+-]=?: .*'(Var|Fresh)'": "Use pluso(a, b, sum) for numbers, cons for lists",
    r"for [&|]=?: .*'(KanrenGoal|function)'": "Join goals with lall(a, b), or conde([a], [b])",
    r"for \*=?: .*'(Var|Fresh)'": "Use timeso(a, b, product)",
    r"(Var|Fresh)'? (object is not (subscript|iter)able|has no len|object$)": (
        "If unknown, take it apart with eq and cons, or wait for its value with computeo"
    ),
    r"^(Attribute|Type)Error.*\b(Var|Fresh)\b": VARIABLE_AS_VALUE,
    r"'(tuple|list|str)' object is not callable": "Look for a missing comma",
    r"^(SystemExit|EOFError)": "Move input() and exit() under `if __name__ == '__main__':`",
    r"'NoneType' object is not iterable": "Look for a function that lacks its `return`",
    r"^MemoryError": "It ran out of memory: look for a list that never stops growing",
}
# By a pattern in "function that raised: ErrorType: message". The first cause is the default.
_CAUSES = {
    r"^lconj_seq: AssertionError|each branch of conde is a list": (BRACKETS,),
    r"'(list|tuple)' object is not callable|[(\[]<function .* is not a goal|returned [(\[]<": (
        "a list of goals is not a goal: join them with lall(a, b)",
        BRACKETS,
    ),
    r"'bool' object is not callable|returned (True|False)$|(True|False) is not a goal": (
        "True and False are not goals: a relation says what holds with eq, lall and conde",
        COMPARISON,
        AND_OR,
    ),
}
_NONE_FOR_GOAL = r"'NoneType' object is not callable|returned None$|None is not a goal"
_VAGUE = r"^(invalid syntax$|unexpected (un)?indent|unindent|unmatched)"  # of syntax errors
_NO_DELAY_DEPTH = 20  # a delayed rule has returned before its recursive call starts
_LONGEST = 300  # characters of an error's own words


class Explained(InputError):
    """Already in its final words."""


@contextmanager
def explained(files: Sequence[Path]) -> Iterator[None]:
    """A fault in the user's code becomes one line that says where it is."""
    try:
        yield
    except Explained:
        raise
    except (InputError, CutOff, BrokenPipeError) as error:
        if mistake := usual_mistake(error, *files):
            raise Explained(mistake) from None
        raise
    except (Exception, SystemExit) as error:
        if not files:
            raise
        raise Explained(explain(error, *files)) from None


def load_module(path: Path) -> ModuleType:
    """Run the file as it is now, never from cached bytecode."""
    if path.suffix.lower() in SUFFIXES:
        raise InputError(
            f"{path} is data, not Python. Give it with --facts, or :facts at the prompt, "
            "or load_facts in Python"
        )
    try:
        source = Path(expanduser(path)).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if b"\0" in source:
        raise InputError(f"{path} is not UTF-8 text: save it again, as UTF-8")
    return run_module(source, path)


def run_module(source: bytes | ast.Module, path: Path, **given: object) -> ModuleType:
    module = ModuleType(f"student_{path.stem}")
    vars(module).update(given)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(str(Path(expanduser(path)).resolve().parent))  # for its neighbours
    code = compile(source, path, "exec")
    exec(code, vars(module))
    check_code(code, vars(module), cells={})
    return module


def explain(error: BaseException, *files: Path) -> str:
    """One line: where in the files it went wrong and, for the usual mistakes, what to do."""
    if mistake := usual_mistake(error, *files):
        return mistake
    frames = _frames(error, files)
    place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(files[0])
    said = _said(error)
    match error:
        case SyntaxError():
            place = f"{error.filename}, line {error.lineno}" if error.lineno else place
            return f"{place}: {type(error).__name__}: {_with_fix(error)}"
        case RecursionError() | CutOff(__context__=RecursionError()):
            return f"{files[0]}: the search goes deeper for ever: {LOOP}"
        case NotImplementedError() if frames:
            return f"{place}: {frames[-1].name} is not written yet"
        case InputError() | CutOff():
            return f"{place}: {said.partition(': ')[2]}"
        case ImportError():
            said = re.sub(r" \(.*", "", said)  # the path of the package is only noise
    advice = next((a for pattern, a in _ADVICE.items() if re.search(pattern, said)), None)
    if isinstance(error, NameError) and frames and not advice:
        advice = _unknown_name(error, frames[-1].line or "")
    return f"{place}: {_sentence(said)} {advice}" if advice else f"{place}: {said}"


def usual_mistake(error: BaseException, *files: Path) -> str | None:
    """The mistake behind an error whose own words mislead, even an InputError or a CutOff."""
    if isinstance(error, Slip):
        return str(error)
    if isinstance(error, CutOff) and error.__context__:
        error = error.__context__
    if isinstance(error, RecursionError):
        depths = Counter((f.filename, f.lineno, f.name) for f in _frames(error, files))
        for (filename, line, name), depth in depths.most_common(1):
            if depth > _NO_DELAY_DEPTH:
                fix = f"put @relation on the line above `def {name}`"
                return f"{filename}, line {line}: {name} calls itself with no delay: {fix}"
    last = extract_tb(error.__traceback__, -1)
    if any(Path(frame.filename) in files for frame in last):
        return None  # the student's own line raised it, so its words fit
    raiser = "".join(frame.name for frame in last)
    symptom = f"{raiser}: {_said(error)}"
    if files and re.search(_NONE_FOR_GOAL, symptom):
        return _missing_return(str(error), files)
    causes = next((c for pattern, c in _CAUSES.items() if re.search(pattern, symptom)), ())
    return _placed(causes, str(error), files) if causes and files else None


def _placed(causes: Sequence[str], said: str, files: Sequence[Path]) -> str:
    """The error may have named the rule. If not, any line with such a mistake may be to blame."""
    named = re.search(r"its function \((.*), line (\d+)\)", said)
    found = []
    for file in files:
        path = Path(expanduser(file))
        for line, mistake in mistakes(path):
            if mistake in causes and (not named or line in lines_of_rule(path, int(named[2]))):
                found.append((f"{file}, line {line}", mistake))
    if not found:
        return f"{named[1]}, line {named[2]}: {causes[0]}" if named else f"{files[0]}: {causes[0]}"
    (place, mistake), *others = found
    also = f". Or look at {listed(dict.fromkeys(place for place, _ in others))}" if others else ""
    return f"{place}: {mistake}{also}"


def _with_fix(error: SyntaxError) -> str:
    """Most of Python's own words already say what to do."""
    words = str(error.msg)
    if re.search("codec|UTF-8", words):
        return f"{_sentence(words)} Save the file as UTF-8"
    if not re.search(_VAGUE, words):
        return words
    fix = "Mend it" if error.lineno in (None, 1) else "Mend it or the line before"
    return f"{_sentence(words)} {fix}"


def _missing_return(said: str, files: Sequence[Path]) -> str:
    """The error may have named the rule that gave None. That may have had it from another."""
    places = {
        name: f"{file}, line {line}"
        for file in files
        for name, line in missing_returns(Path(expanduser(file))).items()
    }
    named = said.partition(" ")[0]
    if not places:
        return said if said.endswith("returned None") else f"{files[0]}: a relation {NO_RETURN}"
    first, *others = [named] if named in places else places
    message = f"{places[first]}: {first} {NO_RETURN}"
    if others:  # the source does not show which of them it was
        message += f". Or look in {listed(f'{name} ({places[name]})' for name in others)}"
    return message


def _sentence(words: str) -> str:
    return words if words.endswith((".", "?", "!")) else f"{words}."


def _unknown_name(error: NameError, line: str) -> str | None:
    if not error.name:
        return None
    *_, (frame, _) = walk_tb(error.__traceback__)
    if close := get_close_matches(error.name, [*frame.f_locals, *frame.f_globals], 1, 0.8):
        return f"Did you mean {close[0]}?"
    if re.search(rf"\b{error.name}\s*[(.]|^@", line):
        return "Define it, or import it"
    return "Make it with var(), put it in quotes, or import it"


def _frames(error: BaseException, files: Sequence[Path]) -> list[FrameSummary]:
    return [frame for frame in extract_tb(error.__traceback__) if Path(frame.filename) in files]


def _said(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST].rstrip(":")


def load_relations(files: Sequence[Path]) -> dict[str, Any]:
    """The relations and term types of the files."""
    relations: dict[str, Any] = {}
    for file in files:
        with explained([file]):
            found = defined_in(vars(load_module(file)))
        if not found:
            raise InputError(f"{file} defines no relation")
        relations |= found
    return relations

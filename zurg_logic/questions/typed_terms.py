"""Reading the states and patterns of --from, --to, --forbid and --avoid."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..language.reader import Reader
from ..logic import InputError, Term, brief, is_var, variables
from ..planning.paths import Paths
from ..planning.step_table import StepTable
from ..planning.theme import Variations, is_typed
from .shapes import refuse_misshapen
from .vocabulary import vocabulary

_ANYONE = {"who", "toy", "any", "anyone", "someone", "other", "others", "rest", "side"}


def read_start(paths: Paths, text: str) -> Term:
    words = vocabulary(paths)
    example = f"state, such as {words.printer()(paths.rules.start):.200}"
    start = paths.dialect.checked_start(Reader(words, text).term(example), text)
    if variables(start, {}):
        raise InputError(f"{brief(text)} has a variable, and the start is one known {example}")
    refuse_misshapen(paths, start, is_move=False)
    if start is None or (type(start) is not type(paths.rules.start) and _is_stuck(paths, start)):
        raise InputError(f"{brief(text)} is not a {example}")
    return start


def read_end(paths: Paths, text: str) -> Term:
    end = read_ban(paths, text, is_move=False)
    if end is None:
        raise InputError(f"{brief(text)} is not a state")
    if is_var(end):
        raise InputError(f"{brief(text)} is a variable, and matches any state. Text goes in quotes")
    return end


def read_ban(paths: Paths, text: str, is_move: bool) -> Term:
    """A pattern to rule out. A typo there would be a variable, and rule out far more."""
    words, dialect = vocabulary(paths), paths.dialect
    reader = Reader(words, text)
    pattern = reader.term(dialect.move_example if is_move else dialect.state_example)
    dialect.check_ban(pattern, text, is_move)
    for name, variable in reader.variables.items():
        is_letter = len(name) == 1 and all(len(constant) > 1 for constant in words.order)
        if not (name[0] == "_" or name in _ANYONE or is_letter or variable in reader.repeated):
            meant = words.constants.nearest(name)
            advice = f"Did you mean {meant}?" if meant else "Text goes in quotes."
            raise InputError(
                f"{name} in {brief(text)} would be a variable, and match anything: "
                f"write _ if you mean that. {advice}"
            )
    refuse_misshapen(paths, pattern, is_move)
    return pattern


class TypedVariations(Variations):
    """Those of a rules file, whose states and moves may be given as the text of its terms."""

    def changed(self, paths: Paths, changes: dict[str, Any]) -> Any:
        def term_of(given: Term, read: Callable[[Paths, str], Term], is_move: bool) -> Term:
            if is_typed(given):
                return read(paths, given)
            refuse_misshapen(paths, given, is_move)
            return given

        for name, read in ("start", read_start), ("end", read_end):
            if name in changes:
                changes[name] = term_of(changes[name], read, is_move=False)
        for name, is_move in ("forbid", True), ("avoid", False):
            if isinstance(changes.get(name), list):
                read_one = partial(read_ban, is_move=is_move)
                changes[name] = [term_of(each, read_one, is_move) for each in changes[name]]
        return super().changed(paths, changes)


def _is_stuck(paths: Paths, state: Term) -> bool:
    table = StepTable(paths.rules)
    place = table.place(state)
    return not table.is_goal(place) and not table.edges(place)

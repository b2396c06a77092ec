"""Reading a move as a player types it: its number, its text, or only its words."""

import re
from collections.abc import Sequence

from ..bridge.moves import BACK, FORWARD, LEFT, Move, State
from ..language.names import Names, normalised
from ..language.reader import Reader
from ..logic import InputError, Term, brief, exact, variables
from ..planning.paths import Paths
from .vocabulary import vocabulary

_LONGEST = 2_000  # characters


def are_numbered(choices: Sequence[Term]) -> bool:
    """Where a move is itself a number, a number means that move."""
    return all(exact(move) is None for move in choices)


def read_move(paths: Paths, state: Term, choices: Sequence[Term], typed: str) -> Term:
    """`choices` are the moves on show. Any other is read too, for the rules to judge."""
    typed = typed.strip()
    is_in_full = re.search(r"""[(\[{]|^['"]""", typed)
    if len(typed) > _LONGEST and not is_in_full:
        raise InputError(f"a move in plain words has at most {_LONGEST:,} characters")
    if typed.isdecimal() and are_numbered(choices):
        if not 1 <= int(typed) <= len(choices):
            raise InputError(f"no move has that number: choose from 1 to {len(choices)}")
        return choices[int(typed) - 1]
    if not is_in_full:
        if paths.puzzle and all(type(move) is Move for move in choices):
            return _by_toys(paths.puzzle.names, state, _words(typed))
        spell = paths.wording.printer()
        meant = [move for move in choices if _words(spell(move)) == _words(typed)]
        if len(meant) == 1:
            return meant[0]
        if " " in typed or typed.islower():  # anything else may be a number, or None
            raise InputError(
                f"{brief(typed)} is not on the list. "
                f"Write any other move in full, like {spell(choices[0])}"
            )
    move = Reader(vocabulary(paths), typed).term("move")
    if variables(move, {}):
        paths.dialect.refuse_typos(move)
        raise InputError(f"{brief(typed)} has a variable, and a move must be known")
    return paths.dialect.checked_move(move)


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,()\[\]{}'"]+""", normalised(text))


def _by_toys(names: Names, state: Term, words: list[str]) -> Move:
    """With no word for the direction, the toys leave the bank that they are on."""
    toys, direction = [], None
    while words:
        ends = range(len(words), 0, -1)  # a name may have several words
        end = next((end for end in ends if names.get(" ".join(words[:end]))), 1)
        name, words = " ".join(words[:end]), words[end:]
        if names.get(name) or name not in (FORWARD, BACK, "and", "&", "+"):
            toys.append(names.find(name))
        elif name in (FORWARD, BACK):
            direction = name
    return Move(direction or _direction(state, toys), toys)


def _direction(state: Term, toys: list[str]) -> str:
    if type(state) is not State:
        raise InputError("say which way they go: forward or back")
    on_left = {toy in state.left for toy in toys}
    goes_forward = on_left.pop() if len(on_left) == 1 else state.side == LEFT
    return FORWARD if goes_forward else BACK

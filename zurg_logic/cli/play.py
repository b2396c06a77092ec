"""The command that lets a person play the puzzle."""

from ..logic import InputError
from .loading import Files
from .options import Common


def play(common: Common, files: Files) -> int:
    """Try the puzzle yourself, one move at a time.

    zurg play
    zurg play --toys 1,2,5,10
    zurg play --rules examples/hanoi.py
    """
    from .game import play_game

    if common.as_json:
        raise InputError("play is for people: use `zurg check PLAN --coach --json` from a program")
    return play_game(common, files)

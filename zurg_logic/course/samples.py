"""Values for the variables that an answer leaves open.

The same constraint can be written in many ways, so two are not compared as text. Both files are
asked which of some values they allow: a few of each type, and the neighbours of each value that
the solution's constraints name.
"""

import ast
import re
from collections.abc import Sequence
from itertools import product
from random import Random

from .answers import OPEN, ShownAnswer

_USUAL: list[object] = ["a", "b", 0, 1, []]
_MOST_ANSWERS = 8
_MOST_SAMPLES = 240
_LITERAL = re.compile(r"'[^'\\]*'|(?<![\w.])-?(?:0|[1-9]\d*)(?![\w.])")


def samples(answers: Sequence[ShownAnswer]) -> list[str]:
    """Answers as they are shown, with a value for each open variable.

    >>> samples([ShownAnswer("", "x = ~_0", ("leo(_1, 7)",)), ShownAnswer("", "x = 9")])
    ["x = 'a'", "x = 'b'", 'x = 0', 'x = 1', 'x = []', 'x = 6', 'x = 7', 'x = 8']
    """
    unfinished = [each for each in answers if OPEN.search(each.shown)][:_MOST_ANSWERS]
    found = []
    for answer in unfinished:
        found += _filled(answer, _MOST_SAMPLES // len(unfinished))
    return list(dict.fromkeys(found))


def _filled(answer: ShownAnswer, most: int) -> list[str]:
    names = sorted(set(OPEN.findall(answer.shown)))
    values = _values(answer.conditions)
    if len(values) ** len(names) <= most:
        choices: Sequence[Sequence[str]] = list(product(values, repeat=len(names)))
    else:
        random = Random(0)
        choices = [random.choices(values, k=len(names)) for _ in range(most)]
    return [_with(dict(zip(names, choice, strict=True)), answer.shown) for choice in choices]


def _values(conditions: Sequence[str]) -> list[str]:
    values = list(_USUAL)
    for named in map(ast.literal_eval, _LITERAL.findall(" ".join(conditions))):
        if isinstance(named, int):
            values += [named - 1, named, named + 1]
        else:
            values += [named, [named]]
    return list(dict.fromkeys(map(repr, values)))


def _with(values: dict[str, str], shown: str) -> str:
    return OPEN.sub(lambda name: values[name[0]], shown)

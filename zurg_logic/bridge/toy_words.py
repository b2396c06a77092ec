"""The names that query text has for toys, moves and states."""

from collections.abc import Mapping
from dataclasses import replace

from ..language.names import Names
from ..language.vocabulary import NO_CONSTANT, Vocabulary
from .moves import BACK, FORWARD, SIDES, back, forward, state


def with_toys(plain: Vocabulary, toys: Names, order: Mapping[str, int]) -> Vocabulary:
    anything, no_toy = None, NO_CONSTANT
    slots = {
        "timeo": (toys, no_toy),
        "returnso": (no_toy, toys),
        "togethero": (no_toy, toys),
        "escapeo": (anything, no_toy),
        "costo": (anything, no_toy),
        "moveo": (no_toy, no_toy, anything),
        "ato": (no_toy, no_toy, anything, no_toy),
        FORWARD: (toys,),
        BACK: (toys,),
        "state": (SIDES, toys),
    }
    return replace(
        plain,
        slots={**plain.slots, **slots},
        types={FORWARD: forward, BACK: back, "state": state, **plain.types},
        open_types=frozenset([FORWARD, BACK]).difference(plain.types),
        constants=toys,
        order=order,
        own=(),  # the relations of a rules file with toys are about toys
    )

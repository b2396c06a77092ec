"""Records: terms with a name and some parts, which need no declaration."""

from collections.abc import Callable
from functools import cache

from ..core.terms import Compound, Term


class Record(Compound):
    __slots__ = ()

    def spelled(self, show: Callable[[Term], str]) -> str:
        return f"{type(self).__name__}({', '.join(map(show, self.args))})"


@cache
def record(name: str) -> type[Record]:
    """The kind of term that a clause file means by that name.

    >>> record("Hop")(3)
    Hop(3)
    """
    return type(name, (Record,), {"__slots__": (), "__module__": "records"})

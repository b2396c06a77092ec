"""Fixed data that rules take as their first argument, as the bridge's rules take a puzzle."""

from ..core.terms import Atom


class Setting(Atom):
    """It never changes, and traces leave it out.

    A compiled rule may use the attributes that the setting's own class lists in `readable`. Each
    is constant data, or a method that builds a goal without looking at its arguments.
    """

    __slots__ = ()
    readable: frozenset[str] = frozenset()

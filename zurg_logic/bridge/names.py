"""Names as people type them."""

from collections.abc import Iterable
from unicodedata import normalize

from ..logic.errors import InputError


def fold(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or how an accent is encoded."""
    return " ".join(normalize("NFKC", name).casefold().split())


class Names:
    """The names of one kind of thing, such as "toy"."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._names = {fold(name): name for name in names}

    def get(self, typed: str) -> str | None:
        return self._names.get(fold(typed))

    def find(self, typed: str, advice: str = "") -> str:
        """The name that was meant, or an error that suggests the nearest."""
        if (name := self.get(typed)) is not None:
            return name
        from difflib import get_close_matches

        if close := get_close_matches(fold(typed)[:100], self._names, 1, 0.5):
            hint = f"did you mean {self._names[close[0]]}?"
        else:
            listed = list(self._names.values())
            hint = f"choose from {', '.join(listed[:20])}{', ...' * (len(listed) > 20)}."
        raise InputError(f"unknown {self._kind} {brief(typed)}: {hint} {advice}".rstrip())


def brief(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    text = str(value)
    return f"'{text[:60]}{'...' * (len(text) > 60)}'"

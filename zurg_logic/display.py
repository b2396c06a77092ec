"""How a result shows itself in Python, as text or in a notebook.

The views are built on the results, so a result cannot import them. The package's root hands them
over instead, as a function, since most programs never need them.
"""

from collections.abc import Callable, Collection
from typing import Any, Protocol


class Views(Protocol):
    def as_html(self, result: Any) -> str | None: ...
    def why_text(self, why: Any, depth: int | None) -> str: ...
    def trace_text(self, trace: Any, depth: int | None, only: Collection[str]) -> str: ...
    def derivation_text(self, trace: Any, answer: int) -> str: ...
    def dot_text(self, states: Any) -> str: ...


_load: Callable[[], Views]


def use_views(load: Callable[[], Any]) -> None:
    global _load
    _load = load


def views() -> Views:
    return _load()

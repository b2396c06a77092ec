"""What results show when Python or a notebook asks them: see display.py."""

from collections.abc import Collection

from ..questions.states import States
from ..questions.trace import Trace
from ..questions.why import Why
from .dot_writer import dot_lines
from .text.proofs import why_lines
from .text.terminal import plain
from .text.tree import derivation_lines, tree_lines


def as_html(result: object) -> str | None:
    from .html import notebook  # Jinja is slow to import

    return notebook.as_html(result)


def dot_text(states: States) -> str:
    return "".join(f"{line}\n" for line in dot_lines(states))


def why_text(why: Why, depth: int | None) -> str:
    return plain("\n".join(why_lines(why, depth)))


def trace_text(trace: Trace, depth: int | None, only: Collection[str]) -> str:
    return plain("\n".join(tree_lines(trace, depth, only)))


def derivation_text(trace: Trace, answer: int) -> str:
    return plain("\n".join(derivation_lines(trace, answer)))

"""kanren's variables are hashed by a method in Python, and a search does little else so often."""

from typing import Any

from kanren import var, vars

from ..core.terms import Fresh, Term, fresh


def with_quick_variables(function: Any) -> Any:
    """What a rule calls in its place: `var()` then gives a `Fresh`, as it does in compiled code."""
    return _var if function is var else _vars if function is vars else function


def _var(*args: Any, **named: Any) -> Term:
    return var(*args, **named) if args or named else Fresh()


def _vars(n: int, **named: Any) -> Any:
    return vars(n, **named) if named else fresh(n)

"""The parameters of a user's function."""

import inspect
import sys
from collections.abc import Callable
from typing import Any


class Keywords(dict[str, Any]):
    """As a call's last argument, those that are given by name."""


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its annotations may name what is imported only for type checkers, so they are not run."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)

"""Escape from Zurg as miniKanren relations, and what kanren lacks for writing your own.

>>> from kanren import run, var
>>> from zurg_logic import ZURG, escapeo, returnso
>>> plan, who = var(), var()
>>> sorted(set(run(0, who, escapeo(ZURG, plan, var()), returnso(ZURG, plan, who))))
['Buzz', 'Woody']

The names in `__all__` and in `zurg_logic.oracle` are the public interface.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name):
        # Loaded on first use, so that the command line starts quickly and the oracle stands alone.
        if name in ("api", "oracle", "logic", "bridge", "views", "course", "cli"):
            raise AttributeError(name)
        from . import api

        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'zurg_logic' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__():
        return [*__getattr__("__all__"), "__version__"]

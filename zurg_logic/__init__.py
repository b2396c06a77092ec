"""A logic engine for kanren's goals, and Escape from Zurg written in it.

>>> from kanren import run, var
>>> from zurg_logic import ZURG, escapeo, returnso
>>> plan, who = var(), var()
>>> sorted(set(run(0, who, escapeo(ZURG, plan, var()), returnso(ZURG, plan, who))))
['Buzz', 'Woody']

The names in `__all__` and in `zurg_logic.oracle` are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each name is loaded on first use, so that the command line starts quickly, the oracle stands
# alone, and a rules file can import from here. api.py says the same to type checkers.
_HOMES = {
    "logic.budget": "Budget",
    "logic.nested.collecting": "findallo counto onceo",
    "logic.constraints.arithmetic": "leo lto pluso maxo betweeno",
    "logic.constraints.different": "diffo distincto absento",
    "logic.constraints.labelling": "labelo",
    "logic.constraints.products": "timeso linearo sumo",
    "logic.constraints.types": "symbolo numbero",
    "logic.constraints.whole_lists": "lengtho memberso",
    "logic.errors": "CutOff InputError",
    "logic.nested.negation": "noto",
    "logic.defining.relations": "relation Facts",
    "logic.running": "run",
    "logic.subsets": "splito",
    "logic.defining.tabling": "tabled",
    "logic.terms": "Goal Term",
    "planning.paths": "Paths",
    "planning.results": "Plan Checked Verdicts Groups",
    "language.answers": "Answer",
    "bridge.moves": "forward back state Move State",
    "bridge.puzzle": "ZURG Puzzle",
    "bridge.puzzle_files": "load_puzzle",
    "bridge.relations": "timeo costo stepo escapeo returnso togethero moveo ato",
    "bridge.questions": "solve count best_time who_returns",
    "bridge.asking": "ask ask_goal count_by check query conflict",
    "bridge.cases": "cases",
    "bridge.formula": "formula Formula",
    "bridge.loading": "load_rules",
    "bridge.margins": "slack Slack",
    "bridge.repairs": "why_not WhyNot",
    "views.why": "why Why",
    "views.trace": "trace Trace",
}

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = list(_HOME_OF)

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'zurg_logic' has no attribute {name!r}")
        import_module(".logic.running", __name__)  # teaches kanren our terms
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)

    def __dir__():
        return [*__all__, "__version__"]

"""The public names. Import them from `zurg_logic`."""

from .bridge.checking import check
from .bridge.margins import slack
from .bridge.moves import Move, State, back, forward, state
from .bridge.puzzle import ZURG, Puzzle
from .bridge.queries import conflict, query
from .bridge.reading import load_puzzle
from .bridge.repairs import why_not
from .bridge.results import Answer, Checked, Plan, Slack, Verdicts, WhyNot
from .bridge.rules import costo, escapeo, moveo, returnso, stepo, timeo, togethero
from .bridge.solving import best_time, count, solve
from .bridge.verdicts import ask, ask_goal, who_returns
from .logic.arithmetic import betweeno, leo, lto, maxo, pluso
from .logic.budget import Budget
from .logic.errors import CutOff, InputError
from .logic.goals import diffo
from .logic.labelling import labelo
from .logic.paths import Paths
from .logic.relations import Facts, relation
from .logic.running import run
from .logic.tabling import tabled
from .logic.terms import Goal, Term
from .views import notebook  # noqa: F401  (plans and verdicts show themselves in Jupyter)
from .views.tree import Trace, trace

__all__ = [
    # The puzzle
    "ZURG", "Puzzle", "load_puzzle", "forward", "back", "state", "Move", "State",
    # Its relations
    "timeo", "costo", "stepo", "escapeo", "returnso", "togethero", "moveo",
    # Questions
    "solve", "count", "best_time", "check", "ask", "ask_goal", "who_returns", "slack", "why_not",
    "query", "conflict",
    # Their results
    "Plan", "Checked", "Verdicts", "Slack", "WhyNot", "Answer",
    # For any puzzle
    "relation", "tabled", "Facts", "Paths", "run", "trace", "Trace",
    "Budget", "CutOff", "InputError", "Goal", "Term",
    "diffo", "leo", "lto", "pluso", "maxo", "betweeno", "labelo",
]  # fmt: skip

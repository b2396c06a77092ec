"""The public names, for type checkers. Import them from `zurg_logic`."""

# ruff: noqa: F401
from .bridge.asking import ask, ask_goal, check, conflict, count_by, query
from .bridge.cases import cases
from .bridge.formula import Formula, formula
from .bridge.loading import load_rules
from .bridge.margins import Slack, slack
from .bridge.moves import Move, State, back, forward, state
from .bridge.puzzle import ZURG, Puzzle
from .bridge.puzzle_files import load_puzzle
from .bridge.questions import best_time, count, solve, who_returns
from .bridge.relations import ato, costo, escapeo, moveo, returnso, stepo, timeo, togethero
from .bridge.repairs import WhyNot, why_not
from .language.answers import Answer
from .logic.budget import Budget
from .logic.constraints.arithmetic import betweeno, leo, lto, maxo, pluso
from .logic.constraints.different import absento, diffo, distincto
from .logic.constraints.labelling import labelo
from .logic.constraints.products import linearo, sumo, timeso
from .logic.constraints.types import numbero, symbolo
from .logic.constraints.whole_lists import lengtho, memberso
from .logic.defining.relations import Facts, relation
from .logic.defining.tabling import tabled
from .logic.errors import CutOff, InputError
from .logic.nested.collecting import counto, findallo, onceo
from .logic.nested.negation import noto
from .logic.running import run
from .logic.subsets import splito
from .logic.terms import Goal, Term
from .planning.paths import Paths
from .planning.results import Checked, Groups, Plan, Verdicts
from .views.trace import Trace, trace
from .views.why import Why, why

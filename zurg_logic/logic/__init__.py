"""A logic engine for kanren's goals. Nothing here knows about puzzles.

Start with core/, which stands alone. docs/how-it-works.md is a tour of the rest.

The names here are the engine's face: what the rest of the product needs to make terms and goals,
run them within a budget, and print the results. Only code that extends the engine goes further in.
"""

try:
    from kanren.core import lconj_seq  # noqa: F401  (only miniKanren has it)
except (ImportError, AttributeError) as error:
    raise ImportError(
        "zurg-logic needs the distribution miniKanren, which is missing or shadowed by the older "
        "one named kanren. Run: pip uninstall kanren unification && "
        "pip install --force-reinstall miniKanren"
    ) from error

from . import compiler
from .constraints.arithmetic import leo, pluso
from .constraints.different import diffo
from .constraints.products import sumo
from .core.errors import CutOff, InputError, Unproved
from .core.goals import Call, Stream, eq, equal, lall, lany, streaming
from .core.numbers import Bound, Number, exact
from .core.search import next_of
from .core.terms import (
    Bindings,
    Compound,
    Fresh,
    Goal,
    Seq,
    Term,
    fold,
    fresh,
    is_var,
    named,
    resolve,
    unroll,
    variables,
    walk,
)
from .core.world import Context, World
from .goals.facts import Facts
from .goals.negation import noto
from .goals.relations import relation
from .kanren_adapter.builders import goal_builder
from .kanren_adapter.closures import as_data, new_context
from .kanren_adapter.dispatch import teach_kanren_our_terms
from .printer import Printer, brief, counted, decimal_places, listed, name_of, plural, written
from .rules.members import membero
from .running import holds, solutions, unifiable
from .search.budget import Budget, check_table, gather, if_cheap, table_cap, tick
from .store.contents import constraints_on
from .store.labelling import label_bounded
from .terms.goal_trees import calls_in, flattened, map_calls
from .terms.groups import Group, as_group
from .terms.sequences import HasMoves, as_list, known_items
from .terms.settings import Setting
from .terms.variants import frozen
from .trace.events import Event, EventKind, Proof
from .trace.tracer import Frame, Tracer

__all__ = [
    "Bindings",
    "Bound",
    "Budget",
    "Call",
    "Compound",
    "Context",
    "CutOff",
    "Event",
    "EventKind",
    "Facts",
    "Frame",
    "Fresh",
    "Goal",
    "Group",
    "HasMoves",
    "InputError",
    "Number",
    "Printer",
    "Proof",
    "Seq",
    "Setting",
    "Stream",
    "Term",
    "Tracer",
    "Unproved",
    "World",
    "as_data",
    "as_group",
    "as_list",
    "brief",
    "calls_in",
    "check_table",
    "constraints_on",
    "counted",
    "decimal_places",
    "diffo",
    "eq",
    "equal",
    "exact",
    "flattened",
    "fold",
    "fresh",
    "frozen",
    "gather",
    "goal_builder",
    "holds",
    "if_cheap",
    "is_var",
    "known_items",
    "label_bounded",
    "lall",
    "lany",
    "leo",
    "listed",
    "map_calls",
    "membero",
    "name_of",
    "named",
    "new_context",
    "next_of",
    "noto",
    "plural",
    "pluso",
    "relation",
    "resolve",
    "solutions",
    "streaming",
    "sumo",
    "table_cap",
    "tick",
    "unifiable",
    "unroll",
    "variables",
    "walk",
    "written",
]

# These are here so that they are done whichever module is imported first.
teach_kanren_our_terms()
Context.compiler = compiler

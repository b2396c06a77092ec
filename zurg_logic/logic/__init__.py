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
from .core.errors import CutOff, InputError, Unproved
from .core.goals import Call, eq, lall
from .core.numbers import Bound, Number, exact
from .core.terms import Fresh, Goal, Seq, Term, fresh, is_var, resolve, variables, walk
from .core.world import Context, World
from .goals.negation import noto
from .goals.relations import relation
from .kanren_adapter.closures import as_data, new_context
from .kanren_adapter.dispatch import teach_kanren_our_terms
from .printer import Printer, brief, counted, listed, name_of, plural, written
from .rules.members import membero
from .running import holds, solutions, unifiable
from .search.budget import Budget, check_table, table_cap, tick
from .store.contents import constraints_on
from .store.labelling import label_bounded
from .terms.goal_trees import calls_in, flattened, map_calls
from .terms.sequences import as_list
from .terms.variants import frozen

__all__ = [
    "Bound",
    "Budget",
    "Call",
    "Context",
    "CutOff",
    "Fresh",
    "Goal",
    "InputError",
    "Number",
    "Printer",
    "Seq",
    "Term",
    "Unproved",
    "World",
    "as_data",
    "as_list",
    "brief",
    "calls_in",
    "check_table",
    "constraints_on",
    "counted",
    "eq",
    "exact",
    "flattened",
    "fresh",
    "frozen",
    "holds",
    "is_var",
    "label_bounded",
    "lall",
    "listed",
    "map_calls",
    "membero",
    "name_of",
    "new_context",
    "noto",
    "plural",
    "relation",
    "resolve",
    "solutions",
    "table_cap",
    "tick",
    "unifiable",
    "variables",
    "walk",
    "written",
]

# These are here so that they are done whichever module is imported first.
teach_kanren_our_terms()
Context.compiler = compiler

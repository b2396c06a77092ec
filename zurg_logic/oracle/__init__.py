"""The same puzzle searched imperatively, to cross-check the relations. It shares no rule with them.

>>> from zurg_logic import ZURG
>>> problem = bridge_problem(ZURG)
>>> len(list(problem.candidates())), len(list(problem.solutions()))
(108, 2)
"""

from .search import SearchProblem, SearchState
from .toys import Banks, Crossing, Toy, bridge_problem

__all__ = ["Banks", "Crossing", "SearchProblem", "SearchState", "Toy", "bridge_problem"]

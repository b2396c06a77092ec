"""Who must return, with stock miniKanren only. Arguments: the limit, then the times, rising.

kanren has no arithmetic, so draining the battery is a table of facts.
"""

import json
import sys
from itertools import combinations
from typing import Any

from kanren import Relation, conde, eq, facts, lall, run, var, vars
from kanren.core import Zzz
from kanren.goals import conso
from unification import reify

limit, *times = map(int, sys.argv[1:])
toys = tuple(range(len(times)))

fastero, drains = Relation(), Relation()
facts(fastero, *combinations(toys, 2))
facts(drains, *((t, full, full - times[t]) for t in toys for full in range(times[t], limit + 1)))


def draino(*args: Any) -> Any:
    """A Relation uses its index for values but not for bound variables, so it is given values."""
    return lambda s: drains(*reify(args, s))(s)


def selecto(item: Any, items: Any, others: Any) -> Any:
    head, tail, rest = vars(3)
    return lall(
        conso(head, tail, items),
        conde(
            [eq(item, head), eq(others, tail)],
            [Zzz(selecto, item, tail, rest), conso(head, rest, others)],
        ),
    )


def escapeo(left: Any, right: Any, battery: Any, returners: Any) -> Any:
    """Two toys cross. Then all are over, or one returns and the escape goes on."""
    fast, slow, toy, charge, charge2, later = vars(6)
    without_fast, waiting, with_fast, across, left2, right2 = vars(6)
    return lall(
        selecto(fast, left, without_fast),
        selecto(slow, without_fast, waiting),
        fastero(fast, slow),
        draino(slow, battery, charge),
        conde(
            [eq(waiting, ()), eq(returners, ())],
            [
                conso(var(), var(), waiting),
                conso(fast, right, with_fast),
                conso(slow, with_fast, across),
                selecto(toy, across, right2),
                draino(toy, charge, charge2),
                conso(toy, waiting, left2),
                Zzz(escapeo, left2, right2, charge2, later),
                conso(toy, later, returners),
            ],
        ),
    )


returners = var()
plans = run(0, returners, escapeo(toys, (), limit, returners))
print(json.dumps({"count": len(plans), "must": sorted(set(toys).intersection(*plans))}))

"""Escape from Zurg twice: as a search that says how, and as relations that say what.

Both find the same plans. Only the relations can also be asked for a time.
"""

from collections.abc import Iterator
from itertools import combinations

from kanren import var

from zurg_logic import ZURG, Move, back, escapeo, forward, labelo, run

Moves = tuple[Move, ...]


def search(times: dict[str, int], left: set[str], battery: int) -> Iterator[Moves]:
    """Imperative: try each pair, then each toy that could return. The times must be known."""
    for pair in combinations([toy for toy in times if toy in left], 2):
        waiting, charge = left - set(pair), battery - max(times[toy] for toy in pair)
        if charge < 0:
            continue
        if not waiting:
            yield (forward(*pair),)
            continue
        for toy in sorted(times.keys() - waiting):
            for rest in search(times, waiting | {toy}, charge - times[toy]):
                yield (forward(*pair), back(toy), *rest)


if __name__ == "__main__":
    times = dict(ZURG.toys)
    searched = list(search(times, set(times), battery=60))

    # Relational: `escapeo` holds of a plan and its total. Its rules are in bridge/rules.py.
    plan, hamm = var(), var()
    related = run(0, plan, escapeo(ZURG, plan, var()))

    for style, plans in ("imperative", searched), ("relational", related):
        for moves in plans:
            print(f"{style}:", *moves)

    # Backwards: how slow may Hamm be? The search needs a new loop, and a guess at where to stop.
    fitting = [t for t in range(1, 100) if any(search(times | {"Hamm": t}, set(times), 60))]
    print("imperative: Hamm may take", max(fitting))

    # The relations need only a variable in place of his time.
    unknown = ZURG.replace(toys=times | {"Hamm": hamm})
    allowed = run(0, hamm, escapeo(unknown, plan, var()), labelo(hamm))
    print("relational: Hamm may take", max(allowed))

"""Design a puzzle: find times for which the obvious plan is not the best.

The obvious plan always sends the fastest toy back. Here the times are unknown, and `escapeo`,
which totals a plan, gives the times for which some other plan is quicker.
"""

from kanren import lall, var, vars

from zurg_logic import (
    Goal,
    Puzzle,
    Term,
    back,
    best_time,
    escapeo,
    forward,
    labelo,
    leo,
    lto,
    relation,
    run,
)

OBVIOUS = [forward("A", "B"), back("A"), forward("A", "C"), back("A"), forward("A", "D")]


@relation
def trickyo(times: Term, slowest: int) -> Goal:
    """With these four times, in rising order up to `slowest`, a plan beats the obvious one."""
    a, b, c, d = times
    puzzle = Puzzle({"A": a, "B": b, "C": c, "D": d}, limit=None)
    obvious, quicker = vars(2)
    return lall(
        lto(a, b),
        lto(b, c),
        lto(c, d),
        leo(d, slowest),
        escapeo(puzzle, OBVIOUS, obvious),
        lto(quicker, obvious),
        escapeo(puzzle, var(), quicker),
        labelo(a, b, c, d),
    )


if __name__ == "__main__":
    times = tuple(vars(4))
    # A set, because the same times come once for each plan that beats the obvious one.
    for found in sorted(set(run(0, times, trickyo(times, slowest=7)))):
        puzzle = Puzzle(dict(zip("ABCD", found, strict=True)), limit=None)
        total = var()
        (obvious,) = run(0, total, escapeo(puzzle, OBVIOUS, total))
        print(f"Times {found}: the obvious plan takes {obvious}, the best {best_time(puzzle)}")

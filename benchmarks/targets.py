"""What is run, and the ratio that each piece of work is held to."""

import sys
from typing import NamedTuple

from contenders import US, ZURG, count_all, solve, zurg
from jobs import ROOT, Job

Race = dict[int, dict[str, Job]]  # who-returns, by toys and then by contender


class Sizes(NamedTuple):
    """Numbers of toys. Those to set against `who-returns` or a peer must be in `race`."""

    race: tuple[int, ...]
    against_tabled: int
    against_bounded: int
    count_all: int
    solve: tuple[int, int, int]  # each is ten times the last
    solve_wide: int
    stream: int
    stream_seconds: float
    evidence: int


FULL = Sizes((4, 5, 6, 8, 12, 16, 20, 24), 16, 20, 8, (100, 1_000, 10_000), 200, 20, 5, 12)
QUICK = Sizes((3, 4), 4, 4, 4, (2, 20, 200), 5, 4, 5, 4)


class Target(NamedTuple):
    """Our figure, divided by the other, is at most `most`. For `measure`, see `Job.median`."""

    work: str
    ours: Job
    against: str
    theirs: Job
    most: float
    measure: str = "seconds"


def targets(sizes: Sizes, race: Race) -> list[Target]:
    ours = race[sizes.against_tabled][US]
    r = race[sizes.against_tabled]["tabled.pl"]  # the report calls this yardstick R
    larger = race[sizes.against_bounded][US]
    bounded = race[sizes.against_bounded]["bounded.pl"]
    small, medium, large = (solve(toys, capacity=2) for toys in sizes.solve)
    wide = solve(sizes.solve_wide, capacity=3)
    counted = count_all(sizes.count_all)

    toys, seconds = sizes.stream, sizes.stream_seconds
    stream = Job("zurg solve --all", toys, zurg("solve", toys, "--all"), stream_for=seconds)
    table = Job("zurg count", toys, zurg("count", toys))

    startup = Job("zurg solve", 4, [*ZURG, "solve"], repeats=15)
    importing = [sys.executable, "-c", "import kanren, typer, rich.console"]
    imports = Job("imports alone", 4, importing, repeats=15)

    where = ["--where", "not returnso(plan, T3)"]
    chosen = Job("zurg --where", ours.toys, [*ours.command, *where])
    plain = race[sizes.evidence][US]
    priced = Job("zurg --evidence", plain.toys, [*plain.command, "--evidence"])

    services = ["--rules", str(ROOT / "examples/deploy.zurg")]
    orders = Job("zurg count services", 12, [*ZURG, "count", *services])
    one_pair = "earliero(plan, Start(Db), Start(Dns))"
    each_pair = "not earliero(plan, Start(x), Start(y))"
    in_order = {
        goal: Job(f"zurg ask {goal}", 12, [*ZURG, "ask", goal, *services])
        for goal in (one_pair, each_pair)
    }

    return [
        Target("`who-returns`", ours, f"R: `tabled.pl`, {r.toys} toys", r, 1 / 10),
        Target("`who-returns`, peak memory", ours, "`tabled.pl`", r, 1 / 2, "megabytes"),
        Target("`who-returns`", larger, "`bounded.pl`", bounded, 1),
        Target("`count --limit none`", counted, "R", r, 1 / 5),
        Target("`solve`", medium, "R", r, 1 / 2),
        Target("`solve --capacity 3`", wide, "R", r, 1 / 2),
        Target("`solve`", medium, f"{small.toys:,} toys", small, 20),
        Target("`solve`", large, f"{medium.toys:,} toys", medium, 20),
        # The first plan comes at once, and memory stays near the size of the table.
        Target(
            "`solve --all`, first plan", stream, "Zurg's first plan", startup, 2, "first_output"
        ),
        Target(f"`solve --all`, memory in {seconds} s", stream, "`count`", table, 1.5, "megabytes"),
        Target("`solve` on Zurg", startup, "importing kanren, typer and rich", imports, 1.5),
        Target(f"`who-returns {where[0]} '{where[1]}'`", chosen, "`who-returns`", ours, 3),
        Target("`who-returns --evidence`", priced, "`who-returns`", plain, 15),
        *(Target(f"`ask '{goal}'`", job, "`count`", orders, 5) for goal, job in in_order.items()),
    ]

"""Time zurg beside its peers, check that all agree, and print the results as Markdown.

The peers need `swipl` and `pip install '.[bench]'`. One that is missing is skipped.
The exit code is 1 if answers differ or a contender crashes. A missed target is only reported.
"""

import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

import classics
import report
from agreement import faults
from contenders import who_returns
from jobs import compile_package, run_all
from targets import FULL, QUICK, targets


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="tiny puzzles, once each: a self-test")
    parser.add_argument("--cap", type=float, default=40, help="seconds for one run (default: 40)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw time against toys, as SVG")
    options = parser.parse_args()
    if not 0.001 <= options.cap <= 86_400:
        parser.error("--cap must be from 0.001 to 86400 seconds")
    if options.plot and not find_spec("matplotlib"):
        parser.error("--plot needs matplotlib: pip install '.[bench]'")
    if options.plot and not options.plot.parent.is_dir():
        parser.error(f"--plot: there is no directory {options.plot.parent}")

    sizes = QUICK if options.quick else FULL
    race = {toys: who_returns(toys) for toys in sizes.race}
    if not options.quick:
        compile_package()
    field = classics.field(options.quick)
    rows = targets(sizes, race) + classics.targets(field, options.quick)
    jobs = [job for heat in [*race.values(), *field.values()] for job in heat.values()]
    jobs += [job for row in rows for job in (row.ours, row.theirs)]
    jobs = sorted(dict.fromkeys(jobs), key=lambda job: job.toys)
    run_all(jobs, options.cap, most_repeats=1 if options.quick else None)

    wrong = [f"FAULT: {fault}" for fault in faults(jobs)]
    print(
        "## Targets",
        report.targets_table(rows),
        "## Users' own programs",
        report.classics_table(field),
        "## Who must return, by number of toys",
        report.race_table(race),
        *report.notes(options.cap),
        *(wrong or ["All that finished agree on the answers."]),
        sep="\n\n",
    )
    if options.plot:
        from plot import plot

        plot(race, options.cap, options.plot)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

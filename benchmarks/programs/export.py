"""A query over a CSV file of sales: as `zurg query --csv` answers it, or as `run` does.

    python export.py csv|divide|remainder|before|computeo|guardo SIZE [--run]

For the command, the time covers reading the goals, the search, and writing the CSV to a file. For
`run`, it covers the search, which gives a tuple. Neither includes start-up or loading the files.
"""

import csv
import gc
import json
import sys
from contextlib import redirect_stdout
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from types import SimpleNamespace

from kanren import var, vars
from loading import write_sales

from zurg_logic import beforeo, divideo, divmodo, run
from zurg_logic.cli.goal_commands import query
from zurg_logic.cli.loading import Files
from zurg_logic.cli.options import Common
from zurg_logic.cli.output import Output

SALES = "sales(sale, buyer, town, items, price)"
AS_TEXT = {
    "csv": SALES,
    "divide": f"{SALES}, x == price / items",
    "remainder": f"{SALES}, x == sale % items",
    "before": f"{SALES}, town < 'town4'",
    "computeo": f"{SALES}, shouto(town, x)",
    "guardo": f"{SALES}, oddo(items)",
}


def by_run(name, relations):
    row = sale, _, town, items, price = vars(5)
    x = var()
    also_shown, *goals = {
        "csv": [()],
        "divide": [(x,), divideo(price, items, x)],
        "remainder": [(x,), divmodo(sale, items, var(), x)],
        "before": [(), beforeo(town, "town4")],
        "computeo": [(x,), relations["shouto"](town, x)],
        "guardo": [(), relations["oddo"](items)],
    }[name]
    started = process_time()
    rows = run(0, (*row, *also_shown), relations["sales"](*row), *goals)
    return process_time() - started, rows


def by_command(name, relations, target):
    gc.set_threshold(100_000, 50, 50)  # as zurg_logic/__main__.py does for every command
    paths, loaded = Common().paths(), SimpleNamespace(relations=lambda: relations)
    with target.open("w") as file, redirect_stdout(file):
        query(paths, Output(), loaded, "x == 1", as_csv=True)  # its late imports are start-up
    with target.open("w") as file, redirect_stdout(file):
        started = process_time()
        query(paths, Output(), loaded, AS_TEXT[name], as_csv=True)
        file.flush()
        seconds = process_time() - started
    with target.open(newline="") as file:
        _, *rows = csv.reader(file)
    return seconds, rows


def fingerprint(rows):
    """Of every cell, whatever the order of the rows and the spelling of the numbers."""
    cells = sorted(
        [cell if str(cell)[0].isalpha() else float(cell) for cell in row] for row in rows
    )
    return f"{len(rows)} rows, {sha256(repr(cells).encode()).hexdigest()[:12]}"


if __name__ == "__main__":
    name, size, *flags = sys.argv[1:]
    with TemporaryDirectory() as folder:
        sales, rules = Path(folder, "sales.csv"), Path(__file__).with_name("export_rules.py")
        write_sales(sales, int(size))
        relations = Files(load=[rules], facts=[str(sales)]).relations()
        if flags:
            seconds, rows = by_run(name, relations)
        else:
            seconds, rows = by_command(name, relations, Path(folder, "answers.csv"))
    print(json.dumps({"answer": fingerprint(rows), "cpu": seconds}))

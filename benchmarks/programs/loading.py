"""Reading a CSV file of sales: as facts, or with csv.reader into sqlite3.

python loading.py SIZE [--sqlite]
"""

import csv
import json
import sqlite3
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from data import scrambled

from zurg_logic import load_facts


def write_sales(path, size):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["sale", "buyer", "town", "items", "price"])
        for n in range(size):
            buyer, cents = scrambled(n, size // 5), scrambled(size + n, 10_000)
            writer.writerow([n, f"c{buyer}", f"town{buyer % 50}", 1 + n % 9, cents / 100])


def into_sqlite(path):
    database = sqlite3.connect(":memory:")
    with path.open(newline="") as file:
        rows = csv.reader(file)
        database.execute(f"CREATE TABLE sales({', '.join(next(rows))})")
        return database.executemany("INSERT INTO sales VALUES(?, ?, ?, ?, ?)", rows).rowcount


if __name__ == "__main__":
    size, *flags = sys.argv[1:]
    with TemporaryDirectory() as folder:
        path = Path(folder, "sales.csv")
        write_sales(path, int(size))
        started = process_time()
        answer = into_sqlite(path) if flags else len(load_facts(path))
        print(json.dumps({"answer": str(answer), "cpu": process_time() - started}))
